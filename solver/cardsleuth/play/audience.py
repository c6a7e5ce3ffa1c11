"""Who is looking at a screen: what it may show of a record and its history, and with how much help."""

from bisect import bisect
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from cardsleuth.catalogue import discretion_of, view_of
from cardsleuth.model.errors import ReadError, one_of
from cardsleuth.records.files import text_lines
from cardsleuth.records.heading import deck_name, holds_cards_of_deck
from cardsleuth.records.practice import is_practice_line
from cardsleuth.records.privacy import (
    discreet,
    holds_cards,
    is_private,
    owner_word,
    title_meant_private,
)
from cardsleuth.records.record import MAX_RECORD_BYTES, Record
from cardsleuth.records.view import View
from cardsleuth.records.words import uncommented, words_of

# How much a player has asked to be told.


class Help(StrEnum):
    """A referee says only whether a flip, a declaration or a claim is right, and only if asked."""

    REFEREE = "referee"
    HINTS = "hints"
    EVERYTHING = "everything"

    @property
    def gives_hints(self) -> bool:
        return self is not Help.REFEREE

    @property
    def gives_answers(self) -> bool:
        """Odds, the note sheet, the cards that may be flipped, advice, and a review in mid-game."""
        return self is Help.EVERYTHING

    def require(self, least: "Help") -> None:
        if [*Help].index(self) < [*Help].index(least):
            cause = f"The help level is {self}, which does not give that away."
            raise ReadError(cause, f"Type 'level {least}' first.", "more_help_needed")


def help_named(name: str) -> Help:
    return Help(one_of(name.strip().lower(), [level.value for level in Help], "help level"))


# What a screen or a link may show of a record.

MASK = "(a private line)"


class Audience:
    """Those who look at a screen: one `seat`, or the whole table."""

    def __init__(self, record: Record, seat: str | None = None) -> None:
        self._record, self._seat = record, seat
        self._shared = discretion_of(record)

    def owner(self, text: str) -> str | None:
        """The word that says whose private line this is. None for any other line."""
        return owner_word(text, self._shared.seats) if self._shared and is_private(text) else None

    def owns(self, text: str) -> bool:
        """Whether this is a private line of the audience's own seat."""
        if not (self._shared and self._seat and (word := self.owner(text))):
            return False
        owner, mine = map(self._shared.seats.find, (word, "".join(words_of(self._seat))))
        return owner is not None and owner == mine

    def line(self, line: int) -> str:
        text = self._record.lines[line - 1]
        if is_private(text):
            return text if self.owns(text) else MASK
        if is_practice_line(text):
            return "practice ..."
        if holds_cards_of_deck(text):
            return f"deck {deck_name(text)} | ..."
        if self._shared and not words_of(text) and holds_cards(text.partition("#")[2]):
            # Undoing a private line leaves its remark behind.
            return MASK
        return self._shared.line(line) if self._shared and words_of(text) else text

    def statements(self) -> dict[int, str]:
        """By line. Not bare remarks: undoing a private line leaves its remark behind."""
        lines = enumerate(self._record.lines, 1)
        return {line: self.line(line).strip() for line, text in lines if words_of(text)}

    def open_statements(self) -> dict[int, str]:
        """The same, without even a sign of where a private line stands, or a sealed deal."""
        lines, sealed = self._record.lines, self._record.practice_line
        shown = self.statements().items()
        return {n: text for n, text in shown if n != sealed and not is_private(lines[n - 1])}

    def printout(self) -> str:
        """The record, with every line that may not be shown whole made a remark."""
        shown = ((text, self.line(line)) for line, text in enumerate(self._record.lines, 1))
        return "".join(
            f"{text}\n" if text == seen or holds_cards_of_deck(text) else f"# {seen}\n"
            for text, seen in shown
        )

    def typed(self, text: str) -> str:
        """What may stay on the screen of a line just typed. Even one's own cards leave it."""
        if is_private(text):
            return MASK
        return self._shared.typed(text) if self._shared else text

    def looks_private(self, text: str, line: int | None = None) -> bool:
        """Whether a text, typed for this line or a new one, must not be kept even as a draft."""
        if self._shared and line is not None and line < self._record.game_line:
            return not self._record.is_title(text)
        return bool(self._shared) and self.typed(text) != text and holds_cards(text)

    def shared_text(self) -> str:
        """Only lines that were read as open, and no remark, which may speak of private cards."""
        if self._shared and self._record.game_line not in self._shared.open_lines:
            # Its set-up is broken, so this raises.
            view_of(self._record)
        return "".join(
            f"{uncommented(text).rstrip()}\n"
            for line, text in enumerate(self._record.lines, 1)
            if (line in self._shared.open_lines if self._shared else not is_private(text))
        )


def before_any_game(text: str) -> str:
    """What may be shown of a line while it is not known which game it is of."""
    if is_private(text):
        return MASK
    words = words_of(text)
    suspect = title_meant_private(words) or "row" in words[1:] or "hand" in words[2:]
    return discreet(text) if suspect else text


def unread_statements(text: str) -> dict[int, str]:
    """By line, what may be shown of a text that is no record of any game."""
    lines = enumerate(text_lines(text, "record", MAX_RECORD_BYTES), 1)
    return {
        n: discreet(line).strip() for n, line in lines if words_of(line) and not is_private(line)
    }


# The record as a history: its statements by turn.


class Chapter(NamedTuple):
    title: str
    statements: dict[int, str]


def chapters(view: View, statements: Mapping[int, str]) -> list[Chapter]:
    turns = view.turns
    found = [Chapter("The set-up", {})]
    found += (Chapter(f"Turn {turn.number}: {turn.seat.called}", {}) for turn in turns)
    starts = [turn.line for turn in turns]
    for line, text in statements.items():
        found[bisect(starts, line)].statements[line] = text
    return found
