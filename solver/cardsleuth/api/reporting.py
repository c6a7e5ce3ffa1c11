"""The designer's report on a deck and its setups."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from cardsleuth.api.arguments import check_deck
from cardsleuth.games.catalogue import deck_of_game
from cardsleuth.games.flower.deck import FlowerDeck
from cardsleuth.games.flower.rules import LEVELS, Setup, standard_setup
from cardsleuth.lab.arranging import arrange, checked_jobs
from cardsleuth.lab.report.page import page
from cardsleuth.lab.report.studies import Counts, Study, run
from cardsleuth.lab.simulation.processes import hearing_ctrl_c
from cardsleuth.model.errors import LimitError, ReadError, RuleError
from cardsleuth.model.phrases import counted
from cardsleuth.model.version import VERSION
from cardsleuth.reading.deck import Deck
from cardsleuth.reading.view import JSON_FORMAT

if TYPE_CHECKING:
    from cardsleuth.lab.report.flower import FlowerResults
    from cardsleuth.lab.report.guardians import GuardiansResults


MAX_SCALE = 100
_TABLES = (2, 3, 4, 5)
_TITLES = {"flower": "The Secret Flower", "guardians": "Secret Guardians"}
_STAND_INS = {
    "flower": "The deck is a stand-in: which card asks which question is not public, so it is "
    "invented here. The last figure shows how much that matters.",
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


def report(
    game: str | None = None,
    *,
    deck: Deck | None = None,
    level: str | None = None,
    players: int | None = None,
    rows: Sequence[int] | None = None,
    hands: Sequence[int] | None = None,
    need: int | None = None,
    max_turns: int | None = None,
    scale: float = 1,
    seed: int = 1,
    jobs: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Report:
    """Returns a report on every standard setup, or on the one that the options describe.

    `game` is the deck's unless given, or else Flower. `scale` multiplies the sample sizes.
    `progress` is given the pieces of work done, and their number. It takes `jobs`, and raises, as
    `simulate` does, but Ctrl-C leaves no result.
    """
    check_deck(deck)
    deck = deck_of_game(game or (deck.game if deck else "flower"), deck)
    jobs = checked_jobs(seed, jobs)
    if not 0 < scale <= MAX_SCALE:
        kind = LimitError if scale > MAX_SCALE else ReadError
        raise kind(
            f"'scale' cannot be {scale:g}.",
            f"Type a number above 0, up to {MAX_SCALE}.",
            "out_of_range",
        )
    if isinstance(deck, FlowerDeck) and not (rows or hands):
        _check_standard(deck)
    match = arrange(
        deck,
        "greedy",
        level=level,
        players=players,
        rows=rows,
        hands=hands,
        need=need,
        budget=None,
        max_turns=max_turns,
        alternate=False,
    )
    every = all(part is None for part in (level, players, rows, hands, need))
    if isinstance(deck, FlowerDeck):
        assert match.setup is not None
        standard = [standard_setup(name, seats) for name in LEVELS for seats in _TABLES]
        studies, read = _flower(deck, standard if every else [match.setup], seed, scale)
    else:
        tables = _TABLES if every else [len(match.strategies)]
        studies, read = _guardians(deck, tables, max_turns, scale)
    with hearing_ctrl_c():
        results = read(run(studies, seed, jobs, progress))
    sections, games = results.sections(), sum(len(study.games) for study in studies.values())
    caveat = "These are bots' results, not people's."
    if deck.stand_in:
        caveat += f" {_STAND_INS[deck.game]}"
    digest = sha256(deck.to_csv().encode(errors="replace")).hexdigest()
    method = {
        # The file is for handing on, so it does not name the deck's folder.
        "Deck": f"{PurePath(deck.name).name}{', a stand-in' * deck.stand_in} "
        f"(SHA-256 {digest[:12]}), listed at the end.",
        "Seed": f"{seed}, at scale {scale:g}: {counted(games, 'game')} in all, played by "
        f"cardsleuth {VERSION}.",
        **results.facts(),
    }
    html = page(f"{_TITLES[deck.game]}: balance report", caveat, sections, method, deck)
    findings = tuple(section.finding for section in sections)
    data = {section.name: section.csv for section in sections}
    said = tuple(f"{label}: {text}" for label, text in method.items())
    return Report(deck, seed, scale, games, findings, caveat, said, data, html)


def _check_standard(deck: FlowerDeck) -> None:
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
    from cardsleuth.lab.report.flower import FlowerResults
    from cardsleuth.lab.report.flower_studies import plan

    return plan(deck, setups, seed, scale), partial(FlowerResults, deck, setups)


def _guardians(
    deck: Deck, tables: Sequence[int], max_turns: int | None, scale: float
) -> tuple[dict[Hashable, Study], Callable[[Counts], "FlowerResults | GuardiansResults"]]:
    from cardsleuth.lab.report.guardians import GuardiansResults
    from cardsleuth.lab.report.guardians_studies import MAX_TURNS, plan

    turns = max_turns or MAX_TURNS
    return plan(deck, tables, turns, scale), partial(GuardiansResults, tables, turns)
