"""A setup and a deck as arrays, with room to work in."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from cardsleuth.games.flower.deck import FlowerDeck
from cardsleuth.games.flower.rules import SECRET, Setup
from cardsleuth.model.errors import LimitError
from cardsleuth.strategy.flower.kernel.jit import Floats, Ints

MAX_STATES = 20_000
CACHED_POSITIONS = 1024


class Board(NamedTuple):
    """The sweep's states are listed once for each viewer: each seat, then the public.

    A seat's states leave out its own row. `edges` leads from a state, by filling a slot, to another.
    """

    cards: int
    players: int
    need: int
    owner: Ints  # slot -> seat, or -1 for the Secret Flower
    turns: Ints  # turn -> seat
    answers: Ints  # Question card, card asked about -> the cards that answer alike
    names: Ints  # the same -> the answer's number; at card 0, how many answers there are
    states: Ints  # viewer -> number of states
    filled: Ints  # viewer, state -> slots filled
    first_edge: Ints  # viewer, state -> index into `edges`
    edges: Ints  # viewer, edge -> slot, state
    live: Ints
    allowed: Floats
    forward: Floats
    backward: Floats
    public: Floats  # slot, card -> worlds
    own: Floats
    hands: Ints
    domains: Ints
    promise: Floats  # card, slot -> the question's score, looking one step ahead
    mine: Floats
    theirs: Floats
    cached_keys: Ints
    cached: Floats


def board_of(
    setup: Setup, deck: FlowerDeck, rows: Sequence[Sequence[int]], asks: Sequence[str]
) -> Board:
    """`rows` are those that rise, and `asks` names each card's question. Not for sharing by threads."""
    questions = {question.name: question for question in deck.questions}
    cards, slots = range(1, len(deck) + 1), len(setup.slot_names)
    answers = np.zeros((len(deck) + 1, len(deck) + 1), np.int64)
    names = np.zeros_like(answers)
    for card, name in zip(cards, asks, strict=True):
        answers[card, 1:] = [questions[name].answer_for(other)[1] for other in cards]
        distinct, names[card, 1:] = np.unique(answers[card, 1:], return_inverse=True)
        names[card, 0] = len(distinct)
    owner = [-1] + [seat for seat, row in enumerate(setup.row_slots) for _ in row]
    graph = _graph(tuple(owner), tuple(map(tuple, rows)), setup.players)
    cells = int(graph[0].max()) * (len(deck) - slots + 1)
    return Board(
        len(deck),
        setup.players,
        setup.need,
        np.array(owner, np.int64),
        np.array(setup.turn_order, np.int64),
        answers,
        names,
        *graph,
        live=np.zeros(len(deck), np.int64),
        allowed=np.zeros((slots, len(deck))),
        forward=np.zeros(cells),
        backward=np.zeros(cells),
        public=np.zeros((slots, len(deck) + 1)),
        own=np.zeros((slots, len(deck) + 1)),
        hands=np.zeros(setup.players, np.int64),
        domains=np.zeros(slots, np.int64),
        promise=np.zeros((len(deck) + 1, slots)),
        mine=np.zeros(len(deck)),
        theirs=np.zeros(len(deck)),
        cached_keys=np.full(CACHED_POSITIONS, -1, np.int64),
        cached=np.zeros((CACHED_POSITIONS, slots, len(deck) + 1)),
    )


@lru_cache(maxsize=16)
def _graph(
    owner: tuple[int, ...], rows: tuple[tuple[int, ...], ...], players: int
) -> tuple[Ints, Ints, Ints, Ints]:
    loose = [(slot,) for slot in range(SECRET, len(owner)) if all(slot not in row for row in rows)]
    every = [*loose, *rows]
    most = prod(len(chain) + 1 for chain in every)
    if most > MAX_STATES:
        raise LimitError(
            "This setup has too many Hidden cards out of order for the bots.",
            "Remove an 'unsorted' line; 'cardsleuth solve' still gives the odds.",
            "too_unsorted",
        )
    states = np.zeros(players + 1, np.int64)
    filled = np.zeros((players + 1, most), np.int64)
    first_edge = np.zeros((players + 1, most + 1), np.int64)
    edges = np.zeros((players + 1, most * len(every), 2), np.int64)
    for viewer in range(players + 1):
        chains = [chain for chain in every if owner[chain[0]] != viewer]
        fills = {f: n for n, f in enumerate(product(*(range(len(c) + 1) for c in chains)))}
        found: list[tuple[int, int]] = []
        for fill, state in fills.items():
            for at, chain in enumerate(chains):
                if fill[at] < len(chain):
                    found.append(
                        (chain[fill[at]], fills[*fill[:at], fill[at] + 1, *fill[at + 1 :]])
                    )
            filled[viewer, state], first_edge[viewer, state + 1] = sum(fill), len(found)
        states[viewer], edges[viewer, : len(found)] = len(fills), found
    return states, filled, first_edge, edges
