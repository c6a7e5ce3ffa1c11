"""Seats and places, in a claim's words."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from cardsleuth.model.errors import ReadError, RuleError
from cardsleuth.model.phrases import counted
from cardsleuth.reading.claims.tokens import COMMA, Readings, Tokens, phrases, two_readings
from cardsleuth.reading.claims.vocabulary import Vocabulary
from cardsleuth.reading.seats import LETTERS

_LOW, _HIGH = "lowest|smallest|low|bottom", "highest|biggest|largest|high|top"
# From the left, or from the right if negative; and whether that takes a row in order.
_POSITIONS = phrases(
    {
        "first|1st|left|leftmost|left-most|left-hand": (0, False),
        "second|2nd": (1, False),
        "third|3rd": (2, False),
        "fourth|4th": (3, False),
        "fifth|5th": (4, False),
        "last|right|rightmost|right-most|right-hand": (-1, False),
        _LOW: (0, True),
        _HIGH: (-1, True),
        "second lowest|second-lowest|second smallest": (1, True),
        "second highest|second-highest|second biggest": (-2, True),
    }
)
_JOINERS = phrases(
    {f"and|{COMMA} and": "and", f"or|{COMMA} or": "or", f"nor|{COMMA} nor": "or", COMMA: ""}
)
_DENYING = {"neither", "not", "no", "none", "nobody"}
_Item = TypeVar("_Item")


def series(
    tokens: Tokens, at: int, item: Callable[[int], Iterable[tuple[int, _Item]]]
) -> Readings[tuple[list[_Item], str]]:
    """One item or several, and the one word that joins them: `and`, `or`, or none but commas."""
    found = [(end, [value], "") for end, value in item(at)]
    for end, values, joiner in found:
        yield end, (values, joiner)
        for then, word in tokens.read(end, _JOINERS):
            # A bare 'a1 nor b1' would otherwise read as its opposite.
            stray = "nor" in tokens.words[end:then] and not _DENYING & {*tokens.words[:end]}
            if joiner in ("", word) and not stray:
                found += [(last, [*values, value], word) for last, value in item(then)]


class Places:
    def __init__(self, tokens: Tokens, words: Vocabulary) -> None:
        self._tokens, self._words = tokens, words
        self.ranked: set[int] = set()

    def seat(self, at: int, me: str = "i|me") -> Readings[int]:
        tokens, words = self._tokens, self._words
        for start in tokens.starts(at):
            if (seat := words.seats.find(tokens.words[start])) is not None:
                yield start + 1, seat
                return
        for end in tokens.after(at, me):
            if words.me is None:
                raise ReadError(
                    "This is open to the whole table, so there is no 'I' or 'my'.",
                    "Name the player, as in 'b has the 9'.",
                    "no_such_seat",
                )
            yield end, words.me

    def owner(self, at: int) -> Readings[int]:
        """`Ben's` or `my`."""
        tokens, find = self._tokens, self._words.seats.find
        for end, seat in self.seat(at, "my|my own"):
            named = find(tokens.words[end - 1]) is not None
            yield from ((then, seat) for then in (tokens.after(end, "'s") if named else [end]))
        for start in tokens.starts(at):
            # With the apostrophe left out.
            name = tokens.words[start].removesuffix("s")
            if name[1:] and find(tokens.words[start]) is None and (owner := find(name)) is not None:
                yield start + 1, owner

    def row(self, at: int) -> Readings[int]:
        """All of one seat's cards. A Flower hand is of Question cards, which no claim is about."""
        nouns = "row|cards|hidden cards" if self._words.numbered else "row|cards|hand"
        for end, seat in self.owner(at):
            size = len(self._words.rows[seat])
            for counted_to in [*(then for then, n in self._tokens.number(end) if n == size), end]:
                yield from ((last, seat) for last in self._tokens.after(counted_to, nouns))

    def place(self, at: int) -> Readings[int]:
        yield from self._named(at)
        for end in self._tokens.after(at, "it"):
            earlier = {slot for start in range(at) for _, slot in self._named(start)}
            yield from ((end, slot) for slot in sorted(earlier))

    def _named(self, at: int) -> Readings[int]:
        tokens, words = self._tokens, self._words
        if words.numbered:
            yield from (
                (end, words.slot("secret"))
                for end in tokens.after(at, "secret flower|secret|flower")
            )
        for start in tokens.starts(at):
            if (word := tokens.words[start])[-1].isdigit() and word[0].isalpha():
                with suppress(ReadError):
                    yield start + 1, words.slot(word)
        for end, seat in self.owner(at):
            for then, slot in self._position(end, seat):
                yield from ((last, slot) for last in tokens.maybe(then, "one|hidden"))
            if len(words.rows[seat]) == 1:
                yield from (
                    (last, words.rows[seat][0]) for last in tokens.after(end, "card|hidden card")
                )
        if not words.numbered:
            for end in tokens.after(
                at, "my drawn|my new|card i drew|card i just drew|one i drew|one i just drew"
            ):
                yield end, words.slot(f"{LETTERS[words.me or 0]}4")

    def _position(self, at: int, seat: int) -> Readings[int]:
        words, row = self._words, self._words.rows[seat]
        who = words.who(seat)
        for end, (index, ranked) in self._tokens.read(at, _POSITIONS):
            if not -len(row) <= index < len(row):
                cause = f"{who} has only {counted(len(row), 'card')} there."
                raise RuleError(cause, "Name another card.", "no_such_place")
            if ranked and (seat in words.unsorted or not words.numbered):
                cause = (
                    f"The cards of {who} are not in order, "
                    "so no one place holds the highest or the lowest."
                )
                raise RuleError(cause, "Say 'first' or 'last', or name the place.", "no_such_place")
            self.ranked |= {seat} if ranked else set()
            yield end, row[index]
        for end in self._tokens.after(at, "middle|centre|center|mid") if row else ():
            if len(row) % 2 == 0:
                raise two_readings(*map(words.name, row[len(row) // 2 - 1 :][:2]))
            yield end, row[len(row) // 2]

    def several(self, at: int) -> Readings[tuple[list[int], str]]:
        """Places in a list, or a whole row; and whether each is meant (`and`) or any (`or`)."""
        for end, (slots, joiner) in series(self._tokens, at, self.place):
            if len(set(slots)) == len(slots) and (joiner or not slots[1:]):
                yield end, (slots, joiner or "and")
        for end, seat in self.row(at):
            if self._words.rows[seat]:
                yield end, ([*self._words.rows[seat]], "and")
