"""A position's eras, side by side, so that one argument can run through its gaps.

Slot `s` of the era `n` gaps ago has the number `s + n * position.slots`, unless it was kept: then
it has its later number. Within a stage, every slot holds a different card.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardsleuth.model.cards import CardSet
from cardsleuth.model.clues import renumbered
from cardsleuth.model.errors import LimitError
from cardsleuth.model.position import Position

_MAX_GAPS = 200


class Stage(NamedTuple):
    position: Position
    slots: tuple[int, ...]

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
