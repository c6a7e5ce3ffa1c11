"""Summing up many recorded games."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path

from cardsleuth.api.arguments import check_deck
from cardsleuth.lab.arranging import checked_jobs
from cardsleuth.lab.playtests.gathering import gathered
from cardsleuth.lab.playtests.playtest import playtest_of
from cardsleuth.lab.playtests.summary import Playtests
from cardsleuth.lab.simulation.chores import Crew, do_all
from cardsleuth.model.errors import CardsleuthError
from cardsleuth.reading.deck import Deck
from cardsleuth.reading.files import read_bytes
from cardsleuth.reading.record import MAX_RECORD_BYTES, Record, record_of

_SECONDS_A_GAME = 0.1


def review_playtests(
    paths: str | PathLike[str] | Sequence[str | PathLike[str]],
    *,
    deck: Deck | None = None,
    jobs: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Playtests:
    """Returns the summary of the records in some files, folders or ZIP archives.

    A bad record is listed in `skipped`. It takes `jobs` as `simulate` does. Raises ReadError if there
    is no record, and the first record's error if none can be used.
    """
    check_deck(deck)
    several = [paths] if isinstance(paths, str | PathLike) else paths
    return summed_up(
        several, partial(replace, deck=deck), Crew(checked_jobs(1, jobs), None, progress)
    )


def summed_up(
    paths: Sequence[str | PathLike[str]], with_deck: Callable[[Record], Record], crew: Crew
) -> Playtests:
    records, skipped = [], []
    with ExitStack() as keeping:
        for name, file in gathered([*map(Path, paths)], keeping).items():
            try:
                records.append(
                    with_deck(
                        record_of(read_bytes(file, MAX_RECORD_BYTES), name, file.parent, None, None)
                    )
                )
            except CardsleuthError as error:
                skipped.append(error)
        results = do_all(
            [partial(playtest_of, record) for record in records], _SECONDS_A_GAME, crew
        )
    skipped += (result for result in results if isinstance(result, CardsleuthError))
    tests = tuple(result for result in results if not isinstance(result, CardsleuthError))
    if not tests:
        raise skipped[0]
    return Playtests(tests, tuple(skipped))
