"""What each Guardians statement tells. A slot is a physical card, so evidence follows it."""

from collections.abc import Iterator

from cardsleuth.games.guardians.deck import GuardiansDeck
from cardsleuth.games.guardians.grammar import Dealt, Played, Seen, Stated, Statement, Told
from cardsleuth.games.guardians.looks import ANY, Look
from cardsleuth.games.guardians.rules import Declare, Draw, Flip, Layout, Name
from cardsleuth.model.cards import CardSet
from cardsleuth.model.clues import Clue, Declared, Some, Within, clues_claimed


def clues_of(
    statement: Statement, layout: Layout, deck: GuardiansDeck, line: int
) -> Iterator[Clue]:
    """`layout` is as it stood before the statement."""
    for place, look in sightings(statement):
        slot = layout.card_at(place)
        if look.cards != ANY:
            yield Within(slot, look.cards, line)
    match statement:
        case Played(seat, Name(guardian), _, yes):
            yield from _heard(layout.face_out(seat), deck.sets["guardian"][guardian], yes, line)
        case Stated(claim):
            yield from clues_claimed(claim.formula, claim.words, ANY, line)
        case Told(places, guardian, yes):
            slots = tuple(map(layout.card_at, places))
            yield from _heard(slots, deck.sets["guardian"][guardian], yes, line)
        case Played(seat, Declare(place), _, yes):
            yield declaration(deck, layout.held(seat), layout.cards[place], yes, line)


def _heard(slots: tuple[int, ...], cards: CardSet, yes: bool, line: int) -> list[Clue]:
    return [Some(slots, cards, line)] if yes else [Within(s, ANY & ~cards, line) for s in slots]


def sightings(statement: Statement) -> list[tuple[str, Look]]:
    match statement:
        case Dealt(owner, looks):
            return [(f"{owner}{n}", look) for n, look in enumerate(looks, 1)]
        case Seen(place, look) | Played(_, Draw(place) | Flip(place), look):
            return [(place, look)]
    return []


def declaration(
    deck: GuardiansDeck, hand: tuple[int, ...], declared: int, met: bool = True, line: int = 0
) -> Declared:
    colours, conditions = (tuple(deck.sets[column].values()) for column in ("colour", "condition"))
    return Declared(hand, declared, met, colours, conditions, line)
