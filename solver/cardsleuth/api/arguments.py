"""A caller's own mistakes, as opposed to bad input."""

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
