"""A claim's words, and the means to try every way of reading them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import TypeAlias, TypeVar

from cardsleuth.model.errors import LimitError, ReadError
from cardsleuth.reading.seats import Seats
from cardsleuth.reading.words import fold, is_number, uncommented, words_of

MAX_LETTERS = 400
_MAX_TRIES = 60_000
_Value = TypeVar("_Value")
Readings: TypeAlias = Iterator[tuple[int, _Value]]
"""Each way to read something from some word on: where it ends, and what it is."""

COMMA = "\u00a6"
_SMALL = frozenset(
    words_of(
        "the a an card cards number numbers seat also still really definitely "
        "surely certainly probably actually maybe just either got somewhere"
    )
)
_SPELLINGS = {
    r"\b(can't|cannot|cant)\b": "can not",
    r"\bwon't\b": "will not",
    r"\b(is|are|does|do|has|have|must|could)n'?t\b": r"\1 not",
    r"\bi've\b": "i have",
    r"\bi'm\b": "i am",
    r"\bgotta\b": "got to",
    r"\bno[ -]one\b": "nobody",
    r"(?<=\w)'s\b|(?<=s)'(?!\w)": " 's ",
    r"\u2264|=<": "<=",
    r"\u2265|=>": ">=",
    r"\u2260|<>|/=": "!=",
    r"==": "=",
    r"&+": " and ",
    r"\[": "(",
    r"\]": ")",
    r"[<>!]=|[<>=+()]": r" \g<0> ",
    r"[?!.]+(?=\s|$)(?!\s*=)": " ",
    r"[,;]": f" {COMMA} ",
}
_NUMBER_WORDS = words_of(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
)


def phrases(table: Mapping[str, _Value]) -> dict[tuple[str, ...], _Value]:
    """From keys that list their wordings with `|` between."""
    return {tuple(one.split()): value for key, value in table.items() for one in key.split("|")}


class Tokens:
    """`furthest` is the first word that no reading has got past."""

    def __init__(self, text: str, seats: Seats) -> None:
        if len(text) > MAX_LETTERS:
            cause = f"The claim is over the limit of {MAX_LETTERS} letters."
            raise LimitError(cause, "Split it into several.", "too_large")
        text = " ".join(fold(uncommented(text)).split())
        # A name may hold anything, so each becomes its seat's own word first.
        for seat in sorted(seats.all, key=lambda seat: -len(seat.name)):
            if not fold(seat.name).isalnum() and seat.name:
                text = re.sub(rf"(?<!\w){re.escape(fold(seat.name))}(?![^\W\d])", seat.letter, text)
        for pattern, plain in _SPELLINGS.items():
            text = re.sub(pattern, plain, text)
        self.words = words_of(text)
        self.furthest, self._tries = 0, 0
        self.expected: set[str] = set()

    def starts(self, at: int) -> Iterator[int]:
        """Where the next word that counts may be: here, or past words that change nothing."""
        self._tries += 1
        if self._tries > _MAX_TRIES:
            raise LimitError(
                "The claim is too involved to read.", "Split it into several.", "too_large"
            )
        while at < len(self.words):
            self.furthest = max(self.furthest, at)
            yield at
            if self.words[at] not in _SMALL:
                return
            at += 1
        self.furthest = len(self.words)

    def is_end(self, at: int) -> bool:
        return all(self.words[start] in _SMALL for start in self.starts(at))

    def read(self, at: int, table: Mapping[tuple[str, ...], _Value]) -> Readings[_Value]:
        for start in self.starts(at):
            for phrase, value in table.items():
                if phrase[0] == self.words[start] and (end := self._rest(start + 1, phrase[1:])):
                    yield end, value
        self.expected.update(phrase[0] for phrase in table)

    def _rest(self, at: int, phrase: Sequence[str]) -> int:
        for word in phrase:
            at = next((start + 1 for start in self.starts(at) if self.words[start] == word), 0)
            if not at:
                break
        return at

    def after(self, at: int, wordings: str) -> Iterator[int]:
        """Past one of these wordings."""
        return (end for end, _ in self.read(at, _wordings(wordings)))

    def maybe(self, at: int, wordings: str) -> list[int]:
        return [*self.after(at, wordings), at]

    def number(self, at: int) -> Readings[int]:
        for start in self.starts(at):
            word = self.words[start]
            if is_number(word) and len(word) < 5:
                yield start + 1, int(word)
            elif word in _NUMBER_WORDS:
                yield start + 1, _NUMBER_WORDS.index(word)


@cache
def _wordings(wordings: str) -> dict[tuple[str, ...], None]:
    return phrases({wordings: None})


def two_readings(one: str, other: str) -> ReadError:
    return ReadError("That can be read in two ways.", f"Type '{one}' or '{other}'.", "ambiguous")
