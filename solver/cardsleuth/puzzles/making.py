"""New puzzles, as records."""

from functools import partial
from random import Random

from cardsleuth.games.dealing import Deal
from cardsleuth.games.flower.deck import FlowerDeck
from cardsleuth.games.guardians.deck import GuardiansDeck
from cardsleuth.model.proof import Tier
from cardsleuth.puzzles.drafts import flower_draft, guardians_draft
from cardsleuth.puzzles.generate import generate
from cardsleuth.reading.deck import BUILT_IN, Deck
from cardsleuth.reading.record import GameRecord, record_of


def make_puzzle(deck: Deck, deal: Deal, tier: Tier, seed: int, number: int) -> GameRecord:
    if isinstance(deck, FlowerDeck) and deal.setup:
        draft, task = partial(flower_draft, deal.setup, deck), "which card is the Secret Flower?"
    else:
        assert isinstance(deck, GuardiansDeck)
        draft, task = partial(guardians_draft, deal.players, deck), "what does seat a hold?"
    # The tier is in the seed, or one seed's puzzles of different tiers would share their answer.
    game_line, *rest = generate(draft, tier, Random(f"{seed} {number} {tier}"))
    lines = [f"Puzzle {number} of seed {seed}, {tier}: {task}"]
    if deck.stand_in:
        lines.append("# Made with the stand-in deck.")
    lines.append(game_line)
    if deck.name != BUILT_IN:
        lines.append(f"deck {deck.name}")
    return record_of("\n".join(lines + rest), f"puzzle {number}", None, deck, None)
