"""Finding a Flower deal with a given win rate."""

from collections.abc import Callable, Sequence

from cardsleuth.api.arguments import check_deck
from cardsleuth.games.catalogue import deck_of_game
from cardsleuth.lab.arranging import Strategy, arrange, checked_run
from cardsleuth.lab.balancing import Balance, any_deal, search, setups_like, usual_games
from cardsleuth.lab.simulation.chores import Crew
from cardsleuth.model.errors import ReadError
from cardsleuth.reading.deck import Deck


def balance(
    target: float,
    *,
    level: str | None = None,
    players: int | None = None,
    rows: Sequence[int] | None = None,
    hands: Sequence[int] | None = None,
    need: int | None = None,
    deck: Deck | None = None,
    strategy: Strategy = "greedy",
    budget: int | None = None,
    guess: str | None = None,
    reasoning: str | None = None,
    slips: float | None = None,
    games: int | None = None,
    seed: int = 1,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Balance:
    """Returns the Flower deals whose win rate is nearest the target, a share from 0 to 1.

    `rows` or `hands` fixes that half of the deal. `games` is the number for each finalist, and
    scales the search. The rest is as for `simulate`, and it raises as that does.
    """
    check_deck(deck)
    if not 0 <= target <= 1:
        remedy = "Type a share from 0 to 1, such as 0.6."
        raise ReadError(f"'target' cannot be {target:g}.", remedy, "out_of_range")
    deck = deck_of_game("flower", deck)
    named = strategy.split(",") if isinstance(strategy, str) else strategy
    seats = len(named) if isinstance(named, Sequence) and named[1:] else 3
    first_rows, first_hands = any_deal(
        len(deck.card_names), players or len(rows or hands or ()) or seats, rows, hands
    )
    match = arrange(
        deck,
        strategy,
        level=level,
        players=players,
        rows=first_rows,
        hands=first_hands,
        need=need,
        budget=budget,
        guess=guess,
        reasoning=reasoning,
        slips=slips,
    )
    games = usual_games(match) if games is None else games
    crew = Crew(checked_run(games, seed, jobs, scheduler), scheduler, progress)
    assert match.setup is not None
    setups = setups_like(match.setup, keep_rows=bool(rows), keep_hands=bool(hands))
    return search(match, setups, target, games, seed, crew)
