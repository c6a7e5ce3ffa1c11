"""A match as a user asks for it, and what it found, with 95% intervals."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from math import sqrt
from typing import Any, TypedDict

from cardsleuth.engines.count import Progress
from cardsleuth.flower.dealer import DealOptions, deal_of, refuse_options
from cardsleuth.flower.deck import FlowerDeck
from cardsleuth.guardians.bots import SAMPLES
from cardsleuth.guardians.dealer import MAX_TURNS
from cardsleuth.lab.match import (
    FLOWER_BUDGET,
    GUESSES_IN_WORDS,
    GUESSING,
    HOUSE_RULE,
    REASONING,
    STRATEGIES,
    Batch,
    Bot,
    Match,
    checked_bot,
    load_bot,
)
from cardsleuth.lab.workers import Crew, cores
from cardsleuth.model.errors import (
    ReadError,
    RuleError,
    check_number,
    check_seed,
    did_you_mean,
    one_of,
    quoted,
)
from cardsleuth.model.phrases import listed
from cardsleuth.model.position import CONDITIONS
from cardsleuth.model.version import VERSION
from cardsleuth.records.decks import Deck
from cardsleuth.records.view import JSON_FORMAT
from cardsleuth.records.words import LETTERS
from cardsleuth.ruleset import MAX_BUDGET, Z

# Rates and differences of rates, with 95% intervals.

Interval = tuple[float, float]


@dataclass(frozen=True)
class Rate:
    """`count` of `games`. With no games there is no rate."""

    count: int
    games: int

    @property
    def rate(self) -> float | None:
        """Returns the share, or None if there were no games."""
        return self.count / self.games if self.games else None

    @property
    def interval(self) -> Interval:
        """Returns Wilson's 95% interval, which stays honest near 0 and 1."""
        count, games = self.count, self.games
        if not games:
            return 0.0, 1.0
        middle = (count + Z * Z / 2) / (games + Z * Z)
        half = Z * sqrt(count * (games - count) / games + Z * Z / 4) / (games + Z * Z)
        return (middle - half if count else 0.0), (middle + half if count < games else 1.0)

    def to_json(self) -> dict[str, Any]:
        """Returns the rate as results list it."""
        return {"count": self.count, "rate": self.rate, "interval": list(self.interval)}


def in_percent(share: float, digits: int = 0) -> str:
    """Reads 0% or 100% only when that is exact."""
    least = 0.01 / 10**digits
    if 0 < share < least / 2:
        return f"<{least:.{digits}%}"
    return f">{1 - least:.{digits}%}" if 1 - least / 2 <= share < 1 else f"{share:.{digits}%}"


def are_apart(one: Interval, other: Interval) -> bool:
    return one[1] < other[0] or other[1] < one[0]


def paired_interval(gained: int, lost: int, games: int) -> Interval:
    """Bonett and Price's interval for `(gained - lost) / games`.

    The made-up game on each side keeps it from closing to a point when few games differ.
    """
    up, down = (gained + 1) / (games + 2), (lost + 1) / (games + 2)
    half = Z * sqrt((up + down - (up - down) ** 2) / (games + 2))
    return max(up - down - half, -1.0), min(up - down + half, 1.0)


