"""A record's text, and its `game` line. Each game reads the statements in its own `record`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from string import digits

from cardsleuth.model.errors import CardsleuthError, LimitError, ReadError, did_you_mean
from cardsleuth.records.decks import Deck
from cardsleuth.records.files import text_lines
from cardsleuth.records.practice import Terms, is_practice_line, read_terms
from cardsleuth.records.privacy import discreet, is_open_title, is_private
from cardsleuth.records.words import tidy, uncommented, words_of

MAX_RECORD_BYTES = 1024 * 1024
MAX_LINES = 10_000
GAMES = ("flower", "guardians")
_OPENINGS = "'game flower regular 3' or 'game guardians 2'"


@dataclass(frozen=True)
class Record:
    """The text of one game. Its statements are read, and judged, when a view is taken.

    `game` is `flower` or `guardians`, `source` names the file, and `lines` have no line ends.
    `deck` wins over the record's `deck` line, which names a file in `folder`. One that is
    `out_of_sight` is never shown as a file, so explanations cite its turns, not its lines.
    """

    game: str
    source: str
    lines: tuple[str, ...] = field(repr=False)
    game_line: int = field(repr=False)
    folder: Path | None = field(repr=False)
    deck: Deck | None = field(repr=False)
    default_deck: Path | None = field(default=None, repr=False)
    out_of_sight: bool = field(default=False, repr=False)

    @property
    def text(self) -> str:
        """Returns the record as a file would hold it."""
        return "".join(f"{line}\n" for line in self.lines)

    @property
    def title(self) -> str:
        """Returns the text above the `game` line, without remarks or private lines."""
        above = self.lines[: self.game_line - 1]
        return tidy(" ".join(map(uncommented, filter(self.is_title, above))))

    @cached_property
    def practice(self) -> Terms | None:
        """Returns the terms of a game against bots, or None for a real one."""
        if (line := self.practice_line) is None:
            return None
        with blaming(self, line):
            return read_terms(self.lines[line - 1])

    @property
    def practice_line(self) -> int | None:
        below = enumerate(self.lines[self.game_line :], self.game_line + 1)
        return next((line for line, text in below if is_practice_line(text)), None)

    def is_title(self, text: str) -> bool:
        """Whether this text, above the `game` line, may be shown to all."""
        return is_open_title(text, self._names) if self.game == "flower" else not is_private(text)

    @cached_property
    def _names(self) -> frozenset[str]:
        below = map(words_of, self.lines[self.game_line :])
        return frozenset(next((words[1:] for words in below if words[:1] == ["players"]), ()))


def record_of(
    data: bytes | str, source: str, folder: Path | None, deck: Deck | None, at: int | None
) -> Record:
    if at is not None and at < 1:
        raise ReadError(
            f"Lines count from 1, so there is no line {at} to stop at.",
            code="out_of_range",
            source=source,
        )
    lines = _through(text_lines(data, source, MAX_RECORD_BYTES), at)
    if len(lines) > MAX_LINES:
        raise LimitError(
            f"The record is over the limit of {MAX_LINES:,} lines.",
            "Shorten it.",
            "too_large",
            source=source,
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


def _through(lines: list[str], at: int | None) -> list[str]:
    """A deck holds for the whole record, so a later `deck` line stays, under its own number."""
    if at is None:
        return lines
    later = [text if words_of(text)[:1] == ["deck"] else "" for text in lines[at:]]
    while later and not later[-1]:
        later.pop()
    return lines[:at] + later


def _no_game_line(lines: list[str], source: str) -> ReadError:
    openings = [f"game {game}" for game in GAMES]
    for line, text in enumerate(lines[:20], 1):
        start = " ".join(words_of(text)[:2])
        hint = "" if is_private(text) else did_you_mean(start, openings)
        if hint or start.partition(" ")[0] == "game":
            remedy, typed = f"{hint} Type {_OPENINGS}.", discreet(text)
            return ReadError(
                "This names no game.", remedy, "no_game_line", line=line, source=source, typed=typed
            )
    return ReadError(
        "The record has no 'game' line.",
        f"Start it with {_OPENINGS}.",
        "no_game_line",
        source=source,
    )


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
