"""The line from score to log time, and the puzzles that lie too far from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import atan, cos, log, pi, sin, sqrt
from statistics import median
from typing import NamedTuple

from cardsleuth.lab.calibration.ranks import spearman

_FALSE_ALARMS = 0.05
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
