"""The tally of worlds, and the sweep that counts rising rows by dealing the cards from the lowest."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate, product
from math import factorial, prod
from random import Random
from typing import NamedTuple, TypeAlias

from cardsleuth.engines.narrowing import TangledError, diagram_of, narrow, narrow_by
from cardsleuth.model.cards import CardSet, above, below, card_set, highest, members, union
from cardsleuth.model.errors import LimitError
from cardsleuth.model.formulas import AllOf, AnyOf, Formula, reduced, slots_of
from cardsleuth.model.position import Clue, Position, World, formula_of

# What counting a position gives, whichever engine does it.


@dataclass(frozen=True)
class Tally:
    """The worlds in all, with each card in each slot, and in which each question holds.

    `handed_over` says that the counter had CP-SAT list them.
    """

    worlds: int
    slots: tuple[dict[int, int], ...]
    holds: tuple[int, ...] = ()
    handed_over: bool = field(default=False, compare=False)

    @property
    def possible(self) -> list[CardSet]:
        return [card_set(cards) for cards in self.slots]


def tally_of(worlds: Iterable[World], slots: int, questions: Sequence[Clue] = ()) -> Tally:
    """Counts by looking at every world."""
    total = 0
    seen: Counter[tuple[int, int]] = Counter()
    holds = [0] * len(questions)
    for world in worlds:
        total += 1
        seen.update(enumerate(world))
        for index, question in enumerate(questions):
            holds[index] += question.holds(world)
    table: list[dict[int, int]] = [{} for _ in range(slots)]
    for (slot, card), count in sorted(seen.items()):
        table[slot][card] = count
    return Tally(total, tuple(table), tuple(holds))


def weighted(ways: Sequence[int], rng: Random) -> int:
    """An index, drawn in proportion. In whole numbers, since counts can be past what floats hold."""
    totals = list(accumulate(ways))
    return bisect(totals, rng.randrange(totals[-1]))


# Counts positions with rising rows, by dealing the cards out from the lowest to the highest.
#
# Each card goes to the next free slot of one chain, or to no slot, so order comes free. A chain is a
# row, or loose slots that nothing tells apart, filled in order and multiplied by their orderings.
#
# A state has one bit set for each chain: that of its next free slot, or the spare bit after its last.
# Adding a bit to the state therefore fills that slot. Above these bits it counts the slots filled.

_MAX_MOVES = 3_000_000
# Enough for every position of the standard games.
_LEAST_MOVES = 20_000


@dataclass(frozen=True, slots=True)
class _Chain:
    slots: tuple[int, ...]
    rising: bool
    first_bit: int


def count(position: Position, effort: float = 1) -> Tally:
    """For a position with no clue about several slots."""
    domains = position.domains()
    if not narrow(domains, position.rows):
        return Tally(0, tuple({} for _ in domains))
    deal = Dealing(position, domains)
    return deal.tally(*deal.backward(deal.forward(effort)))


def _chains(position: Position, domains: list[CardSet]) -> list[_Chain]:
    rows = [row for row in position.rows if len(row) > 1]
    # A claim tells a loose slot apart from all the others.
    tied = {slot for clue in position.joint for slot in clue.slots}
    rows += [(slot,) for slot in sorted(tied.difference(*rows))]
    in_rows = {slot for row in rows for slot in row}
    alike: dict[CardSet, list[int]] = {}
    for slot, domain in enumerate(domains):
        if slot not in in_rows:
            alike.setdefault(domain, []).append(slot)
    chains, bit = [], 1
    for index, slots in enumerate([*rows, *alike.values()]):
        chains.append(_Chain(tuple(slots), index < len(rows), bit))
        bit <<= len(slots) + 1
    return chains


class Dealing:
    def __init__(self, position: Position, domains: list[CardSet]) -> None:
        self.chains = chains = _chains(position, domains)
        live = union(domains)
        self.cards = members(live)
        self.slots = len(domains)
        self.start = sum(chain.first_bit for chain in chains)
        self.filled = 1 << (len(domains) + len(chains))
        self.takes = dict.fromkeys(self.cards, 0)
        # The slots that must be filled once this card is dealt, or their chain cannot be.
        self.due = dict.fromkeys(self.cards, 0)
        for chain in chains:
            room = live
            for index in reversed(range(len(chain.slots))):
                bit, domain = chain.first_bit << index, domains[chain.slots[index]]
                room = below(highest(domain & room))
                for card in members(domain):
                    self.takes[card] |= bit
                for card in members(live & ~room):
                    self.due[card] |= bit

    def tally(self, worlds: int, by_bit: dict[int, dict[int, int]]) -> Tally:
        """From the number of deals, and for each slot's bit the number with each card there."""
        table: tuple[dict[int, int], ...] = tuple({} for _ in range(self.slots))
        orderings = prod(factorial(len(chain.slots)) for chain in self.chains if not chain.rising)
        for chain in self.chains:
            counts = [by_bit.get(chain.first_bit << i, {}) for i in range(len(chain.slots))]
            for slot, own in zip(chain.slots, counts, strict=True):
                shared = [own] if chain.rising else counts
                for card in self.cards:
                    if ways := sum(part.get(card, 0) for part in shared):
                        table[slot][card] = ways * orderings // len(shared)
        return Tally(worlds * orderings, table)

    def forward(self, effort: float) -> list[dict[int, int]]:
        """For each card, the ways to reach each state before it is dealt; then the final state."""
        layers, moves, filled = [{self.start: 1}], 0, self.filled
        for dealt, card in enumerate(self.cards, 1):
            takes, due = self.takes[card], self.due[card]
            least = (self.slots - (len(self.cards) - dealt)) * filled
            moves += len(layers[-1]) * min(takes.bit_count(), self.start.bit_count())
            if moves > max(_MAX_MOVES * effort, _LEAST_MOVES):
                raise LimitError(
                    "This position has too many unsorted cards with different answers to count.",
                    "Remove an 'unsorted' line, or note more flips.",
                    "too_unsorted",
                )
            after: dict[int, int] = {}
            for state, ways in layers[-1].items():
                if state >= least and not state & due:
                    after[state] = after.get(state, 0) + ways
                free = state & takes
                while free:
                    bit = free & -free
                    free ^= bit
                    then = state + bit + filled
                    if then >= least and not then & due:
                        after[then] = after.get(then, 0) + ways
            layers.append(after)
        return layers

    def backward(self, layers: list[dict[int, int]]) -> tuple[int, dict[int, dict[int, int]]]:
        by_bit: dict[int, dict[int, int]] = {}
        rest, filled = dict.fromkeys(layers.pop(), 1), self.filled
        for card in reversed(self.cards):
            takes = self.takes[card]
            through = {1 << index: 0 for index in members(takes)}
            before: dict[int, int] = {}
            for state, ways in layers.pop().items():
                onward = rest.get(state, 0)
                free = state & takes
                while free:
                    bit = free & -free
                    free ^= bit
                    if more := rest.get(state + bit + filled):
                        onward += more
                        through[bit] += ways * more
                if onward:
                    before[state] = onward
            for bit, ways in through.items():
                by_bit.setdefault(bit, {})[card] = ways
            rest = before
        return rest.get(self.start, 0), by_bit


