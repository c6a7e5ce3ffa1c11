"""What a card, or a sum, can be said to be."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, NamedTuple

from cardsleuth.claims.lexicon import DeckName
from cardsleuth.claims.parser import Chain, Logic, Part, groupings
from cardsleuth.claims.places import (
    SIGNS,
    Amount,
    Count,
    Holder,
    PlaceMeanings,
    Places,
    counting,
    require,
)
from cardsleuth.model.cards import CardSet, card_set, highest, members, union
from cardsleuth.model.claim import AND, ATOM, LOOSE, OR, NoReadingError
from cardsleuth.model.errors import RuleError
from cardsleuth.model.formulas import (
    CARDS,
    Formula,
    alike,
    all_of,
    any_of,
    is_one_of,
    opposite,
    weighed,
)
from cardsleuth.model.phrases import listed

# Past any sum of cards.
_TOTALS = range(600)


@dataclass(frozen=True, eq=False)
class Trait:
    """`test` tries it on an amount. `cards` are those that have it, unless that depends on other places.

    A plain `number`, or some `names` side by side, can share words with their neighbours in a list.
    `or_else` is what it may mean after a `not`.
    """

    words: str
    test: Callable[[Amount], Formula]
    cards: CardSet | None = None
    looseness: int = ATOM
    options: "tuple[Trait, ...]" = ()
    number: int | None = None
    names: tuple[DeckName, ...] = ()
    has_article: bool = False
    is_comparison: bool = False
    is_described: bool = False
    or_else: "Trait | None" = None

    @property
    def key(self) -> Hashable:
        return self.words, self.has_article, self.is_plural

    @property
    def is_plural(self) -> bool:
        return any(name.is_plural for name in self.names)

    @property
    def bracketed(self) -> str:
        return f"({self.words})" if self.looseness else self.words


class Kind(NamedTuple):
    """Cards with a trait, as in 'red cards'. The `noun` is 'one', 'many' or None."""

    trait: Trait
    noun: str | None
    is_numbers: bool = False

    @property
    def is_plural(self) -> bool:
        return self.noun == "many" or self.trait.is_plural

    def words(self, *, many: bool = True) -> str:
        return f"{'cards that are' if many else 'card that is'} {self.trait.bracketed}"


class Others(NamedTuple):
    """Places to compare with: `each`, or else at least one."""

    places: Places
    each: bool
    in_doubt: bool = False


class Whose(NamedTuple):
    """'Ana's', which can only be her total."""

    seat: int


def all_traits(traits: Sequence[Trait]) -> Trait:
    if not traits[1:]:
        return traits[0]
    sets = [trait.cards for trait in traits]
    cards = None if None in sets else ~union(~(some or 0) for some in sets)
    words = " and ".join(t.words if t.looseness == AND else t.bracketed for t in traits[:-1])
    last = traits[-1]
    words += f" and {last.words if last.looseness in (AND, LOOSE) else last.bracketed}"
    looseness = LOOSE if last.looseness == LOOSE else AND
    return Trait(words, lambda it: all_of(t.test(it) for t in traits), cards, looseness)


def any_trait(traits: Sequence[Trait]) -> Trait:
    if not traits[1:]:
        return traits[0]
    options = tuple(option for trait in traits for option in trait.options or [trait])
    sets = [trait.cards for trait in options]
    cards = None if None in sets else union(some or 0 for some in sets)
    words = " or ".join(f"({t.words})" if t.looseness or t.names[1:] else t.words for t in options)
    if all(trait.number is not None for trait in options) and are_apart(options):
        words = listed((trait.words for trait in options), "or")
    return Trait(words, lambda it: any_of(t.test(it) for t in options), cards, OR, options)


def not_trait(trait: Trait) -> Trait:
    cards = None if trait.cards is None else ~trait.cards
    words = (
        f"({trait.words})" if trait.looseness or trait.words.startswith("even ") else trait.words
    )
    return Trait(f"not {words}", lambda it: opposite(trait.test(it)), cards, LOOSE)


