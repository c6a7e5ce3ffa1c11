"""What the decks of both games have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import ClassVar

from cardsleuth.errors import CardsleuthError
from cardsleuth.text.sheet import csv_line

BUILT_IN = "built-in"


@dataclass(frozen=True)
class Deck(ABC):
    """A game's cards. `name` is the file that they came from, or `built-in`."""

    game: ClassVar[str]
    name: str = field(compare=False)

    @property
    @abstractmethod
    def stand_in(self) -> bool:
        """Whether the deck holds our invented stand-in for what is not public."""

    @property
    def _caveat(self) -> str:
        """What every deduction on this deck must say of it."""
        return ""

    @abstractmethod
    def table(self) -> list[list[str]]:
        """The header, then a row for each card."""

    def to_csv(self) -> str:
        return "".join(map(csv_line, self.table()))


@contextmanager
def noting_deck(deck: Deck) -> Iterator[None]:
    """An error raised inside says which deck was used, since the deck may be its cause."""
    try:
        yield
    except CardsleuthError as error:
        if not error.deck:
            error.deck = deck.name
            error.text = f"{error.text} {deck._caveat}".rstrip()
        raise
