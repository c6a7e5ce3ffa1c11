"""Finding a Flower deal with a given win rate."""

from collections.abc import Sequence
from typing import Unpack, cast

from cardsleuth.api.arguments import check_deck
from cardsleuth.games.catalogue import deck_of_game
from cardsleuth.games.deal_options import check_keywords
from cardsleuth.lab.arranging import (
    BotOptions,
    MatchOptions,
    RunOptions,
    SetupOptions,
    arrange,
    checked_run,
)
from cardsleuth.lab.balancing import Balance, any_deal, search, setups_like, usual_games
from cardsleuth.model.errors import ReadError
from cardsleuth.reading.deck import Deck


class BalanceOptions(SetupOptions, BotOptions, RunOptions):
    """The command's options."""


def balance(
    target: float,
    *,
    deck: Deck | None = None,
    games: int | None = None,
    **options: Unpack[BalanceOptions],
) -> Balance:
    """Returns the Flower deals whose win rate is nearest the target, a share from 0 to 1.

    `rows` or `hands` fixes that half of the deal. `games` is the number for each finalist, and
    scales the search. The rest is as for `simulate`, and it raises as that does.
    """
    check_keywords("balance", options, BalanceOptions)
    check_deck(deck)
    if not 0 <= target <= 1:
        remedy = "Type a share from 0 to 1, such as 0.6."
        raise ReadError(f"'target' cannot be {target:g}.", remedy, "out_of_range")
    deck = deck_of_game("flower", deck)
    strategy, rows, hands = options.get("strategy"), options.get("rows"), options.get("hands")
    named = strategy.split(",") if isinstance(strategy, str) else strategy
    seats = len(named) if isinstance(named, Sequence) and named[1:] else 3
    players = options.get("players") or len(rows or hands or ()) or seats
    options["rows"], options["hands"] = any_deal(len(deck.card_names), players, rows, hands)
    match = arrange(deck, cast(MatchOptions, options))
    games = usual_games(match) if games is None else games
    seed, crew = checked_run(games, options)
    assert match.setup is not None
    setups = setups_like(match.setup, keep_rows=bool(rows), keep_hands=bool(hands))
    return search(match, setups, target, games, seed, crew)
