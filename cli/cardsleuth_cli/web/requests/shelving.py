"""Requests about the games that the page keeps: their list, and their files."""

import re
from contextlib import suppress

from cardsleuth import CardsleuthError
from cardsleuth_cli.web.protocol import Reply
from cardsleuth_cli.web.requests.playing import scene_of
from cardsleuth_cli.web.requests.request import Request
from cardsleuth_cli.web.screens.screen import players_of


def stem_of(game: Request) -> str:
    """A name for its file: the one that it came with, or else its day and its game."""
    kind = "record"
    with suppress(CardsleuthError):
        kind = game.game.record.game
    usual = f"{game.string('day')}-{kind}".strip("-")
    return re.sub(r"[^\w-]+", "-", game.string("name") or usual)[:80]


def file_name(asked: Request) -> Reply:
    return {"name": stem_of(asked)}


def summaries(asked: Request) -> Reply:
    return {"summaries": [*map(_summary, asked.parts("games"))]}


def _summary(game: Request) -> str:
    with suppress(CardsleuthError):
        return players_of(scene_of(game))["summary"]
    return "A record that needs mending."
