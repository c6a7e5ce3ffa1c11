"""Workers on a Dask cluster."""

import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any, Generic, cast

from cardsleuth.lab.simulation.job import Result, Work, Workers
from cardsleuth.model.errors import CardsleuthError, LimitError, ReadError, quoted
from cardsleuth.model.version import VERSION

CONNECT_SECONDS = 5.0
NO_WORKER_SECONDS = 30.0


@contextmanager
def cluster(job: Work[Result], address: str) -> Iterator[Workers[Result]]:
    try:
        import distributed
    except ImportError:
        raise ReadError(
            "A scheduler needs Dask.", 'In the clone, run: pip install ".[cluster]"', "no_dask"
        ) from None
    # With no address, Dask would start a cluster of its own.
    if not address.strip():
        raise ReadError(
            "The scheduler's address is empty.", "Give one such as tcp://127.0.0.1:8786.", "usage"
        )
    try:
        client = cast(Any, distributed).Client(
            address, timeout=CONNECT_SECONDS, set_as_default=False
        )
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise ReadError(
            f"No Dask scheduler answers at {quoted(address)}.",
            "Start one with 'dask scheduler', and give the address that it prints, such as "
            "tcp://127.0.0.1:8786.",
            "no_cluster",
        ) from error
    try:
        yield _Cluster(job, client)
    finally:
        with suppress(OSError):
            client.close()


class _Cluster(Generic[Result]):
    def __init__(self, job: Work[Result], client: Any) -> None:
        self._job, self._client = job, client
        self._threads, self._counted = 0, float("-inf")

    @property
    def count(self) -> int:
        return max(self._alive(), 1)

    def _alive(self) -> int:
        """Workers may come and go during a run."""
        if monotonic() - self._counted > 1:
            with _explaining_failure():
                self._threads = sum(self._client.nthreads().values())
            self._counted = monotonic()
        return self._threads

    def start(self, games: range) -> Callable[[], Result]:
        with _explaining_failure():
            future = self._client.submit(_errand(self._job, games.start, games.stop), pure=False)
        return lambda: self._result(future)

    def _result(self, future: Any) -> Result:
        # Dask plays a dead worker's batches again, but would wait for ever for a worker.
        staffed = monotonic()
        while monotonic() - staffed < NO_WORKER_SECONDS:
            with _explaining_failure(), suppress(TimeoutError):
                return cast(Result, _accepted(*future.result(timeout=1)))
            if self._alive():
                staffed = monotonic()
        raise LimitError(
            f"The scheduler has had no worker for {NO_WORKER_SECONDS:.0f} seconds.",
            "Start one with 'dask worker ADDRESS --nworkers auto --nthreads 1'.",
            "no_cluster",
        )


def _errand(job: object, start: int, stop: int) -> Callable[[], tuple[str, str, object]]:
    """Gives the worker's name, its version, and the result or the error.

    Dask sends a local function whole, so this one can report from a worker with any cardsleuth, or none.
    """
    from distributed.protocol.pickle import dumps

    packed, wanted = cast(Any, dumps)(job), VERSION

    def play() -> tuple[str, str, object]:
        from distributed import get_worker

        worker, version = str(get_worker().address), "(none)"
        try:
            from cardsleuth import __version__ as version

            played = pickle.loads(packed).play(range(start, stop)) if version == wanted else None
        except Exception as error:
            return worker, version, error
        return worker, version, played

    return play


def _accepted(worker: str, version: str, outcome: object) -> object:
    if version != VERSION:
        raise LimitError(
            f"The worker at {worker} has cardsleuth {version}, and this is {VERSION}, so its "
            "games could differ.",
            "Install the same version on every worker, and start them again.",
            "other_version",
        )
    if isinstance(outcome, CardsleuthError):
        outcome.cause = f"On the worker at {worker}: {outcome.cause}"
        raise outcome
    if isinstance(outcome, Exception):
        cause = f"The worker at {worker} could not play the games: {outcome!r}."
        raise LimitError(cause, "Check what is installed there.", "no_cluster") from outcome
    return outcome


@contextmanager
def _explaining_failure() -> Iterator[None]:
    try:
        yield
    except CardsleuthError:
        raise
    except Exception as error:
        raise LimitError(
            f"The cluster could not play the games ({type(error).__name__}: {error}).",
            "Check that the scheduler is running, and that it and every worker have this version "
            "of cardsleuth.",
            "no_cluster",
        ) from error
