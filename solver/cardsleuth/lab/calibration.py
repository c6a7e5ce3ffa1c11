"""What solvers' times say of puzzles' scores."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field, replace
from itertools import combinations
from math import atan, atanh, cos, erfc, exp, log, pi, sin, sqrt, tanh
from pathlib import Path
from statistics import NormalDist, correlation, median
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardsleuth.catalogue import view_of, working_on
from cardsleuth.lab.attempts import Scored, Shelf, TimedAttempt, read_attempts, sifted
from cardsleuth.lab.playtests import gathered, is_a_collection
from cardsleuth.model.errors import CardsleuthError, LineWarning, ReadError, RuleError
from cardsleuth.model.phrases import counted
from cardsleuth.puzzles.puzzle import Puzzle
from cardsleuth.records.record import Record
from cardsleuth.records.view import JSON_FORMAT

# Spearman's rank correlation, with its interval.

_FALSE_ALARMS = 0.05


class Correlation(NamedTuple):
    value: float
    low: float
    high: float


def spearman(first: Sequence[float], second: Sequence[float], among: int = 1) -> Correlation | None:
    """With Bonett and Wright's 95% interval, widened if it is picked from `among` so many.

    None if there is no order to compare.
    """
    count = len(first)
    if count < 4 or len(set(first)) < 2 or len(set(second)) < 2:
        return None
    value = max(-1.0, min(correlation(_ranks(first), _ranks(second)), 1.0))
    centre = _fisher(value, count)
    reach = _critical(among) * sqrt((1 + value**2 / 2) / (count - 3))
    return Correlation(value, min(tanh(centre - reach), value), max(tanh(centre + reach), value))


def _fisher(value: float, count: int) -> float:
    """A perfect order counts as one swap short of it, or its interval would have no width at all."""
    most = 1 - 12 / (count * (count**2 - 1))
    return atanh(max(-most, min(value, most)))


def _critical(among: int) -> float:
    return NormalDist().inv_cdf(1 - _FALSE_ALARMS / 2 / among)


def _leads(one: float, other: float, between: float, count: int, among: int) -> bool:
    """Whether one correlation with the times is clearly above another: Meng, Rosenthal and Rubin's
    test, where `between` is the two measures' own correlation.
    """
    one, other = (tanh(_fisher(value, count)) for value in (one, other))
    mean, apart = (one**2 + other**2) / 2, 1 - tanh(_fisher(between, count))
    share = min(apart / (2 * (1 - mean)), 1)
    variance = 2 * apart * (1 - share * mean) / (1 - mean) * (1 + mean / 2) / (count - 3)
    return atanh(one) - atanh(other) > _critical(among) * sqrt(variance)


def _ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    ordered = sorted(values)
    return [(bisect_left(ordered, v) + bisect_right(ordered, v)) / 2 for v in values]


# The line from score to log time, and the puzzles that lie too far from it.

_MAD_TO_DEVIATION = 1.4826


class Point(NamedTuple):
    score: float
    difficulty: float
    error: float


@dataclass(frozen=True)
class Trend:
    """Straight in the score, or if `bent`, in its logarithm."""

    bent: bool
    slope: float
    height: float

    def across(self, score: float) -> float:
        return log(score) if self.bent else score

    def at(self, score: float) -> float:
        return self.height + self.slope * self.across(score)

    def miss(self, point: Point) -> float:
        return point.difficulty - self.at(point.score)


def trend_of(points: Sequence[Point]) -> Trend:
    """The closer of two Theil-Sen lines: nothing says whether score adds to time or multiplies it."""
    lines = [_theil_sen(points, bent) for bent in (False, True)]
    return min(lines, key=lambda line: sum(abs(line.miss(point)) for point in points))


def _theil_sen(points: Sequence[Point], bent: bool) -> Trend:
    across = Trend(bent, 0, 0).across
    pairs = [(across(point.score), point.difficulty) for point in points]
    slope = median(
        (y2 - y1) / (x2 - x1) for (x1, y1), (x2, y2) in combinations(pairs, 2) if x1 != x2
    )
    return Trend(bent, slope, median(y - slope * x for x, y in pairs))


def strays(points: Sequence[Point], trend: Trend) -> list[int]:
    """The indexes of the puzzles that are too far from the line for chance, a fifth at most.

    The farthest are set aside together, so that they cannot hide each other, and then fewer, until
    each of them stands out from the rest.
    """
    misses = [trend.miss(point) for point in points]
    spread = _MAD_TO_DEVIATION * median(map(abs, misses))
    # No score is exact, so puzzles scatter by more than the error of their times.
    scatter = max(spread**2 - median(point.error for point in points) ** 2, 0)
    variances = [scatter + point.error**2 for point in points]
    order = sorted(range(len(points)), key=lambda i: -(misses[i] ** 2) / variances[i])
    for count in range(len(points) // 5, 0, -1):
        suspects, rest = order[:count], [(points[i], variances[i]) for i in order[count:]]
        # Where the rest follow no line, no puzzle can be said to leave it.
        rising = spearman([p.score for p, _ in rest], [p.difficulty for p, _ in rest])
        if not rising or rising.low <= 0:
            continue
        # Bonferroni's correction: for every puzzle, and for every number of suspects.
        level = _FALSE_ALARMS / len(points) / count
        if all(_chance(points[i], variances[i], rest, trend) < level for i in reversed(suspects)):
            return suspects
    return []


def _chance(
    point: Point, variance: float, rest: Sequence[tuple[Point, float]], trend: Trend
) -> float:
    """The p-value of the point's distance from the weighted least-squares line of the rest."""
    rows = [(trend.across(p.score), p.difficulty, 1 / v) for p, v in rest]
    total = sum(w for _, _, w in rows)
    mean_x = sum(w * x for x, _, w in rows) / total
    mean_y = sum(w * y for _, y, w in rows) / total
    width = sum(w * (x - mean_x) ** 2 for x, _, w in rows)
    slope = sum(w * (x - mean_x) * y for x, y, w in rows) / width
    freedom = len(rows) - 2
    scale = sum(w * (y - mean_y - slope * (x - mean_x)) ** 2 for x, y, w in rows) / freedom
    offset = trend.across(point.score) - mean_x
    expected = max(scale * (variance + 1 / total + offset**2 / width), point.error**2)
    return student_tails((point.difficulty - mean_y - slope * offset) / sqrt(expected), freedom)


