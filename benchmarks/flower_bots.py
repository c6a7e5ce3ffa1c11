"""The Flower bots: `speed`, `ties`, the `ladder` of skill, the spoken `plans`, `playtests` and `balance`.

Arguments name the parts to run. A number among them multiplies the ladder's games.
"""

import json
import os
import subprocess
import sys
from functools import partial
from itertools import product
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
    process_seconds,
    row,
    seconds,
)
from cardsleuth.flower.bots import QUICK_RUNGS, RUNGS, Rung
from cardsleuth.flower.rules import standard_setup
from cardsleuth.lab.match import Match
from cardsleuth.lab.workers import Crew, Study, cores, counts_of
from cardsleuth.ruleset import Z

SETUPS = [(level, players) for level in ("simple", "regular") for players in range(2, 6)]
NAMES = [f"{level.capitalize()} for {players}" for level, players in SETUPS]
# Tuning keeps to seed 900.
SEED = 2027
GAMES = {"greedy": 500, "best": 35}
SCALE = next((int(word) for word in sys.argv[1:] if word.isdigit()), 1)


def played(rung: Rung, **options: Any) -> cardsleuth.Simulation:
    skill: dict[str, Any] = {
        "strategy": rung.strategy,
        "reasoning": rung.reasoning,
        "guess": rung.guess,
    }
    return cardsleuth.simulate("flower", seed=SEED, **skill | options)


def speed() -> None:
    command = [*CARDSLEUTH, "simulate", "flower", "--games", "150000", "--jobs"]
    cardsleuth.simulate("flower", games=1)
    rate = 20_000 / seconds(partial(cardsleuth.simulate, "flower", games=20_000, jobs=1))
    one, two = (process_seconds([*command, jobs]) for jobs in "12")
    header("Greedy games a second, on one core", "Gain from a second core")
    row(f"{rate:,.0f}", f"{one / two:.2f}")
    header("First move of", "`advise`, first time", "Later", "Ratio")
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
            first, later = seconds(advise), seconds(advise)
        row(f"Regular for {players}", f"{first:.1f} s", f"{later:.1f} s", f"{first / later:.1f}")


def ties() -> None:
    header("Games won in 100, by the Secret Flower", *map(str, range(1, 17)))
    # With one Hidden card each and one question, nothing tells a card from another.
    alike = cardsleuth.parse_deck(
        "card,asks,parity\n" + "".join(f"{card},parity,p{card % 2}\n" for card in range(1, 17))
    )
    setups: dict[str, dict[str, Any]] = {
        "Regular for 3": {},
        "A game in which all cards are alike": {"deck": alike, "rows": [1] * 3, "hands": [4] * 3},
    }
    for name, setup in setups.items():
        games = cardsleuth.simulate("flower", games=48_000, seed=SEED, per_game=True, **setup).rows
        wins = ([g["won"] is True for g in games if g["secret"] == card] for card in range(1, 17))
        row(name, *(f"{100 * fmean(won):.0f}" for won in wins))


def ladder() -> None:
    deck, studies = cardsleuth.built_in_deck("flower"), {}
    for rung, (at, (level, players)) in product(RUNGS, enumerate(SETUPS)):
        bots, setup = (rung.strategy,) * players, standard_setup(level, players)
        match = Match(deck, bots, setup, guess=rung.guess, reasoning=rung.reasoning)
        games = SCALE * GAMES[rung.strategy]
        # Each setup has deals of its own, so that the mean has an honest interval.
        studies[rung, at] = Study(match, range(at * games, (at + 1) * games))
    counts = counts_of(studies, SEED, Crew(cores()))
    header("Rung", *NAMES, "All, with the 95% interval")
    for rung in RUNGS:
        each = [counts[rung, at] for at in range(len(SETUPS))]
        won, games = (sum(setup[key] for setup in each) for key in ("won", "games"))
        low, high = cardsleuth.Rate(won, games).interval
        rates = (f"{setup['won'] / setup['games']:.0%}" for setup in each)
        row(rung.name, *rates, f"**{won / games:.0%}** ({low:.0%} to {high:.0%})")


def plans() -> None:
    header("Setup", "Each one's favourite", "The plan", "Time of `plan` over `solve`, slowest of 5")
    for name, (level, players) in zip(NAMES, SETUPS, strict=True):
        with TemporaryDirectory() as folder:
            cardsleuth.simulate(
                "flower", level=level, players=players, games=100, seed=SEED, save=folder
            )
            records = [cardsleuth.read_record(file) for file in sorted(Path(folder).iterdir())]
        found = [cardsleuth.plan(cardsleuth.take_view(record)) for record in records]
        chances = [plan.wins / plan.worlds for plan in found]
        solve, plan = (
            max(process_seconds([*CARDSLEUTH, command, "-"], r.text) for r in records[:5])
            for command in ("solve", "plan")
        )
        favourite = fmean(plan.favourite_wins / plan.worlds for plan in found)
        spoken = f"{fmean(chances):.3f} ± {Z * stdev(chances) / sqrt(len(chances)):.3f}"
        row(name, f"{favourite:.3f}", spoken, f"{plan / solve:.2f}")


def playtests() -> None:
    header("80 saved games of", "`review` names", "Time")
    for rung in QUICK_RUNGS:
        with TemporaryDirectory() as folder:
            played(rung, games=80, save=folder)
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
    parts = {part.__name__: part for part in (speed, ties, ladder, plans, playtests, balance)}
    for name in [word for word in sys.argv[1:] if not word.isdigit()] or parts:
        parts[name]()
