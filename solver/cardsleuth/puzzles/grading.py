"""Whether a puzzle has one answer, and how hard it is."""

from dataclasses import dataclass
from typing import Any

from cardsleuth.explain.lines import follows
from cardsleuth.games.guardians.deck import GuardiansDeck
from cardsleuth.model.clues import Within
from cardsleuth.model.proof import Proof
from cardsleuth.puzzles.puzzle import HardPart, Puzzle, cards_of, hard_part_of, only_answer
from cardsleuth.puzzles.score import Measures
from cardsleuth.reading.view import NamedWorld, View, json_heading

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

    @property
    def hard_part(self) -> HardPart | None:
        """Returns where the solution is hardest, or None unless the puzzle is unique and takes a step."""
        return hard_part_of(self.proof) if self.proof else None

    def to_json(self) -> dict[str, Any]:
        """Returns the object that `puzzle grade --json` prints."""
        answer = self.answer[self.goal[0]] if self.answer and len(self.goal) == 1 else self.answer
        found = {"goal": list(self.goal), "unique": self.unique, "answer": answer}
        found |= {"difficulty": self.difficulty, "redundant": list(self.redundant)}
        if self.proof and self.measures:
            score = {
                "score": self.measures.score,
                "measures": vars(self.measures) | {"note": UNTESTED},
                "hard_part": vars(part) | {"steps": list(part.steps)}
                if (part := self.hard_part)
                else None,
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


def grade_of(puzzle: Puzzle) -> Grade:
    # OR-Tools loads only here: making a puzzle and solving one do not need it.
    from cardsleuth.engines import cpsat

    view, position = puzzle.view, puzzle.view.position
    world = cpsat.find_world(position)
    assert world is not None
    answer = cards_of(world, puzzle.slots)
    for part in answer:
        if other := cpsat.find_world(position.plus(Within(part.slot, ~part.cards))):
            # No clue can choose between cards that the deck does not tell apart.
            deck, card = view.deck, world[part.slot]
            if isinstance(deck, GuardiansDeck) and deck.look_alikes(card) != part.cards:
                deck.require(f"Telling one {deck.faces[card].guardian} from another")
            fixing = (
                line
                for line, clues in puzzle.voice.possible_clues()
                if only_answer(position.plus(*clues), puzzle.slots)
            )
            solutions = (view.named(world), view.named(other))
            return Grade(view, puzzle.goal, solutions=solutions, unique_with=tuple(fixing))
    lines, proof = set(position.lines), puzzle.proof
    spare = (
        n
        for n in sorted(lines)
        if n not in proof.lines or follows(position.keeping(lines - {n}), answer)
    )
    cards = {place: view.named(world)[place] for place in puzzle.goal}
    return Grade(view, puzzle.goal, cards, proof, puzzle.measures, tuple(spare))
