"""Seats a to e, and the players' names that stand for them."""

import re
from dataclasses import dataclass
from functools import cached_property

from cardsleuth.model.errors import ReadError, RuleError, did_you_mean, quoted
from cardsleuth.model.phrases import counted, listed
from cardsleuth.model.table import Seat
from cardsleuth.reading.words import is_number, number, tidy, words_of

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
    typed = tidy(typed.replace('"', " ")).rstrip(".\u3002")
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

    def joined(self, words: list[str]) -> list[str]:
        """The words, with each name that holds spaces made one word."""
        spaced = [parts for parts in map(words_of, self.names) if len(parts) > 1]
        if not spaced:
            return words
        text = " ".join(words)
        for parts in sorted(spaced, key=len, reverse=True):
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
