"""What each Guardians statement tells. A slot is a physical card, so evidence follows it."""

from collections.abc import Iterator, Sequence

from cardsleuth.games.guardians.deck import TO_WIN, GuardiansDeck
from cardsleuth.games.guardians.looks import ANY, Look
from cardsleuth.games.guardians.rules import UNNOTED, Declare, Draw, Flip, Layout, Name
from cardsleuth.games.guardians.statements import (
    Dealt,
    Elsewhere,
    Played,
    Seen,
    Stated,
    Statement,
    Told,
)
from cardsleuth.model.cards import CardSet
from cardsleuth.model.clues import Clue, Declared, Some, Within, clues_claimed
from cardsleuth.model.formulas import among
from cardsleuth.model.phrases import listed


def clues_of(
    statement: Statement, layout: Layout, deck: GuardiansDeck, me: int, line: int
) -> Iterator[Clue]:
    """`layout` is as it stood before the statement."""
    for place, look in sightings(statement):
        slot = layout.card_at(place)
        if look.cards != ANY:
            yield Within(slot, look.cards, line)
    match statement:
        case Played(seat) if seat in layout.unsure:
            pass
        case Played(seat, Name(guardian), _, bool(yes)) if guardian != UNNOTED:
            yield from _heard(layout.face_out(seat), deck.sets["guardian"][guardian], yes, line)
        case Elsewhere(looks):
            yield from _not_mine(looks, layout.held(me), line)
        case Stated(claim):
            yield from clues_claimed(claim.formula, claim.words, ANY, line)
        case Told(places, guardian, yes):
            slots = tuple(map(layout.card_at, places))
            yield from _heard(slots, deck.sets["guardian"][guardian], yes, line)
        case Played(seat, Declare(place), _, bool(yes)) if not deck.lacking(TO_WIN):
            yield declaration(deck, layout.held(seat), layout.cards[place], yes, line)


def _heard(slots: tuple[int, ...], cards: CardSet, yes: bool, line: int) -> list[Clue]:
    return [Some(slots, cards, line)] if yes else [Within(s, ANY & ~cards, line) for s in slots]


def _not_mine(looks: Sequence[Look], hand: tuple[int, ...], line: int) -> Iterator[Clue]:
    """By Hall's theorem: every group of the looks must be left as many cards as it has looks."""
    sets = [look.cards for look in looks]
    groups = dict.fromkeys(sets)
    for group in (waiting := list(groups)):
        for wider in (group | cards for cards in sets if cards & group):
            if wider not in groups:
                groups[wider] = None
                waiting.append(wider)
    for group in groups:
        inside = [look for look in looks if not look.cards & ~group]
        spare = group.bit_count() - len(inside)
        if spare < len(hand):
            words = (
                f"with {listed(inside)} seen elsewhere, you hold at most {spare} more of that kind"
            )
            yield from clues_claimed(among(hand, group, 0, spare), words, ANY, line)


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
