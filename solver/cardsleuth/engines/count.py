"""The exact counter, whose time does not depend on the number of worlds."""

from collections.abc import Sequence
from dataclasses import replace

from cardsleuth.engines import rows, subsets
from cardsleuth.engines.tally import Tally
from cardsleuth.model.clues import Clue, Position


def count(position: Position, questions: Sequence[Clue] = (), effort: float = 1) -> Tally:
    """`effort` is the share of the usual limits to spend before refusing."""
    if position.slots == position.cards.bit_count() and not (position.rows or position.hands):
        return subsets.count(position, questions, effort)
    holds = tuple(rows.count(position.plus(question), effort).worlds for question in questions)
    return replace(rows.count(position, effort), holds=holds)
