"""Exact deduction for The Secret Flower and Secret Guardians.

The names in `__all__` are the whole public API. Submodules are private and may change.
"""

from typing import TYPE_CHECKING

from cardsleuth.model.version import VERSION

if TYPE_CHECKING:
    from cardsleuth.api.answers import Answer, ask, check, hint
    from cardsleuth.api.games import advise, deal, plan, review
    from cardsleuth.api.puzzles import calibrate, fix, grade, new_book, new_puzzle
    from cardsleuth.api.records import (
        built_in_deck,
        parse_deck,
        parse_record,
        read_deck,
        read_record,
        rulebook_deck,
        take_view,
    )
    from cardsleuth.api.simulations import (
        Interrupted,
        balance,
        compare,
        report,
        review_playtests,
        simulate,
    )
    from cardsleuth.api.solutions import iter_worlds, sample_worlds, solve, suppose
    from cardsleuth.api.verification import EngineCheck, Verification, verify
    from cardsleuth.explain.hints import Hint
    from cardsleuth.explain.verdicts import Verdict
    from cardsleuth.flower.plan import Ceiling, Plan
    from cardsleuth.flower.review import FlowerReview
    from cardsleuth.flower.rules import FlowerSolution, FlowerTable, HiddenRow, Slot
    from cardsleuth.guardians.review import GuardiansReview
    from cardsleuth.guardians.rules import GuardiansSolution, GuardiansTable, Place
    from cardsleuth.lab.balance import Balance, BalancedDeal
    from cardsleuth.lab.calibration import Calibration, TimedPuzzle
    from cardsleuth.lab.match import Bot
    from cardsleuth.lab.playtests import Playtests
    from cardsleuth.lab.report import Report
    from cardsleuth.lab.simulation import Difference, Rate, Simulation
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
    from cardsleuth.play.game import Game
    from cardsleuth.puzzles.fixing import Fix, Fixes
    from cardsleuth.puzzles.puzzle import Grade, HardPart, Suggestion
    from cardsleuth.puzzles.score import Measures
    from cardsleuth.records.decks import Deck
    from cardsleuth.records.record import Record
    from cardsleuth.records.view import View
    from cardsleuth.ruleset import Advice, DealtGame, RankedMove, Review, Solution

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
    "Fix",
    "Fixes",
    "FlowerReview",
    "FlowerSolution",
    "FlowerTable",
    "Game",
    "Grade",
    "GuardiansReview",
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
    "Suggestion",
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
    "fix",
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
            case "Answer" | "ask" | "check" | "hint":
                import cardsleuth.api.answers as home
            case "advise" | "deal" | "plan" | "review":
                import cardsleuth.api.games as home
            case "calibrate" | "fix" | "grade" | "new_book" | "new_puzzle":
                import cardsleuth.api.puzzles as home
            case (
                "built_in_deck"
                | "parse_deck"
                | "parse_record"
                | "read_deck"
                | "read_record"
                | "rulebook_deck"
                | "take_view"
            ):
                import cardsleuth.api.records as home
            case "Interrupted" | "balance" | "compare" | "report" | "review_playtests" | "simulate":
                import cardsleuth.api.simulations as home
            case "iter_worlds" | "sample_worlds" | "solve" | "suppose":
                import cardsleuth.api.solutions as home
            case "EngineCheck" | "Verification" | "verify":
                import cardsleuth.api.verification as home
            case "Hint":
                import cardsleuth.explain.hints as home
            case "Verdict":
                import cardsleuth.explain.verdicts as home
            case "Ceiling" | "Plan":
                import cardsleuth.flower.plan as home
            case "FlowerReview":
                import cardsleuth.flower.review as home
            case "GuardiansReview":
                import cardsleuth.guardians.review as home
            case "FlowerSolution" | "FlowerTable" | "HiddenRow" | "Slot":
                import cardsleuth.flower.rules as home
            case "GuardiansSolution" | "GuardiansTable" | "Place":
                import cardsleuth.guardians.rules as home
            case "Balance" | "BalancedDeal":
                import cardsleuth.lab.balance as home
            case "Calibration" | "TimedPuzzle":
                import cardsleuth.lab.calibration as home
            case "Bot":
                import cardsleuth.lab.match as home
            case "Playtests":
                import cardsleuth.lab.playtests as home
            case "Report":
                import cardsleuth.lab.report as home
            case "Difference" | "Rate" | "Simulation":
                import cardsleuth.lab.simulation as home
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
            case "Game":
                import cardsleuth.play.game as home
            case "Fix" | "Fixes":
                import cardsleuth.puzzles.fixing as home
            case "Grade" | "HardPart" | "Suggestion":
                import cardsleuth.puzzles.puzzle as home
            case "Measures":
                import cardsleuth.puzzles.score as home
            case "Deck":
                import cardsleuth.records.decks as home
            case "Record":
                import cardsleuth.records.record as home
            case "View":
                import cardsleuth.records.view as home
            case "Advice" | "DealtGame" | "RankedMove" | "Review" | "Solution":
                import cardsleuth.ruleset as home
            case _:
                raise AttributeError(f"module 'cardsleuth' has no attribute {name!r}")
        return getattr(home, name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
