"""Small changes to a puzzle's clues that make it unique, at a given tier and with a given answer."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count, islice
from math import log
from random import Random
from time import monotonic
from typing import Any, NamedTuple, TypeAlias, TypeVar

from cardsleuth.catalogue import require_world, view_of
from cardsleuth.engines.search import find_world
from cardsleuth.explain.reasoner import Reasoner, follows, none_to_spare, reached
from cardsleuth.model.cards import CardSet, card_set, members
from cardsleuth.model.errors import LimitError, ReadError, RuleError, did_you_mean, quoted
from cardsleuth.model.phrases import counted, listed
from cardsleuth.model.position import Claimed, Position, Within, World, slots_in
from cardsleuth.model.proof import TIERS, Tier
from cardsleuth.puzzles.drafts import Lines, drafter_for
from cardsleuth.puzzles.puzzle import (
    Grade,
    Puzzle,
    answer_json,
    cards_of,
    draft_grade,
    only_answer,
    settling,
)
from cardsleuth.records.record import Record
from cardsleuth.records.view import NamedWorld, View, json_heading
from cardsleuth.records.words import fold

# What an author asks for, and gets.

RELATIVE = {"easier": -1, "harder": 1}
_COMPARED, _SHORT = 3, 20
"""So many times more fixes than are wanted may be looked at, to find some of so few steps."""

Answer: TypeAlias = tuple[Within, ...]


class Wish(NamedTuple):
    goal: str
    difficulty: str | None
    answer: str | None
    fixes: int
    seconds: float


@dataclass(frozen=True)
class Fix:
    """The lines to `add` at the end, and by number those to `remove`; and the `record` that results.

    It has one `answer`, by place, and this `difficulty` and `score`. Its solution has so many `steps`.
    """

    add: tuple[str, ...]
    remove: dict[int, str]
    record: Record
    answer: NamedWorld
    difficulty: Tier
    score: float
    steps: int

    @property
    def size(self) -> int:
        """Returns the number of lines added and removed."""
        return len(self.add) + len(self.remove)

    def to_json(self) -> dict[str, Any]:
        """Returns the fix as `puzzle fix --json` lists it."""
        return {
            "add": list(self.add),
            "remove": list(self.remove.values()),
            "answer": answer_json(self.answer),
            "difficulty": self.difficulty,
            "score": self.score,
            "steps": self.steps,
            "text": self.record.text,
        }


@dataclass(frozen=True)
class Fixes:
    """The `fixes` found, smallest first, for the puzzle that has this `grade` as it stands.

    `difficulty` and `answer` are what was sought, or None for any. The search had `seconds`, and
    `timed_out` says that it used them up. A puzzle that needs no change has one fix, of size 0.
    """

    grade: Grade
    fixes: tuple[Fix, ...]
    difficulty: Tier | None
    answer: NamedWorld | None
    seconds: float
    timed_out: bool

    def to_json(self) -> dict[str, Any]:
        """Returns the object that `puzzle fix --json` prints."""
        return json_heading(self.grade.view) | {
            "goal": list(self.grade.goal),
            "seconds": self.seconds,
            "timed_out": self.timed_out,
            "fixes": [fix.to_json() for fix in self.fixes],
        }


def fixes_for(record: Record, view: View, wish: Wish) -> Fixes:
    """`record` has the lines that the view may not see, which a fix keeps too."""
    deadline = monotonic() + wish.seconds
    grade, puzzle = draft_grade(view, wish.goal), Puzzle(view, wish.goal)
    tier = _tier_sought(wish.difficulty, grade)
    answer = puzzle.answer if wish.answer is None else _answer_typed(wish.answer, puzzle)
    _require_a_way(puzzle, answer or ())
    search = _Search(puzzle, tier, answer or (), deadline)
    fixes: list[Fix] = []
    for change in search.changes(wish.fixes):
        short = sum(fix.steps <= _SHORT for fix in fixes)
        larger = len(fixes) >= wish.fixes and change.size > fixes[-1].size
        if short == wish.fixes or larger or (fixes and search.is_late):
            break
        # A solution that is too long to find would be no use to a solver either.
        with suppress(LimitError):
            fixes.append(_made(record, puzzle, change))
    fixes.sort(key=lambda fix: (fix.size, max(fix.steps, _SHORT)))
    named = puzzle.named(answer) if answer else None
    return Fixes(grade, tuple(fixes[: wish.fixes]), tier, named, wish.seconds, search.is_late)


def _tier_sought(difficulty: str | None, grade: Grade) -> Tier | None:
    if difficulty not in RELATIVE:
        return next((tier for tier in TIERS if tier == difficulty), None)
    if grade.difficulty is None:
        cause = f"A puzzle that is not unique has no difficulty, so it cannot be made {difficulty}."
        raise RuleError(cause, f"Choose {listed(TIERS, 'or')}.", "not_unique")
    if (rank := TIERS.index(grade.difficulty) + RELATIVE[difficulty]) not in range(len(TIERS)):
        cause = f"The puzzle is {grade.difficulty}, and no tier is {difficulty}."
        raise RuleError(cause, "Choose another difficulty.", "no_such_tier")
    return TIERS[rank]


def _answer_typed(text: str, puzzle: Puzzle) -> Answer:
    def key(name: str) -> tuple[str, ...]:
        return tuple(sorted(re.split(r"[\s-]+", fold(name).strip())))

    names = {str(puzzle.view.card(card)): card for card in members(puzzle.view.position.cards)}
    cards = {key(name): card for name, card in names.items()}
    typed = text.split(",") if "," in text or key(text) in cards else text.split()
    example = ",".join(islice(names, len(puzzle.slots)))
    if len(typed) != len(puzzle.slots):
        cause = f"The answer needs {counted(len(puzzle.slots), 'card')}, for {listed(puzzle.goal)}."
        raise ReadError(cause, f"Type, for example, '{example}'.", "bad_answer")
    for name in typed:
        if key(name) not in cards:
            remedy = did_you_mean(name, names) or f"Type, for example, '{example}'."
            raise ReadError(f"The deck has no card {quoted(name.strip())}.", remedy, "bad_answer")
    pairs = zip(puzzle.slots, typed, strict=True)
    return tuple(Within(slot, 1 << cards[key(name)]) for slot, name in pairs)


def _require_a_way(puzzle: Puzzle, answer: Answer) -> None:
    """Only `clue` lines may go, so the others must allow the answer."""
    view, fixed = puzzle.view, puzzle.view.without_clues
    require_world(replace(view, position=fixed))
    if not find_world(told := fixed.plus(*answer)):
        lines = view.cited(none_to_spare(told, None, told.lines))
        raise RuleError(
            f"No clues can show that {puzzle.stated(answer)}: that is ruled out by {lines}.",
            "Choose another answer.",
            "impossible_answer",
        )
    if not puzzle.answer:
        Puzzle(replace(view, position=fixed), ",".join(puzzle.goal)).require_cards_apart()


class _Change(NamedTuple):
    add: tuple[str, ...] = ()
    remove: frozenset[int] = frozenset()

    @property
    def size(self) -> int:
        return len(self.add) + len(self.remove)


def _made(record: Record, puzzle: Puzzle, change: _Change) -> Fix:
    """All that it says of the fixed puzzle is read afresh from that puzzle's text."""
    kept = [text for line, text in enumerate(record.lines, 1) if line not in change.remove]
    fixed = replace(record, lines=(*kept, *change.add))
    seat = None if puzzle.view.seat is None else puzzle.view.name
    after = Puzzle(view_of(fixed, seat), ",".join(puzzle.goal))
    assert after.answer
    removed = {line: record.lines[line - 1] for line in sorted(change.remove)}
    figures = after.proof.tier, after.measures.score, after.measures.steps
    return Fix(change.add, removed, fixed, after.named(after.answer), *figures)


