"""The exact counter, whose time does not depend on the number of worlds."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import islice
from random import Random

from cardsleuth.engines import rows, subsets
from cardsleuth.engines.diagrams import TangledError
from cardsleuth.engines.gaps import bridged
from cardsleuth.engines.tally import Tally, tally_of
from cardsleuth.model.clues import Claimed, Clue, World
from cardsleuth.model.errors import LimitError
from cardsleuth.model.position import Position

# Claims that outgrow this share of the counter's limit mostly leave few worlds.
_BEFORE_LISTING = 0.15
_FEW_WORLDS = 10_000


def count(position: Position, questions: Sequence[Clue] = (), effort: float = 1) -> Tally:
    """`effort` is the share of the usual limits to spend before refusing."""
    position = _without_gaps(position)
    if effort < 1 or not any(isinstance(clue, Claimed) for clue in position.clues):
        return _counted(position, questions, effort)
    with suppress(LimitError):
        return _counted(position, questions, _BEFORE_LISTING)
    if (worlds := _few_worlds(position)) is not None:
        return replace(tally_of(worlds, position.slots, questions), handed_over=True)
    return _counted(position, questions, effort)


def sample(position: Position, wanted: int, rng: Random) -> list[World]:
    """Worlds drawn evenly and each on its own, so they may repeat. Empty if there is no world."""
    from cardsleuth.engines.claims import Sweep

    position = _without_gaps(position)
    try:
        if _every_card_placed(position):
            return subsets.sample(position, wanted, rng)
        return Sweep(position).sample(wanted, rng)
    except TangledError:
        if (worlds := _few_worlds(position)) is None:
            raise
    return rng.choices(sorted(worlds), k=wanted) if worlds else []


def _without_gaps(position: Position) -> Position:
    # The search falls back on `sample`, so it cannot be imported first.
    from cardsleuth.engines.search import find_world

    return bridged(position, find_world)


def _every_card_placed(position: Position) -> bool:
    return position.slots == position.cards.bit_count() and not (position.rows or position.hands)


def _counted(position: Position, questions: Sequence[Clue], effort: float) -> Tally:
    if _every_card_placed(position):
        return subsets.count(position, questions, effort)
    holds = tuple(_counted(position.plus(question), (), effort).worlds for question in questions)
    if not position.joint:
        return replace(rows.count(position, effort), holds=holds)
    from cardsleuth.engines.claims import Sweep

    return replace(Sweep(position, effort).tally(), holds=holds)


def _few_worlds(position: Position) -> list[World] | None:
    """All the worlds, as CP-SAT lists them. None if they are many, or in a browser, which lacks it."""
    try:
        from cardsleuth.engines import cpsat
    except ModuleNotFoundError:
        return None
    with closing(cpsat.list_worlds(position)) as listing:
        worlds = list(islice(listing, _FEW_WORLDS + 1))
    return worlds if len(worlds) <= _FEW_WORLDS else None
