"""Chooses a draft's clues, by taking them away for as long as the tier can still solve it."""

from random import Random

from cardsleuth.model.proof import TIERS, Tier
from cardsleuth.puzzles.drafts import Draft


def fewest_clues(draft: Draft, tier: Tier, rng: Random) -> list[str]:
    """None at all if the draft gives no puzzle of just this tier."""
    chosen = list(draft.clues)
    if not draft.solved_by(chosen, tier):
        return []
    for line in sorted(rng.sample(chosen, len(chosen)), key=draft.favoured.__contains__):
        if draft.solved_by(fewer := [other for other in chosen if other != line], tier):
            chosen = fewer
    easier = TIERS[: TIERS.index(tier)]
    return [] if easier and draft.solved_by(chosen, easier[-1]) else chosen
