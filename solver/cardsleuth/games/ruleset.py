"""What a game gives the rest of the library."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from cardsleuth.engines.choice import Engine
from cardsleuth.engines.tally import Tally
from cardsleuth.explain.voice import Voice
from cardsleuth.games.review import Reviewer
from cardsleuth.games.solution import Solution
from cardsleuth.model.errors import CardsleuthError
from cardsleuth.reading.deck import Deck
from cardsleuth.reading.deck_line import Decks
from cardsleuth.reading.record import Record
from cardsleuth.reading.sheet import Sheet
from cardsleuth.reading.view import View

_View = TypeVar("_View", bound=View)


@dataclass(frozen=True)
class Ruleset(Generic[_View]):
    """All that the rest of the library asks of a game. Its deck's table has the columns in `header`.

    A game that can take seconds to count gives a `glance`: the share of the usual effort that is
    spent on a board that nobody asked for.
    """

    header: tuple[str, ...]
    decks: Decks[Deck]
    deck_of: Callable[[Sheet], Deck]
    faults: Callable[[Sheet], Iterable[CardsleuthError]]
    view_of: Callable[[Record, str | None], _View]
    solution_of: Callable[[_View, Engine, Tally], Solution]
    voice_of: Callable[[_View], Voice]
    reviewer: Callable[[Record, str | None], Reviewer]
    glance: float | None = None
