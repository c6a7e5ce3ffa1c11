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
