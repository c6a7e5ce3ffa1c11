"""The Guardians bots' strength and speed, on one core. An argument sets the games a match."""

import sys
import time
from functools import partial
from math import sqrt
from statistics import median

from benchmarks.measure import header, machine, row, seconds
from cardsleuth.guardians.advice import advise
from cardsleuth.guardians.deck import built_in
from cardsleuth.guardians.view import view_of
from cardsleuth.lab.guardians_report import BUDGET, MAX_TURNS
from cardsleuth.lab.match import Match, play
from cardsleuth.records.record import record_of

# Tuning keeps to seeds below 100.
SEED = 2026
MATCHES = (("greedy", "random"), ("greedy", "greedy"), ("best", "random"), ("best", "greedy"))


def interval(wins: int, games: int, z: float = 1.96) -> str:
    """Wilson's."""
    half = z * sqrt(wins * (games - wins) / games + z**2 / 4)
    low, high = ((wins + z**2 / 2 + side) / (games + z**2) for side in (-half, half))
    return f"{low:.1%} to {high:.1%}"


def advice_times() -> list[float]:
    """At each step of seat a's second turn."""
    text = play(Match(built_in(), ("best", "greedy")), SEED, range(1), True).records[0]
    lines = [at for at, line in enumerate(text.splitlines()) if line.startswith("a ")]
    second = [at for at in lines if "draws" in text.splitlines()[at]][1]
    views = [view_of(record_of(text, "game", None, None, at), None) for at in lines if at >= second]
    return [seconds(partial(advise, view, "best", None, SEED)) for view in views[:4]]


def main() -> None:
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    print(f"{machine()}. {games} games a match, seats alternated.")
    header("Match", "First bot wins", "95% interval", "Stalled", "Mean turns", "Games a CPU second")
    for strategies in MATCHES:
        start = time.process_time()
        batch = play(Match(built_in(), strategies, alternate=True), SEED, range(games), False)
        speed, wins = games / (time.process_time() - start), sum(batch.wins)
        row(
            " against ".join(strategies),
            f"{wins / games:.1%}",
            interval(wins, games),
            batch.counts["stalled"],
            f"{batch.counts['turns'] / games:.1f}",
            f"{speed:.1f}",
        )
    header("`best` bots, at the report's budget", "Games", "Stalled at 100 turns", "Mean turns")
    for players in (4, 5):
        match = Match(built_in(), ("best",) * players, budget=BUDGET, max_turns=MAX_TURNS)
        counts = play(match, SEED, range(games // 2), False).counts
        row(players, games // 2, counts["stalled"], f"{counts['turns'] / (games // 2):.0f}")
    times = advice_times()
    print(f"\nAdvice: median {median(times):.1f} s, longest {max(times):.1f} s.")


if __name__ == "__main__":
    main()
