"""A view taken as a puzzle: what it asks for, its answer, its grade, and one solver's work on it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from typing import Any, Literal, TypeAlias

from cardsleuth.catalogue import view_of, voice_of
from cardsleuth.engines.narrowing import possible_cards
from cardsleuth.engines.search import find_world
from cardsleuth.explain.hints import Hint, hint_for, hint_from
from cardsleuth.explain.reasoner import (
    TECHNIQUES,
    Reasoner,
    easiest_argument,
    follows,
    none_to_spare,
)
from cardsleuth.explain.verdicts import proof_of
from cardsleuth.explain.voice import Voice
from cardsleuth.guardians.deck import GuardiansDeck
from cardsleuth.model.cards import CardSet, card_set, lowest, members, union
from cardsleuth.model.claim import Question
from cardsleuth.model.errors import CardsleuthError, LimitError
from cardsleuth.model.phrases import capitalised, counted, listed, ordinal
from cardsleuth.model.position import Claimed, Clue, Out, Position, Within, World, formula_of
from cardsleuth.model.proof import TIERS, Proof, Step, Tier
from cardsleuth.puzzles.score import Measures, measures_of
from cardsleuth.records.view import NamedWorld, View, json_heading
from cardsleuth.records.words import words_of

# What a puzzle asks for.

_EVERY_CARD = "every card"
ASKED_IN_A_TITLE = re.compile(
    r"(?:^|(?<=[:.!?(\u2013\u2014-]) ?)(?:find|(?:what|which cards?) (?:is|are)) ([^:.!?)]+)", re.I
)
_OWNED = re.compile(
    r"(?i)(.*['\u2019]s? |your |my )?(\d\d?[a-z]{2}|first|second|third|middle|last|lowest|highest)"
    r"(?: to (\d\d?)\w\w)?(?: cards?)?"
)


def goal_slots(voice: Voice, goal: str) -> list[int]:
    """With no `goal`, the one that a puzzle's title gives, or else the game's own."""
    for titled in () if goal else ASKED_IN_A_TITLE.findall(voice.view.record.title):
        with suppress(CardsleuthError):
            return goal_slots(voice, titled)
    words = [word for word in voice.view.seats.joined(words_of(goal)) if word != "and"]
    if " ".join(words) in ("all", "every", _EVERY_CARD, "all cards", "all the cards"):
        return list(voice.places)
    if words in ([], ["hand"], ["my", "hand"], ["your", "hand"]):
        return voice.wanted()
    if words == ["the", "secret", "flower"] and voice.view.record.game == "flower":
        # The usual title is not worth loading the claims' grammar for.
        return voice.wanted()
    try:
        return [*dict.fromkeys(map(voice.slot, words))]
    except CardsleuthError:
        if slots := _said_in_words(voice.view, goal):
            return slots
        raise


def _said_in_words(view: View, goal: str) -> list[int]:
    """Places as a claim names them, such as `Ben's middle card`. Empty unless all can be read."""
    slots = []
    for place in _one_by_one(goal):
        try:
            asked = view.sentence(f"what can {place} be?")
        except CardsleuthError:
            return []
        if not isinstance(asked, Question) or asked.slot is None:
            return []
        slots.append(asked.slot)
    return [*dict.fromkeys(slots)]


def _one_by_one(goal: str) -> Iterator[str]:
    """`Ana's 1st to 3rd and 5th cards` as each card in full."""
    owner = ""
    for part in filter(None, map(str.strip, re.split(r",|&|\band\b", goal))):
        found = _OWNED.fullmatch(part)
        if not found or not (owner := found[1] or owner):
            yield part
        elif found[3] and found[2][:-2].isdecimal():
            numbers = range(int(found[2][:-2]), int(found[3]) + 1)
            yield from (f"{owner}{ordinal(number)} card" for number in numbers)
        else:
            yield part if found[3] else f"{owner}{found[2]} card"


def task_in_title(voice: Voice, slots: list[int]) -> str:
    """Words that `goal_slots` reads back, so that a puzzle's file needs no `--goal`."""
    if slots != voice.wanted():
        places = [voice.places[slot] for slot in slots]
        return f"find {_EVERY_CARD if len(slots) == len(voice.places) else listed(places)}"
    if voice.view.record.game == "flower":
        return "which card is the Secret Flower?"
    return "what do you hold?"


def goal_in_words(voice: Voice, slots: list[int]) -> str:
    return _EVERY_CARD if len(slots) == len(voice.places) else voice.several(slots)


def task(voice: Voice, slots: list[int]) -> str:
    return f"Find {goal_in_words(voice, slots)}."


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


