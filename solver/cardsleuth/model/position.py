"""Clues, and the position that they make: all that an engine is told. `allows` defines its worlds."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise, starmap
from operator import attrgetter
from typing import TypeAlias, assert_never

from cardsleuth.model.cards import CardSet, lowest
from cardsleuth.model.formulas import (
    Among,
    Formula,
    all_of,
    among,
    any_of,
    conjuncts,
    is_one_of,
    is_true,
    meets,
    moved,
    opposite,
    reduced,
    sets_of,
    slots_of,
)

# Clues. Each knows its record line, and whether it holds in a world: a different card in every slot.

World: TypeAlias = tuple[int, ...]

SUPPOSED = 0
"""The line of a clue that comes from a question, not from the record."""

DENIED = -1
"""The line of the denial of a claim, which a proof of that claim brings to a dead end."""


@dataclass(frozen=True, slots=True)
class Within:
    """The slot holds one of these cards."""

    slot: int
    cards: CardSet
    line: int = SUPPOSED

    def holds(self, world: World) -> bool:
        return bool(self.cards >> world[self.slot] & 1)


@dataclass(frozen=True, slots=True)
class Out:
    """These cards are in no slot. `holder` is the seat that they were dealt to, if known."""

    cards: CardSet
    line: int = SUPPOSED
    holder: int | None = None

    def holds(self, world: World) -> bool:
        return not any(self.cards >> card & 1 for card in world)


@dataclass(frozen=True, slots=True)
class Some:
    """At least one of the slots holds one of these cards."""

    slots: tuple[int, ...]
    cards: CardSet
    line: int = SUPPOSED

    def holds(self, world: World) -> bool:
        return any(self.cards >> world[slot] & 1 for slot in self.slots)


CONDITIONS = ("same", "different", "pairs")


def condition_met(colours: Sequence[object]) -> int | None:
    """Which of `CONDITIONS` four cards of these colours meet."""
    kinds = len(set(colours))
    if kinds == 2:
        return 2 if colours.count(colours[0]) == 2 else None
    return 0 if kinds == 1 else 1 if kinds == 4 else None


@dataclass(frozen=True, slots=True)
class Declared:
    """Four slots meet, or fail to meet, the condition on the card in the `declared` one.

    `colours` parts the deck by colour, and `conditions` by `CONDITIONS`.
    """

    slots: tuple[int, ...]
    declared: int
    met: bool
    colours: tuple[CardSet, ...]
    conditions: tuple[CardSet, ...]
    line: int = SUPPOSED

    def holds(self, world: World) -> bool:
        met = condition_met([c for s in self.slots for c in self.colours if c >> world[s] & 1])
        won = met is not None and bool(self.conditions[met] >> world[self.declared] & 1)
        return won == self.met


@dataclass(frozen=True, slots=True)
class Claimed:
    """A claim about several slots holds. `words` are the claim as it is said back."""

    formula: Formula
    line: int = SUPPOSED
    words: str = field(default="", compare=False)

    @property
    def slots(self) -> tuple[int, ...]:
        return slots_of(self.formula)

    def holds(self, world: World) -> bool:
        return is_true(self.formula, world)


Joint: TypeAlias = Some | Declared | Claimed
"""A clue that ties several slots together."""

Clue: TypeAlias = Within | Out | Joint
"""Every `match` on a clue ends in `assert_never`, so that a new kind is never passed over."""


def lines_in(clues: Iterable[Clue]) -> list[int]:
    return sorted({clue.line for clue in clues} - {SUPPOSED, DENIED})


def clues_claimed(formula: Formula, words: str, deck: CardSet, line: int = SUPPOSED) -> list[Clue]:
    """What a claim says of single slots is set apart, since every engine is quickest with that."""
    if isinstance(formula, bool):
        return [Within(0, deck if formula else 0, line)]
    clues: list[Clue] = []
    rest = []
    for part in conjuncts(formula):
        if isinstance(part, Among) and len(part.slots) == 1:
            clues.append(Within(part.slots[0], part.cards & deck, line))
        else:
            rest.append(part)
    return [*clues, Claimed(all_of(rest), line, words)] if rest else clues


def by_subject(claims: Iterable[Claimed]) -> list[dict[Formula, Claimed]]:
    """The claims' parts, grouped by the slots that they are about, each with a claim that says it.

    The groups are the same however the parts were shared among lines.
    """
    groups: dict[tuple[int, ...], dict[Formula, Claimed]] = {}
    for claim in claims:
        for part in conjuncts(claim.formula):
            groups.setdefault(tuple(sorted(slots_of(part))), {}).setdefault(part, claim)
    return [groups[slots] for slots in sorted(groups)]


def slots_in(clue: Clue) -> tuple[int, ...]:
    return () if isinstance(clue, Out) else (clue.slot,) if isinstance(clue, Within) else clue.slots


def sets_in(clue: Clue) -> Iterable[CardSet]:
    """The sets of cards that a clue tells apart."""
    match clue:
        case Within() | Out() | Some():
            return [clue.cards]
        case Declared():
            return [*clue.colours, *clue.conditions]
        case Claimed():
            return sets_of(clue.formula)
        case _:
            assert_never(clue)


def renumbered(clue: Clue, new: Sequence[int]) -> Clue:
    """The same clue about other slots."""
    match clue:
        case Within():
            return replace(clue, slot=new[clue.slot])
        case Out():
            return clue
        case Some():
            return replace(clue, slots=tuple(new[slot] for slot in clue.slots))
        case Declared():
            return replace(
                clue, slots=tuple(new[s] for s in clue.slots), declared=new[clue.declared]
            )
        case Claimed():
            return replace(clue, formula=moved(clue.formula, new))
        case _:
            assert_never(clue)


def formula_of(clue: Joint) -> Formula:
    match clue:
        case Some():
            return among(clue.slots, clue.cards, 1)
        case Declared():
            won = any_of(
                all_of([is_one_of(clue.declared, cards), meets(name, clue.slots, clue.colours)])
                for name, cards in zip(CONDITIONS, clue.conditions, strict=True)
            )
            return won if clue.met else opposite(won)
        case Claimed():
            return clue.formula
        case _:
            assert_never(clue)


# A position: all that an engine is told. `allows` defines its worlds.

_line_of = attrgetter("line")


def _is_spent(clue: Clue, cards: Sequence[CardSet]) -> bool:
    """Whether a clue must hold, given each slot's cards, which take in every `Within` so far."""
    match clue:
        case Within():
            return True
        case Out():
            return False
        case Some():
            return any(not cards[slot] & ~clue.cards for slot in clue.slots)
        case Declared():
            known = all(cards[slot].bit_count() == 1 for slot in clue.slots)
            return known and clue.holds(tuple(map(lowest, cards)))
        case Claimed():
            return all(cards) and reduced(clue.formula, cards) is True
        case _:
            assert_never(clue)


