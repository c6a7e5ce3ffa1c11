"""Claims about what a seat holds, and about where a card is."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple, TypeAlias

from cardsleuth.model.errors import RuleError
from cardsleuth.model.formulas import NO_BOUND, among, meets
from cardsleuth.reading.claims.claim import Claim, both, either
from cardsleuth.reading.claims.places import Places, series
from cardsleuth.reading.claims.tokens import COMMA, Readings, Tokens, phrases, two_readings
from cardsleuth.reading.claims.traits import COMPARISONS, EQUAL, OR_BEYOND, Traits
from cardsleuth.reading.claims.verbs import BEING, HAVING, MEETING, verb
from cardsleuth.reading.claims.vocabulary import Trait, Vocabulary
from cardsleuth.reading.words import is_number

_EVERYONE = phrases(
    {
        "nobody|noone|none of us|no player": "nobody",
        "somebody|someone|anybody|anyone|one of us|any of us": "somebody",
        "everybody|everyone|each of us|all of us|we all|every player|each player": "everybody",
    }
)
_PAIRS = phrases({"pairs|two pairs|2 pairs": "pairs"})
_CONDITIONS = _PAIRS | phrases(
    {
        "same|all same|four of one colour": "same",
        "different|all different|four different colours": "different",
    }
)
_IN_A_ROW = "in his row|in her row|in their row|in my row|face down"


class Quantity(NamedTuple):
    least: int
    most: int = NO_BOUND

    def __str__(self) -> str:
        if self.least == self.most:
            return f"exactly {self.least}"
        return f"at least {self.least}" if self.most == NO_BOUND else f"at most {self.most}"


SOME, NONE = Quantity(1), Quantity(0, 0)
_VAGUE = phrases({"no|neither|zero": NONE, "any|some": SOME})
_Thing: TypeAlias = tuple[Quantity, Trait]


def quantities(tokens: Tokens, at: int) -> Readings[Quantity]:
    """A number with a bound, as in 'exactly 2' or '2 or more'."""
    starts = [
        *tokens.read(at, COMPARISONS),
        *((end, EQUAL) for end in tokens.after(at, "only|precisely")),
    ]
    bounded = [(end, number, way) for start, way in starts for end, number in tokens.number(start)]
    for then, number in tokens.number(at):
        bounded += [(end, number, way) for end, way in tokens.read(then, OR_BEYOND)]
    for end, number, way in bounded:
        if number + way.most >= 0:
            yield end, Quantity(max(number + way.least, 0), min(number + way.most, NO_BOUND))


class Holdings:
    def __init__(self, tokens: Tokens, words: Vocabulary, places: Places, traits: Traits) -> None:
        self._tokens, self._words, self._places, self._traits = tokens, words, places, traits

    def holding(self, at: int, *, asked: bool) -> Readings[Claim]:
        """`asked` says that a verb came before the seat, as in 'has Ben got'."""
        tokens = self._tokens
        for end, seats, who in self._holders(at):
            starts = tokens.maybe(end, "both|each|all")
            verbs = [reading for start in starts for reading in tokens.read(start, HAVING)]
            if asked:
                verbs += [(then, False) for then in tokens.after(end, "got|holding")]
            for then, denied in verbs:
                for last, things in self._things(then):
                    # 'Ben doesn't have 3 and 4' may deny each or only both.
                    if not (things[1:] and (denied or who == "nobody")):
                        claim = self._held(seats, who, things, denied=denied)
                        yield from ((done, claim) for done in tokens.maybe(last, _IN_A_ROW))

    def _holders(self, at: int) -> Iterator[tuple[int, list[int], str]]:
        """Seats, and how they are meant: `and`, `or`, or a word such as `nobody`."""
        tokens, seat = self._tokens, self._places.seat
        for end, (seats, joiner) in series(tokens, at, seat):
            yield end, seats, joiner or "and"
        for start in tokens.after(at, "neither"):
            yield from ((end, seats, "nobody") for end, (seats, _) in series(tokens, start, seat))
        for end, who in tokens.read(at, _EVERYONE):
            yield end, [*range(len(self._words.rows))], who

    def _things(self, at: int) -> Readings[list[_Thing]]:
        for end, (things, joiner) in series(self._tokens, at, self._thing):
            # So may 'no red and woody'.
            unclear = things[0][0] == NONE and self._tokens.words[end - 2] == "and"
            if not things[1:] or (joiner == "and" and not unclear):
                yield end, things

    def _thing(self, at: int) -> Readings[_Thing]:
        tokens, traits = self._tokens, self._traits
        for then, quantity in [*quantities(tokens, at), *tokens.read(at, _VAGUE), (at, SOME)]:
            for start in tokens.after(then, "that is|that are|which is|which are"):
                yield from ((end, (quantity, trait)) for end, trait in traits.joined(start))
            for end, trait in traits.alternatives(then):
                said = tokens.words[then:end]
                if COMMA not in said or "or" in said or "nor" in said:
                    yield end, (quantity, trait)
        for then in tokens.after(at, "only|nothing but|all"):
            yield from (
                (end, (NONE, traits.denied(trait))) for end, trait in traits.alternatives(then)
            )
        for then, number in tokens.number(at):
            for end, trait in traits.simple(then):
                if not is_number(trait.words):
                    yield end, (self._bare_number(number, trait), trait)

    def _bare_number(self, number: int, trait: Trait) -> Quantity:
        """'Has 2 odd' is clear only where there could be no more."""
        if number < min(max(map(len, self._words.rows)), trait.cards.bit_count()):
            raise two_readings(
                f"exactly {number} {trait.words}", f"at least {number} {trait.words}"
            )
        return Quantity(number)

    def _held(
        self, seats: Sequence[int], who: str, things: Sequence[_Thing], *, denied: bool
    ) -> Claim:
        words, nobody = self._words, who == "nobody"
        anywhere = who in ("nobody", "somebody") and len(seats) == len(words.rows)
        if anywhere and not denied and [quantity for quantity, _ in things] == [SOME]:
            claim = _having("somebody", [*chain(*words.rows)], *things[0])
            return replace(claim, denial=claim.words.replace("somebody", "nobody", 1)).unless(
                nobody
            )
        each = [
            both([_having(words.who(seat), words.rows[seat], *thing) for thing in things])
            for seat in seats
        ]
        join = either if who in ("or", "somebody") else both
        return join([claim.unless(denied != nobody) for claim in each])

    def whereabouts(self, at: int) -> Readings[Claim]:
        tokens = self._tokens
        for start in tokens.maybe(at, "there is|there 's|there"):
            for end, (traits, joiner) in series(tokens, start, self._traits.simple):
                join = either if joiner == "or" else both
                for then, denied in verb(tokens, end, BEING) if joiner or not traits[1:] else ():
                    for middle in [then] if denied else tokens.maybe(then, "both|all"):
                        for last, lying in self._somewhere(middle):
                            yield last, join([lying(trait).unless(denied) for trait in traits])

    def _somewhere(self, at: int) -> Readings[Callable[[Trait], Claim]]:
        tokens, words, places = self._tokens, self._words, self._places
        held, every = [*chain(*words.rows)], [*words.places.values()]
        if words.numbered:
            for end in tokens.after(at, "out|out of play|out of game|question|not in play"):
                yield end, partial(_lying, "out", every, NONE)
            for end in tokens.after(at, "hidden|in row"):
                yield end, partial(_lying, "hidden", held, SOME)
        else:
            for end in tokens.after(at, "on table"):
                yield (
                    end,
                    partial(_lying, "on the table", [s for s in every if s not in held], SOME),
                )
        rows = map(places.row, tokens.after(at, "in|among|one of"))
        for end, seat in chain(*rows, *map(places.seat, tokens.after(at, "with"))):
            yield end, partial(_having, words.who(seat), words.rows[seat], SOME)
        for end, slot in chain.from_iterable(map(places.place, tokens.maybe(at, "at|in"))):
            if tokens.words[at - 1] in ("is", "be", "not", "'s") or end - at > 1:
                yield end, partial(words.being, slot)

    def meeting(self, at: int) -> Readings[Claim]:
        tokens = self._tokens
        for end, seat in chain(self._places.row(at), self._places.seat(at)):
            for verbs, conditions in ((MEETING, _CONDITIONS), (HAVING, _PAIRS), (BEING, _PAIRS)):
                for then, denied in tokens.read(end, verbs):
                    for last, condition in tokens.read(then, conditions):
                        claim = self._meets(seat, condition).unless(denied)
                        yield from ((done, claim) for done in tokens.maybe(last, "condition"))

    def _meets(self, seat: int, condition: str) -> Claim:
        who, hand = self._words.who(seat), self._words.rows[seat]
        if len(hand) != 4:
            cause = f"Only four cards can meet a condition, and {who} holds {len(hand)}."
            raise RuleError(cause, "Ask again after the draw.", "wrong_count")
        return Claim(
            meets(condition, hand, self._words.questions["colour"]),
            f"{who}'s hand meets {condition}",
            f"{who}'s hand does not meet {condition}",
        )


def _lying(where: str, slots: Sequence[int], quantity: Quantity, trait: Trait) -> Claim:
    """Of a trait that several cards have, 'is out' speaks of all, and the others of any."""
    formula = among(slots, trait.cards, *quantity)
    return Claim(formula, f"{trait.words} is {where}", f"{trait.words} is not {where}")


def _having(who: str, slots: Sequence[int], quantity: Quantity, trait: Trait) -> Claim:
    formula = among(slots, trait.cards, *quantity)
    if quantity not in (SOME, NONE):
        cards = "card that is" if str(quantity).endswith(" 1") else "cards that are"
        return Claim(formula, f"{who} has {quantity} {cards} {trait.words}")
    some, none = (
        f"{who} has a card that is {trait.words}",
        f"{who} has no card that is {trait.words}",
    )
    if is_number(trait.words):
        some, none = f"{who} has the {trait.words}", f"{who} does not have the {trait.words}"
    return Claim(formula, some, none) if quantity == SOME else Claim(formula, none, some)
