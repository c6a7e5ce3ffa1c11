"""The scores and lengths of new puzzles, and the time to make and to grade one, engines loaded."""

from statistics import median, quantiles
from time import perf_counter

import cardsleuth
from benchmarks.measure import header, machine, row
from cardsleuth.model.proof import TIERS

PUZZLES = 50


def main() -> None:
    print(machine())
    cardsleuth.grade(cardsleuth.take_view(cardsleuth.new_puzzle()))
    times = ("Make, median", "Worst", "Grade, median", "Worst")
    header("Game", "Tier", "Score quartiles", "Steps, median", "Most", *times)
    for game in ("flower", "guardians"):
        for tier in TIERS:
            row(game.title(), tier, *_figures(game, tier))


def _figures(game: str, tier: str) -> list[str]:
    scores, steps, making, grading = [], [], [], []
    for number in range(1, PUZZLES + 1):
        start = perf_counter()
        record = cardsleuth.new_puzzle(game, difficulty=tier, seed=2, number=number)
        made = perf_counter()
        measures = cardsleuth.grade(cardsleuth.take_view(record)).measures
        grading.append(perf_counter() - made)
        making.append(made - start)
        assert measures
        scores.append(measures.score)
        steps.append(measures.steps)
    return [
        ", ".join(f"{score:.1f}" for score in quantiles(scores)),
        *(f"{figure(steps):g}" for figure in (median, max)),
        *(f"{f(times) * 1000:,.0f} ms" for times in (making, grading) for f in (median, max)),
    ]


if __name__ == "__main__":
    main()
