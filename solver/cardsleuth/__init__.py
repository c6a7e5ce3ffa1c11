"""Exact deduction for The Secret Flower and Secret Guardians.

The names in `__all__` are the whole public API. Submodules are private and may change.
"""

from cardsleuth.deck import Deck
from cardsleuth.errors import (
    CardsleuthError,
    ContradictionError,
    LimitError,
    LineWarning,
    ReadError,
    RuleError,
)
from cardsleuth.flower.solution import FlowerSolution
from cardsleuth.reading import (
    built_in_deck,
    parse_deck,
    parse_record,
    read_deck,
    read_record,
    take_view,
)
from cardsleuth.record import Record
from cardsleuth.solution import Solution
from cardsleuth.solving import iter_worlds, solve
from cardsleuth.verifying import Verification, verify
from cardsleuth.view import View

__version__ = "0.1.0"

__all__ = [
    "CardsleuthError",
    "ContradictionError",
    "Deck",
    "FlowerSolution",
    "LimitError",
    "LineWarning",
    "ReadError",
    "Record",
    "RuleError",
    "Solution",
    "Verification",
    "View",
    "built_in_deck",
    "iter_worlds",
    "parse_deck",
    "parse_record",
    "read_deck",
    "read_record",
    "solve",
    "take_view",
    "verify",
]
