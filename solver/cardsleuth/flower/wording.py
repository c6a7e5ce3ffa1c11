"""The Secret Flower's words for claims, and its open statements as sentences."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from typing import assert_never

from cardsleuth.claims.lexicon import DeckName, Vocabulary
from cardsleuth.flower import notation as said
from cardsleuth.flower.deck import (
    COLOUR,
    COLOURS,
    FORGOTTEN,
    Answer,
    FlowerDeck,
    described,
    no_answer,
    questions_with,
    shape_names,
)
from cardsleuth.model.cards import card_set, members
from cardsleuth.model.errors import ReadError
from cardsleuth.model.naming import Naming
from cardsleuth.model.phrases import capitalised, listed
from cardsleuth.records.words import is_range, ranges, words_of


@dataclass(frozen=True, eq=False)
class FlowerVocabulary(Vocabulary):
    numbered = True
    examples = (
        "b2 9",
        "secret is 7 or 9",
        "b1 is odd and not red",
        "a1 is lower than b1",
        "a1 is at most 4",
        "a1 and b1 have the same colour",
        "Ben has the 9",
        "Ana has no red",
        "Ben has exactly 2 odd",
        "Ben has more odd cards than Ana",
        "Ben's first card is odd",
        "nobody has 10",
        "16 is out",
        "Ben's row adds up to 27",
        "a1 + b1 > 8",
        "if a1 is 2 then secret is 10",
        "what can b1 be?",
        "where can the 9 be?",
        "why can't b1 be 7?",
        "can we flip b1?",
    )
    deck: FlowerDeck = field(kw_only=True)

    def names(self, words: Sequence[str]) -> Iterable[DeckName]:
        names, singular = _names(self.deck), (*words[:-1], words[-1].removesuffix("s"))
        if tuple(words) in names:
            return names[tuple(words)]
        return [name._replace(is_plural=True) for name in names.get(singular, ())]

    def known_words(self) -> Iterable[str]:
        return [*self.questions, *(words[0] for words in _names(self.deck))]

    def explain(self, word: str) -> ReadError | None:
        return no_answer([word], self.deck) if word in COLOURS and not self.names([word]) else None


@lru_cache(maxsize=8)
def _names(deck: FlowerDeck) -> dict[tuple[str, ...], list[DeckName]]:
    """A number or a range is among them only where it means other cards than its own."""
    names: dict[tuple[str, ...], list[DeckName]] = {}
    links = (["of"], ["of", "the"], ["of", "card"], ["as"], ["as", "the"])
    for question in deck.questions:
        asked = words_of(question.name)
        for answer, cards in question.answers:
            said, spellings = words_of(answer) if "#" not in answer else [], []
            if said and not _is_its_cards(said, cards):
                spellings += [said, [*said, "for", *asked], [*asked, *said], [*said, *asked]]
            if question.name == COLOUR:
                spellings += map(list, shape_names(cards, deck))
            for card, link in product(map(str, members(cards)), links):
                spellings.append([*(["same"] if link[0] == "as" else []), *asked, *link, card])
            for spelling in dict.fromkeys(map(tuple, spellings)):
                names.setdefault(spelling, []).append(
                    DeckName(cards, described(cards, deck), question.name)
                )
    return names


def _is_its_cards(words: Sequence[str], cards: int) -> bool:
    if words[1:] or not is_range(words[0]) or len(words[0]) > 5:
        return False
    low, _, high = words[0].partition("-")
    return int(low) <= int(high or low) < 64 and card_set(ranges(words, "")[0]) == cards


# Open Flower statements as sentences, with the players' names.


def sentence(grammar: said.Grammar, statement: said.Statement, turn: int, you: int | None) -> str:
    """`turn` is the one that a question takes."""
    seats, places = grammar.seats.all, grammar.setup.slot_names
    naming = Naming.among(seats, places, you)
    called = ["you" if number == you else seat.called for number, seat in enumerate(seats)]
    match statement:
        case said.Ask(card, slot, answer):
            order = grammar.setup.turn_order
            asker = called[order[min(turn, len(order)) - 1]] if order else "Somebody"
            played = f"{capitalised(asker)} played {'a card' if card is None else f'the {card}'}"
            if answer == FORGOTTEN:
                return f"{played} at {naming.card(places[slot])}; nobody remembers the answer"
            return f"{played}: {naming.card(places[slot])} {_being(answer, grammar.deck)}"
        case said.Flip(slot, card):
            return capitalised(f"{naming.card(places[slot])} was flipped: the {card}")
        case said.Told(slot, answer):
            being = _being(answer, grammar.deck, by_shape=True)
            return capitalised(f"{naming.card(places[slot])} {being}")
        case said.Stated(claim):
            return capitalised(claim.words)
        case said.CardsOut(cards):
            return f"{listed(cards)} {'are' if cards[1:] else 'is'} out"
        case said.Unsorted(seat):
            return f"{seats[seat].called}'s row may be out of order"
        case said.NextTurn(number):
            return f"The next turn is turn {number}"
        case said.Guesses(cards):
            return capitalised(listed(map("{} guessed {}".format, called, cards)))
        case said.Reveal(card):
            return f"The Secret Flower was the {card}"
        case _:
            assert_never(statement)


def _being(answer: Answer, deck: FlowerDeck, *, by_shape: bool = False) -> str:
    verb = "is not" if answer.negated else "is"
    words = described(answer.named, deck) if questions_with(answer.named, deck) else ""
    # An answer with no name is known at the table by the numbers printed on it.
    by_numbers = words.startswith("the ") or (answer.named in deck.unnamed_colours and not by_shape)
    named = words and not by_numbers
    return f"{verb} {words if named else listed(members(answer.named), 'or')}"
