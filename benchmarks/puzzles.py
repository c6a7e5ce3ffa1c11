"""The time to make a puzzle of each tier, and to grade it with the engines loaded."""

from statistics import median
from time import perf_counter

import cardsleuth
from benchmarks.measure import header, machine, row
from cardsleuth.model.proof import TIERS

PUZZLES = 15


def main() -> None:
    print(machine())
    cardsleuth.grade(cardsleuth.take_view(cardsleuth.new_puzzle()))
    header("Game", "Tier", "Make, median", "Worst", "Grade, median", "Worst")
    for game in ("flower", "guardians"):
        for tier in TIERS:
            making, grading = [], []
            for number in range(1, PUZZLES + 1):
                start = perf_counter()
                record = cardsleuth.new_puzzle(game, difficulty=tier, seed=2, number=number)
                made = perf_counter()
                cardsleuth.grade(cardsleuth.take_view(record))
                making.append(made - start)
                grading.append(perf_counter() - made)
            figures = (f(times) for times in (making, grading) for f in (median, max))
            row(game.title(), tier, *(f"{time * 1000:,.0f} ms" for time in figures))


if __name__ == "__main__":
    main()