def student_tails(t: float, freedom: int) -> float:
    """The chance that Student's t is further from zero than this, by its finite series."""
    angle, odd = atan(abs(t) / sqrt(freedom)), freedom % 2
    term, series = cos(angle) if odd else 1.0, 0.0
    for k in range(2 + odd, freedom + 1, 2):
        series += term
        term *= cos(angle) ** 2 * (k - 1) / k
    return 1 - (2 / pi * (angle + sin(angle) * series) if odd else sin(angle) * series)


# Fits log time = the puzzle's difficulty + the solver's pace + normal noise.
#
# An unfinished attempt is right-censored: it would have taken longer than it ran.

Floats: TypeAlias = NDArray[np.float64]

# In attempts' worth of pull towards the mean. The first ties together solvers who share no
# puzzle, and the second keeps a puzzle that nobody finished from going to infinity.
_PACE_RIDGE, _PUZZLE_RIDGE = 0.25, 0.02
# Two imagined residuals, since a table can have as many unknowns as rows.
_PRIOR_ROWS, _PRIOR_NOISE = 2, 0.5
_MAX_ROUNDS, _SETTLED = 1000, 1e-6


class Estimate(NamedTuple):
    """The log of the average solver's seconds, and its standard error."""

    difficulty: float
    error: float