# The same sweep with claims: a state also holds what is left to decide of each.
#
# Cards come lowest first, so an order between two slots is settled as soon as one is filled, and
# states that differ only in what has been settled become one. Each claim has a field in the state,
# above the rows' bits, which numbers what is left of it.

_FIELD = 18
_TRUE, _FALSE = 0, 1 << (_FIELD - 1)
_CLAIMS_A_LOOKUP = 3
_MAX_MOVES_WITH_CLAIMS = 6_000_000

_Move: TypeAlias = tuple[int, int, int]
"""A state, the state that it leads to, and the bit of the slot filled, or 0."""


class _Joined(NamedTuple):
    """An `and`, which one false part decides, or an `or`; with its parts by number."""

    decided_by: int
    parts: frozenset[int]


class _Claim:
    """One claim's field. What is left of it is numbered as it turns up, and so is each part of that.

    A count over players has the same few parts many times over, and each is then reduced only once.
    """

    def __init__(self, formula: Formula, shift: int) -> None:
        self.slots, self.shift, self.mask = slots_of(formula), shift, (2 * _FALSE - 1) << shift
        self._parts: list[Formula | _Joined] = [True]
        self._numbers: dict[Formula | _Joined, int] = {True: _TRUE, False: _FALSE}
        self.start = self._number(formula) << shift

    def after(self, number: int, domains: list[CardSet], known: dict[int, int]) -> int:
        """What is left once every slot is known to hold one of these cards. `known` keeps the results."""
        if (left := known.get(number)) is None:
            part = self._parts[number]
            if isinstance(part, _Joined):
                lefts = (self.after(inner, domains, known) for inner in part.parts)
                left = self._join(part.decided_by, lefts)
            else:
                left = self._number(reduced(part, domains))
            known[number] = left
        return left

    def _join(self, decided_by: int, numbers: Iterable[int]) -> int:
        neutral, parts = _FALSE - decided_by, set[int]()
        for number in numbers:
            if number == decided_by:
                return number
            if number != neutral:
                part = self._parts[number]
                if isinstance(part, _Joined) and part.decided_by == decided_by:
                    parts |= part.parts
                else:
                    parts.add(number)
        if len(parts) > 1:
            return self._number(_Joined(decided_by, frozenset(parts)))
        return parts.pop() if parts else neutral

    def _number(self, part: Formula | _Joined) -> int:
        if isinstance(part, AllOf | AnyOf):
            decided_by = _FALSE if isinstance(part, AllOf) else _TRUE
            return self._join(decided_by, map(self._number, part.parts))
        if (number := self._numbers.get(part)) is None:
            if (number := len(self._parts)) == _FALSE:
                raise TangledError
            self._numbers[part] = number
            self._parts.append(part)
        return number


