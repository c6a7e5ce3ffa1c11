"""What the decks of both games have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import ClassVar, Self

from cardsleuth.model.errors import CardsleuthError
from cardsleuth.model.notes import Note
from cardsleuth.reading.sheet import csv_line

RULEBOOK = "rulebook"
"""The deck that has only what the rulebook gives."""
BUILT_IN = "built-in"
"""The sample deck, which we deal ourselves. What the rulebook does not give is invented."""


@dataclass(frozen=True)
class Deck(ABC):
    """A game's cards. `name` is the file that they came from, `rulebook` or `built-in`."""

    game: ClassVar[str]
    name: str = field(compare=False)

    @property
    @abstractmethod
    def stand_in(self) -> bool:
        """Returns whether the deck holds our invented stand-in for what is not public."""

    @property
    def caveat(self) -> Note | None:
        """Returns what a result says of the deck, if its cards are invented."""
        return None

    @property
    def warnings(self) -> tuple[Note, ...]:
        """Returns what is allowed, but looks like a slip."""
        return ()

    @property
    @abstractmethod
    def card_names(self) -> tuple[int | str, ...]:
        """Returns each card as results name it, in the order of the table's rows."""

    @abstractmethod
    def table(self) -> list[list[str]]:
        """Returns the header, then a row for each card."""

    @abstractmethod
    def whole(self) -> Self:
        """Returns the deck as it can be dealt. Raises RuleError if too little of it is known."""

    def to_csv(self) -> str:
        """Returns the table as a file that `read_deck` opens."""
        return "".join(map(csv_line, self.table()))


@contextmanager
def noting_deck(deck: Deck) -> Iterator[None]:
    """An error raised inside says which deck was used, since the deck may be its cause."""
    try:
        yield
    except CardsleuthError as error:
        if not error.deck:
            error.deck, error.caveat = deck.name, deck.caveat
        raise
