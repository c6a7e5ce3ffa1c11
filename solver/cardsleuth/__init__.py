"""Exact deduction for The Secret Flower and Secret Guardians.

The names in `__all__` are the whole public API. Submodules are private and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardsleuth.advice import Advice, RankedMove
    from cardsleuth.api.advising import advise
    from cardsleuth.api.explaining import Hint, Verdict, check, hint
    from cardsleuth.api.playing import Game
    from cardsleuth.api.puzzling import Grade, grade, new_puzzle
    from cardsleuth.api.reading import (
        built_in_deck,
        parse_deck,
        parse_record,
        read_deck,
        read_record,
        take_view,
    )
    from cardsleuth.api.reporting import Report, report
    from cardsleuth.api.reviewing import Review, review
    from cardsleuth.api.simulating import Difference, Interrupted, Simulation, compare, simulate
    from cardsleuth.api.solving import iter_worlds, solve
    from cardsleuth.api.verifying import EngineCheck, Verification, verify
    from cardsleuth.deck import Deck
    from cardsleuth.errors import (
        CardsleuthError,
        ContradictionError,
        LimitError,
        LineWarning,
        ReadError,
        Repair,
        RuleError,
    )
    from cardsleuth.explain.proof import Proof, Step
    from cardsleuth.flower.solution import FlowerSolution
    from cardsleuth.guardians.solution import GuardiansSolution
    from cardsleuth.lab.bots.match import Bot
    from cardsleuth.lab.puzzles.score import Measures
    from cardsleuth.lab.simulation.rates import Rate
    from cardsleuth.record import Record
    from cardsleuth.solution import Solution
    from cardsleuth.view import View

__version__ = "0.1.0"

__all__ = [
    "Advice",
    "Bot",
    "CardsleuthError",
    "ContradictionError",
    "Deck",
    "Difference",
    "EngineCheck",
    "FlowerSolution",
    "Game",
    "Grade",
    "GuardiansSolution",
    "Hint",
    "Interrupted",
    "LimitError",
    "LineWarning",
    "Measures",
    "Proof",
    "RankedMove",
    "Rate",
    "ReadError",
    "Record",
    "Repair",
    "Report",
    "Review",
    "RuleError",
    "Simulation",
    "Solution",
    "Step",
    "Verdict",
    "Verification",
    "View",
    "advise",
    "built_in_deck",
    "check",
    "compare",
    "grade",
    "hint",
    "iter_worlds",
    "new_puzzle",
    "parse_deck",
    "parse_record",
    "read_deck",
    "read_record",
    "report",
    "review",
    "simulate",
    "solve",
    "take_view",
    "verify",
]

# Where each name lives. It loads at first use, so that a command pays only for what it needs.
_HOMES = {
    "api.reporting": "Report report",
    "api.puzzling": "Grade grade new_puzzle",
    "api.playing": "Game",
    "api.simulating": "Difference Interrupted Simulation compare simulate",
    "lab.bots.match": "Bot",
    "lab.puzzles.score": "Measures",
    "lab.simulation.rates": "Rate",
    "advice": "Advice RankedMove",
    "api.advising": "advise",
    "api.reviewing": "Review review",
    "explain.proof": "Proof Step",
    "api.explaining": "Hint Verdict check hint",
    "deck": "Deck",
    "errors": "Repair CardsleuthError ContradictionError LimitError LineWarning ReadError RuleError",
    "flower.solution": "FlowerSolution",
    "guardians.solution": "GuardiansSolution",
    "api.reading": "built_in_deck parse_deck parse_record read_deck read_record take_view",
    "record": "Record",
    "solution": "Solution",
    "api.solving": "iter_worlds solve",
    "api.verifying": "EngineCheck Verification verify",
    "view": "View",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(f"cardsleuth.{module}"), name)
        raise AttributeError(f"module 'cardsleuth' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
