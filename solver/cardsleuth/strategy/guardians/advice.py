"""Ranks the moves of the step that `me` is at."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import sqrt
from random import Random

from cardsleuth.engines.count import count, sample
from cardsleuth.games.guardians.deck import TO_WIN
from cardsleuth.games.guardians.rules import Declare, Move, Name, Step, spell_move
from cardsleuth.games.guardians.view import GuardiansView
from cardsleuth.model.errors import RuleError
from cardsleuth.reading.seats import LETTERS
from cardsleuth.strategy.advice import Advice, RankedMove, Z
from cardsleuth.strategy.guardians.alike import alike_moves
from cardsleuth.strategy.guardians.best import Search
from cardsleuth.strategy.guardians.greedy import greedy_scores
from cardsleuth.strategy.guardians.knowledge import Knowledge, knowledge_of
from cardsleuth.strategy.guardians.odds import Odds
from cardsleuth.strategy.guardians.playouts import TURNS, Outcome, game_so_far, outcome_after
from cardsleuth.strategy.guardians.reasons import Reasons, called, how_it_goes

_PLAYOUTS = 1300
"""What the default budget comes to, over all the moves."""
_FINALISTS = 6
_OUTSIDERS_SHARE = 8
_DEALS_FOR_REASONS = 1000
_EFFORT = 0.1
_AFTER_A_GAP = (
    "Where you did not note them, the other hands and the table are dealt at random, with no card "
    "flipped. So the chances leave out how near the others are to winning."
)


def advise(view: GuardiansView, strategy: str, budget: int | None, seed: int) -> Advice:
    """`budget` is the number of deals that `best` plays out. The view must have a world."""
    _require_turn(view)
    knowledge, exact = _counted(view)
    to_add = view.deck.what_to_add("A chance to win", TO_WIN)
    if to_add and view.layout.step is Step.NAME:
        return Advice(view, "greedy", tuple(_likeliest_names(view, exact)), (to_add,))
    view.deck.require("Advice on this move", TO_WIN)
    rng, groups = Random(seed), alike_moves(view, knowledge)
    odds, moves = Odds(view.deck, sample(view.position, _DEALS_FOR_REASONS, rng)), list(groups)
    certain = {move for move in moves if isinstance(move, Declare) and exact[move] == 1}
    if strategy != "greedy":
        scores = list(map(Search(knowledge, odds).score, moves))
    elif knowledge.layout.step is Step.NAME:
        scores = [float(exact[move]) for move in moves]
    else:
        scores = greedy_scores(knowledge, moves)
    score = dict(zip(moves, scores, strict=True))
    moves.sort(key=lambda move: (move not in certain, -score[move]))
    reasons = Reasons(view.table, knowledge, odds, exact)
    ranked = {
        move: RankedMove(
            spell_move(view.log.me, move),
            None,
            None,
            reasons.why(move),
            words=reasons.words(groups[move]),
        )
        for move in moves
    }
    notes = [_AFTER_A_GAP] if view.log.earlier or view.table.in_sight else []
    if strategy == "greedy":
        notes.insert(
            0, "This is the quick ranking: it looks one step ahead, so it gives no chance to win."
        )
        return Advice(view, strategy, _every_move(view, ranked, groups), tuple(notes))

    finalists, outsiders = moves[:_FINALISTS], moves[_FINALISTS:]
    budget = budget or round(_PLAYOUTS / max(len(finalists) + len(outsiders) / _OUTSIDERS_SHARE, 2))
    fewer = -(-budget // _OUTSIDERS_SHARE)
    outcomes: dict[Move, list[Outcome]] = {move: [] for move in moves}
    for index, deal in enumerate(sample(view.position, budget, rng)):
        game, luck = game_so_far(view, knowledge, deal), rng.getrandbits(32)
        for move in moves if index < fewer else finalists:
            outcomes[move].append(outcome_after(game, move, luck))
    wins = {move: [outcome.won for outcome in outcomes[move]] for move in moves}
    for group in finalists, outsiders:
        group.sort(key=lambda move: (move not in certain, -sum(wins[move])))
    first = finalists[0]
    for move in moves:
        tied = move in certain if first in certain else _tied(wins[first], wins[move])
        how = "" if move in certain else how_it_goes(outcomes[move])
        ranked[move] = replace(
            ranked[move],
            win=sum(wins[move]) / len(wins[move]),
            margin=0.0 if move in certain else _margin(wins[move]),
            reason=f"{ranked[move].reason} {how}".strip(),
            tied=tied and move != first,
        )
    in_order = _every_move(view, {move: ranked[move] for move in finalists + outsiders}, groups)
    return Advice(
        view,
        strategy,
        in_order,
        (*_method(budget, fewer if outsiders else 0), *notes),
        budget,
        seed,
    )


def _likeliest_names(view: GuardiansView, exact: dict[Move, Fraction]) -> Iterator[RankedMove]:
    for name in sorted(exact, key=lambda name: -exact[name]):
        assert isinstance(name, Name)
        line, why = spell_move(view.log.me, name), called(name, exact[name])
        yield RankedMove(line, None, None, why, words=f"Name {name.guardian}")


def _every_move(
    view: GuardiansView, ranked: dict[Move, RankedMove], groups: dict[Move, list[Move]]
) -> tuple[RankedMove, ...]:
    """Each move is followed by those that are the same but for their places, with its figures."""
    moves = []
    for move, figures in ranked.items():
        lines = (spell_move(view.log.me, other) for other in groups[move][1:])
        moves += [figures, *(replace(figures, line=line, same_as=figures.line) for line in lines)]
    return tuple(moves)


def _method(budget: int, fewer: int) -> Iterator[str]:
    yield (
        f"The chances come from playing out {budget} deals, drawn evenly from those that fit the "
        "record, with 95% margins. Every move meets the same deals."
    )
    yield (
        f"After the move the greedy bot plays every seat, for up to {TURNS} turns. It never swaps, "
        "and people play differently."
    )
    if fewer:
        yield (
            f"A search of this turn chose the first {_FINALISTS} moves. The others met only the "
            f"first {fewer} of the deals, so they are listed after them whatever their figures."
        )


def _require_turn(view: GuardiansView) -> None:
    layout = view.layout
    mover = LETTERS[layout.seat]
    if layout.step is Step.OVER:
        raise RuleError(
            f"The game is over: seat {mover} has won.",
            "Use --at to stop at an earlier line.",
            "advice_too_late",
        )
    if layout.seat != view.log.me and not layout.anyone:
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


def _margin(wins: list[bool]) -> float:
    """The longer side of Wilson's interval, which is not 0 where every play-out ends alike."""
    size, rate = len(wins), sum(wins) / len(wins)
    half = Z * sqrt(size * rate * (1 - rate) + Z**2 / 4)
    return (half + Z**2 * abs(rate - 0.5)) / (size + Z**2)


def _tied(first: list[bool], other: list[bool]) -> bool:
    """A sign test, on the deals that both moves met."""
    gaps = [one - two for one, two in zip(first, other, strict=False)]
    return sum(gaps) <= Z * sqrt(sum(map(abs, gaps)))
