"""The search for Flower deals whose win rate is nearest a target."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise, zip_longest
from math import comb, inf
from statistics import pvariance
from typing import Any

from cardsleuth.flower.rules import CUSTOM, Setup
from cardsleuth.lab.match import Match
from cardsleuth.lab.simulation import Interval, Rate, Simulation
from cardsleuth.lab.workers import Crew, Study, counts_of
from cardsleuth.model.errors import MAX_SEED, LimitError, RuleError
from cardsleuth.model.version import VERSION
from cardsleuth.records.view import JSON_FORMAT
from cardsleuth.records.words import LETTERS, check_players

FINALISTS = 5
NEAR = 0.02
_FEWEST_GAMES = 12
_FEWEST_CANDIDATES = 20
_MOST_DEALS = 200_000


@dataclass(frozen=True)
class BalancedDeal:
    """Its figures are from `games` on a seed that took no part in the search.

    `right_by_seat` is how often each seat's own guess was right.
    """

    rows: tuple[int, ...]
    hands: tuple[int, ...]
    games: int
    win_rate: float
    interval: Interval
    right_by_seat: tuple[float, ...]

    @property
    def seat_gap(self) -> float:
        """Returns how much more often the best placed seat guesses right than the worst placed."""
        return max(self.right_by_seat) - min(self.right_by_seat)


@dataclass(frozen=True)
class Balance:
    """The `deals` nearest the `target`, the nearest first, of the `tried` among all `candidates`.

    `settings` are those of `simulate`, but for the deal.
    """

    target: float
    deals: tuple[BalancedDeal, ...]
    tried: int
    candidates: int
    seed: int
    settings: dict[str, Any]

    @property
    def reached(self) -> bool:
        """Returns whether the first deal is within two points of the target, or its interval holds it."""
        first = self.deals[0]
        return (
            abs(first.win_rate - self.target) <= NEAR
            or first.interval[0] <= self.target <= first.interval[1]
        )

    def to_json(self) -> dict[str, Any]:
        """Returns the object that `balance --json` prints."""
        deals = [
            {key: list(v) if isinstance(v, tuple) else v for key, v in vars(deal).items()}
            | {"seat_gap": deal.seat_gap}
            for deal in self.deals
        ]
        found = {
            key: getattr(self, key) for key in ("target", "reached", "tried", "candidates", "seed")
        }
        return {
            "format": JSON_FORMAT,
            "version": VERSION,
            "game": "flower",
            **found,
            **self.settings,
            "deals": deals,
        }


def usual_games(match: Match) -> int:
    """As many for each finalist as keeps the search to a minute or a few."""
    return next(
        games
        for most, games in ((1e-3, 10_000), (0.05, 1_000), (inf, 200))
        if match.seconds_a_game < most
    )


def search(
    match: Match, setups: Sequence[Setup], target: float, games: int, seed: int, crew: Crew
) -> Balance:
    """Each round keeps the quarter nearest the target, and gives those four times the games."""
    running = _most_even(setups, max(games // 4, _FEWEST_CANDIDATES))
    tried, counts = len(running), {setup: Counter[str]() for setup in running}
    rounds = [len(running)]
    while rounds[-1] > 4 * FINALISTS:
        rounds.append(-(-rounds[-1] // 4))
    start, stop = 0, max(games // 4 ** len(rounds), _FEWEST_GAMES)
    for done, size in enumerate(rounds):
        stage = _at_stage(crew, done, len(rounds) + 2, 1)
        for setup, played in _played(
            match, running[:size], seed, range(start, stop), stage
        ).items():
            counts[setup] += played
        running = sorted(running[:size], key=lambda s: abs(counts[s]["won"] / stop - target))
        start, stop = stop, 4 * stop
    stage = _at_stage(crew, len(rounds), len(rounds) + 2, 2)
    finals = _played(match, running[:FINALISTS], (seed + 1) % MAX_SEED, range(games), stage)
    deals = sorted(
        (_deal(*final) for final in finals.items()),
        key=lambda deal: abs(deal.win_rate - target),
    )
    settings = Simulation(match, seed, games).settings
    settings = {
        key: value for key, value in settings.items() if key not in ("level", "rows", "hands")
    }
    return Balance(target, tuple(deals), tried, len(setups), seed, settings)


def any_deal(
    cards: int, seats: int, rows: Sequence[int] | None, hands: Sequence[int] | None
) -> tuple[Sequence[int], Sequence[int]]:
    """One of the deals to be searched, on which the other options can be checked."""
    check_players(seats)
    given = rows or hands or [1] * seats
    left = cards - 1 - sum(given)
    if (rows and hands) or left < seats:
        cause = (
            "That leaves no deal to search, with a Hidden card and a Question card for each seat."
        )
        raise RuleError(
            cause, "Give at most one of 'rows' and 'hands', with fewer cards.", "bad_deal"
        )
    rest = [left - seats + 1, *[1] * (seats - 1)]
    return (rest, given) if hands else (given, rest)


def setups_like(usual: Setup, *, keep_rows: bool, keep_hands: bool) -> list[Setup]:
    """Every deal of the same cards that gives each seat a Hidden card and a Question card."""
    seats, cards = usual.players, usual.cards - 1
    if comb(cards - 1, 2 * seats - 1) > _MOST_DEALS and not (keep_rows or keep_hands):
        raise LimitError(
            "This deck has too many deals to search.", "Fix its 'rows' or its 'hands'.", "too_large"
        )
    found = []
    for hidden in range(cards + 1):
        for rows in [usual.rows] if keep_rows else _shares(hidden, seats):
            for hands in [usual.hands] if keep_hands else _shares(cards - hidden, seats):
                if (sum(rows), sum(hands)) == (hidden, cards - hidden):
                    found.append(replace(usual, level=CUSTOM, rows=rows, hands=hands))
    return found


def _shares(cards: int, seats: int) -> Iterator[tuple[int, ...]]:
    for cuts in combinations(range(1, cards), seats - 1):
        yield tuple(high - low for low, high in pairwise((0, *cuts, cards)))


def _most_even(setups: Sequence[Setup], wanted: int) -> list[Setup]:
    """Some of each number of Hidden cards, which moves the win rate most."""
    by_hidden: dict[int, list[Setup]] = {}
    for setup in sorted(setups, key=lambda setup: pvariance(setup.rows) + pvariance(setup.hands)):
        by_hidden.setdefault(sum(setup.rows), []).append(setup)
    return [setup for layer in zip_longest(*by_hidden.values()) for setup in layer if setup][
        :wanted
    ]


def _at_stage(crew: Crew, done: int, stages: int, length: int) -> Crew:
    """One bar for all the stages."""
    if (progress := crew.progress) is None:
        return crew
    return replace(
        crew, progress=lambda at, of: progress(100 * done + 100 * length * at // of, 100 * stages)
    )


def _played(
    match: Match, setups: Sequence[Setup], seed: int, games: range, crew: Crew
) -> dict[Setup, Counter[str]]:
    studies = {setup: Study(replace(match, setup=setup), games) for setup in setups}
    return counts_of(studies, seed, crew)


def _deal(setup: Setup, counts: Counter[str]) -> BalancedDeal:
    won, games = counts["won"], counts["games"]
    right = tuple(counts[f"right_{letter}"] / games for letter in LETTERS[: setup.players])
    return BalancedDeal(
        setup.rows, setup.hands, games, won / games, Rate(won, games).interval, right
    )
