"""Many separate tasks on one set of workers, with their results in order."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain
from typing import Generic, TypeVar

from cardsleuth.engines.choice import Progress
from cardsleuth.lab.simulation.cluster import cluster
from cardsleuth.lab.simulation.job import in_order
from cardsleuth.lab.simulation.processes import can_be_sent, hearing_ctrl_c, processes

_Done = TypeVar("_Done")
_PIECE_SECONDS = 0.3
_WORTH_WORKERS_SECONDS = 4


@dataclass(frozen=True)
class Crew:
    """Who does the work: this many processes, or a Dask scheduler's workers."""

    jobs: int
    scheduler: str | None = None
    progress: Progress | None = None


@dataclass(frozen=True)
class _Chores(Generic[_Done]):
    tasks: Sequence[Callable[[], _Done]]

    def play(self, games: range) -> list[_Done]:
        return [self.tasks[number]() for number in games]


def do_all(tasks: Sequence[Callable[[], _Done]], seconds_each: float, crew: Crew) -> list[_Done]:
    """`seconds_each` is a rough guess. It paces the work, and changes no result."""
    chores, size = _Chores(tasks), max(int(_PIECE_SECONDS / seconds_each), 1)
    # The first is done here, so that the workers find any compiled code in Numba's cache.
    first, *pieces = [
        range(1),
        *(range(len(tasks))[at : at + size] for at in range(1, len(tasks), size)),
    ]
    worth_it = len(tasks) * seconds_each >= _WORTH_WORKERS_SECONDS and crew.jobs > 1 and pieces
    done: list[_Done] = []
    with hearing_ctrl_c(), ExitStack() as stack:
        if crew.progress:
            crew.progress(0, len(tasks))
        opening = chores.play(first) if tasks else []
        results: Iterator[list[_Done]] = map(chores.play, pieces)
        if crew.scheduler is not None:
            results = in_order(stack.enter_context(cluster(chores, crew.scheduler)), pieces)
        elif worth_it and can_be_sent(chores):
            results = in_order(
                stack.enter_context(processes(chores, min(crew.jobs, len(pieces)))), pieces
            )
        for more in chain([opening], results):
            done += more
            if crew.progress:
                crew.progress(len(done), len(tasks))
    return done
