"""The techniques for clues that tie several slots together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, product
from typing import ClassVar, NamedTuple

from cardsleuth.engines.narrowing import Diagram, diagram_of
from cardsleuth.engines.search import find_world
from cardsleuth.explain.techniques import ALL, Stage, Use
from cardsleuth.model.cards import CardSet, union
from cardsleuth.model.formulas import Among, conjuncts
from cardsleuth.model.position import Claimed, Declared, Joint, Position, Some, condition_met
from cardsleuth.model.proof import Tier

_MOST_CLASHING = 3
_MOST_NEEDS = 10


@dataclass(eq=False)
class LoneYes(Use):
    name, tier = "a yes with one card to account for it", "medium"
    cards: CardSet

    def keep(self, domains: Sequence[CardSet]) -> CardSet:
        return ALL if any(domains[other] & self.cards for other in self.reads) else self.cards

    @classmethod
    def find(cls, stage: Stage, domains: Sequence[CardSet]) -> Iterator[Use]:
        for clue in stage.position.clues:
            if isinstance(clue, Some):
                able = [s for s in clue.slots if domains[s] & clue.cards] or clue.slots[-1:]
                if len(able) == 1 and domains[able[0]] & ~clue.cards:
                    others = tuple(slot for slot in clue.slots if slot != able[0])
                    yield cls(able[0], clue.cards, reads=others, clues=(clue,))


@dataclass(eq=False)
class Outcome(Use):
    """Only some cards give a declaration the outcome that it had."""

    name, tier = "a declaration's outcome", "medium"
    declared: Declared

    def keep(self, domains: Sequence[CardSet]) -> CardSet:
        return _fitting(self.declared, self.slot, tuple(domains[other] for other in self.reads))

    @classmethod
    def find(cls, stage: Stage, domains: Sequence[CardSet]) -> Iterator[Use]:
        for clue in stage.position.clues:
            if isinstance(clue, Declared):
                for slot in clue.slots:
                    others = tuple(other for other in clue.slots if other != slot)
                    yield cls(slot, clue, reads=others, clues=(clue,))


@lru_cache(maxsize=4096)
def _fitting(clue: Declared, slot: int, others: tuple[CardSet, ...]) -> CardSet:
    fitting = 0
    for condition, showing in enumerate(clue.conditions):
        slots = (other for other in clue.slots if other != slot)
        left = (
            d & showing if s == clue.declared else d for s, d in zip(slots, others, strict=True)
        )
        choices = [[colour for colour in clue.colours if colour & cards] for cards in left]
        for colour in clue.colours:
            hands = ((*three, colour) for three in product(*choices))
            if any((condition_met(hand) == condition) == clue.met for hand in hands):
                fitting |= colour & showing if slot == clue.declared else colour
    return fitting


@dataclass(eq=False)
class Related(Use):
    """Only some cards let all that is claimed of some slots hold, given what is left in the others."""

    name, tier = "a clue about several cards", "medium"
    claim: Claimed
    deck: CardSet

    def keep(self, domains: Sequence[CardSet]) -> CardSet:
        diagram = diagram_of(self.claim.formula, self.deck)
        own = (self.deck if slot == self.slot else domains[slot] for slot in diagram.slots)
        return _supported(diagram, tuple(own))[diagram.slots.index(self.slot)]

    @classmethod
    def find(cls, stage: Stage, domains: Sequence[CardSet]) -> Iterator[Use]:
        for claim, diagram, clues in stage.ties:
            kept = _supported(diagram, tuple(domains[slot] for slot in diagram.slots))
            for slot, cards in zip(diagram.slots, kept, strict=True):
                if cards != domains[slot]:
                    others = tuple(other for other in diagram.slots if other != slot)
                    yield cls(slot, claim, stage.position.cards, reads=others, clues=clues)


@lru_cache(maxsize=4096)
def _supported(diagram: Diagram, own: tuple[CardSet, ...]) -> tuple[CardSet, ...]:
    """Kept, since most steps of an argument leave a claim's `own` slots as they were."""
    domains = [0] * (max(diagram.slots, default=0) + 1)
    for slot, cards in zip(diagram.slots, own, strict=True):
        domains[slot] = cards
    return tuple(diagram.supported(domains))


