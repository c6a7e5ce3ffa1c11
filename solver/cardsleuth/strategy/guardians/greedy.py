"""The one-step baseline. It takes each card alone, which is rough but quick enough to play out."""

from functools import lru_cache
from itertools import combinations
from math import prod
from random import Random

from cardsleuth.games.guardians.looks import ANY
from cardsleuth.games.guardians.rules import Declare, Discard, Draw, Flip, Move, Name, Step, Swap
from cardsleuth.model.cards import CardSet
from cardsleuth.strategy.guardians.knowledge import Knowledge

DECLARE_FROM = 0.5


def greedy_move(knowledge: Knowledge, rng: Random) -> Move:
    layout = knowledge.layout
    if layout.step is Step.ACT:
        # A flip or a declaration always outscores the rest, so the many swaps need not be listed.
        hand = layout.hand(layout.seat)
        moves: list[Move] = [
            (Declare if layout.cards[p] in layout.flipped else Flip)(p) for p in hand
        ]
    else:
        moves = knowledge.moves()
    scores = greedy_scores(knowledge, moves)
    top = max(scores) - 1e-9
    return rng.choice([move for move, score in zip(moves, scores, strict=True) if score >= top])


def greedy_scores(knowledge: Knowledge, moves: list[Move]) -> list[float]:
    """Higher is better. A likely declaration comes first, then a flip."""
    layout, domains, sets = knowledge.layout, knowledge.domains, knowledge.deck.sets
    colours, conditions = tuple(sets["colour"].values()), tuple(sets["condition"].values())
    hand = layout.held(layout.seat)

    def split(cards: list[int]) -> tuple[tuple[CardSet, ...], tuple[CardSet, ...]]:
        flipped = [domains[card] for card in cards if card in layout.flipped]
        return tuple(flipped), tuple(
            [domains[card] for card in cards if card not in layout.flipped]
        )

    def promise(three: list[int], fourths: set[CardSet]) -> float:
        flipped, out = split(three)
        return max([_promise(colours, conditions, flipped, out, fourth) for fourth in fourths])

    def score(move: Move) -> float:
        if isinstance(move, Name):
            cards = sets["guardian"][move.guardian]
            return 1 - prod([1 - _share(domains[card], cards) for card in out])
        card = layout.cards[move.place]
        if isinstance(move, Draw):
            return _promise(colours, conditions, *held, domains[card])
        rest = [other for other in hand if other != card]
        if isinstance(move, Discard):
            # With five players the table is bare now, and the next draw could be anything.
            return promise(rest, {domains[other] for other in knowledge.on_table()} or {ANY})
        if isinstance(move, Swap):
            return promise(rest, {domains[layout.cards[move.taken]]})
        four = tuple(sorted([domains[other] for other in hand]))
        chance = _declaring(conditions, _meeting(colours, four), domains[card])
        return chance + (2 if isinstance(move, Flip) else 4 if chance >= DECLARE_FROM else 1.1)

    held, out = split(list(hand)), [card for card in hand if card not in layout.flipped]
    return [score(move) for move in moves]


def _share(domain: CardSet, cards: CardSet) -> float:
    return (domain & cards).bit_count() / domain.bit_count()


@lru_cache(maxsize=1 << 16)
def _promise(
    colours: tuple[CardSet, ...],
    conditions: tuple[CardSet, ...],
    flipped: tuple[CardSet, ...],
    out: tuple[CardSet, ...],
    fourth: CardSet,
) -> float:
    """The chance of the best declaration. With no card flipped it is a turn further off."""
    met = _meeting(colours, tuple(sorted((*flipped, *out, fourth))))
    chance = max([_declaring(conditions, met, card) for card in flipped or (*out, fourth)])
    return chance if flipped else chance / 2


@lru_cache(maxsize=1 << 16)
def _declaring(conditions: tuple[CardSet, ...], met: tuple[float, ...], card: CardSet) -> float:
    return sum([_share(card, cards) * p for cards, p in zip(conditions, met, strict=True)])


@lru_cache(maxsize=1 << 16)
def _meeting(colours: tuple[CardSet, ...], four: tuple[CardSet, ...]) -> tuple[float, ...]:
    """The chance of each condition, by inclusion and exclusion over cards that share a colour."""
    twos = [_alike(colours, cards) for cards in combinations(four, 2)]
    threes = sum([_alike(colours, cards) for cards in combinations(four, 3)])
    same = _alike(colours, four)
    split = twos[0] * twos[5] + twos[1] * twos[4] + twos[2] * twos[3]
    different = 1 - sum(twos) + split + 2 * threes - 6 * same
    return round(same, 9), round(different, 9), round(split - 3 * same, 9)


@lru_cache(maxsize=1 << 16)
def _alike(colours: tuple[CardSet, ...], cards: tuple[CardSet, ...]) -> float:
    if shared := [colour for colour in colours if all(colour & card for card in cards)]:
        return sum([prod([_share(card, colour) for card in cards]) for colour in shared])
    return 0
