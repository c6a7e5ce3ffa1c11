"""What the grammar's places, seats and amounts mean. The other meanings build on these."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from cardsleuth.claims.lexicon import Vocabulary
from cardsleuth.model.cards import CardSet
from cardsleuth.model.claim import NoReadingError
from cardsleuth.model.errors import ReadError, RuleError
from cardsleuth.model.formulas import CARDS, NO_BOUND, Formula, weighed
from cardsleuth.model.phrases import counted, listed
from cardsleuth.records.words import LETTERS

_Item = TypeVar("_Item")


class Count(NamedTuple):
    """From `least` to `most`: of cards, or as the difference between two amounts."""

    least: int
    most: int = NO_BOUND

    def __str__(self) -> str:
        if self.least == self.most:
            return f"exactly {self.least}"
        if self.most == NO_BOUND:
            return f"at least {self.least}"
        return f"{self.least} to {self.most}" if self.least else f"at most {self.most}"

    def moved(self, by: int) -> "Count":
        return Count(*(end if abs(end) == NO_BOUND else end + by for end in self))

    @property
    def is_one(self) -> bool:
        return str(self).endswith(" 1")


SOME, NONE = Count(1), Count(0, 0)
SIGNS = {
    ">": ("higher than", Count(1)),
    "<": ("lower than", Count(-NO_BOUND, -1)),
    ">=": ("at least", Count(0)),
    "<=": ("at most", Count(-NO_BOUND, 0)),
    "=": ("equal to", Count(0, 0)),
}


class Places(NamedTuple):
    """A list, and its `joiner`; or a group that has `words` of its own, such as one `seat`'s cards.

    A group is called a 'row' or, as in 'every hidden card', 'one' card; or else 'many'.
    """

    slots: tuple[int, ...]
    joiner: str = "and"
    words: str = ""
    called: str = "many"
    seat: int | None = None


class Holder(NamedTuple):
    """Where cards can be: with `who`, which may be a `seat`; or else only `where`.

    The cards that are `out` are those in none of the slots.
    """

    slots: tuple[int, ...]
    where: str
    who: str = ""
    seat: int | None = None
    is_plural: bool = False
    out: bool = False

    def has(self, things: str, *, many: bool = True) -> str:
        if self.who:
            return f"{self.who} {'have' if self.is_plural else 'has'} {things}"
        return f"there {'are' if many else 'is'} {things} {self.where}"


class Amount(NamedTuple):
    """What some slots' cards are worth, `plus` a number. It may be one `slot`, or the total of a `row`."""

    words: str
    terms: tuple[tuple[int, tuple[int, ...]], ...] = ()
    plus: int = 0
    slot: int | None = None
    row: str = ""
    is_distance: bool = False
    is_compound: bool = False

    @property
    def key(self) -> str:
        return self.words

    @property
    def bracketed(self) -> str:
        return f"({self.words})" if self.is_compound else self.words

    def scaled(self, by: int) -> "Amount":
        if self.is_distance:
            raise NoReadingError
        terms = tuple((slot, tuple(by * v for v in values)) for slot, values in self.terms)
        return Amount(f"{by} times {self.bracketed}", terms, by * self.plus)

    def added(self, other: "Amount", sign: int = 1) -> "Amount":
        one, more = self.scaled(1), other.scaled(sign)
        words = self.words + (f" plus {other.words}" if sign > 0 else f" minus {other.bracketed}")
        return Amount(words, one.terms + more.terms, one.plus + more.plus, is_compound=True)

    def within(self, count: Count) -> Formula:
        return weighed(self.terms, *count.moved(-self.plus))


def counting(slots: Sequence[int], cards: CardSet, words: str = "") -> Amount:
    return Amount(words, tuple((slot, tuple(cards >> c & 1 for c in CARDS)) for slot in slots))


def require(condition: object) -> None:
    if not condition:
        raise NoReadingError


