"""The statements that set up either game, such as `players`, and `deck`, which names a deck or holds one."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import Generic, NamedTuple, TypeVar, cast

from cardsleuth.model.errors import CardsleuthError, ReadError, RuleError, quoted
from cardsleuth.records.decks import BUILT_IN, MAX_DECK_BYTES, RULEBOOK, Deck, csv_line
from cardsleuth.records.files import read_bytes
from cardsleuth.records.practice import is_practice_line
from cardsleuth.records.record import Record, blaming, statements, with_lines
from cardsleuth.records.words import Seats, after_keyword, only_number, split_names, words_of

# A record's `deck` line, which names a deck or holds one.
#
# A deck is held on one line, as `deck NAME | header | row | row ...`, so that changing it is one edit
# and moves no other line.

GameDeck = TypeVar("GameDeck", bound=Deck, covariant=True)

# Releases 0.1.0 and 0.2.0 marked the puzzles and games that they dealt with only a remark.
_DEALT_BY_US = re.compile(r"# (Made|.* at turn \d+,) with the stand-in deck\.\s*")


class Decks(NamedTuple, Generic[GameDeck]):
    """The ways to come by one game's deck."""

    rulebook: Callable[[], GameDeck]
    built_in: Callable[[], GameDeck]
    parse: Callable[[bytes | str, str], GameDeck]


def deck_line(record: Record) -> int | None:
    lines = (line for line, words in statements(record) if words[0] == "deck")
    return next((line for line in lines if line > record.game_line), None)


def is_deck_line(text: str) -> bool:
    return words_of(text[:20])[:1] == ["deck"]


def deck_name(text: str) -> str:
    """What a `deck` line calls its deck: a file, `RULEBOOK`, `BUILT_IN`, or the name of its cards."""
    name, *cards = after_keyword(text).split("|")
    name = name.strip("\"'\u201c\u201d\u2018\u2019 \u00a0")
    if cards:
        return _unescaped(name) or "the record's own"
    return name.lower() if name.lower() in (RULEBOOK, BUILT_IN) else name


def holds_cards_of_deck(text: str) -> bool:
    return is_deck_line(text) and "|" in after_keyword(text)


def names_a_file(text: str) -> bool:
    return not holds_cards_of_deck(text) and deck_name(text) not in (RULEBOOK, BUILT_IN)


def deck_file(record: Record) -> str | None:
    """The file that the record names, if it names one."""
    line = deck_line(record)
    text = record.lines[line - 1] if line else ""
    return deck_name(text) if line and names_a_file(text) else None


def stays_last(text: str) -> bool:
    """Whether moves are added above this line, so that holding a deck renumbers none of them."""
    return holds_cards_of_deck(text) or (is_deck_line(text) and deck_name(text) == RULEBOOK)


def deck_statement(deck: Deck) -> str:
    if deck.name in (RULEBOOK, BUILT_IN):
        return f"deck {deck.name}"
    # Without its folder, which would tell whoever gets the record about this machine.
    name = _escaped(PureWindowsPath(deck.name).name)
    rows = (", ".join(map(_escaped, row)) for row in deck.table())
    return " | ".join([f"deck {name}", *rows]).rstrip()


def holding(record: Record, deck: Deck) -> Record:
    """The record with a line that holds this deck, so that it means the same anywhere."""
    record, statement = replace(record, deck=None), deck_statement(deck)
    if (line := deck_line(record)) is None:
        return replace(record, lines=(*record.lines, statement))
    old, mark, remark = record.lines[line - 1].partition("#")
    if old.strip() == statement:
        return record
    return with_lines(record, {line: f"{statement}  {mark}{remark}".rstrip()})


