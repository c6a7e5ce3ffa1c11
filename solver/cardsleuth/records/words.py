"""A line as people type it: its words, and the seats that its names stand for."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from cardsleuth.model.errors import ReadError, RuleError, did_you_mean, quoted
from cardsleuth.model.phrases import counted, listed
from cardsleuth.model.table import Seat

# One line as people type it, turned into words that can be compared.

_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060\ufeff"
_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d", "-")
    | dict.fromkeys("\u058a\u2043\u2e17\u2e3a\u2e3b\u2e40\u301c\u3030\u30a0\ufe31\ufe32", "-")
    | dict.fromkeys("\u2018\u2019\u02bc", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys(_INVISIBLE, "")
)
# What a copy from a terminal, a chat or a fixed-width export brings along.
_PASTED = re.compile(r"\x1b\[[0-9;]{0,20}m|\x00|^```[a-z]*$")
_SEPARATORS = re.compile(r'[\s,;"\u3001]+')
# On a Japanese keyboard the hyphen's key gives the long-vowel mark, which elsewhere is a letter.
_BETWEEN_ENDS = re.compile(r"(?<=[0-9]) ?(?:to|[~\u223c\u30fc]) ?(?=[0-9])")
_RANGE = re.compile(r"([0-9]+)(?:-([0-9]+))?")


def fold(text: str) -> str:
    """The form in which two spellings of a word are equal."""
    text = _PASTED.sub("", text)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_PLAIN))
    return re.sub(r"\bcolor\b", "colour", text.casefold())


def tidy(text: str) -> str:
    """A name as it should be shown: its letter case kept, its spacing made plain."""
    visible = _PASTED.sub("", text).translate(dict.fromkeys(map(ord, _INVISIBLE)))
    return " ".join(unicodedata.normalize("NFC", visible).split())


def kept_name(text: str, *, folded: bool) -> str:
    """A deck's word as it is kept. Tidying can call for more, so it is repeated until it changes
    nothing: then a deck that is saved reads back the same.
    """
    for _ in range(len(text) + 1):
        if text == (text := tidy(fold(text) if folded else text)):
            break
    return text


def uncommented(line: str) -> str:
    return line.partition("#")[0]


def words_of(line: str) -> list[str]:
    """The line's folded words. A range comes as one word, `13-16`, however it was typed."""
    return [*(_words_of(line) if len(line) > _LONGEST_KEPT else _kept_words(line))]


def _words_of(line: str) -> tuple[str, ...]:
    # Spaces are made single first, which keeps the patterns below linear.
    text = " ".join(_SEPARATORS.split(fold(uncommented(line))))
    text = _BETWEEN_ENDS.sub("-", text)
    text = re.sub(r" ?-+ ?", "-", text)
    text = re.sub(r" ?: ?", ":", text)
    # Phones end a line with a full stop.
    return tuple(text.rstrip(".\u3002 ").split())


# Every tap reads the whole record again, several times over.
_kept_words = lru_cache(maxsize=2048)(_words_of)
_LONGEST_KEPT = 2000


def after_keyword(line: str) -> str:
    """What follows the line's first word, as typed: names and paths keep their letter case."""
    text = uncommented(line).strip().lstrip(_INVISIBLE + ',;" \t')
    return "".join(re.split(r"[\s,;]+", text, maxsplit=1)[1:]).rstrip(",; \t")


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()


def number(word: str, example: str) -> int:
    if not is_number(word):
        raise ReadError(
            f"{quoted(word)} is not a number.", f"Type, for example, '{example}'.", "not_a_number"
        )
    if len(word.lstrip("0")) > 9:
        raise RuleError(
            f"{quoted(word)} is far too large.", f"Type, for example, '{example}'.", "too_large"
        )
    return int(word.lstrip("0") or 0)


def is_range(word: str) -> bool:
    """Whether the word is a number or a range of them."""
    return _RANGE.fullmatch(word) is not None


def ranges(words: Sequence[str], example: str) -> list[range]:
    """Numbers and ranges of numbers, at least one."""
    if not words:
        raise ReadError("The numbers are missing.", f"Type, for example, '{example}'.", "missing")
    found = []
    for word in words:
        match = _RANGE.fullmatch(word)
        first = number(match[1] if match else word, example)
        last = number(match[2], example) if match and match[2] else first
        if last < first:
            raise ReadError(
                f"{quoted(word)} runs backwards.", f"Did you mean '{last}-{first}'?", "not_a_number"
            )
        found.append(range(first, last + 1))
    return found


def exactly(words: Sequence[str], count: int, example: str) -> Sequence[str]:
    if len(words) < count:
        raise ReadError("The line stops too soon.", f"Type, for example, '{example}'.", "missing")
    if len(words) > count:
        extra = quoted(" ".join(words[count:]))
        raise ReadError(
            f"{extra} is left over.",
            f"Type, for example, '{example}', and put # before a remark.",
            "left_over",
        )
    return words


def only_number(words: Sequence[str], example: str) -> int:
    return number(exactly(words, 1, example)[0], example)


# Seats a to e, and the players' names that stand for them.

LETTERS = "abcde"
_LONGEST_NAME = 40
_WIDE_COMMA = "[\uff0c\u3001\uff64\uff1b\u060c]"
_AND = r"(?i)(?<=[\s,])and(?=\s)|[&\uff06]"


def check_players(count: int) -> int:
    if not 2 <= count <= len(LETTERS):
        raise RuleError(
            f"The game is for 2 to 5 players, not {count}.",
            "Type a number from 2 to 5.",
            "out_of_range",
        )
    return count


