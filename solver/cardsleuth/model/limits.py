"""The numbers and words that several commands take, refused in the same words by all."""

from collections.abc import Sequence
from operator import index
from typing import TypeVar

from cardsleuth.model.errors import LimitError, ReadError, did_you_mean, quoted
from cardsleuth.model.phrases import listed

MAX_SEED = 2**63 - 1
_Word = TypeVar("_Word", bound=str)


def check_number(name: str, number: int, least: int, most: int) -> int:
    if least <= index(number) <= most:
        return number
    kind = ReadError if number < least else LimitError
    raise kind(
        f"'{name}' cannot be {number:,}.",
        f"Type a number from {least} to {most:,}.",
        "out_of_range",
    )


def check_seed(seed: int) -> None:
    check_number("seed", seed, 0, MAX_SEED)


def one_of(word: str, choices: Sequence[_Word], noun: str) -> _Word:
    for choice in choices:
        if choice == word:
            return choice
    hint = did_you_mean(word, choices)
    raise ReadError(
        f"{quoted(word)} is not a {noun}.",
        f"{hint} Type {listed(choices, 'or')}.",
        "no_such_choice",
    )


_MADE_BY = {
    "Record": "read_record() or parse_record()",
    "View": "take_view(record)",
    "Deck": "read_deck(), parse_deck() or built_in_deck()",
}


def expect(value: object, kind: type, name: str) -> None:
    """Raises TypeError at the call, where an AttributeError would come from deep inside."""
    if not isinstance(value, kind):
        wanted, kinds = kind.__name__, [base.__name__ for base in type(value).__mro__]
        given = next((known for known in kinds if known in _MADE_BY), kinds[0])
        remedy = f" Get one from {_MADE_BY[wanted]}." if wanted in _MADE_BY else ""
        raise TypeError(f"'{name}' must be a {wanted}, not {given}.{remedy}")
