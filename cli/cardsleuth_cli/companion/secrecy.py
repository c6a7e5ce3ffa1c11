"""Which lines may be shown on a screen that the whole table sees."""

from collections.abc import Callable, Sequence

from cardsleuth import CardsleuthError, Record, take_view
from cardsleuth.flower.mistyped import meant_private, title_meant_private
from cardsleuth.flower.view import FlowerView
from cardsleuth.record import is_private, owner_word
from cardsleuth.text.seats import LETTERS, Seats, split_names
from cardsleuth.text.words import after_keyword, words_of

MASK = "(a private line)"


def looks_private(typed: str, record: Record | None = None) -> bool:
    """Wider than the record's rule: a mistyped private line gives the same cards away."""
    words = words_of(typed)
    if any(map(is_private, words)):
        return True
    if record is None:
        return "row" in words[1:] or "hand" in words[2:] or title_meant_private(words)
    if record.game != "flower":
        return False
    # Once the set-up is done, 'rows' and 'hands' can only be 'row' and 'hand' mistyped.
    if words[:1] in (["rows"], ["hands"]):
        return True
    statement = words[2:] if words[:1] == ["edit"] else words
    return "row" in words[1:] or "hand" in words[2:] or meant_private(statement, _seats(record))


def _seats(record: Record) -> Seats:
    """Read from the `players` line alone, since the record may not open."""
    for text in record.lines[record._game_line :]:
        if words_of(text)[:1] == ["players"]:
            names = tuple(split_names(after_keyword(text), len(LETTERS)))
            return Seats(len(LETTERS), names)
    return Seats(len(LETTERS))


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


def masking(record: Record | None, seat: str | None) -> Callable[[str], bool]:
    """Tells which of a record's lines stay off the screen. A mistyped private one is no seat's."""
    if record is None or record.game != "flower":
        return lambda text: is_hidden(text, record, seat)
    title, seats = set(record.lines[: record._game_line]), _seats(record)

    def is_masked(text: str) -> bool:
        if is_private(text):
            return is_hidden(text, record, seat)
        words = words_of(text)
        return title_meant_private(words) if text in title else meant_private(words, seats)

    return is_masked


def masked(lines: Sequence[str], record: Record | None, seat: str | None) -> list[str]:
    is_masked = masking(record, seat)
    return [f"# {MASK}" if is_masked(text) else text for text in lines]
