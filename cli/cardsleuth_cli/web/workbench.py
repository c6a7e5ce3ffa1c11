"""A puzzle that its author is working on. The author's deal is a mark, so no record carries it."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property

from cardsleuth.engines.search import find_world
from cardsleuth.model.cards import members
from cardsleuth.model.errors import CardsleuthError, ReadError, quoted
from cardsleuth.model.position import Within, World, clues_claimed
from cardsleuth.play.edits import reread
from cardsleuth.play.game import Game
from cardsleuth.puzzles.puzzle import (
    ASKED_IN_A_TITLE,
    Grade,
    Puzzle,
    cards_of,
    goal_in_words,
    goal_slots,
    only_answer,
)
from cardsleuth.records.record import Record
from cardsleuth.records.words import after_keyword, tidy

_DEAL = "deal "
_STEPS_RECALLED = 10


def with_deal(marks: Iterable[str], deal: World | None) -> frozenset[str]:
    others = frozenset(mark for mark in marks if not mark.startswith(_DEAL))
    return others | {_DEAL + " ".join(map(str, deal))} if deal else others


class Workbench:
    """Unlike a game at a table, it may have no world: no clue is refused for clashing."""

    def __init__(self, game: Game) -> None:
        self.game, self.view = game, game.open_view()
        self.puzzle = Puzzle(self.view)
        self.voice, self.slots = self.puzzle.voice, self.puzzle.slots
        self.grade = Grade(self.view, self.puzzle.goal, self.puzzle)

    @cached_property
    def statements(self) -> dict[int, str]:
        """By line, those that tell something of the cards."""
        lines = sorted({*self.view.position.lines, *self.view.clue_lines})
        return {line: self.view.record.lines[line - 1] for line in lines}

    def read(self, line: int) -> str:
        return self.view.told(self.statements[line], line)

    # The title holds the goal, as in "The Quarrel: find Ana's 1st card".

    @property
    def name(self) -> str:
        title = self.view.record.title
        with suppress(CardsleuthError):
            for asked in ASKED_IN_A_TITLE.finditer(title):
                if title[asked.end() :] in ".!?" and goal_slots(self.voice, asked[1]):
                    return title[: asked.start()].rstrip(":-\u2013\u2014 ")
        return title

    @property
    def goal(self) -> str:
        return goal_in_words(self.voice, self.slots)

    def titled(self, name: str, goal: str) -> Record:
        """With no `goal`, it is the one that the name asks for, or else the game's own."""
        name = re.sub(r"#\s*", "No. ", tidy(name))
        record, named = self._under(name)
        try:
            slots = goal_slots(self.voice, goal) if goal.strip() else named
        except ReadError:
            remedy = f"Type, for example, '{self.view.called(self.view.places[-1])}'."
            raise ReadError(f"{quoted(goal)} is no card on this table.", remedy, "usage") from None
        if set(slots) == set(named):
            return record
        above, find = (name, "Find") if name[-1:] in ".!?" else (f"{name}:", "find")
        # A player's name may have a full stop, which would end the task early.
        codes = ", ".join(self.voice.places[slot] for slot in slots)
        for cards in (goal_in_words(self.voice, slots), codes):
            record, named = self._under(above, f"{find} {cards}")
            if set(slots) == set(named):
                return record
        raise ReadError("That title asks for other cards.", "Leave its question out.", "bad_title")

    def _under(self, *title: str) -> tuple[Record, list[int]]:
        """The record with these lines for its title, and the goal that they give it."""
        old, lines = self.view.record, [*filter(None, title)]
        new = reread(old, [*lines, *old.lines[old.game_line - 1 :]])
        if (new.game_line - 1, new.title) != (len(lines), " ".join(lines)):
            cause = "That title could be taken for a line of a game, or for somebody's cards."
            raise ReadError(cause, "Spell its numbers out.", "bad_title")
        return new, Puzzle(Game(new).open_view()).slots

    # The author's deal.

    @cached_property
    def deal(self) -> World | None:
        """None too if it does not fit the table, as after a change of deck."""
        mark = next((mark for mark in self.game.marks if mark.startswith(_DEAL)), "")
        cards, position = tuple(map(int, re.findall(r"\d\d?", mark))), self.view.position
        fits = len(cards) == position.slots and {*cards} <= {*members(position.cards)}
        return cards if fits else None

    @cached_property
    def untrue(self) -> set[int]:
        """The lines that are false of the deal."""
        clues = self.view.position.clues
        return {clue.line for clue in clues if self.deal and not clue.holds(self.deal)}

    def may_tell(self, line: str) -> bool:
        """Whether a line about one card, or a clue, is new, and true of the deal if there is one."""
        if line in self.statements.values():
            return False
        if not self.deal:
            return True
        claim = self.view.claim(after_keyword(line))
        clues = clues_claimed(claim.fact, claim.words, self.view.position.cards)
        return all(clue.holds(self.deal) for clue in clues)

    def fitted_deal(self) -> World | None:
        """A world that keeps as much of the deal as it can, the answer first."""
        position = self.view.position
        for part in cards_of(self.deal, [*self.slots, *range(position.slots)]) if self.deal else ():
            if find_world(kept := position.plus(part)):
                position = kept
        return find_world(position) or self.deal

    # The answers that a fix may be asked for.

    def _allows(self, answer: Sequence[Within]) -> bool:
        return find_world(self.view.without_clues.plus(*answer)) is not None

    @property
    def choices(self) -> list[str]:
        """None unless one card is asked for."""
        cards = [] if self.slots[1:] else members(self.view.position.cards)
        fitting = (card for card in cards if self._allows([Within(self.slots[0], 1 << card)]))
        return [str(self.view.card(card)) for card in fitting]

    def my_answer(self) -> Sequence[Within] | None:
        """The puzzle's own, or the deal's, or else one that it had a few changes ago."""
        if self.puzzle.answer:
            return self.puzzle.answer
        if self.deal and self._allows(dealt := cards_of(self.deal, self.slots)):
            return dealt
        earlier, position = Game(self.game.record), self.view.position
        earlier.recall(self.game.memory)
        for _ in range(min(earlier.depth, _STEPS_RECALLED)):
            earlier.undo()
            with suppress(CardsleuthError):
                if answer := only_answer(earlier.open_view().position, self.slots):
                    is_open = self.grade.conflict or find_world(position.plus(*answer))
                    return answer if is_open and self._allows(answer) else None
        return None
