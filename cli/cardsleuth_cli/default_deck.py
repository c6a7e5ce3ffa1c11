"""The user's default deck for each game, kept in the platform's configuration folder."""

import os
from dataclasses import replace
from pathlib import Path

import typer

import cardsleuth
from cardsleuth_cli.saving import make_folder, save


def _path(game: str) -> Path:
    folder = os.environ.get("CARDSLEUTH_CONFIG") or typer.get_app_dir("cardsleuth")
    return Path(folder, f"{game}.csv")


def default_file(game: str) -> Path | None:
    return _path(game) if os.path.isfile(_path(game)) else None  # noqa: PTH113 - never raises


def with_default_deck(record: cardsleuth.Record) -> cardsleuth.Record:
    return replace(record, _default_deck=default_file(record.game))


def deck_for(game: str, file: str | None = None) -> cardsleuth.Deck:
    """The deck in `file`, or else the user's default, or else the built-in one."""
    built_in, chosen = cardsleuth.built_in_deck(game), file or default_file(game)
    deck = cardsleuth.read_deck(chosen) if chosen else built_in
    if deck.game != game:
        cause = f"This deck is for {deck.game}. Give a deck for {game}."
        raise cardsleuth.ReadError(cause, source=deck.name)
    return deck


def deck_for_any(game: str | None, file: str | None) -> cardsleuth.Deck:
    """Where the game may be left out: the deck then tells it, or else it is Flower."""
    if game is None and file:
        return cardsleuth.read_deck(file)
    return deck_for("flower" if game is None else game.lower(), file)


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
        "The default deck is unchanged, since this folder cannot be written. Set "
        "CARDSLEUTH_CONFIG to another, or name your deck with --deck or a 'deck' line.",
        source=str(_path(game).parent),
    )
