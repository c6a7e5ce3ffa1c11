"""A position: all that an engine is told. `allows` defines its worlds."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise, starmap
from operator import attrgetter
from typing import assert_never

from cardsleuth.model.cards import CardSet, lowest
from cardsleuth.model.clues import (
    SUPPOSED,
    Claimed,
    Clue,
    Declared,
    Joint,
    Out,
    Some,
    Within,
    World,
    lines_in,
)
from cardsleuth.model.formulas import reduced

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
    engines turn them into plain clues first, in `engines/gaps.py`.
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
