"""Guardians records with gaps, and with a wrong place in a move."""

from random import Random
from statistics import median

from benchmarks.measure import CARDSLEUTH, EMPTY_TYPER, ROOT, header, machine, process_seconds, row
from tests.guardians.games import play
from tests.guardians.gap_games import misplaced, rank_of_the_true_line, with_gaps

GAMES = 6
MISTAKES = 200


def best_of_three(command: list[str], text: str = "") -> float:
    return min(process_seconds(command, text) for _ in range(3))


def solving() -> None:
    header("Players", "Gaps in 60 turns, median", "`solve` / empty command, median", "Worst")
    for players in range(2, 6):
        texts = [
            with_gaps(Random(n), players, 60, following=n % 3 * 0.3).text + "deck built-in"
            for n in range(GAMES)
        ]
        ratios = [
            best_of_three([*CARDSLEUTH, "solve", "-"], t) / best_of_three(EMPTY_TYPER)
            for t in texts
        ]
        gaps = median(text.count("missed") for text in texts)
        row(players, f"{gaps:g}", f"{median(ratios):.2f}", f"{max(ratios):.2f}")


def repairing() -> None:
    header("Record", "Wrong places", "True line listed", "First", "In the first three")
    for name, make in (("Every move", play), ("With gaps", with_gaps)):
        rng, ranks = Random(4), list[int]()
        while len(ranks) < MISTAKES:
            view = make(rng, rng.randint(2, 5), rng.randint(3, 16)).view()
            if mistake := misplaced(rng, view):
                ranks.append(rank_of_the_true_line(view, *mistake) or 0)
        row(
            name,
            len(ranks),
            *(f"{sum(0 < r <= n for r in ranks) / len(ranks):.0%}" for n in (10**9, 1, 3)),
        )


def next_to_nothing_noted() -> None:
    text = (ROOT / "tests/cases/faults/sparse-guardians.game").read_text()
    solve, played, reviewed = (
        process_seconds([*CARDSLEUTH, c, "-"], text) for c in ("solve", "play", "review")
    )
    header("`solve` refuses after", "`play` / `solve`", "`review` / `solve`")
    row(f"{solve:.1f} s", f"{played / solve:.2f}", f"{reviewed / solve:.2f}")


if __name__ == "__main__":
    print(machine())
    solving()
    repairing()
    next_to_nothing_noted()
