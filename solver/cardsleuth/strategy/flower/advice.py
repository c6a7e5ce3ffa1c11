"""`best`'s advice on a question, for a table that will guess by the spoken plan."""

from math import sqrt
from random import Random

from cardsleuth.model.cards import members
from cardsleuth.strategy.advice import Advice, RankedMove, Z
from cardsleuth.strategy.flower.kernel.board import Board, board_of
from cardsleuth.strategy.flower.search import Search, knowledge_of
from cardsleuth.strategy.flower.standing import Standing

ADVICE_BUDGET = 12_000
# Cells of the sweep times turns, at which the whole budget takes about a second.
_STANDARD_WORK = 7_000
# Of the questions that are not known.
_DRAWS = 16


def advise(standing: Standing, budget: int | None, seed: int, usual: int = ADVICE_BUDGET) -> Advice:
    """Without a `budget` it spends `usual`, or less where play-outs are long."""
    view, public = standing.view, standing.view.public.position
    unseen = members(view.deck.cards & ~standing.played)
    unknown = not all(standing.asks[card - 1] for card in unseen)
    rng, names = Random(seed), [question.name for question in view.deck.questions]
    board, *others = (
        board_of(
            view.setup, view.deck, public.rows, [a or rng.choice(names) for a in standing.asks]
        )
        for _ in range(_DRAWS if unknown else 1)
    )
    knows = knowledge_of(
        standing.seat, standing.turn, public, standing.played, standing.row, standing.hand
    )
    budget = budget or _affordable(board, standing.turn, usual)
    best, wins = Search(board, "plan", [other.rules for other in others]).race(knows, budget, seed)
    moves = []
    for move in sorted(wins, key=lambda move: (move != best, -wins[move].mean())):
        won, deals = wins[move], len(wins[move])
        lead = wins[best][:deals] - won
        # Two wins and two losses are added, so that a short run of one result keeps a margin.
        share = (won.sum() + 2) / (deals + 4)
        margin = Z * sqrt(share * (1 - share) / (deals + 4))
        tied = move != best and lead.mean() <= Z * sqrt((lead.var() + 1 / deals) / deals)
        moves.append(
            RankedMove(
                standing.line(*move), float(won.mean()), margin, standing.reason(*move), bool(tied)
            )
        )
    given = [*map(len, wins.values())]
    note = (
        f"The chances are estimates: each move was played out on {min(given):,} to {max(given):,} "
        "deals, with quick bots asking the other questions and the table guessing by a spoken plan."
    )
    if unknown:
        note += " Where it is not known what another seat's card asks, that is drawn at random."
    return Advice(view, "best", tuple(moves), (note,), budget, seed)


def _affordable(board: Board, turn: int, usual: int) -> int:
    work = len(board.scratch.forward) * (len(board.rules.turns) - turn)
    return max(min(usual, usual * _STANDARD_WORK // work), 1)
