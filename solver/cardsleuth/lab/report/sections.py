"""The parts of a report, and the figures that they quote."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from cardsleuth.lab.simulation.rates import Rate
from cardsleuth.reading.sheet import csv_line
from cardsleuth.strategy.advice import Z

Point = tuple[float, float, float]
"""A value, and the two ends of its bar."""

RATE_COLUMNS = ("count", "out of", "rate", "low", "high")


@dataclass(frozen=True)
class Section:
    """`name` is that of its CSV file, and `table` starts with the header."""

    name: str
    title: str
    finding: str
    method: str
    svg: str
    table: Sequence[Sequence[object]]

    @property
    def csv(self) -> str:
        header, *rows = self.table
        names = (str(name).replace(" ", "_") for name in header)
        return csv_line(names) + "".join(csv_line(map(rounded, row)) for row in rows)


def rounded(cell: object) -> object:
    return round(cell, 4) if isinstance(cell, float) else cell


def share(rate: Rate) -> float:
    return rate.rate or 0.0


def point(rate: Rate) -> Point | None:
    return None if rate.rate is None else (rate.rate, *rate.interval)


def cells(rate: Rate) -> list[object]:
    return [rate.count, rate.games, *(point(rate) or (None,) * 3)]


def percent(value: float) -> str:
    """Reads 0% or 100% only when that is exact."""
    if 0 < value < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < value < 1 else f"{value:.0%}"


def with_interval(rate: Rate) -> str:
    low, high = rate.interval
    return f"{share(rate):.1%} (95% interval {low:.1%} to {high:.1%})"


def histogram(counts: Counter[str], prefix: str) -> list[int]:
    """The numbers that were counted as `prefix N`, sorted."""
    found = ((key.rpartition(" "), times) for key, times in counts.items())
    return sorted(int(key[2]) for key, times in found if key[0] == prefix for _ in range(times))


def middle(numbers: Sequence[int]) -> Point:
    """The median of sorted numbers, between their 10th and 90th percentiles."""
    size = len(numbers)
    return numbers[size // 2], numbers[size // 10], numbers[size * 9 // 10]


def mean(values: Sequence[float]) -> Point:
    """With a 95% interval, from two values or more."""
    average = sum(values) / len(values)
    variance = sum((value - average) ** 2 for value in values) / (len(values) - 1)
    half = Z * sqrt(variance / len(values))
    return average, average - half, average + half
