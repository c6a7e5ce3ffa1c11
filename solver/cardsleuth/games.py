"""The one table that tells the games apart when a file is read."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from cardsleuth.deck import Deck
from cardsleuth.errors import CardsleuthError
from cardsleuth.flower import deck as flower_deck
from cardsleuth.flower import view as flower_view
from cardsleuth.record import Record
from cardsleuth.sheet import Sheet
from cardsleuth.view import View


class Game(NamedTuple):
    header: tuple[str, ...]
    built_in: Callable[[], Deck]
    deck: Callable[[Sheet], Deck]
    deck_faults: Callable[[Sheet], Iterable[CardsleuthError]]
    view: Callable[[Record, str | None], View]


GAMES = {
    "flower": Game(
        flower_deck.HEADER,
        flower_deck.built_in,
        flower_deck.deck_of,
        flower_deck.faults,
        flower_view.view_of,
    ),
}
