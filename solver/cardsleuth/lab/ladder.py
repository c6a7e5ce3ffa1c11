"""Matches for the rungs of the ladder of skill."""

from cardsleuth.games.flower.rules import Setup
from cardsleuth.reading.deck import Deck
from cardsleuth.strategy.flower.players import Rung
from cardsleuth.strategy.match import Match

LADDER_NOTE = "The rungs of reasoning are a ladder of skill, not a model of people."
GUESSES_IN_WORDS = {
    "favourite": "each its own favourite",
    "plan": "by the spoken plan",
    "full": "by a plan for every row, which no table could follow",
}


def match_of(rung: Rung, deck: Deck, setup: Setup, budget: int | None = None) -> Match:
    strategies = (rung.strategy,) * setup.players
    return Match(deck, strategies, setup, budget, guess=rung.guess, reasoning=rung.reasoning)


def seconds_a_game(match: Match) -> float:
    """A rough guess, by which to pace the work."""
    if "best" in match.strategies:
        return 3e-4 * (match.budget or 1_000)
    if any(bot not in ("random", "greedy") for bot in match.strategies):
        return 0.03
    if match.guess in ("plan", "full"):
        return 0.015
    return 0.006 if match.reasoning != "exact" or match.slips else 1.5e-4
