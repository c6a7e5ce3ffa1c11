"""Whether a puzzle has one answer, and how hard it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cardsleuth.engines.search import find_world
from cardsleuth.explain.lines import follows
from cardsleuth.explain.proof import proof_of
from cardsleuth.explain.reasoner import Reasoner
from cardsleuth.explain.voice import Voice
from cardsleuth.model.clues import Within, World
from cardsleuth.model.position import Position
from cardsleuth.model.proof import Proof
from cardsleuth.puzzles.score import Measures, measures_of
from cardsleuth.reading.view import NamedWorld, View, json_heading
from cardsleuth.reading.words import words_of

UNTESTED = "The score has not been tested on people."


@dataclass(frozen=True)
class Grade:
    """A unique puzzle has an `answer` by place, a `proof`, its `measures` and its `redundant` lines.

    Any other has two `solutions` that differ in the goal, and `unique_with`: the lines that would
    each, added alone, leave one answer.
    """

    view: View
    goal: tuple[str, ...]
    answer: NamedWorld | None = None
    proof: Proof | None = None
    measures: Measures | None = None
    redundant: tuple[int, ...] = ()
    solutions: tuple[NamedWorld, ...] = ()
    unique_with: tuple[str, ...] = ()

    @property
    def unique(self) -> bool:
        """Returns whether every world gives the goal the same cards."""
        return self.answer is not None

    @property
    def difficulty(self) -> str | None:
        """Returns the tier, or None unless the puzzle is unique."""
        return self.proof.tier if self.proof else None

    @property
    def score(self) -> float | None:
        """Returns the score, or None unless the puzzle is unique."""
        return self.measures.score if self.measures else None

    def to_json(self) -> dict[str, Any]:
        """Returns the object that `puzzle grade --json` prints."""
        answer = self.answer[self.goal[0]] if self.answer and len(self.goal) == 1 else self.answer
        found = {"goal": list(self.goal), "unique": self.unique, "answer": answer}
        found |= {"difficulty": self.difficulty, "redundant": list(self.redundant)}
        if self.proof and self.measures:
            score = {
                "score": self.measures.score,
                "measures": vars(self.measures) | {"note": UNTESTED},
            }
            return (
                json_heading(self.view) | found | score | {"steps": self.proof.to_json()["steps"]}
            )
        more = {
            "steps": [],
            "solutions": list(self.solutions),
            "unique_with": list(self.unique_with),
        }
        return json_heading(self.view) | found | more


def grade_of(voice: Voice, goal: str) -> Grade:
    # OR-Tools loads only here: making a puzzle does not need it.
    from cardsleuth.engines import cpsat

    view, position = voice.view, voice.view.position
    slots = _goal_slots(voice, goal)
    places = tuple(voice.places[slot] for slot in slots)
    world = cpsat.find_world(position)
    assert world is not None
    for part in _answer(world, slots):
        if other := cpsat.find_world(position.plus(Within(part.slot, ~part.cards))):
            fixing = (
                line
                for line, clues in voice.possible_clues()
                if _is_unique(position.plus(*clues), slots)
            )
            solutions = (view.named(world), view.named(other))
            return Grade(view, places, solutions=solutions, unique_with=tuple(fixing))
    answer, lines = _answer(world, slots), set(position.lines)
    uses = Reasoner(position).argument(answer)
    assert uses is not None
    proof = proof_of(uses, answer, voice)
    spare = (
        n
        for n in sorted(lines)
        if n not in proof.lines or follows(position.keeping(lines - {n}), answer)
    )
    cards = {voice.places[slot]: view.card(world[slot]) for slot in slots}
    return Grade(view, places, cards, proof, measures_of(proof.steps), tuple(spare))


def _goal_slots(voice: Voice, goal: str) -> list[int]:
    words = voice.view.seats.joined(words_of(goal))
    if words in (["all"], ["every"], ["every", "card"]):
        return list(voice.places)
    return voice.wanted() if words in ([], ["hand"]) else [*dict.fromkeys(map(voice.slot, words))]


def _answer(world: World, slots: Sequence[int]) -> tuple[Within, ...]:
    return tuple(Within(slot, 1 << world[slot]) for slot in slots)


def _is_unique(position: Position, slots: Sequence[int]) -> bool:
    world = find_world(position)
    return world is not None and follows(position, _answer(world, slots))
