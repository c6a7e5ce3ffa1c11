"""The statements that set up either game: `players`, `deck` and `turn`.

They hold for the whole record, so they are read before the moves. Their errors wait their turn,
because the earliest error in the file is the one to report.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from cardsleuth.model.errors import CardsleuthError, ReadError, RuleError, quoted
from cardsleuth.reading.deck_line import Decks, GameDeck, deck_in, names_a_file
from cardsleuth.reading.record import Record, blaming, statements, with_lines
from cardsleuth.reading.seats import Seats, split_names
from cardsleuth.reading.words import after_keyword, only_number, words_of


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
            elif line == self.game_line or is_setup(words):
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
