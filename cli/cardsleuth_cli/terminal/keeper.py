"""The record and its deck in `play`: held back until they open, then kept on the disk."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from cardsleuth import CardsleuthError, Game, ReadError, RuleError, take_view
from cardsleuth.catalogue import deck_of_record
from cardsleuth.flower.deck import FlowerDeck, check_card, read_question
from cardsleuth.flower.learning import asking, changed_alike, named
from cardsleuth.flower.notation import SETUP_WORDS
from cardsleuth.play.audience import before_any_game
from cardsleuth.play.game import change_cards, lesson_of, take_deck
from cardsleuth.records.files import check_free, read_bytes, save, text_lines
from cardsleuth.records.heading import deck_line, holding
from cardsleuth.records.record import MAX_RECORD_BYTES, Record, record_of, with_lines
from cardsleuth.records.words import after_keyword, exactly, number, uncommented, words_of
from cardsleuth_cli.present.blocks import disputed, learnt
from cardsleuth_cli.storage import (
    Chosen,
    clear_default,
    default_file,
    own_deck,
    set_default,
    with_deck,
)
from cardsleuth_cli.terminal import screen as terminal
from cardsleuth_cli.terminal.screen import note, show, tell

# Getting the record onto the disk, or failing that, back to the user.

LOCK_SECONDS = 5


class Keeper:
    """It never writes over what it has not read, since another program may have the file too."""

    def __init__(self, file: Path | None) -> None:
        self.file = file
        self.saved = ""
        self.failing = False

    def read(self) -> list[str]:
        """The file's lines, which from now on count as saved."""
        lines = _lines_in(self.file) if self.file else []
        self.saved = "".join(f"{line}\n" for line in lines)
        return lines

    @property
    def is_outdated(self) -> bool:
        """Whether the file holds something other than was last read or saved."""
        if self.file is None or not os.path.lexists(self.file):
            return False
        try:
            return _lines_in(self.file) != _lines_of(self.saved.encode(errors="replace"), self.file)
        except CardsleuthError:
            return True

    def keep(self, text: str) -> None:
        """Saves the whole text, so that one good save makes up for all that failed."""
        if self.file is None or text == self.saved:
            self.failing = False
            return
        cause = _try_saving(self.file, text, self._before_replacing)
        if not cause:
            self.saved = text
        elif not self.failing:
            terminal.note(
                ("Not saved: ", "bold red"),
                f"{self.file}: {cause} The game goes on: 'save FILE' keeps it elsewhere, or else "
                "the record is printed when you leave.",
            )
        self.failing = bool(cause)

    def move_to(self, file: Path, text: str) -> None:
        if file != self.file:
            check_free(file)
        if cause := _try_saving(file, text, self._before_replacing):
            raise ReadError(cause, "Choose another place.", "unwritable", source=str(file))
        self.file, self.saved, self.failing = file, text, False

    def _before_replacing(self, file: Path) -> None:
        if file != self.file:
            check_free(file)
        elif self.is_outdated:
            raise ReadError(
                "Another program has changed it, so it is left as it is.", code="outdated"
            )
        elif file.exists():
            _keep_original(file)


def _lines_in(file: Path) -> list[str]:
    return _lines_of(read_bytes(file, MAX_RECORD_BYTES), file) if os.path.lexists(file) else []


def _lines_of(data: bytes, file: Path) -> list[str]:
    return text_lines(data, str(file), MAX_RECORD_BYTES)


def _keep_original(file: Path) -> None:
    """A file that is not UTF-8 may have been misread, and rewriting it would make that final."""
    data = file.read_bytes()
    if data.decode(errors="replace").encode() != data or b"\0" in data:
        copy = _first_free(file.with_name(f"{file.name}.original-{n}") for n in count(1))
        shutil.copy2(file, copy)
        terminal.note(f"{file} is now saved as UTF-8. The original is kept as {copy}")


def _first_free(files: Iterable[Path]) -> Path:
    return next(file for file in files if not os.path.lexists(file))


def hand_back(text: str, shown: str) -> None:
    """Prints a record that no file holds. Private lines go to a file, never to the screen."""
    if shown != text:
        if spare := _spare_copy(text):
            terminal.note(f"Private lines are not printed. The whole record is in {spare}")
        else:
            terminal.note("No file can be written, so the private lines must be typed again.")
    terminal.tell()
    terminal.print_data(shown)


def _spare_copy(text: str) -> Path | None:
    for folder in (Path(), Path(tempfile.gettempdir())):
        file = _first_free(folder / f"unsaved-{number}.game" for number in count(1))
        if not _try_saving(file, text, check_free):
            return file
    return None


def _try_saving(file: Path, text: str, check: Callable[[Path], None]) -> str:
    """Why it failed, or nothing."""
    try:
        save(file, text, guard=_locked(file, check))
    except ReadError as error:
        return error.cause
    except (OSError, ValueError):
        return "The file cannot be written."
    return ""


