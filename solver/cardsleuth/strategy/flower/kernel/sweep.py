"""The sweep of `engines.rows` on dense arrays, and worlds drawn evenly from its backward table.

A cell is a state and the number of cards passed over so far; together they fix the next card.
Counts are floats: exact up to 2^53, which covers every standard game.
"""

from typing import Any

import numpy as np

from cardsleuth.strategy.flower.kernel.board import Board, Knowledge, seen
from cardsleuth.strategy.flower.kernel.jit import Floats, Ints, entry, hot, inlined, mix


@hot
def _at(index: int) -> Any:
    """An unsigned index spares Numba its test for a negative one."""
    return np.uint64(index)


@hot
def _prepare(board: Board, viewer: int, domains: Ints, gone: int) -> int:
    """Lists the cards in play, and gives the number of cells a state."""
    rules, graph, scratch = board.rules, board.graph, board.scratch
    cards = count = 0
    for slot in range(len(domains)):
        if rules.owner[slot] != viewer:
            cards |= domains[slot]
    cards &= ~gone
    for card in range(1, rules.cards + 1):
        scratch.live[count] = card
        count += (cards >> card) & 1
        if not cards >> card + 1:
            break
    for slot in range(len(domains)):
        domain = domains[slot]
        for rank in range(count):
            scratch.allowed[slot, rank] = (domain >> scratch.live[rank]) & 1
    return int(count - graph.filled[viewer, graph.states[viewer] - 1] + 1)


@hot
def sweep(board: Board, viewer: int, domains: Ints, gone: int, counts: Floats) -> float:
    """The worlds, and in `counts` those with each card in each slot that the viewer cannot see.

    `gone` holds the cards that are in none of those slots.
    """
    graph, (live, allowed, forward, backward) = board.graph, board.scratch
    width, states = _prepare(board, viewer, domains, gone), graph.states[viewer]
    first_edge, edges, filled = graph.first_edge[viewer], graph.edges[viewer], graph.filled[viewer]
    for slot in range(len(domains)):
        for card in range(board.rules.cards + 1):
            counts[slot, card] = 0.0
    if width < 1:
        return 0.0
    for cell in range(states * width):
        forward[cell] = backward[cell] = 0.0
    forward[0] = 1.0
    for state in range(states):
        here, ways, empty, rank = state * width, 0.0, 0, filled[state]
        for passed in range(width):
            ways += forward[_at(here + passed)]
            forward[_at(here + passed)] = ways
            empty += ways == 0
        for edge in range(first_edge[state], first_edge[state + 1] if ways else 0):
            slot, there = _at(edges[edge, 0]), edges[edge, 1] * width
            for passed in range(empty, width):
                more = forward[_at(here + passed)] * allowed[slot, _at(rank + passed)]
                forward[_at(there + passed)] += more
    for passed in range(width):
        backward[(states - 1) * width + passed] = 1.0
    for state in range(states - 2, -1, -1):
        here, rank = state * width, filled[state]
        if not forward[_at(here + width - 1)]:
            continue
        for edge in range(first_edge[state], first_edge[state + 1]):
            slot, there = _at(edges[edge, 0]), edges[edge, 1] * width
            for passed in range(width if backward[_at(there)] else 0):
                more = backward[_at(there + passed)] * allowed[slot, _at(rank + passed)]
                backward[_at(here + passed)] += more
                counts[slot, _at(live[_at(rank + passed)])] += forward[_at(here + passed)] * more
        for passed in range(width - 2, -1, -1):
            backward[_at(here + passed)] += backward[_at(here + passed + 1)]
    return float(backward[0])


@inlined
def public_sweep(board: Board, domains: Ints, out: int) -> float:
    """`sweep` into `odds.public`, remembered: play-outs reach the same positions again and again."""
    key = mix(out, 0)
    for domain in domains:
        key = mix(key, domain)
    at = key % len(board.cache.keys)
    public, kept = board.odds.public, board.cache.counts[at]
    if board.cache.keys[at] != key:
        board.cache.keys[at] = key
        # Card 0 does not exist, so its cell can hold the total.
        kept[0, 0] = sweep(board, board.rules.players, domains, out, kept)
    for slot in range(len(domains)):
        for card in range(1, board.rules.cards + 1):
            public[slot, card] = kept[slot, card]
    return float(kept[0, 0])


@hot
def worlds_at(
    board: Board, viewer: int, domains: Ints, gone: int, at: Floats, worlds: Ints
) -> None:
    """Writes the world at each share `at` of the way through them all. Call it straight after `sweep`."""
    graph, (live, allowed, _, backward) = board.graph, board.scratch
    width, last = _prepare(board, viewer, domains, gone), graph.states[viewer] - 1
    first_edge, edges = graph.first_edge[viewer], graph.edges[viewer]
    for index in range(len(at)):
        left, state, passed = at[index] * backward[0], 0, 0
        while state != last:
            rank, chosen = graph.filled[viewer, state] + passed, -1
            can_pass = passed + 1 < width and backward[state * width + passed + 1] > 0
            for edge in range(first_edge[state], first_edge[state + 1]):
                ways = backward[edges[edge, 1] * width + passed]
                if ways * allowed[edges[edge, 0], rank] > 0:
                    # Rounding must not carry us past the last way on.
                    chosen = edge if left < ways or not can_pass else -1
                    if left < ways:
                        break
                    left -= ways
            if chosen < 0:
                passed += 1
            else:
                worlds[index, edges[chosen, 0]] = live[rank]
                state = edges[chosen, 1]


@entry
def draw_worlds(board: Board, knows: Knowledge, at: Floats, worlds: Ints) -> None:
    """As `worlds_at`, of all that the seat allows."""
    gone = seen(board.rules, knows)
    sweep(board, knows.seat, knows.domains, gone, board.odds.own)
    worlds_at(board, knows.seat, knows.domains, gone, at, worlds)
    for index in range(len(worlds)):
        for slot in range(len(knows.row)):
            if board.rules.owner[slot] == knows.seat:
                worlds[index, slot] = knows.row[slot]
