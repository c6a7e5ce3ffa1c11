"""What each Flower statement tells."""

from collections.abc import Iterator

from cardsleuth.games.flower.grammar import Ask, CardsOut, Flip, Grammar, Stated, Told
from cardsleuth.games.flower.private import Private
from cardsleuth.games.flower.record import Entry, Log
from cardsleuth.model.cards import card_set
from cardsleuth.model.clues import Clue, Out, Within, clues_claimed
from cardsleuth.model.position import Position


def position_of(log: Log) -> Position:
    setup = log.grammar.setup
    unsorted = log.grammar.unsorted
    return Position(
        cards=log.grammar.deck.cards,
        slots=len(setup.slot_names),
        rows=tuple(
            row for seat, row in enumerate(setup.row_slots) if seat not in unsorted and len(row) > 1
        ),
        hands=setup.hands,
        clues=tuple(clue for entry in log.entries for clue in clues_of(entry, log.grammar)),
    )


def clues_of(entry: Entry, grammar: Grammar) -> Iterator[Clue]:
    line = entry.line
    match entry.statement:
        case Ask(card, slot, answer):
            if card is not None:
                yield Out(1 << card, line, holder=grammar.setup.turn_order[entry.turn - 1])
            yield Within(slot, answer.cards(grammar.deck), line)
        case Told(slot, answer):
            yield Within(slot, answer.cards(grammar.deck), line)
        case Stated(claim):
            yield from clues_claimed(claim.formula, claim.words, grammar.deck.cards, line)
        case Flip(slot, card):
            yield Within(slot, 1 << card, line)
        case CardsOut(cards):
            yield Out(card_set(cards), line)
        case Private(seat, row, hand):
            for slot, card in zip(grammar.setup.row_slots[seat], row, strict=False):
                yield Within(slot, 1 << card, line)
            if hand:
                yield Out(card_set(hand), line, holder=seat)
