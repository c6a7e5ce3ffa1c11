"""A caller's own mistakes, as opposed to bad input."""

from collections.abc import Iterator
from contextlib import contextmanager

from cardsleuth.model.claim import Claim, Question, as_a_fact
from cardsleuth.model.errors import CardsleuthError
from cardsleuth.model.limits import expect
from cardsleuth.reading.deck import Deck
from cardsleuth.reading.record import Record
from cardsleuth.reading.view import View

CLAIM = "the claim"
"""The source of a claim's own errors."""


def record_given(record: Record) -> Record:
    expect(record, Record, "record")
    return record


def view_given(view: View) -> View:
    expect(view, View, "view")
    return view


def check_deck(deck: Deck | None, name: str = "deck") -> None:
    """Commands take a deck's path, so that is what callers try first."""
    if deck is not None:
        expect(deck, Deck, name)


@contextmanager
def _reading(text: str) -> Iterator[None]:
    expect(text, str, "claim")
    try:
        yield
    except CardsleuthError as error:
        error.source = CLAIM
        raise


def claim_given(view: View, claim: str, *, is_fact: bool = False) -> Claim:
    with _reading(claim):
        return as_a_fact(view.sentence(claim)) if is_fact else view.claim(claim)


def sentence_given(view: View, sentence: str) -> Claim | Question:
    with _reading(sentence):
        return view.sentence(sentence)
