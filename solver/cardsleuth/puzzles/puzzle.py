"""A view taken as a puzzle: what it asks for, its answer, its grade, and one solver's work on it."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

from cardsleuth.catalogue import voice_of
from cardsleuth.engines.narrowing import possible_cards
from cardsleuth.engines.search import find_world
from cardsleuth.explain.hints import Hint, hint_for, hint_from
from cardsleuth.explain.reasoner import TECHNIQUES, easiest_argument, follows
from cardsleuth.explain.verdicts import proof_of
from cardsleuth.explain.voice import Voice
from cardsleuth.guardians.deck import GuardiansDeck
from cardsleuth.model.cards import CardSet, card_set, lowest, members, union
from cardsleuth.model.errors import CardsleuthError
from cardsleuth.model.phrases import capitalised, counted, listed
from cardsleuth.model.position import Out, Position, Within, World
from cardsleuth.model.proof import TIERS, Proof, Step
from cardsleuth.puzzles.lessons import explained
from cardsleuth.puzzles.score import Measures, measures_of
from cardsleuth.records.view import NamedWorld, View, json_heading
from cardsleuth.records.words import words_of

# What a puzzle asks for.

_EVERY_CARD = "every card"


def goal_slots(voice: Voice, goal: str) -> list[int]:
    """With no `goal`, the one that a puzzle's title gives, or else the game's own."""
    if not goal and (titled := re.match(r"puzzle\b.*: find (.+)", voice.view.record.title, re.I)):
        with suppress(CardsleuthError):
            return goal_slots(voice, titled[1].rstrip("."))
    words = [word for word in voice.view.seats.joined(words_of(goal)) if word != "and"]
    if " ".join(words) in ("all", "every", _EVERY_CARD):
        return list(voice.places)
    return voice.wanted() if words in ([], ["hand"]) else [*dict.fromkeys(map(voice.slot, words))]


def task_in_title(voice: Voice, slots: list[int]) -> str:
    """Words that `goal_slots` reads back, so that a puzzle's file needs no `--goal`."""
    if slots != voice.wanted():
        places = [voice.places[slot] for slot in slots]
        return f"find {_EVERY_CARD if len(slots) == len(voice.places) else listed(places)}"
    if voice.view.record.game == "flower":
        return "which card is the Secret Flower?"
    return f"what does seat {voice.view.name} hold?"


def task(voice: Voice, slots: list[int]) -> str:
    everything = len(slots) == len(voice.places)
    return f"Find {_EVERY_CARD if everything else listed(map(voice.place, slots))}."


def file_stem(game: str, tier: str, seed: int, number: int) -> str:
    """A made puzzle's name, on the page and on the disk alike, so that `calibrate` can match them."""
    return f"{game}-{tier}-{seed}-{number:03}"


# A view taken as a puzzle: its answer, its solution, and hints along the way.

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

    @cached_property
    def possible(self) -> list[CardSet]:
        return possible_cards(self.view.position, find_world)

    def hint(self, number: int) -> Hint:
        """For a solver who has taken in the hints before it, and has found nothing else."""
        if self.view.position.earlier:
            return hint_for(self.voice, None, number)
        marks = frozenset[str]()
        for at in range(1, number + 1):
            hint, marks = Attempt(self, marks).hint(at)
            if not hint.more:
                break
        return hint


# One solver's work on a puzzle. It is all in a game's marks, so the puzzle's lines never change.

Pencil: TypeAlias = Literal["", "crossed", "ringed"]
_NEXT: dict[Pencil, Pencil] = {"": "crossed", "crossed": "ringed", "ringed": ""}


