"""What it means for a seat to hold something, and for a card to be somewhere."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import NamedTuple

from cardsleuth.claims.lexicon import DeckName
from cardsleuth.claims.parser import Chain, Logic, Part, denying, every_list, groupings
from cardsleuth.claims.places import NONE, SIGNS, SOME, Amount, Count, Holder, require
from cardsleuth.claims.traits import Kind, Trait, TraitMeanings, any_trait, are_apart, not_trait
from cardsleuth.model.claim import AND, ATOM, Claim, both, either, possibly
from cardsleuth.model.errors import RuleError
from cardsleuth.model.formulas import (
    Formula,
    alike,
    all_of,
    among,
    any_of,
    how_many,
    meets,
    opposite,
    unlike,
    weighed,
)
from cardsleuth.model.phrases import listed

CLAIMS: Logic[Claim] = Logic(both, either, Claim.denied, has_options=lambda c: bool(c.options))
_Seats = tuple[tuple[int, ...], str | None]


class Verb(NamedTuple):
    """`each` says that 'both' or 'all' stood with it. A denial `of_all` is 'not both', not 'neither'."""

    denied: bool = False
    could: bool = False
    each: bool = False
    of_all: bool = False

    def says(self, claim: Claim) -> Claim:
        return possibly(claim) if self.could else claim


@dataclass(frozen=True, eq=False)
class Thing:
    """Something to hold. For so many cards of a `kind` it has a `count`, and the `word` before the kind.

    `as_subject` is what it means before 'is out', where that differs. It `is_loose` if it takes
    a bare number to mean 'at least'.
    """

    held: Callable[[Holder], Claim]
    kind: Kind | None = None
    count: Count | None = None
    word: str = ""
    opens_both: bool = False
    is_loose: bool = False
    as_subject: "Thing | None" = None

    @property
    def is_some(self) -> bool:
        return self.count == SOME and self.word in ("", "a", "the")


class Who(NamedTuple):
    """Some holders, and `how` they are meant: a count of them, or a word such as `nobody`."""

    holders: tuple[Holder, ...]
    how: str | Count
    words: str = ""


class Having(NamedTuple):
    verb: Verb
    things: Chain[Thing]
    sharing: str | None


class HoldingMeanings(TraitMeanings):
    # Verbs

    def be(self, each: str | None, denial: str | None, late_each: str | None = None) -> Verb:
        return Verb(bool(denial), False, bool(each or late_each), bool(denial and late_each))

    def modal_be(self, each: str | None, modal: str, *late_each: str | None) -> Verb:
        denied, late = "not" in modal, any(late_each)
        return Verb(denied, not modal.startswith("is"), bool(each or late), denied and late)

    def plain_verb(self, modal: str | None) -> Verb:
        return self.modal_be(None, modal or "is")

    def being_one(self, slot: int, trait: Trait) -> Claim:
        name, options = self.known.name(slot), trait.options
        return Claim(
            trait.test(self.value_of(slot)),
            f"{name} is {trait.words}",
            f"{name} is {_denial(trait)}",
            AND + 1 if trait.looseness and not _is_plain_denial(trait) else ATOM,
            tuple(self.being_one(slot, option) for option in options),
        )

    # So many cards of a kind

    def _so_many(self, count: Count, kind: Kind, word: str) -> Thing:
        return Thing(lambda holder: self._held(holder, count, kind), kind, count, word)

    def _held(self, holder: Holder, count: Count, kind: Kind) -> Claim:
        trait = kind.trait
        if holder.out:
            cards = self.cards_with(kind)
            least, most = (cards.bit_count() - end for end in reversed(count))
            trait.test(self.value_of(holder.slots[0]))
            formula = among(holder.slots, cards, least, most)
        else:
            formula = how_many([trait.test(self.value_of(s)) for s in holder.slots], *count)
        if count not in (SOME, NONE):
            words = f"{count} {kind.words(many=not count.is_one)}"
            return Claim(formula, holder.has(words, many=not count.is_one))
        if not holder.who and not holder.slots[1:]:
            return self.being_one(holder.slots[0], trait).unless(count == NONE)
        some, none = (holder.has(f"{a} {kind.words(many=False)}", many=False) for a in ("a", "no"))
        if trait.number is not None and holder.who:
            some = holder.has(f"the {trait.words}")
            none = f"{holder.who} {'do' if holder.is_plural else 'does'} not have the {trait.words}"
        elif trait.number is not None:
            some, none = f"{trait.words} is {holder.where}", f"{trait.words} is not {holder.where}"
        if count == NONE:
            return Claim(formula, none, some)
        options = (self._held(holder, SOME, Kind(option, None)) for option in trait.options)
        held = self.cards_with(kind) if holder.who and kind.is_numbers else 0
        return Claim(formula, some, none, options=tuple(options), held=held)

    def some(self, kind: Kind) -> Thing:
        return self._so_many(SOME, kind, "a")

    def the(self, kind: Kind) -> Thing:
        return self.all_the(kind) if kind.is_plural else self._so_many(SOME, kind, "the")

    def the_card_held(self, number: int) -> Thing:
        return self.the(Kind(self.card_number(number), None, is_numbers=True))

    def bare(self, kind: Kind) -> Thing:
        """Options with no noun are read one by one, and 'card above 3' needs its article."""
        require(kind.noun == "many" or not (kind.noun or kind.trait.options))
        return self._so_many(SOME, kind, "")

    def none(self, kind: Kind) -> Thing:
        return self._so_many(NONE, kind, "no")

    def something(self, trait: Trait) -> Thing:
        return self.some(self.kind_described("one", trait))

    def nothing(self, trait: Trait) -> Thing:
        return self.none(self.kind_described("one", trait))

    def counted(self, count: Count, kind: Kind) -> Thing:
        require(not kind.is_numbers)
        return self._so_many(count, kind, "count")

    def exactly_of(self, number: int, kind: Kind) -> Thing:
        return self.counted(Count(number, number), kind)

    def bare_count(self, number: int, kind: Kind) -> Iterator[Thing]:
        yield self.exactly_of(number, kind)
        if number:
            yield replace(self.counted(Count(number), kind), is_loose=True)

    def counted_cards(self, count: Count, listing: tuple[tuple[Trait, ...], str | None]) -> Thing:
        require(all(trait.number is not None for trait in listing[0]))
        return self.counted(count, Kind(self.any_card(listing), None))

    def some_cards(self, listing: tuple[tuple[Trait, ...], str | None]) -> Thing:
        return self.some(Kind(self.any_card(listing), None))

    def nothing_but(self, kind: Kind) -> Thing:
        require(not kind.is_numbers and kind.noun != "one")
        return Thing(self.none(Kind(not_trait(kind.trait), None)).held)

    def all_kind(self, kind: Kind) -> Thing:
        return replace(self.nothing_but(kind), as_subject=self.all_the(kind))

    def all_the(self, kind: Kind) -> Thing:
        require(not kind.is_numbers)
        size = self.cards_with(kind).bit_count()
        return self._so_many(Count(size, size), kind, "all")

    def all_n(self, number: int, kind: Kind) -> Thing:
        require(number == self.cards_with(kind).bit_count())
        return self.all_the(kind)

    # Counts compared

    def _thing(self, words: str, test: Callable[[Holder], Formula]) -> Thing:
        return Thing(lambda holder: Claim(test(holder), holder.has(words)))

    def parity_of(self, parity: int, kind: Kind) -> Thing:
        def test(holder: Holder) -> Formula:
            amount = self.count_of(kind, holder)
            left = (parity - amount.plus) % 2
            return weighed(amount.terms, left, left, 2)

        return self._thing(f"an {'odd' if parity else 'even'} number of {kind.words()}", test)

    def _rivals(self, holder: Holder, rival: Holder | str) -> list[Holder]:
        if isinstance(rival, Holder):
            require(set(rival.slots).isdisjoint(holder.slots))
            return [rival]
        require(holder.seat is not None)
        return [self.holder_of(seat) for seat in range(len(self.known.rows)) if seat != holder.seat]

    def _compared(
        self,
        words: str,
        count: Count,
        kind: Kind,
        rival: Holder | str | None,
        other: Kind,
        by: int = 1,
    ) -> Thing:
        """The count bounds the holder's cards of a kind, less `by` times its or a rival's of the other."""

        def test(holder: Holder) -> Formula:
            own, rivals = (
                self.count_of(kind, holder),
                self._rivals(holder, rival) if rival else [holder],
            )
            theirs = (self.count_of(other, one).scaled(by) for one in rivals)
            return all_of(own.added(amount, -1).within(count) for amount in theirs)

        than = other.words()
        if rival:
            require(isinstance(rival, str) or rival.who)
            who = "anyone else" if isinstance(rival, str) else rival.who
            than = who if other is kind else f"{who} has {than}"
        link = "as" if "as many" in words else "than"
        return self._thing(f"{words} {kind.words()} {link} {than}", test)

    def more_than_theirs(
        self, gap: Count | None, sign: str, kind: Kind, rival: Holder | str | None, other: Kind
    ) -> Thing:
        require(gap is None or gap.least > 0)
        words = f"{gap or ''} {'more' if sign == '>' else 'fewer'}".strip()
        least, most = gap or SOME
        count = Count(least, most) if sign == ">" else Count(-most, -least)
        return self._compared(words, count, kind, rival, other)

    def more_than(self, gap: Count | None, sign: str, kind: Kind, other: Kind) -> Thing:
        require(not other.is_numbers)
        return self.more_than_theirs(gap, sign, kind, None, other)

    def more_than_rival(
        self, gap: Count | None, sign: str, kind: Kind, rival: Holder | str
    ) -> Thing:
        return self.more_than_theirs(gap, sign, kind, rival, kind)

    def no_more_than(self, sign: str, kind: Kind, other: Kind | Holder | str) -> Thing:
        how = "<= 1" if sign == ">" else ">= 1"
        if isinstance(other, Kind):
            return self.as_many(how, kind, other)
        return self.as_many_as_rival(how, kind, other)

    def the_most(self, sign: str, kind: Kind) -> Thing:
        return self.more_than_rival(None, sign, kind, "others")

    def _as_many(self, how: str, kind: Kind, rival: Holder | str | None, other: Kind) -> Thing:
        sign, by = how.split()
        words = "twice" if by == "2" else "exactly" if sign == "=" else SIGNS[sign][0]
        return self._compared(f"{words} as many", SIGNS[sign][1], kind, rival, other, int(by))

    def as_many(self, how: str, kind: Kind, other: Kind) -> Thing:
        require(not other.is_numbers)
        return self._as_many(how, kind, None, other)

    def as_many_as_rival(self, how: str, kind: Kind, rival: Holder | str) -> Thing:
        return self._as_many(how, kind, rival, kind)

    def rival(self, rival: Holder | int) -> Holder:
        return rival if isinstance(rival, Holder) else self.holder_of(rival)

    def more_there(self, sign: str, kind: Kind, one: Holder, other: Holder) -> Claim:
        return self.amount_has(
            self.count_of(kind, one), self.compared(sign, self.count_of(kind, other))
        )

    def amount_has(self, amount: Amount, trait: Trait) -> Claim:
        verb = "adds up to" if amount.row and trait.number is not None else "is"
        subject = amount.words if verb == "is" else amount.row
        return Claim(
            trait.test(amount),
            f"{subject} {verb} {trait.words}",
            f"{amount.words} is {_denial(trait)}",
            AND + 1 if trait.looseness else ATOM,
            tuple(self.amount_has(amount, option) for option in trait.options),
        )

    def the_only(self, kind: Kind) -> Thing:
        def test(holder: Holder) -> Formula:
            cards, others = self.cards_with(kind), self._rivals(holder, "others")
            elsewhere = [slot for other in others for slot in other.slots]
            return all_of([among(holder.slots, cards, 1, 1), among(elsewhere, cards, 0, 0)])

        require(self.known.numbered and not kind.is_plural)
        return self._thing(f"the only hidden {kind.words(many=False)}", test)

    def the_extreme(self, extreme: str, kind: Kind | None) -> Thing:
        trait = self.extreme_there(extreme, kind, self.hidden_holder())
        require(not (kind and kind.is_plural))

        def test(holder: Holder) -> Formula:
            require(holder.who)
            return any_of(trait.test(self.value_of(slot)) for slot in holder.slots)

        return self._thing(
            f"the {extreme} Hidden {kind.words(many=False) if kind else 'card'}", test
        )

    def _total(self, holder: Holder) -> Amount:
        require(holder.seat is not None)
        return self.total_of(holder.seat or 0)

    def the_extreme_total(self, extreme: str) -> Thing:
        def test(holder: Holder) -> Formula:
            rivals = map(self._total, self._rivals(holder, "others"))
            sign = ">" if extreme == "highest" else "<"
            return all_of(self.compared(sign, total).test(self._total(holder)) for total in rivals)

        return self._thing(f"the {extreme} total", test)

    def _with_total(self, trait: Trait) -> Thing:
        words = f"a total of {trait.bracketed}"
        return self._thing(words, lambda holder: trait.test(self._total(holder)))

    def total_against(self, sign: str, seat: int) -> Thing:
        return self._with_total(self.compared(sign, self.total_of(seat)))

    def total_is(self, chain: Chain[Trait]) -> Iterator[Thing]:
        yield from map(self._with_total, self.traits(chain))

    def total_named(self, names: tuple[DeckName, ...]) -> Thing:
        return self._with_total(self.named_plainly(names))

    # Colours, and other questions

    def kinds_of(self, count: Count, question: str) -> Thing:
        def test(holder: Holder) -> Formula:
            require(not holder.out)
            return how_many(
                [among(holder.slots, c, 1) for c in self.known.questions[question]], *count
            )

        return self._thing(f"{count} different {question}s", test)

    def two_alike(self, question: str) -> Thing:
        parts = self.known.questions[question]
        words = f"two cards of the same {question}"
        return self._thing(words, lambda holder: opposite(unlike(holder.slots, parts)))

    def all_alike(self, sameness: str, question: str) -> Thing:
        formula, parts = alike if sameness == "same" else unlike, self.known.questions[question]
        words = f"all the same {question}" if sameness == "same" else f"all different {question}s"
        return self._thing(words, lambda holder: formula(holder.slots, parts))

    def pairs(self) -> Thing:
        require(not self.known.numbered)
        return Thing(lambda holder: self.meeting(holder, Verb(), "pairs"))

    def meeting(self, holder: Holder, verb: Verb, condition: str) -> Claim:
        require(not self.known.numbered and holder.seat is not None)
        if "colour" not in self.known.questions and (error := self.known.explain("colour")):
            raise error
        if len(holder.slots) != 4:
            cause = (
                f"Only four cards can meet a condition, and {holder.who} holds {len(holder.slots)}."
            )
            raise RuleError(cause, "Ask again after the draw.", "wrong_count")
        claim = Claim(
            meets(condition, holder.slots, self.known.questions["colour"]),
            f"{holder.who}'s hand meets {condition}",
            f"{holder.who}'s hand does not meet {condition}",
        )
        return verb.says(claim.unless(verb.denied))

    # Several things

    def thing_part(self, either: str, denial: str, is_both: str, thing: Thing) -> Part[Thing]:
        thing = replace(thing, opens_both=True) if is_both else thing
        return Part(thing, either=bool(either), denied=bool(denial))

    def bracketed_things(self, chain: Chain[Thing]) -> Iterator[Thing]:
        yield from (Thing(thing.held) for thing in self._things(chain))

    def _things(self, chain: Chain[Thing]) -> list[Thing]:
        def joined(join: Callable[[Sequence[Claim]], Claim]) -> Callable[[Sequence[Thing]], Thing]:
            return lambda things: Thing(lambda holder: join([one.held(holder) for one in things]))

        def any_thing(things: Sequence[Thing]) -> Thing:
            kinds = [thing.kind for thing in things if thing.kind and thing.is_some]
            if len(kinds) < len(things):
                return joined(either)(things)
            trait = any_trait([kind.trait for kind in kinds])
            return self.some(Kind(trait, None, all(kind.is_numbers for kind in kinds)))

        def denied(thing: Thing) -> Thing:
            return Thing(lambda holder: thing.held(holder).denied())

        def has_options(thing: Thing) -> bool:
            return bool(thing.kind and thing.kind.trait.options)

        logic = Logic(joined(both), any_thing, denied, is_list=every_list, has_options=has_options)
        return groupings(_with_both(chain, logic.both), logic)

    # Who holds it

    def _seats(self, seats: Sequence[int] | None, how: str | Count, words: str = "") -> Who:
        chosen = range(len(self.known.rows)) if seats is None else seats
        return Who(tuple(map(self.holder_of, chosen)), how, words)

    def one_holder(self, holder: Holder) -> Who:
        return Who((holder,), "and")

    def seats(self, so_far: _Seats, joiner: str, seat: int) -> Who:
        require(joiner != "nor")
        return self._seats(self.listing_on(so_far, joiner, seat)[0], joiner)

    def two_rows(self, one: int, other: int) -> Who:
        return self.seats(self.listing(one), "and", other)

    def each_seat(self, so_far: _Seats, seat: int) -> Who:
        return self.seats(so_far, "and", seat)._replace(how="all")

    def either_seat(self, so_far: _Seats, seat: int) -> Who:
        return self.seats(so_far, "or", seat)

    def no_seat(self, so_far: _Seats, joiner: str, seat: int) -> Who:
        return self.seats(so_far, "or", seat)._replace(how="nobody")

    def everyone(self, how: str) -> Who:
        return self._seats(None, how)

    def counted_players(self, count: Count) -> Who:
        return self._seats(None, count, f"{count} player{'' if count.is_one else 's'}")

    def bare_players(self, number: int) -> Iterator[Who]:
        yield from map(self.counted_players, (Count(number, number), Count(number)))

    def counted_seats(self, count: Count, so_far: _Seats, seat: int) -> Who:
        holders = self.seats(so_far, "and", seat).holders
        return Who(holders, count, f"{count} of {listed(holder.who for holder in holders)}")

    def one_seat(self, seat: int, how: str) -> Who:
        return self._seats([seat], how)

    def first_of(self, value: object) -> Chain[object]:
        return (Part(value),)

    def next_of(self, chain: Chain[object], joiner: str, value: object) -> Chain[object]:
        return (*chain, Part(value, joiner))

    def having(self, sharing: str | None, verb: Verb, things: Chain[Thing]) -> Having:
        _check_neighbours(things)
        return Having(verb, things, sharing)

    def having_only(self, sharing: str | None, verb: Verb, thing: Thing) -> Having:
        require(not verb.denied)
        return Having(verb, (Part(thing),), sharing)

    def holding_only(self, thing: Thing) -> Having:
        return self.having_only(None, Verb(), thing)

    def only_holder(self, seat: int, things: Chain[Thing]) -> Iterator[Claim]:
        return self._holds(self.one_seat(seat, "only"), self.having(None, Verb(), things))

    def seat_holds(self, seat: int, verb: Verb, things: Chain[Thing]) -> Iterator[Claim]:
        return self._holds(self.one_holder(self.holder_of(seat)), self.having(None, verb, things))

    def holding(self, who: Who, havings: Chain[Having], sharing: str | None) -> Iterator[Claim]:
        require(not havings[1:] or (who.how == "and" and not who.holders[1:]))
        ways = []
        for part in havings:
            having = part.value._replace(sharing=part.value.sharing or sharing)
            ways.append([Part(claim, part.joiner) for claim in self._holds(who, having)])
        for chain in product(*ways):
            yield from groupings(chain, CLAIMS)

    def _holds(self, who: Who, having: Having) -> Iterator[Claim]:
        (verb, chain, sharing), how, holders = having, who.how, who.holders
        is_several = bool(holders[1:]) and how in ("and", "all", "each", "we")
        require(is_several or not (verb.each or sharing))
        # 'Three between them' is their total.
        require(sharing != "together" or not any(part.value.is_loose for part in chain))
        require(not (verb.denied and how in ("nobody", "not all")))
        denies_each = (verb.denied and not verb.of_all) or how == "nobody"
        for thing in self._things(denying(chain) if denies_each else chain):
            each = [thing.held(holder) for holder in holders] if sharing != "together" else []
            if how in ("and", "we") and holders[1:] and not verb.each and sharing != "each":
                # 'Ana and Ben have a red' is of each, but a count may be of the two together.
                is_of_each = all(p.value.is_some and not _is_a_number(p.value) for p in chain)
                if sharing or how == "we" or not is_of_each:
                    yield verb.says(thing.held(self._together(holders)))
                if how == "we":
                    continue
            if verb.could and how in ("and", "or") and not verb.each and each:
                yield both([*map(possibly, each)])
            elif each:
                yield from map(verb.says, self._of_each(who, verb, chain, thing, each))

    def _together(self, holders: Sequence[Holder]) -> Holder:
        slots = tuple(slot for holder in holders for slot in holder.slots)
        who = f"{listed(holder.who for holder in holders)} together"
        return Holder(slots, "", who, is_plural=True)

    def _of_each(
        self, who: Who, verb: Verb, chain: Chain[Thing], thing: Thing, each: list[Claim]
    ) -> Iterator[Claim]:
        how, first = who.how, who.holders[0]
        is_everybody = len(who.holders) == len(self.known.rows)
        if how in ("nobody", "somebody") and is_everybody and not verb.denied:
            plain = self._things(chain)[0]
            if plain.is_some and not chain[0].denied:
                claim = plain.held(Holder(self.hidden, "", "somebody"))
                nobody = claim.words.replace("somebody", "nobody", 1)
                yield replace(claim, denial=nobody).unless(how == "nobody")
                return
        if isinstance(how, Count):
            said = thing.held(first._replace(who=who.words, is_plural=not how.is_one))
            require(said.looseness == ATOM and said.words.startswith(who.words))
            yield Claim(how_many([claim.fact for claim in each], *how), said.words)
        elif how in ("only", "all but"):
            others = [thing.held(holder) for holder in self._rivals(first, "others")]
            parts = [each[0], *(other.denied() for other in others)]
            yield both(parts if how == "only" else [part.denied() for part in parts])
            if how == "all but":
                # 'Everybody but Ben' may leave Ben open.
                yield both(others)
        elif how in ("or", "somebody"):
            yield either(each)
        else:
            yield both(each).unless(verb.of_all or how == "not all")
            if how == "all" and verb.denied and not verb.each:
                # 'Everybody doesn't' may only mean that not everybody does.
                yield either(each)

    def equal_counts(self, who: Who, verb: Verb, kind: Kind) -> Claim:
        return self.all_equal(who, verb, [self.count_of(kind, holder) for holder in who.holders])

    def equal_rows(self, who: Who, verb: Verb) -> Claim:
        return self.all_equal(who, verb, [*map(self._total, who.holders)])

    def all_equal(self, who: Who, verb: Verb, amounts: Sequence[Amount]) -> Claim:
        require(amounts[1:] and who.how in ("and", "all", "each", "we"))
        pairs = [
            self.amount_has(one, self.compared("=", other)) for one, other in pairwise(amounts)
        ]
        return verb.says(both(pairs).unless(verb.denied))

    # Where a card is

    def there_is(self, verb: Verb, things: Chain[Thing], holder: Holder) -> Iterator[Claim]:
        require(not verb.each)
        return self._holds(self.one_holder(holder), self.having(None, verb, things))

    def there_is_hidden(self, verb: Verb, things: Chain[Thing]) -> Iterator[Claim]:
        require("hidden" in self.words)
        return self.there_is(verb, things, self.hidden_holder())

    def belonging(self, things: Chain[Thing], holder: Holder) -> Iterator[Claim]:
        return self.located(things, Verb(), holder)

    def located(self, things: Chain[Thing], verb: Verb, holder: Holder) -> Iterator[Claim]:
        _check_neighbours(things)
        each_denied = verb.denied and not verb.of_all
        require(not (verb.denied and any(part.denied for part in things)))
        require(not (each_denied and things[0].value.opens_both))
        parts = tuple(
            Part(self._lying(part.value, holder, denied=each_denied), *part[1:]) for part in things
        )
        for claim in groupings(parts, CLAIMS._replace(is_list=every_list)):
            yield verb.says(claim.unless(verb.of_all))

    def _lying(self, thing: Thing, holder: Holder, *, denied: bool) -> Claim:
        """'A red is not out' and 'reds are out' leave it open how many are meant."""
        require(not (thing.as_subject and denied))
        thing = thing.as_subject or thing
        kind = thing.kind
        require(kind and not (thing.word == "" and kind.is_plural))
        assert kind
        is_one = kind.trait.cards is not None and self.cards_with(kind).bit_count() == 1
        if denied and not (is_one and thing.is_some):
            require(thing.word in ("", "the", "all") and not kind.trait.options)
            require(thing.word == "all" or not holder.out)
            return self._held(holder, NONE, kind)
        if holder.out and thing.word == "" and not is_one and kind.trait.number is None:
            thing = self.all_the(kind)
        return thing.held(holder).unless(denied)

    def cards(self, listing: tuple[tuple[Trait, ...], str | None]) -> tuple[Trait, ...]:
        traits, joiner = listing
        require(joiner in (None, "and"))
        require(all(((t.cards or 0) & self.known.cards).bit_count() == 1 for t in traits))
        return traits

    def in_rows(self, cards: tuple[Trait, ...], verb: Verb, sameness: str) -> Claim:
        require(cards[1:] and are_apart(cards))
        self.cards((cards, None))
        every = self.cards_with(Kind(any_trait(cards), None))
        rows = self.known.rows
        if sameness == "same":
            formula = any_of(among(row, every, len(cards)) for row in rows)
        else:
            formula = all_of(
                [among(self.hidden, every, len(cards)), *(among(r, every, 0, 1) for r in rows)]
            )
        names = listed(f"the {trait.words}" for trait in cards)
        where = "the same row" if sameness == "same" else "different rows"
        return verb.says(Claim(formula, f"{names} are in {where}").unless(verb.denied))

    def in_one_row(self, cards: tuple[Trait, ...]) -> Claim:
        return self.in_rows(cards, Verb(), "same")

    def in_row_with(self, one: Trait, verb: Verb, sameness: str, other: Trait) -> Claim:
        return self.in_rows((one, other), verb, sameness)

    def played(self, cards: tuple[Trait, ...], said: str) -> Claim:
        """It is a fact of the record, and the same in every world."""
        require(self.known.played is not None and all(trait.number for trait in cards))
        claims = []
        for trait in cards:
            is_out = self._held(self.out(), SOME, Kind(trait, None)).formula
            formula = bool((trait.cards or 0) & (self.known.played or 0)) and is_out
            done, undone = (f"{trait.words} has {way}been played" for way in ("", "not "))
            claims.append(Claim(formula, done, undone).unless(said != "played"))
        return both(claims)


def _is_plain_denial(trait: Trait) -> bool:
    return trait.words.startswith("not ") and " and " not in trait.words


def _denial(trait: Trait) -> str:
    if _is_plain_denial(trait):
        return trait.words.removeprefix("not ")
    return not_trait(trait).words


def _is_a_number(thing: Thing) -> bool:
    return bool(thing.kind and thing.kind.is_numbers and thing.is_some)


def _check_neighbours(chain: Chain[Thing]) -> None:
    """A kind with no word of its own before it may belong to the thing before: 'no red and woody'."""
    for before, (thing, *_) in ((one.value, other) for one, other in pairwise(chain)):
        if _is_a_number(before) and not before.word:
            # As in '1 or 2 odd cards'.
            require(thing.word != "count")
        if thing.kind and thing.count == SOME and not thing.word:
            require(before.kind and before.is_some and not before.kind.trait.is_described)
            assert before.kind
            require(before.kind.is_numbers == thing.kind.is_numbers)
            require(not before.word or are_apart([before.kind.trait, thing.kind.trait]))
            # In 'red or blue kirins', the last name is of both.
            require(len(before.kind.trait.names) < 2 and len(thing.kind.trait.names) < 2)
            require(not thing.kind.trait.is_described)


def _with_both(chain: Chain[Thing], join: Callable[[Sequence[Thing]], Thing]) -> Chain[Thing]:
    """'Both the 9 and the 10' are one thing, which a `not` can only deny as a whole."""
    for at, part in enumerate(chain):
        if part.value.opens_both:
            require(chain[at + 1 :] and chain[at + 1].joiner == "and" and not chain[at + 1].denied)
            pair = part._replace(value=join([part.value, chain[at + 1].value]))
            return (*chain[:at], pair, *_with_both(chain[at + 2 :], join))
    return chain
