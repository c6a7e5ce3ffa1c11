"""The Flower bots: `speed`, the `ladder` of skill, the spoken `plans`, `playtests` and `balance`."""

import json
import os
import subprocess
import sys
from functools import partial
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory
from typing import Any

import cardsleuth
from benchmarks.measure import (
    CARDSLEUTH,
    header,
    machine,
    percentile,
    process_seconds,
    row,
    seconds,
)
from cardsleuth.flower.bots import QUICK_RUNGS, RUNGS, Rung
from cardsleuth.ruleset import Z

SETUPS = [(level, players) for level in ("simple", "regular") for players in range(2, 6)]
NAMES = [f"{level} {players}" for level, players in SETUPS]
# Tuning keeps to seed 900.
SEED = 2027
GAMES = {"greedy": 2_000, "best": 400}


def played(rung: Rung, **options: Any) -> cardsleuth.Simulation:
    skill: dict[str, Any] = {
        "strategy": rung.strategy,
        "reasoning": rung.reasoning,
        "guess": rung.guess,
    }
    return cardsleuth.simulate("flower", seed=SEED, **skill | options)


def speed() -> None:
    command = [*CARDSLEUTH, "simulate", "flower", "--games", "300000", "--jobs"]
    cardsleuth.simulate("flower", games=1)
    rate = 20_000 / seconds(partial(cardsleuth.simulate, "flower", games=20_000, jobs=1))
    one, two = (process_seconds([*command, jobs]) for jobs in "12")
    header("Greedy games a second, on one core", "Gain from a second core")
    row(f"{rate:,.0f}", f"{one / two:.2f}")
    header("Opening", "`advise`, first", "Later", "Ratio")
    for players, private in ((3, "row 2 7 14 hand 5 12"), (5, "row 6 hand 1 16")):
        text = f"game flower regular {players}\nprivate a {private}\ndeck built-in".encode()
        with TemporaryDirectory() as cache:
            advise = partial(
                subprocess.run,
                [*CARDSLEUTH, "advise", "-", "--seat", "a"],
                input=text,
                capture_output=True,
                check=True,
                env=os.environ | {"NUMBA_CACHE_DIR": cache},
            )
            first, later = seconds(advise), seconds(advise, 3)
        row(f"regular {players}", f"{first:.1f} s", f"{later:.1f} s", f"{first / later:.1f}")


def ladder() -> None:
    header("Rung", *NAMES, "Mean")
    for rung in RUNGS:
        games = GAMES[rung.strategy]
        rates = [
            played(rung, level=level, players=n, games=games).wins / games for level, n in SETUPS
        ]
        margins = [Z * sqrt(rate * (1 - rate) / games) for rate in rates]
        mean = f"**{100 * fmean(rates):.1f}** ± {100 * sqrt(sum(m * m for m in margins)) / len(rates):.1f}"
        row(
            rung.name,
            *(f"{100 * r:.0f} ± {100 * m:.1f}" for r, m in zip(rates, margins, strict=True)),
            mean,
        )


def plans() -> None:
    header("Setup", "Each one's favourite", "The plan", "`plan` / `solve`, 95th percentile")
    for level, players in SETUPS:
        with TemporaryDirectory() as folder:
            cardsleuth.simulate(
                "flower", level=level, players=players, games=200, seed=SEED, save=folder
            )
            records = [cardsleuth.read_record(file) for file in sorted(Path(folder).iterdir())]
        found = [cardsleuth.plan(cardsleuth.take_view(record)) for record in records]
        chances = [plan.wins / plan.worlds for plan in found]
        solve, plan = (
            percentile(
                (process_seconds([*CARDSLEUTH, command, "-"], r.text) for r in records[:20]), 0.95
            )
            for command in ("solve", "plan")
        )
        favourite = fmean(plan.favourite_wins / plan.worlds for plan in found)
        spoken = f"{fmean(chances):.3f} ± {Z * stdev(chances) / sqrt(len(chances)):.3f}"
        row(f"{level} {players}", f"{favourite:.3f}", spoken, f"{plan / solve:.2f}")


def playtests() -> None:
    header("200 saved games of", "`review` names", "Time")
    for rung in QUICK_RUNGS:
        with TemporaryDirectory() as folder:
            played(rung, games=200, save=folder)
            named: list[str | None] = []
            time = seconds(lambda: named.append(cardsleuth.review_playtests(folder).most_alike))  # noqa: B023
        row(rung.name, named[0], f"{time:.0f} s")


def balance() -> None:
    header("Target, three players", "Time", "First deal", "Its rate on another seed", "Reached")
    for target in (0.4, 0.6, 0.8, 0.02):
        command, found = [*CARDSLEUTH, "balance", "--target", str(target), "--json"], list[Any]()
        time = seconds(lambda: found.append(json.loads(subprocess.check_output(command))))  # noqa: B023
        deal = {key: found[0]["deals"][0][key] for key in ("rows", "hands")}
        again = cardsleuth.simulate("flower", **deal, games=40_000, seed=SEED)
        row(
            f"{target:.0%}",
            f"{time:.0f} s",
            "rows {rows}, hands {hands}".format(**deal),
            f"{again.win_rate:.1%}",
            "yes" if found[0]["reached"] else "no",
        )


if __name__ == "__main__":
    print(machine())
    parts = {part.__name__: part for part in (speed, ladder, plans, playtests, balance)}
    for name in sys.argv[1:] or parts:
        parts[name]()