class _Equations:
    """Ridge least squares with the paces eliminated, since solvers may far outnumber puzzles."""

    def __init__(self, puzzle: NDArray[np.intp], solver: NDArray[np.intp], weights: Floats) -> None:
        self._puzzle, self._solver = puzzle, solver
        table = np.zeros((puzzle.max() + 1, solver.max() + 1))
        np.add.at(table, (puzzle, solver), weights)
        self._of_solver = table.sum(axis=0) + _PACE_RIDGE
        self._shares = table / self._of_solver
        self._centring = np.eye(len(table)) - 1 / len(table)
        self._inverse = np.linalg.inv(
            np.diag(table.sum(axis=1)) - self._shares @ table.T + _PUZZLE_RIDGE * self._centring
        )

    def solve(self, logs: Floats) -> tuple[Floats, Floats]:
        """The difficulties, and each attempt's fitted value."""
        by_puzzle, by_solver = np.bincount(self._puzzle, logs), np.bincount(self._solver, logs)
        difficulty = self._inverse @ (by_puzzle - self._shares @ by_solver)
        pace = by_solver / self._of_solver - difficulty @ self._shares
        return difficulty, difficulty[self._puzzle] + pace[self._solver]

    def freedom_used(self) -> float:
        """The trace of the hat matrix: the unknowns, less what the ridges decide."""
        paces = 1 / self._of_solver + ((self._inverse @ self._shares) * self._shares).sum(axis=0)
        held = _PACE_RIDGE * paces.sum() + _PUZZLE_RIDGE * self.variances().sum()
        return float(sum(self._shares.shape) - held)

    def variances(self) -> Floats:
        """Of each difficulty less their mean, for noise of 1."""
        return np.diag(self._centring @ self._inverse @ self._centring)


def fit(attempts: Sequence[TimedAttempt]) -> dict[str, Estimate]:
    """By expectation-maximisation. Some attempt must be finished, and every one have a time."""
    names, puzzle = np.unique([attempt.puzzle for attempt in attempts], return_inverse=True)
    _, solver = np.unique([attempt.solver for attempt in attempts], return_inverse=True)
    logs = np.array([log(attempt.seconds) for attempt in attempts])
    cut = np.array([not attempt.finished for attempt in attempts])
    filled, weights, noise = logs.copy(), np.ones(len(logs)), _PRIOR_NOISE
    equations = _Equations(puzzle, solver, weights)
    free_share = 1 - equations.freedom_used() / len(logs)
    for _ in range(_MAX_ROUNDS):
        difficulty, fitted = equations.solve(filled)
        stopped = (logs[cut] - fitted[cut]) / noise
        beyond = np.array([_mean_beyond(z) for z in stopped.tolist()])
        before = filled.copy()
        filled[cut] = fitted[cut] + noise * beyond
        # How much an unfinished attempt tells, where a finished one tells 1.
        weights[cut] = np.clip(beyond * (beyond - stopped), 0, 1)
        squares = ((filled - fitted) ** 2).sum() + _PRIOR_ROWS * _PRIOR_NOISE**2
        noise = sqrt(squares / (weights.sum() * free_share + _PRIOR_ROWS))
        if np.abs(filled - before).max() < _SETTLED:
            break
    # The second term is the variance of the mean, without which a lone puzzle would seem exact.
    errors = noise * np.sqrt(_Equations(puzzle, solver, weights).variances() + 1 / weights.sum())
    # Rounded, so that equal times tie in rank.
    return {
        str(name): Estimate(round(float(value), 6), float(error))
        for name, value, error in zip(names, difficulty, errors, strict=True)
    }


def _mean_beyond(z: float) -> float:
    """The mean of a standard normal that is known to exceed `z`."""
    if z > 30:  # The tail's area underflows.
        return z + 1 / z
    return sqrt(2 / pi) * exp(-z * z / 2) / erfc(z / sqrt(2))


# What the results say of the scores.

FEWEST_PUZZLES = 8
_FEW_ATTEMPTS = 3
_SCORE = "score"


@dataclass(frozen=True)
class TimedPuzzle:
    """`seconds` is what the average solver would take, and `interval` its 95% interval.

    `expected` is the time that the other puzzles suggest for its `score`. `proved` is `harder` or
    `easier` if the two differ by more than chance.
    """

    name: str
    file: str
    game: str
    score: float
    attempts: int
    finished: int
    seconds: float
    interval: tuple[float, float]
    expected: float | None
    proved: Literal["harder", "easier"] | None