# The search. More clues never make a puzzle harder, so it takes some away until the tier below
# fails, and then adds some until the tier itself succeeds.

_TRIALS = 2_500
"""It goes on for so many, if it has found something. They are counted so that any machine agrees."""

_PLAIN_ROUNDS, _THINNINGS, _MOST_ADDED = 4, 8, 16
_Thing = TypeVar("_Thing")


class _Search:
    def __init__(self, puzzle: Puzzle, tier: Tier | None, answer: Answer, deadline: float) -> None:
        self._puzzle, self._tier, self._answer, self._deadline = puzzle, tier, answer, deadline
        self._whole, self._rng = puzzle.view.position, Random(0)
        self._clue_lines = sorted({*puzzle.view.clue_lines} & {*self._whole.lines})
        self._drafter = drafter_for(puzzle.view, puzzle.slots)
        self._plain: Lines = dict(puzzle.voice.possible_clues())
        self._lines = dict(self._plain)
        # With no tier to meet, clues are added until no supposing is needed.
        self._ceiling = tier or "hard"
        self._too_easy = TIERS[TIERS.index(tier) - 1] if tier and tier != TIERS[0] else None
        self._trials = 0

    @property
    def is_late(self) -> bool:
        return monotonic() > self._deadline

    def changes(self, wanted: int) -> list[_Change]:
        """The best first. Every change of one line is tried; larger ones are sought at random."""
        if self._settles(_Change()):
            return [_Change()]
        found = dict(self._of_one_line())
        for done in count() if len(found) < wanted else ():
            sizes = sorted(change.size for change in found)
            enough = sum(size <= 2 for size in sizes) >= _COMPARED * wanted
            if enough or (found and self._trials > _TRIALS) or self.is_late:
                break
            found |= self._larger(0, sizes[0] + 1) if found else self._larger(done, _MOST_ADDED)
        return self._ranked(found)[: _COMPARED * wanted]

    def _ranked(self, found: dict[_Change, Answer]) -> list[_Change]:
        """Of one size: not those that need supposing or tell of the goal, and each answer in turn."""

        def flaws(change: _Change) -> tuple[int, bool, int, int]:
            position, goal = self._position(change), found[change]
            fiendish = not self._tier and not Reasoner(position).reaches(goal, "hard")
            told = [clue for line in change.add for clue in self._lines[line]]
            blunt = sum({*slots_in(clue)} <= {*self._puzzle.slots} for clue in told)
            return change.size, fiendish, len(change.remove), blunt

        turns: Counter[object] = Counter()
        keys = {}
        for change, answer in found.items():
            key = flaws(change)
            turns[key, answer] += 1
            keys[change] = (*key, turns[key, answer])
        return sorted(keys, key=keys.__getitem__)

    def _position(self, change: _Change) -> Position:
        kept = self._whole.keeping({*self._whole.lines} - change.remove)
        return kept.plus(*(clue for line in change.add for clue in self._lines[line]))

    def _solves(self, change: _Change, goal: Answer, tier: Tier | None) -> bool:
        """The change must leave a world."""
        self._trials += 1
        if tier == "fiendish":
            return follows(self._position(change), goal)
        return tier is not None and Reasoner(self._position(change)).reaches(goal, tier)

    def _is_of_tier(self, change: _Change, goal: Answer) -> bool:
        solved = self._solves(change, goal, self._tier or "fiendish")
        return solved and not self._solves(change, goal, self._too_easy)

    def _settles(self, change: _Change) -> Answer | None:
        """Its answer, if the change is a fix."""
        goal = only_answer(self._position(change), self._puzzle.slots)
        return (
            goal if goal and self._answer in ((), goal) and self._is_of_tier(change, goal) else None
        )

    def _of_one_line(self) -> Iterator[tuple[_Change, Answer]]:
        for change in (_Change((), frozenset([line])) for line in self._clue_lines):
            if not self.is_late and (goal := self._settles(change)):
                yield change, goal
        if not (world := find_world(self._whole.plus(*self._answer))):
            return
        if self._solves(_Change(), cards_of(world, self._puzzle.slots), self._too_easy):
            return
        self._lines |= self._drafter.turned_up(self._puzzle.possible)
        self._lines |= self._drafter.true_clues(world, self._rng, several=self._has_claims)
        for line, goal in settling(self._whole, self._puzzle.slots, self._lines):
            if self.is_late:
                return
            if self._answer in ((), goal) and self._is_of_tier(change := _Change((line,)), goal):
                yield change, goal

    @property
    def _has_claims(self) -> bool:
        return any(isinstance(clue, Claimed) for clue in self._whole.clues)

    def _larger(self, failures: int, most: int) -> dict[_Change, Answer]:
        """One round, on a random world. After failures it removes more, and has more kinds of clue."""
        wide = failures >= _PLAIN_ROUNDS
        world, false = self._world()
        goal = cards_of(world, self._puzzle.slots)
        lines = self._drafter.true_clues(world, self._rng, several=wide or self._has_claims)
        if wide:
            lines |= {k: v for k, v in self._plain.items() if all(c.holds(world) for c in v)}
        self._lines |= lines
        change = self._built(self._eased_off(false, goal, failures), goal, lines, most)
        thinnings = _THINNINGS * min(1 + failures, _PLAIN_ROUNDS)
        for _ in range(thinnings if self._tier in ("hard", "fiendish") else 0):
            if change or self.is_late:
                break
            weak = self._drafter.true_clues(world, self._rng, several=False, face_up=False)
            self._lines |= weak
            change = self._thinned(self._eased_off(false, goal, failures), goal, weak)
        return {self._pruned(change, goal, false): goal} if change else {}

    def _eased_off(self, false: frozenset[int], goal: Answer, failures: int) -> _Change:
        """Without the false lines, and enough others that it is not too easy; and perhaps more."""
        change = _Change((), false)
        spare = self._rng.randint(0, 1 + failures // 2) if self._too_easy else 0
        for line in self._shuffled(self._clue_lines):
            if self._solves(change, goal, self._too_easy) or (spare := spare - 1) >= 0:
                change = _Change((), change.remove | {line})
        return change

    def _built(self, change: _Change, goal: Answer, lines: Lines, most: int) -> _Change | None:
        """With the strongest lines, one at a time, until it is solved."""
        while not self._solves(change, goal, self._ceiling):
            if change.size > most + 1 or not (grown := self._grown(change, goal, lines)):
                return None
            change = grown
        return change if self._is_of_tier(change, goal) else None

    def _thinned(self, change: _Change, goal: Answer, lines: Lines) -> _Change | None:
        """With all the lines, less any that can go. Only many weak clues need the harder techniques."""
        add, remove = tuple(lines), change.remove
        if not self._solves(_Change(add, remove), goal, self._ceiling):
            return None
        for text in self._shuffled(add):
            fewer = tuple(other for other in add if other != text)
            add = fewer if self._solves(_Change(fewer, remove), goal, self._ceiling) else add
        for line in self._shuffled(self._clue_lines):
            if self._solves(_Change(add, remove | {line}), goal, self._ceiling):
                remove |= {line}
        return change if self._is_of_tier(change := _Change(add, remove), goal) else None

    def _shuffled(self, things: Collection[_Thing]) -> list[_Thing]:
        return self._rng.sample([*things], len(things))

    def _world(self) -> tuple[World, frozenset[int]]:
        """A random one that has the answer and as many clues as fit it, and the lines that do not."""
        false = frozenset[int]()
        if not find_world(self._whole.plus(*self._answer)):
            false = frozenset(self._clue_lines)
            for line in self._shuffled(self._clue_lines):
                if find_world(self._position(_Change((), false - {line})).plus(*self._answer)):
                    false -= {line}
        position = self._position(_Change((), false)).plus(*self._answer)
        world, domains = find_world(position), position.domains()
        assert world
        for slot in self._shuffled(range(position.slots)):
            cards = members(domains[slot])
            half = card_set(self._shuffled(cards)[: len(cards) // 2])
            world = find_world(position.plus(Within(slot, half))) or world
            position = position.plus(Within(slot, 1 << world[slot]))
        self._trials += position.slots
        return world, false

    def _grown(self, change: _Change, goal: Answer, lines: Lines) -> _Change | None:
        """With the line that helps most, of those that do not make it too easy."""
        position = self._position(change)
        tier: Tier = "hard" if self._ceiling == "fiendish" else self._ceiling
        reasoner = Reasoner(position)
        before = reasoner.narrowed(goal, tier)
        doubt = {}
        for line, clues in lines.items():
            if self.is_late:
                return None
            told = replace(position, clues=tuple(clues)).domains()
            left = [*map(int.__and__, before, told), *before[len(told) :]]
            is_plain = all(isinstance(clue, Within) for clue in clues)
            if line not in change.add and (left != before or not is_plain):
                self._trials += 1
                with_it = reasoner if is_plain else Reasoner(position.plus(*clues))
                left = with_it.narrowed(goal, tier, left)
                doubt[line] = _doubt(left, goal) * self._rng.uniform(1, 1.3)
        if self._ceiling == "fiendish":
            unsolved = {line: lines[line] for line in doubt if doubt[line]}
            doubt = {line: doubt[line] for line in unsolved}
            doubt |= {line: 0 for line, _ in settling(position, self._puzzle.slots, unsolved)}
        for line in sorted(self._shuffled(doubt), key=doubt.__getitem__):
            grown = _Change((*change.add, line), change.remove)
            if not self._solves(grown, goal, self._too_easy):
                return grown
        return None

    def _pruned(self, change: _Change, goal: Answer, false: frozenset[int]) -> _Change:
        """Without any part that can be spared. The `false` lines must stay out."""
        while True:
            add, remove = change
            smaller = [_Change(add, remove - {line}) for line in sorted(remove - false)]
            smaller += [_Change(tuple(x for x in add if x != line), remove) for line in add]
            if not (found := next((c for c in smaller if self._is_of_tier(c, goal)), None)):
                return _Change(tuple(sorted(add)), remove)
            change = found


def _doubt(domains: Sequence[CardSet], goal: Answer) -> float:
    """How far from solved: the cards left everywhere, and the places left for the goal's own."""
    if reached(goal, domains):
        return 0
    places = (sum(bool(cards & part.cards) for cards in domains) for part in goal)
    own = (domains[part.slot].bit_count() for part in goal)
    everywhere = sum(log(cards.bit_count()) for cards in domains)
    return everywhere + 3 * sum(log(min(pair)) for pair in zip(places, own, strict=True)) + 1
