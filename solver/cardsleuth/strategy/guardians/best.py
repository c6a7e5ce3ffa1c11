"""The strongest bot: it searches the rest of its turn over sampled deals, then weighs the table."""

from random import Random
from typing import TypeAlias

from cardsleuth.games.guardians.rules import (
    Declare,
    Discard,
    Draw,
    Flip,
    Layout,
    Move,
    Name,
    Step,
    Swap,
)
from cardsleuth.strategy.guardians.deals import sample_deals
from cardsleuth.strategy.guardians.greedy import greedy_move
from cardsleuth.strategy.guardians.knowledge import Knowledge
from cardsleuth.strategy.guardians.odds import Deals, Odds

SAMPLES = 128
_TRIES_A_SAMPLE = 50
# Rough chances to win, by which a position is weighed.
_LATER = 0.3
_FLIPPED = 0.1
_NEXT_TURN = 0.85
_AFTER_A_FLIP = 0.2
_THREAT = 0.6
_FREE_ACTION = 0.05
# Where all can see nearly everything, each can block the next for ever. So a bot tires of it.
_PATIENT_ROUNDS = 4
_PATIENCE_KEPT_A_ROUND = 0.7

_Cards: TypeAlias = tuple[int, ...]


def best_move(knowledge: Knowledge, rng: Random, samples: int = SAMPLES) -> Move:
    moves = knowledge.moves()
    if len(moves) == 1:
        return moves[0]
    deals = sample_deals(knowledge, samples, samples * _TRIES_A_SAMPLE, rng)
    if not deals:
        return greedy_move(knowledge, rng)
    search = Search(knowledge, Odds(knowledge.deck, deals))
    # Equal moves are taken in any order, or two of these bots could repeat each other for ever.
    rng.shuffle(moves)
    return max(moves, key=search.score)


def threat(odds: Odds, layout: Layout, seat: int, drawable: _Cards) -> float:
    """How near a seat is to winning on its next turn: between its best draw and a blind one."""
    hand = layout.held(seat)
    flipped = [card for card in hand if card in layout.flipped]
    if not flipped or not drawable:
        return 0
    chances = [max(map(odds.chance, odds.winning((*hand, card), flipped))) for card in drawable]
    return (max(chances) + sum(chances) / len(chances)) / 2


class Search:
    """Worth is summed over deals, so that the worths of the outcomes of a move add up."""

    def __init__(self, knowledge: Knowledge, odds: Odds) -> None:
        self.odds, self.layout, self.me = odds, knowledge.layout, knowledge.layout.seat
        self.guardians = tuple(knowledge.deck.sets["guardian"])
        rounds = self.layout.turn // self.layout.players
        self._threat = _THREAT * _PATIENCE_KEPT_A_ROUND ** max(rounds - _PATIENT_ROUNDS, 0)
        self._plans: dict[tuple[_Cards, _Cards, int], tuple[list[Deals], list[Deals]]] = {}
        self._threats: dict[tuple[int, _Cards, _Cards], float] = {}

    def score(self, move: Move) -> float:
        layout, every = self.layout, self.odds.all
        if isinstance(move, Draw):
            layout = _after(layout, move)
            naming = self.odds.naming(layout.face_out(self.me))
            return self._named(layout, max(naming, key=int.bit_count))
        if isinstance(move, Name):
            naming = self.odds.naming(layout.face_out(self.me))
            return self._named(layout, naming[self.guardians.index(move.guardian)])
        if isinstance(move, Discard):
            return self._ending(layout, [move], [every])
        return self._acted(layout, move, every)

    def _named(self, layout: Layout, yes: Deals) -> float:
        acting = _after(layout, Name(self.guardians[0]), yes=True)
        actions = [
            Declare(place) if layout.cards[place] in layout.flipped else Flip(place)
            for place in layout.hand(self.me)
        ]
        # Swaps are too many to search this early, so a yes gets a bonus for allowing one.
        worth = max(self._acted(acting, move, yes) for move in actions)
        worth += _FREE_ACTION * yes.bit_count()
        refused = _after(layout, Name(self.guardians[0]))
        return worth + self._discarding(refused, [self.odds.all & ~yes])

    def _acted(self, layout: Layout, move: Flip | Swap | Declare, deals: Deals) -> float:
        card, after = layout.cards[move.place], _after(layout, move)
        if isinstance(move, Declare):
            won = self.odds.winning(layout.held(self.me), [card])[0] & deals
            return won.bit_count() + self._discarding(after, [deals & ~won])
        if isinstance(move, Flip):
            return self._discarding(after, [deals & front for front in self.odds.fronts(card)])
        return self._discarding(after, [deals])

    def _discarding(self, layout: Layout, outcomes: list[Deals]) -> float:
        assert layout.step is Step.DISCARD
        moves = [move for move in layout.legal_moves(self.guardians) if isinstance(move, Discard)]
        return self._ending(layout, moves, outcomes)

    def _ending(self, layout: Layout, discards: list[Discard], outcomes: list[Deals]) -> float:
        """The worth of the best of these discards, chosen once the outcome is seen."""
        hand = layout.held(self.me)
        lying = tuple(layout.cards[spot] for spot in layout.spots if spot in layout.cards)
        worths = dict.fromkeys(filter(None, outcomes), 0.0)
        for move in discards if worths else ():
            gone = layout.cards[move.place]
            kept = tuple(sorted(card for card in hand if card != gone))
            flipped = tuple(card for card in kept if card in layout.flipped)
            plans = [self._plan(kept, flipped, card) for card in (*lying, gone)]
            safety = self._safety(layout, lying, gone)
            for deals, worth in worths.items():
                worths[deals] = max(worth, safety * _worth(plans, bool(flipped), deals))
        return sum(worths.values())

    def _plan(self, kept: _Cards, flipped: _Cards, drawn: int) -> tuple[list[Deals], list[Deals]]:
        """With this next draw: the deals won by each name and declaration, and by a flip first."""
        key = kept, flipped, drawn
        if key not in self._plans:
            four = (*kept, drawn)
            out = [card for card in four if card not in flipped]
            winning = [won for won in self.odds.winning(four, flipped) if won]
            naming = self.odds.naming(out) if winning else []
            now = [won & yes for won in winning for yes in naming if won & yes]
            self._plans[key] = now, [won for won in self.odds.winning(four, out) if won]
        return self._plans[key]

    def _safety(self, layout: Layout, lying: _Cards, gone: int) -> float:
        safety = 1.0
        for step in range(1, layout.players):
            seat = (self.me + step) % layout.players
            # The next player may not draw my discard, unless it is the only table card.
            drawable = lying if step == 1 and lying else (*lying, gone)
            key = seat, layout.held(seat), drawable
            if key not in self._threats:
                self._threats[key] = threat(self.odds, layout, seat, drawable)
            safety *= 1 - self._threat * self._threats[key]
        return safety


def _worth(plans: list[tuple[list[Deals], list[Deals]]], flipped: bool, deals: Deals) -> float:
    size = deals.bit_count()
    now = [max([(won & deals).bit_count() for won in wins]) for wins, _ in plans if wins]
    *_, second, first = sorted([0, 0, *now])
    # Somebody may take the best card first, so the second best counts too.
    soon = _NEXT_TURN * (0.8 * first + 0.2 * second)
    later = max([(won & deals).bit_count() for _, wins in plans for won in wins], default=0)
    return soon + (size - soon) * (_LATER + _FLIPPED * flipped + _AFTER_A_FLIP * later / size)


def _after(layout: Layout, move: Move, yes: bool = False) -> Layout:
    layout = layout.copy()
    layout.play(move, yes)
    return layout
