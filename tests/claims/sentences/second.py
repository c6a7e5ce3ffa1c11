from tests.claims.sentences.words import EVEN, HERBACEOUS, ODD, RED, WOODY, colour, n, quarter, stem

F, G = "flower", "guardians"


def _count(cards, *kinds):
    """How many Guardians cards have all the given features."""
    return sum(all(k in (c.guardian, c.colour, c.city, c.condition) for k in kinds) for c in cards)


PLAIN = [
    (
        F,
        "The Secret Flower has to be a woody card below 12.",
        lambda w: w.secret in WOODY and w.secret < 12,
    ),
    (F, "Cy's middle card is either the 6 or the 10.", lambda w: w.c2 in (6, 10)),
    (F, "My lowest card is at least 4.", lambda w: w.a1 >= 4),
    (F, "Nobody has the 13.", lambda w: 13 not in w.hidden),
    (F, "Ben's last card is in the 13-16 range.", lambda w: 13 <= w.b3 <= 16),
    (F, "There's no way the secret is red.", lambda w: w.secret not in RED),
    (F, "Cy is holding at least two herbaceous cards.", lambda w: n(w.cy, HERBACEOUS) >= 2),
    (F, "The secret is the same colour as the 10.", lambda w: colour(w.secret) == colour(10)),
    (
        F,
        "My first card and Cy's first card have different stems.",
        lambda w: stem(w.a1) != stem(w.c1),
    ),
    (F, "Ben's highest card is 5 more than his lowest.", lambda w: w.b3 == w.b1 + 5),
    (
        F,
        "The difference between the secret and c2 is at most 3.",
        lambda w: abs(w.secret - w.c2) <= 3,
    ),
    (F, "a3 and c3 differ by exactly two.", lambda w: abs(w.a3 - w.c3) == 2),
    (F, "The flower is a multiple of three.", lambda w: w.secret % 3 == 0),
    (F, "Cy's third card is three times my first card.", lambda w: w.c3 == 3 * w.a1),
    (F, "b1 is half of the secret.", lambda w: 2 * w.b1 == w.secret),
    (F, "Cy has fewer woody cards than I do.", lambda w: n(w.cy, WOODY) < n(w.ana, WOODY)),
    (
        F,
        "Ben and Cy have the same number of even cards.",
        lambda w: n(w.ben, EVEN) == n(w.cy, EVEN),
    ),
    (
        F,
        "More of the Hidden cards are woody than herbaceous.",
        lambda w: n(w.hidden, WOODY) > n(w.hidden, HERBACEOUS),
    ),
    (F, "Between them, Ben and Cy hold at least three reds.", lambda w: n(w.ben + w.cy, RED) >= 3),
    (F, "Exactly five of the nine Hidden cards are even.", lambda w: n(w.hidden, EVEN) == 5),
    (
        F,
        "Everyone has at least one woody card.",
        lambda w: all(n(r, WOODY) for r in (w.ana, w.ben, w.cy)),
    ),
    (F, "My three cards add up to an odd number.", lambda w: sum(w.ana) % 2 == 1),
    (F, "The number of woody cards in Cy's row is even.", lambda w: n(w.cy, WOODY) % 2 == 0),
    (
        F,
        "Cy is the only player with a card above 13.",
        lambda w: w.c3 > 13 and w.a3 <= 13 and w.b3 <= 13,
    ),
    (
        F,
        "The only red card in my row is the last one.",
        lambda w: w.a3 in RED and n(w.ana, RED) == 1,
    ),
    (
        F,
        "Ben has more even cards than anyone else.",
        lambda w: n(w.ben, EVEN) > max(n(w.ana, EVEN), n(w.cy, EVEN)),
    ),
    (F, "The lowest Hidden card belongs to Cy.", lambda w: w.c1 == min(w.hidden)),
    (F, "The secret is higher than all of my cards.", lambda w: w.secret > w.a3),
    (
        F,
        "The same player has both the 3 and the 12.",
        lambda w: any(3 in r and 12 in r for r in (w.ana, w.ben, w.cy)),
    ),
    (
        F,
        "One of b1 and c1 is woody and the other is herbaceous.",
        lambda w: stem(w.b1) != stem(w.c1),
    ),
    (F, "Unless Cy has the 16, the flower is even.", lambda w: 16 in w.cy or w.secret in EVEN),
    (F, "I have the 5 only if Ben has the 6.", lambda w: 5 not in w.ana or 6 in w.ben),
    (
        F,
        "The secret is woody exactly when my middle card is odd.",
        lambda w: (w.secret in WOODY) == (w.a2 in ODD),
    ),
    (F, "If Ben's first card isn't the 1, then it's the 3.", lambda w: w.b1 in (1, 3)),
    (F, "Does Cy have anything lower than 4?", lambda w: w.c1 < 4),
    (F, "We can rule out 2, 7 and 15 for the secret.", lambda w: w.secret not in (2, 7, 15)),
    (F, "Cy's cards are all different colours.", lambda w: len({colour(c) for c in w.cy}) == 3),
    (F, "a1 plus b1 is less than the secret.", lambda w: w.a1 + w.b1 < w.secret),
    (
        F,
        "The secret and Ben's second card are in the same range.",
        lambda w: quarter(w.secret) == quarter(w.b2),
    ),
    (F, "Cy's total is no more than 24.", lambda w: sum(w.cy) <= 24),
    (G, "The card I just drew is a Garuda.", lambda w: w.a4.guardian == "garuda"),
    (G, "I'm holding at least two green cards.", lambda w: _count(w.ana, "green") >= 2),
    (G, "My first two cards are the same colour.", lambda w: w.a1.colour == w.a2.colour),
    (
        G,
        "Ben has more Merlions than I have.",
        lambda w: _count(w.ben, "merlion") > _count(w.ana, "merlion"),
    ),
    (G, "The gold Kirin is still on the table.", lambda w: _count(w.table, "gold", "kirin") == 1),
    (G, "None of my cards is a Cheonyong.", lambda w: _count(w.ana, "cheonyong") == 0),
    (
        G,
        "Ben and I have three blue cards altogether.",
        lambda w: _count(w.ana + w.ben, "blue") == 3,
    ),
    (G, "a2 is my only red card.", lambda w: w.a2.colour == "red" and _count(w.ana, "red") == 1),
    (
        G,
        "a3 is gold unless it's a Merlion.",
        lambda w: w.a3.colour == "gold" or w.a3.guardian == "merlion",
    ),
    (
        G,
        "There is an odd number of Garudas on the table.",
        lambda w: _count(w.table, "garuda") % 2 == 1,
    ),
]

