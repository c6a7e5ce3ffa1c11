"""The user's default deck for each game, kept in the platform's configuration folder."""

import os
from dataclasses import replace
from pathlib import Path

import typer

import cardsleuth
from cardsleuth_cli.saving import save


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


def set_default(deck: cardsleuth.Deck) -> None:
    _path(deck.game).parent.mkdir(parents=True, exist_ok=True)
    save(_path(deck.game), deck.to_csv(), mark=True)


def clear_default(game: str) -> None:
    _path(game).unlink(missing_ok=True)
