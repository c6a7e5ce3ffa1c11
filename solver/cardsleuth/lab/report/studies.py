"""Plays a report's many small runs on one set of workers."""

from collections import Counter, deque
from collections.abc import Callable, Generator, Hashable, Mapping
from contextlib import closing
from dataclasses import dataclass
from time import perf_counter

from cardsleuth.lab.simulation.job import Job, Played
from cardsleuth.lab.simulation.processes import processes
from cardsleuth.strategy.match import Batch, Match

Counts = Mapping[Hashable, Counter[str]]
"""For each study, its sums over the games, with the number of `games`."""

_PIECE_SECONDS = 0.3
_WORTH_WORKERS_SECONDS = 5
_QUEUED_PER_WORKER = 6


@dataclass(frozen=True)
class Study:
    """`cost` is a rough guess at the seconds a game. It paces the work, and changes no result."""

    match: Match
    games: range
    measure: Callable[[Match, int, range], Counter[str]]
    cost: float


@dataclass(frozen=True)
class _Pieces(Job):
    """A job whose units are pieces of studies, not games."""

    pieces: tuple[tuple[Study, range], ...] = ()

    def play(self, games: range) -> Played:
        started = perf_counter()
        study, numbers = self.pieces[games.start]
        counts = study.measure(study.match, self.seed, numbers)
        counts["games"] = len(numbers)
        return Played(games, (Batch(counts=counts),), perf_counter() - started)


def scaled(games: int, scale: float) -> int:
    return max(round(games * scale), 2)


def run(
    studies: Mapping[Hashable, Study],
    seed: int,
    jobs: int,
    progress: Callable[[int, int], None] | None,
) -> Counts:
    keys, pieces = [], []
    for key, study in studies.items():
        size = max(int(_PIECE_SECONDS / study.cost), 1)
        for start in range(0, len(study.games), size):
            keys.append(key)
            pieces.append((study, study.games[start : start + size]))
    if progress:
        progress(0, len(pieces))
    # Once here, so that the workers find the compiled code in Numba's cache.
    Job((pieces[0][0].match,), seed).play(range(0))
    if sum(study.cost * len(study.games) for study in studies.values()) < _WORTH_WORKERS_SECONDS:
        jobs = 1
    counts: Counts = {key: Counter() for key in studies}
    with closing(_played(_Pieces((), seed, pieces=tuple(pieces)), jobs)) as results:
        for done, played in enumerate(results, 1):
            counts[keys[played.games.start]].update(played.batches[0].counts)
            if progress:
                progress(done, len(pieces))
    return counts


def _played(job: _Pieces, jobs: int) -> Generator[Played, None, None]:
    units = [range(index, index + 1) for index in range(len(job.pieces))]
    if jobs == 1:
        yield from map(job.play, units)
        return
    with processes(job, min(jobs, len(units))) as workers:
        queued: deque[Callable[[], Played]] = deque()
        for unit in units:
            queued.append(workers.start(unit))
            if len(queued) >= _QUEUED_PER_WORKER * workers.count:
                yield queued.popleft()()
        yield from (result() for result in queued)
