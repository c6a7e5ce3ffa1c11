"""The Guardians bots, and all that one is told: the open table, and what its own seat has seen."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, combinations
from math import prod
from random import Random
from typing import TypeAlias

from cardsleuth.engines.narrowing import bridged
from cardsleuth.engines.search import find_world
from cardsleuth.guardians.deck import ANY, CARDS, GuardiansDeck
from cardsleuth.guardians.rules import (
    Declare,
    Discard,
    Draw,
    Flip,
    Layout,
    Move,
    Name,
    Swap,
    TurnStep,
)
from cardsleuth.guardians.view import GuardiansView
from cardsleuth.model.cards import CardSet, lowest, members, union
from cardsleuth.model.position import Joint, Some, World

# All that a bot is told: the open table, and what its own seat saw and heard.


@dataclass(frozen=True, slots=True)
class Knowledge:
    """`domains` has the cards left to each slot, and `heard` the answers that tie slots together."""

    deck: GuardiansDeck
    layout: Layout
    domains: tuple[CardSet, ...]
    heard: tuple[Joint, ...]

    def moves(self) -> list[Move]:
        return self.layout.legal_moves(tuple(self.deck.sets["guardian"]))

    def on_table(self) -> tuple[int, ...]:
        cards = self.layout.cards
        return tuple([cards[spot] for spot in self.layout.spots if spot in cards])


def knowledge_of(view: GuardiansView) -> Knowledge:
    """After a gap, it is I who draw next."""
    position, layout = bridged(view.position, find_world), view.layout
    layout = layout.handed_to(view.log.me) if layout.anyone else layout
    return Knowledge(view.deck, layout, narrowed(position.domains()), tuple(position.joint))


def narrowed(domains: Sequence[CardSet]) -> tuple[CardSet, ...]:
    """A card that is known to be in one slot is in no other."""
    placed = 0
    while True:
        before = placed
        for cards in domains:
            if not cards & (cards - 1):
                placed |= cards
        if placed == before:
            return tuple(domains)
        domains = [cards & ~placed if cards & (cards - 1) else cards for cards in domains]


# Events over a list of deals, as bit masks: deal n is bit n, so one `&` asks all the deals.

Deals: TypeAlias = int


class Odds:
    def __init__(self, deck: GuardiansDeck, deals: Sequence[World]) -> None:
        self.all: Deals = (1 << len(deals)) - 1
        self.holding = [[0] * CARDS for _ in range(CARDS)]
        for index, deal in enumerate(deals):
            bit = 1 << index
            for row, card in zip(self.holding, deal, strict=True):
                row[card] |= bit

        def showing(column: str) -> list[list[Deals]]:
            kinds = [members(cards) for cards in deck.sets[column].values()]
            return [[union([row[card] for card in kind]) for kind in kinds] for row in self.holding]

        self._guardian, self._colour = showing("guardian"), showing("colour")
        self._condition = showing("condition")
        self._alike = [
            [union(map(int.__and__, one, other)) for other in self._colour] for one in self._colour
        ]

    def chance(self, deals: Deals) -> float:
        return deals.bit_count() / self.all.bit_count()

    def fronts(self, card: int) -> list[Deals]:
        """The deals, parted by what a flip of this card would show."""
        parts = [self.all]
        for column in (self._guardian, self._colour, self._condition):
            parts = [part & kind for part in parts for kind in column[card] if part & kind]
        return parts

    def naming(self, face_out: Iterable[int]) -> list[Deals]:
        """For each guardian, the deals in which it gets a yes."""
        yes = [0] * len(self._guardian[0])
        for card in face_out:
            yes = list(map(int.__or__, yes, self._guardian[card]))
        return yes

    def winning(self, four: Sequence[int], declared: Iterable[int]) -> list[Deals]:
        """For each card in `declared`, the deals in which the four meet its condition."""
        a, b, c, d = four
        alike = self._alike
        ab, ac, ad = alike[a][b], alike[a][c], alike[a][d]
        bc, bd, cd = alike[b][c], alike[b][d], alike[c][d]
        same = ab & ac & ad
        different = ~(ab | ac | ad | bc | bd | cd)
        pairs = (ab & cd | ac & bd | ad & bc) & ~same
        shown = (self._condition[card] for card in declared)
        return [s & same | d & different | p & pairs for s, d, p in shown]


# Deals drawn evenly from those that agree with what a seat knows.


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


# The one-step baseline. It takes each card alone, which is rough but quick enough to play out.

DECLARE_FROM = 0.5


def greedy_move(knowledge: Knowledge, rng: Random) -> Move:
    layout = knowledge.layout
    if layout.step is TurnStep.ACT:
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


# The strongest bot: it searches the rest of its turn over sampled deals, then weighs the table.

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
        assert layout.step is TurnStep.DISCARD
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


# The built-in bots by name. A move depends on the seat's knowledge and the seed alone.


def bot_move(strategy: str, knowledge: Knowledge, seed: int, budget: int | None = None) -> Move:
    rng = Random(seed)
    if strategy == "best":
        return best_move(knowledge, rng, budget or SAMPLES)
    return greedy_move(knowledge, rng) if strategy == "greedy" else rng.choice(knowledge.moves())
