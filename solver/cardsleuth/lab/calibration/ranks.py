"""Spearman's rank correlation, with its interval."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import atanh, sqrt, tanh
from statistics import NormalDist, correlation
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Correlation(NamedTuple):
    value: float
    low: float
    high: float


def spearman(first: Sequence[float], second: Sequence[float]) -> Correlation | None:
    """With Bonett and Wright's 95% interval. None if there is no order to compare."""
    count = len(first)
    if count < 4 or len(set(first)) < 2 or len(set(second)) < 2:
        return None
    value = max(-1.0, min(correlation(_ranks(first), _ranks(second)), 1.0))
    # A perfect order gets the interval of one swap, or it would have no width at all.
    most = 1 - 12 / (count * (count**2 - 1))
    centre = atanh(max(-most, min(value, most)))
    reach = _Z * sqrt((1 + value**2 / 2) / (count - 3))
    return Correlation(value, min(tanh(centre - reach), value), max(tanh(centre + reach), value))


def _ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    ordered = sorted(values)
    return [(bisect_left(ordered, v) + bisect_right(ordered, v)) / 2 for v in values]
