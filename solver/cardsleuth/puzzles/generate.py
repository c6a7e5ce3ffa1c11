"""Makes a puzzle by taking clues away from a deal for as long as its tier can still solve it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from time import monotonic

from cardsleuth.explain.lines import follows
from cardsleuth.explain.reasoner import Reasoner, reached
from cardsleuth.model.clues import Clue, Within, World
from cardsleuth.model.errors import LimitError
from cardsleuth.model.position import Position
from cardsleuth.model.proof import TIERS, Tier

SECONDS = 20


@dataclass(frozen=True)
class Draft:
    """A deal: the lines that always stand, what they tell, and true `clue` lines to choose from."""

    lines: list[str]
    position: Position
    clues: dict[str, Sequence[Clue]]
    world: World
    goal: Sequence[int]

    def solved_by(self, chosen: Sequence[str], tier: Tier) -> bool:
        position = self.position.plus(*(clue for line in chosen for clue in self.clues[line]))
        goal = tuple(Within(slot, 1 << self.world[slot]) for slot in self.goal)
        if tier == "fiendish":
            return follows(position, goal)
        return reached(goal, Reasoner(position).deduce(tier, lambda left: reached(goal, left))[1])


def generate(draft_of: Callable[[Random], Draft], tier: Tier, rng: Random) -> list[str]:
    """The clock only decides when to give up, so a seed gives the same puzzle on any machine."""
    deadline, rank = monotonic() + SECONDS, TIERS.index(tier)
    while monotonic() < deadline:
        draft = draft_of(rng)
        chosen = list(draft.clues)
        if not draft.solved_by(chosen, tier):
            continue
        for line in rng.sample(chosen, len(chosen)):
            if monotonic() > deadline:
                break
            if draft.solved_by(fewer := [other for other in chosen if other != line], tier):
                chosen = fewer
        else:
            if chosen and not (rank and draft.solved_by(chosen, TIERS[rank - 1])):
                return draft.lines + chosen
    raise LimitError(
        f"No {tier} puzzle was found in {SECONDS} seconds; this setup and deck may have none.",
        "Choose another difficulty or setup.",
        "no_puzzle",
    )
