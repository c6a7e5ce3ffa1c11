"""The first lines, held back until they make a record that opens."""

from pathlib import Path

from cardsleuth import CardsleuthError, ReadError, RuleError, take_view
from cardsleuth.games.flower.grammar import SETUP_WORDS
from cardsleuth.reading.record import Record, record_of
from cardsleuth.reading.words import words_of
from cardsleuth.session.privacy import before_any_game
from cardsleuth_cli.storage.settings import Chosen, with_deck

NO_GAME = "No game has begun. Type 'game flower regular 3' or 'game guardians 2'."
_CUSTOM = [["game", "flower", "custom", *players] for players in ("", "2", "3", "4", "5")]


class Opening:
    def __init__(self, file: Path | None, deck: Chosen) -> None:
        self.lines: list[str] = []
        self.waiting = NO_GAME
        self._file = file
        self.deck = deck

    def parse(self, lines: list[str]) -> Record:
        file = self._file or Path("record")
        text = "".join(f"{line}\n" for line in lines)
        return with_deck(record_of(text, str(file), file.parent, None, None), self.deck)

    @property
    def custom(self) -> bool:
        return any(words_of(line) in _CUSTOM for line in self.lines)

    def take(self, typed: str) -> Record | None:
        """The record, once this line completes its set-up."""
        keyword = _keyword(typed)
        if before_any_game(typed) != typed or (self.custom and keyword not in ("", *SETUP_WORDS)):
            raise RuleError(self.waiting, code="no_game_line")
        if not keyword or not (self.custom or _opens(typed)):
            self.lines.append(typed)
            return None
        # Typing a set-up line again corrects it.
        kept = [line for line in self.lines if not self.custom or _keyword(line) != keyword]
        lines = [typed, *kept] if self.custom and keyword == "game" else [*kept, typed]
        record = self.parse(lines)
        try:
            take_view(record)
        except RuleError as error:
            if not _unfinished(record, error):
                raise
            self.lines, self.waiting = lines, error.text
            return None
        return record

    def drop_stray(self, error: CardsleuthError) -> bool:
        """Forgets a line that was taken for the title, but turns out to be a statement."""
        stray = error.line is not None and error.line <= len(self.lines) and not self.custom
        if stray and error.line and error.code == "above_game_line":
            del self.lines[error.line - 1]
            return True
        return False

    def undo(self) -> None:
        if not self.lines:
            raise ReadError(NO_GAME, code="no_game_line")
        self.lines.pop()
        self.waiting = "Type the 'rows' and 'hands' lines." if self.custom else NO_GAME


def _keyword(line: str) -> str:
    return "".join(words_of(line)[:1])


def _opens(typed: str) -> bool:
    """'Game night' is a title; 'game flwer regular 3' is a slip, to be explained."""
    words = words_of(typed)
    short = len(words) <= 4 and (words[-1].isdigit() or words[-1] == "custom")
    return words[0] == "game" and (short or words[1:] in ([], ["flower"], ["guardians"]))


def _unfinished(record: Record, error: RuleError) -> bool:
    """Rows and hands that do not add up may still be met by a `deck` line."""
    if words_of(record.lines[record.game_line - 1]) not in _CUSTOM:
        return False
    keywords = {_keyword(line) for line in record.lines}
    if {"rows", "hands"} <= keywords:
        return "deck" not in keywords and error.line != record.game_line
    return error.code == "deal_unfinished"


def is_set_up(typed: str) -> bool:
    return _keyword(typed) in SETUP_WORDS
