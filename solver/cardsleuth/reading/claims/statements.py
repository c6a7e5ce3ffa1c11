"""The simple claims, of which logic makes the others. Those about places are read here."""

from collections.abc import Iterator, Sequence
from itertools import chain

from cardsleuth.model.formulas import alike, among, unlike
from cardsleuth.model.phrases import listed
from cardsleuth.reading.claims.amounts import Amounts
from cardsleuth.reading.claims.claim import Claim, both, either
from cardsleuth.reading.claims.holdings import NONE, SOME, Holdings, quantities
from cardsleuth.reading.claims.places import Places
from cardsleuth.reading.claims.tokens import Readings, Tokens, phrases
from cardsleuth.reading.claims.traits import Traits
from cardsleuth.reading.claims.verbs import BEING, HAVING, verb
from cardsleuth.reading.claims.vocabulary import Vocabulary
from cardsleuth.reading.words import words_of

_SAMENESS = phrases(
    {
        "same|matching|share|share same|match in|match on": True,
        "different|differ in|not share": False,
    }
)
_ASKING = ("is", "are", "does", "do", "has", "have", "am", "can", "could", "must", "might")
_PARTS = phrases({"one of|any of|some of": SOME, "none of|neither of|neither": NONE})


class Statements:
    def __init__(self, tokens: Tokens, words: Vocabulary) -> None:
        self._tokens, self._words = tokens, words
        self.places, self._traits = Places(tokens, words), Traits(tokens, words)
        self._amounts = Amounts(tokens, words, self.places)
        self._holdings = Holdings(tokens, words, self.places, self._traits)

    def read(self, at: int) -> Readings[Claim]:
        """A question reads as its statement, since the verb that it starts with may be left out."""
        own = self._amounts.summing if self._words.numbered else self._holdings.meeting
        asking = "".join(self._tokens.words[at : at + 1]) in _ASKING
        for start in (at + 1, at) if asking else (at,):
            yield from self._of_places(start)
            yield from self._of_some_places(start)
            yield from self._holdings.holding(start, asked=start > at)
            yield from self._holdings.whereabouts(start)
            yield from own(start)

    def _of_places(self, at: int) -> Readings[Claim]:
        tokens = self._tokens
        for start in tokens.maybe(at, "both|both of|all|all of|each of"):
            for end, (slots, joiner) in self.places.several(start):
                for then, denied in verb(tokens, end, BEING, HAVING):
                    yield from self._said_of(slots, joiner, then, denied=denied)
                    for last in tokens.after(then, "both|all|each") if slots[1:] else ():
                        for done, claim in self._said_of(slots, joiner, last, denied=False):
                            yield done, claim.unless(denied)

    def _of_some_places(self, at: int) -> Readings[Claim]:
        """As in 'at least 2 of a1, b1 and c1 are odd'."""
        tokens = self._tokens
        for start, quantity in chain(quantities(tokens, at), tokens.read(at, _PARTS)):
            for end, (slots, _) in chain(*map(self.places.several, tokens.maybe(start, "of"))):
                subject = f"{quantity} of {listed(map(self._words.name, slots))}"
                for then, denied in verb(tokens, end, BEING):
                    for last, trait in self._traits.after_verb(then, denied=denied):
                        formula = among(slots, trait.cards, *quantity)
                        yield last, Claim(formula, f"{subject} is {trait.words}")

    def _said_of(
        self, slots: Sequence[int], joiner: str, at: int, *, denied: bool
    ) -> Readings[Claim]:
        join = both if joiner == "and" else either
        for end, trait in self._traits.after_verb(at, denied=denied):
            yield end, join([self._words.being(slot, trait) for slot in slots])
        for then, same, question in self._likeness(at):
            if slots[1:] and joiner == "and":
                yield then, self._alike(slots, question, same=same).unless(denied)
            links = self._tokens.after(then, "as|from|to|than|with")
            for end, other in chain(*map(self.places.place, links)):
                if other not in slots:
                    pairs = ([slot, other] for slot in slots)
                    yield (
                        end,
                        join([self._alike(pair, question, same=same != denied) for pair in pairs]),
                    )
        if self._words.numbered:
            # The words are the same for every slot, and so are the readings' number and order.
            each = (self._amounts.compared_with_a_place(slot, at) for slot in slots)
            for readings in zip(*each, strict=True):
                yield readings[0][0], join([claim.unless(denied) for _, claim in readings])

    def _likeness(self, at: int) -> Iterator[tuple[int, bool, str]]:
        questions = {(*words_of(name),): name for name in self._words.questions if words_of(name)}
        questions |= {(*words[:-1], f"{words[-1]}s"): name for words, name in questions.items()}
        if "colour" in self._words.questions:
            questions["colors",] = "colour"
        for start in self._tokens.maybe(at, "of|in"):
            for then, same in self._tokens.read(start, _SAMENESS):
                for end, question in self._tokens.read(then, questions):
                    yield from ((last, same, question) for last in self._tokens.maybe(end, "type"))

    def _alike(self, slots: Sequence[int], question: str, *, same: bool) -> Claim:
        names, parts = listed(map(self._words.name, slots)), self._words.questions[question]
        agree, differ = f"{names} have the same {question}", f"{names} differ in {question}"
        # Three cards that are not all alike need not all differ.
        if same:
            return Claim(alike(slots, parts), agree, "" if slots[2:] else differ)
        return Claim(unlike(slots, parts), differ, "" if slots[2:] else agree)
