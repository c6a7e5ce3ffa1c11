"""What clauses, sentences and questions mean. The grammar names these methods, and those they inherit."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import permutations, product
from typing import Any, Literal, NamedTuple, TypeAlias

from cardsleuth.claims.holdings import CLAIMS, HoldingMeanings, Thing, Verb
from cardsleuth.claims.lexicon import DeckName
from cardsleuth.claims.parser import Chain, Part, denying, groupings
from cardsleuth.claims.places import NONE, SOME, Amount, Count, Holder, Places, require
from cardsleuth.claims.traits import Kind, Trait, Whose, all_traits, any_trait, are_apart, not_trait
from cardsleuth.model.claim import (
    AND,
    ATOM,
    OR,
    Claim,
    NoReadingError,
    Question,
    both,
    either,
    equivalence,
    implication,
    possibly,
)
from cardsleuth.model.errors import RuleError
from cardsleuth.model.formulas import Formula, alike, all_of, any_of, how_many, unlike
from cardsleuth.model.phrases import listed


class Subject(NamedTuple):
    """Some places, and `how` they are meant: a count of them, or a word such as `each`."""

    places: Places
    how: str | Count


class Unit(NamedTuple):
    """A part of a chain. One that is an `if`, or is `open`, takes in all that it can to its right."""

    claim: Claim
    kind: str = ""

    @property
    def key(self) -> Hashable:
        return self.claim.key, self.kind


Predicate: TypeAlias = Callable[[Subject], Iterable[Claim]]


class Meanings(HoldingMeanings):
    # Subjects

    def plain_subject(self, places: Places) -> Subject:
        require(places.joiner != "nor" and places.called != "one")
        return Subject(places, "some" if places.joiner == "or" else "plain")

    def either_subject(self, places: Places) -> Subject:
        require(places.joiner == "or")
        return Subject(places, "some")

    def each_subject(self, places: Places, how: str = "each") -> Subject:
        return Subject(self.each_of(places).places, how)

    def all_subject(self, places: Places) -> Subject:
        return self.each_subject(places, "all")

    def all_n_subject(self, number: int, places: Places) -> Subject:
        require(number == len(places.slots))
        return self.all_subject(places)

    def none_subject(self, places: Places) -> Subject:
        require(places.words or places.slots[1:])
        return Subject(places, "none")

    def some_subject(self, places: Places) -> Subject:
        return Subject(self.some_of(places).places, "some")

    def counted_subject(self, count: Count, places: Places) -> Subject:
        return Subject(self.some_of(places).places, count)

    def most_subject(self, places: Places) -> Subject:
        return self.counted_subject(Count(len(places.slots) // 2 + 1), places)

    def all_but_subject(self, number: int, places: Places) -> Subject:
        require(number < len(places.slots))
        return self.counted_subject(self.count_exactly(len(places.slots) - number), places)

    def bare_subject(self, number: int, places: Places) -> Iterator[Subject]:
        """'One of Ben's cards is red' says nothing of the others. 'One of a1 and b1' may."""
        require(0 < number <= len(places.slots))
        yield self.counted_subject(Count(number), places)
        if number > 1 or places.seat is None:
            yield self.counted_subject(Count(number, number), places)

    # Predicates

    def predicated(self, subject: Subject, predicates: Chain[Predicate]) -> Iterator[Claim]:
        is_each = subject.how == "plain" and all("or" not in part.joiner for part in predicates)
        require(not predicates[1:] or not subject.places.slots[1:] or is_each)
        ways = [[Part(claim, part.joiner) for claim in part.value(subject)] for part in predicates]
        for chain in product(*ways):
            yield from groupings(chain, CLAIMS)

    def without_verb(self, subject: Subject, chain: Chain[Trait]) -> Iterable[Claim]:
        """As a record has it: 'b2 odd'."""
        require(not subject.places.words)
        return self._being(subject, Verb(), chain)

    def showing_condition(self, slot: int, verb: Verb | None, name: DeckName) -> Iterable[Claim]:
        return self._being(Subject(Places((slot,)), "plain"), verb or Verb(), self.one_answer(name))

    def being(self, verb: Verb, chain: Chain[Trait]) -> Predicate:
        return lambda subject: self._being(subject, verb, chain)

    def bearing(self, verb: Verb, chain: Chain[Trait]) -> Predicate:
        """One card 'has' a woody stem. A row that 'has a red' holds one."""

        def said_of(subject: Subject) -> Iterator[Claim]:
            require(subject.how != "plain" or not subject.places.words or verb.each)
            require(not any(part.value.number or part.value.is_comparison for part in chain))
            return self._being(subject, verb, chain)

        return said_of

    def _being(self, subject: Subject, verb: Verb, chain: Chain[Trait]) -> Iterator[Claim]:
        places, how = subject
        # One card may be 'both odd and red'.
        require(places.slots[1:] or not verb.each or [part.joiner for part in chain] == ["", "and"])
        require(not (verb.denied and how in ("none", "not all")))
        require(not (verb.each and how not in ("plain", "all", "each")))
        if verb.could and are_apart([p.value for p in chain]) and not any(p.denied for p in chain):
            # 'It could be 7 and 9' lists what it could be.
            chain = tuple(part._replace(joiner=part.joiner and "or") for part in chain)
        if places.called == "row" and how == "plain" and not verb.each:
            yield from self._row_being(places, verb, chain)
            return
        for trait in self.traits(denying(chain) if verb.denied and not verb.of_all else chain):
            if places.slots[1:] and chain[1:] and not self._has_a_card(trait):
                # 'a1 and b1 are 1 and 3' is read place by place.
                continue
            if verb.could and how in ("plain", "some") and not (verb.each or places.words):
                yield both([possibly(self.being_one(slot, trait)) for slot in places.slots])
                continue
            yield verb.says(self._so_many_are(places, how, trait).unless(verb.of_all))
            if how == "all" and verb.denied and not verb.each:
                # 'All are not odd' may only mean that not all are.
                yield verb.says(self._so_many_are(places, "some", trait))

    def _has_a_card(self, trait: Trait) -> bool:
        return trait.cards is None or bool(trait.cards & self.known.cards)

    def _row_being(self, places: Places, verb: Verb, chain: Chain[Trait]) -> Iterator[Claim]:
        """A row that is odd may be so card by card, or in its total."""
        require(all(part.value.cards is not None for part in chain))
        if all(self._has_a_card(part.value) for part in chain):
            require(not verb.denied)
            yield from self._being(Subject(places._replace(called="many"), "plain"), verb, chain)
        with suppress(NoReadingError):
            yield from self.amount_is(self.sum_of(places), verb, chain)

    def _so_many_are(self, places: Places, how: str | Count, trait: Trait) -> Claim:
        each = [self.being_one(slot, trait) for slot in places.slots]
        if how == "not all":
            return self._so_many_are(places, "each", trait).denied()
        if isinstance(how, str) and not places.words:
            if how == "some":
                return either(each)
            return both([claim.unless(how == "none") for claim in each])
        count = (
            {"some": SOME, "none": NONE}.get(how, Count(len(each))) if isinstance(how, str) else how
        )
        which = "none" if count == NONE else "each" if count == Count(len(each)) else str(count)
        verb = "are" if which == str(count) and not count.is_one else "is"
        return Claim(
            how_many([claim.formula for claim in each], *count),
            f"{which} of {self.names(places)} {verb} {trait.words}",
            looseness=OR if trait.looseness else ATOM,
        )

    def together(self, *values: object) -> tuple[object, ...]:
        return values

    def alike(self, verb: Verb, likeness: tuple[str, str]) -> Predicate:
        sameness, question = likeness

        def said_of(subject: Subject) -> list[Claim]:
            slots, parts = subject.places.slots, self.known.questions[question]
            require(slots[1:] and subject.how in ("plain", "all", "each", "not all"))
            require(subject.how == "plain" or not verb.denied)
            names = self.names(subject.places)
            agree, differ = f"{names} have the same {question}", f"{names} differ in {question}"
            # Three cards that are not all alike need not all differ.
            if sameness == "same":
                claim = Claim(alike(slots, parts), agree, "" if slots[2:] else differ)
            else:
                differ = f"{names} all differ in {question}" if slots[2:] else differ
                claim = Claim(unlike(slots, parts), differ, "" if slots[2:] else agree)
            return [verb.says(claim.unless(verb.denied or subject.how == "not all"))]

        return said_of

    def alike_plainly(self, likeness: tuple[str, str]) -> Predicate:
        return self.alike(Verb(), likeness)

    def sharing(self, sameness: str, modal: str | None, question: str) -> Predicate:
        return self.alike(self.plain_verb(modal), (sameness, question))

    def all_unlike(self, places: Places, question: str) -> Iterator[Claim]:
        yield from self.alike(Verb(), ("different", question))(self.all_subject(places))

    def apart(self, verb: Verb, gap: Count | str) -> Predicate:
        def said_of(subject: Subject) -> list[Claim]:
            slots, names = subject.places.slots, self.names(subject.places)
            require(slots[1:] and subject.how in ("plain", "all") and self.known.numbered)
            if isinstance(gap, Count):
                require(len(slots) == 2)
                formula = self.away_from(gap, slots[1]).test(self.value_of(slots[0]))
            else:
                # Different cards that span no more than their number are a run.
                near = Count(0, len(slots) - 1)
                pairs = ((one, other) for one, other in permutations(slots, 2) if one < other)
                formula = all_of(self.away_from(near, a).test(self.value_of(b)) for a, b in pairs)
            words = f"{gap} apart" if isinstance(gap, Count) else gap
            claim = Claim(formula, f"{names} are {words}", f"{names} are not {words}")
            return [verb.says(claim.unless(verb.denied))]

        return said_of

    def more_of(self, sign: str, places: Places, one: Trait, other: Trait) -> Claim:
        return self.more_than(None, sign, Kind(one, None), Kind(other, None)).held(
            self.holding_them(places)
        )

    def ruled_out(self, listing: tuple[tuple[Trait, ...], str | None], slot: int) -> Claim:
        require(listing[1] != "or")
        return self.being_one(slot, not_trait(any_trait(listing[0])))

    def not_only(self, slot: int, one: Trait, other: Trait) -> Claim:
        return self.being_one(slot, all_traits([one, other]))

    # Place by place

    def more_listed(self, one: Trait, others: tuple[Trait, ...]) -> tuple[Trait, ...]:
        return one, *others

    def respectively(
        self, places: Places, verb: Verb, traits: tuple[Trait, ...], order: str | None
    ) -> Claim:
        """A list is matched in its order, and a row's cards in any."""
        require(len(traits) == len(places.slots) and places.joiner == "and" and not verb.each)
        is_own_word = all(trait.has_article or trait.number is not None for trait in traits)
        require(order or is_own_word or are_apart(traits))
        in_order = order == "in order" or not (order or places.words)
        claim = self._matched(places.slots, traits, in_order=in_order)
        return verb.says(claim.unless(verb.denied))

    def _matched(self, slots: Sequence[int], traits: Sequence[Trait], *, in_order: bool) -> Claim:
        if in_order:
            return both([self.being_one(*pair) for pair in zip(slots, traits, strict=True)])
        require(len(slots) <= 4)
        ways = (self._matched(order, traits, in_order=True) for order in permutations(slots))
        names, cards = listed(map(self.known.name, slots)), listed(f"({t.words})" for t in traits)
        return Claim(
            any_of(way.formula for way in ways), f"{names} are {cards}, in some order", looseness=OR
        )

    def one_and_other(
        self, places: Places, one: Chain[Trait], other: Chain[Trait] | str
    ) -> Iterator[Claim]:
        for first in self.traits(one):
            for second in [not_trait(first)] if isinstance(other, str) else self.traits(other):
                yield self.one_of_each(places, first, second)

    def one_of_each(self, places: Places, one: Trait, other: Trait) -> Claim:
        require(len(places.slots) == 2 and places.joiner != "nor")
        orders = (places.slots, places.slots[::-1])
        return either([self._matched(slots, (one, other), in_order=True) for slots in orders])

    def places_question(
        self, slot: int, question: str, verb: Verb, chain: Chain[Trait]
    ) -> Iterator[Claim]:
        parts = self.known.questions.get(question, ())
        require(
            all(part.value.cards and part.value.cards & self.known.cards in parts for part in chain)
        )
        return self._being(Subject(Places((slot,)), "plain"), verb, chain)

    def one_answer(self, name: DeckName) -> Chain[Trait]:
        return (Part(self.named_plainly((name,))),)

    # The only card, and the highest

    def _definite(self, it: Trait, words: str, test: Callable[[int], Formula]) -> Claim:
        ways = []
        for slot in self.known.places.values():
            if (is_it := it.test(self.value_of(slot))) is not False:
                ways.append(all_of([is_it, test(slot)]))
        return Claim(any_of(ways), f"{it.words} is {words}", looseness=OR)

    def definite_is(self, it: Trait, verb: Verb, chain: Chain[Trait]) -> Iterator[Claim]:
        require(not verb.each)
        for trait in self.traits(denying(chain) if verb.denied else chain):
            whole, *options = (
                self._definite(it, one.words, partial(self._fits, one))
                for one in (trait, *trait.options)
            )
            yield verb.says(replace(whole, options=tuple(options)))

    def _fits(self, trait: Trait, slot: int) -> Formula:
        return trait.test(self.value_of(slot))

    def definite_lies(self, it: Trait, verb: Verb, holder: Holder) -> Claim:
        require(not (holder.out or verb.each))
        words = f"{'not ' * verb.denied}{holder.where}"
        return verb.says(self._definite(it, words, lambda s: (s in holder.slots) != verb.denied))

    def definite_belongs(self, it: Trait, holder: Holder) -> Claim:
        return self.definite_lies(it, Verb(), holder)

    def share_of_kind(
        self, share: str | Count, seat: int, kind: Kind, verb: Verb, chain: Chain[Trait]
    ) -> Iterator[Claim]:
        """'All of Ben's odd cards are red' holds if he has none."""
        require(kind.is_plural and verb == Verb())
        for trait in self.traits(chain):
            which = Kind(
                all_traits([kind.trait, not_trait(trait) if share == "all" else trait]), "many"
            )
            count = share if isinstance(share, Count) else SOME if share == "some" else NONE
            yield self.counted(count, which).held(self.holder_of(seat))

    # 'And so is b1'

    def _echoed(
        self,
        said_of: Callable[[int], Iterable[Claim]],
        one: int,
        denied: bool,
        echo: tuple[int, str],
    ) -> Iterator[Claim]:
        """'Neither' echoes only a denial, and the others only what is no denial."""
        other, how = echo
        require(other != one and denied == (how == "neither"))
        for first, second in zip(said_of(one), said_of(other), strict=False):
            yield both([first, second.unless(how == "not")])

    def echoed(
        self, slot: int, verb: Verb, chain: Chain[Trait], echo: tuple[int, str]
    ) -> Iterator[Claim]:
        # In 'higher than b1, not c1', it is the b1 that is set against the c1.
        require(not verb.could and all(part.value.cards is not None for part in chain))

        def said_of(one: int) -> Iterator[Claim]:
            return self._being(Subject(Places((one,)), "plain"), verb, chain)

        return self._echoed(said_of, slot, verb.denied or chain[0].denied, echo)

    def echoed_holding(
        self, seat: int, verb: Verb, things: Chain[Thing], echo: tuple[int, str]
    ) -> Iterator[Claim]:
        require(not verb.could and all(part.value.kind for part in things))
        denied = verb.denied or things[0].denied or things[0].value.count == NONE
        return self._echoed(lambda one: self.seat_holds(one, verb, things), seat, denied, echo)

    def one_not_other(
        self, seat: int, other: int, verb: Verb, things: Chain[Thing]
    ) -> Iterator[Claim]:
        return self.echoed_holding(seat, verb, things, (other, "not"))

    def one_and_other_seat(
        self, one: int, other: int, verb: Verb, first: Chain[Thing], second: Chain[Thing]
    ) -> Iterator[Claim]:
        require(verb == Verb() and not (first[1:] or second[1:]))
        ways = [
            [
                both(pair)
                for pair in product(
                    self.seat_holds(a, verb, first), self.seat_holds(b, verb, second)
                )
            ]
            for a, b in ((one, other), (other, one))
        ]
        return (either(pair) for pair in zip(*ways, strict=True))

    # Amounts

    def amount_is(self, amount: Amount, verb: Verb | None, chain: Chain[Trait]) -> Iterator[Claim]:
        require(amount.slot is None and (amount.terms or verb) and not (verb and verb.each))
        verb = verb or Verb()
        for trait in self.traits(denying(chain) if verb.denied else chain):
            require(amount.terms or (trait.cards is None and trait.looseness == ATOM))
            yield verb.says(self.amount_has(amount, trait))

    def amounts_equal(self, one: Amount, verb: Verb, other: Amount) -> Claim:
        require(other.terms and not verb.each and (one.terms or other.slot is None))
        if other.is_distance:
            require(not one.is_distance)
            signed = other._replace(is_distance=False)
            ways = (self.compared("=", signed.scaled(way)).test(one) for way in (1, -1))
            formula = all_of([any_of(ways), self.compared_with_number(">=", 0).test(one)])
            claim = Claim(formula, f"{one.words} is {other.words}", looseness=AND + 1)
        elif one.terms or one.slot is not None:
            claim = self.amount_has(self.numeric(one), self.compared("=", other))
        else:
            claim = self.amount_has(other, self.compared_with_number("=", one.plus))
        return verb.says(claim.unless(verb.denied))

    def number_against(self, number: int, sign: str, amount: Amount) -> Claim:
        return self.in_order_of([self.constant(number), amount], [sign])

    def in_order(self, low: Amount, sign: str, middle: Amount, again: str, high: Amount) -> Claim:
        require(middle.terms and sign[0] == again[0] != "=")
        return self.in_order_of([low, middle, high], [sign, again])

    def in_order_of(self, amounts: Sequence[Amount], signs: Sequence[str]) -> Claim:
        claims = []
        for one, sign, other in zip(amounts, signs, amounts[1:], strict=False):
            if not one.terms:
                one, other, sign = other, one, sign.translate(str.maketrans("<>", "><"))
            require(one.terms)
            trait = (
                self.compared(sign, other)
                if other.terms
                else self.compared_with_number(sign, other.plus)
            )
            claims.append(self.amount_has(one, trait))
        return both(claims)

    def adding_up_to(self, amount: Amount, verb: Verb, other: Amount | Whose) -> Claim:
        total = self.total_of(other.seat) if isinstance(other, Whose) else other
        return self.amounts_equal(amount, verb, total)

    # Logic

    def unit(self, claim: Claim, kind: str = "") -> Unit:
        return Unit(claim, kind)

    def denied_bracket(self, claim: Claim) -> Unit:
        return Unit(claim.denied())

    def part(self, either: str | None, unit: Unit) -> Part[Unit]:
        return Part(unit, either=bool(either))

    def following(self, chain: Chain[Any], joiner: str, part: Part[Any]) -> Chain[Any]:
        last = chain[-1].value
        if isinstance(last, Unit) and last.kind in ("if", "open"):
            require(part.value.kind == "if" or joiner.startswith(",") or joiner == "but")
        return super().following(chain, joiner, part)

    def grouped(self, chain: Chain[Unit]) -> Iterator[Claim]:
        yield from groupings(tuple(Part(part.value.claim, *part[1:]) for part in chain), CLAIMS)

    def _reach(self, chain: Chain[Unit]) -> Iterator[Claim]:
        """What follows 'then' or 'it is false that'. A second `if` starts afresh."""
        require(not any(part.value.kind == "if" for part in chain[1:]))
        return self.grouped(chain)

    def denied_chain(self, chain: Chain[Unit]) -> Iterator[Unit]:
        require(chain[0].value.kind != "bracket")
        return (Unit(claim.denied(), "open") for claim in self._reach(chain))

    def possible_chain(self, chain: Chain[Unit]) -> Iterator[Unit]:
        return (Unit(possibly(claim), "open") for claim in self._reach(chain))

    def conditional(self, cause: Chain[Unit], effect: Chain[Unit]) -> Iterator[Unit]:
        for pair in product(self._reach(cause), self._reach(effect)):
            yield Unit(implication(*pair), "if")

    def either_way(self, *chains: Chain[Unit]) -> Iterator[Unit]:
        for cause, then, otherwise in product(*map(self._reach, chains)):
            yield Unit(
                both([implication(cause, then), implication(cause.denied(), otherwise)]), "if"
            )

    def unless_first(self, cause: Chain[Unit], effect: Chain[Unit]) -> Iterator[Unit]:
        return (Unit(claim, "if") for claim in self.linked(effect, "unless", cause))

    def linked_closely(self, claim: Claim, link: str, chain: Chain[Unit]) -> Iterator[Unit]:
        return (Unit(one, "open") for one in self.linked((Part(Unit(claim)),), link, chain))

    def only_if(self, slot: int, chain: Chain[Trait], cause: Chain[Unit]) -> Iterator[Unit]:
        for claim in self._being(Subject(Places((slot,)), "plain"), Verb(), chain):
            yield from self.linked_closely(claim, "only if", cause)

    def linked(self, left: Chain[Unit], link: str, right: Chain[Unit]) -> Iterator[Claim]:
        for one, other in product(self.grouped(left), self._reach(right)):
            if link == "if":
                yield implication(other, one)
            # In 'it can only be odd if', the 'only' may belong to the 'if'.
            if link == "only if" or (link == "if" and self._has_loose_only):
                yield implication(one, other)
            if link == "unless":
                yield implication(other.denied(), one)
            if link == "exactly when":
                yield equivalence(one, other)

    @cached_property
    def _has_loose_only(self) -> bool:
        pairs = zip(self.words, self.words[1:], strict=False)
        return any(word == "only" and then in ("be", "has", "have") for word, then in pairs)

    def not_both(self, chain: Chain[Unit]) -> Iterator[Claim]:
        for claim in self.grouped(chain):
            if len(claim.options) == 2:
                yield both([claim, both(claim.options).denied()])

    def or_both(self, chain: Chain[Unit]) -> Iterator[Claim]:
        return (claim for claim in self.grouped(chain) if len(claim.options) == 2)

    def because(self, claim: Claim, reason: Claim) -> Claim:
        return replace(claim, reasons=(*claim.reasons, reason))

    def so(self, reason: Claim, claim: Claim) -> Claim:
        return replace(claim, reasons=(*reason.reasons, replace(reason, reasons=())))

    # Questions

    def about(self, kind: Literal["what", "settles"], slot: int) -> Question:
        return Question(kind, slot)

    def where(self, card: Trait) -> Question:
        return Question("where", cards=(card.cards or 0) & self.known.cards, words=card.words)

    def why_card(self, card: Trait) -> Claim:
        if not self.known.numbered:
            raise RuleError(
                "Ruled out where?", "Ask, for example, 'why can't a1 be a kirin?'", "missing"
            )
        return self.being_one(self.secret(), card)

    def may_flip(self, slot: int | None = None) -> Question:
        require(self.known.numbered)
        return Question("may", slot)

    def may_declare(self, slot: int | None) -> Question:
        require(not self.known.numbered)
        return Question("may", slot)
