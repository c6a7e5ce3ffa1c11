"""Work cut into batches and given back in order, from this process, its workers or a Dask cluster."""

import multiprocessing
import os
import pickle
import signal
from collections import Counter, deque
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from threading import Thread
from time import monotonic, perf_counter
from typing import Any, Generic, Protocol, TypeVar, cast

from cardsleuth.engines.count import Progress
from cardsleuth.lab.match import STRATEGIES, Batch, Match, load_bot, with_own_bots
from cardsleuth.model.errors import CardsleuthError, LimitError, ReadError, quoted
from cardsleuth.model.version import VERSION

# One batch of games: the unit of work in this process, in a worker and on a cluster.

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
            _batch(match, self.seed, games, self.records, self.rows) for match in self.matches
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


def _batch(match: Match, seed: int, games: range, records: bool, rows: bool) -> Batch:
    # Imported late, since Flower's referee loads Numba.
    if match.setup:
        from cardsleuth.lab.flower_referee import play
    else:
        from cardsleuth.lab.match import play
    strategies = (
        load_bot(entry) if isinstance(entry, str) and entry not in STRATEGIES else entry
        for entry in match.strategies
    )
    return play(replace(match, strategies=tuple(strategies)), seed, games, records, rows)


# Workers on this machine's cores.
#
# Not the standard library's pools: one cannot stop a running batch, the other hangs if a worker dies.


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


# Workers on a Dask cluster.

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


# Cuts a run into batches, and gives them back in order, wherever they were played.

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


# Many separate tasks on one set of workers, with their results in order.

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


# Many small runs, for a report or a search.

Key = TypeVar("Key", bound=Hashable)


def _outcomes(match: Match, seed: int, games: range) -> Counter[str]:
    [batch] = Job((match,), seed).play(games).batches
    return batch.counts + Counter(won=sum(batch.wins))


@dataclass(frozen=True)
class Study:
    """`slowness` is the time that its measure takes, as a multiple of the games' own."""

    match: Match
    games: range
    measure: Callable[[Match, int, range], Counter[str]] = _outcomes
    slowness: float = 1


def counts_of(studies: Mapping[Key, Study], seed: int, crew: Crew) -> dict[Key, Counter[str]]:
    """Each study's sums over its games, with the number of `games`."""
    keys, tasks, seconds = [], [], 0.0
    for key, study in studies.items():
        cost = study.match.seconds_a_game * study.slowness
        size = max(int(_PIECE_SECONDS / cost), 1)
        seconds += cost * len(study.games)
        for start in range(0, len(study.games), size):
            keys.append(key)
            tasks.append(
                partial(study.measure, study.match, seed, study.games[start : start + size])
            )
    counts = {key: Counter(games=len(study.games)) for key, study in studies.items()}
    for key, measured in zip(keys, do_all(tasks, seconds / len(tasks), crew), strict=True):
        counts[key].update(measured)
    return counts
