"""The built-in Flower strategies, and `best`'s advice, for a seat's view."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import sqrt

import numpy as np

from cardsleuth.games.flower.view import FlowerView
from cardsleuth.model.cards import members
from cardsleuth.reading.view import View
from cardsleuth.strategy.advice import Advice, RankedMove, Z
from cardsleuth.strategy.flower.kernel.board import Board, board_of
from cardsleuth.strategy.flower.kernel.ending import guess_chances, last_turn, planned_guess
from cardsleuth.strategy.flower.kernel.game import BEST, question
from cardsleuth.strategy.flower.kernel.greedy import greedy_guess
from cardsleuth.strategy.flower.kernel.jit import Floats, mix
from cardsleuth.strategy.flower.kernel.search import EVERY_PART, HEAD_START, STEADY_SCORE, race
from cardsleuth.strategy.flower.standing import Standing
from cardsleuth.strategy.match import FLOWER_BUDGET, STRATEGIES

ADVICE_BUDGET = 12_000
# Cells of the sweep times turns, at which the whole budget takes about a second.
_STANDARD_WORK = 7_000


class _Arrays:
    """A seat's view as the kernel takes it."""

    def __init__(self, standing: Standing) -> None:
        view = standing.view
        public = view.public.position
        self.board = board_of(view.setup, view.deck, public.rows, standing.asks)
        self.domains = np.array(public.domains(), np.int64)
        self.row = np.array([standing.row.get(slot, 0) for slot in range(public.slots)], np.int64)


@dataclass(frozen=True)
class BuiltInBot:
    strategy: str
    budget: int | None = None

    def move(self, view: View, moves: Sequence[str], seed: int) -> str:
        assert isinstance(view, FlowerView)
        s, kind = Standing(view), STRATEGIES.index(self.strategy)
        a = _Arrays(s)
        if s.guessing:
            guess = planned_guess if kind == BEST else greedy_guess
            return f"guess {guess(a.board, a.domains, s.out, s.seat, a.row, s.hand)}"
        budget = self.budget or FLOWER_BUDGET
        card, slot = question(
            a.board, kind, a.domains, s.out, s.turn, a.row, s.hand, budget, seed, EVERY_PART
        )
        return s.line(card, slot)


def advise(standing: Standing, budget: int | None, seed: int, usual: int = ADVICE_BUDGET) -> Advice:
    """Without a `budget` it spends `usual`, or less where play-outs are long."""
    s, a = standing, _Arrays(standing)
    # The exact ending takes every seat to know no more than its row, which an unnoted card spoils.
    all_noted = s.played.bit_count() == s.turn
    if s.guessing:
        guess, chances = guess_chances(a.board, a.domains, s.out, s.seat, a.row)
        return _guesses(s, guess, chances) if guess and all_noted else s.quick_advice()
    if s.turn == len(a.board.turns) - 1 and all_noted:
        card = members(s.hand)[0]
        chances = last_turn(a.board, a.domains, s.out, s.seat, a.row, card)
        if len(chances):
            moves = [
                RankedMove(s.line(card, slot), float(chance), 0.0, s.reason(card, slot))
                for slot, chance in enumerate(chances)
                if slot
            ]
            return _exact(s, sorted(moves, key=lambda move: -(move.win or 0)))
    return _raced(s, a, budget or _affordable(a.board, s.turn, usual), seed)


def _affordable(board: Board, turn: int, usual: int) -> int:
    return max(
        min(usual, usual * _STANDARD_WORK // (len(board.forward) * (len(board.turns) - turn))), 1
    )


def _guesses(s: Standing, planned: int, chances: Floats) -> Advice:
    cards = sorted(s.secret_odds, key=lambda card: (-chances[card], card != planned))
    return _exact(
        s, [RankedMove(f"guess {c}", float(chances[c]), 0.0, s.guess_reason(c)) for c in cards]
    )


def _exact(s: Standing, moves: list[RankedMove]) -> Advice:
    level = [
        replace(move, tied=move is not moves[0] and move.win == moves[0].win) for move in moves
    ]
    note = "The chances are exact, provided that the others guess as this tool would advise them."
    return Advice(s.view, "best", tuple(level), (note, *s.notes))


def _raced(s: Standing, a: _Arrays, budget: int, seed: int) -> Advice:
    # The figure shown is the win itself, so the race goes by that too.
    parts, chance = EVERY_PART & ~STEADY_SCORE & ~HEAD_START, mix(seed % 2**62, 0)
    best, wins, given = race(
        a.board, a.domains, s.out, s.played, s.turn, a.row, s.hand, budget, chance, parts
    )
    moves = []
    for index, (card, slot) in enumerate(s.moves):
        deals = int(given[index])
        won, lead = wins[index, :deals], wins[best, :deals] - wins[index, :deals]
        # Two wins and two losses are added, so that a short run of one result keeps a margin.
        share = (won.sum() + 2) / (deals + 4)
        margin = Z * sqrt(share * (1 - share) / (deals + 4))
        tied = index != best and lead.mean() <= Z * sqrt((lead.var() + 1 / deals) / deals)
        move = RankedMove(
            s.line(card, slot), float(won.mean()), margin, s.reason(card, slot), bool(tied)
        )
        moves.append((index != best, -won.mean(), move))
    note = (
        f"The chances are estimates: each move was played out on {given.min():,} to {given.max():,} "
        "deals, with quick bots asking the other questions and all guessing as this tool would advise."
    )
    ranked = tuple(move for *_, move in sorted(moves, key=lambda entry: entry[:2]))
    return Advice(s.view, "best", ranked, (note, *s.notes), budget, seed)
