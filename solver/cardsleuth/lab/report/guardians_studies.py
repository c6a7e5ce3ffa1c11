"""The games that a Guardians report plays, and what it counts in them."""

from collections import Counter
from collections.abc import Hashable, Sequence

from cardsleuth.lab.report.studies import Study, scaled
from cardsleuth.reading.deck import Deck
from cardsleuth.strategy.guardians import referee as guardians_referee
from cardsleuth.strategy.match import Match

BUDGET = 32
MAX_TURNS = 100
SIZES = {"random": 50, "greedy": 2_000, "best": 60}
_COSTS = {"random": 0.01, "greedy": 0.002, "best": 0.08}  # For each player.


def plan(deck: Deck, tables: Sequence[int], max_turns: int, scale: float) -> dict[Hashable, Study]:
    return {
        (strategy, players): Study(
            Match(deck, (strategy,) * players, budget=BUDGET, max_turns=max_turns),
            range(scaled(games, scale)),
            _outcomes,
            _COSTS[strategy] * players,
        )
        for players in tables
        for strategy, games in SIZES.items()
    }


def _outcomes(match: Match, seed: int, games: range) -> Counter[str]:
    """One game at a time, since the referee gives only the sum of the lengths."""
    counts: Counter[str] = Counter()
    for number in games:
        game = guardians_referee.play(match, seed, range(number, number + 1), records=False).counts
        counts.update(game)
        if not game["stalled"]:
            counts[f"length {game['turns']}"] += 1
    return counts
