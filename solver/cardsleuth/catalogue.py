"""The games, by name. Only the one that is played is loaded, and no world left is an error."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from cardsleuth.engines.count import Engine, count
from cardsleuth.engines.rows import Tally
from cardsleuth.engines.search import find_world
from cardsleuth.engines.subsets import TooLittleNotedError
from cardsleuth.explain.voice import Voice
from cardsleuth.model.errors import LimitError, ReadError, did_you_mean, quoted
from cardsleuth.model.phrases import listed
from cardsleuth.records.decks import Deck, Spreadsheet, noting_deck, read_sheet
from cardsleuth.records.heading import deck_in, deck_line
from cardsleuth.records.record import GAMES, Record, blaming
from cardsleuth.records.view import View
from cardsleuth.ruleset import Discreet, Ruleset, Solution


def ruleset(game: str) -> Ruleset[Any]:
    if game == "flower":
        from cardsleuth.flower.view import FLOWER

        return FLOWER
    if game == "guardians":
        from cardsleuth.guardians.view import GUARDIANS_RULESET

        return GUARDIANS_RULESET
    hint = did_you_mean(game, GAMES)
    raise ReadError(
        f"There is no game {quoted(game)}.", f"{hint} Type {listed(GAMES, 'or')}.", "no_such_choice"
    )


def discretion_of(record: Record) -> Discreet | None:
    discretion = ruleset(record.game).discretion
    return discretion(record) if discretion else None


def view_of(record: Record, seat: str | None = None) -> View:
    view: View = ruleset(record.game).view_of(record, seat)
    return view


def voice_of(view: View) -> Voice:
    return ruleset(view.record.game).voice_of(view)


def deck_of_record(record: Record) -> Deck:
    """Even if its other lines cannot be read."""
    if record.deck is not None:
        return for_game(record.game, record.deck)
    if (line := deck_line(record)) is None:
        return deck_in(record, None, ruleset(record.game).decks)
    with blaming(record, line):
        return deck_in(record, line, ruleset(record.game).decks)


def deck_of_game(game: str, deck: Deck | None) -> Deck:
    """The cards for us to deal: this deck, or else the sample."""
    built_in = ruleset(game).decks.built_in()
    return built_in if deck is None else for_game(game, deck).whole()


def for_game(game: str, deck: Deck) -> Deck:
    if deck.game != game:
        raise ReadError(
            f"This deck is for {deck.game}.",
            f"Give a deck for {game}.",
            "wrong_deck",
            source=deck.name,
        )
    return deck


def deck_sheet(text: str | bytes, source: str) -> tuple[Ruleset[Any], Spreadsheet]:
    """A deck's table, and the game that its header is for."""
    games = [ruleset(game) for game in GAMES]
    sheet = read_sheet(text, source, [game.header for game in games])
    return next(game for game in games if set(game.header) <= set(sheet.columns)), sheet


def solution_of(view: View, effort: float = 1) -> Solution:
    """By the counter, for a view that has a world."""
    return solution_from(view, "count", count(view.position, [*view.questions.values()], effort))


def solution_from(view: View, engine: Engine, tally: Tally) -> Solution:
    found = ruleset(view.record.game).solution_of(
        view, "cpsat" if tally.handed_over else engine, tally
    )
    return replace(found, handed_over=tally.handed_over)


# No world left is an error, never an empty table.


@contextmanager
def working_on(view: View) -> Iterator[None]:
    with naming_errors(view):
        require_world(view)
        yield


@contextmanager
def naming_errors(view: View) -> Iterator[None]:
    """Gives an engine's errors the view's file, deck and places."""
    with noting_deck(view.deck), blaming(view.record, None):
        try:
            yield
        except TooLittleNotedError as error:
            place_of = {slot: place for place, slot in view.slots.items()}
            places = [place_of[slot] for slot in error.slots[:4]]
            raise LimitError(
                error.cause,
                f"The cards most worth noting are at {listed(places)}: add a line "
                f"'seen {places[0]} LOOK' with what you can see there.",
                error.code,
            ) from None


def require_world(view: View) -> None:
    if find_world(view.position) is None:
        # The explainer is loaded only for a record that needs it.
        from cardsleuth.explain.contradiction import contradiction

        raise contradiction(voice_of(view))
