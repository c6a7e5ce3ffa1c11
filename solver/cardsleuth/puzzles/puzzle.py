"""A view taken as a puzzle: its answer, its solution, and hints along the way."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from cardsleuth.engines.search import find_world
from cardsleuth.explain.hints import Hint, hint_along, hint_for
from cardsleuth.explain.lines import easiest_argument, follows
from cardsleuth.explain.proof import proof_of
from cardsleuth.explain.reasoner import TECHNIQUES
from cardsleuth.games.catalogue import voice_of
from cardsleuth.model.clues import Within, World
from cardsleuth.model.position import Position
from cardsleuth.model.proof import TIERS, Proof, Step
from cardsleuth.puzzles.goal import goal_slots
from cardsleuth.puzzles.score import Measures, measures_of
from cardsleuth.reading.view import View

_RANKS = {technique.name: rank for rank, technique in enumerate(TECHNIQUES)}


@dataclass(frozen=True)
class HardPart:
    """The `steps` of a solution that use its hardest `technique`, and the `place` that they settle."""

    steps: tuple[int, ...]
    technique: str
    place: str


def cards_of(world: World, slots: Sequence[int]) -> tuple[Within, ...]:
    return tuple(Within(slot, 1 << world[slot]) for slot in slots)


def only_answer(position: Position, slots: Sequence[int]) -> tuple[Within, ...] | None:
    world = find_world(position)
    return answer if world and follows(position, answer := cards_of(world, slots)) else None


def hard_part_of(proof: Proof) -> HardPart | None:
    """The first use of the hardest technique, or else the longest supposition."""
    steps = proof.steps

    def hardness(step: Step) -> tuple[int, int, int]:
        return TIERS.index(step.tier), len(_span(steps, step)), _RANKS.get(step.technique, -1)

    key = max((step for step in steps if not step.depth), key=hardness, default=None)
    return HardPart(_span(steps, key), key.technique, next(iter(key.conclusion))) if key else None


def _span(steps: Sequence[Step], last: Step) -> tuple[int, ...]:
    """A step, after those of the supposition that it closes."""
    opening = (n for n in last.steps if steps[n - 1].supposes and steps[n - 1].depth > last.depth)
    return tuple(range(min(opening, default=last.number), last.number + 1))


class Puzzle:
    """The view must have a world. All but `answer`, `is_right` and `hint` need a unique puzzle."""

    def __init__(self, view: View, goal: str = "") -> None:
        self.view, self.voice = view, voice_of(view)
        self.slots = goal_slots(self.voice, goal)
        self.goal = tuple(self.voice.places[slot] for slot in self.slots)

    @cached_property
    def answer(self) -> tuple[Within, ...] | None:
        return only_answer(self.view.position, self.slots)

    @cached_property
    def proof(self) -> Proof:
        assert self.answer
        return proof_of(easiest_argument(self.view.position, self.answer), self.answer, self.voice)

    @cached_property
    def measures(self) -> Measures:
        assert self.answer
        return measures_of(self.view.position, self.answer, len(self.proof.steps))

    @property
    def technique(self) -> str:
        """That of the hard part."""
        return part.technique if (part := hard_part_of(self.proof)) else ""

    def is_right(self, place: str, card: int) -> bool:
        """Only if the clues prove it, so that a lucky guess at a card that they leave open is not."""
        return follows(self.view.position, Within(self.view.slots[place], 1 << card))

    def hint(self, number: int) -> Hint:
        """The hints run through the whole solution, where a game's stop at the next card."""
        if self.answer and self.proof.steps:
            return hint_along(self.voice, self.proof.steps, number)
        return hint_for(self.voice, None, number)
