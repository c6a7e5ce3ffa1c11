"""Random claims in words, each with a test of a world that shares no code with the product."""

import operator
from collections import Counter

from tests.flower.games import ANSWERS
from tests.guardians.games import COLUMNS, SHAPES

_QUESTIONS = dict(zip(("range", "parity", "stem", "colour"), ANSWERS, strict=True))
_TRAITS = {
    "odd": ANSWERS[1][0],
    "even": ANSWERS[1][1],
    "woody": ANSWERS[2][1],
    "red": ANSWERS[3][2],
    "5-8": ANSWERS[0][1],
    "colour of 10": ANSWERS[3][3],
}
_ORDERS = {
    "<": operator.lt,
    ">=": operator.ge,
    "is higher than": operator.gt,
    "is at most": operator.le,
    "!=": operator.ne,
}
_COUNTS = {"exactly": operator.eq, "at least": operator.ge, "at most": operator.le}


def some_claim(rng, view, depth=2):
    """Its words, and whether it holds in a world that is given by place."""
    kind = rng.randrange(13) if depth else 7
    if kind > 6:
        return (_flower if view.record.game == "flower" else _guardians)(rng, view)
    (one, p), (other, q) = (some_claim(rng, view, depth - 1) for _ in range(2))
    return [
        (f"({one}) and ({other})", lambda world: p(world) and q(world)),
        (f"({one}) or ({other})", lambda world: p(world) or q(world)),
        (f"if ({one}) then ({other})", lambda world: not p(world) or q(world)),
        (f"not ({one})", lambda world: not p(world)),
        (f"({one}) unless ({other})", lambda world: p(world) or q(world)),
        (f"({one}) only if ({other})", lambda world: not p(world) or q(world)),
        (f"({one}) exactly when ({other})", lambda world: p(world) == q(world)),
    ][kind]


def _either_game(rng, view, trait, cards, question, answer_of):
    x, y = rng.sample(view.places, 2)
    seat, rival = (one.letter for one in rng.sample(view.table.seats, 2))
    (count, compare), number = rng.choice([*_COUNTS.items()]), rng.randint(1, 2)

    def held(world, *seats):
        return sum(world[place] in cards for place in view.places if place[0] in seats)

    def most(world):
        others = (one.letter for one in view.table.seats if one.letter != seat)
        return all(held(world, seat) > held(world, other) for other in others)

    some = f"cards that are {trait}"
    return [
        (f"{x} is {trait}", lambda w: w[x] in cards),
        (f"{x} isn't {trait}", lambda w: w[x] not in cards),
        (f"{x} or {y} is {trait}", lambda w: w[x] in cards or w[y] in cards),
        (f"{x} and {y} have the same {question}", lambda w: answer_of(w[x]) == answer_of(w[y])),
        (f"{x} and {y} have different {question}", lambda w: answer_of(w[x]) != answer_of(w[y])),
        (f"seat {seat} has no {trait}", lambda w: not held(w, seat)),
        (f"seat {seat} has {count} {number} {trait}", lambda w: compare(held(w, seat), number)),
        (
            f"seat {seat} has more {some} than seat {rival}",
            lambda w: held(w, seat) > held(w, rival),
        ),
        (
            f"seat {seat} has as many {some} as seat {rival}",
            lambda w: held(w, seat) == held(w, rival),
        ),
        (f"seat {seat} has an odd number of {some}", lambda w: held(w, seat) % 2 == 1),
        (f"seat {seat} has the most {some}", most),
        (
            f"seat {seat} and seat {rival} have {count} {number} {some} between them",
            lambda w: compare(held(w, seat, rival), number),
        ),
        (
            f"of {x} and {y}, one is {trait} and the other is not",
            lambda w: (w[x] in cards) != (w[y] in cards),
        ),
        (
            f"{count} {number} players have a card that is {trait}",
            lambda w: compare(sum(held(w, one.letter) > 0 for one in view.table.seats), number),
        ),
    ]


def _flower(rng, view):
    (trait, cards), (question, answers) = (rng.choice([*d.items()]) for d in (_TRAITS, _QUESTIONS))
    (order, compare), card = rng.choice([*_ORDERS.items()]), rng.randint(1, 16)
    x, y = rng.sample(view.places, 2)
    seat = rng.choice(view.table.seats).letter
    row = [place for place in view.places if place[0] == seat]
    hidden, total = view.places[1:], rng.randint(5, 12) * len(row)
    shared = _either_game(rng, view, trait, cards, question, lambda c: [c in a for a in answers])
    gap, other = rng.randint(1, 5), rng.choice([one for one in range(1, 17) if one != card])

    def row_of(world, number):
        return next((place[0] for place in hidden if world[place] == number), number)

    def kinds(world, places):
        return sum(world[place] in cards for place in places)

    own = [
        (f"{x} is {gap} higher than {y}", lambda w: w[x] - w[y] == gap),
        (f"{x} and {y} are at most {gap} apart", lambda w: abs(w[x] - w[y]) <= gap),
        (f"{x} is twice {y}", lambda w: w[x] == 2 * w[y]),
        (f"{x} is a multiple of {gap + 1}", lambda w: w[x] % (gap + 1) == 0),
        (f"{x} + {y} is odd", lambda w: (w[x] + w[y]) % 2 == 1),
        (f"{seat}'s total is even", lambda w: sum(w[p] for p in row) % 2 == 0),
        (
            f"the {card} and the {other} are in the same row",
            lambda w: row_of(w, card) == row_of(w, other),
        ),
        (f"at least {gap} of the Hidden cards are {trait}", lambda w: kinds(w, hidden) >= gap),
        (
            f"{seat} has more cards that are {trait} than cards that are above 8",
            lambda w: kinds(w, row) > sum(w[p] > 8 for p in row),
        ),
        (
            f"{row[0]} is the only card that is {trait} in {seat}'s row",
            lambda w: w[row[0]] in cards and kinds(w, row) == 1,
        ),
        (f"{seat} has the highest Hidden card", lambda w: max(hidden, key=w.get) in row),
        (f"{x} {order} {y}", lambda w: compare(w[x], w[y])),
        (f"{x} {order} {card}", lambda w: compare(w[x], card)),
        (f"{x} + {y} {order} {card + 8}", lambda w: compare(w[x] + w[y], card + 8)),
        (f"{seat}'s row adds up to {total}", lambda w: sum(w[p] for p in row) == total),
        (f"{seat} has the {card}", lambda w: any(w[p] == card for p in row)),
        (f"nobody has {card}", lambda w: all(w[p] != card for p in hidden)),
        (f"{card} is out", lambda w: card not in w.values()),
        (f"{seat}'s highest card is {trait}", lambda w: w[row[-1]] in cards),
    ]
    rising = all(row.rising for row in view.table.rows)
    return rng.choice(shared + (own if rising else own[:-1]))


def _guardians(rng, view):
    faces = dict(zip(view.deck.card_names, view.deck.table()[1:], strict=True))
    column, other = rng.randrange(3), rng.randrange(4)
    trait = rng.choice([*faces.values()])[column]
    cards = {card for card, face in faces.items() if face[column] == trait}
    claims = _either_game(rng, view, trait, cards, COLUMNS[other], lambda c: faces[c][other])
    hand, condition = [place.name for place in view.table.my_hand], rng.choice([*SHAPES])

    def meets(world):
        return sorted(Counter(faces[world[p]][1] for p in hand).values()) == SHAPES[condition]

    return rng.choice(claims + [(f"my hand meets {condition}", meets)] * 2 * (len(hand) == 4))
