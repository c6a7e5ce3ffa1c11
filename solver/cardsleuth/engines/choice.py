"""The three engines behind one pair of functions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Literal, Protocol, TypeAlias, get_args

from cardsleuth.engines.count import count
from cardsleuth.engines.tally import Tally, tally_of
from cardsleuth.model.cards import CardSet
from cardsleuth.model.clues import Clue, World
from cardsleuth.model.errors import LimitError, ReadError, quoted
from cardsleuth.model.position import Position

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
