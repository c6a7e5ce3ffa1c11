"""Holding puzzles' scores against solvers' times."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path

from cardsleuth.api.records import check_deck, take_view
from cardsleuth.catalogue import working_on
from cardsleuth.lab.attempts import Scored, Shelf, TimedAttempt, read_attempts, sifted
from cardsleuth.lab.calibration import Calibration, calibration_of, side_by_side
from cardsleuth.lab.playtests import gathered, is_a_collection
from cardsleuth.model.errors import CardsleuthError, ReadError, RuleError
from cardsleuth.puzzles.puzzle import Puzzle
from cardsleuth.records.decks import Deck
from cardsleuth.records.record import Record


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
    games, solvers = [], set[str]()
    for game in sorted({scored[attempt.puzzle].game for attempt in matched}):
        kept, left_out = sifted([one for one in matched if scored[one.puzzle].game == game])
        if any(attempt.finished for attempt in kept):
            games.append(calibration_of(kept, scored, left_out))
            solvers |= {attempt.solver for attempt in kept}
        else:
            skipped.append(_none_finished(game, results))
    if not games:
        raise skipped[-1]
    return side_by_side(games, len(solvers), warnings, skipped)


def _none_finished(game: str, results: Path) -> RuleError:
    return RuleError(
        f"No first attempt at a {game.title()} puzzle was solved without a hint, so there is no "
        "time to go by.",
        "Add results, or remove the 'hints' column to count attempts with hints.",
        "none_finished",
        source=str(results),
    )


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
    with working_on(view := take_view(record)):
        puzzle = Puzzle(view)
        if not puzzle.answer:
            raise RuleError(
                "This puzzle has several answers.",
                "See 'cardsleuth puzzle grade' on it.",
                "not_unique",
                source=record.source,
            )
        measures = puzzle.measures
        # With more inferences open a puzzle is easier; every other measure rises with difficulty.
        rising = {name: value for name, value in vars(measures).items() if name != "open_steps"}
        return Scored(record.source, measures.score, view.deck.stand_in, record.game, rising)
