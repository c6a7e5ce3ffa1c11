"""What the views of both games have in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from cardsleuth.clues import Clue, Position, World
from cardsleuth.deck import Deck
from cardsleuth.errors import LineWarning
from cardsleuth.record import Record
from cardsleuth.text.seats import LETTERS, Seats

JSON_FORMAT = 1


@dataclass(frozen=True, eq=False)
class View(ABC):
    """What one seat knows of a game, or what is open to all.

    `record` holds only the lines that this view may see; the others are blank.
    """

    record: Record
    deck: Deck = field(repr=False)
    _seats: Seats = field(repr=False)
    _seat: int | None
    _position: Position = field(repr=False)

    @property
    def name(self) -> str:
        """`public`, or the seat's letter."""
        return "public" if self._seat is None else LETTERS[self._seat]

    @property
    def places(self) -> tuple[str, ...]:
        """Every place that holds a card, as records name it."""
        return tuple(self._slots)

    @property
    @abstractmethod
    def _slots(self) -> dict[str, int]:
        """Each place's slot in the position."""

    @property
    @abstractmethod
    def warnings(self) -> tuple[LineWarning, ...]: ...

    @property
    @abstractmethod
    def _turn_lines(self) -> list[int]:
        """The line on which each recorded turn starts."""

    @property
    def _open_position(self) -> Position | None:
        """What is open to all, in a game that has such a thing."""
        return None

    @property
    def _questions(self) -> Mapping[Any, Clue]:
        """What a solution counts, besides each card in each place."""
        return {}

    @abstractmethod
    def _card(self, card: int) -> int | str:
        """A card as results name it."""

    def _named(self, world: World) -> dict[str, int | str]:
        return {place: self._card(world[slot]) for place, slot in self._slots.items()}


def json_heading(view: View) -> dict[str, Any]:
    """The keys that every result about a view starts with."""
    caveat = {"stand_in": True, "note": view.deck._caveat} if view.deck._caveat else {}
    return {
        "format": JSON_FORMAT,
        "game": view.record.game,
        "view": view.name,
        "deck": view.deck.name,
        **caveat,
        "warnings": [warning.to_json() for warning in view.warnings],
    }
