"""Sound ways to narrow the slots' cards, which every engine shares: by rows, claims, patterns and gaps."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice, pairwise, product
from typing import TypeAlias, assert_never

from cardsleuth.model.cards import CardSet, above, below, highest, kinds_of, lowest, union
from cardsleuth.model.errors import LimitError
from cardsleuth.model.formulas import (
    Among,
    AnyOf,
    Formula,
    any_of,
    is_one_of,
    opposite,
    reduced,
    sets_of,
    slots_of,
)
from cardsleuth.model.position import (
    Claimed,
    Clue,
    Declared,
    Joint,
    Position,
    Some,
    Within,
    World,
    condition_met,
    sets_in,
)

# Cheap, sound narrowing of the slots' cards, which spares the engines most of their work.


def narrow(domains: list[CardSet], rows: Sequence[Sequence[int]]) -> bool:
    """Narrows `domains` in place by row order and by known cards. False if no world is left."""
    while True:
        before = domains[:]
        for row in rows:
            pairs = list(pairwise(row))
            for left, right in pairs:
                domains[right] &= above(lowest(domains[left]))
            for left, right in reversed(pairs):
                domains[left] &= below(highest(domains[right]))
        known = 0
        for domain in domains:
            if not domain & (domain - 1):
                if not domain or domain & known:
                    return False
                known |= domain
        for slot, domain in enumerate(domains):
            if domain & (domain - 1):
                domains[slot] = domain & ~known
        if domains == before:
            return True


# Each slot's possible cards, from any engine that can find one world.


def possible_cards(position: Position, find: Callable[[Position], World | None]) -> list[CardSet]:
    """Asks each slot for a card not yet seen there, until there is proof that none is left."""
    seen = [0] * position.slots
    for slot, domain in enumerate(position.domains()):
        while domain & ~seen[slot]:
            world = find(position.plus(Within(slot, domain & ~seen[slot])))
            if world is None:
                break
            for other, card in enumerate(world):
                seen[other] |= 1 << card
    return seen


# A formula as a decision diagram: its slots one after another, and what is left to hold after each.
#
# One pass over it then says which cards can still make the formula true.

_MAX_NODES = 4_000
_Edges: TypeAlias = list[tuple[CardSet, int]]
"""The cards that lead to each node of the next layer. Those that falsify the formula lead nowhere."""


class TangledError(LimitError):
    def __init__(self) -> None:
        cause = "The claims tie too many cards together to be worked out in good time."
        super().__init__(
            cause, "Split them into shorter ones, or note more of the cards.", "tangled"
        )


class Diagram:
    def __init__(self, formula: Formula, deck: CardSet) -> None:
        self.slots = slots_of(formula)
        self._layers: list[list[_Edges]] = []
        self._false = formula is False
        domains, nodes, size = [deck] * (max(self.slots, default=0) + 1), [formula], 0
        kinds = kinds_of(deck, sets_of(formula))
        for slot in self.slots:
            following: dict[Formula, int] = {}
            layer = []
            for node in nodes:
                edges: dict[int, CardSet] = {}
                for kind in kinds:
                    domains[slot] = kind
                    if (left := reduced(node, domains)) is not False:
                        index = following.setdefault(left, len(following))
                        edges[index] = edges.get(index, 0) | kind
                layer.append([(cards, index) for index, cards in edges.items()])
                if size + len(following) > _MAX_NODES:
                    raise TangledError
            self._layers.append(layer)
            nodes, size = list(following), size + len(following)
        self.edges = sum(len(edges) for layer in self._layers for edges in layer)

    def supported(self, domains: Sequence[CardSet]) -> list[CardSet]:
        """For each of `slots`, its cards with which the others' can make the formula true."""
        reached = [{0}]
        for slot, layer in zip(self.slots, self._layers, strict=True):
            domain = domains[slot]
            reached.append(
                {to for node in reached[-1] for cards, to in layer[node] if cards & domain}
            )
        alive, kept = reached.pop(), []
        for slot, layer in zip(self.slots[::-1], self._layers[::-1], strict=True):
            onward = {
                node: domains[slot] & union(cards for cards, to in layer[node] if to in alive)
                for node in reached.pop()
            }
            alive = {node for node, cards in onward.items() if cards}
            kept.append(union(onward.values()))
        return kept[::-1]

    def paths(self, domains: Sequence[CardSet]) -> Iterator[tuple[tuple[int, CardSet], ...]]:
        """Every way to make the formula true, as some slots with a set of cards each."""
        stack: list[tuple[int, int, tuple[tuple[int, CardSet], ...]]] = [(0, 0, ())]
        while stack and not self._false:
            depth, node, path = stack.pop()
            if depth == len(self.slots):
                yield tuple(sorted(path))
                continue
            slot = self.slots[depth]
            for cards, to in self._layers[depth][node]:
                if cards & domains[slot]:
                    step = ((slot, cards),) if domains[slot] & ~cards else ()
                    stack.append((depth + 1, to, path + step))


diagram_of = lru_cache(maxsize=256)(Diagram)


def narrow_by(diagrams: Iterable[Diagram], domains: list[CardSet]) -> bool:
    """Narrows `domains` in place, and says whether that changed any."""
    before = domains[:]
    for diagram in diagrams:
        for slot, cards in zip(diagram.slots, diagram.supported(domains), strict=True):
            domains[slot] = cards
    return domains != before


# Clues about several slots at once, as patterns that no world may match.
#
# A pattern gives some slots a set of cards each. A world matches it if each of those slots holds one of
# its cards. A yes forbids one pattern; a declaration forbids one for each way to get it wrong.

Pattern: TypeAlias = tuple[tuple[int, CardSet], ...]


