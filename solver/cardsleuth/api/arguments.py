"""A caller's own mistakes, as opposed to bad input."""

from collections.abc import Iterator
from contextlib import contextmanager

from cardsleuth.model.claim import Claim, Question, as_a_fact
from cardsleuth.model.errors import CardsleuthError
from cardsleuth.reading.deck import Deck
from cardsleuth.reading.record import Record
from cardsleuth.reading.view import View

CLAIM = "the claim"
"""The source of a claim's own errors."""

_MADE_BY: dict[type, str] = {
    Record: "read_record() or parse_record()",
    View: "take_view(record)",
    Deck: "read_deck(), parse_deck() or built_in_deck()",
}


def expect(value: object, kind: type, name: str) -> None:
    """Raises TypeError at the call, where an AttributeError would come from deep inside."""
    if not isinstance(value, kind):
        given = next((known for known in _MADE_BY if isinstance(value, known)), type(value))
        remedy = f" Get one from {_MADE_BY[kind]}." if kind in _MADE_BY else ""
        raise TypeError(f"'{name}' must be a {kind.__name__}, not {given.__name__}.{remedy}")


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
