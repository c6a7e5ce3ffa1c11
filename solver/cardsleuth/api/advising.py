"""Advice for either game."""

from typing import Literal

from cardsleuth.advice import MAX_BUDGET, Advice
from cardsleuth.api.arguments import expect
from cardsleuth.api.consistency import working_on
from cardsleuth.errors import ReadError
from cardsleuth.flower.advice import Standing
from cardsleuth.flower.view import FlowerView
from cardsleuth.guardians.view import GuardiansView
from cardsleuth.limits import check_number, check_seed
from cardsleuth.view import View


def advise(
    view: View,
    *,
    strategy: Literal["best", "greedy"] = "best",
    budget: int | None = None,
    seed: int = 1,
) -> Advice:
    """Ranks the seat's moves. `budget` is a count of samples, so the same seed gives the same advice."""
    expect(view, View, "view")
    if strategy not in ("best", "greedy"):
        raise ReadError("Choose the strategy best or greedy.")
    if budget is not None:
        check_number("budget", budget, 1, MAX_BUDGET)
    check_seed(seed)
    with working_on(view):
        if isinstance(view, GuardiansView):
            from cardsleuth.guardians import advice

            return advice.advise(view, strategy, budget, seed)
        assert isinstance(view, FlowerView)
        standing = Standing(view)
        if strategy == "greedy":
            return standing.quick_advice()
        # Numba loads only here.
        from cardsleuth.lab.bots import flower_bots

        return flower_bots.advise(standing, budget, seed)