@contextmanager
def _locked(file: Path, check: Callable[[Path], None]) -> Iterator[None]:
    """Checks the file, and keeps every other `play` from replacing it until the block ends."""
    # Imported here, so that only a game that is saved pays for it.
    from filelock import FileLock, Timeout

    target = Path(os.path.realpath(file))
    lock = target.with_name(f".{target.name}.lock")
    try:
        with FileLock(lock, timeout=LOCK_SECONDS):
            try:
                check(file)
                yield
            finally:
                # While it is held, so that a waiter starts again with a new one. Windows refuses,
                # but there filelock removes it.
                with suppress(OSError):
                    lock.unlink()
    except Timeout:
        raise ReadError("Another program is saving it.", code="locked") from None


# The first lines, held back until they make a record that opens.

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


# The game's deck in `play`: giving it another, and what it teaches the user's default.


def with_given_deck(record: Record) -> Record:
    """A resumed record, holding the deck that `--deck` gave. Any other is kept as a remark."""
    if record.deck is None:
        return record
    try:
        take_view(record)
    except CardsleuthError:
        note(("The record does not read with that deck, so it is left as it is.", "yellow"))
        return record
    given, line = holding(record, record.deck), deck_line(record)
    if line is None or uncommented(given.lines[line - 1]) == uncommented(record.lines[line - 1]):
        return given
    new, old = (uncommented(one.lines[line - 1]).strip() for one in (given, record))
    return with_lines(given, {line: f"{new}  # was: {old}"})


def take_named_deck(game: Game, statement: str) -> None:
    record = game.record
    alone = replace(record, lines=("", statement), game_line=1, deck=None)
    try:
        deck = deck_of_record(alone)
    except CardsleuthError as error:
        error.line = None
        raise
    take_deck(game, deck)


def tell_deck(game: Game, command: str, typed: str) -> FlowerDeck | None:
    """`colour 10 yellow`, `asks 9 stem`, or `asks 9 ?` to forget that.

    Gives what the default deck should become, if it is the same box.
    """
    example = "colour 10 yellow" if command == "colour" else "asks 9 stem"
    first, _ = exactly(words_of(typed)[:2], 2, example)

    def change(deck: FlowerDeck) -> FlowerDeck:
        card = check_card(number(first, example), deck)
        if command == "colour":
            return named(deck, "colour", {card: after_keyword(typed)})
        question = words_of(typed)[1:]
        return asking(deck, {card: "" if question == ["?"] else read_question(question, deck).name})

    depth = game.depth
    own = change_cards(game, own_deck("flower"), change)
    if own and game.depth == depth and own != own_deck("flower"):
        # Only the default changes, and that too is a step of Undo.
        game.become(game.record, game.marks)
    return own


class _Taught(NamedTuple):
    """The default deck around one step of Undo, and whether the user `had_one` before it."""

    before: FlowerDeck
    after: FlowerDeck
    had_one: bool


class Teacher:
    """Changes the default deck along with a game, and in step with that game's Undo."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._taught: dict[int, _Taught] = {}
        self._depth = game.depth

    def follow_change(self) -> None:
        """A new step takes the place of those that were undone."""
        if self._game.depth > self._depth:
            self._taught = {at: step for at, step in self._taught.items() if at <= self._depth}
        self._depth = self._game.depth

    def tell(self, deck: FlowerDeck) -> None:
        if self._teach(deck):
            tell("Your default deck keeps that for later games.")

    def learn(self, before: Record) -> None:
        with suppress(CardsleuthError):
            lesson = lesson_of(self._game, before, own_deck(before.game))
            if lesson and self._teach(lesson.deck):
                show(learnt(lesson))
                for card, names in lesson.disputed.items():
                    choices = " or ".join(f"'asks {card} {name}'" for name in names)
                    tell((disputed(card, *names), "bold"), f" Then type {choices}.")

    def follow_undo_or_redo(self) -> None:
        was, self._depth = self._depth, self._game.depth
        undone = self._depth < was
        if self._depth == was:
            # A resumed game gave up a statement, so each step now lies one deeper.
            self._taught = {at + 1: step for at, step in self._taught.items()}
        if not (taught := self._taught.get(max(was, self._depth))):
            return
        old, new = (taught.after, taught.before) if undone else (taught.before, taught.after)
        with _noting_failure():
            deck = changed_alike(_own_flower_deck(), old, new)
            if undone and not taught.had_one and deck == taught.before:
                clear_default(deck.game)
            else:
                set_default(deck)
            tell(f"That is {'taken back' if undone else 'put back'} in your default deck too.")

    def _teach(self, deck: FlowerDeck) -> bool:
        with _noting_failure():
            before, had_one = _own_flower_deck(), default_file(deck.game) is not None
            if deck != before:
                set_default(deck)
                self._taught[self._game.depth] = _Taught(before, _own_flower_deck(), had_one)
            return True
        return False


def _own_flower_deck() -> FlowerDeck:
    deck = own_deck("flower")
    assert isinstance(deck, FlowerDeck)
    return deck


@contextmanager
def _noting_failure() -> Iterator[None]:
    """A default deck that cannot be read or written does not stop the game."""
    try:
        yield
    except CardsleuthError as error:
        note((str(error), "yellow"))
