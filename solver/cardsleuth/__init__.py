"""Exact deduction for The Secret Flower and Secret Guardians.

The names in `__all__` are the whole public API. Submodules are private and may change.
"""

from typing import TYPE_CHECKING

from cardsleuth.model.version import VERSION

if TYPE_CHECKING:
    from cardsleuth.api.advising import advise, plan
    from cardsleuth.api.balancing import balance
    from cardsleuth.api.calibrating import calibrate
    from cardsleuth.api.dealing import deal
    from cardsleuth.api.explaining import ask, check, hint
    from cardsleuth.api.playtesting import review_playtests
    from cardsleuth.api.puzzling import grade, new_book, new_puzzle
    from cardsleuth.api.reading import (
        built_in_deck,
        parse_deck,
        parse_record,
        read_deck,
        read_record,
        rulebook_deck,
        take_view,
    )
    from cardsleuth.api.reporting import report
    from cardsleuth.api.reviewing import review
    from cardsleuth.api.simulating import Interrupted, compare, simulate
    from cardsleuth.api.solving import iter_worlds, sample_worlds, solve, suppose
    from cardsleuth.api.verifying import verify
    from cardsleuth.explain.hints import Hint
    from cardsleuth.explain.verdicts import Verdict
    from cardsleuth.games.answers import Answer
    from cardsleuth.games.flower.solution import FlowerSolution
    from cardsleuth.games.flower.table import FlowerTable, HiddenRow, Slot
    from cardsleuth.games.guardians.solution import GuardiansSolution
    from cardsleuth.games.guardians.table import GuardiansTable, Place
    from cardsleuth.games.review import Review
    from cardsleuth.games.solution import Solution
    from cardsleuth.games.verification import EngineCheck, Verification
    from cardsleuth.lab.balancing import Balance, BalancedDeal
    from cardsleuth.lab.calibration.calibration import Calibration, TimedPuzzle
    from cardsleuth.lab.playtests.summary import Playtests
    from cardsleuth.lab.report.making import Report
    from cardsleuth.lab.simulation.rates import Rate
    from cardsleuth.lab.simulation.results import Difference, Simulation
    from cardsleuth.model.errors import (
        CardsleuthError,
        ContradictionError,
        LimitError,
        LineWarning,
        ReadError,
        Repair,
        RuleError,
    )
    from cardsleuth.model.proof import Proof, Step
    from cardsleuth.model.table import LegalMove, Seat, Table
    from cardsleuth.puzzles.grading import Grade
    from cardsleuth.puzzles.puzzle import HardPart
    from cardsleuth.puzzles.score import Measures
    from cardsleuth.reading.deck import Deck
    from cardsleuth.reading.record import Record
    from cardsleuth.reading.view import View
    from cardsleuth.session.session import Game
    from cardsleuth.strategy.advice import Advice, RankedMove
    from cardsleuth.strategy.dealt import DealtGame
    from cardsleuth.strategy.flower.plan import Ceiling, Plan
    from cardsleuth.strategy.match import Bot

__version__ = VERSION

