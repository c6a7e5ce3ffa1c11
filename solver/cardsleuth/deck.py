"""What the decks of both games have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar

from cardsleuth.sheet import csv_line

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

    @abstractmethod
    def table(self) -> list[list[str]]:
        """The header, then a row for each card."""

    def to_csv(self) -> str:
        return "".join(map(csv_line, self.table()))
