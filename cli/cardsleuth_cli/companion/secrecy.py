"""Which lines may be shown on a screen that the whole table sees."""

from collections.abc import Sequence

from cardsleuth import CardsleuthError, Record, take_view
from cardsleuth.flower.view import FlowerView
from cardsleuth.record import is_private, owner_word
from cardsleuth.text.words import words_of

MASK = "(a private line)"


def looks_private(typed: str) -> bool:
    """Wider than the record's rule: a misspelt 'private' gives the same cards away."""
    words = words_of(typed)
    return any(map(is_private, words)) or "row" in words[1:] or "hand" in words[2:]


def is_hidden(text: str, record: Record | None, seat: str | None) -> bool:
    """Whether this is a private line of any seat but `seat`."""
    if not is_private(text):
        return False
    if seat is None or record is None:
        return True
    try:
        view = take_view(record)
        return not (
            isinstance(view, FlowerView)
            and view._seats.find(owner_word(text, view._seats)) == view._seats.chosen(seat)
        )
    except CardsleuthError:
        return True


def masked(lines: Sequence[str], record: Record | None, seat: str | None) -> list[str]:
    return [f"# {MASK}" if is_hidden(text, record, seat) else text for text in lines]
