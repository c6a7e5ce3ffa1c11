"""Advice for either game, and the Flower table's plan."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal

from cardsleuth.api.arguments import view_given
from cardsleuth.games.consistency import working_on
from cardsleuth.games.flower.view import FlowerView
from cardsleuth.games.guardians.view import GuardiansView
from cardsleuth.model.errors import LimitError, ReadError, RuleError
from cardsleuth.model.limits import check_number, check_seed, one_of
from cardsleuth.model.phrases import counted
from cardsleuth.reading.view import View
from cardsleuth.strategy.advice import MAX_BUDGET, Advice
from cardsleuth.strategy.flower.guessing import TeamGuess, last_question
from cardsleuth.strategy.flower.plan import Plan, plan_for, planned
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
        if standing.guessing:
            with suppress(LimitError):
                return TeamGuess(view, standing.seat).advice()
            return standing.quick_advice()
        if advice_at_the_end := last_question(standing):
            return advice_at_the_end
        if known.position.joint or known.supposed:
            quick = standing.quick_advice()
            why = "The full search takes only clues about single cards, so it was not used."
            return replace(quick, notes=(why, *quick.notes))
        # Numba loads only here.
        from cardsleuth.strategy.flower import advice as flower_advice

        return flower_advice.advise(standing, budget, seed)


def plan(view: View, *, engine: Literal["count", "cpsat"] = "count") -> Plan:
    """Returns how a Flower table should guess, from what is open to all in the view.

    `cpsat` adds the ceiling. Raises RuleError unless every question has been played, LimitError
    if too many worlds are left, and otherwise as `solve` does.
    """
    one_of(engine, ("count", "cpsat"), "plan's engine")
    if not isinstance(known := view_given(view), FlowerView):
        cause = "Only The Secret Flower ends in guesses."
        raise RuleError(cause, "Use 'advise' for this game.", "usage", source=view.record.source)
    with working_on(public := known.public):
        if public.due is not None:
            left = counted(len(public.setup.turn_order) - public.log.turns, "question")
            raise RuleError(
                f"It is too early to plan, with {left} to come.",
                "Note the rest first.",
                "plan_too_early",
            )
        found = plan_for(public)
        if engine == "count":
            return found
        from cardsleuth.strategy.flower.ceiling import ceiling_of

        return replace(found, ceiling=ceiling_of(*planned(public.position, public.setup)))


def advise_at_once(view: View) -> Advice:
    """Advice that needs no compiled search, and says so if that makes it the quick one."""
    if view.record.game != "flower" or view.table.step != "ask":
        return advise(view)
    quick = advise(view, strategy="greedy")
    why = "The full search is still being prepared. Ask again in a few seconds."
    return replace(quick, notes=(*quick.notes, why))
