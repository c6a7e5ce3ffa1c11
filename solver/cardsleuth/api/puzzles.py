"""Grading puzzles, making new ones, and holding their scores against solvers' results."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Unpack

from cardsleuth.api.records import check_deck, take_view, view_given
from cardsleuth.catalogue import deck_of_game, working_on
from cardsleuth.flower.dealer import DealOptions, check_keywords, deal_of
from cardsleuth.lab.attempts import Scored, Shelf, TimedAttempt, read_attempts, sifted
from cardsleuth.lab.calibration import Calibration, calibration_of
from cardsleuth.lab.playtests import gathered, is_a_collection
from cardsleuth.model.errors import (
    MAX_SEED,
    CardsleuthError,
    ReadError,
    RuleError,
    check_number,
    check_seed,
    one_of,
)
from cardsleuth.model.proof import TIERS
from cardsleuth.puzzles.making import Brief, Maker
from cardsleuth.puzzles.puzzle import Grade, Puzzle, grade_of
from cardsleuth.records.decks import Deck
from cardsleuth.records.record import Record
from cardsleuth.records.view import View

# Grading puzzles, and making new ones.

ANY_TIER = "any"
BOOK_SCORES = (10, 55)
_MOST_IN_A_BOOK = 500


class PuzzleOptions(DealOptions, total=False):
    deck: Deck | None
    goal: str | Sequence[str] | None
    seat: str | None
    several: bool
    seed: int


def grade(view: View, *, goal: str | Sequence[str] | None = None) -> Grade:
    """Returns whether the puzzle has one answer, and how hard it is.

    `goal` is places such as `b2`, or `all`; by default those in the puzzle's title, or else the
    Secret Flower, or my hand. Raises ReadError or RuleError for a bad place, RuleError if the deck
    has too little to tell the goal's cards apart, and otherwise as `solve` does.
    """
    with working_on(known := view_given(view)):
        return grade_of(Puzzle(known, _places(goal)))


def new_puzzle(
    game: str = "flower",
    *,
    difficulty: str = "medium",
    number: int = 1,
    scores: tuple[float, float] | None = None,
    **options: Unpack[PuzzleOptions],
) -> Record:
    """Returns the seed's puzzle of this `number`: unique, of just this difficulty, no clue spare.

    `scores` gives the lowest and the highest score; with those, the difficulty may be `any`. It
    asks for the `goal`, as `seat` sees the deal. With `several` it has a clue about several cards,
    unless it is easy. Raises ReadError or RuleError for a bad option, and LimitError if no such
    puzzle is found.
    """
    check_keywords("new_puzzle", options, PuzzleOptions)
    tiers = (
        TIERS if scores and difficulty == ANY_TIER else [one_of(difficulty, TIERS, "difficulty")]
    )
    check_number("number", number, 1, MAX_SEED)
    if options.get("several") and tiers == ["easy"]:
        cause = "A clue about several cards makes a puzzle medium at least."
        raise RuleError(cause, "Choose a higher difficulty.", "no_puzzle")
    maker = _maker(game, options)
    if scores is None:
        return maker.of_tier(tiers[0], number).view.record
    return maker.scoring(*_rising(scores), tiers, number).view.record


def new_book(
    game: str = "flower",
    *,
    count: int = 20,
    scores: tuple[float, float] = BOOK_SCORES,
    **options: Unpack[PuzzleOptions],
) -> list[Record]:
    """Returns `count` puzzles whose scores rise evenly from the first of `scores` to the second.

    The other options are those of `new_puzzle`. Raises as that does.
    """
    check_keywords("new_book", options, PuzzleOptions)
    check_number("count", count, 1, _MOST_IN_A_BOOK)
    return [*_maker(game, options).book(*_rising(scores), count)]


def _maker(game: str, options: PuzzleOptions) -> Maker:
    check_seed(seed := options.get("seed", 1))
    check_deck(options.get("deck"))
    deck = deck_of_game(game, options.get("deck"))
    asked = _places(options.get("goal")), options.get("seat"), options.get("several", False)
    return Maker(Brief(deck, deal_of(deck, options), seed, *asked))


def _places(goal: str | Sequence[str] | None) -> str:
    return goal if isinstance(goal, str) else " ".join(goal or ())


def _rising(scores: tuple[float, float]) -> tuple[float, float]:
    low, high = scores
    if not 0 <= low <= high < float("inf"):
        cause = f"No score lies from {low:g} to {high:g}."
        raise ReadError(cause, "Give the lower one first, as in 30-45.", "out_of_range")
    return low, high


# Holding puzzles' scores against solvers' results.


def calibrate(
    results: str | PathLike[str],
    folder: str | PathLike[str],
    *,
    deck: Deck | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Calibration:
    """Returns how well the scores of the puzzles in a folder or ZIP archive predict solvers' times.

    `results` is a CSV file with `puzzle`, `solver`, `seconds`, `solved` and optionally `hints`. A puzzle
    that is missing, unreadable or not unique is listed in `skipped`. Raises ReadError for a bad file
    or row, LimitError for a file over 1 MB, the first puzzle's error if none can be used, and
    RuleError if no attempt was finished.
    """
    check_deck(deck)
    return calibrated(Path(results), Path(folder), partial(replace, deck=deck), progress)


def calibrated(
    results: Path,
    folder: Path,
    with_deck: Callable[[Record], Record],
    progress: Callable[[int, int], None] | None,
) -> Calibration:
    if not is_a_collection(folder):
        cause, remedy = "There is no such folder.", "Name the puzzles' folder, or a ZIP file of it."
        raise ReadError(cause, remedy, "unreadable", source=str(folder))
    attempts, warnings = read_attempts(results)
    scored = {}
    with ExitStack() as keeping:
        shelf = Shelf(gathered([folder], keeping), with_deck)
        sources, skipped = _sources(attempts, shelf, results)
        wanted = sorted(set(sources.values()))
        for done, source in enumerate(wanted, 1):
            try:
                scored[shelf.name(source)] = _scored(shelf.record(source))
            except CardsleuthError as error:
                skipped.append(error)
            if progress:
                progress(done, len(wanted))
    if not scored:
        raise skipped[0]
    names = {typed: shelf.name(source) for typed, source in sources.items()}
    matched = [
        replace(a, puzzle=names[a.puzzle]) for a in attempts if names.get(a.puzzle) in scored
    ]
    kept, left_out = sifted(matched)
    if not any(attempt.finished for attempt in kept):
        raise RuleError(
            "No first attempt was solved without a hint, so there is no time to go by.",
            "Add results, or remove the 'hints' column to count attempts with hints.",
            "none_finished",
            source=str(results),
        )
    return calibration_of(kept, scored, warnings + left_out, skipped)


def _sources(
    attempts: Sequence[TimedAttempt], shelf: Shelf, results: Path
) -> tuple[dict[str, str], list[CardsleuthError]]:
    """The file for each name in the results, and an error for each name that has none."""
    sources: dict[str, str] = {}
    unknown: dict[str, CardsleuthError] = {}
    for attempt in attempts:
        if attempt.puzzle not in sources and attempt.puzzle not in unknown:
            try:
                sources[attempt.puzzle] = shelf.find(attempt.puzzle)
            except ReadError as error:
                error.source, error.line = str(results), attempt.line
                unknown[attempt.puzzle] = error
    return sources, [*unknown.values()]


def _scored(record: Record) -> Scored:
    with working_on(view := view_given(take_view(record))):
        puzzle = Puzzle(view)
        if not puzzle.answer:
            raise RuleError(
                "This puzzle has several answers.",
                "See 'cardsleuth puzzle grade' on it.",
                "not_unique",
                source=record.source,
            )
        return Scored(record.source, puzzle.measures.score, view.deck.stand_in)