class PlaceMeanings:
    """`ranked` gathers the seats whose cards are named by their size."""

    def __init__(self, known: Vocabulary, words: Sequence[str]) -> None:
        self.known, self.words = known, words
        self.hidden = tuple(slot for row in known.rows for slot in row)
        self.ranked: set[int] = set()

    def names(self, places: Places) -> str:
        return places.words or listed(map(self.known.name, places.slots))

    # One place

    def secret(self) -> int:
        require(self.known.numbered)
        return self.known.slot_of("secret")

    def owned_place(self, seat: int, slot: int) -> int:
        require(slot in self.known.rows[seat])
        return slot

    def ordinal(self, number: int) -> str:
        return f"first {number - 1}"

    def at_position(self, seat: int, position: str) -> Iterator[int]:
        row, who = self.known.rows[seat], self.known.who(seat)
        way, index = position.split()[0], int(position.split()[1])
        if not -len(row) <= index < len(row):
            cause = f"{who} has only {counted(len(row), 'card')} there."
            raise RuleError(cause, "Name another card.", "no_such_place")
        if way == "lowest":
            if not self.is_rising(seat):
                cause = (
                    f"The cards of {who} are not in order, so no one place is highest or lowest."
                )
                raise RuleError(cause, "Say 'first' or 'last', or name the place.", "no_such_place")
            self.ranked.add(seat)
        middle = row[(len(row) - 1) // 2 : len(row) // 2 + 1]
        yield from middle if way == "middle" else [row[index]]

    def is_rising(self, seat: int) -> bool:
        return self.known.numbered and not (
            seat in self.known.unsorted and self.known.rows[seat][1:]
        )

    def only_card(self, seat: int) -> int:
        require(len(self.known.rows[seat]) == 1)
        return self.known.rows[seat][0]

    def drawn(self, seat: int) -> int:
        require(not self.known.numbered)
        return self.known.slot_of(f"{LETTERS[seat]}4")

    def my_drawn(self) -> int:
        return self.drawn(self.known.me or 0)

    def on_table(self, number: int) -> int:
        require(not self.known.numbered)
        return self.known.slot_of(f"t{number}")

    # Several places

    def one_place(self, slot: int) -> Places:
        return Places((slot,))

    def listing(self, item: _Item) -> tuple[tuple[_Item, ...], str | None]:
        return (item,), None

    def listing_on(
        self, so_far: tuple[tuple[_Item, ...], str | None], joiner: str | None, item: _Item
    ) -> tuple[tuple[_Item, ...], str | None]:
        """A list has one joiner, and names nothing twice."""
        items, before = so_far
        require(item not in items and (before is None or before == joiner))
        return (*items, item), joiner

    def places(self, so_far: tuple[tuple[int, ...], str | None], joiner: str, slot: int) -> Places:
        return Places(self.listing_on(so_far, joiner, slot)[0], joiner)

    def _pair(self, ones: Iterator[int], others: Iterator[int]) -> Iterator[Places]:
        seconds = list(others)
        return (Places((one, other)) for one in ones for other in seconds if one != other)

    def two_positions(self, seat: int, one: str, other: str) -> Iterator[Places]:
        return self._pair(self.at_position(seat, one), self.at_position(seat, other))

    def two_owners(self, one: int, other: int, position: str) -> Iterator[Places]:
        return self._pair(self.at_position(one, position), self.at_position(other, position))

    def end_cards(self, seat: int, one: str | int, other: str | int) -> Places:
        end, size = (one, other) if isinstance(one, str) else (other, one)
        row = self.known.rows[seat]
        require(1 < int(size) <= len(row) and (self.is_rising(seat) or "first" in self.words))
        return Places(row[: int(size)] if end == "low" else row[-int(size) :])

    def everyones(self, size: int | None, position: str) -> Places:
        seats = range(len(self.known.rows))
        slots = tuple(slot for seat in seats for slot in self.at_position(seat, position))
        require(len(slots) == len(seats) and size in (None, len(seats)))
        # 'The three highest cards' are not each row's highest.
        require(size is None or not position.startswith("lowest"))
        return Places(slots)

    def cards_of(self, seat: int, size: int | None = None) -> Places:
        row = self.known.rows[seat]
        require(row and size in (None, len(row)))
        return Places(row, words=f"{self.known.who(seat)}'s cards", seat=seat)

    def row_of(self, seat: int, word: str) -> Places:
        return self.cards_of(self.seat_of_row(seat, word))._replace(called="row")

    def seat_of_row(self, seat: int, word: str) -> int:
        if word == "hand" and self.known.numbered:
            cause = "In The Secret Flower a hand holds Question cards, which no claim is about."
            raise ReadError(cause, "For the Hidden cards, say 'row'.", "bad_claim")
        return seat

    def cards_at(self, size: int | None, called: str, holder: Holder) -> Places:
        require(holder.slots[1:] and not holder.out and size in (None, len(holder.slots)))
        if holder.seat is not None:
            return self.cards_of(holder.seat)._replace(called=called)
        words = "the Hidden cards" if holder.slots == self.hidden else f"the cards {holder.where}"
        return Places(holder.slots, words=words, called=called)

    def hidden_cards(self, size: int | None, called: str) -> Places:
        return self.cards_at(size, called, self.hidden_holder())

    def table_cards(self, called: str) -> Places:
        return self.cards_at(None, called, self.table_holder())

    # Where cards can be

    def holder_of(self, seat: int) -> Holder:
        who, row = self.known.who(seat), "row" if self.known.numbered else "hand"
        return Holder(self.known.rows[seat], f"in {who}'s {row}", who, seat)

    def mine(self) -> Holder:
        require(self.known.me is not None)
        return self.holder_of(self.known.me or 0)

    def hidden_holder(self) -> Holder:
        require(self.known.numbered)
        return Holder(self.hidden, "among the Hidden cards")

    def play_holder(self) -> Holder:
        require(self.known.numbered)
        return Holder(tuple(self.known.places.values()), "in play")

    def out(self) -> Holder:
        return self.play_holder()._replace(where="out", out=True)

    def table_holder(self) -> Holder:
        require(not self.known.numbered)
        lying = (slot for slot in self.known.places.values() if slot not in self.hidden)
        return Holder(tuple(lying), "on the table")

    def place_holder(self, slot: int) -> Holder:
        return Holder((slot,), f"at {self.known.name(slot)}")

    def places_holder(self, places: Places) -> Holder:
        require(places.slots[1:] and not places.words and places.joiner != "nor")
        return Holder(places.slots, f"among {self.names(places)}")

    def holding_them(self, places: Places) -> Holder:
        if places.seat is not None:
            return self.holder_of(places.seat)
        return self.hidden_holder() if places.slots == self.hidden else self.places_holder(places)

    # Counts

    def count_compared(self, sign: str, number: int) -> Count:
        least, most = SIGNS[sign][1]
        require(number + most >= 0)
        return Count(max(number + least, 0), min(number + most, NO_BOUND))

    def count_exactly(self, number: int) -> Count:
        return Count(number, number)

    def count_range(self, least: int, most: int) -> Count:
        require(least < most)
        return Count(least, most)

    def count_either(self, least: int, most: int) -> Count:
        require(most == least + 1)
        return Count(least, most)

    # Amounts

    def constant(self, number: int) -> Amount:
        return Amount(str(number), plus=number)

    def value_of(self, slot: int) -> Amount:
        """A card that has no number is still the subject of a trait."""
        terms = ((slot, tuple(CARDS)),) if self.known.numbered else ()
        return Amount(self.known.name(slot), terms, slot=slot)

    def numeric(self, amount: Amount) -> Amount:
        require(amount.slot is None or self.known.numbered)
        return amount

    def plus(self, one: Amount, other: Amount) -> Amount:
        return self.numeric(one).added(self.numeric(other))

    def minus(self, one: Amount, other: Amount) -> Amount:
        return self.numeric(one).added(self.numeric(other), -1)

    def times(self, by: int, amount: Amount) -> Amount:
        require(amount.terms and by)
        return amount.scaled(by)

    def difference(self, places: Places) -> Amount:
        require(len(places.slots) == 2 and places.joiner == "and")
        apart = self.minus(*map(self.value_of, places.slots))
        return Amount(f"the difference between {self.names(places)}", apart.terms, is_distance=True)

    def sum_of(self, places: Places) -> Amount:
        require(
            self.known.numbered and places.joiner == "and" and (places.words or places.slots[1:])
        )
        terms = tuple((slot, tuple(CARDS)) for slot in places.slots)
        if places.seat is not None:
            who = self.known.who(places.seat)
            return Amount(f"{who}'s total", terms, row=f"{who}'s row")
        if places.words:
            return Amount(f"the sum of {places.words}", terms)
        return Amount(" plus ".join(map(self.known.name, places.slots)), terms, is_compound=True)

    def total_of(self, seat: int) -> Amount:
        return self.sum_of(self.cards_of(seat))

    def already_a_sum(self, amount: Amount) -> Amount:
        require(amount.terms[1:])
        return amount