class Attempt:
    def __init__(self, puzzle: Puzzle, marks: frozenset[str]) -> None:
        self.puzzle, self._view, self._marks = puzzle, puzzle.view, marks

    @cached_property
    def given(self) -> dict[str, int]:
        """The cards that lie face up from the start."""
        told = (clue for clue in self._view.position.clues if isinstance(clue, Within))
        cards = {c.slot: c.cards.bit_length() - 1 for c in told if c.cards.bit_count() == 1}
        return {place: cards[slot] for place, slot in self._view.slots.items() if slot in cards}

    @property
    def written_clues(self) -> dict[int, str]:
        """By number, as sentences that explain the deck's words."""
        view = self._view
        return {
            number: f"{explained(view.told(view.record.lines[line - 1], line), view.deck)}."
            for line, number in view.clue_numbers.items()
        }

    @cached_property
    def face_up(self) -> dict[str, int]:
        """Those, and the ones that the solver has named rightly."""
        named = ((place, card) for place in self.puzzle.goal for card in self.cards)
        found = ((place, card) for place, card in named if f"found {place} {card}" in self._marks)
        # A clue may have been changed since.
        return self.given | {p: c for p, c in found if self.puzzle.is_right(p, c)}

    @property
    def cards(self) -> list[int]:
        return [*members(self._view.position.cards)]

    @property
    def unsolved(self) -> list[str]:
        return [place for place in self.puzzle.goal if place not in self.face_up]

    @cached_property
    def boxes(self) -> dict[str, list[int]]:
        """The note sheet: for each place face down, the cards of its back that are not plainly gone."""
        view, clue_lines = self._view, self._view.clue_lines
        left = dict.fromkeys(view.slots.values(), self._in_play)
        for clue in view.position.clues:
            if isinstance(clue, Within) and clue.line not in clue_lines:
                left[clue.slot] &= clue.cards
        return {p: members(left[slot]) for p, slot in view.slots.items() if p not in self.face_up}

    @property
    def _in_play(self) -> CardSet:
        """Neither out nor face up."""
        position = self._view.position
        out = union(clue.cards for clue in position.clues if isinstance(clue, Out))
        return position.cards & ~out & ~card_set(self.face_up.values())

    def pencil(self, place: str, card: int) -> Pencil:
        return next((mark for mark in _NEXT if f"{mark} {place} {card}" in self._marks), "")

    def _having(self, place: str, pencil: Pencil) -> list[int]:
        return [card for card in self.boxes[place] if self.pencil(place, card) == pencil]

    def _with(self, pencils: Mapping[tuple[str, int], Pencil]) -> frozenset[str]:
        old = {f"{pencil} {place} {card}" for place, card in pencils for pencil in _NEXT}
        return self._marks - old | {f"{new} {p} {c}" for (p, c), new in pencils.items() if new}

    def pencilled(self, place: str, card: int) -> frozenset[str]:
        """The marks after one more tap on this box."""
        return self._with({(place, card): _NEXT[self.pencil(place, card)]})

    def to_cross_off(self, place: str) -> int | None:
        """The one card that is ringed here, while another place has a blank box for it."""
        match self._having(place, "ringed"):
            case [card] if any(card in self._having(other, "") for other in self.boxes):
                return card
        return None

    def crossed_off(self, card: int) -> frozenset[str]:
        """The marks with a cross in each blank box of this card."""
        return self._with({(p, card): "crossed" for p in self.boxes if card in self._having(p, "")})

    def _left(self, place: str) -> CardSet:
        """What the marks leave. Several rings say that it is one of those."""
        if place in self.face_up:
            return 1 << self.face_up[place]
        return card_set(self._having(place, "ringed") or self._having(place, ""))

    def hint(self, number: int = 1) -> tuple[Hint, frozenset[str]]:
        """A wrong mark, or else the next thought; and the marks of a solver who has taken it in."""
        if wrong := self._wrong_mark():
            return wrong
        puzzle, voice = self.puzzle, voice_of(self._view)
        voice.in_play = self._in_play
        known = [self._left(voice.places[slot]) for slot in range(self._view.position.slots)]
        goal = tuple(Within(slot, puzzle.possible[slot]) for slot in puzzle.slots)
        if not (found := hint_from(voice, known, goal, number)):
            ready = (voice.place(self._view.slots[place]) for place in self.unsolved)
            done = f"There is nothing more to work out: you can name {listed(ready) or 'them all'}."
            if not puzzle.answer:
                done = "There is nothing more to work out: the clues leave more than one answer."
            return Hint(self._view, None, (done,), None, number), self._marks
        hint, left = found
        place = voice.places[left.slot]
        pencils: dict[tuple[str, int], Pencil] = {
            (place, card): "crossed" for card in members(known[left.slot] & ~left.cards)
        }
        if left.cards.bit_count() == 1:
            pencils[place, lowest(left.cards)] = "ringed"
        return hint, self._with(pencils)

    def _wrong_mark(self) -> tuple[Hint, frozenset[str]] | None:
        """A mark is wrong if it rules out what the clues allow. Rings first: crosses follow from them."""
        view, voice = self._view, self.puzzle.voice
        lost = {p: self.puzzle.possible[view.slots[p]] & ~self._left(p) for p in self.boxes}
        if not (wrong := [place for place in lost if lost[place]]):
            return None
        place = max(wrong, key=lambda place: bool(self._having(place, "ringed")))
        name = voice.place(view.slots[place])
        if rings := self._having(place, "ringed"):
            why = f"the clues do not prove that {name} is {voice.named(card_set(rings))}."
            # The crosses that the ring led to go with it.
            crosses = [
                (other, card)
                for other in wrong
                for card in rings
                if lost[other] >> card & 1 and self.pencil(other, card) == "crossed"
            ]
            why += " Nor do they let you cross it off everywhere else." if crosses else ""
            boxes = [*crosses, *((place, card) for card in rings)]
        else:
            why = f"the clues do not rule out that {name} is {voice.named(lost[place])}."
            boxes = [(place, card) for card in members(lost[place])]
        news = f"Your marks for {counted(len(wrong), 'card')} do not follow from the clues."
        hint = Hint(view, place, (news, f"Look at {name}.", capitalised(why)), None, more=True)
        return hint, self._with(dict.fromkeys(boxes, ""))

    def answered(self, place: str, card: int) -> frozenset[str] | None:
        """The marks after a right answer; None for any other."""
        is_right = self.puzzle.is_right(place, card)
        return self._marks | {f"found {place} {card}"} if is_right else None


# Whether a puzzle has one answer, and how hard it is.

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
