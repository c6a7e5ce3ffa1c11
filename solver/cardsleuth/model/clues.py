"""Clues. Each knows its record line, and whether it holds in a world: a different card in every slot."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias, assert_never

from cardsleuth.model.cards import CardSet
from cardsleuth.model.formulas import (
    AllOf,
    Among,
    Formula,
    all_of,
    among,
    any_of,
    is_one_of,
    is_true,
    meets,
    moved,
    opposite,
    sets_of,
    slots_of,
)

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
    for part in formula.parts if isinstance(formula, AllOf) else [formula]:
        if isinstance(part, Among) and len(part.slots) == 1:
            clues.append(Within(part.slots[0], part.cards & deck, line))
        else:
            rest.append(part)
    return [*clues, Claimed(all_of(rest), line, words)] if rest else clues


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
