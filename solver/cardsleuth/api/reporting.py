"""The designer's report on a deck and its setups."""

from collections.abc import Callable, Sequence

from cardsleuth.api.arguments import check_deck
from cardsleuth.games.catalogue import deck_of_game
from cardsleuth.games.flower.deck import FlowerDeck
from cardsleuth.lab.arranging import arrange, checked_jobs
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
    level: str | None = None,
    players: int | None = None,
    rows: Sequence[int] | None = None,
    hands: Sequence[int] | None = None,
    need: int | None = None,
    max_turns: int | None = None,
    playtests: Playtests | None = None,
    scale: float = 1,
    seed: int = 1,
    jobs: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Report:
    """Returns a report on every standard setup, or on the one that the options describe.

    `game` is the deck's unless given, or else Flower. `scale` multiplies the sample sizes.
    `playtests`, from `review_playtests`, get a section of their own.
    `progress` is given the pieces of work done, and their number. It takes `jobs`, and raises, as
    `simulate` does, but Ctrl-C leaves no result.
    """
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
    if isinstance(deck, FlowerDeck) and not (rows or hands):
        check_standard(deck)
    match = arrange(
        deck,
        "greedy",
        level=level,
        players=players,
        rows=rows,
        hands=hands,
        need=need,
        max_turns=max_turns,
    )
    every = all(part is None for part in (level, players, rows, hands, need))
    return make_report(
        match,
        every=every,
        max_turns=max_turns,
        scale=scale,
        seed=seed,
        crew=Crew(jobs, None, progress),
        playtests=playtests,
    )
