"""The ways in which people rule cards out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import ClassVar, NamedTuple

from cardsleuth.engines.narrowing import Diagram, TangledError, diagram_of
from cardsleuth.engines.search import matching
from cardsleuth.model.cards import CardSet, above, below, highest, lowest, members, union
from cardsleuth.model.errors import LimitError
from cardsleuth.model.formulas import Formula, all_of
from cardsleuth.model.position import (
    DENIED,
    Claimed,
    Clue,
    Out,
    Position,
    Within,
    by_subject,
    renumbered,
)
from cardsleuth.model.proof import Tier

# A position's eras, side by side, so that one argument can run through its gaps.
#
# Slot `s` of the era `n` gaps ago has the number `s + n * position.slots`, unless it was kept: then
# it has its later number. Within a stage, every slot holds a different card.

_MAX_GAPS = 200


class Tie(NamedTuple):
    """All that the `clues` say of just the same slots, as one `claim`."""

    claim: Claimed
    diagram: Diagram
    clues: tuple[Claimed, ...]


def _ties(claims: Sequence[Claimed], deck: CardSet) -> Iterator[Tie]:
    for claim in claims:
        if claim.line == DENIED:
            yield Tie(claim, diagram_of(claim.formula, deck), (claim,))
    for group in by_subject(claim for claim in claims if claim.line != DENIED):
        whole = _fits_a_diagram(all_of(group), deck)
        for parts in [[*group]] if whole else ([part] for part in group):
            clues = tuple(dict.fromkeys(group[part] for part in parts))
            claim = Claimed(all_of(parts))
            yield Tie(claim, diagram_of(claim.formula, deck), clues)


@lru_cache(maxsize=256)
def _fits_a_diagram(formula: Formula, deck: CardSet) -> bool:
    try:
        diagram_of(formula, deck)
    except TangledError:
        return False
    return True


@dataclass(frozen=True)
class Stage:
    position: Position
    slots: tuple[int, ...]

    @cached_property
    def ties(self) -> list[Tie]:
        claims = [clue for clue in self.position.clues if isinstance(clue, Claimed)]
        return [*_ties(claims, self.position.cards)]

    def of(self, domains: Sequence[CardSet]) -> Iterator[tuple[int, CardSet]]:
        """Each of its slots with its cards, as they are when that slot is reached."""
        return ((slot, domains[slot]) for slot in self.slots)


def too_long() -> LimitError:
    remedy = "'cardsleuth solve' still gives the answer."
    return LimitError("The proof would be too long to read.", remedy, "long_proof")


def stages_of(position: Position) -> list[Stage]:
    """The present first."""
    if len(position.earlier) > _MAX_GAPS:
        raise too_long()
    stages = [Stage(replace(position, earlier=()), tuple(range(position.slots)))]
    for era in reversed(position.earlier):
        later, first = stages[-1].slots, len(stages) * position.slots
        slots = tuple(later[s] if s in era.kept else first + s for s in range(position.slots))
        clues = tuple(renumbered(clue, slots) for clue in era.clues)
        stages.append(Stage(replace(position, clues=clues, earlier=()), slots))
    return stages


def nothing_known(position: Position) -> list[CardSet]:
    return [position.cards] * (position.slots * (len(position.earlier) + 1))


# Finds N slots that share N cards, of any size, from one matching.


class Group(NamedTuple):
    """`by_cards`: the cards fit only these slots. Otherwise the slots hold only these cards."""

    slots: tuple[int, ...]
    cards: CardSet
    by_cards: bool


def groups_in_a_bind(domains: Sequence[CardSet], every_card_placed: bool) -> Iterator[Group]:
    """Groups that rule something out."""
    size = len(domains)
    while (world := matching(domains[:size])) is None:
        size -= 1
    bits = [1 << card for card in world]

    def closure(start: int, linked: Callable[[int, int], int]) -> list[int]:
        group = [start]
        for slot in group:
            group += [other for other in range(size) if other not in group and linked(slot, other)]
        return group

    if size < len(domains):
        # This slot could not be given a card, because those that it reaches have none to spare.
        slots = closure(size, lambda slot, other: domains[slot] & bits[other])[1:]
        yield Group(tuple(sorted(slots)), union(domains[slot] for slot in slots), False)
        return
    for start in range(size):
        if domains[start] == bits[start]:
            continue
        slots = closure(start, lambda slot, other: domains[slot] & bits[other])
        cards = union(domains[slot] for slot in slots)
        outside = union(domain for slot, domain in enumerate(domains) if slot not in slots)
        if cards.bit_count() == len(slots) and cards & outside:
            yield Group(tuple(sorted(slots)), cards, False)
        if every_card_placed:
            slots = closure(start, lambda slot, other: domains[other] & bits[slot])
            cards = union(bits[slot] for slot in slots)
            if any(domains[slot] & ~cards for slot in slots):
                yield Group(tuple(sorted(slots)), cards, True)


# The ways in which people rule cards out.
#
# A technique is a class. An instance is one use of it on one slot: `keep` gives the cards that it
# leaves there, from the clues in `clues` and the slots in `reads` alone. `find` offers the uses that
# may help now. To add a technique, write its class, list it in `reasoner` and word it in `wording`.

ALL: CardSet = -1


@dataclass(eq=False)
class Use(ABC):
    name: ClassVar[str]
    tier: ClassVar[Tier]
    slot: int
    reads: tuple[int, ...] = field(default=(), kw_only=True)
    clues: tuple[Clue, ...] = field(default=(), kw_only=True)

    @abstractmethod
    def keep(self, domains: Sequence[CardSet]) -> CardSet: ...

    @classmethod
    def find(cls, stage: Stage, domains: Sequence[CardSet]) -> Iterator["Use"]:
        """`domains` changes as each use is applied."""
        return iter(())


@dataclass(eq=False)
class Answered(Use):
    name, tier = "answers combined", "easy"
    cards: CardSet

    def keep(self, domains: Sequence[CardSet]) -> CardSet:
        return self.cards

    @classmethod
    def find(cls, stage: Stage, domains: Sequence[CardSet]) -> Iterator[Use]:
        told = (
            c for c in stage.position.clues if isinstance(c, Within) and domains[c.slot] & ~c.cards
        )
        for clue in sorted(told, key=lambda clue: clue.cards.bit_count()):
            yield cls(clue.slot, clue.cards, clues=(clue,))


@dataclass(eq=False)
class SeenElsewhere(Use):
    name, tier = "cards seen elsewhere", "easy"
    cards: CardSet

    def keep(self, domains: Sequence[CardSet]) -> CardSet:
        return ~self.cards

    @classmethod
    def find(cls, stage: Stage, domains: Sequence[CardSet]) -> Iterator[Use]:
        for clue in stage.position.clues:
            if isinstance(clue, Out) or (isinstance(clue, Within) and clue.cards.bit_count() == 1):
                own = clue.slot if isinstance(clue, Within) else None
                for slot, domain in stage.of(domains):
                    if domain & clue.cards and slot != own:
                        yield cls(slot, clue.cards, clues=(clue,))


@dataclass(eq=False)
class Misdealt(Use):
    """The Question cards do not fit the hands, which leaves no card for any slot."""

    name, tier = "counting the Question cards", "easy"

    def keep(self, domains: Sequence[CardSet]) -> CardSet:
        return 0

    @classmethod
    def find(cls, stage: Stage, domains: Sequence[CardSet]) -> Iterator[Use]:
        def fit(outs: list[Out]) -> bool:
            room = stage.position.cards.bit_count() - stage.position.slots
            dealt = replace(stage.position, clues=tuple(outs))
            return dealt.hands_fit() and union(out.cards for out in outs).bit_count() <= room

        outs = [clue for clue in stage.position.clues if isinstance(clue, Out)]
        if outs and not fit(outs):
            for out in outs[::-1]:
                if not fit(fewer := [other for other in outs if other is not out]):
                    outs = fewer
            yield cls(0, clues=tuple(outs))


@dataclass(eq=False)
class Taken(Use):
    """Another slot has one card left, so this one cannot have it."""

    name, tier = "one card left", "easy"

    def keep(self, domains: Sequence[CardSet]) -> CardSet:
        other = domains[self.reads[0]]
        return ALL if other & (other - 1) else ~other

    @classmethod
    def find(cls, stage: Stage, domains: Sequence[CardSet]) -> Iterator[Use]:
        for other, card in stage.of(domains):
            if not card & (card - 1):
                for slot, domain in stage.of(domains):
                    if domain & card and slot != other:
                        yield cls(slot, reads=(other,))


@dataclass(eq=False)
class RowOrder(Use):
    name, tier = "row order", "medium"
    higher: bool

    def keep(self, domains: Sequence[CardSet]) -> CardSet:
        other = domains[self.reads[0]]
        return above(lowest(other)) if self.higher else below(highest(other))

    @classmethod
    def find(cls, stage: Stage, domains: Sequence[CardSet]) -> Iterator[Use]:
        for row in stage.position.rows:
            pairs = list(pairwise(row))
            yield from (cls(right, True, reads=(left,)) for left, right in pairs)
            yield from (cls(left, False, reads=(right,)) for left, right in reversed(pairs))


@dataclass(eq=False)
class NowhereElse(Use):
    """These cards must be in some slot, and only as many slots as there are cards can hold them."""

    name = "cards that share their places"
    tier: ClassVar[Tier] = "hard"
    cards: CardSet
    places: tuple[int, ...]

    def keep(self, domains: Sequence[CardSet]) -> CardSet:
        return ALL if any(domains[other] & self.cards for other in self.reads) else self.cards

    @classmethod
    def at(
        cls, stage: Stage, cards: CardSet, slots: Sequence[int], outs: tuple[Out, ...]
    ) -> Iterator[Use]:
        others = tuple(other for other in stage.slots if other not in slots)
        return (cls(slot, cards, tuple(slots), reads=others, clues=outs) for slot in slots)


def _all_placed(position: Position) -> tuple[CardSet, tuple[Out, ...]]:
    """The cards that must each be in a slot, if there are just enough; and the clues that say so."""
    outs, gone = [], 0
    for clue in position.clues:
        if isinstance(clue, Out) and clue.cards & ~gone:
            outs.append(clue)
            gone |= clue.cards
    left = position.cards & ~gone
    return (left if left.bit_count() == position.slots else 0), tuple(outs)


@dataclass(eq=False)
class OnePlace(NowhereElse):
    name, tier = "one place left", "medium"

    @classmethod
    def find(cls, stage: Stage, domains: Sequence[CardSet]) -> Iterator[Use]:
        placed, outs = _all_placed(stage.position)
        once = twice = 0
        for _, domain in stage.of(domains):
            once, twice = once | domain, twice | once & domain
        for card in members(placed & ~twice):
            slots = [slot for slot, domain in stage.of(domains) if domain >> card & 1]
            slots = slots or [stage.slots[0]]
            if len(slots) == 1 and domains[slots[0]] != 1 << card:
                yield from cls.at(stage, 1 << card, slots, outs)


@dataclass(eq=False)
class Shared(Use):
    """N slots have only N cards between them, so no other slot has any of those."""

    name, tier = "places that share their cards", "hard"

    def keep(self, domains: Sequence[CardSet]) -> CardSet:
        cards = union(domains[other] for other in self.reads)
        return ~cards if cards.bit_count() <= len(self.reads) else ALL

    @classmethod
    def find(cls, stage: Stage, domains: Sequence[CardSet]) -> Iterator[Use]:
        """The smallest group that helps, read whichever way round is shorter."""
        placed, outs = _all_placed(stage.position)
        groups = groups_in_a_bind([domains[s] for s in stage.slots], every_card_placed=bool(placed))
        if group := min(groups, key=lambda group: len(group.slots), default=None):
            group = group._replace(slots=tuple(stage.slots[at] for at in group.slots))
            if group.by_cards:
                yield from NowhereElse.at(stage, group.cards, group.slots, outs)
            else:
                others = (slot for slot in stage.slots if slot not in group.slots)
                # A slot that is left with nothing ends the argument, so it comes first.
                for slot in sorted(others, key=lambda slot: bool(domains[slot] & ~group.cards)):
                    yield cls(slot, reads=group.slots)


@dataclass(eq=False)
class Supposed(Use):
    """If the slot held one of these cards, `argument` would leave some slot with none."""

    name, tier = "suppose it", "fiendish"
    cards: CardSet
    argument: Sequence[Use]

    def keep(self, domains: Sequence[CardSet]) -> CardSet:
        supposed = list(domains)
        supposed[self.slot] &= self.cards
        return ALL if all(replay(self.argument, supposed)) else ~self.cards


def replay(uses: Sequence[Use], domains: Sequence[CardSet]) -> list[CardSet]:
    """The slots' cards after these uses, or after the first that leaves a slot with none."""
    after = list(domains)
    if all(after):
        for use in uses:
            after[use.slot] &= use.keep(after)
            if not after[use.slot]:
                break
    return after