def settling(
    position: Position, slots: Sequence[int], lines: Mapping[str, Sequence[Clue]]
) -> Iterator[tuple[str, tuple[Within, ...]]]:
    """Each line that would, added alone, leave one answer; with that answer."""
    worlds: list[World] = []
    is_unique = only_answer(position, slots)
    for line, clues in lines.items():
        # The worlds found for earlier lines dismiss most of the later ones with no search.
        fitting = [world for world in worlds if all(clue.holds(world) for clue in clues)]
        if len({tuple(world[slot] for slot in slots) for world in fitting}) > 1:
            continue
        told = position.plus(*clues)
        if world := fitting[0] if fitting else find_world(told):
            answer = cards_of(world, slots)
            rival = None if is_unique else _rival(told, answer)
            worlds += (found for found in (world, rival) if found and found not in fitting)
            if not rival:
                yield line, answer


def _rival(position: Position, answer: Sequence[Within]) -> World | None:
    """A world with another answer."""
    others = (find_world(position.plus(Within(part.slot, ~part.cards))) for part in answer)
    return next(filter(None, others), None)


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

    def named(self, answer: Sequence[Within]) -> NamedWorld:
        return {self.voice.places[p.slot]: self.view.card(lowest(p.cards)) for p in answer}

    def stated(self, answer: Sequence[Within]) -> str:
        return listed(f"{self.voice.place(p.slot)} is {self.voice.named(p.cards)}" for p in answer)

    def pointed_at(self, part: HardPart) -> str:
        slots = {place: slot for slot, place in self.voice.every_place.items()}
        return f"“{part.technique}” on {self.voice.place(slots[part.place])}"

    def require_cards_apart(self) -> None:
        """For a puzzle that is not unique: no clue can choose between cards that look the same."""
        deck = self.view.deck
        if isinstance(deck, GuardiansDeck):
            for card in members(union(self.possible[slot] for slot in self.slots)):
                if deck.look_alikes(card) != 1 << card:
                    deck.require(f"Telling one {deck.faces[card].guardian} from another")

    @cached_property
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
        clues, written = self._view.position.clues, self._view.clue_numbers
        told = (clue for clue in clues if isinstance(clue, Within) and clue.line not in written)
        cards = {c.slot: c.cards.bit_length() - 1 for c in told if c.cards.bit_count() == 1}
        return {place: cards[slot] for place, slot in self._view.slots.items() if slot in cards}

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


def answer_json(answer: NamedWorld | None) -> NamedWorld | int | str | None:
    """The card alone, where only one is asked for."""
    return next(iter(answer.values())) if answer and len(answer) == 1 else answer


@dataclass(frozen=True)
class Suggestion:
    """A `line` that would, added alone, leave one `answer`; and the puzzle's `difficulty` then.

    Its solution would have so many `steps`, or None if it is too long to find.
    """

    line: str
    answer: NamedWorld
    difficulty: Tier
    steps: int | None


