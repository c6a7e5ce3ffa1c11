"""What `puzzle calibrate` finds on simulated solvers whose truth is known."""

from dataclasses import replace
from math import exp, log
from random import Random
from statistics import fmean
from typing import NamedTuple

from benchmarks.measure import header, row
from cardsleuth.lab.attempts import Scored, TimedAttempt, sifted
from cardsleuth.lab.calibration import calibration_of, spearman

RUNS = 200
PLANTED = "p0"


class Study(NamedTuple):
    puzzles: int
    solvers: int
    share_tried: float


class Outcome(NamedTuple):
    order: float
    link: bool
    named: set[str]


def outcome(study: Study, seed: int, factor: float = 1, *, shuffled: bool = False) -> Outcome:
    """One puzzle takes `factor` times as long as its score says."""
    rng = Random(seed)
    scores = {f"p{n}": rng.uniform(10, 55) for n in range(study.puzzles)}
    truth = {name: log(60) + 0.045 * (s - 10) + rng.gauss(0, 0.2) for name, s in scores.items()}
    truth[PLANTED] += log(factor)
    attempts: list[TimedAttempt] = []
    for solver in range(study.solvers):
        pace = rng.gauss(0, 0.5)
        for name in (name for name in truth if rng.random() < study.share_tried):
            needed, patience = (
                exp(truth[name] + pace + rng.gauss(0, 0.4)),
                600 * exp(rng.gauss(0, 0.3)),
            )
            seconds, solved = min(needed, patience), needed < patience
            attempts.append(TimedAttempt(len(attempts), name, f"s{solver}", seconds, solved, False))
    if shuffled:
        others = zip(attempts, rng.sample(attempts, len(attempts)), strict=True)
        attempts = [
            replace(one, seconds=other.seconds, solved=other.solved) for one, other in others
        ]
    found = calibration_of(sifted(attempts)[0], {n: Scored("", s, True) for n, s in scores.items()})
    order = spearman([truth[p.name] for p in found.puzzles], [p.seconds for p in found.puzzles])
    assert order
    named = {puzzle.name for puzzle in found.puzzles if puzzle.proved}
    return Outcome(order.value, found.verdict in ("agrees", "disagrees"), named)


def main() -> None:
    header("Puzzles, solvers, share tried", "Order", "Harder", "Easier", "False alarm", "Shuffled")
    for study in (Study(8, 5, 1), Study(20, 12, 0.7), Study(40, 20, 0.5)):
        plain = [outcome(study, seed) for seed in range(RUNS)]
        shares = (
            *(
                fmean(PLANTED in outcome(study, s, factor).named for s in range(RUNS))
                for factor in (4, 1 / 4)
            ),
            fmean(bool(one.named) for one in plain),
            fmean(outcome(study, seed, shuffled=True).link for seed in range(RUNS)),
        )
        name = f"{study.puzzles}, {study.solvers}, {study.share_tried:.0%}"
        row(name, f"{fmean(one.order for one in plain):.2f}", *(f"{share:.0%}" for share in shares))


if __name__ == "__main__":
    main()
