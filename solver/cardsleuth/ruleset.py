"""The one interface of a game: its ruleset, its dealer, and its solutions, reviews and advice."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from cardsleuth.engines.count import Engine
from cardsleuth.engines.rows import Tally
from cardsleuth.explain.voice import Voice
from cardsleuth.model.errors import CardsleuthError, RuleError, quoted
from cardsleuth.model.position import World
from cardsleuth.model.table import Seat, Table
from cardsleuth.records.decks import Deck, Spreadsheet
from cardsleuth.records.heading import Decks
from cardsleuth.records.practice import Terms
from cardsleuth.records.record import Record, blaming
from cardsleuth.records.view import View, json_heading
from cardsleuth.records.words import Seats, words_of

# What the solutions of both games have in common.


@dataclass(frozen=True)
class Solution(ABC):
    """A view, solved by an `engine`: `worlds` is the number of worlds left, and never 0.

    `handed_over` says that the counter was asked, but found it quicker to have CP-SAT list them.
    """

    view: View
    engine: str
    worlds: int
    handed_over: bool = field(default=False, kw_only=True)

    @property
    @abstractmethod
    def safe(self) -> list[str]:
        """Returns the places that may be flipped now, or declared with no risk."""

    def to_json(self) -> dict[str, Any]:
        """Returns the object that `solve --json` prints."""
        return json_heading(self.view) | {"engine": self.engine, "worlds": self.worlds}


# What the reviews of both games have in common.


@dataclass(frozen=True)
class Review:
    """`findings` has the keys that the manual gives for `review --json`.

    `view` holds the lines that were read. Its name is `all` if they are every seat's.
    """

    view: View
    findings: Mapping[str, Any]

    def to_json(self) -> dict[str, Any]:
        """Returns the object that `review --json` prints."""
        return json_heading(self.view) | dict(self.findings)


class Reviewer(Protocol):
    @property
    def view(self) -> View: ...

    def must_be_consistent(self) -> Iterable[View]: ...
    def review(self) -> Review: ...


# Ranked moves, for either game.

MAX_BUDGET = 1_000_000
Z = 1.959963984540054
"""Standard errors in a 95% margin."""


@dataclass(frozen=True)
class RankedMove:
    """`win` is the estimated chance to win after the move, and `margin` its 95% margin.

    Both are None from the quick strategy, which ranks without playing out. `tied` says that the move
    cannot be told apart from the first. `words` say the move by what the player sees, where its
    line does not. A move that is the `same_as` an earlier one differs only in places that nothing
    tells apart, and has that one's figures.
    """

    line: str
    win: float | None
    margin: float | None
    reason: str
    tied: bool = False
    words: str = ""
    same_as: str | None = None


@dataclass(frozen=True)
class Advice:
    """The moves, best first. `notes` say how the figures were made, and on what stand-ins.

    `budget` and `seed` repeat a search. They are None where nothing was played out.
    """

    view: View
    strategy: str
    moves: tuple[RankedMove, ...]
    notes: tuple[str, ...]
    budget: int | None = None
    seed: int | None = None

    def to_json(self) -> dict[str, Any]:
        """Returns the object that `advise --json` prints."""
        moves = [dict(vars(move)) for move in self.moves]
        return json_heading(self.view) | {
            "stand_in": self.view.deck.stand_in,
            "strategy": self.strategy,
            "budget": self.budget,
            "seed": self.seed,
            "moves": moves,
            "notes": list(self.notes),
        }


# A game whose cards we dealt, so that we can answer for the table. People and bots play it alike.

Knows = TypeVar("Knows")
AnyMove = TypeVar("AnyMove")
Chooser: TypeAlias = Callable[[Knows, int], AnyMove]
"""Picks a seat's move from what that seat knows, and a seed."""


class Dealer(ABC, Generic[Knows, AnyMove]):
    """One game's side of a `DealtGame`. It sees every card, and trusts the moves that it is given."""

    @property
    @abstractmethod
    def mover(self) -> int | None:
        """None once the game is over."""

    @property
    @abstractmethod
    def winners(self) -> Sequence[int]: ...

    @abstractmethod
    def legal(self) -> dict[str, AnyMove]:
        """The mover's moves, by their lines."""

    @abstractmethod
    def play(self, move: AnyMove) -> None: ...

    @abstractmethod
    def knowledge(self, seat: int) -> Knows:
        """What the seat's view holds, in the form that the built-in bots are quick with."""

    @abstractmethod
    def view(self, seat: int) -> View: ...

    @abstractmethod
    def record(self, seat: int, /) -> Record: ...

    def play_out(self, choosers: Sequence[Chooser[Knows, AnyMove]], seeds: Iterator[int]) -> None:
        while (seat := self.mover) is not None:
            self.play(choosers[seat](self.knowledge(seat), next(seeds)))


