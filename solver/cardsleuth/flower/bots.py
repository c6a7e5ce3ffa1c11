"""The quick Flower bots and the ladder of skill. They need no compiled code."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from math import log
from random import Random
from typing import Literal, TypeAlias

from cardsleuth.engines.count import count
from cardsleuth.explain.reasoner import Reasoner
from cardsleuth.flower.deck import FlowerDeck
from cardsleuth.flower.plan import guess_by, planned
from cardsleuth.flower.rules import SECRET, Setup
from cardsleuth.flower.ties import Asked, in_table_order, mix, questions_in_order
from cardsleuth.model.cards import CardSet, card_set, members, union
from cardsleuth.model.errors import LimitError
from cardsleuth.model.position import Out, Position, Within
from cardsleuth.model.proof import Tier

# Players who know only what one tier of the reasoner shows. They are a ladder of skill, not people.
#
# Such a player has a list of cards left for each slot, and no counts. It takes a card to be likelier in a
# slot the fewer other places it could be in.

Guessing: TypeAlias = Literal["favourite", "plan", "full"]
Reasoning: TypeAlias = Literal["easy", "medium", "hard", "exact"]
_CLOSE = 1e-9
_Odds: TypeAlias = list[dict[int, float]]
_count = lru_cache(maxsize=256)(count)


@lru_cache(maxsize=256)
def _odds(position: Position, reasoning: Reasoning) -> _Odds:
    """By slot, then card."""
    if reasoning == "exact":
        tally = _count(position)
        return [{card: n / tally.worlds for card, n in cards.items()} for cards in tally.slots]
    left = [members(cards) for cards in Reasoner(position).deduce(reasoning)[1]]
    places = Counter(chain(*left))
    # While there are more cards than slots, any may still be a Question card.
    in_a_hand = len(places) > position.slots
    odds = []
    for cards in left:
        weights = {card: 1 / (places[card] + in_a_hand) for card in cards}
        total = sum(weights.values())
        odds.append({card: weight / total for card, weight in weights.items()})
    return odds


def fixed_cards(position: Position, reasoning: Reasoning) -> dict[int, int]:
    """By slot."""
    return {
        slot: min(cards) for slot, cards in enumerate(_odds(position, reasoning)) if len(cards) == 1
    }


def tier_that_fixes(position: Position, slot: int) -> Tier:
    """For a slot that is known to be fixed, so that it needs a supposition if nothing easier will do."""
    easier: tuple[Literal["easy", "medium", "hard"], ...] = ("easy", "medium", "hard")
    return next((tier for tier in easier if slot in fixed_cards(position, tier)), "fiendish")


@dataclass(frozen=True)
class Outlook:
    """All that a bot is told: what is open to all, and its seat's `row` and unplayed `hand`."""

    setup: Setup
    deck: FlowerDeck
    public: Position
    seat: int
    row: Sequence[int]
    hand: Sequence[int]

    @cached_property
    def own(self) -> Position:
        row = zip(self.setup.row_slots[self.seat], self.row, strict=True)
        held = (Within(slot, 1 << card) for slot, card in row)
        return self.public.plus(Out(card_set(self.hand)), *held)

    @property
    def out(self) -> CardSet:
        return union(clue.cards for clue in self.public.clues if isinstance(clue, Out))

    def best_questions(self, reasoning: Reasoning) -> list[Asked]:
        """Those whose answer it expects to surprise the table most, in the order that breaks ties."""
        own, public = _odds(self.own, reasoning), _odds(self.public, reasoning)
        scores = {}
        for card, slot in questions_in_order(card_set(self.hand), self.row, self.out, len(own)):
            answers = [cards for _, cards in self.deck.question(self.deck.asks[card - 1]).answers]
            scores[card, slot] = _surprise(answers, card, own[slot], public[slot])
        most = max(scores.values())
        return [question for question, score in scores.items() if score > most - _CLOSE]

    def favourites(self, reasoning: Reasoning) -> list[int]:
        """Its likeliest Secret Flowers. Ties go to the table's favourite, then by the table's order."""
        own, public = _odds(self.own, reasoning)[SECRET], _odds(self.public, reasoning)[SECRET]
        ranks = {
            card: (round(chance, 9), round(public.get(card, 0), 9)) for card, chance in own.items()
        }
        tied = [card for card, rank in ranks.items() if rank == max(ranks.values())]
        return in_table_order(tied, _count(self.public)) if tied[1:] else tied

    def planned_guess(self) -> int | None:
        """None if the plan leaves the seat to its favourite, or the worlds are too many to plan for."""
        with suppress(LimitError):
            ending, lists = planned(self.public, self.setup)
            return guess_by(ending.as_told(lists)[self.seat], self.row)
        return None

    def is_certain(self, reasoning: Reasoning) -> bool:
        return SECRET in fixed_cards(self.own, reasoning)


def _surprise(
    answers: list[CardSet], played: int, own: dict[int, float], public: dict[int, float]
) -> float:
    rest, score = 1 - public.get(played, 0), 0.0
    for answer in answers:
        mine = sum(chance for card, chance in own.items() if answer >> card & 1)
        theirs = sum(
            chance for card, chance in public.items() if answer >> card & 1 and card != played
        )
        score -= mine * log(theirs / rest) if mine and theirs else 0
    return score


# The quick Flower bots, which need no compiled code.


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
    Rung("best", "exact", "full", name="best with the full plan"),
)
QUICK_RUNGS = tuple(rung for rung in RUNGS if rung.strategy == "greedy")
