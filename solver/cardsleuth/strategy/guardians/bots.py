"""The built-in bots by name. A move depends on the seat's knowledge and the seed alone."""

from random import Random

from cardsleuth.games.guardians.rules import Move
from cardsleuth.strategy.guardians.best import SAMPLES, best_move
from cardsleuth.strategy.guardians.greedy import greedy_move
from cardsleuth.strategy.guardians.knowledge import Knowledge


def bot_move(strategy: str, knowledge: Knowledge, seed: int, budget: int | None = None) -> Move:
    rng = Random(seed)
    if strategy == "best":
        return best_move(knowledge, rng, budget or SAMPLES)
    return greedy_move(knowledge, rng) if strategy == "greedy" else rng.choice(knowledge.moves())