# What a simulation and a comparison found.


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
        house_rule = HOUSE_RULE if len(match.strategies) == 5 else None
        later: dict[str, Any] = {"every_seat": match.every_seat, "house_rule": house_rule}
        if setup:
            rules = {"level": setup.level, "rows": list(setup.rows), "hands": list(setup.hands)}
            rules["need"] = setup.need
            skill = {
                "guess": " ".join(match.ways),
                "reasoning": match.reasoning,
                "slips": match.slips,
            }
            later = skill if match.built_in else dict.fromkeys(skill)
        return {
            "players": len(match.strategies),
            **rules,
            "strategies": list(self.strategies),
            "budget": match.budget,
            "deck": self.deck.name,
            "deck_sha256": digest(self.deck),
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


def digest(deck: Deck) -> str:
    return sha256(deck.to_csv().encode(errors="replace")).hexdigest()


@dataclass(frozen=True)
class Difference:
    """Two simulations on the same seeds. `only_first` games were won by the first alone.

    Where the two need different shares of the table to be right, `other_way` has them again, with
    the bots guessing the other way.
    """

    first: Simulation
    second: Simulation
    only_first: int = 0
    other_way: "Difference | None" = None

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
        return self.first.partial or bool(self.other_way and self.other_way.partial)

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
        return are_apart(self.interval, (0, 0))

    @property
    def ways_disagree(self) -> bool:
        """Returns whether the other way of guessing has an interval that is apart from this one's."""
        return self.other_way is not None and are_apart(self.interval, self.other_way.interval)

    @property
    def text(self) -> str:
        """Returns the finding in words."""
        if not (self.other_way and self.other_way.games):
            return self._finding
        way = GUESSES_IN_WORDS[self.other_way.first.settings["guess"]]
        verdict = "These games show no disagreement between the two ways of guessing."
        if self.ways_disagree:
            verdict = "The two ways of guessing disagree, so go by the one that your players use."
        return f"{self._finding} With the bots guessing {way}, it is {_in_points(self.other_way)}. {verdict}"

    @property
    def _finding(self) -> str:
        if self.difference is None:
            return "No game was finished."
        if not self.clear:
            return (
                f"These games cannot tell the two apart. The second differs by {_in_points(self)}."
            )
        more = "more" if self.difference > 0 else "less"
        return f"The second wins {more} often than the first: {_in_points(self)}."

    def to_json(self) -> dict[str, Any]:
        """Returns the object that `compare --json` prints."""
        return {
            **_run_json(self.first),
            "partial": self.partial,
            "difference": self.difference,
            "interval": list(self.interval),
            "clear": self.clear,
            "only_first": self.only_first,
            "only_second": self.only_second,
            "text": self.text,
            "first": self.first.to_json(),
            "second": self.second.to_json(),
            "other_way": self.other_way and self.other_way.to_json(),
            "ways_disagree": self.ways_disagree,
        }


def _in_points(found: Difference) -> str:
    points, low, high = (100 * share for share in (found.difference or 0, *found.interval))
    return f"{points:+.1f} percentage points (95% interval {low:+.1f} to {high:+.1f})"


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


# Turns what a user asked for into a checked match.

Strategy = str | Bot | Sequence[str | Bot]
"""One for every seat, or one a seat."""

MAX_GAMES = 10**12
MAX_JOBS = 256


class SetupOptions(DealOptions, total=False):
    need: int | None


class BotOptions(TypedDict, total=False):
    strategy: Strategy
    budget: int | None
    guess: str | None
    reasoning: str | None
    slips: float | None


class TurnOptions(TypedDict, total=False):
    max_turns: int | None
    alternate: bool
    every_seat: bool


class MatchOptions(SetupOptions, BotOptions, TurnOptions):
    """All that `arrange` reads."""


class RunOptions(TypedDict, total=False):
    seed: int
    jobs: int | None
    scheduler: str | None
    progress: Progress | None


def arrange(deck: Deck, options: MatchOptions) -> Match:
    strategies = _strategies(options.get("strategy", "greedy"))
    if strategies[1:] and options.get("players") is None and not seats_given(options):
        options = options | {"players": len(strategies)}
    players, setup = deal_of(deck, options, options.get("need"))
    if setup and not sum(setup.rows):
        raise RuleError(
            "There is no Hidden card to ask about.", "Give some seat a row.", "bad_deal"
        )
    if len(strategies) not in (1, players):
        raise RuleError(
            f"There are {players} players and {len(strategies)} strategies.",
            "Give one strategy for all, or one a seat.",
            "bad_deal",
        )
    if (budget := options.get("budget")) is not None:
        check_number("budget", budget, 1, MAX_BUDGET)
    # Results state the number, since a later version's default may differ.
    budget = (budget or (FLOWER_BUDGET if setup else SAMPLES)) if "best" in strategies else None
    match = Match(deck, strategies * (players // len(strategies)), budget=budget)
    max_turns, every_seat = options.get("max_turns"), options.get("every_seat", False)
    alternate = options.get("alternate", False)
    guess, reasoning, slips = options.get("guess"), options.get("reasoning"), options.get("slips")
    if isinstance(deck, FlowerDeck):
        seating = {"alternate": alternate or None, "every-seat": every_seat or None}
        refuse_options("Guardians", {"max-turns": max_turns, **seating})
        return _with_skill(replace(match, setup=setup), guess, reasoning or "exact", slips or 0)
    refuse_options("Flower", {"guess": guess, "reasoning": reasoning, "slips": slips})
    turns = match.max_turns if max_turns is None else max_turns
    check_number("max-turns", turns, 1, MAX_TURNS)
    return replace(match, max_turns=turns, alternate=alternate or every_seat, every_seat=every_seat)


def check_effect(options: Mapping[str, object], *matches: Match, prefix: str = "") -> None:
    """Refuses an option that no bot of these matches would heed."""
    idle = {}
    if not any(match.budget for match in matches):
        idle["budget"] = "the strategy best"
    if not any(match.built_in for match in matches):
        idle |= dict.fromkeys(("guess", "reasoning", "slips"), "the built-in bots, not your own")
    for name, taker in idle.items():
        if options.get(name) is not None:
            cause = f"'{prefix}{name}' would do nothing here, since it is only for {taker}."
            raise ReadError(cause, "Leave it out, or change the strategy.", "usage")


def seats_given(options: DealOptions) -> int:
    """As many as the rows or the hands have, or 0."""
    return len(options.get("rows") or options.get("hands") or ())


def _with_skill(match: Match, guess: str | None, reasoning: str, slips: float) -> Match:
    if not 0 <= slips <= 1:
        raise ReadError(
            f"'slips' cannot be {slips:g}.",
            "Type a share from 0 to 1, such as 0.05.",
            "out_of_range",
        )
    way = None if guess is None else one_of(guess.lower(), GUESSING, "way to guess")
    tier = one_of(reasoning.lower(), REASONING, "level of reasoning")
    if tier != "exact" and "best" in match.strategies:
        cause = "The strategy best counts the worlds exactly."
        raise ReadError(cause, "Use greedy or random with that reasoning.", "usage")
    return replace(match, guess=way, reasoning=tier, slips=slips) if match.built_in else match


def _strategies(strategy: Strategy) -> tuple[str | Bot, ...]:
    if isinstance(strategy, str):
        strategy = strategy.split(",")
    return tuple(map(_strategy, strategy if isinstance(strategy, Sequence) else [strategy]))


def _strategy(strategy: str | Bot) -> str | Bot:
    if not isinstance(strategy, str):
        return checked_bot(strategy)
    name = strategy.strip()
    if ":" in name:
        load_bot(name)
        return name
    if name.lower() not in STRATEGIES:
        raise ReadError(
            f"There is no strategy {quoted(name)}.",
            f"{did_you_mean(name.lower(), STRATEGIES)} Type {listed(STRATEGIES, 'or')}, or "
            "'file.py:Class' for a bot of your own.",
            "no_such_choice",
        )
    return name.lower()


def checked_run(games: int, options: RunOptions) -> tuple[int, Crew]:
    """The seed, and who is to play."""
    check_number("games", games, 1, MAX_GAMES)
    check_seed(seed := options.get("seed", 1))
    jobs, scheduler = options.get("jobs"), options.get("scheduler")
    return seed, checked_crew(jobs, options.get("progress"), scheduler)


def checked_crew(jobs: int | None, progress: Progress | None, scheduler: str | None = None) -> Crew:
    if jobs is None:
        return Crew(cores(), scheduler, progress)
    if scheduler is not None:
        raise ReadError(
            "A scheduler uses all its workers, whatever 'jobs' is.", "Leave one out.", "usage"
        )
    return Crew(check_number("jobs", jobs, 1, MAX_JOBS), None, progress)
