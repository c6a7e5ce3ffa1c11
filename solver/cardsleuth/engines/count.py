"""The exact counter, whose time does not depend on the number of worlds; and the choice of engine."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Literal, Protocol, TypeAlias, get_args

from cardsleuth.engines import rows, subsets
from cardsleuth.engines.narrowing import TangledError, bridged
from cardsleuth.engines.rows import Sweep, Tally, tally_of
from cardsleuth.model.cards import CardSet
from cardsleuth.model.errors import LimitError, ReadError, quoted
from cardsleuth.model.position import Claimed, Clue, Position, World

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


# The three engines behind one pair of functions.

Engine: TypeAlias = Literal["count", "cpsat", "csp"]
ENGINES: tuple[Engine, ...] = get_args(Engine)
MAX_WORLDS = 500_000

Progress: TypeAlias = Callable[[int, int], None]
"""Told how much is done, and how much there is in all."""


class Lister(Protocol):
    def list_worlds(self, position: Position) -> Iterator[World]: ...
    def possible(self, position: Position) -> list[CardSet]: ...


def lister(engine: Engine) -> Lister:
    if engine == "cpsat":
        from cardsleuth.engines import cpsat

        return cpsat
    if engine == "csp":
        from cardsleuth.engines import csp

        return csp
    raise ReadError(
        f"There is no engine {quoted(engine)}.", "Choose count, cpsat or csp.", "no_such_choice"
    )


def tally(
    engine: Engine,
    position: Position,
    questions: Sequence[Clue] = (),
    max_worlds: int = MAX_WORLDS,
    progress: Progress | None = None,
) -> Tally:
    if engine == "count":
        return count(position, questions)
    # The counter only sizes the job, if it can; every figure comes from the listing.
    total = None
    with suppress(LimitError):
        total = count(position).worlds
    if total is not None and total > max_worlds:
        raise _too_many(engine, f"{total:,}", max_worlds)
    worlds = islice(lister(engine).list_worlds(position), max_worlds + 1)
    found = tally_of(_reporting(worlds, total or max_worlds, progress), position.slots, questions)
    if found.worlds > max_worlds:
        raise _too_many(engine, f"over {max_worlds:,}", max_worlds)
    return found


def _too_many(engine: Engine, worlds: str, most: int) -> LimitError:
    return LimitError(
        f"There are {worlds} worlds, and {engine} counts by listing at most {most:,}.",
        "Use '--engine count', or raise '--max-worlds'.",
        "too_many_worlds",
    )


def _reporting(worlds: Iterable[World], total: int, progress: Progress | None) -> Iterator[World]:
    for done, world in enumerate(worlds, 1):
        if progress and (done % 1000 == 0 or done == total):
            progress(done, total)
        yield world


def possible(engine: Engine, position: Position) -> list[CardSet]:
    """Each slot's possible cards, without listing the worlds."""
    if engine == "count":
        return count(position).possible
    return lister(engine).possible(position)
