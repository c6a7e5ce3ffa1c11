"""One solver's work on a puzzle. It is all in a game's marks, so the puzzle's lines never change."""

from functools import cached_property
from typing import Literal, TypeAlias

from cardsleuth.model.cards import members
from cardsleuth.model.clues import Out, Within
from cardsleuth.puzzles.puzzle import Puzzle

Pencil: TypeAlias = Literal["", "crossed", "ringed"]
_NEXT: dict[Pencil, Pencil] = {"": "crossed", "crossed": "ringed", "ringed": ""}


class Attempt:
    def __init__(self, puzzle: Puzzle, marks: frozenset[str]) -> None:
        self.puzzle, self._view, self._marks = puzzle, puzzle.view, marks

    @cached_property
    def given(self) -> dict[str, int]:
        """The cards that lie face up from the start."""
        cards = {clue.slot: clue.cards.bit_length() - 1 for clue in self._showing}
        return {place: cards[slot] for place, slot in self._view.slots.items() if slot in cards}

    @property
    def written_clues(self) -> dict[int, str]:
        """By line, as sentences: all but those that a card face up tells."""
        view, shown = self._view, {clue.line for clue in self._showing}
        lines = (line for line in view.clue_lines if line not in shown)
        return {line: f"{view.told(view.record.lines[line - 1], line)}." for line in lines}

    @property
    def _showing(self) -> list[Within]:
        told = (clue for clue in self._view.position.clues if isinstance(clue, Within))
        return [clue for clue in told if clue.cards.bit_count() == 1]

    @cached_property
    def face_up(self) -> dict[str, int]:
        """Those, and the ones that the solver has named rightly."""
        named = ((place, card) for place in self.puzzle.goal for card in self.cards)
        return self.given | {p: c for p, c in named if f"found {p} {c}" in self._marks}

    @property
    def cards(self) -> list[int]:
        return [*members(self._view.position.cards)]

    @property
    def unsolved(self) -> list[str]:
        return [place for place in self.puzzle.goal if place not in self.face_up]

    def in_question(self, place: str) -> list[int]:
        """The cards worth a box on the note sheet: not out, not face up, and of the back that shows."""
        cards = self._view.position.cards
        for clue in self._view.position.clues:
            if isinstance(clue, Out):
                cards &= ~clue.cards
            elif isinstance(clue, Within) and clue.slot == self._view.slots[place]:
                cards &= cards if clue.line in self._view.clue_lines else clue.cards
        return [card for card in members(cards) if card not in self.given.values()]

    def pencil(self, place: str, card: int) -> Pencil:
        return next((mark for mark in _NEXT if f"{mark} {place} {card}" in self._marks), "")

    def pencilled(self, place: str, card: int) -> frozenset[str]:
        """The marks after one more tap on this box."""
        old = self.pencil(place, card)
        marks = self._marks - {f"{old} {place} {card}"}
        return marks | {f"{_NEXT[old]} {place} {card}"} if _NEXT[old] else marks

    def answered(self, place: str, card: int) -> frozenset[str] | None:
        """The marks after a right answer; None for any other."""
        is_right = self.puzzle.is_right(place, card)
        return self._marks | {f"found {place} {card}"} if is_right else None
