"""Random legal Flower games, and brute force over them that shares no code with the product."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations, permutations
from random import Random

from hypothesis import strategies as st

import cardsleuth

DEALS = {
    ("simple", 2): ((3, 4), (4, 4)),
    ("simple", 3): ((2, 2, 3), (3, 3, 2)),
    ("simple", 4): ((1, 1, 2, 2), (3, 2, 2, 2)),
    ("simple", 5): ((1, 1, 1, 2, 2), (2, 2, 2, 1, 1)),
    ("regular", 2): ((4, 4), (4, 3)),
    ("regular", 3): ((3, 3, 3), (2, 2, 2)),
    ("regular", 4): ((1, 2, 2, 2), (2, 2, 2, 2)),
    ("expert", 5): ((1, 1, 2, 2, 2), (2, 2, 1, 1, 1)),
}
ANSWERS = [
    [{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}, {13, 14, 15, 16}],
    [set(range(1, 17, 2)), set(range(2, 17, 2))],
    [{1, 2, 5, 6, 9, 10, 13, 14}, {3, 4, 7, 8, 11, 12, 15, 16}],
    [{1, 4, 6, 7}, {2, 3, 5, 8}, {9, 12, 14, 15}, {10, 11, 13, 16}],
]


def numbers(cards):
    return " ".join(map(str, sorted(cards)))


def deck_of(size):
    if size == 16:
        return None
    rows = (
        f"{card},q0," + ",".join(f"k{min(next(a for a in q if card in a))}" for q in ANSWERS)
        for card in range(1, size + 1)
    )
    return cardsleuth.parse_deck("card,asks,q0,q1,q2,q3\n" + "\n".join(rows))


@dataclass
class Game:
    size: int
    rows: tuple
    lines: list
    truth: dict = field(default_factory=dict)
    hands: list = field(default_factory=list)
    unsorted: set = field(default_factory=set)
    flipped: set = field(default_factory=set)
    # What each line tells: (line, the seat that alone knows it or None, slot or None, cards).
    facts: list = field(default_factory=list)

    @property
    def text(self):
        return "\n".join(self.lines) + "\n"

    def view(self, seat=None, at=None, text=None):
        record = cardsleuth.parse_record(text or self.text, deck=deck_of(self.size), at=at)
        return cardsleuth.take_view(record, seat)

    def add(self, text, *facts, seat=None):
        self.lines.append(text)
        self.facts += [(len(self.lines), seat, slot, set(cards)) for slot, cards in facts]

    def worlds(self, seat=None):
        facts = [(slot, cards) for _, who, slot, cards in self.facts if who in (None, seat)]
        out = set().union(*(cards for slot, cards in facts if slot is None))
        groups = [["secret"]] + [
            [f"{letter}{n + 1}" for n in range(size)]
            for letter, size in zip("abcde", self.rows, strict=False)
        ]
        worlds = [{}]
        for slots in groups:
            choose = permutations if slots and slots[0][0] in self.unsorted else combinations
            rows = [
                dict(zip(slots, cards, strict=True))
                for cards in choose(sorted(set(range(1, self.size + 1)) - out), len(slots))
            ]
            rows = [r for r in rows if all(r[s] in cards for s, cards in facts if s in r)]
            worlds = [w | r for w in worlds for r in rows if not {*w.values()} & {*r.values()}]
        return worlds


def counts(worlds):
    return {place: dict(Counter(world[place] for world in worlds)) for place in worlds[0]}


def play(rng, heading, rows, hands, turns=None):
    size = sum(rows) + sum(hands) + 1
    game = Game(size, rows, list(heading))
    deck = rng.sample(range(1, size + 1), size)
    game.truth["secret"] = deck.pop()
    for letter, hidden, held in zip("abcde", rows, hands, strict=False):
        row = [deck.pop() for _ in range(hidden)]
        if rng.random() < 0.15:
            game.unsorted.add(letter)
            game.add(f"unsorted {letter}")
        else:
            row.sort()
        slots = {f"{letter}{n}": card for n, card in enumerate(row, 1)}
        game.truth |= slots
        game.hands.append([deck.pop() for _ in range(held)])
        known = game.hands[-1][: rng.randint(0, held)]
        game.add(
            f"private {letter} row {' '.join(map(str, row))}"
            + (f" hand {numbers(known)}" if known else ""),
            (None, known),
            *((slot, [card]) for slot, card in slots.items()),
            seat=letter,
        )
    order = [hand[n] for n in range(max(hands)) for hand in game.hands if n < len(hand)]
    for card in order[: rng.randint(0, len(order)) if turns is None else turns]:
        _turn(rng, game, card, order)
    return game


def _turn(rng, game, card, pool):
    def answer(slot):
        cards = next(a for a in rng.choice(ANSWERS) if game.truth[slot] in a)
        return {card for card in cards if card <= game.size}

    slot = rng.choice(list(game.truth)[1:])
    cards, noted = answer(slot), rng.random() < 0.9
    game.add(
        f"{card if noted else '?'} {slot} {numbers(cards)}", (slot, cards), (None, [card] * noted)
    )
    slot, extra = rng.choice(list(game.truth)), rng.random()
    if extra < 0.1 and slot != "secret":
        game.flipped.add(slot)
        game.add(f"flip {slot} {game.truth[slot]}", (slot, [game.truth[slot]]))
    elif extra < 0.3:
        cards = answer(slot)
        game.add(f"clue {slot} {numbers(cards)}", (slot, cards))
    elif extra < 0.4:
        out = rng.choice(pool)
        game.add(f"out {out}", (None, [out]))


def standard_game(rng, finished=False):
    (level, players), (rows, hands) = rng.choice(list(DEALS.items()))
    return play(rng, [f"game flower {level} {players}"], rows, hands, 99 if finished else None)


def small_game(rng):
    players = rng.randint(2, 3)
    rows = [rng.randint(1, 5 - players) for _ in range(players)]
    while sum(rows) > 4:
        rows[rows.index(max(rows))] -= 1
    hands = [rng.randint(1, 2) for _ in range(players)]
    heading = [
        "game flower custom",
        *(
            f"{word} {' '.join(map(str, sizes))}"
            for word, sizes in (("rows", rows), ("hands", hands))
        ),
    ]
    return play(rng, heading, tuple(rows), hands)


randoms = st.integers(0, 2**32).map(Random)
standard_games = randoms.map(standard_game)
finished_games = randoms.map(lambda rng: standard_game(rng, finished=True))
small_games = randoms.map(small_game)
