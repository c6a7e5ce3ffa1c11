"""The parts of a report, and its figures: none is quoted, drawn or ranked without its interval."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from cardsleuth.lab import plots
from cardsleuth.lab.match import Match
from cardsleuth.lab.playtests import Playtests
from cardsleuth.lab.simulation import Interval, Rate, are_apart, in_percent
from cardsleuth.lab.workers import Study
from cardsleuth.records.decks import csv_line

# Below this, even the lowest and the highest are too likely to lie on one side of the median.
_FEWEST_FOR_A_MEDIAN = 6


@dataclass(frozen=True)
class Estimate:
    """A share has the `count` that makes it, and a median has none."""

    value: float
    interval: Interval
    out_of: int
    count: int | None = None

    def __str__(self) -> str:
        value, low, high = (
            f"{round(number, 2):,}" if self.count is None else in_percent(number)
            for number in (self.value, *self.interval)
        )
        return f"{value} ({low} to {high})"

    def differs_from(self, other: "Estimate") -> bool:
        return are_apart(self.interval, other.interval)


def share(count: int, games: int) -> Estimate | None:
    return Estimate(count / games, Rate(count, games).interval, games, count) if games else None


def median(counts: Counter[str], prefix: str, unit: float = 1) -> Estimate | None:
    """Of the numbers that were counted as `prefix N`."""
    keys = (key.rpartition(" ") for key in counts.elements())
    numbers = sorted(int(number) * unit for name, _, number in keys if name == prefix)
    if (size := len(numbers)) < _FEWEST_FOR_A_MEDIAN:
        return None
    rank = max(ceil(size * Rate(size // 2, size).interval[0]) - 2, 0)
    return Estimate(numbers[size // 2], (numbers[rank], numbers[-1 - rank]), size)


def spread(sentence: str, estimates: Mapping[str, Estimate | None], kinds: str) -> str:
    """Ends the sentence with the two that are furthest apart, each with its label; or else with one."""
    known = {label: estimate for label, estimate in estimates.items() if estimate}
    if not known:
        return f"{sentence} not known: the games are too few."
    low = min(known, key=lambda label: known[label].interval[1])
    high = max(known, key=lambda label: known[label].interval[0])
    if known[low].differs_from(known[high]):
        return f"{sentence} {known[low]} {low}, but {known[high]} {high}."
    alike = f", and these games cannot tell the {kinds} apart" if len(known) > 1 else ""
    return f"{sentence} {known[high]} {high}{alike}."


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
        return "".join(map(csv_line, [[str(name).replace(" ", "_") for name in header], *rows]))


def drawn(
    name: str,
    title: str,
    finding: str,
    method: str,
    *,
    columns: tuple[str, str, str],
    estimates: Mapping[tuple[str, str, str], Estimate | None],
    axis: str,
    scale: str = "percent",
    marks: Mapping[str, float] | None = None,
) -> Section:
    """`columns` names the three parts of a key: the panel, the row and the series. Any may be blank."""
    measures = ("count", "out of", "rate") if scale == "percent" else ("", "out of", "median")
    header = (*columns, *measures, "low", "high")
    rows: list[Sequence[object]] = [header]
    points = {
        key: (each.value, *each.interval) if each else None for key, each in estimates.items()
    }
    for key, each in estimates.items():
        if each:
            figures = (round(number, 4) for number in (each.value, *each.interval))
            rows.append((*key, each.count, each.out_of, *figures))
    table = [[cell for cell, head in zip(row, header, strict=True) if head] for row in rows]
    svg = plots.intervals(name, points, axis, scale, marks or {})
    return Section(name, title, finding, method, svg, table)


class Subject(ABC):
    """What one game's report plays, and what it says once the `counts` of its studies are in."""

    counts: Mapping[Hashable, Counter[str]]

    @abstractmethod
    def studies(self, scale: float) -> dict[Hashable, Study]: ...

    @abstractmethod
    def sections(self) -> list[Section]: ...

    @abstractmethod
    def facts(self) -> dict[str, str]: ...


def scaled(match: Match, games: int, scale: float) -> Study:
    return Study(match, range(max(round(games * scale), 2)))


def playtests_section(playtests: Playtests) -> Section:
    kinds = {"played": playtests.setups, "same deals": playtests.same_deals}
    kinds["practice"] = playtests.practice.setups if playtests.practice else {}
    return drawn(
        "playtests",
        "Playtests",
        " ".join(playtests.findings),
        "Records of games against bots are marked as practice; the report cannot tell who played the "
        "others. Bots replay each deal that is wholly known. The rung most alike is the one that best "
        f"predicts each question, flip and guess. Records skipped: {len(playtests.skipped)}.",
        columns=("", "games", ""),
        estimates={
            ("", f"{kind}: {name}", ""): share(rate.count, rate.games)
            for kind, rates in kinds.items()
            for name, rate in rates.items()
        },
        axis="Games won",
    )
