"""The quick Flower bots, which need no compiled code."""

from dataclasses import dataclass
from random import Random

from cardsleuth.games.flower.rules import SECRET
from cardsleuth.model.cards import card_set, members
from cardsleuth.strategy.flower.thinking import Asked, Guessing, Outlook, Reasoning, mix


@dataclass(frozen=True)
class Player:
    """One that slips asks anything, or guesses any card that it cannot see."""

    strategy: str
    reasoning: Reasoning = "exact"
    guess: Guessing = "favourite"
    slips: float = 0

    def choose(self, outlook: Outlook, seed: int) -> Asked | int:
        """A question while it holds a card, and then its guess."""
        slipped = bool(self.slips) and Random(seed).random() < self.slips
        hand, public = outlook.hand, outlook.public
        if hand and (slipped or self.strategy == "random"):
            return hand[seed % len(hand)], SECRET + 1 + mix(seed, 0) % (public.slots - 1)
        if hand:
            return self.question(outlook, seed)
        if slipped:
            unseen = public.domains()[SECRET] & ~card_set(outlook.row)
            return Random(seed + 1).choice(members(unseen))
        return self.guesses(outlook)[0]

    def question(self, outlook: Outlook, _seed: int, /) -> Asked:
        return outlook.best_questions(self.reasoning)[0]

    def guesses(self, outlook: Outlook) -> list[int]:
        """Those that it likes equally well. Where the plan gives no card, it counts for itself."""
        planned = outlook.planned_guess() if self.guess == "plan" else None
        if planned:
            return [planned]
        return outlook.favourites("exact" if self.guess == "plan" else self.reasoning)


@dataclass(frozen=True, kw_only=True)
class Rung(Player):
    name: str


RUNGS = (
    Rung("greedy", "easy", "favourite", name="easy"),
    Rung("greedy", "medium", "favourite", name="medium"),
    Rung("greedy", "hard", "favourite", name="hard"),
    Rung("greedy", "exact", "favourite", name="exact"),
    Rung("greedy", "exact", "plan", name="exact with the plan"),
    Rung("best", "exact", "plan", name="best with the plan"),
    Rung("best", "exact", "full", name="best"),
)
QUICK_RUNGS = tuple(rung for rung in RUNGS if rung.strategy == "greedy")
