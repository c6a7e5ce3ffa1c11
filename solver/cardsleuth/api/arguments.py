"""A caller's own mistakes, as opposed to bad input."""

from cardsleuth.deck import Deck

_MADE_BY = {
    "Record": "read_record() or parse_record()",
    "View": "take_view(record)",
    "Deck": "read_deck(), parse_deck() or built_in_deck()",
}


def expect(value: object, kind: type, name: str) -> None:
    """Raises TypeError at the call, where an AttributeError would come from deep inside."""
    if not isinstance(value, kind):
        maker = _MADE_BY.get(kind.__name__)
        raise TypeError(
            f"'{name}' must be a {kind.__name__}, not {type(value).__name__}."
            + (f" Get one from {maker}." if maker else "")
        )


def check_deck(deck: Deck | None, name: str = "deck") -> None:
    """Commands take a deck's path, so that is what callers try first."""
    if deck is not None:
        expect(deck, Deck, name)