@dataclass(frozen=True)
class Calibration:
    """The rank `correlation` of scores with times, and its 95% `interval`: None on too few data.

    `measures` has the same correlation for the score and each of its measures, the highest first.
    That one is the `best_measure`, unless its link could be chance. `beats_score` says that its lead
    is more than chance too. All those are of one `game`: where the results have both, the one with
    more puzzles. `games` then holds a calibration for each, and all that follows is of both.

    `puzzles` rise by score. `attempts` counts the rows used, `unfinished` those without an unaided
    solution, and `hinted` those of them with a hint. `skipped` holds an error for each puzzle that
    could not be found or scored.
    """

    game: str
    measures: dict[str, float]
    best_measure: str | None
    beats_score: bool
    correlation: float | None
    interval: tuple[float, float] | None
    puzzles: tuple[TimedPuzzle, ...]
    solvers: int
    attempts: int
    unfinished: int
    hinted: int
    stand_in: bool
    warnings: tuple[LineWarning, ...]
    skipped: tuple[CardsleuthError, ...]
    _apart: "tuple[Calibration, ...]" = field(default=(), repr=False)

    @property
    def games(self) -> "dict[str, Calibration]":
        """Returns each game's own calibration, the one with more puzzles first."""
        return {one.game: one for one in self._apart or [self]}

    @property
    def verdict(self) -> Literal["too_few", "agrees", "unclear", "disagrees"]:
        """Returns on which side of zero the whole interval lies, if on either."""
        if self.interval is None:
            return "too_few"
        low, high = self.interval
        return "agrees" if low > 0 else "disagrees" if high < 0 else "unclear"

    @property
    def findings(self) -> tuple[str, ...]:
        """Returns the result in sentences, the verdict first."""
        if self._apart:
            return tuple(f"{one.game.title()}: {x}" for one in self._apart for x in one.findings)
        return (self._verdict_in_words(), *self._best_in_words(), *self._cautions())

    def _best_in_words(self) -> Iterator[str]:
        if not list(self.measures)[1:]:
            return
        if (best := self.best_measure) is None:
            yield "No measure clearly rises with these times, given how many were tried."
        elif best == _SCORE:
            yield "No single measure fits these times better than the score."
        else:
            lead = "and clearly better than" if self.beats_score else "but not clearly better than"
            yield f"The measure that fits best is {best} ({self.measures[best]:.2f}), {lead} the score."

    def _verdict_in_words(self) -> str:
        if len(self.puzzles) < FEWEST_PUZZLES:
            return (
                f"The data are too few: {counted(len(self.puzzles), 'puzzle')}, where a correlation "
                f"needs at least {FEWEST_PUZZLES}."
            )
        if self.interval is None:
            return "The data are too few: the scores, or the times, are all the same."
        meaning = {
            "agrees": "Higher scores took these solvers longer.",
            "unclear": "These results show no clear link between score and time.",
            "disagrees": "Higher scores took these solvers less time.",
        }[self.verdict]
        low, high = self.interval
        return (
            f"{meaning} The rank correlation is {self.correlation:.2f} "
            f"(95% interval {low:.2f} to {high:.2f})."
        )

    def _cautions(self) -> Iterator[str]:
        if self.hinted:
            yield (
                "An attempt with a hint counts as unfinished. That applies to "
                f"{counted(self.hinted, 'attempt')}."
            )
        if open_ended := sum(not puzzle.finished for puzzle in self.puzzles):
            yield f"A time marked ? is a guess, for {counted(open_ended, 'puzzle')} that nobody finished."
        if thin := sum(puzzle.attempts < _FEW_ATTEMPTS for puzzle in self.puzzles):
            yield (
                f"Times are rough for {counted(thin, 'puzzle')} with fewer than {_FEW_ATTEMPTS} "
                "attempts. Rough times lower the correlation."
            )

    def to_json(self) -> dict[str, Any]:
        """Returns the object that `puzzle calibrate --json` prints."""
        return {
            "format": JSON_FORMAT,
            **_fit_json(self),
            "games": [{"game": game} | _fit_json(one) for game, one in self.games.items()],
            "solvers": self.solvers,
            "attempts": self.attempts,
            "unfinished": self.unfinished,
            "hinted": self.hinted,
            "stand_in": self.stand_in,
            "findings": list(self.findings),
            "puzzles": [asdict(p) | {"interval": list(p.interval)} for p in self.puzzles],
            "warnings": [warning.to_json() for warning in self.warnings],
            "skipped": [error.to_json() for error in self.skipped],
        }


