"""New puzzles' scores and lengths, and what it takes to make, grade and fix one, engines loaded."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from statistics import median, quantiles
from time import process_time
from typing import NamedTuple

import cardsleuth
from benchmarks.measure import header, machine, row
from cardsleuth import Record
from cardsleuth.model.proof import TIERS
from cardsleuth.puzzles.puzzle import draft_grade
from cardsleuth.records.record import with_lines

PUZZLES, TO_FIX = 50, 30
GAMES = ("flower", "guardians")


class Made(NamedTuple):
    record: Record
    score: float
    steps: int
    making: float
    grading: float


def made(game: str, tier: str, number: int) -> Made:
    start = process_time()
    record = cardsleuth.new_puzzle(game, difficulty=tier, seed=2, number=number)
    middle = process_time()
    measures = cardsleuth.grade(cardsleuth.take_view(record)).measures
    assert measures
    return Made(record, measures.score, measures.steps, middle - start, process_time() - middle)


def milliseconds(times: Sequence[float]) -> list[str]:
    return [f"{figure(times) * 1000:,.0f} ms" for figure in (median, max)]


def tiers(puzzles: dict[str, dict[str, list[Made]]]) -> None:
    times = ("Make, median", "Worst", "Grade, median", "Worst")
    header("Game", "Tier", "Score quartiles", "Steps, median", "Most", *times)
    apart = True
    for game, by_tier in puzzles.items():
        middles = {tier: quantiles(one.score for one in some) for tier, some in by_tier.items()}
        apart &= all(lower[-1] < higher[0] for lower, higher in pairwise(middles.values()))
        for tier, some in by_tier.items():
            row(
                *(game.title(), tier, ", ".join(f"{score:.1f}" for score in middles[tier])),
                *(f"{figure([one.steps for one in some]):g}" for figure in (median, max)),
                *milliseconds([one.making for one in some]),
                *milliseconds([one.grading for one in some]),
            )
    print(f"\nThe tiers' middle halves {'do not overlap' if apart else 'OVERLAP'}.")


def loosened(record: Record, rng: Random) -> Record:
    """Without one to three clues, or as many more as it takes to leave several answers."""
    lines = cardsleuth.take_view(record).clue_lines
    least = min(rng.randint(1, 3), len(lines))
    for gone, line in enumerate(rng.sample(lines, len(lines)), 1):
        record = with_lines(record, {line: ""})
        if gone >= least and not draft_grade(cardsleuth.take_view(record)).unique:
            break
    return record


def to_fix(by_tier: dict[str, list[Made]]) -> Iterator[tuple[str, Record, str]]:
    """Each with its fault, and the answer that its author meant."""
    rng = Random(0)
    for at in range(TO_FIX):
        fault = "too hard" if at % 2 else "loose"
        record = by_tier[TIERS[2 + at // 2 % 2] if at % 2 else TIERS[at // 2 % 4]][at].record
        answer = draft_grade(cardsleuth.take_view(record)).answer or {}
        typed = ",".join(map(str, answer.values()))
        yield fault, record if at % 2 else loosened(record, rng), typed


def fixes(puzzles: dict[str, dict[str, list[Made]]]) -> None:
    figures = ("Fixed to medium", "Lines changed, median", "Most", "Fix, median", "Worst")
    header("Game", "Fault", *figures, "Fix / make", "Verdict, median", "Worst")
    for game, by_tier in puzzles.items():
        making, cases = median(one.making for one in by_tier["medium"]), [*to_fix(by_tier)]
        for fault in ("loose", "too hard"):
            sizes, times, verdicts = [], [], []
            for record, answer in (case[1:] for case in cases if case[0] == fault):
                verdicts.append(verdict_seconds(record))
                start = process_time()
                found = cardsleuth.fix(record, difficulty="medium", answer=answer)
                times.append(process_time() - start)
                sizes += [fix.size for fix in found.fixes[:1]]
            row(
                *(game.title(), fault, f"{len(sizes)} of {len(times)}"),
                *(f"{figure(sizes):g}" for figure in (median, max)),
                *(*milliseconds(times), f"{median(times) / making:.1f}", *milliseconds(verdicts)),
            )


def verdict_seconds(record: Record) -> float:
    """What an editor shows after each change."""
    start = process_time()
    grade = draft_grade(view := cardsleuth.take_view(record))
    _ = view.clues_read, grade.answers, grade.difficulty, grade.hard_part, grade.redundant
    return process_time() - start


def main() -> None:
    print(machine())
    cardsleuth.grade(cardsleuth.take_view(cardsleuth.new_puzzle()))
    puzzles: dict[str, dict[str, list[Made]]] = {
        game: {tier: [made(game, tier, n) for n in range(1, PUZZLES + 1)] for tier in TIERS}
        for game in GAMES
    }
    tiers(puzzles)
    fixes(puzzles)


if __name__ == "__main__":
    main()
