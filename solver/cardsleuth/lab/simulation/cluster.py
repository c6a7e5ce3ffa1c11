"""Workers on a Dask cluster."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any, Generic, cast

from cardsleuth.lab.simulation.job import Result, Work, Workers
from cardsleuth.model.errors import CardsleuthError, LimitError, ReadError, quoted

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
            future = self._client.submit(_play, self._job, games.start, games.stop, pure=False)
        return lambda: self._result(future)

    def _result(self, future: Any) -> Result:
        # Dask plays a dead worker's batches again, but would wait for ever for a worker.
        staffed = monotonic()
        while monotonic() - staffed < NO_WORKER_SECONDS:
            with _explaining_failure(), suppress(TimeoutError):
                played: Result = future.result(timeout=1)
                return played
            if self._alive():
                staffed = monotonic()
        raise LimitError(
            f"The scheduler has had no worker for {NO_WORKER_SECONDS:.0f} seconds.",
            "Start one with 'dask worker ADDRESS --nworkers auto --nthreads 1'.",
            "no_cluster",
        )


def _play(job: Work[Result], start: int, stop: int) -> Result:
    return job.play(range(start, stop))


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
