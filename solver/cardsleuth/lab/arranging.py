"""Turns what a user asked for into a checked match."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from cardsleuth.engines.choice import Progress
from cardsleuth.games.deal_options import DealOptions, deal_of
from cardsleuth.games.dealing import refuse_options
from cardsleuth.games.flower.deck import FlowerDeck
from cardsleuth.lab.simulation.chores import Crew
from cardsleuth.lab.simulation.processes import cores
from cardsleuth.model.errors import ReadError, RuleError, did_you_mean, quoted
from cardsleuth.model.limits import check_number, check_seed, one_of
from cardsleuth.model.phrases import listed
from cardsleuth.reading.deck import Deck
from cardsleuth.strategy.advice import MAX_BUDGET
from cardsleuth.strategy.guardians.best import SAMPLES
from cardsleuth.strategy.guardians.game import MAX_TURNS
from cardsleuth.strategy.match import FLOWER_BUDGET, GUESSING, REASONING, STRATEGIES, Bot, Match
from cardsleuth.strategy.user_bots import checked_bot, load_bot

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


def checked_jobs(seed: int, jobs: int | None) -> int:
    check_seed(seed)
    return cores() if jobs is None else check_number("jobs", jobs, 1, MAX_JOBS)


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
    elif "best" in strategies:
        # Results state the number, since a later version's default may differ.
        budget = FLOWER_BUDGET if isinstance(deck, FlowerDeck) else SAMPLES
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
    return replace(match, guess=way, reasoning=tier, slips=slips)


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
    seed, jobs, scheduler = options.get("seed", 1), options.get("jobs"), options.get("scheduler")
    check_number("games", games, 1, MAX_GAMES)
    if jobs is not None and scheduler is not None:
        raise ReadError(
            "A scheduler uses all its workers, whatever 'jobs' is.", "Leave one out.", "usage"
        )
    return seed, Crew(checked_jobs(seed, jobs), scheduler, options.get("progress"))
