"""Dealing a game to play."""

from collections.abc import Sequence

from cardsleuth.api.arguments import check_deck
from cardsleuth.games.catalogue import deck_of_game
from cardsleuth.games.dealing import chosen_deal, refuse_options
from cardsleuth.games.flower.deck import FlowerDeck
from cardsleuth.games.guardians.deck import GuardiansDeck
from cardsleuth.model.errors import RuleError
from cardsleuth.model.limits import check_number, check_seed
from cardsleuth.reading.deck import Deck
from cardsleuth.strategy.dealt import DealtGame
from cardsleuth.strategy.flower.dealt import deal_flower
from cardsleuth.strategy.guardians.game import MAX_TURNS, USUAL_TURNS, deal_guardians


def deal(
    game: str,
    *,
    seed: int = 1,
    level: str | None = None,
    players: int | None = None,
    rows: Sequence[int] | None = None,
    hands: Sequence[int] | None = None,
    need: int | None = None,
    deck: Deck | None = None,
    max_turns: int | None = None,
) -> DealtGame:
    """Returns a new game, with the cards of the first that `simulate` deals from these arguments.

    Raises ReadError, RuleError or LimitError for a bad option.
    """
    check_deck(deck)
    check_seed(seed)
    deck = deck_of_game(game, deck)
    players, setup = chosen_deal(
        deck, level=level, players=players, rows=rows, hands=hands, need=need
    )
    if setup is None:
        assert isinstance(deck, GuardiansDeck)
        turns = USUAL_TURNS if max_turns is None else max_turns
        check_number("max-turns", turns, 1, MAX_TURNS)
        dealer, _ = deal_guardians(deck, players, turns, seed, 0)
        return DealtGame(dealer, players)
    assert isinstance(deck, FlowerDeck)
    refuse_options("Guardians", {"max-turns": max_turns})
    if not sum(setup.rows):
        raise RuleError(
            "There is no Hidden card to ask about.", "Give some seat a row.", "bad_deal"
        )
    return DealtGame(deal_flower(setup, deck, seed, 0), players)