class DealtGame:
    """A game to play move by move, with every question answered truthfully."""

    def __init__(self, dealer: Dealer[Any, Any], players: int) -> None:
        self._dealer, self._seats = dealer, Seats(players)

    @property
    def due(self) -> Seat | None:
        """Returns the seat that must move, or None once the game is over."""
        mover = self._dealer.mover
        return None if mover is None else self._seats.all[mover]

    @property
    def moves(self) -> tuple[str, ...]:
        """Returns that seat's legal moves, such as `12 b2`, `guess 7` or `a draws t2`."""
        return tuple(self._dealer.legal()) if self.due else ()

    @property
    def winners(self) -> tuple[str, ...]:
        """Returns the letters of the seats that have won: all or none in Flower."""
        return tuple(self._seats.all[seat].letter for seat in self._dealer.winners)

    def play(self, move: str) -> None:
        """Plays one of `moves`. Raises RuleError for any other, and changes nothing."""
        if not isinstance(move, str):
            raise TypeError(f"'move' must be a str from 'moves', not {type(move).__name__}.")
        if (due := self.due) is None:
            raise RuleError("The game is over.", "Deal another.", "game_over")
        legal = self._dealer.legal()
        by_words = {tuple(words_of(line)): line for line in legal}
        line = move if move in legal else by_words.get(tuple(words_of(move)))
        if line is None:
            raise RuleError(
                f"{quoted(move)} is not a legal move for {due.label}, who must move now.",
                f"Play one of 'moves', such as '{next(iter(legal))}'. The game gives the answer.",
                "bad_move",
            )
        self._dealer.play(legal[line])

    def view(self, seat: str | Seat) -> View:
        """Returns what that seat knows, and no more. Later moves leave it as it is."""
        return self._dealer.view(self._number(seat))

    def record(self, seat: str | Seat = "a") -> Record:
        """Returns the game so far: with every seat's private line in Flower, and in Guardians as
        that seat saw it.
        """
        return self._dealer.record(self._number(seat))

    def _number(self, seat: str | Seat) -> int:
        if not isinstance(seat, str | Seat):
            raise TypeError(f"'seat' must be a letter or a Seat, not {type(seat).__name__}.")
        return self._seats.chosen(seat if isinstance(seat, str) else seat.letter)


# A dealt game at which people sit with bots. `play/practice.py` keeps its record.

_View = TypeVar("_View", bound=View)


class Flips(NamedTuple):
    """The hardest technique of each flip that the people `found`, and of each that they `missed`."""

    found: tuple[str, ...] = ()
    missed: tuple[str, ...] = ()


class Host(ABC, Generic[_View]):
    """One game's side of a practice game. It is made anew from the open `view` after every move.

    Its `dealer` has the moves so far, and `world` is the deal as the view's slots hold it. Nothing
    but the answer to a move may depend on a card that the mover cannot see.
    """

    dealer: Dealer[Any, Any]
    world: World
    tests_memory = False

    def __init__(self, view: _View, terms: Terms, record: Record) -> None:
        """Terms with no deal get their seed's."""
        self.view, self.terms, self.record = view, terms, record

    @property
    def due(self) -> int | None:
        return self.dealer.mover

    @abstractmethod
    def dealt(self) -> list[str]:
        """The lines that a record has once the cards are dealt."""

    @abstractmethod
    def play(self, typed: str) -> list[str]:
        """The lines for a move as it was typed, with its answer. It may change the `terms`."""

    @abstractmethod
    def take_back(self) -> list[int] | None:
        """The lines from the people's last move on; None if they have made none. As `play`."""

    @abstractmethod
    def bot_move(self, rng: Random) -> str: ...

    @abstractmethod
    def quick_move(self) -> str:
        """The first move of the quick advice, for the person who is due."""

    @abstractmethod
    def remark(self, typed: str) -> str:
        """What a coach would say of a move that is about to be played. Mostly nothing."""

    @abstractmethod
    def lesson(self) -> str:
        """The rule that the person who is due meets for the first time, if there is one."""

    def in_sight(self, table: Table) -> Table:
        """The table without what a player would have to remember."""
        return table

    def flips(self) -> Flips:
        return Flips()

    def _require_truth(self, strays: Iterable[int]) -> None:
        """`strays` are the lines that no dealt game writes. A file can be changed by hand."""
        untrue = (clue.line for clue in self.view.position.clues if not clue.holds(self.world))
        if line := min((*untrue, *strays), default=None):
            with blaming(self.record, line):
                raise RuleError(
                    "This line does not fit the deal of this game against bots.",
                    "Put it back as it was, or remove it and the moves below it.",
                    "bad_practice",
                )

    def _told(self, *moves: object) -> list[str]:
        """What these moves add to the people's record."""
        seat = self.terms.people[0]
        known = len(self.dealer.record(seat).lines)
        for move in moves:
            self.dealer.play(move)
        return list(self.dealer.record(seat).lines[known:])


# What a game gives the rest of the library.


class Discreet(Protocol):
    """How much the table may see of a `line` of a record, or of a text that is `typed` for it."""

    seats: Seats
    open_lines: set[int]

    def line(self, line: int) -> str: ...
    def typed(self, text: str) -> str: ...


@dataclass(frozen=True)
class Ruleset(Generic[_View]):
    """All that the rest of the library asks of a game. Its deck's table has the columns in `header`.

    A game that can take seconds to count gives a `glance`: the share of the usual effort that is
    spent on a board that nobody asked for. A game whose record the whole table shares gives a
    `discretion`. Any other record holds what one seat saw, and has no private lines.
    """

    header: tuple[str, ...]
    decks: Decks[Deck]
    deck_of: Callable[[Spreadsheet], Deck]
    faults: Callable[[Spreadsheet], Iterable[CardsleuthError]]
    view_of: Callable[[Record, str | None], _View]
    solution_of: Callable[[_View, Engine, Tally], Solution]
    voice_of: Callable[[_View], Voice]
    reviewer: Callable[[Record, str | None, bool], Reviewer]
    advise: Callable[[_View, str, int | None, int], Advice]
    host: Callable[[_View, Terms, Record], Host[_View]]
    glance: float | None = None
    discretion: Callable[[Record], Discreet] | None = None
