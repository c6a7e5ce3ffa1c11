"""The exact counter, whose time does not depend on the number of worlds."""

from collections.abc import Sequence
from dataclasses import replace

from cardsleuth.clues import Clue, Position
from cardsleuth.engines import rows, subsets
from cardsleuth.engines.tally import Tally


def count(position: Position, questions: Sequence[Clue] = ()) -> Tally:
    if position.slots == position.cards.bit_count() and not (position.rows or position.hands):
        return subsets.count(position, questions)
    holds = tuple(rows.count(position.plus(question)).worlds for question in questions)
    return replace(rows.count(position), holds=holds)
