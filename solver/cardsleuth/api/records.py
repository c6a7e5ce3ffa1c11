"""From files and text to records, decks and views; and a caller's own mistakes, as opposed to bad input."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from cardsleuth.catalogue import deck_sheet, ruleset, view_of
from cardsleuth.model.claim import Claim, Question, as_a_fact
from cardsleuth.model.errors import CardsleuthError, expect
from cardsleuth.records.decks import MAX_DECK_BYTES, Deck
from cardsleuth.records.files import read_bytes
from cardsleuth.records.record import MAX_RECORD_BYTES, Record, record_of
from cardsleuth.records.view import View

# A caller's own mistakes, as opposed to bad input.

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


def read_record(
    path: str | PathLike[str], *, deck: Deck | None = None, at: int | None = None
) -> Record:
    """Returns the record in a file. `deck` wins over its `deck` line; `at` ends it at that line.

    Raises ReadError if it cannot be opened or has no `game` line, and LimitError if it is too long.
    """
    file = Path(path)
    check_deck(deck)
    return record_of(read_bytes(file, MAX_RECORD_BYTES), str(path), file.parent, deck, at)


def parse_record(
    text: str | bytes,
    *,
    deck: Deck | None = None,
    at: int | None = None,
    folder: str | PathLike[str] | None = None,
    source: str = "record",
) -> Record:
    """Returns the record in a text, and raises as `read_record` does.

    A `deck` line opens a file only if `folder` is given.
    """
    check_deck(deck)
    return record_of(text, source, None if folder is None else Path(folder), deck, at)


def take_view(record: Record, seat: str | None = None) -> View:
    """Returns what `seat`, a letter or a name, may see; by default what is open to all.

    Raises ReadError or RuleError for the earliest bad line of those, or for a bad seat.
    """
    return view_of(record_given(record), seat)


def read_deck(path: str | PathLike[str]) -> Deck:
    """Returns the deck in a CSV file, whose header tells which game it is for.

    Raises ReadError for its first fault, and LimitError if it is too large.
    """
    return parse_deck(read_bytes(Path(path), MAX_DECK_BYTES), source=str(path))


def parse_deck(text: str | bytes, *, source: str = "deck") -> Deck:
    """Returns the deck in a text, and raises as `read_deck` does."""
    game, sheet = deck_sheet(text, source)
    return game.deck_of(sheet)


def built_in_deck(game: str) -> Deck:
    """Returns the sample deck of `flower` or `guardians`. Raises ReadError for another name."""
    return ruleset(game).decks.built_in()


def rulebook_deck(game: str) -> Deck:
    """Returns the deck with only what that game's rulebook gives, and raises as `built_in_deck` does."""
    return ruleset(game).decks.rulebook()


def deck_faults(path: str | PathLike[str]) -> list[CardsleuthError]:
    """Everything that is wrong with a deck's file, where `read_deck` raises only the first."""
    game, sheet = deck_sheet(read_bytes(Path(path), MAX_DECK_BYTES), str(path))
    return list(game.faults(sheet))
