"""The Guardians bots' strength and speed. An argument sets the games a match."""

import sys
from functools import partial
from statistics import median

import cardsleuth
from benchmarks.measure import header, machine, row, seconds
from cardsleuth.lab.guardians_report import BUDGET
from cardsleuth.lab.report import REPORT_TURNS

# Tuning keeps to seeds below 100.
SEED = 2026
MATCHES = (("greedy", "random"), ("greedy", "greedy"), ("best", "random"), ("best", "greedy"))
played = partial(cardsleuth.simulate, "guardians", seed=SEED)


def advice_times() -> list[float]:
    """At each step of seat a's second turn."""
    game, times = cardsleuth.deal("guardians", seed=SEED), []
    while game.due and (view := game.view(game.due)).table.turn <= 3:
        if view.table.turn == 3:
            times.append(seconds(partial(cardsleuth.advise, view)))
        game.play(cardsleuth.advise(view, strategy="greedy").moves[0].line)
    return times


def main() -> None:
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    print(f"{machine()}. {games} games a match, seats alternated.")
    header(
        "Match",
        "First bot wins",
        "95% interval",
        "Stalled",
        "Mean turns",
        "Games a second, one core",
    )
    for bots in MATCHES:
        match = partial(played, strategy=bots, alternate=True)
        run, few = match(games=games), max(games // 10, 1) if "best" in bots else games
        row(
            " against ".join(bots),
            f"{run.win_rate:.1%}",
            "{:.1%} to {:.1%}".format(*run.interval),
            run.rates["stalled"].count,
            f"{run.means['turns']:.1f}",
            f"{few / seconds(partial(match, games=few, jobs=1)):.0f}",
        )
    header("`best` bots, at the report's budget", "Games", "Stalled at 100 turns", "Mean turns")
    for players, name in ((4, "4"), (5, "5, by the house rule")):
        run = played(
            strategy="best",
            players=players,
            budget=BUDGET,
            max_turns=REPORT_TURNS,
            games=games // 4,
        )
        row(name, run.games, run.rates["stalled"].count, f"{run.means['turns']:.0f}")
    times = advice_times()
    print(f"\nAdvice: median {median(times):.1f} s, longest {max(times):.1f} s.")


if __name__ == "__main__":
    main()
