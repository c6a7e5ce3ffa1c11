"""Dealing a game, advising on one, and going through one afterwards."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from cardsleuth.api.records import check_deck, record_given, view_given
from cardsleuth.catalogue import deck_of_game, naming_errors, require_world, ruleset, working_on
from cardsleuth.flower.dealer import chosen_deal, deal_flower, refuse_options
from cardsleuth.flower.deck import FlowerDeck
from cardsleuth.flower.plan import Plan, plan_for, planned
from cardsleuth.flower.view import FlowerView
from cardsleuth.guardians.dealer import MAX_TURNS, USUAL_TURNS, deal_guardians
from cardsleuth.guardians.deck import GuardiansDeck
from cardsleuth.model.errors import (
    ReadError,
    RuleError,
    check_number,
    check_seed,
    one_of,
)
from cardsleuth.model.phrases import counted
from cardsleuth.records.decks import Deck
from cardsleuth.records.record import Record
from cardsleuth.records.view import View
from cardsleuth.ruleset import MAX_BUDGET, Advice, DealtGame, Review

# Dealing a game to play.


def deal(
    game: str,
    *,
    seed: int = 1,
    level: str | None = None,
    players: int | None = None,
    rows: Sequence[int] | None = None,
    hands: Sequence[int] | None = None,
    need: int | None = None,
    deck: Deck | None = None,
    max_turns: int | None = None,
) -> DealtGame:
    """Returns a new game, with the cards of the first that `simulate` deals from these arguments.

    Raises ReadError, RuleError or LimitError for a bad option.
    """
    check_deck(deck)
    check_seed(seed)
    deck = deck_of_game(game, deck)
    players, setup = chosen_deal(
        deck, level=level, players=players, rows=rows, hands=hands, need=need
    )
    if setup is None:
        assert isinstance(deck, GuardiansDeck)
        turns = USUAL_TURNS if max_turns is None else max_turns
        check_number("max-turns", turns, 1, MAX_TURNS)
        dealer, _ = deal_guardians(deck, players, turns, seed, 0)
        return DealtGame(dealer, players)
    assert isinstance(deck, FlowerDeck)
    refuse_options("Guardians", {"max-turns": max_turns})
    if not sum(setup.rows):
        raise RuleError(
            "There is no Hidden card to ask about.", "Give some seat a row.", "bad_deal"
        )
    return DealtGame(deal_flower(setup, deck, seed, 0), players)


# Advice for either game, and the Flower table's plan.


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
        if strategy == "greedy":
            raise ReadError("Only the strategy best takes a budget.", "Leave it out.", "usage")
    check_seed(seed)
    with working_on(known):
        return ruleset(known.record.game).advise(known, strategy, budget, seed)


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
        from cardsleuth.flower.ceiling import ceiling_of

        return replace(found, ceiling=ceiling_of(*planned(public.position, public.setup)))


def advise_at_once(view: View) -> Advice:
    """Advice that needs no compiled search, and says so if that makes it the quick one."""
    if view.record.game != "flower" or view.table.step != "ask":
        return advise(view)
    quick = advise(view, strategy="greedy")
    why = "The full search is still being prepared. Ask again in a few seconds."
    return replace(quick, notes=(*quick.notes, why))


# Going through a game afterwards.


def review(record: Record, *, seat: str | None = None, skill: bool = True) -> Review:
    """Returns the game turn by turn. With `seat`, it reads that seat's private lines alone.

    Without, it reads them all once a Flower record has its `guess` line, or its `secret` line after
    the last question, and none before.
    `skill` also judges the Flower turns of seats whose cards are known, with the compiled search.
    Raises as `take_view` and `solve` do.
    """
    known = record_given(record)
    reviewer = ruleset(known.game).reviewer(known, seat, skill)
    with naming_errors(reviewer.view):
        for view in reviewer.must_be_consistent():
            require_world(view)
        return reviewer.review()
