"""A record's text, and its `game` line. Each game reads the statements in its own `record`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from string import digits

from cardsleuth.deck import Deck
from cardsleuth.errors import CardsleuthError, LimitError, ReadError, did_you_mean
from cardsleuth.text.files import text_lines
from cardsleuth.text.seats import Seats
from cardsleuth.text.words import tidy, uncommented, words_of

MAX_RECORD_BYTES = 1024 * 1024
MAX_LINES = 10_000
GAMES = ("flower", "guardians")
_OPENINGS = "'game flower regular 3' or 'game guardians 2'"


@dataclass(frozen=True)
class Record:
    """The text of one game. Its statements are read, and judged, when a view is taken."""

    game: str
    source: str
    lines: tuple[str, ...] = field(repr=False)
    _game_line: int = field(repr=False)
    _folder: Path | None = field(repr=False)
    _deck: Deck | None = field(repr=False)
    _default_deck: Path | None = field(default=None, repr=False)

    @property
    def text(self) -> str:
        return "".join(f"{line}\n" for line in self.lines)

    @property
    def title(self) -> str:
        above = self.lines[: self._game_line - 1]
        return tidy(" ".join(uncommented(line) for line in above if not is_private(line)))


def record_of(
    data: bytes | str, source: str, folder: Path | None, deck: Deck | None, at: int | None
) -> Record:
    if at is not None and at < 1:
        raise ReadError(f"Lines count from 1, so there is no line {at} to stop at.", source=source)
    lines = text_lines(data, source, MAX_RECORD_BYTES)[:at]
    if len(lines) > MAX_LINES:
        raise LimitError(
            f"The record is over the limit of {MAX_LINES:,} lines. Shorten it.", source=source
        )
    record = None
    for line, text in enumerate(lines, 1):
        words = words_of(text)
        if words[:1] == ["game"] and words[1:2] and words[1] in GAMES:
            found = Record(words[1], source, tuple(lines), line, folder, deck)
            # 'Game Flower 2026' is a title, if a likelier game line follows.
            if len(words) <= 4 and words[-1] in (*digits, "custom"):
                return found
            record = record or found
    if record is None:
        raise _no_game_line(lines, source)
    return record


def _no_game_line(lines: list[str], source: str) -> ReadError:
    openings = [f"game {game}" for game in GAMES]
    for line, text in enumerate(lines[:20], 1):
        start = " ".join(words_of(text)[:2])
        hint = "" if is_private(text) else did_you_mean(start, openings)
        if hint or start.partition(" ")[0] == "game":
            cause = f"This names no game.{hint} Type {_OPENINGS}."
            return ReadError(cause, line=line, source=source, typed=text)
    return ReadError(f"The record has no 'game' line. Start it with {_OPENINGS}.", source=source)


def is_private(text: str) -> bool:
    """Whether a line is private. Its first word alone decides, so that the rest cannot leak."""
    words = words_of(text)
    return bool(words) and words[0].startswith("private") and not words[0][7:8].isalpha()


def owner_word(text: str, seats: Seats) -> str:
    """The word that says whose private line this is, found without reading the rest of it."""
    return "".join(seats.joined(words_of(text))[1:2]).partition(":")[0]


def with_lines(record: Record, lines: dict[int, str]) -> Record:
    """The record with some lines replaced."""
    return replace(
        record, lines=tuple(lines.get(line, text) for line, text in enumerate(record.lines, 1))
    )


def statements(record: Record) -> Iterator[tuple[int, list[str]]]:
    """The number and the words of every line that has any."""
    words_in = {text: words_of(text) for text in set(record.lines)}
    for line, text in enumerate(record.lines, 1):
        if words_in[text]:
            yield line, words_in[text][:]


@contextmanager
def blaming(record: Record, line: int | None) -> Iterator[None]:
    """Pins an error raised inside on this line of the record, unless it has a place already."""
    try:
        yield
    except CardsleuthError as error:
        if not error.source:
            error.source = record.source
            error.line = line
            error.typed = "" if line is None else record.lines[line - 1]
        raise
