"""The user's default deck for each game, kept in the platform's configuration folder."""

import os
from dataclasses import replace
from pathlib import Path

import typer
from platformdirs import user_config_path

import cardsleuth
from cardsleuth.games.catalogue import deck_of_game, for_game
from cardsleuth.reading.deck import BUILT_IN, RULEBOOK
from cardsleuth.reading.record import GAMES, Record
from cardsleuth.reading.saving import make_folder, save

Chosen = cardsleuth.Deck | str | None
_NAMED = {RULEBOOK: cardsleuth.rulebook_deck, BUILT_IN: cardsleuth.built_in_deck}


def _path(game: str) -> Path:
    """The first release kept settings where Typer does, which can differ from the platform's place."""
    if chosen := os.environ.get("CARDSLEUTH_CONFIG"):
        return Path(chosen, f"{game}.csv")
    usual = user_config_path("cardsleuth", appauthor=False, roaming=True) / f"{game}.csv"
    earlier = Path(typer.get_app_dir("cardsleuth"), usual.name)
    return earlier if os.path.lexists(earlier) else usual


def default_file(game: str) -> Path | None:
    return _path(game) if os.path.isfile(_path(game)) else None  # noqa: PTH113 - never raises


def chosen_deck(option: str | None) -> Chosen:
    """What `--deck` names. `rulebook` and `built-in` are not decks until the game is known."""
    if option is None:
        return None
    return option.lower() if option.lower() in _NAMED else cardsleuth.read_deck(option)


def with_deck(record: Record, chosen: Chosen) -> Record:
    """The record with the deck that `--deck` names, and the user's default to fall back on."""
    deck = _NAMED[chosen](record.game) if isinstance(chosen, str) else chosen
    return replace(record, deck=deck, default_deck=default_file(record.game))


def own_deck(game: str) -> cardsleuth.Deck:
    """The one for real games: the user's default, or else the rulebook's."""
    file = default_file(game)
    return for_game(game, cardsleuth.read_deck(file)) if file else cardsleuth.rulebook_deck(game)


def deck_for(game: str, option: str | None = None) -> cardsleuth.Deck:
    """The one for us to deal: what `--deck` names, or else the user's default, or else the sample."""
    cardsleuth.built_in_deck(game)
    deck = chosen_deck(option or str(default_file(game) or BUILT_IN))
    return deck_of_game(game, _NAMED[deck](game) if isinstance(deck, str) else deck)


def deck_for_any(game: str | None, option: str | None) -> cardsleuth.Deck:
    """Where the game may be left out: the deck then tells it, or else it is Flower."""
    if game is None and isinstance(deck := chosen_deck(option), cardsleuth.Deck):
        return deck.whole()
    return deck_for("flower" if game is None else game.lower(), option)


def is_default(deck_name: str) -> bool:
    return any(deck_name == str(_path(game)) for game in GAMES)


def set_default(deck: cardsleuth.Deck) -> None:
    try:
        make_folder(_path(deck.game).parent)
        save(_path(deck.game), deck.to_csv(), mark=True)
    except cardsleuth.ReadError:
        raise _unchangeable(deck.game) from None


def clear_default(game: str) -> None:
    try:
        if os.path.lexists(_path(game)):
            _path(game).unlink()
    except OSError:
        raise _unchangeable(game) from None


def _unchangeable(game: str) -> cardsleuth.ReadError:
    return cardsleuth.ReadError(
        "The default deck is unchanged, since this folder cannot be written.",
        "Set CARDSLEUTH_CONFIG to another, or name your deck with --deck or a 'deck' line.",
        "unwritable",
        source=str(_path(game).parent),
    )
