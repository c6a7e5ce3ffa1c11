"""A game whose cards we dealt, so that we can answer for the table. People and bots play it alike."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

from cardsleuth.model.errors import RuleError, quoted
from cardsleuth.model.table import Seat
from cardsleuth.reading.record import Record
from cardsleuth.reading.seats import Seats
from cardsleuth.reading.view import View
from cardsleuth.reading.words import words_of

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
