"""Plays what a report needs, and puts it together."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from cardsleuth.flower.deck import FlowerDeck
from cardsleuth.flower.rules import LEVELS, Setup, standard_setup
from cardsleuth.lab.match import Match
from cardsleuth.lab.playtests import Playtests
from cardsleuth.lab.sections import Counts, Study, rendered, run
from cardsleuth.lab.workers import Crew
from cardsleuth.model.errors import RuleError
from cardsleuth.model.phrases import counted
from cardsleuth.model.version import VERSION
from cardsleuth.records.decks import Deck
from cardsleuth.records.view import JSON_FORMAT

if TYPE_CHECKING:
    from cardsleuth.lab.flower_report import FlowerResults
    from cardsleuth.lab.guardians_report import GuardiansResults

_TABLES = (2, 3, 4, 5)


_TITLES = {"flower": "The Secret Flower", "guardians": "Secret Guardians"}


_STAND_INS = {
    "flower": "The deck is a stand-in: which card asks which question is not public, so it is "
    "invented here. The figure on shuffled questions shows how much that matters.",
    "guardians": "The deck is a stand-in: its colours and cities are invented, so the published "
    "game may differ.",
}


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
    max_turns: int | None,
    scale: float,
    seed: int,
    crew: Crew,
    playtests: Playtests | None,
) -> Report:
    """On `every` standard setup, or else on that of the match."""
    deck = match.deck
    if isinstance(deck, FlowerDeck):
        assert match.setup is not None
        standard = [standard_setup(name, seats) for name in LEVELS for seats in _TABLES]
        studies, read = _flower(deck, standard if every else [match.setup], seed, scale)
    else:
        tables = _TABLES if every else [len(match.strategies)]
        studies, read = _guardians(deck, tables, max_turns, scale)
    results = read(run(studies, seed, crew))
    sections, games = results.sections(), sum(len(study.games) for study in studies.values())
    caveat = "These are bots' results, not people's."
    if playtests:
        from cardsleuth.lab.flower_report import playtests_section

        sections.append(playtests_section(playtests))
        caveat = "Apart from the playtests, these are bots' results, not people's."
    if deck.stand_in:
        caveat += f" {_STAND_INS[deck.game]}"
    digest = sha256(deck.to_csv().encode(errors="replace")).hexdigest()
    method = {
        # The file is for handing on, so it does not name the deck's folder.
        "Deck": f"{PurePath(deck.name).name}{', a stand-in' if deck.stand_in else ''} "
        f"(SHA-256 {digest[:12]}), listed at the end.",
        "Seed": f"{seed}, at scale {scale:g}: {counted(games, 'game')} in all, played by "
        f"cardsleuth {VERSION}.",
        **results.facts(),
    }
    title = f"{_TITLES[deck.game]}: balance report"
    html = rendered(
        "report.html", title=title, caveat=caveat, sections=sections, facts=method, deck=deck
    )
    findings = tuple(section.finding for section in sections)
    data = {section.name: section.csv for section in sections}
    said = tuple(f"{label}: {text}" for label, text in method.items())
    return Report(deck, seed, scale, games, findings, caveat, said, data, html)


def check_standard(deck: FlowerDeck) -> None:
    dealt = standard_setup("regular", 3).cards
    if len(deck) != dealt:
        raise RuleError(
            f"The deck has {counted(len(deck), 'card')}, and the rulebook's setups deal {dealt}.",
            "Give 'rows' and 'hands' that deal every card but the Secret Flower.",
            "bad_deal",
            source=deck.name,
        )


def _flower(
    deck: FlowerDeck, setups: Sequence[Setup], seed: int, scale: float
) -> tuple[dict[Hashable, Study], Callable[[Counts], "FlowerResults | GuardiansResults"]]:
    # Imported late, since these load matplotlib and Numba.
    from cardsleuth.lab.flower_report import FlowerResults, plan

    return plan(deck, setups, seed, scale), partial(FlowerResults, deck, setups)


def _guardians(
    deck: Deck, tables: Sequence[int], max_turns: int | None, scale: float
) -> tuple[dict[Hashable, Study], Callable[[Counts], "FlowerResults | GuardiansResults"]]:
    from cardsleuth.lab.guardians_report import MAX_TURNS, GuardiansResults, plan

    turns = max_turns or MAX_TURNS
    return plan(deck, tables, turns, scale), partial(GuardiansResults, tables, turns)
