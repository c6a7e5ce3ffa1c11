"""One batch of games: the unit of work in this process, in a worker and on a cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Protocol, TypeVar

from cardsleuth.strategy.match import STRATEGIES, Batch, Match, Referee
from cardsleuth.strategy.user_bots import load_bot, with_own_bots

Result = TypeVar("Result", covariant=True)
_QUEUED_PER_WORKER = 6


@dataclass(frozen=True)
class Played:
    """`batches` has an entry for each match of the job."""

    games: range
    batches: tuple[Batch, ...]
    seconds: float


@dataclass(frozen=True)
class Job:
    """One match, or two to be played on the same seeds."""

    matches: tuple[Match, ...]
    seed: int
    records: bool = False
    rows: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "matches", with_own_bots(self.matches))

    def play(self, games: range) -> Played:
        started = perf_counter()
        batches = tuple(
            _referee(match).play(_seated(match), self.seed, games, self.records, self.rows)
            for match in self.matches
        )
        return Played(games, batches, perf_counter() - started)


class Work(Protocol[Result]):
    """Numbered units of work, which can be sent to another process."""

    def play(self, games: range) -> Result: ...


class Workers(Protocol[Result]):
    @property
    def count(self) -> int: ...

    def start(self, games: range) -> Callable[[], Result]:
        """Hands out a batch, and returns a function that waits for it."""
        ...


def in_order(workers: Workers[Result], pieces: Iterable[range]) -> Iterator[Result]:
    """Keeps each worker a few pieces ahead, so that none waits while a result is read."""
    queued: deque[Callable[[], Result]] = deque()
    for piece in pieces:
        queued.append(workers.start(piece))
        while len(queued) >= _QUEUED_PER_WORKER * workers.count:
            yield queued.popleft()()
    yield from (result() for result in queued)


def _referee(match: Match) -> Referee:
    """Flower's loads Numba."""
    if match.setup:
        from cardsleuth.strategy.flower import referee as flower

        return flower
    from cardsleuth.strategy.guardians import referee as guardians

    return guardians


def _seated(match: Match) -> Match:
    strategies = (
        load_bot(entry) if isinstance(entry, str) and entry not in STRATEGIES else entry
        for entry in match.strategies
    )
    return replace(match, strategies=tuple(strategies))