def _fit_json(found: Calibration) -> dict[str, Any]:
    return {
        "verdict": found.verdict,
        "correlation": found.correlation,
        "interval": found.interval and list(found.interval),
        "measures": found.measures,
        "best_measure": found.best_measure,
        "beats_score": found.beats_score,
    }


def calibration_of(
    attempts: Sequence[TimedAttempt],
    scored: Mapping[str, Scored],
    warnings: Sequence[LineWarning] = (),
    skipped: Sequence[CardsleuthError] = (),
) -> Calibration:
    """The attempts are of one game, and `scored` has the puzzle of each."""
    estimates = fit(attempts)
    names = sorted(estimates, key=lambda name: (scored[name].score, name))
    points = [Point(scored[name].score, *estimates[name]) for name in names]
    ranked = None
    if len(points) >= FEWEST_PUZZLES:
        ranked = spearman([p.score for p in points], [p.difficulty for p in points])
    trend = trend_of(points) if ranked else None
    astray = strays(points, trend) if trend else []
    tried = Counter(attempt.puzzle for attempt in attempts)
    finished = Counter(attempt.puzzle for attempt in attempts if attempt.finished)
    puzzles = []
    for index, (name, point) in enumerate(zip(names, points, strict=True)):
        proved: Literal["harder", "easier"] | None = None
        if trend and index in astray:
            proved = "harder" if trend.miss(point) > 0 else "easier" if finished[name] else None
        reach = 1.96 * point.error
        puzzles.append(
            TimedPuzzle(
                name=name,
                file=scored[name].file,
                game=scored[name].game,
                score=point.score,
                attempts=tried[name],
                finished=finished[name],
                seconds=exp(point.difficulty),
                interval=(exp(point.difficulty - reach), exp(point.difficulty + reach)),
                expected=exp(trend.at(point.score)) if trend else None,
                proved=proved,
            )
        )
    times = [point.difficulty for point in points]
    return Calibration(
        scored[names[0]].game,
        *(_best_fit([scored[name] for name in names], times) if ranked else _BestFit({})),
        correlation=ranked.value if ranked else None,
        interval=(ranked.low, ranked.high) if ranked else None,
        puzzles=tuple(puzzles),
        solvers=len({attempt.solver for attempt in attempts}),
        attempts=len(attempts),
        unfinished=len(attempts) - finished.total(),
        hinted=sum(attempt.hinted for attempt in attempts),
        stand_in=any(scored[name].stand_in for name in names),
        warnings=tuple(sorted(warnings, key=lambda warning: warning.line)),
        skipped=tuple(skipped),
    )


class _BestFit(NamedTuple):
    measures: dict[str, float]
    best: str | None = None
    beats_score: bool = False


def _best_fit(puzzles: Sequence[Scored], times: Sequence[float]) -> _BestFit:
    """The best of many flatters itself, so both tests allow for how many there are."""
    columns = {_SCORE: [puzzle.score for puzzle in puzzles]}
    columns |= {name: [puzzle.measures[name] for puzzle in puzzles] for name in puzzles[0].measures}
    tried = {name: spearman(values, times, len(columns)) for name, values in columns.items()}
    fits = sorted(((n, fit) for n, fit in tried.items() if fit), key=lambda pair: -pair[1].value)
    measures, (best, fit) = {name: fit.value for name, fit in fits}, fits[0]
    if fit.low <= 0:
        return _BestFit(measures)
    between = correlation(_ranks(columns[best]), _ranks(columns[_SCORE]))
    return _BestFit(
        measures, best, _leads(fit.value, measures[_SCORE], between, len(times), len(fits))
    )


