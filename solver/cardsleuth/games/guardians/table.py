"""Secret Guardians as it lies on the table."""

from dataclasses import dataclass
from itertools import chain

from cardsleuth.model.table import Seat, Table


@dataclass(frozen=True)
class Place:
    """A card where it lies now. `card` numbers it from the deal, and stays with it as it moves.

    `front` says that its front faces me. `guardian`, `colour`, `city` and `condition` are what I
    have noted of it, or None. It is `noted` once I have given all that the deck knows of that side.
    """

    name: str
    card: int
    flipped: bool
    front: bool
    guardian: str | None
    colour: str | None
    city: str | None
    condition: str | None
    noted: bool


@dataclass(frozen=True)
class GuardiansTable(Table):
    """`step` is `draw`, `name`, `act`, `discard`, or `over` once there is a `winner`.

    `hands` are by seat's letter, and `spots` by name, with None for the one that a draw left empty.
    `names` gives the deck's guardians, colours, cities and conditions, by column, and `fronts` the
    look of each different front, with the names that make it. `in_sight` has the looks of the
    last `elsewhere` line. `spot_matters` unless a draw may leave its spot unnoted. After a gap, no
    seat is `due` until one draws, and the calls of the `unsure` seats tell nothing.
    """

    me: Seat
    hands: dict[str, tuple[Place, ...]]
    spots: dict[str, Place | None]
    winner: Seat | None
    in_sight: tuple[str, ...]
    spot_matters: bool
    unsure: tuple[Seat, ...]
    names: dict[str, tuple[str, ...]]
    fronts: dict[str, tuple[str, ...]]

    @property
    def my_hand(self) -> tuple[Place, ...]:
        """Returns the cards that I hold."""
        return self.hands[self.me.letter]

    @property
    def places(self) -> dict[str, Place]:
        """Returns every card by its place: the hands, then the table."""
        cards = chain(*self.hands.values(), self.spots.values())
        return {place.name: place for place in cards if place}
