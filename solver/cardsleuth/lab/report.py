"""A designer's report. No figure in it is quoted, drawn or ranked without its interval."""

from abc import ABC, abstractmethod
from base64 import b64encode
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil, comb, sqrt
from pathlib import PurePath
from statistics import NormalDist
from typing import Any, ClassVar

from cardsleuth.lab.match import Match
from cardsleuth.lab.playtests import Playtests
from cardsleuth.lab.simulation import Interval, Rate, are_apart, digest, in_percent
from cardsleuth.lab.workers import Crew, Study, counts_of
from cardsleuth.model.phrases import counted
from cardsleuth.model.version import VERSION
from cardsleuth.records.decks import Deck, csv_line
from cardsleuth.records.view import JSON_FORMAT
from cardsleuth.ruleset import Z

REPORT_TURNS = 100
TABLE_SIZES = (2, 3, 4, 5)
_INTERVALS = (
    "Brackets and bars are 95% Wilson intervals; a median's is that of its rank. Two figures are "
    "said to differ only if their intervals do not overlap, and the extremes of many only if there "
    "is a gap to spare."
)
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

    def reach(self, pairs: int) -> Interval:
        """The interval, widened until chance parts any of this many pairs only one time in twenty."""
        # Two intervals of one width are apart when their gap is Z * sqrt(2) of its standard error.
        wider = max(NormalDist().inv_cdf(1 - 0.025 / max(pairs, 1)) / (Z * sqrt(2)), 1)
        low, high = (self.value + wider * (end - self.value) for end in self.interval)
        return low, high

    def differs_from(self, other: "Estimate", pairs: int) -> bool:
        """`pairs` is the number that were looked through to find this one."""
        return are_apart(self.reach(pairs), other.reach(pairs))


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
    pairs = comb(len(known), 2)
    low = min(known, key=lambda label: known[label].reach(pairs)[1])
    high = max(known, key=lambda label: known[label].reach(pairs)[0])
    if known[low].differs_from(known[high], pairs):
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
    # Imported late, since it loads matplotlib.
    from cardsleuth.lab.plots import intervals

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
    svg = intervals(name, points, axis, scale, marks or {})
    return Section(name, title, finding, method, svg, table)


class Subject(ABC):
    """What one game's report plays, and what it says once the `counts` of its studies are in."""

    title: ClassVar[str]
    stand_in_note: ClassVar[str]
    deck: Deck
    seed: int
    counts: Mapping[Hashable, Counter[str]]

    @property
    def house_rules(self) -> list[str]:
        return []

    @abstractmethod
    def studies(self, scale: float) -> dict[Hashable, Study]: ...

    @abstractmethod
    def sections(self) -> list[Section]: ...

    @abstractmethod
    def facts(self) -> dict[str, str]: ...


def scaled(match: Match, games: int, scale: float) -> Study:
    return Study(match, range(max(round(games * scale), 2)))


def _playtests_section(playtests: Playtests) -> Section:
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


@dataclass(frozen=True)
class Report:
    """`tables` holds each plot's data as CSV, by name. `games` counts all that were played."""

    deck: Deck
    seed: int
    scale: float
    games: int
    findings: tuple[str, ...]
    caveat: str
    method: tuple[str, ...]
    tables: Mapping[str, str] = field(repr=False)
    html: str = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        """Returns everything but the HTML."""
        return {
            "format": JSON_FORMAT,
            "version": VERSION,
            "game": self.deck.game,
            "deck": self.deck.name,
            "stand_in": self.deck.stand_in,
            "seed": self.seed,
            "scale": self.scale,
            "games": self.games,
            "findings": list(self.findings),
            "caveat": self.caveat,
            "method": list(self.method),
            "tables": dict(self.tables),
        }


def make_report(subject: Subject, scale: float, crew: Crew, playtests: Playtests | None) -> Report:
    deck, seed = subject.deck, subject.seed
    subject.counts = counts_of(subject.studies(scale), seed, crew)
    sections, games = subject.sections(), sum(each["games"] for each in subject.counts.values())
    if playtests:
        sections.append(_playtests_section(playtests))
    these = "Apart from the playtests, these" if playtests else "These"
    notes = [f"{these} are bots' results, not people's.", *subject.house_rules]
    if deck.stand_in:
        notes.append(subject.stand_in_note)
    caveat = " ".join([*notes, _INTERVALS])
    method = {
        # The file is for handing on, so it does not name the deck's folder.
        "Deck": f"{PurePath(deck.name).name}{', a stand-in' if deck.stand_in else ''} "
        f"(SHA-256 {digest(deck)[:12]}), listed at the end.",
        "Seed": f"{seed}, at scale {scale:g}: {counted(games, 'game')} in all, played by "
        f"cardsleuth {VERSION}.",
        **subject.facts(),
    }
    title = f"{subject.title}: balance report"
    html = _page(title=title, caveat=caveat, sections=sections, facts=method, deck=deck)
    findings = tuple(section.finding for section in sections)
    data = {section.name: section.csv for section in sections}
    said = tuple(f"{label}: {text}" for label, text in method.items())
    return Report(deck, seed, scale, games, findings, caveat, said, data, html)


def _page(**values: object) -> str:
    """Whatever goes into the template is escaped."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    loader = PackageLoader("cardsleuth.lab")
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    pages.filters["csv_address"] = _csv_address
    return pages.get_template("report.html").render(values) + "\n"


def _csv_address(csv: str) -> str:
    # Without the byte-order mark Excel does not read a CSV as UTF-8.
    return "data:text/csv;base64," + b64encode(csv.encode("utf-8-sig", errors="replace")).decode()
