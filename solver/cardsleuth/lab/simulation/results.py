"""What a simulation and a comparison found."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from math import sqrt
from typing import Any

from cardsleuth.lab.simulation.rates import Interval, Rate, paired_interval
from cardsleuth.model.clues import CONDITIONS
from cardsleuth.model.version import VERSION
from cardsleuth.reading.deck import Deck
from cardsleuth.reading.seats import LETTERS
from cardsleuth.reading.view import JSON_FORMAT
from cardsleuth.strategy.advice import Z
from cardsleuth.strategy.match import Batch, Match


@dataclass(frozen=True)
class Simulation:
    """`wins` are the team's in Flower, and the first strategy's in Guardians.

    `games` were finished, of the `games_asked`. `_counts` holds the referee's sums over them.
    `rows` has a dictionary for each game, if that was asked for, ready for a DataFrame.
    """

    _match: Match = field(repr=False)
    seed: int
    games_asked: int
    games: int = 0
    wins: int = 0
    _counts: Mapping[str, int] = field(default_factory=dict, repr=False)
    rows: tuple[dict[str, object], ...] = field(default=(), repr=False)

    def __add__(self, batch: Batch) -> "Simulation":
        counts = dict(sorted((Counter(self._counts) + batch.counts).items()))
        games, wins = self.games + len(batch.wins), self.wins + sum(batch.wins)
        return replace(self, games=games, wins=wins, _counts=counts, rows=(*self.rows, *batch.rows))

    @property
    def game(self) -> str:
        """Returns `flower` or `guardians`."""
        return self.deck.game

    @property
    def deck(self) -> Deck:
        """Returns the deck that was played with."""
        return self._match.deck

    @property
    def strategies(self) -> tuple[str, ...]:
        """Returns the name of each seat's bot."""
        return tuple(s if isinstance(s, str) else type(s).__name__ for s in self._match.strategies)

    @property
    def partial(self) -> bool:
        """Returns whether the run was stopped early."""
        return self.games < self.games_asked

    @property
    def win_rate(self) -> float | None:
        """Returns the share of games won, or None if none was played."""
        return Rate(self.wins, self.games).rate

    @property
    def interval(self) -> Interval:
        """Returns the win rate's 95% interval."""
        return Rate(self.wins, self.games).interval

    @property
    def rates(self) -> dict[str, Rate]:
        """Returns every share of the games that was counted, by name."""
        seats = range(len(self.strategies))
        names = ["all_right", "deduced"]
        if self._match.setup is None:
            names = [f"player_{seat + 1}" for seat in seats]
            names += [*(f"seat_{LETTERS[seat]}" for seat in seats), *CONDITIONS, "stalled"]
        return {name: Rate(self._counts.get(name, 0), self.games) for name in names}

    @property
    def means(self) -> dict[str, float]:
        """Returns averages a game, by name."""
        name = "right_guesses" if self._match.setup else "turns"
        return {name: self._counts.get(name, 0) / self.games} if self.games else {}

    @property
    def turns_interval(self) -> Interval | None:
        """Returns the 95% interval of a Guardians game's mean length, or else None."""
        if self._match.setup or self.games < 2:
            return None
        games, turns = self.games, self._counts.get("turns", 0)
        spread = games * self._counts.get("turns_squared", 0) - turns * turns
        half = Z * sqrt(spread / (games - 1)) / games
        return max(turns / games - half, 0.0), turns / games + half

    @property
    def settings(self) -> dict[str, Any]:
        """Returns all that is needed, with the seed, to repeat the run."""
        match, setup = self._match, self._match.setup
        rules: dict[str, Any] = {"max_turns": match.max_turns, "alternate": match.alternate}
        later: dict[str, Any] = {"every_seat": match.every_seat}
        if setup:
            rules = {"level": setup.level, "rows": list(setup.rows), "hands": list(setup.hands)}
            rules["need"] = setup.need
            ways = dict.fromkeys(map(match.guessing, range(setup.players)))
            later = {"guess": " ".join(ways), "reasoning": match.reasoning, "slips": match.slips}
        return {
            "players": len(match.strategies),
            **rules,
            "strategies": list(self.strategies),
            "budget": match.budget,
            "deck": self.deck.name,
            "deck_sha256": sha256(self.deck.to_csv().encode(errors="replace")).hexdigest(),
            "stand_in": self.deck.stand_in,
            **later,
        }

    def to_json(self) -> dict[str, Any]:
        """Returns the object that `simulate --json` prints."""
        turns = self.turns_interval
        return {
            **_run_json(self),
            "wins": self.wins,
            "win_rate": self.win_rate,
            "interval": list(self.interval),
            **self.settings,
            "rates": {name: rate.to_json() for name, rate in self.rates.items()},
            "means": self.means,
            **({"per_game": list(self.rows)} if self.rows else {}),
        } | ({"turns_interval": list(turns)} if turns else {})


@dataclass(frozen=True)
class Difference:
    """Two simulations on the same seeds. `only_first` games were won by the first alone."""

    first: Simulation
    second: Simulation
    only_first: int = 0

    @property
    def only_second(self) -> int:
        """Returns the number of games that the second alone won."""
        return self.only_first + self.second.wins - self.first.wins

    @property
    def games(self) -> int:
        """Returns the number of games that each side played."""
        return self.first.games

    @property
    def partial(self) -> bool:
        """Returns whether the run was stopped early."""
        return self.first.partial

    @property
    def difference(self) -> float | None:
        """Returns the second's win rate less the first's, or None if no game was played."""
        return (self.second.wins - self.first.wins) / self.games if self.games else None

    @property
    def interval(self) -> Interval:
        """Returns the difference's 95% interval."""
        return paired_interval(self.only_second, self.only_first, self.games)

    @property
    def clear(self) -> bool:
        """Returns whether the interval leaves out zero."""
        low, high = self.interval
        return low > 0 or high < 0

    @property
    def text(self) -> str:
        """Returns the finding as a sentence."""
        if self.difference is None:
            return "No game was finished."
        low, high = (100 * end for end in self.interval)
        points = 100 * self.difference
        measured = f"{points:+.1f} percentage points (95% interval {low:+.1f} to {high:+.1f})"
        if not self.clear:
            return f"These games cannot tell the two apart. The second differs by {measured}."
        return (
            f"The second wins {'more' if points > 0 else 'less'} often than the first: {measured}."
        )

    def to_json(self) -> dict[str, Any]:
        """Returns the object that `compare --json` prints."""
        return {
            **_run_json(self.first),
            "difference": self.difference,
            "interval": list(self.interval),
            "clear": self.clear,
            "only_first": self.only_first,
            "only_second": self.only_second,
            "text": self.text,
            "first": self.first.to_json(),
            "second": self.second.to_json(),
        }


def _run_json(run: Simulation) -> dict[str, Any]:
    return {
        "format": JSON_FORMAT,
        "version": VERSION,
        "game": run.deck.game,
        "seed": run.seed,
        "games": run.games,
        "games_asked": run.games_asked,
        "partial": run.partial,
    }