_MAX_PATTERNS = 2_000


def forbidden(clues: Iterable[Joint], domains: Sequence[CardSet], deck: CardSet) -> list[Pattern]:
    patterns: dict[Pattern, None] = {}
    for clue in clues:
        match clue:
            case Some():
                patterns[tuple((slot, ~clue.cards) for slot in sorted(clue.slots))] = None
            case Declared():
                patterns.update(dict.fromkeys(_wrong_outcomes(clue, domains)))
            case Claimed() if pattern := one_pattern(clue):
                patterns[pattern] = None
            case Claimed():
                ways = diagram_of(opposite(clue.formula), deck).paths(domains)
                patterns.update(dict.fromkeys(islice(ways, _MAX_PATTERNS)))
                if next(ways, None) is not None:
                    raise TangledError
            case _:
                assert_never(clue)
    return list(patterns)


def one_pattern(claim: Claimed) -> Pattern:
    """What a claim forbids, if it is an `or` of single slots. Otherwise nothing."""
    parts = claim.formula.parts if isinstance(claim.formula, AnyOf) else ()
    alone = [part for part in parts if isinstance(part, Among) and len(part.slots) == 1]
    return tuple(sorted((p.slots[0], ~p.cards) for p in alone)) if len(alone) == len(parts) else ()


def _wrong_outcomes(clue: Declared, domains: Sequence[CardSet]) -> Iterator[Pattern]:
    slots = sorted(clue.slots)
    for condition, showing in enumerate(clue.conditions):
        left = [domains[slot] & (showing if slot == clue.declared else -1) for slot in slots]
        *firsts, lasts = ([c for c in clue.colours if c & cards] for cards in left)
        for three in product(*firsts):
            last = sum(c for c in lasts if (condition_met((*three, c)) == condition) != clue.met)
            if last:
                yield tuple(
                    (slot, colour & (showing if slot == clue.declared else -1))
                    for slot, colour in zip(slots, (*three, last), strict=True)
                )


def matches(world: World, pattern: Pattern) -> bool:
    return all(cards >> world[slot] & 1 for slot, cards in pattern)


def settle(
    domains: list[CardSet], rows: Sequence[Sequence[int]], patterns: list[Pattern]
) -> list[Pattern] | None:
    """Narrows `domains` in place. Gives the patterns still open, or None if no world is left."""
    while narrow(domains, rows):
        before = domains[:]
        still: dict[Pattern, None] = {}
        for pattern in patterns:
            undecided = []
            for slot, cards in pattern:
                if not domains[slot] & cards:
                    break
                if domains[slot] & ~cards:
                    undecided.append((slot, cards & domains[slot]))
            else:
                if not undecided:
                    return None
                if len(undecided) == 1:
                    domains[undecided[0][0]] &= ~undecided[0][1]
                else:
                    still[tuple(undecided)] = None
        patterns = list(still)
        if domains == before:
            return patterns
    return None


# Carries what is known across a gap: which combinations the kept slots can have held before it.

Find: TypeAlias = Callable[[Position], World | None]
"""Each engine gives its own, so that they stay independent."""


def eras(position: Position, find: Find) -> Iterator[Position]:
    """A position with no gap for each era, the present last."""
    carried: tuple[Clue, ...] = ()
    for era in position.earlier:
        yield (then := replace(position, clues=carried + era.clues, earlier=()))
        carried = _carried(then, era.kept, find)
    yield replace(position, clues=carried + position.clues, earlier=())


def bridged(position: Position, find: Find) -> Position:
    """The same worlds, with no gap."""
    return [*eras(position, find)][-1] if position.earlier else position


@lru_cache(maxsize=4096)
def _carried(then: Position, kept: tuple[int, ...], find: Find) -> tuple[Clue, ...]:
    if (world := find(then)) is None:
        return (Within(0, 0),)
    domains = then.domains()
    then = replace(then, clues=(*map(Within, range(then.slots), domains), *then.joint))
    kinds, found = _kinds(then), [world]
    slots = sorted(kept, key=lambda slot: domains[slot].bit_count())

    def possible(given: Pattern, slot: int) -> CardSet:
        """The slot's cards, if the slots in `given` hold those. Each world found serves again."""
        fitting = (w for w in found if all(cards >> w[other] & 1 for other, cards in given))
        seen = union(kinds[world[slot]] for world in fitting)
        asked = then.plus(*(Within(other, cards) for other, cards in given))
        while left := domains[slot] & ~seen & ~_singles(given):
            if (other := find(asked.plus(Within(slot, left)))) is None:
                break
            found.append(other)
            seen |= kinds[other[slot]]
        return seen

    for slot in slots:
        domains[slot] = possible((), slot)
    clues: list[Clue] = [Within(slot, domains[slot]) for slot in slots]
    givens: list[Pattern] = [()]
    for slot in slots:
        longer = []
        for given in givens:
            cards = possible(given, slot)
            if barred := domains[slot] & ~cards & ~_singles(given):
                parts = (is_one_of(other, ~some) for other, some in (*given, (slot, barred)))
                clues.append(Claimed(any_of(parts)))
            longer += [(*given, (slot, kind)) for kind in dict.fromkeys(kinds) if kind & cards]
        givens = longer
    return tuple(clues)


def _singles(given: Pattern) -> CardSet:
    return union(cards for _, cards in given if cards.bit_count() == 1)


def _kinds(position: Position) -> Sequence[CardSet]:
    """For each card, those that no clue tells from it."""
    kinds = kinds_of(position.cards, (cards for clue in position.clues for cards in sets_in(clue)))
    deck = range(position.cards.bit_length())
    return [next((kind for kind in kinds if kind >> card & 1), 0) for card in deck]
