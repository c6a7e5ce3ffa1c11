"""The order that breaks ties, so that no card, slot or seat is favoured. The kernel draws the same.

It is drawn from what the chooser knows, and never from the deal's seed. So it differs from game to
game, gives nothing away, and is the same for a bot, for advice and for a review of the record.
"""

from collections.abc import Iterable
from functools import reduce
from typing import TypeAlias

from cardsleuth.engines.rows import Tally
from cardsleuth.flower.rules import SECRET
from cardsleuth.model.cards import CardSet, card_set, members

Asked: TypeAlias = tuple[int, int]
"""A card and a slot."""


def mix(seed: int, more: int) -> int:
    """A new seed from two numbers, as the kernel makes it: SplitMix64's finaliser."""
    z = (seed + 0x9E3779B97F4A7C15 * (more + 1)) % 2**64
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return (z ^ z >> 31) >> 2


def table_draw(public: Tally) -> int:
    """The same for every seat. A flip that was due changes no count, and so leaves it as it was."""
    return reduce(mix, public.possible, len(public.slots))


def in_table_order(cards: Iterable[int], public: Tally) -> list[int]:
    draw = table_draw(public)
    return sorted(cards, key=lambda card: mix(draw, card))


def table_favourites(public: Tally) -> list[int]:
    """The cards that can be the Secret Flower, the likeliest first."""
    odds = public.slots[SECRET]
    return sorted(in_table_order(odds, public), key=lambda card: -odds[card])


def questions_in_order(hand: CardSet, row: Iterable[int], out: CardSet, slots: int) -> list[Asked]:
    """All that a seat may ask. Its own cards go into the draw, since at first no others are known."""
    draw = mix(hand | card_set(row) | out, hand)
    questions = ((card, slot) for card in members(hand) for slot in range(SECRET + 1, slots))
    return sorted(questions, key=lambda question: mix(mix(draw, question[0]), question[1]))
