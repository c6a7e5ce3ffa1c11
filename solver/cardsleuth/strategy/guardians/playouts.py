"""Plays a view's game to its end on a sampled deal."""

from random import Random
from typing import NamedTuple

from cardsleuth.games.guardians.rules import UNNOTED, Declare, Move, Name, Step
from cardsleuth.games.guardians.statements import Played
from cardsleuth.games.guardians.view import GuardiansView
from cardsleuth.model.clues import World
from cardsleuth.strategy.guardians.game import Game
from cardsleuth.strategy.guardians.greedy import greedy_move
from cardsleuth.strategy.guardians.knowledge import Knowledge

TURNS = 60


def game_so_far(view: GuardiansView, mine: Knowledge, deal: World) -> Game:
    """Each seat remembers what it would have seen and heard since the last gap, on this deal."""
    game, gap = (
        Game(view.deck, deal, mine.layout),
        max((era.line for era in view.log.earlier), default=0),
    )
    for entry in view.log.entries:
        if isinstance(entry.statement, Played) and entry.line > gap:
            game.show(entry.layout)
            move = entry.statement.move
            if isinstance(move, Name | Declare) and move != Name(UNNOTED):
                game.hear(entry.layout, move)
    for slot, cards in enumerate(mine.domains):
        game.domains[view.log.me][slot] &= cards
    return game


class Ending(NamedTuple):
    """`rounds` counts the mover's later turns that had begun."""

    won: bool
    lost: bool
    rounds: int


def ending_after(start: Game, move: Move, seed: int) -> Ending:
    """How the game stands within `TURNS`, if `greedy` then plays every seat."""
    game, rng = start.copy(), Random(seed)
    layout = game.layout
    layout.unsure = frozenset()
    game.play(move)
    while layout.step is not Step.OVER and layout.turn < start.layout.turn + TURNS:
        game.play(greedy_move(game.knowledge(), rng))
    over, mine = layout.step is Step.OVER, layout.seat == start.layout.seat
    return Ending(
        over and mine, over and not mine, (layout.turn - start.layout.turn) // layout.players
    )
