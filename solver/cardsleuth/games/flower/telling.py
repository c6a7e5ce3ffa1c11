"""Open Flower statements as sentences, with the players' names."""

from typing import assert_never

from cardsleuth.games.flower import grammar as said
from cardsleuth.games.flower.answers import FORGOTTEN, Answer, described, questions_with
from cardsleuth.games.flower.deck import FlowerDeck
from cardsleuth.games.flower.rules import SECRET
from cardsleuth.model.cards import members
from cardsleuth.model.phrases import capitalised, listed, ordinal


def sentence(grammar: said.Grammar, statement: said.Statement, turn: int) -> str:
    """`turn` is the one that a question takes."""
    seats = grammar.seats.all
    match statement:
        case said.Ask(card, slot, answer):
            order = grammar.setup.turn_order
            asker = seats[order[min(turn, len(order)) - 1]].called if order else "Somebody"
            played = f"{asker} played {'a card' if card is None else f'the {card}'}"
            if answer == FORGOTTEN:
                return f"{played} at {card_at(grammar, slot)}; nobody remembers the answer"
            return f"{played}: {card_at(grammar, slot)} {_being(answer, grammar.deck)}"
        case said.Flip(slot, card):
            return f"{card_at(grammar, slot)} was flipped: the {card}"
        case said.Told(slot, answer):
            return capitalised(f"{card_at(grammar, slot)} {_being(answer, grammar.deck)}")
        case said.Stated(claim):
            return capitalised(claim.words)
        case said.CardsOut(cards):
            return f"{listed(cards)} {'are' if cards[1:] else 'is'} out"
        case said.Unsorted(seat):
            return f"{seats[seat].called}'s row may be out of order"
        case said.NextTurn(number):
            return f"The next turn is turn {number}"
        case said.Guesses(cards):
            return listed(
                f"{seat.called} guessed {c}" for seat, c in zip(seats, cards, strict=True)
            )
        case said.Reveal(card):
            return f"The Secret Flower was the {card}"
        case _:
            assert_never(statement)


def card_at(grammar: said.Grammar, slot: int) -> str:
    if slot == SECRET:
        return "the Secret Flower"
    seat, row = next(pair for pair in enumerate(grammar.setup.row_slots) if slot in pair[1])
    which = f"{ordinal(row.index(slot) + 1)} " if row[1:] else ""
    return f"{grammar.seats.all[seat].called}'s {which}card"


def _being(answer: Answer, deck: FlowerDeck) -> str:
    verb = "is not" if answer.negated else "is"
    words = described(answer.named, deck) if questions_with(answer.named, deck) else ""
    # An answer with no name is known at the table by the numbers printed on it.
    named = words and not words.startswith("the ")
    return f"{verb} {words if named else listed(members(answer.named), 'or')}"
