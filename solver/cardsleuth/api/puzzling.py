"""Grading puzzles, and making new ones."""

from collections.abc import Sequence

from cardsleuth.api.arguments import check_deck, view_given
from cardsleuth.games.catalogue import deck_of_game, voice_of
from cardsleuth.games.consistency import working_on
from cardsleuth.games.dealing import chosen_deal
from cardsleuth.model.limits import MAX_SEED, check_number, check_seed, one_of
from cardsleuth.model.proof import TIERS
from cardsleuth.puzzles.grading import Grade, grade_of
from cardsleuth.puzzles.making import make_puzzle
from cardsleuth.reading.deck import Deck
from cardsleuth.reading.record import Record
from cardsleuth.reading.view import View


def grade(view: View, *, goal: str | Sequence[str] | None = None) -> Grade:
    """Returns whether the puzzle has one answer, and how hard it is.

    `goal` is places such as `b2`, or `all`; by default the Secret Flower, or my hand. Raises
    ReadError or RuleError for a bad place, and otherwise as `solve` does.
    """
    with working_on(known := view_given(view)):
        return grade_of(voice_of(known), goal if isinstance(goal, str) else " ".join(goal or ()))


def new_puzzle(
    game: str = "flower",
    *,
    difficulty: str = "medium",
    seed: int = 1,
    number: int = 1,
    level: str | None = None,
    players: int | None = None,
    rows: Sequence[int] | None = None,
    hands: Sequence[int] | None = None,
    deck: Deck | None = None,
) -> Record:
    """Returns the seed's puzzle of this `number`: unique, of just this difficulty, no clue spare.

    Raises ReadError or RuleError for a bad option, and LimitError if no such puzzle is found.
    """
    tier = one_of(difficulty, TIERS, "difficulty")
    check_seed(seed)
    check_number("number", number, 1, MAX_SEED)
    check_deck(deck)
    deck = deck_of_game(game, deck)
    deal = chosen_deal(deck, level=level, players=players, rows=rows, hands=hands)
    return make_puzzle(deck, deal, tier, seed, number)