def deck_in(record: Record, line: int | None, decks: Decks[GameDeck]) -> GameDeck:
    """The deck that the record's `deck` line gives; with none, the user's default or the rulebook's."""
    if line is None:
        if any(map(_DEALT_BY_US.fullmatch, record.lines)):
            return decks.built_in()
        if default := record.default_deck:
            return decks.parse(read_bytes(default, MAX_DECK_BYTES), str(default))
        return decks.rulebook()
    text = record.lines[line - 1]
    if holds_cards_of_deck(text):
        return cast(GameDeck, _held(text, decks))
    if names_a_file(text):
        return _from_file(deck_name(text), record.folder, decks)
    return decks.rulebook() if deck_name(text) == RULEBOOK else decks.built_in()


@lru_cache(maxsize=8)
def _held(text: str, decks: Decks[GameDeck]) -> GameDeck:
    _, *rows = after_keyword(text).split("|")
    table = "".join(csv_line(_unescaped(cell.strip()) for cell in row.split(",")) for row in rows)
    name = deck_name(text)
    try:
        return decks.parse(table, "my deck" if name in (RULEBOOK, BUILT_IN) else name)
    except CardsleuthError as error:
        where = f", card {error.line - 1}" if error.line and error.line > 1 else ""
        raise type(error)(f"The deck{where}: {error.cause}", error.remedy, error.code) from None


def _from_file(name: str, folder: Path | None, decks: Decks[GameDeck]) -> GameDeck:
    if not name:
        raise ReadError(
            "The deck's file is missing.", "Type, for example, 'deck my-deck.csv'.", "missing"
        )
    if folder is None:
        raise ReadError(
            f"This record needs its deck, {quoted(name)}.",
            "It has no folder to look in, so give the deck along with it.",
            "no_folder",
        )
    try:
        # A record written on Windows must open elsewhere too.
        return decks.parse(read_bytes(Path(folder, name.replace("\\", "/")), MAX_DECK_BYTES), name)
    except CardsleuthError as error:
        remedy = error.remedy
        if error.code == "unreadable":
            remedy += " Put it beside the record, or give it with '--deck FILE'."
        raise type(error)(f"Deck {error.where}: {error.cause}", remedy, error.code) from None


def _escaped(cell: str) -> str:
    return re.sub(r"[%#|,;\r\n]", lambda found: f"%{ord(found[0]):02X}", cell)


def _unescaped(cell: str) -> str:
    return re.sub(r"%(25|23|7C|2C|3B|0D|0A)", lambda found: chr(int(found[1], 16)), cell)


# The statements that set up either game: `players` and `deck`.
#
# They hold for the whole record, so they are read before the moves. Their errors wait their turn,
# because the earliest error in the file is the one to report.


