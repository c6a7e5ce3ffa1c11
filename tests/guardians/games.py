"""Random legal Guardians games, and brute force over them, sharing no code with the product."""

from collections import Counter
from dataclasses import dataclass, field

import cardsleuth

COLUMNS = ("guardian", "colour", "city", "condition")
SHAPES = {"same": [4], "different": [1, 1, 1, 1], "pairs": [2, 2]}


def random_deck(rng):
    """Colour may follow the guardian, cards may look alike, and names may have spaces."""
    guardians, cities = ["ox", "sea serpent", "owl", "yak"], ["hong kong", "lima", "oslo", "rome"]
    colours = ["teal", "rust", "sky-blue", "plum"]
    follows = rng.random() < 0.3
    backs = rng.sample(cities * 4, 16)
    rows = [
        (
            guardians[n % 4],
            colours[n % 4] if follows else rng.choice(colours),
            backs[n],
            rng.choice(list(SHAPES)),
        )
        for n in range(16)
    ]
    return cardsleuth.parse_deck("\n".join(map(",".join, [COLUMNS, *rows])))


def meets(faces, cards, condition):
    return sorted(Counter(faces[card][1] for card in cards).values()) == SHAPES[condition]


@dataclass
class Game:
    deck: object
    faces: list
    truth: list
    places: dict
    me: str
    lines: list = field(default_factory=list)
    flipped: set = field(default_factory=set)
    # What each line tells: (line, physical cards, a test of their identities).
    facts: list = field(default_factory=list)

    @property
    def text(self):
        return "\n".join(self.lines) + "\n"

    def view(self, at=None, text=None):
        return cardsleuth.take_view(
            cardsleuth.parse_record(text or self.text, deck=self.deck, at=at)
        )

    def hand(self, seat):
        return [place for place in sorted(self.places) if place[0] == seat]

    def fact(self, cards, test):
        self.facts.append((len(self.lines) + 1, tuple(cards), test))

    def worlds(self):
        """Every world, as each physical card's identity."""
        options = [
            [n for n in range(16) if all(test(n) for _, on, test in self.facts if on == (card,))]
            for card in range(16)
        ]
        worlds = [{}]
        for card in sorted(range(16), key=lambda card: (len(options[card]), options[card])):
            worlds = [w | {card: n} for w in worlds for n in options[card] if n not in w.values()]
        return [w for w in worlds if all(test(*map(w.get, on)) for _, on, test in self.facts)]


class Referee:
    def __init__(self, rng, players, deck, noted, table_noted):
        self.rng, self.noted, self.table_noted = rng, noted, table_noted
        self.seats = "abcde"[:players]
        names = [f"{seat}{n}" for seat in self.seats for n in (1, 2, 3)]
        names += [f"t{n + 1}" for n in range(16 - len(names))]
        places = {name: card for card, name in enumerate(names)}
        game = Game(
            deck, deck.table()[1:], rng.sample(range(16), 16), places, rng.choice(self.seats)
        )
        self.game, self.last, self.protected = game, None, ()
        game.lines += [f"game guardians {players}", f"me {game.me}"]
        for seat in self.seats:
            game.lines.append(f"hand {seat} " + " ".join(map(self.look, game.hand(seat))))
        game.lines.append("table " + " ".join(map(self.look, names[3 * players :])))

    def look(self, place):
        game, card = self.game, self.game.places[place]
        if self.rng.random() >= self.noted or (place[0] == "t" and not self.table_noted):
            return "?"
        front = place[0] != "t" and (place[0] == game.me) == (card in game.flipped)
        columns = (0, 1, 3) if front and not game.deck.stand_in else (0, 1) if front else (2,)
        seen = [game.faces[game.truth[card]][column] for column in columns]
        game.fact([card], lambda n: [game.faces[n][column] for column in columns] == seen)
        return "-".join(seen)

    def turn(self, seat, may_win, only_yes):
        """Plays one turn, and says whether the game goes on."""
        game, rng, places, faces = self.game, self.rng, self.game.places, self.game.faces
        spots = [place for place in sorted(places) if place[0] == "t"]
        spot = rng.choice([s for s in spots if places[s] != self.last] or spots)
        drawn = places[f"{seat}4"] = places.pop(spot)
        game.lines.append(f"{seat} draws {spot} {self.look(f'{seat}4')}")
        out = [places[p] for p in game.hand(seat) if places[p] not in game.flipped]
        guardian = (faces[game.truth[rng.choice(out)]] if only_yes else rng.choice(faces))[0]
        yes = any(faces[game.truth[card]][0] == guardian for card in out)
        game.fact(out, lambda *cards: any(faces[n][0] == guardian for n in cards) == yes)
        game.lines.append(f"{seat} names {guardian} {'yes' if yes else 'no'}")
        banned, self.protected = self.protected, ()
        declared = self.act(seat, banned, may_win) if yes else None
        if declared == "won":
            return False
        place = rng.choice([p for p in game.hand(seat) if places[p] not in (drawn, declared)])
        self.last = places[spot] = places[place]
        places[place] = places[f"{seat}4"]
        del places[f"{seat}4"]
        game.flipped.discard(self.last)
        game.lines.append(f"{seat} discards {place}")
        return True

    def act(self, seat, banned, may_win):
        game, rng, places, faces = self.game, self.rng, self.game.places, self.game.faces
        own = rng.choice(game.hand(seat))
        card, hand = places[own], [places[p] for p in game.hand(seat)]
        if rng.random() < 0.3:
            barred = {*game.flipped, *banned, *hand}
            other = rng.choice([p for p in sorted(places) if places[p] not in barred])
            self.protected = places[own], places[other] = places[other], card
            game.flipped.discard(card)
            game.lines.append(f"{seat} swaps {own} {other}")
            for place in (own, other):
                game.lines.append(f"seen {place} {self.look(place)}")
        elif card not in game.flipped:
            game.flipped.add(card)
            game.lines.append(f"{seat} flips {own} {self.look(own)}")
        else:

            def wins(*cards):
                return meets(faces, cards, faces[cards[hand.index(card)]][3])

            won = wins(*(game.truth[held] for held in hand))
            if may_win or not won:
                game.fact(hand, lambda *cards: wins(*cards) == won)
                game.lines.append(f"{seat} declares {own} {'yes' if won else 'no'}")
                game.flipped -= set(hand)
                return "won" if won else card
        return None


def play(
    rng, players, turns, deck=None, noted=1.0, table_noted=True, may_win=False, only_yes=False
):
    deck = deck or cardsleuth.built_in_deck("guardians")
    referee = Referee(rng, players, deck, noted, table_noted)
    for turn in range(turns):
        if not referee.turn(referee.seats[turn % players], may_win, only_yes):
            break
    return referee.game


def random_game(rng, least_noted=0.6):
    deck = random_deck(rng) if rng.random() < 0.6 else None
    noted = rng.choice([1, rng.uniform(least_noted, 1)])
    return play(rng, rng.randint(2, 5), rng.randint(0, 24), deck, noted, may_win=True)
