"""The designer's report on a deck and its setups."""

from collections.abc import Callable
from typing import Unpack, cast

from cardsleuth.api.arguments import check_deck
from cardsleuth.games.catalogue import deck_of_game
from cardsleuth.games.deal_options import check_keywords
from cardsleuth.games.flower.deck import FlowerDeck
from cardsleuth.lab.arranging import MatchOptions, SetupOptions, arrange, checked_jobs, seats_given
from cardsleuth.lab.playtests.summary import Playtests
from cardsleuth.lab.report.making import Report, check_standard, make_report
from cardsleuth.lab.simulation.chores import Crew
from cardsleuth.model.errors import LimitError, ReadError
from cardsleuth.reading.deck import Deck

MAX_SCALE = 100


def report(
    game: str | None = None,
    *,
    deck: Deck | None = None,
    max_turns: int | None = None,
    playtests: Playtests | None = None,
    scale: float = 1,
    seed: int = 1,
    jobs: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    **setup: Unpack[SetupOptions],
) -> Report:
    """Returns a report on every standard setup, or on the one that the options describe.

    `game` is the deck's unless given, or else Flower. `scale` multiplies the sample sizes.
    `playtests`, from `review_playtests`, get a section of their own.
    `progress` is given the pieces of work done, and their number. It takes `jobs`, and raises, as
    `simulate` does, but Ctrl-C leaves no result.
    """
    check_keywords("report", setup, SetupOptions)
    check_deck(deck)
    deck = deck_of_game(game or (deck.game if deck else "flower"), deck)
    jobs = checked_jobs(seed, jobs)
    if not 0 < scale <= MAX_SCALE:
        kind = LimitError if scale > MAX_SCALE else ReadError
        raise kind(
            f"'scale' cannot be {scale:g}.",
            f"Type a number above 0, up to {MAX_SCALE}.",
            "out_of_range",
        )
    if isinstance(deck, FlowerDeck) and not seats_given(setup):
        check_standard(deck)
    return make_report(
        arrange(deck, cast(MatchOptions, {**setup, "max_turns": max_turns})),
        every=all(part is None for part in setup.values()),
        max_turns=max_turns,
        scale=scale,
        seed=seed,
        crew=Crew(jobs, None, progress),
        playtests=playtests,
    )
