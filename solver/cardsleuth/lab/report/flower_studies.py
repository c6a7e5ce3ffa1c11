"""The games that a Flower report plays, and what it counts in them."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import product
from math import log2
from random import Random

from cardsleuth.engines.count import count
from cardsleuth.games.flower.deck import FlowerDeck, Question
from cardsleuth.games.flower.rules import Setup
from cardsleuth.lab.ladder import match_of, seconds_a_game
from cardsleuth.lab.report.studies import Study, scaled
from cardsleuth.strategy.flower import referee as flower_referee
from cardsleuth.strategy.flower.players import RUNGS
from cardsleuth.strategy.flower.thinking import tier_that_fixes
from cardsleuth.strategy.match import Match

BUDGET = 200
SHUFFLES = 12
MILLIBITS = 1_000  # Counts are whole numbers, so that their sums do not depend on the order.
SIZES = {
    "random": 4_000,
    "greedy": 8_000,
    "best": 150,
    "rung": 250,
    "traced": 150,
    "one question": 4_000,
    "shuffled": 2_000,
}
PLAYED_ANYWAY = {"exact": "greedy", "best": "best"}
"""The rungs that are also strategies, with the names of their studies."""

_COSTS = {"random": 1e-4, "greedy": 2.5e-4, "best": 2e-4 * BUDGET}


def asked(deck: FlowerDeck) -> list[Question]:
    return [question for question in deck.questions if question.name in deck.asks]


def traced(setups: Sequence[Setup]) -> list[Setup]:
    """Expert has Regular's deal, and greedy asks the same questions in both."""
    return [setup for setup in setups if setup.level != "expert"] or list(setups)


def central(setups: Sequence[Setup]) -> list[Setup]:
    """Those on which changes to the deck are tried."""
    return [setup for setup in setups if setup.level == "regular"] or list(setups)


def plan(
    deck: FlowerDeck, setups: Sequence[Setup], seed: int, scale: float
) -> dict[Hashable, Study]:
    sizes = {name: scaled(games, scale) for name, games in SIZES.items()}

    def study(setup: Setup, strategy: str, games: range, asks: Sequence[str]) -> Study:
        match = Match(replace(deck, asks=tuple(asks)), (strategy,) * setup.players, setup, BUDGET)
        return Study(match, games, _outcomes, _COSTS[strategy])

    studies: dict[Hashable, Study] = {}
    for setup in setups:
        for strategy in _COSTS:
            studies[strategy, setup] = study(setup, strategy, range(sizes[strategy]), deck.asks)
    for setup in traced(setups):
        match = studies["greedy", setup].match
        studies["traced", setup] = Study(match, range(sizes["traced"]), _trace, 0.02)
    for setup, rung in product(traced(setups), RUNGS):
        games = range(sizes["rung"] // 2 if rung.strategy == "best" else sizes["rung"])
        match = match_of(rung, deck, setup, BUDGET)
        if rung.name not in PLAYED_ANYWAY:
            studies[rung.name, setup] = Study(match, games, _outcomes, seconds_a_game(match))
    for setup in central(setups):
        games = range(max(sizes["one question"] // len(central(setups)), 1))
        for question in asked(deck):
            asks = [question.name] * len(deck)
            studies["only", question.name, setup] = study(setup, "greedy", games, asks)
        for number in range(SHUFFLES):
            asks = Random(f"shuffle {seed} {number}").sample(deck.asks, len(deck))
            # Each has deals of its own, so that the spread due to sampling is known.
            games = range(number * sizes["shuffled"], (number + 1) * sizes["shuffled"])
            studies["shuffled", number, setup] = study(setup, "greedy", games, asks)
    return studies


def _outcomes(match: Match, seed: int, games: range) -> Counter[str]:
    batch = flower_referee.play(match, seed, games, records=False)
    batch.counts["won"] = sum(batch.wins)
    return batch.counts


def _trace(match: Match, seed: int, games: range) -> Counter[str]:
    """Greedy games, followed turn by turn on open information."""
    referee, counts = flower_referee.Referee(match, seed, games), Counter[str]()
    referee.play()
    opening = count(referee.game(0).public(0)).worlds
    counts[f"worlds 0 {opening}"] = len(games)
    for game in map(referee.game, range(len(games))):
        before, known = opening, set[int]()
        for turn, (card, _) in enumerate(game.moves, 1):
            tally = count(position := game.public(turn))
            counts[f"worlds {turn} {tally.worlds}"] += 1
            bits = round(MILLIBITS * log2(before / tally.worlds))
            counts[f"bits {game.deck.asks[card - 1]} {bits}"] += 1
            forced = {slot for slot, cards in enumerate(tally.slots) if len(cards) == 1}
            counts.update(tier_that_fixes(position, slot) for slot in forced - known)
            before, known = tally.worlds, forced
    return counts
