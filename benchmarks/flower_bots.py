"""The Flower bots: `speed`, `parts` (what each part of `best` is worth) and `strength`."""

import sys
import time
from collections.abc import Sequence
from functools import partial
from math import sqrt
from statistics import fmean, stdev

import cardsleuth
from benchmarks.measure import CARDSLEUTH, header, machine, process_seconds, row, seconds
from cardsleuth.games.flower.rules import standard_setup
from cardsleuth.strategy.advice import Z
from cardsleuth.strategy.flower import referee as flower_referee
from cardsleuth.strategy.flower.kernel import search
from cardsleuth.strategy.match import Batch, Match

DECK = cardsleuth.built_in_deck("flower")
SETUPS = [(level, players) for level in ("simple", "regular") for players in range(2, 6)]
TUNING_SEED, FRESH_SEED = 900, 2027


class PureGreedy:
    """The greedy strategy on the pure-Python counter."""

    def move(self, view: cardsleuth.View, moves: Sequence[str], seed: int) -> str:
        return cardsleuth.advise(view, strategy="greedy").moves[0].line


def played(
    strategy: str | PureGreedy,
    level: str,
    players: int,
    games: int,
    seed: int,
    budget: int | None = None,
    parts: int = search.EVERY_PART,
) -> Batch:
    match = Match(DECK, (strategy,) * players, standard_setup(level, players), budget)
    return flower_referee.play(match, seed, range(games), False, parts)


def speed() -> None:
    played("best", "regular", 3, 1, 1)
    compiled = 20_000 / seconds(partial(played, "greedy", "regular", 3, 20_000, 1))
    pure = 100 / seconds(partial(played, PureGreedy(), "regular", 3, 100, 1))
    command = [
        *CARDSLEUTH,
        "simulate",
        "flower",
        "--level",
        "regular",
        "--players",
        "3",
        "--strategy",
        "greedy",
        "--games",
        "300000",
    ]
    one, two = (process_seconds([*command, "--jobs", jobs]) for jobs in "12")
    header("Compiled, games a second", "Pure Python", "Ratio", "Gain from a second core")
    row(f"{compiled:,.0f}", f"{pure:,.0f}", f"{compiled / pure:,.0f}", f"{one / two:.2f}")
    header("Opening", "`advise`, whole process", "`best`, a game")
    for players, private in ((3, "row 2 7 14 hand 5 12"), (5, "row 6 hand 1 16")):
        job = partial(
            process_seconds,
            [*CARDSLEUTH, "advise", "-", "--seat", "a"],
            f"game flower regular {players}\nprivate a {private}",
        )
        game = seconds(partial(played, "best", "regular", players, 5, 1)) / 5
        row(f"regular {players}", f"{min(job(), job()):.1f} s", f"{game:.2f} s")


def parts() -> None:
    def wins(parts: int) -> list[bool]:
        return [
            won
            for setup in SETUPS
            for won in played("best", *setup, 150, TUNING_SEED, 150, parts).wins
        ]

    whole = wins(search.EVERY_PART)
    header("Without", "Win rate", "Change")
    row("nothing", f"{fmean(whole):.3f}", "")
    for name in (
        "SAME_DEALS",
        "HALVING",
        "STEADY_SCORE",
        "AIMED_PLAY",
        "HEAD_START",
        "EXACT_LAST_TURN",
        "PLANNED_GUESS",
    ):
        without = wins(search.EVERY_PART & ~getattr(search, name))
        change = [a - b for a, b in zip(without, whole, strict=True)]
        margin = Z * stdev(change) / sqrt(len(change))
        row(
            name.lower().replace("_", " "),
            f"{fmean(without):.3f}",
            f"{fmean(change):+.3f} ± {margin:.3f}",
        )


def strength() -> None:
    header("Setup", "random", "greedy", "best", "CPU a game")
    rates = []
    for level, players in [*SETUPS, *(("expert", players) for players in range(3, 6))]:
        start = time.process_time()
        best = fmean(played("best", level, players, 500, FRESH_SEED).wins)
        spent = (time.process_time() - start) / 500
        rates.append(
            [
                *(
                    fmean(played(s, level, players, 20_000, FRESH_SEED).wins)
                    for s in ("random", "greedy")
                ),
                best,
            ]
        )
        margin = Z * sqrt(best * (1 - best) / 500)
        row(
            f"{level} {players}",
            *(f"{r:.3f}" for r in rates[-1][:2]),
            f"{best:.3f} ± {margin:.3f}",
            f"{spent:.2f} s",
        )
        if len(rates) == len(SETUPS):
            row(
                "**mean of these eight**",
                *(f"{fmean(column):.3f}" for column in zip(*rates, strict=True)),
                "",
            )


if __name__ == "__main__":
    print(machine())
    for part in sys.argv[1:] or ["speed", "parts", "strength"]:
        {"speed": speed, "parts": parts, "strength": strength}[part]()