@dataclass(frozen=True, slots=True)
class Era:
    """The clues from before a gap, on whose `line` every slot but the `kept` was dealt again."""

    clues: tuple[Clue, ...]
    kept: tuple[int, ...]
    line: int


@dataclass(frozen=True, slots=True)
class Position:
    """The deck, the slots, the rows of slots that rise, the hands' sizes, and the clues.

    `earlier` holds the eras before each gap, which bear on these slots through the kept ones. The
    engines turn them into plain clues first, in `engines/narrowing.py`.
    """

    cards: CardSet
    slots: int
    rows: tuple[tuple[int, ...], ...] = ()
    hands: tuple[int, ...] = ()
    clues: tuple[Clue, ...] = ()
    earlier: tuple[Era, ...] = ()

    @property
    def every_clue(self) -> list[Clue]:
        return [*(clue for era in self.earlier for clue in era.clues), *self.clues]

    @property
    def lines(self) -> list[int]:
        """The record lines that tell something, in order."""
        return lines_in(self.every_clue)

    def plus(self, *clues: Clue) -> "Position":
        return replace(self, clues=self.clues + clues)

    def keeping(self, lines: Container[int]) -> "Position":
        """Only what these lines tell, and whatever is supposed."""

        def kept(clues: Iterable[Clue]) -> tuple[Clue, ...]:
            return tuple(clue for clue in clues if clue.line <= SUPPOSED or clue.line in lines)

        earlier = tuple(replace(era, clues=kept(era.clues)) for era in self.earlier)
        return replace(self, clues=kept(self.clues), earlier=earlier)

    def with_line(self, line: int, told: Iterable[Clue]) -> "Position":
        """As if the line told this instead."""

        def changed(clues: Iterable[Clue]) -> tuple[Clue, ...]:
            return (*(clue for clue in clues if clue.line != line), *told)

        for at, era in enumerate(self.earlier):
            if line < era.line:
                era = replace(era, clues=changed(era.clues))
                return replace(self, earlier=(*self.earlier[:at], era, *self.earlier[at + 1 :]))
        return replace(self, clues=changed(self.clues))

    def through(self, line: int) -> "Position":
        return self.keeping(range(line + 1))

    def line_by_line(self) -> Iterator[tuple[int, "Position"]]:
        """The position after each line, with what it knows condensed, so that each stays small."""
        cards = [self.cards] * self.slots
        others: dict[Clue, None] = {}
        for line, clues in groupby(sorted(self.clues, key=_line_of), _line_of):
            for clue in clues:
                if isinstance(clue, Within):
                    cards[clue.slot] &= clue.cards
                else:
                    others[replace(clue, line=SUPPOSED)] = None
            others = {clue: None for clue in others if not _is_spent(clue, cards)}
            yield line, replace(self, clues=(*starmap(Within, enumerate(cards)), *others))

    def hands_fit(self) -> bool:
        """No card was dealt to two seats, and no seat was dealt too many."""
        dealt = [0] * len(self.hands)
        for clue in self.clues:
            if isinstance(clue, Out) and clue.holder is not None:
                dealt[clue.holder] |= clue.cards
        seen = 0
        for cards, size in zip(dealt, self.hands, strict=True):
            if cards & seen or cards.bit_count() > size:
                return False
            seen |= cards
        return True

    def domains(self) -> list[CardSet]:
        """The cards that the clues leave each slot, taking each slot alone."""
        left = self.cards if self.hands_fit() else 0
        domains = [self.cards] * self.slots
        for clue in self.clues:
            match clue:
                case Within():
                    domains[clue.slot] &= clue.cards
                case Out():
                    left &= ~clue.cards
                case Some() | Declared() | Claimed():
                    pass
                case _:
                    assert_never(clue)
        return [domain & left for domain in domains]

    @property
    def joint(self) -> list[Joint]:
        """The clues that `domains` leaves out."""
        return [clue for clue in self.clues if not isinstance(clue, Within | Out)]

    def allows(self, world: World) -> bool:
        return (
            len(set(world)) == self.slots
            and all(self.cards >> card & 1 for card in world)
            and all(world[a] < world[b] for row in self.rows for a, b in pairwise(row))
            and all(clue.holds(world) for clue in self.clues)
            and self.hands_fit()
        )