class Heading:
    """Finds a record's set-up lines, and hands out the others in order."""

    def __init__(self, record: Record, is_setup: Callable[[list[str]], bool]) -> None:
        self.record = record
        self.game_line = record.game_line
        self.game_words = words_of(record.lines[self.game_line - 1])[2:]
        self.above: list[tuple[int, list[str]]] = []
        self._setup: dict[str, tuple[int, list[str]]] = {}
        self.moves: list[tuple[int, list[str]]] = []
        self._errors: list[CardsleuthError] = []
        for line, words in statements(record):
            if line < self.game_line:
                self.above.append((line, words))
            elif line == self.game_line or is_setup(words) or _is_terms(words):
                self._add_setup(line, words)
            else:
                self.moves.append((line, words))

    def _add_setup(self, line: int, words: list[str]) -> None:
        first, _ = self._setup.setdefault(words[0], (line, words[1:]))
        if first != line:
            with self.deferring(line):
                raise RuleError(
                    f"Line {first} is the '{words[0]}' line already.", "Keep only one.", "twice"
                )

    def restore(self, lines: dict[int, str]) -> None:
        """Puts back lines that were blanked, once it is known that the view may see them."""
        self.record = with_lines(self.record, lines)
        for line, text in lines.items():
            (self.above if line < self.game_line else self.moves).append((line, words_of(text)))
        self.moves.sort()

    def line_of(self, keyword: str) -> int | None:
        return self._setup[keyword][0] if keyword in self._setup else None

    def sound_setup(self) -> set[int]:
        """The set-up lines that have been read without a fault."""
        return {line for line, _ in self._setup.values()} - {error.line for error in self._errors}

    def words_of(self, keyword: str) -> list[str]:
        return self._setup[keyword][1]

    @contextmanager
    def deferring(self, line: int | None) -> Iterator[None]:
        try:
            with blaming(self.record, line):
                yield
        except CardsleuthError as error:
            self._errors.append(error)

    @contextmanager
    def requiring(self, line: int | None) -> Iterator[None]:
        """For a line without which no move can be judged."""
        before = len(self._errors)
        with self.deferring(line):
            yield
        if len(self._errors) > before:
            raise self._earliest()

    def _earliest(self) -> CardsleuthError:
        return min(self._errors, key=lambda error: error.line or len(self.record.lines) + 1)

    def require_names(self) -> None:
        """Before a name is looked up, so that a fault in the `players` line is not blamed on the name."""
        if any(error.line == self.line_of("players") for error in self._errors):
            raise self._earliest()

    def seats(self, count: int, reserved: frozenset[str] = frozenset()) -> Seats:
        seats = Seats(count)
        if line := self.line_of("players"):
            with self.deferring(line):
                seats = seats.named(after_keyword(self.record.lines[line - 1]), reserved)
        return seats

    def deck(self, decks: Decks[GameDeck]) -> GameDeck:
        """The caller's deck, or else the record's."""
        given, usual = self.record.deck, decks.rulebook()
        if given is None:
            if line := self.line_of("deck"):
                with self.requiring(line):
                    return deck_in(self.record, line, decks)
            return deck_in(self.record, None, decks)
        if not isinstance(given, type(usual)):
            raise ReadError(
                f"The deck {quoted(given.name)} is for {given.game}, but this record is of "
                f"{usual.game}.",
                f"Give a deck for {usual.game}.",
                "wrong_deck",
                source=self.record.source,
            )
        return given

    def check_title(self, is_move: Callable[[list[str]], bool], players: int) -> None:
        """A statement above the `game` line would be lost, so it is an error."""
        for line, words in self.above:
            if self._is_setup(line, words, players) or is_move(words):
                with self.deferring(line):
                    raise ReadError(
                        "This statement stands above the 'game' line.",
                        f"Move it below line {self.game_line}, or put # before it if it is a title.",
                        "above_game_line",
                    )

    def play(self, move: Callable[[int, list[str]], None]) -> None:
        """Feeds every other statement to `move`, and raises the record's earliest error."""
        first_error = self._earliest().line if self._errors else None
        for line, words in self.moves:
            if first_error is not None and first_error < line:
                break
            with blaming(self.record, line):
                move(line, words)
        if self._errors:
            raise self._earliest()

    def _is_setup(self, line: int, words: list[str], players: int) -> bool:
        if words[0] == "deck":
            is_a_file = words[-1].endswith((".csv", ".tsv", ".txt"))
            return is_a_file or not names_a_file(self.record.lines[line - 1])
        names = split_names(after_keyword(self.record.lines[line - 1]), players)
        return words[0] == "players" and len(names) == players


def _is_terms(words: list[str]) -> bool:
    return words[0] == "practice" and is_practice_line(" ".join(words))


def turn_number(words: Sequence[str]) -> int:
    turn = only_number(words, "turn 4")
    if turn < 1:
        raise RuleError("Turns count from 1.", "Type, for example, 'turn 4'.", "out_of_range")
    return turn


def reads(parse: Callable[[list[str]], object], words: list[str]) -> bool:
    """Whether the words are a whole statement, lawful or not."""
    try:
        parse(words)
    except ReadError:
        return False
    except RuleError:
        pass
    return True
