"""Grading, fixing and making puzzles, and holding their scores against solvers' times."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Unpack, cast

from cardsleuth.api.records import check_deck, take_view, view_given
from cardsleuth.catalogue import deck_of_game, naming_errors, working_on
from cardsleuth.flower.dealer import Deal, DealOptions, check_keywords, deal_of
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
from cardsleuth.puzzles.fixing import RELATIVE, Fixes, Wish, fixes_for
from cardsleuth.puzzles.making import Book, Brief, Maker
from cardsleuth.puzzles.puzzle import Grade, proved_grade
from cardsleuth.records.decks import Deck
from cardsleuth.records.record import Record
from cardsleuth.records.view import View

if TYPE_CHECKING:
    from cardsleuth.lab.calibration import Calibration

ANY_TIER = "any"
BOOK_SCORES = (10, 55)
FIX_SECONDS = 10
_MOST_IN_A_BOOK, _MOST_FIXES, _LONGEST_FIX = 500, 50, 3600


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
        return proved_grade(known, _places(goal))


def fix(
    record: Record,
    *,
    difficulty: str | None = None,
    answer: int | str | Sequence[int | str] | None = None,
    goal: str | Sequence[str] | None = None,
    seat: str | None = None,
    count: int = 5,
    seconds: float = FIX_SECONDS,
) -> Fixes:
    """Returns up to `count` ways to make the puzzle unique by changing its clues, smallest first.

    `difficulty` is a tier, `easier` or `harder`; by default any will do. `answer` has a card for each
    place of the goal; by default a unique puzzle keeps its own. The search gives up after `seconds`.
    Raises ReadError or RuleError for a bad option or an answer that no clues could give, and
    ContradictionError if the record has no world even without its clues.
    """
    if difficulty is not None:
        difficulty = one_of(difficulty, (*TIERS, *RELATIVE), "difficulty")
    check_number("count", count, 1, _MOST_FIXES)
    if not 0 < seconds <= _LONGEST_FIX:
        cause = f"A search cannot take {seconds:g} seconds."
        raise ReadError(cause, f"Give more than 0, and at most {_LONGEST_FIX}.", "out_of_range")
    cards = answer if isinstance(answer, Sequence) or answer is None else [answer]
    typed = cards if isinstance(cards, str | None) else ",".join(map(str, cards))
    with naming_errors(view := take_view(record, seat)):
        return fixes_for(record, view, Wish(_places(goal), difficulty, typed, count, seconds))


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
    maker = Maker(_brief(game, options))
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

    The other options are those of `new_puzzle`. Its puzzles vary in their key steps, and in whichever
    of the level, the players and the goal is not given. Raises as `new_puzzle` does.
    """
    check_keywords("new_book", options, PuzzleOptions)
    check_number("count", count, 1, _MOST_IN_A_BOOK)
    brief = _brief(game, options)
    return Book(brief, _deals_for_a_book(brief.deck, options)).records(*_rising(scores), count)


def calibrate(
    results: str | PathLike[str],
    folder: str | PathLike[str],
    *,
    deck: Deck | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> "Calibration":
    """Returns how well the scores of the puzzles in a folder or ZIP archive predict solvers' times.

    `results` is a CSV file with `puzzle`, `solver`, `seconds`, `solved` and optionally `hints`. A puzzle
    that is missing, unreadable or not unique is listed in `skipped`. Raises ReadError for a bad file
    or row, LimitError for a file over 1 MB, the first puzzle's error if none can be used, and
    RuleError if no attempt was finished.
    """
    # The offline page has this module, but not the lab.
    from cardsleuth.lab.calibration import calibrated

    check_deck(deck)
    return calibrated(Path(results), Path(folder), partial(replace, deck=deck), progress)


def _deals_for_a_book(deck: Deck, options: PuzzleOptions) -> list[Deal]:
    """Every level and number of players that the options leave open."""
    levels = ("regular", "simple") if deck.game == "flower" else (None,)
    given = {name: value for name, value in options.items() if value is not None}
    deals = []
    for level, players in () if given.keys() & {"rows", "hands"} else product(levels, range(2, 6)):
        with suppress(CardsleuthError):
            deals.append(
                deal_of(deck, cast("DealOptions", {"level": level, "players": players} | given))
            )
    return deals


def _brief(game: str, options: PuzzleOptions) -> Brief:
    check_seed(seed := options.get("seed", 1))
    check_deck(options.get("deck"))
    deck = deck_of_game(game, options.get("deck"))
    asked = _places(options.get("goal")), options.get("seat"), options.get("several", False)
    return Brief(deck, deal_of(deck, options), seed, *asked)


def _places(goal: str | Sequence[str] | None) -> str:
    return goal if isinstance(goal, str) else ", ".join(goal or ())


def _rising(scores: tuple[float, float]) -> tuple[float, float]:
    low, high = scores
    if not 0 <= low <= high < float("inf"):
        cause = f"No score lies from {low:g} to {high:g}."
        raise ReadError(cause, "Give the lower one first, as in 30-45.", "out_of_range")
    return low, high
