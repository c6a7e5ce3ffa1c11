"""Claims that compare cards' numbers, or add them up."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardsleuth.model.formulas import NO_BOUND, total
from cardsleuth.reading.claims.claim import Claim, both, either
from cardsleuth.reading.claims.places import Places
from cardsleuth.reading.claims.tokens import Readings, Tokens, phrases
from cardsleuth.reading.claims.traits import ABOVE, COMPARISONS, EQUAL, OR_BEYOND, Comparison
from cardsleuth.reading.claims.verbs import ADDING, BEING, verb
from cardsleuth.reading.claims.vocabulary import Vocabulary

_WAYS = phrases({"higher than|more than|above": 1, "lower than|less than|below": -1})


class _Amount(NamedTuple):
    """Some places' numbers added up, and one more number."""

    slots: Sequence[int]
    plus: int = 0


class Amounts:
    def __init__(self, tokens: Tokens, words: Vocabulary, places: Places) -> None:
        self._tokens, self._words, self._places = tokens, words, places

    def compared_with_a_place(self, slot: int, at: int) -> Readings[Claim]:
        """What follows 'a1 is'."""
        tokens, left = self._tokens, _Amount([slot])
        for end, comparison, right in self._compared(at):
            if right.slots:
                yield end, (claim := self._comparing(left, comparison, right))
                # As in 'a1 < b1 < c1'.
                for then, onward in tokens.read(end, COMPARISONS):
                    for last, third in self._amount(then):
                        yield last, both([claim, self._comparing(right, onward, third)])
        for then in tokens.after(at, "between"):
            for end, (slots, joiner) in self._places.several(then):
                if len(slots) == 2 and joiner == "and":
                    yield (
                        end,
                        either(
                            [self._rising(one, slot, other) for one, other in (slots, slots[::-1])]
                        ),
                    )

    def _rising(self, low: int, middle: int, high: int) -> Claim:
        steps = ((middle, low), (high, middle))
        return both([self._comparing(_Amount([a]), ABOVE, _Amount([b])) for a, b in steps])

    def summing(self, at: int) -> Readings[Claim]:
        tokens = self._tokens
        sums = [
            (*reading, amount)
            for end, amount in self._amount(at)
            if amount.slots[1:] or (amount.slots and amount.plus)
            for reading in verb(tokens, end, BEING, ADDING)
        ]
        for end, (slots, joiner) in self._places.several(at):
            for then in tokens.maybe(end, "together") if joiner == "and" else ():
                sums += [(*reading, _Amount(slots)) for reading in tokens.read(then, ADDING)]
        for then, denied, left in sums:
            for end, comparison, right in self._compared(then):
                yield end, self._comparing(left, comparison, right).unless(denied)

    def _amount(self, at: int) -> Readings[_Amount]:
        found = list(self._term(at))
        for end, amount in found:
            yield end, amount
            for then in self._tokens.after(end, "+|plus"):
                for last, (slots, plus) in self._term(then):
                    found.append((last, _Amount([*amount.slots, *slots], amount.plus + plus)))

    def _term(self, at: int) -> Readings[_Amount]:
        tokens, places = self._tokens, self._places
        yield from ((end, _Amount([], number)) for end, number in tokens.number(at))
        yield from ((end, _Amount([slot])) for end, slot in places.place(at))
        for then in tokens.after(at, "sum of|total of"):
            for end, (slots, joiner) in places.several(then):
                if joiner == "and":
                    yield end, _Amount(slots)
        for then, seat in places.owner(at):
            for end in tokens.after(then, "total|sum|row total"):
                yield end, _Amount(self._words.rows[seat])

    def _compared(self, at: int) -> Iterator[tuple[int, Comparison, _Amount]]:
        tokens = self._tokens
        for then, comparison in [*tokens.read(at, COMPARISONS), (at, EQUAL)]:
            for end, amount in self._amount(then):
                yield end, comparison, amount
                if comparison is EQUAL and not amount.slots:
                    yield from ((last, way, amount) for last, way in tokens.read(end, OR_BEYOND))
        # As in '2 higher than b1'.
        for middle, gap in tokens.number(at):
            for then, way in tokens.read(middle, _WAYS):
                by = Comparison(
                    f"{gap} {'higher' if way > 0 else 'lower'} than", gap * way, gap * way
                )
                yield from ((end, by, _Amount([slot])) for end, slot in self._places.place(then))

    def _comparing(self, left: _Amount, comparison: Comparison, right: _Amount) -> Claim:
        weights = [*((slot, 1) for slot in left.slots), *((slot, -1) for slot in right.slots)]
        shift = right.plus - left.plus
        least, most = (end if abs(end) == NO_BOUND else end + shift for end in comparison[1:])
        subject, rest = self._said(left), f"{comparison.words} {self._said(right)}"
        return Claim(
            total(weights, least, most), f"{subject} is {rest}", f"{subject} is not {rest}"
        )

    def _said(self, amount: _Amount) -> str:
        number = [str(amount.plus)] if amount.plus or not amount.slots else []
        return " + ".join([*map(self._words.name, amount.slots), *number])
