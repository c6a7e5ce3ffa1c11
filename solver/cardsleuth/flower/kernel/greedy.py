"""The sweep of `engines.rows` on dense arrays, and the bots that look one step ahead with it."""

from math import log
from typing import Any, NamedTuple

import numpy as np

from cardsleuth.flower.kernel.board import (
    Board,
    Floats,
    Ints,
    Knowledge,
    Rules,
    any_of,
    entry,
    hot,
    inlined,
    mix,
    seen,
)

# The sweep of `engines.rows` on dense arrays, and worlds drawn evenly from its backward table.
#
# A cell is a state and the number of cards passed over so far; together they fix the next card.
# Counts are floats: exact up to 2^53, which covers every standard game.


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


# Questions and guesses that look one step ahead.

CLOSE = 1e-9
# What a slot that surely holds the seat's suspect is worth, in nats of surprise. Found by tuning.
AIM = 3.0


@hot
def table_draw(public: Floats) -> int:
    """As in `flower/ties.py`."""
    draw = len(public)
    for slot in range(len(public)):
        possible = 0
        for card in range(1, public.shape[1]):
            possible |= (public[slot, card] > 0) << card
        draw = mix(draw, possible)
    return draw


@hot
def greedy_question(board: Board, knows: Knowledge, aim: float) -> tuple[int, int]:
    """The card and the slot whose answer the seat expects to surprise the table most.

    `aim` draws it to the slots where the table places the cards that the seat takes for the secret.
    Every question's score is left in `odds.promise`. Ties go as in `flower/ties.py`.
    """
    rules, (own, public, mine, theirs, promise) = board.rules, board.odds
    slots, names = len(rules.owner), rules.names
    # A seat that aims counts its hand as played: the table will learn that anyway.
    worlds = public_sweep(board, knows.domains, knows.out | knows.hand if aim else knows.out)
    gone = seen(rules, knows)
    own_worlds, draw = sweep(board, knows.seat, knows.domains, gone, own), mix(gone, knows.hand)
    for slot in range(slots):
        if rules.owner[slot] == knows.seat:
            own[slot, knows.row[slot]] = own_worlds
    best, best_place, best_card, best_slot = -1.0, 0, 0, 0
    for card in range(1, rules.cards + 1):
        if knows.hand >> card & 1:
            for slot in range(1, slots):
                suspects = 0.0
                for other in range(1, rules.cards + 1):
                    if public[slot, other] and other != card:
                        mine[names[card, other]] += own[slot, other]
                        theirs[names[card, other]] += public[slot, other]
                        suspects += public[slot, other] * own[0, other]
                score, rest = aim * suspects / (worlds * own_worlds), worlds - public[slot, card]
                for answer in range(names[card, 0]):
                    if mine[answer] and theirs[answer] != rest:
                        score -= mine[answer] / own_worlds * log(theirs[answer] / rest)
                    mine[answer] = theirs[answer] = 0.0
                promise[card, slot] = score
                if score > best - CLOSE:
                    place = mix(mix(draw, card), slot)
                    if score > best + CLOSE or place < best_place:
                        best, best_place, best_card, best_slot = score, place, card, slot
    return best_card, best_slot


@inlined
def greedy_guess(board: Board, knows: Knowledge) -> tuple[int, bool]:
    """The seat's likeliest Secret Flower, and whether it is certain.

    Ties go to the table's favourite, then by the table's order.
    """
    public_sweep(board, knows.domains, knows.out)
    worlds = sweep(board, knows.seat, knows.domains, seen(board.rules, knows), board.odds.own)
    own, public, best = board.odds.own[0], board.odds.public[0], 1
    draw = table_draw(board.odds.public)
    for card in range(2, board.rules.cards + 1):
        lead = own[card] - own[best] if own[card] != own[best] else public[card] - public[best]
        if lead > 0 or (lead == 0 and mix(draw, card) < mix(draw, best)):
            best = card
    return best, own[best] == worlds


@entry
def score_questions(board: Board, knows: Knowledge) -> None:
    """Leaves each one's score in `odds.promise`, for a seat that aims."""
    greedy_question(board, knows, AIM)


# Whole games between random and greedy bots, which guess their favourites.


class Games(NamedTuple):
    """Each has an entry a game."""

    worlds: Ints
    hands: Ints  # game, seat -> cards, as dealt
    moves: Ints  # game, turn -> card, slot
    guesses: Ints  # game, seat -> card
    certain: Ints  # the number of seats that knew the Secret Flower
    domains: Ints  # game, slot -> what the answers allow


def dealt_games(rules: Rules, seed: int, numbers: range) -> Games:
    slots, seats = len(rules.owner), rules.players
    shapes = ((slots,), (seats,), (len(rules.turns), 2), (seats,), (), (slots,))
    games = Games(*(np.zeros((len(numbers), *shape), np.int64) for shape in shapes))
    games.domains[:] = (2 << rules.cards) - 2
    _deal(rules, seed, numbers.start, games)
    return games


@entry
def _deal(rules: Rules, seed: int, first: int, games: Games) -> None:
    for index in range(len(games.worlds)):
        world, pool, chance = (
            games.worlds[index],
            (2 << rules.cards) - 2,
            mix(mix(seed, first + index), 0),
        )
        for slot in range(len(world)):
            world[slot] = any_of(pool, mix(chance, slot))
            pool &= ~(1 << world[slot])
            while (
                slot
                and rules.owner[slot] == rules.owner[slot - 1]
                and world[slot] < world[slot - 1]
            ):
                world[slot], world[slot - 1] = world[slot - 1], world[slot]
                slot -= 1
        for turn in range(len(rules.turns)):
            card = any_of(pool, mix(chance, len(world) + turn))
            games.hands[index, rules.turns[turn]] |= 1 << card
            pool &= ~(1 << card)


@entry
def play_games(board: Board, is_greedy: Ints, seed: int, first: int, games: Games) -> None:
    """A seat is handed the whole world, but `Knowledge` reads only its own row of it."""
    rules = board.rules
    for index in range(len(games.worlds)):
        world, domains, out = games.worlds[index], games.domains[index], 0
        for turn in range(len(rules.turns)):
            seat = rules.turns[turn]
            hand = games.hands[index, seat] & ~out
            if is_greedy[seat]:
                card, slot = greedy_question(
                    board, Knowledge(seat, turn, domains, out, out, world, hand), 0.0
                )
            else:
                luck = mix(mix(mix(seed, first + index), 1), turn)
                card, slot = any_of(hand, luck), 1 + mix(luck, 0) % (len(world) - 1)
            games.moves[index, turn, 0], games.moves[index, turn, 1] = card, slot
            domains[slot] &= rules.answers[card, world[slot]]
            out |= 1 << card
        for seat in range(rules.players):
            guess, is_certain = greedy_guess(
                board, Knowledge(seat, len(rules.turns), domains, out, out, world, 0)
            )
            games.guesses[index, seat] = guess
            games.certain[index] += is_certain
