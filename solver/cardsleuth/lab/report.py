"""Plays what a report needs, and puts it together."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from cardsleuth.flower.deck import FlowerDeck
from cardsleuth.flower.rules import LEVELS, standard_setup
from cardsleuth.lab.match import HOUSE_RULE, Match
from cardsleuth.lab.playtests import Playtests
from cardsleuth.lab.simulation import digest
from cardsleuth.lab.workers import Crew, counts_of
from cardsleuth.model.errors import RuleError
from cardsleuth.model.phrases import counted
from cardsleuth.model.version import VERSION
from cardsleuth.records.decks import Deck
from cardsleuth.records.view import JSON_FORMAT

REPORT_TURNS = 100
_TABLES = (2, 3, 4, 5)
_TITLES = {"flower": "The Secret Flower", "guardians": "Secret Guardians"}
_STAND_INS = {
    "flower": "The deck is a stand-in: which card asks which question is not public, nor how many "
    "ask each. The finding on other decks shows how much that matters.",
    "guardians": "The deck is a stand-in: its colours and cities are invented, so the published "
    "game may differ.",
}
_INTERVALS = (
    "Brackets and bars are 95% Wilson intervals; a median's is that of its rank. Two figures are "
    "said to differ only if their intervals do not overlap."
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


def make_report(
    match: Match,
    *,
    every: bool,
    scale: float,
    seed: int,
    crew: Crew,
    playtests: Playtests | None,
) -> Report:
    """On `every` standard setup, or else on that of the match."""
    # Imported late, since these load matplotlib, and Flower's loads Numba.
    from cardsleuth.lab.sections import Subject, playtests_section

    deck, caveat = match.deck, "These are bots' results, not people's."
    subject: Subject
    if isinstance(deck, FlowerDeck):
        from cardsleuth.lab.flower_report import FlowerSubject

        assert match.setup is not None
        # With two players, Expert is Regular.
        standard = [standard_setup(level, n) for level in LEVELS for n in _TABLES]
        standard.remove(standard_setup("expert", 2))
        subject = FlowerSubject(deck, standard if every else [match.setup], seed)
    else:
        from cardsleuth.lab.guardians_report import GuardiansSubject

        tables = _TABLES if every else [len(match.strategies)]
        subject = GuardiansSubject(deck, tables, match.max_turns)
        caveat += f" {HOUSE_RULE}" if 5 in tables else ""
    subject.counts = counts_of(subject.studies(scale), seed, crew)
    sections, games = subject.sections(), sum(each["games"] for each in subject.counts.values())
    if playtests:
        sections.append(playtests_section(playtests))
        caveat = caveat.replace("These", "Apart from the playtests, these", 1)
    caveat += f" {_STAND_INS[deck.game]} {_INTERVALS}" if deck.stand_in else f" {_INTERVALS}"
    method = {
        # The file is for handing on, so it does not name the deck's folder.
        "Deck": f"{PurePath(deck.name).name}{', a stand-in' if deck.stand_in else ''} "
        f"(SHA-256 {digest(deck)[:12]}), listed at the end.",
        "Seed": f"{seed}, at scale {scale:g}: {counted(games, 'game')} in all, played by "
        f"cardsleuth {VERSION}.",
        **subject.facts(),
    }
    title = f"{_TITLES[deck.game]}: balance report"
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


def check_standard(deck: FlowerDeck) -> None:
    dealt = standard_setup("regular", 3).cards
    if len(deck) != dealt:
        raise RuleError(
            f"The deck has {counted(len(deck), 'card')}, and the rulebook's setups deal {dealt}.",
            "Give 'rows' and 'hands' that deal every card but the Secret Flower.",
            "bad_deal",
            source=deck.name,
        )
