"""The games, by name. Only the one that is played is loaded."""

from dataclasses import replace
from typing import Any

from cardsleuth.engines.choice import Engine
from cardsleuth.engines.count import count
from cardsleuth.engines.tally import Tally
from cardsleuth.explain.voice import Voice
from cardsleuth.games.ruleset import Ruleset
from cardsleuth.games.solution import Solution
from cardsleuth.model.errors import ReadError, did_you_mean, quoted
from cardsleuth.model.phrases import listed
from cardsleuth.reading.deck import Deck
from cardsleuth.reading.deck_line import deck_in, deck_line
from cardsleuth.reading.record import GAMES, Record, blaming
from cardsleuth.reading.sheet import Sheet, read_sheet
from cardsleuth.reading.view import View


def ruleset(game: str) -> Ruleset[Any]:
    if game == "flower":
        from cardsleuth.games.flower.ruleset import FLOWER

        return FLOWER
    if game == "guardians":
        from cardsleuth.games.guardians.ruleset import GUARDIANS_RULESET

        return GUARDIANS_RULESET
    hint = did_you_mean(game, GAMES)
    raise ReadError(
        f"There is no game {quoted(game)}.", f"{hint} Type {listed(GAMES, 'or')}.", "no_such_choice"
    )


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


def deck_sheet(text: str | bytes, source: str) -> tuple[Ruleset[Any], Sheet]:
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