class _Fields(dict[int, int]):
    """For one card dealt one way: from some claims' fields before it to the same fields after."""

    def __init__(self, claims: Sequence[_Claim], domains: list[CardSet]) -> None:
        self.mask = sum(claim.mask for claim in claims)
        self._claims, self._domains = [(claim, {_FALSE: _FALSE}) for claim in claims], domains

    def __missing__(self, fields: int) -> int:
        self[fields] = after = sum(
            claim.after((fields & claim.mask) >> claim.shift, self._domains, known) << claim.shift
            for claim, known in self._claims
        )
        return after


class Sweep:
    """It keeps every move, so that worlds can be drawn as well as counted."""

    def __init__(self, position: Position, effort: float = 1) -> None:
        self._domains = domains = _narrowed(position)
        self._moves: list[list[_Move]] = []
        self._ways: list[dict[int, int]] = [{}]
        if not all(domains):
            return
        self._deal = deal = Dealing(position, domains)
        self._slot_of = {c.first_bit << n: s for c in deal.chains for n, s in enumerate(c.slots)}
        formulas = [reduced(formula_of(clue), domains) for clue in position.joint]
        low = (deal.filled * (deal.slots + 1)).bit_length()
        self._claims = [_Claim(formula, low + _FIELD * n) for n, formula in enumerate(formulas)]
        self._ways, spent = [{deal.start + sum(claim.start for claim in self._claims): 1}], 0
        for dealt, card in enumerate(deal.cards, 1):
            self._deal_card(
                card, (deal.slots - len(deal.cards) + dealt) * deal.filled, (1 << low) - 1
            )
            spent += len(self._moves[-1])
            # The next card may take several times as many.
            if spent + 2 * len(self._moves[-1]) > _MAX_MOVES_WITH_CLAIMS * effort:
                raise TangledError

    def _deal_card(self, card: int, least: int, rows_part: int) -> None:
        claims, deal = self._claims, self._deal
        later = [domain & above(card) for domain in self._domains]
        steps = range(0, len(claims), _CLAIMS_A_LOOKUP)
        passing = [_Fields(claims[at : at + _CLAIMS_A_LOOKUP], later) for at in steps]
        filling = {
            bit: _Fields(
                [c for c in claims if slot in c.slots],
                [*later[:slot], 1 << card, *later[slot + 1 :]],
            )
            for bit, slot in self._slot_of.items()
            if bit & deal.takes[card]
        }
        dead = deal.due[card] | sum(_FALSE << claim.shift for claim in claims)
        takes, filled = deal.takes[card], deal.filled
        moves: list[_Move] = []
        after: dict[int, int] = {}
        for state, ways in self._ways[-1].items():
            passed = state & rows_part
            may_pass = passed >= least
            for fields in passing:
                passed |= fields[state & fields.mask]
            if may_pass and not passed & dead:
                after[passed] = after.get(passed, 0) + ways
                moves.append((state, passed, 0))
            free = state & takes
            while free:
                bit = free & -free
                free ^= bit
                fields = filling[bit]
                then = (passed & ~fields.mask | fields[state & fields.mask]) + bit + filled
                if not then & dead:
                    after[then] = after.get(then, 0) + ways
                    moves.append((state, then, bit))
        self._ways.append(after)
        self._moves.append(moves)

    def tally(self) -> Tally:
        if not self._ways[-1]:
            return Tally(0, tuple({} for _ in self._domains))
        by_bit: dict[int, dict[int, int]] = {bit: Counter() for bit in (0, *self._slot_of)}
        rest = dict.fromkeys(self._ways[-1], 1)
        for at in reversed(range(len(self._moves))):
            card, ways, before = self._deal.cards[at], self._ways[at], dict[int, int]()
            for state, then, bit in self._moves[at]:
                if more := rest.get(then):
                    before[state] = before.get(state, 0) + more
                    by_bit[bit][card] += ways[state] * more
            rest = before
        return self._deal.tally(sum(rest.values()), by_bit)

    def sample(self, wanted: int, rng: Random) -> list[World]:
        """All the worlds are walked back together, a card at a time."""
        if not (ends := self._ways[-1]):
            return []
        states = [[*ends][weighted([*ends.values()], rng)] for _ in range(wanted)]
        worlds = [[0] * self._deal.slots for _ in states]
        for at in reversed(range(len(self._moves))):
            leading: dict[int, list[_Move]] = {state: [] for state in states}
            for move in self._moves[at]:
                if move[1] in leading:
                    leading[move[1]].append(move)
            for index, world in enumerate(worlds):
                moves = leading[states[index]]
                states[index], _, bit = moves[weighted([self._ways[at][m[0]] for m in moves], rng)]
                if bit:
                    world[self._slot_of[bit]] = self._deal.cards[at]
        for world, chain in product(worlds, self._deal.chains):
            cards = [world[slot] for slot in chain.slots]
            for slot, card in zip(
                chain.slots, cards if chain.rising else rng.sample(cards, len(cards)), strict=True
            ):
                world[slot] = card
        return [*map(tuple, worlds)]


def _narrowed(position: Position) -> list[CardSet]:
    """With no card for any slot, if it is plain that no world is left."""
    domains, diagrams = position.domains(), []
    for clue in position.joint:
        # This only spares work, so a claim that is too large for it can do without.
        with suppress(TangledError):
            diagrams.append(diagram_of(formula_of(clue), position.cards))
    while narrow(domains, position.rows):
        if not narrow_by(diagrams, domains):
            return domains
    return [0] * position.slots
