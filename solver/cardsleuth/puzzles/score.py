"""A finer measure of a worked solution than its tier."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from cardsleuth.model.proof import TIERS, Step


@dataclass(frozen=True)
class Measures:
    """`hardest`: 1 to 4 by tier, and 1 more for each nested supposition. `depth`: the longest chain of
    steps that rest on each other. `open_steps`: how many steps can be taken next, on average.
    """

    hardest: int
    steps: int
    depth: int
    open_steps: float

    @property
    def score(self) -> float:
        """Returns the measures as one number, higher for a harder puzzle."""
        return round(10 * self.hardest + self.steps / 2 + self.depth + 10 / self.open_steps, 1)


def measures_of(steps: Sequence[Step]) -> Measures:
    depths: dict[int, int] = {}
    for step in steps:
        depths[step.number] = 1 + max((depths[number] for number in step.steps), default=0)
    ready = [
        sum(max(later.steps, default=0) < step.number for later in steps[step.number - 1 :])
        for step in steps
    ]
    hardest = max(
        (1 + TIERS.index(s.tier) + max(s.depth - 1, 0) * s.supposes for s in steps), default=1
    )
    return Measures(
        hardest, len(steps), max(depths.values(), default=0), round(fmean(ready or [1]), 2)
    )