__all__ = [
    "Advice",
    "Answer",
    "Balance",
    "BalancedDeal",
    "Bot",
    "Calibration",
    "CardsleuthError",
    "Ceiling",
    "ContradictionError",
    "DealtGame",
    "Deck",
    "Difference",
    "EngineCheck",
    "FlowerSolution",
    "FlowerTable",
    "Game",
    "Grade",
    "GuardiansSolution",
    "GuardiansTable",
    "HardPart",
    "HiddenRow",
    "Hint",
    "Interrupted",
    "LegalMove",
    "LimitError",
    "LineWarning",
    "Measures",
    "Place",
    "Plan",
    "Playtests",
    "Proof",
    "RankedMove",
    "Rate",
    "ReadError",
    "Record",
    "Repair",
    "Report",
    "Review",
    "RuleError",
    "Seat",
    "Simulation",
    "Slot",
    "Solution",
    "Step",
    "Table",
    "TimedPuzzle",
    "Verdict",
    "Verification",
    "View",
    "advise",
    "ask",
    "balance",
    "built_in_deck",
    "calibrate",
    "check",
    "compare",
    "deal",
    "grade",
    "hint",
    "iter_worlds",
    "new_book",
    "new_puzzle",
    "parse_deck",
    "parse_record",
    "plan",
    "read_deck",
    "read_record",
    "report",
    "review",
    "review_playtests",
    "rulebook_deck",
    "sample_worlds",
    "simulate",
    "solve",
    "suppose",
    "take_view",
    "verify",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """A name loads at first use, so that a command pays only for what it needs."""
        match name:
            case "advise" | "plan":
                import cardsleuth.api.advising as home
            case "balance":
                import cardsleuth.api.balancing as home
            case "calibrate":
                import cardsleuth.api.calibrating as home
            case "deal":
                import cardsleuth.api.dealing as home
            case "ask" | "check" | "hint":
                import cardsleuth.api.explaining as home
            case "Game":
                import cardsleuth.session.session as home
            case "review_playtests":
                import cardsleuth.api.playtesting as home
            case "grade" | "new_book" | "new_puzzle":
                import cardsleuth.api.puzzling as home
            case (
                "built_in_deck"
                | "parse_deck"
                | "parse_record"
                | "read_deck"
                | "read_record"
                | "rulebook_deck"
                | "take_view"
            ):
                import cardsleuth.api.reading as home
            case "report":
                import cardsleuth.api.reporting as home
            case "review":
                import cardsleuth.api.reviewing as home
            case "Interrupted" | "compare" | "simulate":
                import cardsleuth.api.simulating as home
            case "iter_worlds" | "sample_worlds" | "solve" | "suppose":
                import cardsleuth.api.solving as home
            case "verify":
                import cardsleuth.api.verifying as home
            case "Answer":
                import cardsleuth.games.answers as home
            case "Hint":
                import cardsleuth.explain.hints as home
            case "Verdict":
                import cardsleuth.explain.verdicts as home
            case "FlowerSolution":
                import cardsleuth.games.flower.solution as home
            case "FlowerTable" | "HiddenRow" | "Slot":
                import cardsleuth.games.flower.table as home
            case "GuardiansSolution":
                import cardsleuth.games.guardians.solution as home
            case "GuardiansTable" | "Place":
                import cardsleuth.games.guardians.table as home
            case "Review":
                import cardsleuth.games.review as home
            case "Solution":
                import cardsleuth.games.solution as home
            case "EngineCheck" | "Verification":
                import cardsleuth.games.verification as home
            case "Balance" | "BalancedDeal":
                import cardsleuth.lab.balancing as home
            case "Calibration" | "TimedPuzzle":
                import cardsleuth.lab.calibration.calibration as home
            case "Playtests":
                import cardsleuth.lab.playtests.summary as home
            case "Report":
                import cardsleuth.lab.report.making as home
            case "Rate":
                import cardsleuth.lab.simulation.rates as home
            case "Difference" | "Simulation":
                import cardsleuth.lab.simulation.results as home
            case (
                "CardsleuthError"
                | "ContradictionError"
                | "LimitError"
                | "LineWarning"
                | "ReadError"
                | "Repair"
                | "RuleError"
            ):
                import cardsleuth.model.errors as home
            case "Proof" | "Step":
                import cardsleuth.model.proof as home
            case "LegalMove" | "Seat" | "Table":
                import cardsleuth.model.table as home
            case "Grade":
                import cardsleuth.puzzles.grading as home
            case "HardPart":
                import cardsleuth.puzzles.puzzle as home
            case "Measures":
                import cardsleuth.puzzles.score as home
            case "Deck":
                import cardsleuth.reading.deck as home
            case "Record":
                import cardsleuth.reading.record as home
            case "View":
                import cardsleuth.reading.view as home
            case "Advice" | "RankedMove":
                import cardsleuth.strategy.advice as home
            case "DealtGame":
                import cardsleuth.strategy.dealt as home
            case "Ceiling" | "Plan":
                import cardsleuth.strategy.flower.plan as home
            case "Bot":
                import cardsleuth.strategy.match as home
            case _:
                raise AttributeError(f"module 'cardsleuth' has no attribute {name!r}")
        return getattr(home, name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
