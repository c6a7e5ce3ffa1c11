"""The three engines on the same Flower positions, and the commands as whole processes."""

import subprocess
import time
from functools import partial
from math import log
from random import Random
from statistics import median

from benchmarks.measure import (
    CARDSLEUTH,
    EMPTY_TYPER,
    header,
    machine,
    peak_mb,
    process_seconds,
    resident_mb,
    row,
    seconds,
)
from cardsleuth.engines.count import Engine, count, lister
from cardsleuth.model.position import Position
from tests.flower.games import standard_game

OPENING = "game flower regular 5\n"


def listing_seconds(engine: Engine, position: Position) -> float:
    engine_module = lister(engine)
    return seconds(lambda: sum(1 for _ in engine_module.list_worlds(position)))


def engines() -> None:
    rng = Random(1)
    positions = [standard_game(rng).view().position for _ in range(600)]
    sized = [(count(position).worlds, position) for position in positions]
    header("Worlds", "Counter", "CP-SAT", "python-constraint2", "CP-SAT / counter")
    for target in (100, 1_000, 10_000, 100_000, 500_000):
        worlds, position = min(sized, key=lambda pair: abs(log(pair[0] / target)))
        counter = seconds(partial(count, position), 21)
        cpsat, csp = listing_seconds("cpsat", position), listing_seconds("csp", position)
        times = (f"{time * 1000:,.1f} ms" for time in (counter, cpsat, csp))
        row(f"{worlds:,}", *times, f"{cpsat / counter:,.0f}")


def solve_process() -> None:
    command = [*CARDSLEUTH, "solve", "-"]
    pairs = [(process_seconds(EMPTY_TYPER), process_seconds(command, OPENING)) for _ in range(21)]
    empty, solve = (median(times) for times in zip(*pairs, strict=True))
    header("Empty Typer command", "`solve`", "Ratio", "Peak memory")
    memory = peak_mb(["solve", "-"], OPENING)
    row(
        f"{empty * 1000:.0f} ms",
        f"{solve * 1000:.0f} ms",
        f"{solve / empty:.2f}",
        f"{memory:.0f} MB",
    )


def worlds_process() -> None:
    header("`worlds` rows", "After", "Memory")
    start = time.perf_counter()
    pipe = subprocess.PIPE
    with subprocess.Popen([*CARDSLEUTH, "worlds", "-"], stdin=pipe, stdout=pipe) as process:
        assert process.stdin
        assert process.stdout
        process.stdin.write(OPENING.encode())
        process.stdin.close()
        for rows, _ in enumerate(process.stdout, -2):
            if rows in (1, 100_000, 300_000, 600_000):
                elapsed = time.perf_counter() - start
                row(f"{rows:,}", f"{elapsed:.1f} s", f"{resident_mb(process.pid):.0f} MB")
            if rows == 600_000:
                break


if __name__ == "__main__":
    print(machine())
    solve_process()
    engines()
    worlds_process()
