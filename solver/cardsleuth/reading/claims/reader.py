"""Reads a claim in every way that the language allows. There must be just one: nothing is guessed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate

from cardsleuth.model.errors import CardsleuthError, LimitError, ReadError, did_you_mean, quoted
from cardsleuth.model.formulas import Formula, reduced
from cardsleuth.model.phrases import listed
from cardsleuth.reading.claims.claim import Claim, both, either, implication
from cardsleuth.reading.claims.statements import Statements
from cardsleuth.reading.claims.tokens import COMMA, Readings, Tokens, two_readings
from cardsleuth.reading.claims.vocabulary import Trait, Vocabulary
from cardsleuth.reading.words import fold, is_range, words_of

MAX_NESTING = 6
_OPENINGS = (
    "i think|i bet|i reckon|i guess|i know|i believe|i say|so|is it true that|it is true that"
)
_DENIALS = (
    "not|it is false that|it 's false that|it is not true that|it 's not true that"
    "|it is not case that|no way"
)
_EXAMPLES_SHOWN = 3


def read_claim(text: str, words: Vocabulary) -> Claim:
    """A place and an answer mean here what they mean on any line of a record."""
    plain = _plain(text, words)
    try:
        claim = _Reader(text, words).whole()
    except CardsleuthError:
        if plain is None:
            raise
        return plain
    return claim if plain is None or _meaning(plain, words) == _meaning(claim, words) else plain


def _plain(text: str, words: Vocabulary) -> Claim | None:
    typed = words.seats.joined(words_of(text))
    try:
        slot, cards = words.plain(typed[:1] + typed[2:] if typed[1:2] == ["is"] else typed)
    except CardsleuthError as error:
        if error.code == "no_such_face":
            raise
        return None
    start = 1 if words.seats.find(typed[0]) is None else 2
    answer = [word for word in typed[start:] if word != "is"]
    denied = answer[:1] == ["not"]
    named = (
        listed(answer[denied:], "or")
        if all(map(is_range, answer[denied:]))
        else " ".join(answer[denied:])
    )
    return words.being(slot, Trait(cards, f"not {named}" if denied else named))


def _meaning(claim: Claim, words: Vocabulary) -> Formula:
    return reduced(claim.formula, [words.cards] * (max(words.places.values()) + 1))


class _Reader:
    def __init__(self, text: str, words: Vocabulary) -> None:
        self._tokens = tokens = Tokens(text, words.seats)
        self._words, self._statements = words, Statements(tokens, words)
        self._atom = cache(lambda at: [*dict.fromkeys(self._atoms(at))])
        depths = accumulate((word == "(") - (word == ")") for word in tokens.words)
        if max(depths, default=0) > MAX_NESTING:
            cause = f"Brackets may be nested at most {MAX_NESTING} deep."
            raise LimitError(cause, "Split the claim into several.", "too_large")

    def whole(self) -> Claim:
        tokens, readings = self._tokens, dict[Formula, Claim]()
        for start in (
            then for at in tokens.maybe(0, _OPENINGS) for then in tokens.maybe(at, "that")
        ):
            for end, claim in self._claim(start):
                if any(
                    map(
                        tokens.is_end,
                        tokens.maybe(end, f"right|{COMMA} right|too|then|for sure|{COMMA}"),
                    )
                ):
                    readings.setdefault(_meaning(claim, self._words), claim)
        if not readings:
            raise self._unread()
        first, *others = readings.values()
        if others:
            raise two_readings(first.words, others[0].words)
        return replace(first, ranked=frozenset(self._statements.places.ranked))

    def _claim(self, at: int) -> Readings[Claim]:
        tokens = self._tokens
        for end, effect in self._disjunction(at):
            yield end, effect
            for then in tokens.after(end, f"if|{COMMA} if"):
                yield from (
                    (last, implication(cause, effect)) for last, cause in self._disjunction(then)
                )
        for start in tokens.after(at, "if"):
            for end, cause in self._disjunction(start):
                for then in tokens.maybe(end, f"then|{COMMA}|{COMMA} then"):
                    yield from (
                        (last, implication(cause, effect))
                        for last, effect in self._disjunction(then)
                    )

    def _disjunction(self, at: int) -> Readings[Claim]:
        return self._chain(at, self._conjunction, f"or|{COMMA} or|or else", either)

    def _conjunction(self, at: int) -> Readings[Claim]:
        return self._chain(
            at, lambda at: iter(self._atom(at)), f"and|but|{COMMA} and|{COMMA} but|{COMMA}", both
        )

    def _chain(
        self,
        at: int,
        part: Callable[[int], Readings[Claim]],
        joiners: str,
        join: Callable[[Sequence[Claim]], Claim],
    ) -> Readings[Claim]:
        found = [(end, [claim]) for end, claim in part(at)]
        for end, claims in found:
            yield end, join(claims)
            for then in self._tokens.after(end, joiners):
                found += [(last, [*claims, claim]) for last, claim in part(then)]

    def _atoms(self, at: int) -> Readings[Claim]:
        tokens = self._tokens
        yield from self._statements.read(at)
        for start in tokens.after(at, "("):
            for end, claim in self._claim(start):
                yield from ((last, claim) for last in tokens.after(end, ")"))
        for start in tokens.after(at, _DENIALS):
            yield from ((end, claim.denied()) for end, claim in self._atom(start))

    def _unread(self) -> ReadError:
        from difflib import SequenceMatcher

        tokens, words = self._tokens, self._words
        word = "".join(tokens.words[tokens.furthest :][:1]).replace(COMMA, ",")
        if error := words.explain(word):
            return error
        said = " ".join(tokens.words)
        near = sorted(
            words.examples,
            key=lambda example: -SequenceMatcher(None, said, example.lower()).ratio(),
        )
        forms = (
            f"The nearest forms that can be read are {listed(map(quoted, near[:_EXAMPLES_SHOWN]))}."
        )
        if not word:
            return ReadError("The claim stops too soon.", forms, "bad_claim", word="")
        known = {*words.known_words(), *tokens.expected, *map(fold, words.seats.names)}
        hint = "" if word in known else did_you_mean(word, sorted(known))
        cause = f"The claim cannot be read from {quoted(word)} on."
        return ReadError(cause, f"{hint} {forms}", "bad_claim", word=word)
