from tests.claims.sentences.words import EVEN, HERBACEOUS, ODD, RED, WOODY, colour, n, quarter, stem

F, G = "flower", "guardians"


def rows(w):
    return (w.ana, w.ben, w.cy)


def out(w, card):
    return card != w.secret and card not in w.hidden


def k(cards, name):
    """How many Guardians cards show this guardian, colour, city or condition."""
    return sum(name in (c.guardian, c.colour, c.city, c.condition) for c in cards)


PLAIN = [
    (F, "The secret flower has to be even.", lambda w: w.secret in EVEN),
    (F, "Ben's middle card is woody", lambda w: w.b2 in WOODY),
    (F, "Cy must be holding the 12", lambda w: 12 in w.cy),
    (F, "My lowest card is under 4", lambda w: w.a1 < 4),
    (F, "The secret is 10 or higher", lambda w: w.secret >= 10),
    (F, "Nobody has the 7", lambda w: 7 not in w.hidden),
    (F, "The 4 is out", lambda w: out(w, 4)),
    (F, "Either Ben or Cy has the 13", lambda w: 13 in w.ben + w.cy),
    (F, "I don't have any red cards", lambda w: n(w.ana, RED) == 0),
    (F, "Cy has at least two herbaceous cards", lambda w: n(w.cy, HERBACEOUS) >= 2),
    (F, "All three of Ben's cards are below 12", lambda w: w.b3 < 12),
    (F, "c2 is somewhere in the 5-8 range", lambda w: 5 <= w.c2 <= 8),
    (F, "The secret is the same colour as the 10", lambda w: colour(w.secret) == colour(10)),
    (F, "a3 and c3 have different stems", lambda w: stem(w.a3) != stem(w.c3)),
    (F, "b2 is in the same range as the secret", lambda w: quarter(w.b2) == quarter(w.secret)),
    (F, "a1 and c1 have the same parity", lambda w: w.a1 % 2 == w.c1 % 2),
    (F, "Cy's first card is bigger than Ben's first card", lambda w: w.c1 > w.b1),
    (F, "c3 is four more than c2", lambda w: w.c3 == w.c2 + 4),
    (F, "The difference between a2 and c2 is 2", lambda w: abs(w.a2 - w.c2) == 2),
    (F, "b3 and the secret differ by at least 5", lambda w: abs(w.b3 - w.secret) >= 5),
    (F, "The secret is within 2 of b2", lambda w: abs(w.secret - w.b2) <= 2),
    (F, "Ben's highest card is 6 higher than his lowest", lambda w: w.b3 - w.b1 == 6),
    (F, "c1 and c2 are consecutive numbers", lambda w: w.c2 == w.c1 + 1),
    (F, "The secret is a multiple of 3", lambda w: w.secret % 3 == 0),
    (F, "c3 is divisible by 4", lambda w: w.c3 % 4 == 0),
    (F, "a3 is three times a1", lambda w: w.a3 == 3 * w.a1),
    (F, "b1 is half of c2", lambda w: 2 * w.b1 == w.c2),
    (F, "The secret is double my first card", lambda w: w.secret == 2 * w.a1),
    (F, "Cy has fewer odd cards than I do", lambda w: n(w.cy, ODD) < n(w.ana, ODD)),
    (F, "Ana holds more woody cards than herbaceous ones", lambda w: n(w.ana, WOODY) >= 2),
    (F, "Ben and Cy have the same number of even cards", lambda w: n(w.ben, EVEN) == n(w.cy, EVEN)),
    (F, "Cy has at least as many reds as Ben", lambda w: n(w.cy, RED) >= n(w.ben, RED)),
    (F, "Ben has one more odd card than Cy", lambda w: n(w.ben, ODD) == n(w.cy, ODD) + 1),
    (F, "Between them, Ben and Cy hold two reds", lambda w: n(w.ben + w.cy, RED) == 2),
    (F, "Ana and Cy together have at most three even cards", lambda w: n(w.ana + w.cy, EVEN) <= 3),
    (F, "Exactly five of the hidden cards are odd", lambda w: n(w.hidden, ODD) == 5),
    (F, "There are more even hidden cards than odd ones", lambda w: n(w.hidden, EVEN) >= 5),
    (F, "Everyone has at least one woody card", lambda w: all(n(r, WOODY) for r in rows(w))),
    (F, "Exactly two players have a red card", lambda w: sum(n(r, RED) > 0 for r in rows(w)) == 2),
    (F, "The number of woody cards in Cy's row is even", lambda w: n(w.cy, WOODY) % 2 == 0),
    (F, "My cards add up to an odd number", lambda w: sum(w.ana) % 2 == 1),
    (F, "The sum of a1 and b1 is even", lambda w: (w.a1 + w.b1) % 2 == 0),
    (F, "Cy's cards total at least 25", lambda w: sum(w.cy) >= 25),
    (F, "a1 plus b1 equals the secret", lambda w: w.a1 + w.b1 == w.secret),
    (
        F,
        "Cy is the only player with a card above 13",
        lambda w: w.c3 > 13 and max(w.a3, w.b3) <= 13,
    ),
    (F, "The only even card in my row is a3", lambda w: w.a3 in EVEN and n(w.ana, EVEN) == 1),
    (
        F,
        "Ben has the most woody cards",
        lambda w: n(w.ben, WOODY) > max(n(w.ana, WOODY), n(w.cy, WOODY)),
    ),
    (F, "The lowest hidden card belongs to Cy", lambda w: w.c1 == min(w.hidden)),
    (F, "Ana's row has the highest total", lambda w: sum(w.ana) > max(sum(w.ben), sum(w.cy))),
    (F, "The secret is higher than every card in Ben's row", lambda w: w.secret > w.b3),
    (F, "The same player has the 3 and the 11", lambda w: any(3 in r and 11 in r for r in rows(w))),
    (F, "The 5 is in the same row as the 14", lambda w: any(5 in r and 14 in r for r in rows(w))),
    (F, "One of b1 and c1 is odd and the other is even", lambda w: w.b1 % 2 != w.c1 % 2),
    (
        F,
        "Of Ana and Cy, one has the 6 and the other has the 10",
        lambda w: (6 in w.ana and 10 in w.cy) or (6 in w.cy and 10 in w.ana),
    ),
    (F, "Unless Cy has the 9, the secret is red", lambda w: 9 in w.cy or w.secret in RED),
    (
        F,
        "Ben has the 13 only if the secret is woody",
        lambda w: 13 not in w.ben or w.secret in WOODY,
    ),
    (F, "c2 is even exactly when b2 is woody", lambda w: (w.c2 in EVEN) == (w.b2 in WOODY)),
    (
        F,
        "If I have the 3, then the secret must be above 8",
        lambda w: 3 not in w.ana or w.secret > 8,
    ),
    (F, "Is the secret flower herbaceous?", lambda w: w.secret in HERBACEOUS),
    (F, "Does Cy have anything lower than 5?", lambda w: w.c1 < 5),
    (G, "The card I just drew is a merlion", lambda w: w.a4.guardian == "merlion"),
    (G, "I'm holding at least one garuda", lambda w: k(w.ana, "garuda") >= 1),
    (G, "My second card is gold", lambda w: w.a2.colour == "gold"),
    (G, "a1 and a3 are the same colour", lambda w: w.a1.colour == w.a3.colour),
    (G, "My four cards are all different colours", lambda w: len({c.colour for c in w.ana}) == 4),
    (G, "There are exactly two kirins on the table", lambda w: k(w.table, "kirin") == 2),
    (G, "I have more blue cards than Ben does", lambda w: k(w.ana, "blue") > k(w.ben, "blue")),
    (G, "Ben and I have three merlions between us", lambda w: k(w.ana + w.ben, "merlion") == 3),
    (G, "I hold an even number of green cards", lambda w: k(w.ana, "green") % 2 == 0),
    (G, "a2 is my only red card", lambda w: w.a2.colour == "red" and k(w.ana, "red") == 1),
    (
        G,
        "The gold cheonyong is on the table",
        lambda w: any(c.guardian == "cheonyong" and c.colour == "gold" for c in w.table),
    ),
    (
        G,
        "t5 is a garuda unless a1 is blue",
        lambda w: w.t5.guardian == "garuda" or w.a1.colour == "blue",
    ),
    (
        G,
        "One of a3 and a4 is green, the other is gold",
        lambda w: {w.a3.colour, w.a4.colour} == {"green", "gold"},
    ),
    (G, "The win condition on a3 is pairs", lambda w: w.a3.condition == "pairs"),
    (G, "Do I have two or more cards with a Tokyo back?", lambda w: k(w.ana, "tokyo") >= 2),
]