def split_names(typed: str, count: int) -> list[str]:
    """By spaces and commas, or by commas alone; 'and' is a comma unless the count needs it in a name."""
    # A phone ends the line with a full stop, but that of J.R. is part of the name.
    typed = re.sub(r"(?<!\.\w)[.\u3002]+$", "", tidy(typed.replace('"', " ")))
    with_commas = re.sub(_WIDE_COMMA, ",", typed)
    texts = (re.sub(_AND, ",", with_commas), with_commas, typed)
    readings = [
        [name.strip() for name in re.split(between, text) if name.strip()]
        for text in texts
        for between in (r"[\s,;]", "[,;]" if re.search("[,;]", text) else r"\s")
    ]
    return next((names for names in readings if len(names) == count), readings[1])


@dataclass(frozen=True)
class Seats:
    count: int
    names: tuple[str, ...] = ()

    def named(self, typed: str, reserved: frozenset[str] = frozenset()) -> "Seats":
        """These seats with the names of a `players` line."""
        names = split_names(typed, self.count)
        if len(names) != self.count:
            raise RuleError(
                f"The game has {self.count} players, but this line gives "
                f"{counted(len(names), 'name')}.",
                "Type one a seat, with commas between them if a name has a space.",
                "wrong_count",
            )
        keys = [_key(name) for name in names]
        for seat, (name, key) in enumerate(zip(names, keys, strict=True)):
            others = [*keys[:seat], *keys[seat + 1 :], *LETTERS[: self.count], *reserved]
            others.remove(LETTERS[seat])
            if len(name) > _LONGEST_NAME:
                raise RuleError(
                    f"{quoted(name)} is over {_LONGEST_NAME} letters.", "Shorten it.", "too_large"
                )
            if keys.count(key) > 1:
                raise RuleError(
                    f"The name {quoted(name)} stands twice.", "Add a letter to one.", "twice"
                )
            if not key or is_number(key) or any(_confusable(key, other) for other in others):
                raise RuleError(
                    f"The name {quoted(name)} could be taken for another seat, a place or a number.",
                    "Add a letter to it.",
                    "ambiguous",
                )
        return Seats(self.count, tuple(names))

    @cached_property
    def _by_key(self) -> dict[str, int]:
        letters = {letter: seat for seat, letter in enumerate(LETTERS[: self.count])}
        # A name such as J.R. folds differently with a number after it.
        in_slots = {_key(f"{name}1")[:-1]: seat for seat, name in enumerate(self.names)}
        return in_slots | letters | {_key(name): seat for seat, name in enumerate(self.names)}

    @cached_property
    def all(self) -> tuple[Seat, ...]:
        return tuple(map(Seat, LETTERS, self.names or [""] * self.count))

    def label(self, seat: int) -> str:
        return self.all[seat].label

    def key(self, seat: int) -> str:
        """The one word for a seat's player: the name, or else the seat's letter."""
        return _key(self.names[seat]) if seat < len(self.names) else LETTERS[seat]

    @cached_property
    def _spaced(self) -> list[list[str]]:
        """The names of several words, longest first."""
        spaced = (parts for parts in map(words_of, self.names) if len(parts) > 1)
        return sorted(spaced, key=len, reverse=True)

    def joined(self, words: list[str]) -> list[str]:
        """The words, with each name that holds spaces made one word."""
        if not self._spaced:
            return words
        text = " ".join(words)
        for parts in self._spaced:
            pattern = rf"(?<!\S){re.escape(' '.join(parts))}(?=[0-9]*(?!\S))"
            text = re.sub(pattern, lambda match: match[0].replace(" ", ""), text)
        return text.split()

    def find(self, word: str) -> int | None:
        return self._by_key.get(word)

    def seat(self, word: str) -> int:
        seat = self.find(word)
        if seat is not None:
            return seat
        choices = listed([*LETTERS[: self.count], *self.names], "or")
        if re.fullmatch("[a-z]", word):
            raise RuleError(
                f"There is no seat {word} with {self.count} players.",
                f"Type {choices}.",
                "no_such_seat",
            )
        hint = did_you_mean(word, self._by_key)
        raise ReadError(f"{quoted(word)} is not a seat.", f"{hint} Type {choices}.", "no_such_seat")

    def chosen(self, typed: str) -> int:
        """The seat that an argument names."""
        return self.seat(_key(typed))

    def place(self, word: str, noun: str) -> tuple[int, int]:
        """The seat and the number in `b2` or `Ben2`."""
        for key, seat in self._by_key.items():
            if word.startswith(key) and is_number(word[len(key) :]):
                return seat, number(word[len(key) :], "b2")
        if re.fullmatch("[a-z][0-9]+", word):
            self.seat(word[0])
        digit = word[-1] if is_number(word[-1:]) else "1"
        # A bare number is as close to one seat as to any other.
        hint = "" if is_number(word) else did_you_mean(word, (key + digit for key in self._by_key))
        raise ReadError(
            f"{quoted(word)} is not a {noun}.",
            f"{hint} Type a seat and a number, such as b2.",
            "no_such_place",
        )


def _key(name: str) -> str:
    return "".join(words_of(name))


def _confusable(one: str, other: str) -> bool:
    """Equal, or equal but for digits at the end, which would read as a slot's number."""
    short, long = sorted((one, other), key=len)
    return long == short or (long.startswith(short) and is_number(long[len(short) :]))
