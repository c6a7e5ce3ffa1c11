"""The parts of a report: the runs that it plays, the figures that it quotes, and their HTML."""

from base64 import b64encode
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import sqrt

from jinja2 import Environment, PackageLoader, StrictUndefined

from cardsleuth.lab.match import Match
from cardsleuth.lab.simulation import Rate
from cardsleuth.lab.workers import Crew, do_all
from cardsleuth.model.phrases import listed
from cardsleuth.records.decks import csv_line
from cardsleuth.ruleset import Z

# The parts of a report, and the figures that they quote.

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


# HTML from the templates beside this file. Whatever goes into one is escaped.


def rendered(template: str, **values: object) -> str:
    loader = PackageLoader("cardsleuth.lab")
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    pages.filters |= {"csv_address": _csv_address, "cell": _cell, "listed": listed}
    return pages.get_template(template).render(values) + "\n"


def _csv_address(csv: str) -> str:
    # Without the byte-order mark Excel does not read a CSV as UTF-8.
    return "data:text/csv;base64," + b64encode(csv.encode("utf-8-sig", errors="replace")).decode()


def _cell(value: object) -> object:
    return "" if value is None else rounded(value)


# Plays a report's many small runs on one set of workers.

Counts = Mapping[Hashable, Counter[str]]
"""For each study, its sums over the games, with the number of `games`."""

_PIECE_SECONDS = 0.3


@dataclass(frozen=True)
class Study:
    """`cost` is a rough guess at the seconds a game. It paces the work, and changes no result."""

    match: Match
    games: range
    measure: Callable[[Match, int, range], Counter[str]]
    cost: float


def scaled(games: int, scale: float) -> int:
    return max(round(games * scale), 2)


def run(studies: Mapping[Hashable, Study], seed: int, crew: Crew) -> Counts:
    keys, tasks = [], []
    for key, study in studies.items():
        size = max(int(_PIECE_SECONDS / study.cost), 1)
        for start in range(0, len(study.games), size):
            keys.append(key)
            tasks.append(partial(_measured, study, seed, study.games[start : start + size]))
    seconds = sum(study.cost * len(study.games) for study in studies.values())
    counts: Counts = {key: Counter() for key in studies}
    for key, measured in zip(keys, do_all(tasks, seconds / len(tasks), crew), strict=True):
        counts[key].update(measured)
    return counts


def _measured(study: Study, seed: int, games: range) -> Counter[str]:
    counts = study.measure(study.match, seed, games)
    counts["games"] = len(games)
    return counts
