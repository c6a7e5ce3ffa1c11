"""Counts positions in which every card is in some slot, by filling one slot after another.

A state is the set of cards used, and the set of forbidden patterns that the slots so far still match.
Cards that nothing tells apart form a kind, and only the lowest unused one of a kind is tried. The
largest group of slots that nothing tells apart is left to the end, where it is a factorial.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import factorial
from random import Random
from typing import TypeAlias

from cardsleuth.engines.narrowing import Pattern, forbidden, settle
from cardsleuth.engines.rows import Tally, weighted
from cardsleuth.model.cards import CardSet, kinds_of, lowest, members, union
from cardsleuth.model.errors import LimitError
from cardsleuth.model.position import Clue, Position, World, sets_in, slots_in

# About ten seconds, and well under a gigabyte. Work is counted, not timed, so that a refusal repeats.
_MAX_MOVES = 70_000_000
_MAX_STATES = 8_000_000
_COST_OF_A_GROUP = 4

_Layer: TypeAlias = dict[int, dict[CardSet, int]]
"""By the patterns still matched, then by the cards used: a number of ways."""


class TooLittleNotedError(LimitError):
    """`slots` are those whose cards would help most to know, best first."""

    def __init__(self, slots: Sequence[int] = ()) -> None:
        super().__init__(
            "So little is noted that the worlds cannot be counted in good time.",
            code="too_little_noted",
        )
        self.slots = slots


def count(position: Position, questions: Sequence[Clue] = (), effort: float = 1) -> Tally:
    domains = position.domains()
    patterns = settle(domains, (), forbidden(position.joint, domains, position.cards))
    if patterns is None:
        return Tally(0, tuple({} for _ in domains), (0,) * len(questions))
    return _Sweep(domains, patterns, questions).tally(effort)


def sample(position: Position, wanted: int, rng: Random) -> list[World]:
    domains = position.domains()
    patterns = settle(domains, (), forbidden(position.joint, domains, position.cards))
    return [] if patterns is None else _Sweep(domains, patterns, ()).sample(wanted, rng)


class _Sweep:
    def __init__(
        self, domains: list[CardSet], patterns: list[Pattern], questions: Sequence[Clue]
    ) -> None:
        self.domains, self.patterns, self.questions = domains, patterns, questions
        unknown = [slot for slot, domain in enumerate(domains) if domain & (domain - 1)]
        asked = {slot for question in questions for slot in slots_in(question)}
        # Each slot's patterns, as bits.
        self.tied = dict.fromkeys(unknown, 0)
        for index, pattern in enumerate(patterns):
            for slot, _ in pattern:
                self.tied[slot] |= 1 << index
        loose = [slot for slot in unknown if not self.tied[slot] and slot not in asked]
        groups = Counter(domains[slot] for slot in loose)
        self.tail_cards = max(
            groups, key=lambda cards: groups[cards] * cards.bit_count(), default=0
        )
        self.tail = [slot for slot in loose if domains[slot] == self.tail_cards]
        # The slots asked about go first, so that their joint counts can be read off.
        self.asked = [slot for slot in unknown if slot in asked]
        self.order = self._order([slot for slot in unknown if slot not in self.tail])
        self.cards = union(domains[slot] for slot in unknown)
        self.kinds = self._kinds()
        self.options = [self._options(depth) for depth in range(len(self.order))]
        self.start = (1 << len(patterns)) - 1

    def _order(self, slots: list[int]) -> list[int]:
        """Each next slot brings in few new cards and few new patterns, to keep states few."""
        order: list[int] = []
        touched = begun = 0
        while slots:
            costs = {
                slot: (
                    slot not in self.asked,
                    (self.domains[slot] & ~touched).bit_count(),
                    self.domains[slot].bit_count(),
                    (self.tied[slot] & ~begun).bit_count()
                    - 2 * (self.tied[slot] & begun).bit_count(),
                )
                for slot in slots
            }
            order.append(min(costs, key=costs.__getitem__))
            slots.remove(order[-1])
            touched |= self.domains[order[-1]]
            begun |= self.tied[order[-1]]
        return order

    def _kinds(self) -> list[CardSet]:
        sets = {*self.domains, *(cards for pattern in self.patterns for _, cards in pattern)}
        sets.update(cards for question in self.questions for cards in sets_in(question))
        return kinds_of(self.cards, sets)

    def _options(self, depth: int) -> list[tuple[CardSet, int, int]]:
        """For each kind that the slot can take: the patterns that it keeps, and that it completes."""
        slot, later = self.order[depth], 0
        for other in self.order[depth + 1 :]:
            later |= self.tied[other]
        wanted = [(1 << i, dict(self.patterns[i])[slot]) for i in members(self.tied[slot])]
        options = []
        for kind in self.kinds:
            if kind & self.domains[slot]:
                matched = sum(bit for bit, cards in wanted if cards & kind)
                options.append((kind, matched | ~self.tied[slot], matched & ~later))
        return options

    def _moves(self, depth: int, alive: int) -> list[tuple[CardSet, int]]:
        return [
            (kind, alive & kept) for kind, kept, done in self.options[depth] if not alive & done
        ]

    def _forward(self, effort: float) -> list[_Layer]:
        layers: list[_Layer] = [{self.start: {0: 1}}]
        moves = states = 0
        group = _COST_OF_A_GROUP + len(self.patterns) // 500
        for depth, options in enumerate(self.options):
            size = sum(len(table) + group for table in layers[-1].values())
            moves, states = moves + size * len(options), states + size
            if moves > _MAX_MOVES * effort:
                raise self._refusal()
            after: _Layer = {}
            for alive, table in layers[-1].items():
                if states > _MAX_STATES:
                    raise self._refusal()
                for kind, then in self._moves(depth, alive):
                    target = after.get(then) or {}
                    held = len(target)
                    for used, ways in table.items():
                        if free := kind & ~used:
                            key = used | (free & -free)
                            target[key] = target.get(key, 0) + ways * free.bit_count()
                    if target:
                        after[then] = target
                        states += len(target) - held + (0 if held else group)
            states -= size
            layers.append(after)
        return layers

    def _refusal(self) -> TooLittleNotedError:
        def worth(slot: int) -> int:
            return self.tied[slot].bit_count() * self.domains[slot].bit_count()

        return TooLittleNotedError(sorted(self.order, key=worth, reverse=True))

    def _ends(self, last: _Layer) -> tuple[_Layer, Counter[CardSet]]:
        """The ways to fill the tail from each last state, and the worlds by a tail slot's kind."""
        size, through = len(self.tail), Counter[CardSet]()
        reached = Counter[CardSet]()
        ends: _Layer = {}
        for alive, table in last.items():
            ends[alive] = {}
            for used, ways in table.items():
                left = self.cards & ~used
                if not left & ~self.tail_cards and left.bit_count() == size:
                    ends[alive][used] = factorial(size)
                    reached[left] += ways
        for kind in self.kinds if size else ():
            ways = sum(ways * (left & kind).bit_count() for left, ways in reached.items())
            through[kind] = ways * factorial(size - 1)
        return ends, through

    def _back(self, depth: int, layer: _Layer, rest: _Layer) -> tuple[_Layer, Counter[CardSet]]:
        """The ways to finish from each state of a layer, and the worlds by this slot's kind."""
        through = Counter[CardSet]()
        before: _Layer = {}
        for alive, table in layer.items():
            onward = before[alive] = {}
            for kind, then in self._moves(depth, alive):
                if target := rest.get(then):
                    total = 0
                    for used, ways in table.items():
                        free = kind & ~used
                        if free and (more := target.get(used | (free & -free))):
                            more *= free.bit_count()
                            onward[used] = onward.get(used, 0) + more
                            total += ways * more
                    through[kind] += total
        return before, through

    def tally(self, effort: float) -> Tally:
        layers = self._forward(effort)
        rest, through = self._ends(layers.pop())
        by_kind = dict.fromkeys(self.tail, through)
        for depth in reversed(range(len(self.asked), len(self.order))):
            rest, by_kind[self.order[depth]] = self._back(depth, layers.pop(), rest)
        holds = self._answers(rest)
        for depth in reversed(range(len(self.asked))):
            rest, by_kind[self.order[depth]] = self._back(depth, layers.pop(), rest)
        worlds = rest.get(self.start, {}).get(0, 0)
        table = []
        for slot, domain in enumerate(self.domains):
            counts = by_kind.get(slot, {domain: worlds})
            cards = (
                (c, n // kind.bit_count()) for kind, n in counts.items() for c in members(kind)
            )
            table.append({card: n for card, n in sorted(cards) if n})
        return Tally(worlds, tuple(table), holds)

    def sample(self, wanted: int, rng: Random) -> list[World]:
        layers = self._forward(1)
        rests = [self._ends(layers.pop())[0]]
        for depth in reversed(range(len(self.order))):
            rests.insert(0, self._back(depth, layers.pop(), rests[0])[0])
        if not rests[0].get(self.start, {}).get(0):
            return []
        return [self._drawn(rests, rng) for _ in range(wanted)]

    def _drawn(self, rests: list[_Layer], rng: Random) -> World:
        """States know only how many cards of a kind are used, so which ones is drawn apart."""
        cards = [lowest(domain) for domain in self.domains]
        piles = {kind: rng.sample(members(kind), kind.bit_count()) for kind in self.kinds}
        alive, used = self.start, 0
        for depth, slot in enumerate(self.order):
            moves = [
                (kind, then, used | (free & -free), free.bit_count())
                for kind, then in self._moves(depth, alive)
                if (free := kind & ~used)
            ]
            ways = [n * rests[depth + 1].get(then, {}).get(now, 0) for _, then, now, n in moves]
            kind, alive, used, _ = moves[weighted(ways, rng)]
            cards[slot] = piles[kind].pop()
        left = [card for pile in piles.values() for card in pile]
        for slot, card in zip(self.tail, rng.sample(left, len(left)), strict=True):
            cards[slot] = card
        return tuple(cards)

    def _answers(self, rest: _Layer) -> tuple[int, ...]:
        holds = [0] * len(self.questions)
        cards = [lowest(domain) for domain in self.domains]
        for alive, used, ways in self._deals(0, self.start, 0, 1, cards):
            if worlds := ways * rest.get(alive, {}).get(used, 0):
                world = tuple(cards)
                for index, question in enumerate(self.questions):
                    if question.holds(world):
                        holds[index] += worlds
        return tuple(holds)

    def _deals(
        self, depth: int, alive: int, used: CardSet, ways: int, cards: list[int]
    ) -> Iterator[tuple[int, CardSet, int]]:
        """Every way to fill the slots asked about, written into `cards` as it goes."""
        if depth == len(self.asked):
            yield alive, used, ways
            return
        for kind, then in self._moves(depth, alive):
            if free := kind & ~used:
                cards[self.order[depth]] = lowest(free)
                more = ways * free.bit_count()
                yield from self._deals(depth + 1, then, used | (free & -free), more, cards)
