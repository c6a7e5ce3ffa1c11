"""Workers on this machine's cores.

Not the standard library's pools: one cannot stop a running batch, the other hangs if a worker dies.
"""

import multiprocessing
import os
import pickle
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from threading import Thread
from typing import Any, Generic

from cardsleuth.lab.simulation.job import Result, Work, Workers
from cardsleuth.model.errors import LimitError


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    # Windows cannot wait on more than about 60 pipes at once.
    return len(allowed(0)) if allowed else min(os.cpu_count() or 1, 60)


def can_be_sent(job: object) -> bool:
    try:
        pickle.dumps(job)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True


@contextmanager
def processes(job: Work[Result], count: int) -> Iterator[Workers[Result]]:
    # Spawn on every platform, so that what works on one works on all.
    context = multiprocessing.get_context("spawn")
    started, pipes = [], []
    try:
        for _ in range(count):
            ours, theirs = context.Pipe()
            pipes.append(ours)
            process = context.Process(target=_serve, args=(job, theirs), daemon=True)
            with theirs, _holding_ctrl_c():
                process.start()
                started.append(process)
        yield _Processes(pipes)
    finally:
        for process in started:
            process.terminate()
        for process in started:
            process.join()
        for pipe in pipes:
            pipe.close()


class _Processes(Generic[Result]):
    def __init__(self, pipes: list[Any]) -> None:
        self.count = len(pipes)
        self._waiting = dict.fromkeys(pipes, 0)
        self._finished: dict[range, Result | Exception] = {}

    def start(self, games: range) -> Callable[[], Result]:
        pipe = min(self._waiting, key=self._waiting.__getitem__)
        with _noticing_a_death():
            pipe.send(games)
        self._waiting[pipe] += 1
        return lambda: self._result(games)

    def _result(self, games: range) -> Result:
        while games not in self._finished:
            # The timeout lets Ctrl-C in on Windows.
            ready: list[Any] = wait(list(self._waiting), timeout=0.2)
            for pipe in ready:
                with _noticing_a_death():
                    finished, outcome = pipe.recv()
                self._finished[finished] = outcome
                self._waiting[pipe] -= 1
        result = self._finished.pop(games)
        if isinstance(result, Exception):
            raise result
        return result


def _serve(job: Work[object], pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_the_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # The parent is gone.
        while True:
            games = pipe.recv()
            try:
                outcome = job.play(games)
            except Exception as error:
                outcome = error
            pipe.send((games, outcome))


def _end_with_the_parent() -> None:
    """A worker whose bot hangs would never find the pipe closed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """A child inherits the mask, so Ctrl-C cannot reach it even while it is starting."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # Starting it would lift the mask.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _noticing_a_death() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise LimitError(
            "A worker process died, perhaps for lack of memory.",
            "Set 'jobs' to 1. A script must also start its games under \"if __name__ == "
            "'__main__':\".",
            "worker_died",
        ) from None


@contextmanager
def hearing_ctrl_c() -> Iterator[None]:
    """Ctrl-C comes out of compiled code as a SystemError; this makes it Ctrl-C again."""
    try:
        yield
    except SystemError as error:
        cause: BaseException | None = error
        while isinstance(cause, SystemError):
            cause = cause.__cause__
        if isinstance(cause, KeyboardInterrupt):
            raise KeyboardInterrupt from None
        raise