TRICKY = [
    (F, "Cy doesn't have the 4 or the 11.", lambda w: 4 not in w.cy and 11 not in w.cy),
    (F, "Cy doesn't have both the 4 and the 11.", lambda w: not (4 in w.cy and 11 in w.cy)),
    (F, "Not all of my cards are woody.", lambda w: n(w.ana, WOODY) < 3),
    (
        F,
        "Everyone doesn't have a red card.",
        [
            lambda w: n(w.hidden, RED) == 0,
            lambda w: not all(n(r, RED) for r in (w.ana, w.ben, w.cy)),
        ],
    ),
    (
        F,
        "Both b2 and c2 are not even.",
        [lambda w: w.b2 in ODD and w.c2 in ODD, lambda w: w.b2 in ODD or w.c2 in ODD],
    ),
    (
        F,
        "The secret is not red, woody or above 13.",
        lambda w: not (w.secret in RED or w.secret in WOODY or w.secret > 13),
    ),
    (F, "The secret is not red, and woody.", lambda w: w.secret not in RED and w.secret in WOODY),
    (F, "The secret is not only even but woody.", lambda w: w.secret in EVEN and w.secret in WOODY),
    (F, "The secret isn't even red.", lambda w: w.secret not in RED),
    (F, "Cy doesn't even have one woody card.", lambda w: n(w.cy, WOODY) == 0),
    (F, "b3 is even higher than c3.", lambda w: w.b3 > w.c3),
    (F, "c2 is even, higher than b2.", lambda w: w.c2 in EVEN and w.c2 > w.b2),
    (F, "Ben has a 2 and 2 woody cards.", lambda w: 2 in w.ben and n(w.ben, WOODY) == 2),
    (
        F,
        "Cy has two above 10.",
        [lambda w: sum(c > 10 for c in w.cy) == 2, lambda w: sum(c > 10 for c in w.cy) >= 2],
    ),
    (F, "I have exactly 1 or 2 even cards.", lambda w: n(w.ana, EVEN) in (1, 2)),
    (F, "Cy has the one.", lambda w: 1 in w.cy),
    (F, "Ben has one more woody card than Cy.", lambda w: n(w.ben, WOODY) == n(w.cy, WOODY) + 1),
    (F, "Ben has more than one woody card.", lambda w: n(w.ben, WOODY) > 1),
    (
        F,
        "Only Cy has only odd cards.",
        lambda w: n(w.cy, ODD) == 3 and n(w.ana, ODD) < 3 and n(w.ben, ODD) < 3,
    ),
    (
        F,
        "Of a3, b3 and c3, only b3 is red.",
        lambda w: w.b3 in RED and w.a3 not in RED and w.c3 not in RED,
    ),
    (F, "The secret is only red if c3 is odd.", lambda w: w.secret not in RED or w.c3 in ODD),
    (F, "Cy doesn't have just even cards.", lambda w: n(w.cy, EVEN) < 3),
    (F, "All but one of Cy's cards are herbaceous.", lambda w: n(w.cy, HERBACEOUS) == 2),
    (F, "Ben has nothing but woody cards.", lambda w: n(w.ben, WOODY) == 3),
    (
        F,
        "Everyone but Ben has a red card.",
        [
            lambda w: n(w.ana, RED) > 0 and n(w.cy, RED) > 0 and n(w.ben, RED) == 0,
            lambda w: n(w.ana, RED) > 0 and n(w.cy, RED) > 0,
        ],
    ),
    (F, "Ben has both odd and even cards.", lambda w: 0 < n(w.ben, ODD) < 3),
    (F, "I have no red or woody cards.", lambda w: n(w.ana, RED) == 0 and n(w.ana, WOODY) == 0),
    (F, "Ben and Cy have the 7 and the 8, respectively.", lambda w: 7 in w.ben and 8 in w.cy),
    (F, "Ben doesn't have a red card, and Cy doesn't either.", lambda w: n(w.ben + w.cy, RED) == 0),
    (
        F,
        "The secret isn't higher than either b2 or c2.",
        lambda w: w.secret < w.b2 and w.secret < w.c2,
    ),
    (F, "Neither Ben nor I have the 6 or the 14.", lambda w: not {6, 14} & set(w.ana + w.ben)),
    (F, "If Cy has a red card, it is the 12.", lambda w: all(c == 12 for c in w.cy if c in RED)),
    (F, "Ben has the 5, and his highest card is odd.", lambda w: 5 in w.ben and w.b3 in ODD),
    (F, "a2 is lower than b2, which is even.", lambda w: w.a2 < w.b2 and w.b2 in EVEN),
    (
        F,
        "Someone has the 3 but not the 4.",
        lambda w: any(3 in r and 4 not in r for r in (w.ana, w.ben, w.cy)),
    ),
    (
        F,
        "Nobody has a red card and a card below 4.",
        lambda w: not any(n(r, RED) > 0 and r[0] < 4 for r in (w.ana, w.ben, w.cy)),
    ),
    (F, "The secret is 3, 4 or 11 or more.", lambda w: w.secret in (3, 4) or w.secret >= 11),
    (F, "c3 is 4 or more above c2.", lambda w: w.c3 - w.c2 >= 4),
    (
        F,
        "Cy has the most woody cards.",
        [
            lambda w: n(w.cy, WOODY) > max(n(w.ana, WOODY), n(w.ben, WOODY)),
            lambda w: n(w.cy, WOODY) >= max(n(w.ana, WOODY), n(w.ben, WOODY)),
        ],
    ),
    (
        F,
        "Ben and I each have at most one even card.",
        lambda w: n(w.ben, EVEN) <= 1 and n(w.ana, EVEN) <= 1,
    ),
    (
        G,
        "a2 is not a blue Garuda.",
        lambda w: not (w.a2.colour == "blue" and w.a2.guardian == "garuda"),
    ),
    (
        G,
        "I have a green Kirin or Merlion.",
        [
            lambda w: _count(w.ana, "green", "kirin") + _count(w.ana, "green", "merlion") > 0,
            lambda w: _count(w.ana, "green", "kirin") + _count(w.ana, "merlion") > 0,
        ],
    ),
    (
        G,
        "I have no Garudas or gold cards.",
        lambda w: _count(w.ana, "garuda") + _count(w.ana, "gold") == 0,
    ),
    (
        G,
        "My only Merlion is blue.",
        lambda w: _count(w.ana, "merlion") == 1 and _count(w.ana, "merlion", "blue") == 1,
    ),
    (G, "a1 and a3 aren't both Kirins.", lambda w: not (w.a1.guardian == w.a3.guardian == "kirin")),
    (
        G,
        "I have a Cheonyong, but it isn't red.",
        lambda w: _count(w.ana, "cheonyong") > 0 and _count(w.ana, "cheonyong", "red") == 0,
    ),
    (G, "My cards are not all different colours.", lambda w: len({c.colour for c in w.ana}) < 4),
    (
        G,
        "All my cards are red or blue.",
        [
            lambda w: all(c.colour in ("red", "blue") for c in w.ana),
            lambda w: _count(w.ana, "red") == 4 or _count(w.ana, "blue") == 4,
        ],
    ),
    (
        G,
        "a1 is a Garuda, a2 isn't, and neither is a4.",
        lambda w: w.a1.guardian == "garuda" and "garuda" not in (w.a2.guardian, w.a4.guardian),
    ),
    (
        G,
        "I have the red and green Merlions.",
        lambda w: _count(w.ana, "red", "merlion") == 1 and _count(w.ana, "green", "merlion") == 1,
    ),
]
