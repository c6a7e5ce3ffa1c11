"""What a card can be said to be: answers, numbers and comparisons, joined by `and`, `or` and `not`."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from cardsleuth.model.cards import card_set, highest, members, union
from cardsleuth.model.errors import RuleError
from cardsleuth.model.formulas import NO_BOUND
from cardsleuth.model.phrases import listed
from cardsleuth.reading.claims.places import series
from cardsleuth.reading.claims.tokens import COMMA, Readings, Tokens, phrases, two_readings
from cardsleuth.reading.claims.vocabulary import Trait, Vocabulary


class Comparison(NamedTuple):
    """The difference, left less right, is from `least` to `most`."""

    words: str
    least: int
    most: int


EQUAL = Comparison("equal to", 0, 0)
ABOVE, _BELOW = Comparison("higher than", 1, NO_BOUND), Comparison("lower than", -NO_BOUND, -1)
_AT_LEAST, _AT_MOST = Comparison("at least", 0, NO_BOUND), Comparison("at most", -NO_BOUND, 0)
COMPARISONS = phrases(
    {
        ">|above|over|higher than|greater than|bigger than|larger than|more than|beats": ABOVE,
        "<|below|under|lower than|less than|smaller than|fewer than": _BELOW,
        ">=|at least|no lower than|no less than|no smaller than|no fewer than"
        "|greater than or equal to": _AT_LEAST,
        "<=|at most|up to|no higher than|no more than|no bigger than|no greater than"
        "|less than or equal to": _AT_MOST,
        "equal to|exactly": EQUAL,
    }
)
OR_BEYOND = phrases(
    {
        "or higher|or more|or above|or over|or greater|or bigger|or up|and up|+": _AT_LEAST,
        "or lower|or less|or below|or under|or smaller|or fewer": _AT_MOST,
    }
)
_LONGEST_NAME = 8


class Traits:
    def __init__(self, tokens: Tokens, words: Vocabulary) -> None:
        self._tokens, self._words = tokens, words
        self.simple = cache(lambda at: [*dict.fromkeys(self._simple(at))])

    def joined(self, at: int) -> Readings[Trait]:
        """`and` binds tighter than `or`. After a `not`, all that `or` joins is denied."""
        for end, (traits, joiner) in series(self._tokens, at, self._conjunction):
            if joiner != "and" and not any(t.words.startswith("not ") for t in traits[:-1]):
                yield end, any_trait(traits)

    def after_verb(self, at: int, *, denied: bool) -> Readings[Trait]:
        if not denied:
            yield from self.joined(at)
            return
        tokens = self._tokens
        for end, trait in self.alternatives(at):
            yield end, (first := self.denied(trait))
            for then in tokens.after(end, f"and|but|{COMMA} but"):
                for last, more in self.joined(then):
                    each = Trait(first.cards & more.cards, f"{first.words} but {more.words}")
                    if tokens.words[then - 1] != "and" or more.words.startswith("not "):
                        yield last, each
                    elif tokens.is_end(last):
                        raise two_readings(each.words, f"not ({trait.words} and {more.words})")

    def denied(self, trait: Trait) -> Trait:
        return Trait(self._words.cards & ~trait.cards, f"not {trait.words}")

    def _conjunction(self, at: int) -> Readings[Trait]:
        found = list(self._signed(at))
        for end, trait in found:
            yield end, trait
            for then in self._tokens.after(end, f"and|but|{COMMA} but"):
                for last, more in self._signed(then):
                    found.append(
                        (last, Trait(trait.cards & more.cards, f"{trait.words} and {more.words}"))
                    )

    def _signed(self, at: int) -> Readings[Trait]:
        yield from self.simple(at)
        for then in self._tokens.after(at, "not|neither|anything but"):
            for end, trait in self.alternatives(then):
                yield end, self.denied(trait)

    def alternatives(self, at: int) -> Readings[Trait]:
        """Simple traits that `or` joins."""
        for start in self._tokens.maybe(at, "one of|any of"):
            for end, (traits, joiner) in series(self._tokens, start, self.simple):
                if joiner != "and":
                    yield end, any_trait(traits)

    def _simple(self, at: int) -> Readings[Trait]:
        """Names side by side must all fit, as in 'a red kirin'."""
        found = list(self._named(at))
        for end, trait in found:
            yield from ((last, trait) for last in self._tokens.maybe(end, "one|ones|back|backs"))
            for last, more in self._named(end):
                words = f"{trait.words} {more.words.removeprefix('a ')}"
                found.append((last, Trait(trait.cards & more.cards, words)))
        if self._words.numbered and not found:
            yield from self._numeric(at)
        for then in self._tokens.after(at, "("):
            for end, trait in self.joined(then):
                yield from (
                    (last, Trait(trait.cards, f"({trait.words})"))
                    for last in self._tokens.after(end, ")")
                )

    def _named(self, at: int) -> Readings[Trait]:
        """The longest name that fits."""
        words = self._tokens.words
        for start in self._tokens.starts(at):
            for end in range(min(start + _LONGEST_NAME, len(words)), start, -1):
                if trait := self._words.trait(words[start:end]):
                    yield end, trait
                    return

    def _numeric(self, at: int) -> Readings[Trait]:
        tokens = self._tokens
        for end, number in tokens.number(at):
            for last, comparison in tokens.read(end, OR_BEYOND):
                yield last, self._compared(comparison, number)
            if not self._words.cards >> number & 1 and tokens.is_end(end):
                last = highest(self._words.cards)
                raise RuleError(
                    f"There is no card {number}.",
                    f"Type a number from 1 to {last}.",
                    "no_such_card",
                )
            if self._words.cards >> number & 1:
                yield end, self._compared(EQUAL, number)
        for then, comparison in tokens.read(at, COMPARISONS):
            yield from (
                (end, self._compared(comparison, number)) for end, number in tokens.number(then)
            )
        for start in chain.from_iterable(
            map(tokens.starts, tokens.maybe(at, "in|in range|from|within"))
        ):
            if ends := re.fullmatch(r"([0-9]{1,2})-([0-9]{1,2})", tokens.words[start]):
                first, last = sorted(map(int, ends.groups()))
                cards = self._words.cards & card_set(range(first, last + 1))
                yield from (
                    (end, Trait(cards, f"{first} to {last}"))
                    for end in tokens.maybe(start + 1, "range")
                )
        for then in tokens.after(at, "between"):
            for middle, low in tokens.number(then):
                for _, high in chain.from_iterable(map(tokens.number, tokens.after(middle, "and"))):
                    raise two_readings(f"{low} to {high}", f"above {low} and below {high}")

    def _compared(self, comparison: Comparison, number: int) -> Trait:
        cards = (
            c
            for c in members(self._words.cards)
            if comparison.least <= c - number <= comparison.most
        )
        return Trait(
            card_set(cards), str(number) if comparison is EQUAL else f"{comparison.words} {number}"
        )


def any_trait(traits: Sequence[Trait]) -> Trait:
    return Trait(union(trait.cards for trait in traits), listed((t.words for t in traits), "or"))
