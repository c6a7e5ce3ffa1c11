"""Deals drawn evenly from those that agree with what a seat knows."""

from bisect import bisect
from functools import lru_cache
from itertools import accumulate
from random import Random

from cardsleuth.model.cards import CardSet, lowest, members
from cardsleuth.model.clues import Some, World
from cardsleuth.strategy.guardians.knowledge import Knowledge


def sample_deals(knowledge: Knowledge, wanted: int, tries: int, rng: Random) -> list[World]:
    """Fewer than `wanted` only if `tries` run out.

    Cards are dealt exactly evenly within their domains, and a deal is then dropped if it goes
    against an answer.
    """
    domains = knowledge.domains
    unknown = [slot for slot, cards in enumerate(domains) if cards & (cards - 1)]
    # Slots with the same back then follow each other, which keeps the states few.
    cities = knowledge.deck.sets["city"].values()
    unknown.sort(key=lambda slot: [bool(domains[slot] & city) for city in cities])
    choices = _choices(tuple(domains[slot] for slot in unknown))
    open_clues = [
        clue
        for clue in dict.fromkeys(knowledge.heard)
        if not (isinstance(clue, Some) and any(not domains[s] & ~clue.cards for s in clue.slots))
    ]
    deal = [lowest(cards) for cards in domains]
    deals: list[World] = []
    for _ in range(tries):
        used = 0
        for slot in unknown:
            cards, ways = choices[used]
            deal[slot] = card = cards[bisect(ways, rng.random() * ways[-1])]
            used |= 1 << card
        world = tuple(deal)
        if all(clue.holds(world) for clue in open_clues):
            deals.append(world)
            if len(deals) == wanted:
                break
    return deals


@lru_cache(maxsize=2)
def _choices(domains: tuple[CardSet, ...]) -> dict[CardSet, tuple[list[int], list[int]]]:
    """By the cards used: the next slot's cards, and running totals of the ways to finish."""
    choices: dict[CardSet, tuple[list[int], list[int]]] = {}

    def ways(used: CardSet) -> int:
        if used.bit_count() == len(domains):
            return 1
        if used not in choices:
            cards = members(domains[used.bit_count()] & ~used)
            choices[used] = cards, list(accumulate(ways(used | 1 << card) for card in cards))
        totals = choices[used][1]
        return totals[-1] if totals else 0

    ways(0)
    return choices
