"""Plays a view's game to its end on a sampled deal."""

from random import Random

from cardsleuth.clues import World
from cardsleuth.guardians.game import Game
from cardsleuth.guardians.grammar import Played
from cardsleuth.guardians.greedy import greedy_move
from cardsleuth.guardians.rules import Declare, Move, Name, Step
from cardsleuth.guardians.view import GuardiansView

TURNS = 60


def game_so_far(view: GuardiansView, deal: World) -> Game:
    """Each seat remembers what it would have seen and heard, had this been the deal."""
    game = Game(view.deck, deal, view._table)
    for entry in view._log.entries:
        if isinstance(entry.statement, Played):
            game.show(entry.table)
            if isinstance(entry.statement.move, Name | Declare):
                game.hear(entry.table, entry.statement.move)
    mine = game.domains[view._log.me]
    for slot, cards in enumerate(view._position.domains()):
        mine[slot] &= cards
    return game


def wins_after(start: Game, move: Move, seed: int) -> bool:
    """Whether the mover wins within `TURNS`, if `greedy` then plays every seat."""
    game, rng = start.copy(), Random(seed)
    table = game.table
    game.play(move)
    while table.step is not Step.OVER and table.turn < start.table.turn + TURNS:
        game.play(greedy_move(game.knowledge(), rng))
    return table.step is Step.OVER and table.seat == start.table.seat
