"""Random deals of each game, with every clue that could be told of them."""

from random import Random

from cardsleuth.games.flower.answers import spell
from cardsleuth.games.flower.deck import FlowerDeck
from cardsleuth.games.flower.rules import SECRET, Setup, setup_lines
from cardsleuth.games.guardians.deck import CARDS, GuardiansDeck
from cardsleuth.games.guardians.looks import ANY, Look, looks_of
from cardsleuth.games.guardians.rules import HAND, TABLE, dealt_places
from cardsleuth.model.cards import card_set
from cardsleuth.model.clues import Clue, Out, Some, Within
from cardsleuth.model.position import Position
from cardsleuth.puzzles.generate import Draft
from cardsleuth.reading.seats import LETTERS
from cardsleuth.reading.words import words_of

_NAMINGS = 45


def flower_draft(setup: Setup, deck: FlowerDeck, rng: Random) -> Draft:
    """Every Question card is out: else the Secret Flower could change places with one."""
    cards = rng.sample(range(1, len(deck) + 1), len(deck))
    world = [cards.pop()]
    for size in setup.rows:
        world += sorted(cards.pop() for _ in range(size))
    clues: dict[str, list[Clue]] = {}
    for slot, name in list(enumerate(setup.slot_names))[SECRET + 1 :]:
        for question in (question for question in deck.questions if question.name in deck.asks):
            answer = question.answer_for(world[slot])[1]
            clues[f"clue {name} {spell(answer, deck)}"] = [Within(slot, answer)]
    rows = tuple(row for row in setup.row_slots if len(row) > 1)
    position = Position(deck.cards, len(world), rows, setup.hands, (Out(card_set(cards)),))
    lines = setup_lines(setup) + [" ".join(["out", *map(str, sorted(cards))])] * bool(cards)
    return Draft(lines, position, dict(clues), tuple(world), [SECRET])


def guardians_draft(players: int, deck: GuardiansDeck, rng: Random) -> Draft:
    """All that seat a sees of the deal, and answers about cards whose fronts it cannot see."""
    world, places = tuple(rng.sample(range(CARDS), CARDS)), dealt_places(players)
    unseen = [slot for slot, place in enumerate(places) if place[0] in ("a", TABLE)]
    lines, seen = [f"game guardians {players}"], []
    for owner in (*LETTERS[:players], TABLE):
        looks = []
        for slot in (slot for slot, place in enumerate(places) if place[0] == owner):
            card = deck.faces[world[slot]]
            looks.append(str(Look((card.city,) if slot in unseen else deck.front(card))))
            seen.append(Within(slot, looks_of(deck).one(words_of(looks[-1])).cards))
        lines.append(" ".join(["table" if owner == TABLE else f"hand {owner}", *looks]))
    clues: dict[str, list[Clue]] = {}
    # Some deals get few noes, which give too much away for the harder tiers.
    share_of_noes = rng.choice((0.1, 0.4, 1))
    for _ in range(_NAMINGS):
        slots = sorted(rng.sample(unseen, rng.randint(2, HAND + 1)))
        guardian, cards = rng.choice(list(deck.sets["guardian"].items()))
        said = " ".join(["clue", *(places[slot] for slot in slots), guardian])
        if (yes := Some(tuple(slots), cards)).holds(world):
            clues[f"{said} yes"] = [yes]
        elif rng.random() < share_of_noes:
            clues[f"{said} no"] = [Within(slot, ANY & ~cards) for slot in slots]
    return Draft(lines, Position(ANY, CARDS, clues=tuple(seen)), dict(clues), world, range(HAND))
