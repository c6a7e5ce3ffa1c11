"""The numbers that several commands take, refused in the same words by all."""

from operator import index

from cardsleuth.errors import LimitError, ReadError

MAX_SEED = 2**63 - 1


def check_number(name: str, number: int, least: int, most: int) -> int:
    if least <= index(number) <= most:
        return number
    kind = ReadError if number < least else LimitError
    raise kind(f"'{name}' cannot be {number:,}. Type a number from {least} to {most:,}.")


def check_seed(seed: int) -> None:
    check_number("seed", seed, 0, MAX_SEED)
