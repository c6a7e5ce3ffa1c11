"""The games that a Flower report plays, and what it counts in them."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from math import log2
from random import Random

import numpy as np

from cardsleuth.engines.count import count
from cardsleuth.explain.reasoner import Reasoner
from cardsleuth.games.flower.deck import FlowerDeck, Question
from cardsleuth.games.flower.rules import Setup
from cardsleuth.lab.report.studies import Study, scaled
from cardsleuth.model.clues import Out, Within
from cardsleuth.model.position import Position
from cardsleuth.model.proof import TIERS
from cardsleuth.strategy.flower import referee as flower_referee
from cardsleuth.strategy.flower.kernel.board import board_of
from cardsleuth.strategy.flower.kernel.game import GREEDY, play_games
from cardsleuth.strategy.flower.kernel.search import EVERY_PART
from cardsleuth.strategy.match import Match

BUDGET = 200
SHUFFLES = 12
MILLIBITS = 1_000  # Counts are whole numbers, so that their sums do not depend on the order.
SIZES = {
    "random": 4_000,
    "greedy": 8_000,
    "best": 250,
    "traced": 150,
    "one question": 4_000,
    "shuffled": 2_000,
}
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
    setup, deck = match.setup, match.deck
    assert setup is not None
    assert isinstance(deck, FlowerDeck)
    rows = tuple(row for row in setup.row_slots if row)
    board, seats = board_of(setup, deck, rows, deck.asks), np.full(setup.players, GREEDY, np.int64)
    worlds, moves, _, _ = play_games(
        board, seats, seed % 2**62, games.start, len(games), BUDGET, EVERY_PART
    )
    start = Position(deck.cards, len(setup.slot_names), rows)
    opening = count(start).worlds
    counts = Counter({f"worlds 0 {opening}": len(games)})
    for world, turns in zip(worlds.tolist(), moves.tolist(), strict=True):
        position, before, known = start, opening, set[int]()
        for turn, (card, slot) in enumerate(turns, 1):
            answer = int(board.answers[card, world[slot]])
            position = position.plus(Out(1 << card, turn), Within(slot, answer, turn))
            tally = count(position)
            counts[f"worlds {turn} {tally.worlds}"] += 1
            bits = round(MILLIBITS * log2(before / tally.worlds))
            counts[f"bits {deck.asks[card - 1]} {bits}"] += 1
            before = tally.worlds
            forced = {place for place, cards in enumerate(tally.slots) if len(cards) == 1}
            for place in forced - known:
                counts[_tier(position, Within(place, 1 << world[place]))] += 1
            known = forced
    return counts


def _tier(position: Position, goal: Within) -> str:
    """The goal is known to follow, so it needs a supposition if no easier tier reaches it."""
    reasoner = Reasoner(position)
    for tier in TIERS[:-1]:
        if not reasoner.deduce(tier)[1][goal.slot] & ~goal.cards:
            return tier
    return TIERS[-1]
