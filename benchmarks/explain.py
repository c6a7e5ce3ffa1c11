"""Proofs and repairs on random positions, and the explaining commands as whole processes."""

from collections import Counter
from collections.abc import Callable
from random import Random
from statistics import median

from benchmarks.measure import CARDSLEUTH, header, machine, percentile, process_seconds, row
from cardsleuth.catalogue import voice_of
from cardsleuth.explain.reasoner import Reasoner, lean_argument, tier_of
from cardsleuth.explain.verdicts import proof_of
from cardsleuth.model.cards import lowest
from cardsleuth.model.proof import TIERS
from cardsleuth.records.heading import holding
from cardsleuth.records.view import View
from tests.engines.positions import flower_view, forced, guardians_view, is_the_true_line, planted

POSITIONS = 1000
PROCESSES = 20
GAMES: dict[str, Callable[[Random], View]] = {
    "Flower": flower_view,
    "Guardians": guardians_view,
}


def proofs() -> None:
    header("Game", "Forced cards", *TIERS, "Unexplained", "Median steps", "Longest")
    for name, make in GAMES.items():
        rng, tiers, lengths = Random(1), Counter[str](), []
        for view in (make(rng) for _ in range(POSITIONS)):
            for goal in forced(view):
                uses = Reasoner(view.position).argument(goal)
                tiers["none" if uses is None else tier_of(uses)] += 1
                lean = lean_argument(view.position, goal)
                lengths.append(len(proof_of(lean, goal, voice_of(view)).steps))
        shares = (f"{tiers[tier] / tiers.total():.1%}" for tier in TIERS)
        row(
            name, f"{tiers.total():,}", *shares, tiers["none"], f"{median(lengths):g}", max(lengths)
        )


def repairs() -> None:
    header("Game", "Mistakes", "True line listed", "First", "In the first three", "Median repairs")
    for name, make in GAMES.items():
        rng, ranks, sizes = Random(2), [], []
        for view in (make(rng) for _ in range(POSITIONS)):
            if mistake := planted(view, rng):
                wrong, line, error = mistake
                true = (
                    rank
                    for rank, repair in enumerate(error.repairs, 1)
                    if repair.line == line and is_the_true_line(view, repair, wrong)
                )
                ranks.append(next(true, 0))
                sizes.append(len(error.repairs))
        shares = (f"{sum(0 < r <= most for r in ranks) / len(ranks):.0%}" for most in (10**9, 1, 3))
        row(name, len(ranks), *shares, f"{median(sizes):g}")


def processes() -> None:
    header("Game", "`solve`", "`check` / `solve`", "`hint` / `solve`", "Contradiction / `solve`")
    for name, make in GAMES.items():
        rng = Random(3)
        times: list[list[float]] = []
        while len(times) < PROCESSES:
            view = make(rng)
            if (goals := forced(view)) and (mistake := planted(view, rng)):
                goal, voice = rng.choice(goals), voice_of(view)
                claim = f"{voice.places[goal.slot]} {view.card(lowest(goal.cards))}"
                seat = [] if view.name == "public" else ["--seat", view.name]
                jobs = (
                    (["solve", "-"], view),
                    (["check", "-", claim], view),
                    (["hint", "-"], view),
                    (["solve", "-"], mistake[0]),
                )
                texts = ((c, holding(v.record, v.deck).text) for c, v in jobs)
                times.append([process_seconds([*CARDSLEUTH, *c, *seat], t) for c, t in texts])
        solve, *others = (percentile(column, 0.95) for column in zip(*times, strict=True))
        row(name, f"{solve * 1000:.0f} ms", *(f"{time / solve:.2f}" for time in others))


if __name__ == "__main__":
    print(machine())
    proofs()
    repairs()
    processes()
