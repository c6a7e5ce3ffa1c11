"""The workshop: a puzzle in the making, and the verdict on it."""

from cardsleuth import Game
from cardsleuth_cli.web.protocol import Screen

MAKING = "making"
"""The mark of a puzzle that is open in the workshop."""


def workshop_screen(game: Game) -> Screen:
    raise NotImplementedError(game)