TRICKY = [
    (F, "The secret isn't red or woody", lambda w: w.secret not in RED and w.secret not in WOODY),
    (F, "The secret is not both odd and red", lambda w: not (w.secret in ODD and w.secret in RED)),
    (F, "The secret is not odd, and red", lambda w: w.secret in EVEN and w.secret in RED),
    (
        F,
        "b2 is not even and woody",
        [lambda w: not (w.b2 in EVEN and w.b2 in WOODY), lambda w: w.b2 in ODD and w.b2 in WOODY],
    ),
    (F, "b3 is not only odd but also red", lambda w: w.b3 in ODD and w.b3 in RED),
    (F, "Not all of Cy's cards are even", lambda w: n(w.cy, EVEN) < 3),
    (F, "Not one of my cards is woody", lambda w: n(w.ana, WOODY) == 0),
    (
        F,
        "Everyone doesn't have a red card",
        [lambda w: n(w.hidden, RED) == 0, lambda w: not all(n(r, RED) for r in rows(w))],
    ),
    (
        F,
        "Both a2 and c2 aren't odd",
        [lambda w: w.a2 in EVEN and w.c2 in EVEN, lambda w: w.a2 in EVEN or w.c2 in EVEN],
    ),
    (F, "a2 and c2 aren't both odd", lambda w: w.a2 in EVEN or w.c2 in EVEN),
    (F, "Ben doesn't have both the 5 and the 10", lambda w: not (5 in w.ben and 10 in w.ben)),
    (F, "Cy doesn't have either the 3 or the 11", lambda w: 3 not in w.cy and 11 not in w.cy),
    (F, "Ben doesn't have the 6, and Cy doesn't either", lambda w: 6 not in w.ben + w.cy),
    (F, "Ana has no reds, and neither does Cy", lambda w: n(w.ana + w.cy, RED) == 0),
    (F, "Neither Ben nor Cy has only odd cards", lambda w: n(w.ben, ODD) < 3 and n(w.cy, ODD) < 3),
    (F, "I don't think the secret is woody", lambda w: w.secret not in WOODY),
    (F, "No, the secret is even", lambda w: w.secret in EVEN),
    (F, "There's no way Ben doesn't have a red", lambda w: n(w.ben, RED) > 0),
    (F, "Cy has no cards that aren't herbaceous", lambda w: n(w.cy, HERBACEOUS) == 3),
    (F, "Ben doesn't even have one even card", lambda w: n(w.ben, EVEN) == 0),
    (F, "Even Cy's highest card is below 11", lambda w: w.c3 < 11),
    (F, "b2 is above 6, and c2 is even higher", lambda w: w.c2 > w.b2 > 6),
    (F, "The secret is even and higher than b2", lambda w: w.secret in EVEN and w.secret > w.b2),
    (F, "Cy has an even number above 9", lambda w: any(c in EVEN and c > 9 for c in w.cy)),
    (F, "Cy has an even number of odd cards", lambda w: n(w.cy, ODD) % 2 == 0),
    (F, "Ben's only red card is the 12", lambda w: 12 in w.ben and n(w.ben, RED) == 1),
    (
        F,
        "Only Cy has only even cards",
        lambda w: [n(r, EVEN) == 3 for r in rows(w)] == [False, False, True],
    ),
    (
        F,
        "Ana has a red, and she's not the only one",
        lambda w: n(w.ana, RED) > 0 and n(w.ben + w.cy, RED) > 0,
    ),
    (F, "The secret is only red if b1 is odd", lambda w: w.secret not in RED or w.b1 in ODD),
    (F, "Only if Cy has the 10 is the secret odd", lambda w: w.secret not in ODD or 10 in w.cy),
    (F, "Of Ben's cards, just the last is woody", lambda w: w.b3 in WOODY and n(w.ben, WOODY) == 1),
    (F, "c2 is odd, just like a2", lambda w: w.c2 in ODD and w.a2 in ODD),
    (F, "All but one of Ben's cards are odd", lambda w: n(w.ben, ODD) == 2),
    (F, "Cy has nothing but woody cards", lambda w: n(w.cy, WOODY) == 3),
    (
        F,
        "All of my cards are odd or red",
        [
            lambda w: all(c in ODD or c in RED for c in w.ana),
            lambda w: n(w.ana, ODD) == 3 or n(w.ana, RED) == 3,
        ],
    ),
    (F, "Ben's cards are either all odd or all even", lambda w: n(w.ben, ODD) in (0, 3)),
    (F, "Cy has both odd and even cards", lambda w: n(w.cy, ODD) in (1, 2)),
    (F, "Ben and Cy each have exactly one red", lambda w: n(w.ben, RED) == 1 and n(w.cy, RED) == 1),
    (
        F,
        "Ben and Cy have at least two woody cards",
        [
            lambda w: n(w.ben, WOODY) >= 2 and n(w.cy, WOODY) >= 2,
            lambda w: n(w.ben + w.cy, WOODY) >= 2,
        ],
    ),
    (
        F,
        "The secret is higher than either of b1 and c1, but below 12",
        [lambda w: max(w.b1, w.c1) < w.secret < 12, lambda w: min(w.b1, w.c1) < w.secret < 12],
    ),
    (F, "The secret is not 3, 5, or 11", lambda w: w.secret not in (3, 5, 11)),
    (
        F,
        "The secret is odd, or red, and above 8",
        lambda w: (w.secret in ODD or w.secret in RED) and w.secret > 8,
    ),
    (F, "Ben, not Cy, has the 10", lambda w: 10 in w.ben),
    (F, "Ben has the 3 and 5 is the secret", lambda w: 3 in w.ben and w.secret == 5),
    (F, "Cy has 2 or 3 odd cards", lambda w: n(w.cy, ODD) >= 2),
    (
        F,
        "Ben has one red and two even cards",
        [
            lambda w: n(w.ben, RED) == 1 and n(w.ben, EVEN) == 2,
            lambda w: n(w.ben, RED) >= 1 and n(w.ben, EVEN) >= 2,
        ],
    ),
    (F, "b1 and c1 are 3 and 5 respectively", lambda w: w.b1 == 3 and w.c1 == 5),
    (F, "Ana has the 4, Ben the 10, and Cy neither", lambda w: 4 in w.ana and 10 in w.ben),
    (F, "a2 is woody but b2 isn't", lambda w: w.a2 in WOODY and w.b2 not in WOODY),
    (F, "Ben has a card over 12, and so does Cy", lambda w: w.b3 > 12 and w.c3 > 12),
    (F, "If b2 is odd, so is the secret", lambda w: w.b2 not in ODD or w.secret in ODD),
    (F, "If the secret isn't red, it's even", lambda w: w.secret in RED or w.secret in EVEN),
    (
        F,
        "Cy has exactly one red, and it's odd",
        lambda w: n(w.cy, RED) == 1 and any(c in RED and c in ODD for c in w.cy),
    ),
    (
        F,
        "b2 is lower than c2 and it is odd",
        [lambda w: w.b2 < w.c2 and w.b2 in ODD, lambda w: w.b2 < w.c2 and w.c2 in ODD],
    ),
    (F, "Ben's middle card is higher than mine", lambda w: w.b2 > w.a2),
    (
        F,
        "Whoever has the 5 doesn't have the 10",
        [
            lambda w: not any(5 in r and 10 in r for r in rows(w)),
            lambda w: any(5 in r and 10 not in r for r in rows(w)),
        ],
    ),
    (F, "Ben has no more odd cards than Cy", lambda w: n(w.ben, ODD) <= n(w.cy, ODD)),
    (F, "c3 is more than 3 higher than b2", lambda w: w.c3 - w.b2 > 3),
    (
        F,
        "The secret isn't odd unless Ben has a red",
        lambda w: w.secret in EVEN or n(w.ben, RED) > 0,
    ),
    (F, "Most of Cy's cards are woody", lambda w: n(w.cy, WOODY) >= 2),
    (G, "a1 isn't a red kirin", lambda w: not (w.a1.colour == "red" and w.a1.guardian == "kirin")),
    (
        G,
        "a2 is a merlion, but not the green one",
        lambda w: w.a2.guardian == "merlion" and w.a2.colour != "green",
    ),
    (G, "I have no garudas or kirins", lambda w: k(w.ana, "garuda") + k(w.ana, "kirin") == 0),
    (
        G,
        "a3 is a blue garuda or kirin",
        [
            lambda w: w.a3.colour == "blue" and w.a3.guardian in ("garuda", "kirin"),
            lambda w: (
                (w.a3.colour == "blue" and w.a3.guardian == "garuda") or w.a3.guardian == "kirin"
            ),
        ],
    ),
    (
        G,
        "a4 is either gold or a merlion, not both",
        lambda w: (w.a4.colour == "gold") != (w.a4.guardian == "merlion"),
    ),
    (
        G,
        "I only have reds and blues",
        [
            lambda w: k(w.ana, "red") + k(w.ana, "blue") == 4,
            lambda w: {c.colour for c in w.ana} == {"red", "blue"},
        ],
    ),
    (
        G,
        "None of my kirins is green",
        lambda w: not any(c.guardian == "kirin" and c.colour == "green" for c in w.ana),
    ),
    (G, "My cards aren't all the same colour", lambda w: len({c.colour for c in w.ana}) > 1),
    (
        G,
        "No two of my cards show the same guardian",
        lambda w: len({c.guardian for c in w.ana}) == 4,
    ),
    (
        G,
        "a1 is red, a2 blue, and a3 neither",
        lambda w: (
            w.a1.colour == "red" and w.a2.colour == "blue" and w.a3.colour not in ("red", "blue")
        ),
    ),
    (
        G,
        "I have a cheonyong and Ben doesn't",
        lambda w: k(w.ana, "cheonyong") > 0 and k(w.ben, "cheonyong") == 0,
    ),
    (
        G,
        "I have a merlion and it's gold",
        lambda w: any(c.guardian == "merlion" and c.colour == "gold" for c in w.ana),
    ),
    (
        G,
        "a1 and a2 are the same guardian but different colours",
        lambda w: w.a1.guardian == w.a2.guardian,
    ),
    (G, "All the garudas but one are on the table", lambda w: k(w.table, "garuda") == 3),
    (
        G,
        "Neither of us has the blue kirin",
        lambda w: not any(c.guardian == "kirin" and c.colour == "blue" for c in w.ana + w.ben),
    ),
]