def _side_by_side(
    games: Sequence[Calibration],
    solvers: int,
    warnings: Sequence[LineWarning],
    skipped: Sequence[CardsleuthError],
) -> Calibration:
    """Nothing is fitted across games: their scores, and a solver's pace at each, need not agree."""
    games = sorted(games, key=lambda one: -len(one.puzzles))
    warnings = [*warnings, *(warning for one in games for warning in one.warnings)]
    return replace(
        games[0],
        puzzles=tuple(sorted((p for one in games for p in one.puzzles), key=lambda p: p.score)),
        solvers=solvers,
        attempts=sum(one.attempts for one in games),
        unfinished=sum(one.unfinished for one in games),
        hinted=sum(one.hinted for one in games),
        stand_in=any(one.stand_in for one in games),
        warnings=tuple(sorted(warnings, key=lambda warning: warning.line)),
        skipped=tuple(skipped),
        _apart=tuple(games) if games[1:] else (),
    )


# From a file of results and a folder of puzzles.


def calibrated(
    results: Path,
    folder: Path,
    with_deck: Callable[[Record], Record],
    progress: Callable[[int, int], None] | None,
) -> Calibration:
    if not is_a_collection(folder):
        cause, remedy = "There is no such folder.", "Name the puzzles' folder, or a ZIP file of it."
        raise ReadError(cause, remedy, "unreadable", source=str(folder))
    attempts, warnings = read_attempts(results)
    scored = {}
    with ExitStack() as keeping:
        shelf = Shelf(gathered([folder], keeping), with_deck)
        sources, skipped = _sources(attempts, shelf, results)
        wanted = sorted(set(sources.values()))
        for done, source in enumerate(wanted, 1):
            try:
                scored[shelf.name(source)] = _scored(shelf.record(source))
            except CardsleuthError as error:
                skipped.append(error)
            if progress:
                progress(done, len(wanted))
    if not scored:
        raise skipped[0]
    names = {typed: shelf.name(source) for typed, source in sources.items()}
    matched = [
        replace(a, puzzle=names[a.puzzle]) for a in attempts if names.get(a.puzzle) in scored
    ]
    games, solvers = [], set[str]()
    for game in sorted({scored[attempt.puzzle].game for attempt in matched}):
        kept, left_out = sifted([one for one in matched if scored[one.puzzle].game == game])
        if any(attempt.finished for attempt in kept):
            games.append(calibration_of(kept, scored, left_out))
            solvers |= {attempt.solver for attempt in kept}
        else:
            skipped.append(_none_finished(game, results))
    if not games:
        raise skipped[-1]
    return _side_by_side(games, len(solvers), warnings, skipped)


def _none_finished(game: str, results: Path) -> RuleError:
    return RuleError(
        f"No first attempt at a {game.title()} puzzle was solved without a hint, so there is no "
        "time to go by.",
        "Add results, or remove the 'hints' column to count attempts with hints.",
        "none_finished",
        source=str(results),
    )


def _sources(
    attempts: Sequence[TimedAttempt], shelf: Shelf, results: Path
) -> tuple[dict[str, str], list[CardsleuthError]]:
    """The file for each name in the results, and an error for each name that has none."""
    sources: dict[str, str] = {}
    unknown: dict[str, CardsleuthError] = {}
    for attempt in attempts:
        if attempt.puzzle not in sources and attempt.puzzle not in unknown:
            try:
                sources[attempt.puzzle] = shelf.find(attempt.puzzle)
            except ReadError as error:
                error.source, error.line = str(results), attempt.line
                unknown[attempt.puzzle] = error
    return sources, [*unknown.values()]


def _scored(record: Record) -> Scored:
    with working_on(view := view_of(record)):
        puzzle = Puzzle(view)
        if not puzzle.answer:
            raise RuleError(
                "This puzzle has several answers.",
                "See 'cardsleuth puzzle grade' on it.",
                "not_unique",
                source=record.source,
            )
        measures = puzzle.measures
        # With more inferences open a puzzle is easier; every other measure rises with difficulty.
        rising = {name: value for name, value in vars(measures).items() if name != "open_steps"}
        return Scored(record.source, measures.score, view.deck.stand_in, record.game, rising)
