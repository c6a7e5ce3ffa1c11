"""The built-in bots by name. A move depends on the seat's knowledge and the seed alone."""

from random import Random

from cardsleuth.errors import ReadError, quoted
from cardsleuth.guardians.best import SAMPLES, best_move
from cardsleuth.guardians.greedy import greedy_move
from cardsleuth.guardians.knowledge import Knowledge
from cardsleuth.guardians.rules import Move


def bot_move(strategy: str, knowledge: Knowledge, seed: int, budget: int | None = None) -> Move:
    rng = Random(seed)
    match strategy:
        case "random":
            return rng.choice(knowledge.moves())
        case "greedy":
            return greedy_move(knowledge, rng)
        case "best":
            return best_move(knowledge, rng, budget or SAMPLES)
    raise ReadError(f"There is no strategy {quoted(strategy)}. Type random, greedy or best.")
