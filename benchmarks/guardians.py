"""The Guardians counter on random legal games of 2 to 5 players."""

from functools import partial
from random import Random
from statistics import median

import cardsleuth
from benchmarks.measure import empty_typer_seconds, header, machine, peak_mb, row, seconds
from cardsleuth.engines.count import count
from tests.guardians.games import play

GAMES = 8
SAMPLE = cardsleuth.built_in_deck("guardians")


def position_times(players: int, table_noted: bool) -> list[float]:
    """The counter's time after every line of some 60-turn games."""
    times = []
    for seed in range(GAMES):
        game = play(Random(seed), players, 60, table_noted=table_noted)
        for at in range(players + 3, len(game.lines) + 1):
            view = game.view(at)
            job = partial(count, view.position, [*view.questions.values()])
            # The faster of two, because the worst of thousands would else be the machine's noise.
            times.append(min(seconds(job), seconds(job)))
    return times


def solve_text(text: str) -> str:
    try:
        cardsleuth.solve(cardsleuth.take_view(cardsleuth.parse_record(text, deck=SAMPLE)))
    except cardsleuth.LimitError:
        return "refused"
    return "exact"


def main() -> None:
    empty = empty_typer_seconds()
    print(f"{machine()}. An empty Typer command takes {empty * 1000:.0f} ms.")
    header(
        "Players",
        "Median",
        "Worst",
        "Worst / empty command",
        "Worst, table not noted",
        "600 / 60 turns",
    )
    for players in range(2, 6):
        noted, unnoted = position_times(players, True), position_times(players, False)
        short, long = (
            seconds(partial(solve_text, play(Random(0), players, turns).text), 9)
            for turns in (60, 600)
        )
        times = (f"{time * 1000:.1f} ms" for time in (median(noted), max(noted)))
        row(
            players,
            *times,
            f"{max(noted) / empty:.3f}",
            f"{max(unnoted) * 1000:.0f} ms",
            f"{long / short:.1f}",
        )


def next_to_nothing_noted() -> None:
    header("Turns, nothing noted", "Result", "Time", "Peak memory")
    for turns in (8, 12, 16, 60, 200):
        # Only the yeses: every no would narrow the cards, and make the count easier.
        text = play(Random(1), 2, turns, noted=0, only_yes=True).text
        results: list[str] = []
        time = seconds(lambda: results.append(solve_text(text)))  # noqa: B023
        memory = peak_mb(["solve", "-", "--deck", "built-in", "--json"], text)
        row(turns, results[0], f"{time:.1f} s", f"{memory:.0f} MB")


if __name__ == "__main__":
    main()
    next_to_nothing_noted()
