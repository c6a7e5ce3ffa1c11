"""Finds a game's code by its name, and loads only the game that is played."""

from collections.abc import Iterable
from importlib import import_module
from typing import Any, Protocol

from cardsleuth.deck import Deck
from cardsleuth.engines.choice import Engine
from cardsleuth.engines.tally import Tally
from cardsleuth.errors import CardsleuthError, ReadError, did_you_mean, quoted
from cardsleuth.explain.voice import Voice
from cardsleuth.record import GAMES, Record
from cardsleuth.solution import Solution
from cardsleuth.text.phrases import listed
from cardsleuth.text.sheet import Sheet
from cardsleuth.view import View


class DeckModule(Protocol):
    HEADER: tuple[str, ...]

    def built_in(self) -> Deck: ...
    def deck_of(self, sheet: Sheet) -> Deck: ...
    def faults(self, sheet: Sheet) -> Iterable[CardsleuthError]: ...


class ViewModule(Protocol):
    def view_of(self, record: Record, seat: str | None) -> View: ...


class SolutionModule(Protocol):
    def solution_of(self, view: View, engine: Engine, tally: Tally) -> Solution: ...


class GameReview(Protocol):
    @property
    def view(self) -> View: ...

    def must_be_consistent(self) -> Iterable[View]: ...
    def findings(self) -> dict[str, Any]: ...


def review_of(record: Record, seat: str | None) -> GameReview:
    review: GameReview = import_module(f"cardsleuth.{record.game}.review").GameReview(record, seat)
    return review


def voice_of(view: View) -> Voice:
    voice: Voice = import_module(f"cardsleuth.{view.record.game}.voice").GameVoice(view)
    return voice


def solution_module(game: str) -> SolutionModule:
    return import_module(f"cardsleuth.{game}.solution")


def deck_module(game: str) -> DeckModule:
    return import_module(f"cardsleuth.{game}.deck")


def deck_of_game(game: str, deck: Deck | None) -> Deck:
    """The deck if it is for this game, or the built-in one if there is none."""
    if game not in GAMES:
        hint = did_you_mean(game, GAMES)
        raise ReadError(f"There is no game {quoted(game)}.{hint} Type {listed(GAMES, 'or')}.")
    if deck is not None and deck.game != game:
        raise ReadError(f"This deck is for {deck.game}. Give a deck for {game}.", source=deck.name)
    return deck_module(game).built_in() if deck is None else deck


def view_module(game: str) -> ViewModule:
    return import_module(f"cardsleuth.{game}.view")
