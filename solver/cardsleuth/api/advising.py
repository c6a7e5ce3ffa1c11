"""Advice for either game."""

from dataclasses import replace
from typing import Literal

from cardsleuth.api.arguments import view_given
from cardsleuth.games.consistency import working_on
from cardsleuth.games.flower.view import FlowerView
from cardsleuth.games.guardians.view import GuardiansView
from cardsleuth.model.errors import ReadError
from cardsleuth.model.limits import check_number, check_seed
from cardsleuth.reading.view import View
from cardsleuth.strategy.advice import MAX_BUDGET, Advice
from cardsleuth.strategy.flower.standing import Standing


def advise(
    view: View,
    *,
    strategy: Literal["best", "greedy"] = "best",
    budget: int | None = None,
    seed: int = 1,
) -> Advice:
    """Returns the seat's moves, ranked. `budget` counts samples, so a seed always gives the same.

    Raises RuleError unless it is that seat's move and its cards are known, and otherwise as `solve`
    does.
    """
    known = view_given(view)
    if strategy not in ("best", "greedy"):
        raise ReadError("Choose the strategy best or greedy.", code="usage")
    if budget is not None:
        check_number("budget", budget, 1, MAX_BUDGET)
    check_seed(seed)
    with working_on(known):
        if isinstance(view, GuardiansView):
            from cardsleuth.strategy.guardians import advice

            return advice.advise(view, strategy, budget, seed)
        assert isinstance(view, FlowerView)
        standing = Standing(view)
        if strategy == "greedy":
            return standing.quick_advice()
        if known.position.joint or known.supposed:
            quick = standing.quick_advice()
            why = "The full search takes only clues about single cards, so it was not used."
            return replace(quick, notes=(why, *quick.notes))
        # Numba loads only here.
        from cardsleuth.strategy.flower import bots as flower_bots

        return flower_bots.advise(standing, budget, seed)
