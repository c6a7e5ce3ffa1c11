"""Cuts a run into batches, and gives them back in order, wherever they were played."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass

from cardsleuth.lab.simulation.cluster import cluster
from cardsleuth.lab.simulation.job import Job, Played, Workers, in_order
from cardsleuth.lab.simulation.processes import can_be_sent, processes

BATCH_SECONDS = 0.2
WORTH_WORKERS_SECONDS = 2.0  # A worker takes about a second to start.


@dataclass
class _Cutter:
    """Sizes batches by the speed so far. No result depends on where the cuts fall."""

    total: int
    largest: int
    start: int = 0
    size: int = 1
    seconds_a_game: float = 0.0

    @property
    def left(self) -> int:
        return self.total - self.start

    def cut(self, workers: int = 1) -> range:
        # Smaller towards the end, so that the workers finish together.
        games = range(self.start, self.start + min(self.size, max(self.left // workers, 1)))
        self.start = games.stop
        return games

    def rest(self, workers: Workers[Played]) -> Iterator[range]:
        while self.left:
            yield self.cut(workers.count)

    def timed(self, played: Played) -> Played:
        self.seconds_a_game = max(played.seconds, 1e-6) / len(played.games)
        fitting = int(BATCH_SECONDS / self.seconds_a_game)
        self.size = max(min(fitting, 8 * len(played.games), self.largest), 1)
        return played


def play_all(
    job: Job, games: int, jobs: int, scheduler: str | None
) -> Generator[Played, None, None]:
    """In order, so that a run stopped after N games equals a run of N games."""
    cutter = _Cutter(games, largest=200 if job.records or job.rows else 50_000)
    if scheduler is not None:
        with cluster(job, scheduler) as workers:
            _compile(job)
            yield from map(cutter.timed, in_order(workers, cutter.rest(workers)))
        return
    _compile(job)
    alone, spent = jobs == 1 or not can_be_sent(job), 0.0
    while cutter.left:
        # The first small batches are mostly overhead, and say little about the speed.
        slow = (
            spent >= BATCH_SECONDS and cutter.left * cutter.seconds_a_game >= WORTH_WORKERS_SECONDS
        )
        if slow and not alone and cutter.left > 1:
            with processes(job, min(jobs, cutter.left)) as workers:
                yield from map(cutter.timed, in_order(workers, cutter.rest(workers)))
            return
        played = cutter.timed(job.play(cutter.cut()))
        spent += played.seconds
        yield played


def _compile(job: Job) -> None:
    """Once here, so that the workers find the compiled code in Numba's cache."""
    job.play(range(0))