@dataclass(eq=False)
class Clash(Use):
    """A few claims cannot hold together, whatever else is known. `by_order`: since rows rise."""

    name, tier = "clues set side by side", "medium"
    by_order: bool

    def keep(self, domains: Sequence[CardSet]) -> CardSet:
        return 0

    @classmethod
    def find(cls, stage: Stage, domains: Sequence[CardSet]) -> Iterator[Use]:
        def clash(
            clues: Sequence[Joint], rows: tuple[tuple[int, ...], ...] = stage.position.rows
        ) -> bool:
            return find_world(replace(stage.position, rows=rows, clues=tuple(clues))) is None

        clues = stage.position.joint
        present = max(stage.slots) < stage.position.slots
        if present and any(isinstance(clue, Claimed) for clue in clues) and clash(clues):
            for clue in clues[:]:
                if clash(fewer := [other for other in clues if other is not clue]):
                    clues = fewer
            if len(clues) <= _MOST_CLASHING:
                yield cls(0, not clash(clues, ()), clues=tuple(clues))


class Need(NamedTuple):
    """At least `least` of these slots hold one of the cards. With no clue, their own cards say so."""

    slots: tuple[int, ...]
    least: int
    clue: Joint | None


@dataclass(eq=False)
class Counted(Use):
    """Groups with no slot in common need all of some cards between them, so no other slot has one."""

    name = "counting the cards of a kind"
    tier: ClassVar[Tier] = "hard"
    sizes: ClassVar[range] = range(2, 5)
    cards: CardSet
    needs: tuple[Need, ...]

    def keep(self, domains: Sequence[CardSet]) -> CardSet:
        able, left = _used_up(self.needs, self.cards, domains)
        return ALL if self.slot in able else ~left

    @classmethod
    def find(cls, stage: Stage, domains: Sequence[CardSet]) -> Iterator[Use]:
        for cards, heard in _needs(stage.position, domains).items():
            sure = [
                Need((slot,), 1, None)
                for slot, left in stage.of(domains)
                if left & (left - 1) and not left & ~cards
            ]
            choices = [*heard[:_MOST_NEEDS], *sure[:_MOST_NEEDS]]
            for needs in (some for size in cls.sizes for some in combinations(choices, size)):
                able, left = _used_up(needs, cards, domains) if needs[0].clue else ([], 0)
                if not left:
                    continue
                reads = tuple(dict.fromkeys(slot for need in needs for slot in need.slots))
                clues = tuple(need.clue for need in needs if need.clue)
                for slot, domain in stage.of(domains):
                    if domain & left and slot not in able:
                        yield cls(slot, cards, needs, reads=reads, clues=clues)


@dataclass(eq=False)
class Held(Counted):
    name, tier, sizes = "a card that is spoken for", "medium", range(1, 2)


def _needs(position: Position, domains: Sequence[CardSet]) -> dict[CardSet, list[Need]]:
    """By the cards needed, those with the fewest slots to choose from first."""
    found: dict[CardSet, dict[tuple[int, ...], Need]] = {}
    for clue in position.joint:
        for among in _counts_in(clue):
            able = tuple(slot for slot in among.slots if domains[slot] & among.cards)
            if among.least and able[1:]:
                by = found.setdefault(among.cards, {})
                if able not in by or by[able].least < among.least:
                    by[able] = Need(among.slots, among.least, clue)
    return {cards: [by[able] for able in sorted(by, key=len)] for cards, by in found.items()}


def _counts_in(clue: Joint) -> list[Among]:
    if isinstance(clue, Some):
        return [Among(clue.slots, clue.cards, 1, len(clue.slots))]
    if not isinstance(clue, Claimed):
        return []
    return [part for part in conjuncts(clue.formula) if isinstance(part, Among)]


def _used_up(
    needs: Sequence[Need], cards: CardSet, domains: Sequence[CardSet]
) -> tuple[list[int], CardSet]:
    """The slots that can meet the needs, and the cards that they then leave to no other slot."""
    able = [slot for need in needs for slot in need.slots if domains[slot] & cards]
    left = cards & union(domains[slot] for slot in able)
    sure = all(need.clue or not domains[need.slots[0]] & ~cards for need in needs)
    full = len(set(able)) == len(able) and sum(need.least for need in needs) >= left.bit_count()
    return able, left if sure and full else 0
