"""Ranks the moves of the step that `me` is at."""

from dataclasses import replace
from fractions import Fraction
from math import sqrt
from random import Random

from cardsleuth.engines.count import count
from cardsleuth.games.guardians.rules import Declare, Move, Name, Step, spell_move
from cardsleuth.games.guardians.view import GuardiansView
from cardsleuth.model.clues import World
from cardsleuth.model.errors import LimitError, RuleError
from cardsleuth.reading.seats import LETTERS
from cardsleuth.strategy.advice import Advice, RankedMove, Z
from cardsleuth.strategy.guardians.best import Search
from cardsleuth.strategy.guardians.deals import sample_deals
from cardsleuth.strategy.guardians.greedy import greedy_scores
from cardsleuth.strategy.guardians.knowledge import Knowledge, knowledge_of
from cardsleuth.strategy.guardians.odds import Odds
from cardsleuth.strategy.guardians.playouts import TURNS, game_so_far, wins_after
from cardsleuth.strategy.guardians.reasons import reason

_PLAYOUTS = 1300
"""What the default budget comes to, over all the moves."""
_FINALISTS = 6
_OUTSIDERS_SHARE = 8
_DEALS_FOR_REASONS = 1000
_TRIES_A_DEAL = 100
_EFFORT = 0.1


def advise(view: GuardiansView, strategy: str, budget: int | None, seed: int) -> Advice:
    """`budget` is the number of deals that `best` plays out. The view must have a world."""
    _require_turn(view)
    knowledge, exact = _counted(view)
    rng = Random(seed)
    odds = Odds(view.deck, _deals(knowledge, _DEALS_FOR_REASONS, rng))
    moves = knowledge.moves()
    certain = {move for move in moves if isinstance(move, Declare) and exact[move] == 1}
    if strategy == "greedy":
        scores = greedy_scores(knowledge, moves)
    else:
        scores = list(map(Search(knowledge, odds).score, moves))
    score = dict(zip(moves, scores, strict=True))
    if strategy == "greedy" and view.layout.step is Step.NAME:
        score = {move: float(exact[move]) for move in moves}
    moves.sort(key=lambda move: (move not in certain, -score[move]))
    ranked = {
        move: RankedMove(
            spell_move(view.log.me, move), None, None, reason(knowledge, odds, exact, move)
        )
        for move in moves
    }
    if strategy == "greedy":
        note = "This is the quick ranking: it looks one step ahead, so it gives no chance to win."
        return Advice(view, strategy, tuple(ranked.values()), (note,))

    finalists, outsiders = moves[:_FINALISTS], moves[_FINALISTS:]
    budget = budget or round(_PLAYOUTS / (len(finalists) + len(outsiders) / _OUTSIDERS_SHARE))
    fewer = -(-budget // _OUTSIDERS_SHARE)
    results: dict[Move, list[bool]] = {move: [] for move in moves}
    for index, deal in enumerate(_deals(knowledge, budget, rng)):
        game, luck = game_so_far(view, deal), rng.getrandbits(32)
        for move in moves if index < fewer else finalists:
            results[move].append(wins_after(game, move, luck))
    for group in finalists, outsiders:
        group.sort(key=lambda move: (move not in certain, -sum(results[move])))
    first = finalists[0]
    for move, wins in results.items():
        tied = move in certain if first in certain else _tied(results[first], wins)
        ranked[move] = replace(
            ranked[move],
            win=sum(wins) / len(wins),
            margin=0.0 if move in certain else _margin(wins),
            tied=tied and move != first,
        )
    notes = [
        f"The chances come from playing out {budget} deals, drawn evenly from those that fit the "
        "record, with 95% margins. Every move meets the same deals.",
        f"After the move the greedy bot plays every seat, for up to {TURNS} turns. It never swaps, "
        "and people play differently.",
    ]
    if outsiders:
        notes.append(
            f"A search of this turn chose the first {_FINALISTS} moves. The others met only the "
            f"first {fewer} of the deals, so they are listed after them whatever their figures."
        )
    in_order = tuple(ranked[move] for move in finalists + outsiders)
    return Advice(view, strategy, in_order, tuple(notes), budget, seed)


def _require_turn(view: GuardiansView) -> None:
    layout = view.layout
    mover = LETTERS[layout.seat]
    if layout.step is Step.OVER:
        raise RuleError(
            f"The game is over: seat {mover} has won.",
            "Use --at to stop at an earlier line.",
            "advice_too_late",
        )
    if layout.seat != view.log.me:
        raise RuleError(
            f"It is seat {mover}'s turn, and this record is what seat {view.name} saw.",
            "Add the moves up to your turn, or use --at to stop at an earlier line.",
            "advice_too_early",
        )


def _counted(view: GuardiansView) -> tuple[Knowledge, dict[Move, Fraction]]:
    """The knowledge with no impossible card left, and each name's and declaration's chance."""
    questions: dict[Move, tuple[str, str]] = {
        Name(name) if topic == "naming" else Declare(name): (topic, name)
        for topic, name in view.questions
        if topic != "conditions"
    }
    tally = count(view.position, [view.questions[key] for key in questions.values()], _EFFORT)
    chances = (Fraction(holds, tally.worlds) for holds in tally.holds)
    knowledge = replace(knowledge_of(view), domains=tuple(tally.possible))
    return knowledge, dict(zip(questions, chances, strict=True))


def _deals(knowledge: Knowledge, wanted: int, rng: Random) -> list[World]:
    deals = sample_deals(knowledge, wanted, max(wanted, _DEALS_FOR_REASONS) * _TRIES_A_DEAL, rng)
    if len(deals) < wanted:
        raise LimitError(
            "So little is noted that deals cannot be drawn in good time.",
            "Add what you see of the cards, with lines such as 'seen b1 kirin-red'.",
            "too_little_noted",
        )
    return deals


def _margin(wins: list[bool]) -> float:
    """The longer side of Wilson's interval, which is not 0 where every play-out ends alike."""
    size, rate = len(wins), sum(wins) / len(wins)
    half = Z * sqrt(size * rate * (1 - rate) + Z**2 / 4)
    return (half + Z**2 * abs(rate - 0.5)) / (size + Z**2)


def _tied(first: list[bool], other: list[bool]) -> bool:
    """A sign test, on the deals that both moves met."""
    gaps = [one - two for one, two in zip(first, other, strict=False)]
    return sum(gaps) <= Z * sqrt(sum(map(abs, gaps)))
