"""What the results say of the scores."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from math import exp
from typing import Any, Literal

from cardsleuth.lab.calibration.attempts import TimedAttempt
from cardsleuth.lab.calibration.ranks import spearman
from cardsleuth.lab.calibration.shelf import Scored
from cardsleuth.lab.calibration.trend import Point, strays, trend_of
from cardsleuth.model.errors import CardsleuthError, LineWarning
from cardsleuth.model.phrases import counted
from cardsleuth.reading.view import JSON_FORMAT

FEWEST_PUZZLES = 8
_FEW_ATTEMPTS = 3


@dataclass(frozen=True)
class TimedPuzzle:
    """`seconds` is what the average solver would take, and `interval` its 95% interval.

    `expected` is the time that the other puzzles suggest for its `score`. `proved` is `harder` or
    `easier` if the two differ by more than chance.
    """

    name: str
    file: str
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

    `puzzles` rise by score. `attempts` counts the rows used, `unfinished` those without an unaided
    solution, and `hinted` those of them with a hint. `skipped` holds an error for each puzzle that
    could not be found or scored.
    """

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
        return (self._verdict_in_words(), *self._cautions())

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
            "verdict": self.verdict,
            "correlation": self.correlation,
            "interval": self.interval and list(self.interval),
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


def calibration_of(
    attempts: Sequence[TimedAttempt],
    scored: Mapping[str, Scored],
    warnings: Sequence[LineWarning] = (),
    skipped: Sequence[CardsleuthError] = (),
) -> Calibration:
    """`scored` has the puzzle of each attempt."""
    # Imported here, so that nothing else pays for NumPy.
    from cardsleuth.lab.calibration.fitting import fit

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
                score=point.score,
                attempts=tried[name],
                finished=finished[name],
                seconds=exp(point.difficulty),
                interval=(exp(point.difficulty - reach), exp(point.difficulty + reach)),
                expected=exp(trend.at(point.score)) if trend else None,
                proved=proved,
            )
        )
    return Calibration(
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
