"""Plays a view's game to its end on a sampled deal."""

from itertools import repeat
from random import Random
from typing import NamedTuple

from cardsleuth.games.guardians.rules import UNNOTED, Declare, Move, Name
from cardsleuth.games.guardians.statements import Played
from cardsleuth.games.guardians.view import GuardiansView
from cardsleuth.model.clues import World
from cardsleuth.strategy.guardians.game import GuardiansDealer
from cardsleuth.strategy.guardians.greedy import greedy_move
from cardsleuth.strategy.guardians.knowledge import Knowledge

TURNS = 60


def game_so_far(view: GuardiansView, mine: Knowledge, deal: World) -> GuardiansDealer:
    """Each seat remembers what it would have seen and heard since the last gap, on this deal."""
    game = GuardiansDealer(view.deck, deal, mine.layout, mine.layout.turn + TURNS - 1)
    gap = max((era.line for era in view.log.earlier), default=0)
    for entry in view.log.entries:
        if isinstance(entry.statement, Played) and entry.line > gap:
            game.show(entry.layout)
            move = entry.statement.move
            if isinstance(move, Name | Declare) and move != Name(UNNOTED):
                game.hear(entry.layout, move)
    for slot, cards in enumerate(mine.domains):
        game.domains[view.log.me][slot] &= cards
    return game


class Outcome(NamedTuple):
    """`rounds` counts the mover's later turns that had begun."""

    won: bool
    lost: bool
    rounds: int


def outcome_after(start: GuardiansDealer, move: Move, seed: int) -> Outcome:
    """How the game stands within `TURNS`, if `greedy` then plays every seat."""
    game, rng = start.copy(), Random(seed)
    layout = game.layout
    layout.unsure = frozenset()
    game.play(move)
    game.play_out([lambda knowledge, _: greedy_move(knowledge, rng)] * layout.players, repeat(seed))
    over, mine = bool(game.winners), layout.seat == start.layout.seat
    return Outcome(
        over and mine, over and not mine, (layout.turn - start.layout.turn) // layout.players
    )