@dataclass(frozen=True)
class Grade:
    """What a puzzle's author wants to know of it. Each part is worked out when it is first asked for."""

    view: View
    goal: tuple[str, ...]
    _puzzle: Puzzle = field(repr=False, compare=False)

    @property
    def unique(self) -> bool:
        """Returns whether every world gives the goal the same cards."""
        return self._puzzle.answer is not None

    @property
    def answer(self) -> NamedWorld | None:
        """Returns the goal's cards by place, or None unless the puzzle is unique."""
        return self._puzzle.named(found) if (found := self._puzzle.answer) else None

    @cached_property
    def answers(self) -> dict[str, tuple[int | str, ...]]:
        """Returns the cards that the clues leave for each place of the goal."""
        if self.answer:
            return {place: (card,) for place, card in self.answer.items()}
        left = (members(self._puzzle.possible[slot]) for slot in self._puzzle.slots)
        return {p: tuple(map(self.view.card, c)) for p, c in zip(self.goal, left, strict=True)}

    @cached_property
    def conflict(self) -> tuple[int, ...]:
        """Returns lines that cannot all be true, with none to spare; none if there is a world."""
        position = self.view.position
        return () if find_world(position) else tuple(none_to_spare(position, None, position.lines))

    @cached_property
    def difficulty(self) -> Tier | None:
        """Returns the tier, or None unless the puzzle is unique."""
        answer = self._puzzle.answer
        return Reasoner(self.view.position).tier_needed(answer) if answer else None

    @property
    def proof(self) -> Proof | None:
        """Returns the solution, or None unless the puzzle is unique."""
        return self._puzzle.proof if self.unique else None

    @property
    def measures(self) -> Measures | None:
        """Returns what makes it hard, or None unless the puzzle is unique."""
        return self._puzzle.measures if self.unique else None

    @property
    def score(self) -> float | None:
        """Returns the score, or None unless the puzzle is unique."""
        return self.measures.score if self.measures else None

    @cached_property
    def hard_part(self) -> HardPart | None:
        """Returns where the solution is hardest, or None unless there is one with a step to show."""
        with suppress(LimitError):
            return hard_part_of(self.proof) if self.proof else None
        return None

    @cached_property
    def redundant(self) -> tuple[int, ...]:
        """Returns the lines that could each be left out. Until the puzzle is unique, those are
        the clues that follow from the other lines.
        """
        position, answer = self.view.position, self._puzzle.answer
        lines = set(position.lines)

        def is_spare(line: int) -> bool:
            rest = position.keeping(lines - {line})
            if answer:
                return follows(rest, answer)
            told = [clue for clue in position.clues if clue.line == line]
            return bool(told) and all(_is_implied(clue, rest) for clue in told)

        judged = lines if answer else () if self.conflict else self.view.clue_lines
        return tuple(filter(is_spare, sorted(judged)))

    @cached_property
    def solutions(self) -> tuple[NamedWorld, ...]:
        """Returns two worlds that differ in the goal; none if the puzzle is unique."""
        world = find_world(self.view.position)
        rival = world and _rival(self.view.position, cards_of(world, self._puzzle.slots))
        return (self.view.named(world), self.view.named(rival)) if world and rival else ()

    @cached_property
    def suggestions(self) -> tuple[Suggestion, ...]:
        """Returns each line that would, added alone, make the puzzle unique; the easiest first."""
        puzzle, position = self._puzzle, self.view.position
        lines = dict(puzzle.voice.possible_clues() if self.solutions else ())
        found = []
        for line, answer in settling(position, puzzle.slots, lines):
            # Explanations look a clue's line up, so it must stand in the record.
            record = replace(self.view.record, lines=(*self.view.record.lines, line))
            voice = voice_of(view_of(record, None if self.view.seat is None else self.view.name))
            told = position.plus(*(replace(clue, line=len(record.lines)) for clue in lines[line]))
            steps = None
            with suppress(LimitError):
                steps = len(proof_of(easiest_argument(told, answer), answer, voice).steps)
            tier = Reasoner(told).tier_needed(answer)
            found.append(Suggestion(line, puzzle.named(answer), tier, steps))
        return tuple(sorted(found, key=lambda one: (TIERS.index(one.difficulty), one.steps or inf)))

    @property
    def unique_with(self) -> tuple[str, ...]:
        """Returns the lines of the `suggestions`."""
        return tuple(one.line for one in self.suggestions)

    def to_json(self) -> dict[str, Any]:
        """Returns the object that `puzzle grade --json` prints."""
        found = json_heading(self.view) | {
            "goal": list(self.goal),
            "unique": self.unique,
            "answer": answer_json(self.answer),
            "difficulty": self.difficulty,
            "redundant": list(self.redundant),
        }
        if self.proof and self.measures:
            part = self.hard_part
            return found | {
                "score": self.measures.score,
                "measures": vars(self.measures) | {"note": UNTESTED},
                "hard_part": part and vars(part) | {"steps": list(part.steps)},
                "steps": self.proof.to_json()["steps"],
            }
        return found | {
            "steps": [],
            "answers": {place: list(cards) for place, cards in self.answers.items()},
            "solutions": list(self.solutions),
            "unique_with": list(self.unique_with),
            "suggestions": [vars(s) | {"answer": answer_json(s.answer)} for s in self.suggestions],
        }


def _is_implied(clue: Clue, position: Position) -> bool:
    if isinstance(clue, Out):
        return follows(position, tuple(Within(s, ~clue.cards) for s in range(position.slots)))
    return follows(position, clue if isinstance(clue, Within) else Claimed(formula_of(clue)))


def draft_grade(view: View, goal: str = "") -> Grade:
    """In pure Python, and for any view: one that has no world has a `conflict`, and no answers."""
    puzzle = Puzzle(view, goal)
    return Grade(view, puzzle.goal, puzzle)


def proved_grade(view: View, goal: str = "") -> Grade:
    """For a view that has a world. CP-SAT has the last word on whether it is unique."""
    # OR-Tools loads only here: making a puzzle, fixing one and solving one do not need it.
    from cardsleuth.engines import cpsat

    puzzle, position = Puzzle(view, goal), view.position
    world = cpsat.find_world(position)
    assert world is not None
    answer = cards_of(world, puzzle.slots)
    if any(cpsat.find_world(position.plus(Within(p.slot, ~p.cards))) for p in answer):
        puzzle.answer = None
        puzzle.require_cards_apart()
    else:
        puzzle.answer = answer
        # Now, so that a solution that is too long to find is this call's error.
        assert puzzle.measures
    return Grade(view, puzzle.goal, puzzle)