def are_apart(traits: Sequence[Trait]) -> bool:
    pairs = combinations((trait.cards for trait in traits), 2)
    return all(one is not None and other is not None and not one & other for one, other in pairs)


def _is_list(traits: Sequence[Trait]) -> bool:
    """Not in 'odd, 7 or 9', where the options may be only the last two."""
    return are_apart(traits) or not are_apart(traits[-2:])


_TRAITS = Logic(
    all_traits, any_trait, not_trait, are_apart, _is_list, lambda trait: bool(trait.options)
)


def between(amount: Amount, count: Count) -> Formula:
    if not amount.is_distance:
        return amount.within(count)
    signed, least = amount._replace(is_distance=False), max(count.least, 0)
    return any_of(signed.scaled(way).within(Count(least, count.most)) for way in (1, -1))


def slot_of(amount: Amount) -> int:
    if amount.slot is None:
        raise NoReadingError
    return amount.slot


class TraitMeanings(PlaceMeanings):
    # Chains

    def first(self, part: Part[Any]) -> Chain[Any]:
        return (part,)

    def following(self, chain: Chain[Any], joiner: str, part: Part[Any]) -> Chain[Any]:
        return (*chain, part._replace(joiner=joiner))

    def trait_part(self, either: str, denying: str, late_either: str, trait: Trait) -> Part[Trait]:
        require(denying or not late_either)
        return Part(trait, either=bool(either), denied=bool(denying))

    def another_number(self, chain: Chain[Trait], number: Trait) -> Chain[Trait]:
        """As a record lists them: 'b2 9 12 14'."""
        require(all(part.value.number is not None for part in chain))
        return (*chain, Part(number, "or"))

    def traits(self, chain: Chain[Trait], *, has_article: bool = False) -> Iterator[Trait]:
        for before, part in zip(chain, chain[1:], strict=False):  # noqa: RUF007
            # In 'above 3 and 7' and 'an odd or red card above 3', the words reach further.
            is_bare = part.value.number is not None and part.joiner == "and" and not part.denied
            require(not (is_bare and before.value.is_comparison))
            require(part.value.has_article or not part.value.is_described)
        for parts in self._sharing_words(chain, 0, has_article):
            yield from groupings(parts, _TRAITS)

    def _sharing_words(
        self, chain: Chain[Trait], at: int, has_article: bool
    ) -> Iterator[Chain[Trait]]:
        """'A red or blue kirin' is a kirin either way. 'A red kirin or merlion' may be red either way."""
        if at == len(chain):
            yield chain
            return
        ways, part, trait = [chain], chain[at], chain[at].value
        if part.denied and trait.or_else:
            ways.append((*chain[:at], part._replace(value=trait.or_else), *chain[at + 1 :]))
        start = at
        while start and self._are_options(chain[start - 1], chain[start], trait):
            start -= 1
        before = chain[at - 1].value.names if at else ()
        if start < at and trait.names[1:]:
            shared = (
                one._replace(value=self._of_names((*one.value.names, *trait.names[1:])))
                for one in chain[start:at]
            )
            is_sure = chain[start].value.has_article or (has_article and not start)
            ways[is_sure is False :] = [(*chain[:start], *shared, *chain[at:])]
        elif before[1:] and len(trait.names) == 1 and self._follows_in_list(part, before[-1]):
            whole = part._replace(value=self._of_names((*before[:-1], *trait.names)))
            ways.append((*chain[:at], whole, *chain[at + 1 :]))
        for way in ways:
            yield from self._sharing_words(way, at + 1, has_article)

    def _are_options(self, before: Part[Trait], part: Part[Trait], last: Trait) -> bool:
        names = before.value.names
        return len(names) == 1 and bool(last.names) and self._follows_in_list(part, names[0])

    def _follows_in_list(self, part: Part[Trait], name: DeckName) -> bool:
        trait = part.value
        is_open = part.joiner in ("or", ",", ", or", "nor") and not (
            trait.has_article or part.denied
        )
        return is_open and bool(trait.names) and trait.names[0].question == name.question != ""

    def bracketed_traits(self, chain: Chain[Trait]) -> Iterator[Trait]:
        for trait in self.traits(chain):
            yield Trait(trait.words, trait.test, trait.cards, trait.looseness, trait.options)

    # Names

    def of_cards(self, words: str, cards: CardSet) -> Trait:
        deck = self.known.cards
        return Trait(words, lambda it: is_one_of(slot_of(it), cards & deck), cards)

    def name_under(self, name: DeckName, question: str | None) -> DeckName:
        require(question in (None, name.question))
        return name._replace(is_plural=name.is_plural and not question)

    def prime(self) -> DeckName:
        require(self.known.numbered)
        primes = (n for n in CARDS if n > 1 and all(n % d for d in range(2, n)))
        return DeckName(card_set(primes), "prime")

    def digits(self, many: str) -> DeckName:
        require(self.known.numbered)
        cards = card_set(range(10))
        return DeckName(cards, "at most 9") if many == "one" else DeckName(~cards, "at least 10")

    def one_name(self, name: DeckName) -> tuple[DeckName, ...]:
        return (name,)

    def more_names(self, names: tuple[DeckName, ...], name: DeckName) -> tuple[DeckName, ...]:
        """Side by side they must all fit, so no two answer one question."""
        require(all(not other.is_plural and other.question != name.question for other in names))
        require(not any(one.words[0].isdigit() for one in (*names, name)))
        return (*names, name)

    def _of_names(self, names: tuple[DeckName, ...]) -> Trait:
        each = [self._of_name(name) for name in names]
        trait = all_traits(each)
        if not trait.cards and not self.known.numbered:
            remedy = "See 'cardsleuth deck show guardians'."
            raise RuleError("No card of the deck looks like that.", remedy, "no_such_face")
        return replace(trait, names=names)

    def _of_name(self, name: DeckName) -> Trait:
        """Odd and even can be said of a sum too."""
        if name.words in ("odd", "even") and self.known.numbered:
            parity = self._remainder(name.words, 2, name.words == "odd")
            if (parity.cards or 0) & self.known.cards == name.cards:
                return parity
        return self.of_cards(name.words, name.cards)

    def named(self, article: str | None, names: tuple[DeckName, ...], more: Trait | None) -> Trait:
        trait = self._of_names(names)
        if more:
            trait = replace(all_traits([trait, more]), is_described=True)
        return replace(trait, has_article=bool(article))

    def named_plainly(self, names: tuple[DeckName, ...], question: str | None = None) -> Trait:
        require(question in (None, names[-1].question))
        return self._of_names(names)

    # Numbers

    def _numbers(self, words: str, count: Count) -> Trait:
        cards = card_set(n for n in _TOTALS if count.least <= n <= count.most)

        def test(it: Amount) -> Formula:
            if it.slot is None:
                return between(it, count)
            require(self.known.numbered)
            return is_one_of(it.slot, cards & self.known.cards)

        return Trait(words, test, cards)

    def _remainder(self, words: str, modulus: int, left: int) -> Trait:
        def test(it: Amount) -> Formula:
            if it.slot is not None:
                return is_one_of(it.slot, cards & self.known.cards)
            require(not it.is_distance or modulus == 2 or not left)
            rest = (left - it.plus) % modulus
            return weighed(it.terms, rest, rest, modulus)

        cards = card_set(_TOTALS[left::modulus])
        return Trait(words, test, cards)

    def _is_a_name(self, words: str, cards: CardSet) -> bool:
        """Whether a deck calls other cards by this number or range."""
        return any(name.cards != cards & self.known.cards for name in self.known.names([words]))

    def number(self, number: int) -> Trait:
        plain, last = self._numbers(str(number), Count(number, number)), highest(self.known.cards)

        def test(it: Amount) -> Formula:
            if it.slot is not None and self.known.numbered and not 0 < number <= last:
                remedy = f"Type a number from 1 to {last}."
                raise RuleError(f"There is no card {number}.", remedy, "no_such_card")
            return plain.test(it)

        words = f"card {number}" if self._is_a_name(str(number), 1 << number) else str(number)
        return Trait(words, test, 1 << number, number=number)

    def numbered(self, article: str | None, number: Trait) -> Trait:
        return replace(number, has_article=bool(article))

    def the_card(self, number: int) -> Trait:
        return replace(self.number(number), has_article=True)

    def compared_with_number(self, sign: str, number: int) -> Trait:
        words, count = SIGNS[sign]
        if sign == "=":
            return self.number(number)
        return replace(self._numbers(f"{words} {number}", count.moved(number)), is_comparison=True)

    def span(self, low: int, high: int) -> Trait:
        require(low <= high)
        trait = self._numbers(f"{low} to {high}", Count(low, high))
        if self._is_a_name(f"{low}-{high}", trait.cards or 0):
            return replace(trait, words=f"cards {trait.words}")
        return trait

    def between_numbers(self, one: int, other: int, ends: str | None) -> Iterator[Trait]:
        low, high = sorted((one, other))
        if ends != "exclusive":
            yield self.span(low, high)
        if ends != "inclusive":
            yield self.strictly_between(low, high)

    def strictly_between(self, one: int, other: int) -> Trait:
        low, high = sorted((one, other))
        return all_traits([self.compared_with_number(*end) for end in ((">", low), ("<", high))])

    def multiple(self, of: int) -> Trait:
        require(1 < of <= len(CARDS))
        return self._remainder(f"a multiple of {of}", of, 0)

    def card_number(self, number: int) -> Trait:
        trait = self.number(number)
        require(self.known.numbered)
        trait.test(self.value_of(0))
        return trait

    def any_card(self, listing: tuple[tuple[Trait, ...], str | None]) -> Trait:
        require(listing[0][1:])
        return any_trait(listing[0])

    # Against other places

    def whose(self, seat: int) -> Whose:
        return Whose(seat)

    def my_own(self) -> Whose:
        return Whose(self.mine().seat or 0)

    def each_of(self, places: Places) -> Others:
        require(places.joiner == "and" and (places.words or places.slots[1:]))
        return Others(places, each=True)

    def some_of(self, places: Places) -> Others:
        require(places.joiner != "nor" and (places.words or places.slots[1:]))
        return Others(places, each=False)

    def any_of(self, places: Places) -> Iterator[Others]:
        yield (some := self.some_of(places))
        yield some._replace(each=True)

    def several(self, places: Places) -> Iterator[Others]:
        require(places.called == "many")
        if places.joiner == "or":
            yield from self.any_of(places)
        else:
            yield self.each_of(places)._replace(in_doubt=True)

    def _against(self, words: str, count: Count, other: Amount | Whose | Others) -> Trait:
        """The subject, less the other, is within the count."""

        def against(it: Amount, amount: Amount) -> Formula:
            return between(self.minus(it, amount), count) if amount.terms else plain(it, amount)

        def plain(it: Amount, amount: Amount) -> Formula:
            require(amount.slot is None)
            return between(self.numeric(it), count.moved(amount.plus))

        if isinstance(other, Amount):
            require(not other.is_distance)
            return Trait(
                f"{words} {other.words}", lambda it: against(it, other), is_comparison=True
            )
        if isinstance(other, Whose):
            total = self.total_of(other.seat)

            def as_a_total(it: Amount) -> Formula:
                require(it.row)
                return against(it, total)

            return Trait(f"{words} {total.words}", as_a_total)
        places, join = other.places, all_of if other.each else any_of

        def test(it: Amount) -> Formula:
            return join(against(it, self.value_of(s)) for s in places.slots if s != it.slot)

        some = self._against(words, count, Others(places, each=False)) if other.in_doubt else None
        which = "each" if other.each else "at least one"
        return Trait(f"{words} {which} of {self.names(places)}", test, None, AND, or_else=some)

    def compared(self, sign: str, other: Amount | Whose | Others) -> Trait:
        require(not isinstance(other, Amount) or other.terms)
        return self._against(*SIGNS[sign], other)

    def compared_by(self, gap: Count, sign: str, other: Amount | Whose | Others) -> Trait:
        """'At most 2 higher' may or may not allow lower."""
        require(gap.least > 0)
        count = gap if sign == ">" else Count(-gap.most, -gap.least)
        return self._against(f"{gap} {SIGNS[sign][0]}", count, other)

    def away_from(self, gap: Count, slot: int) -> Trait:
        other = self.value_of(slot)

        def test(it: Amount) -> Formula:
            return between(self.minus(it, other)._replace(is_distance=True), gap)

        return Trait(f"{gap} away from {other.words}", test)

    def within(self, number: int, slot: int) -> Trait:
        return self.away_from(Count(0, number), slot)

    def between_places(self, places: Places) -> Trait:
        require(len(places.slots) == 2 and places.joiner == "and" and not places.words)
        ends = [self.value_of(slot) for slot in places.slots]
        ways = any_trait(
            [
                all_traits([self.compared(">", a), self.compared("<", b)])
                for a, b in (ends, ends[::-1])
            ]
        )
        return Trait(f"between {self.names(places)}", ways.test, None, AND)

    def times_as(self, by: int, amount: Amount) -> Trait:
        return self.compared("=", self.times(by, amount))

    def half_of(self, amount: Amount) -> Trait:
        whole = self.compared("=", amount)
        return Trait(f"half of {amount.bracketed}", lambda it: whole.test(it.scaled(2)))

    def like(self, sameness: str, question: str, slot: int) -> Trait:
        name = self.known.name(slot)

        def test(it: Amount) -> Formula:
            require(it.slot != slot)
            same = alike([slot_of(it), slot], self.known.questions[question])
            return same if sameness == "same" else opposite(same)

        words = f"the same {question} as" if sameness == "same" else f"a different {question} from"
        return Trait(f"{words} {name}", test)

    def only_there(self, kind: Kind, holder: Holder) -> Trait:
        require(not holder.out)

        def test(it: Amount) -> Formula:
            others = (self.value_of(slot) for slot in holder.slots if slot != it.slot)
            alone = all_of(opposite(kind.trait.test(other)) for other in others)
            return slot_of(it) in holder.slots and all_of([kind.trait.test(it), alone])

        return Trait(f"the only {kind.words(many=False)} {holder.where}", test)

    def only_of_owner(self, seat: int, kind: Kind) -> Trait:
        return self.only_there(kind, self.holder_of(seat))

    def only_hidden(self, kind: Kind) -> Trait:
        require("hidden" in self.words)
        return self.only_there(kind, self.hidden_holder())

    def extreme_there(self, extreme: str, kind: Kind | None, holder: Holder) -> Trait:
        require(self.known.numbered and holder.slots[1:] and not holder.out)
        sign = ">" if extreme == "highest" else "<"

        def fits(it: Amount) -> Formula:
            return kind.trait.test(it) if kind else True

        def test(it: Amount) -> Formula:
            rivals = holder.slots if kind else self.ends(holder.slots, extreme)
            others = (self.value_of(slot) for slot in rivals if slot != it.slot)
            beaten = (any_of([opposite(fits(o)), self.compared(sign, o).test(it)]) for o in others)
            return slot_of(it) in rivals and all_of([fits(it), *beaten])

        return Trait(
            f"the {extreme} {kind.words(many=False) if kind else 'card'} {holder.where}", test
        )

    def ends(self, slots: Sequence[int], extreme: str) -> list[int]:
        """Those of the slots that a rising row does not already put behind another of them."""
        behind: set[int] = set()
        for seat, row in enumerate(self.known.rows):
            if self.is_rising(seat) and (some := [slot for slot in row if slot in slots])[1:]:
                behind.update(some[:-1] if extreme == "highest" else some[1:])
                self.ranked.add(seat)
        return [slot for slot in slots if slot not in behind]

    def extreme_of_owner(self, seat: int, extreme: str, kind: Kind) -> Trait:
        return self.extreme_there(extreme, kind, self.holder_of(seat))

    def extreme_among(self, extreme: str, places: Places) -> Trait:
        require(places.joiner == "and")
        if places.seat is not None:
            return self.extreme_there(extreme, None, self.holder_of(places.seat))
        return self.extreme_there(extreme, None, Holder(places.slots, f"of {self.names(places)}"))

    def extreme_hidden(self, extreme: str) -> Trait:
        return self.extreme_there(extreme, None, self.hidden_holder())

    def extreme_of_all(self, extreme: str) -> Iterator[Trait]:
        """The Secret Flower may or may not be meant too."""
        yield self.extreme_there(extreme, None, self.play_holder())
        hidden = self.extreme_hidden(extreme)

        def test(it: Amount) -> Formula:
            require(it.slot in self.hidden)
            return hidden.test(it)

        yield replace(hidden, test=test)

    # Kinds of card

    def named_sort(self, non: str | None, names: tuple[DeckName, ...]) -> Part[Trait]:
        trait = self._of_names(names)
        return Part(replace(not_trait(trait), names=()) if non else trait)

    def number_sort(self, number: int) -> Part[Trait]:
        require(self.known.numbered)
        return Part(self.number(number))

    def span_sort(self, low: int, high: int) -> Part[Trait]:
        require(self.known.numbered)
        return Part(self.span(low, high))

    def multiple_sort(self, of: int) -> Part[Trait]:
        return Part(self.multiple(of))

    def kind(self, sorts: Chain[Trait], noun: str | None, more: Trait | None) -> Iterator[Kind]:
        """'Three cards' are not the 3, and 'odd and red' is one kind only before a noun."""
        numbers = [part.value.number is not None for part in sorts]
        require(not any(numbers) or (all(numbers) and noun != "many" and not more))
        # Nor are '2 to 3 cards that are odd' of one kind.
        require(not (more and sorts[-1].value.words[0].isdigit()))
        noun = noun or ("many" if sorts[-1].value.is_plural else None)
        for trait in self.traits(sorts, has_article=True):
            if sorts[1:] and not trait.options:
                require(noun and (trait.cards or 0) & self.known.cards)
                require(not any(part.value.is_plural for part in sorts[:-1]))
            # In 'a red or an odd card above 3', the end may describe only the last.
            whole = replace(all_traits([trait, more]), is_described=True) if more else trait
            yield Kind(whole, noun, any(numbers))

    def kind_described(self, noun: str, trait: Trait) -> Kind:
        return Kind(replace(trait, is_described=True), noun)

    def described(self, sorts: Chain[Trait]) -> Iterator[Trait]:
        return (kind.trait for kind in self.kind(sorts, None, None))

    def cards_with(self, kind: Kind) -> CardSet:
        require(kind.trait.cards is not None)
        return (kind.trait.cards or 0) & self.known.cards

    def count_of(self, kind: Kind, holder: Holder) -> Amount:
        cards, words = self.cards_with(kind), f"the number of {kind.words()} {holder.where}"
        amount = counting(holder.slots, cards, words)
        if holder.out:
            return self.constant(len(members(cards))).added(amount, -1)._replace(words=words)
        return amount

    def owners_count(self, seat: int, kind: Kind) -> Amount:
        return self.count_of(kind, self.holder_of(seat))

    def sum_there(self, kind: Kind, holder: Holder) -> Amount:
        require(self.known.numbered and kind.is_plural and not holder.out)
        worth = tuple(card * (self.cards_with(kind) >> card & 1) for card in CARDS)
        words = f"the sum of the {kind.words()} {holder.where}"
        return Amount(words, tuple((slot, worth) for slot in holder.slots))

    def owners_sum(self, seat: int, kind: Kind) -> Amount:
        return self.sum_there(kind, self.holder_of(seat))
