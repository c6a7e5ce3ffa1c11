"""Plays a view's game to its end on a sampled deal."""

from random import Random

from cardsleuth.games.guardians.grammar import Played
from cardsleuth.games.guardians.rules import Declare, Move, Name, Step
from cardsleuth.games.guardians.view import GuardiansView
from cardsleuth.model.clues import World
from cardsleuth.strategy.guardians.game import Game
from cardsleuth.strategy.guardians.greedy import greedy_move

TURNS = 60


def game_so_far(view: GuardiansView, deal: World) -> Game:
    """Each seat remembers what it would have seen and heard, had this been the deal."""
    game = Game(view.deck, deal, view.layout)
    for entry in view.log.entries:
        if isinstance(entry.statement, Played):
            game.show(entry.layout)
            if isinstance(entry.statement.move, Name | Declare):
                game.hear(entry.layout, entry.statement.move)
    mine = game.domains[view.log.me]
    for slot, cards in enumerate(view.position.domains()):
        mine[slot] &= cards
    return game


def wins_after(start: Game, move: Move, seed: int) -> bool:
    """Whether the mover wins within `TURNS`, if `greedy` then plays every seat."""
    game, rng = start.copy(), Random(seed)
    layout = game.layout
    game.play(move)
    while layout.step is not Step.OVER and layout.turn < start.layout.turn + TURNS:
        game.play(greedy_move(game.knowledge(), rng))
    return layout.step is Step.OVER and layout.seat == start.layout.seat
