"""Answers, from words to sets of cards and back."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from cardsleuth.games.flower.deck import FlowerDeck, Question
from cardsleuth.model.cards import CardSet, card_set, highest, lowest, members
from cardsleuth.model.errors import ReadError, RuleError, did_you_mean, quoted
from cardsleuth.model.phrases import listed
from cardsleuth.reading.words import fold, is_range, only_number, ranges, words_of

COLOURS = frozenset(
    words_of(
        "black blue brown gold gray green grey lilac orange pink purple red violet white yellow"
    )
)


@dataclass(frozen=True, slots=True)
class Answer:
    """The cards that were named, and whether `not` stood before them."""

    named: CardSet
    negated: bool = False

    def cards(self, deck: FlowerDeck) -> CardSet:
        return deck.cards & ~self.named if self.negated else self.named

    def spelt(self, deck: FlowerDeck) -> str:
        if self == FORGOTTEN:
            return "?"
        named = spell(self.named, deck)
        return f"not {named}" if self.negated else named


FORGOTTEN = Answer(0, negated=True)
"""An answer that nobody remembers rules nothing out."""


def check_card(card: int, deck: FlowerDeck) -> int:
    if not 1 <= card <= len(deck):
        raise RuleError(
            f"There is no card {card}.", f"Type a number from 1 to {len(deck)}.", "no_such_card"
        )
    return card


def read_cards(words: Sequence[str], deck: FlowerDeck, example: str) -> list[int]:
    spans = ranges(words, example)
    for span in spans:
        check_card(span[0], deck)
        check_card(span[-1], deck)
    return [card for span in spans for card in span]


def read_question(words: Sequence[str], deck: FlowerDeck) -> Question:
    typed = "".join(words)
    for question in deck.questions:
        if "".join(words_of(question.name)) == typed:
            return question
    names = [question.name for question in deck.questions]
    raise ReadError(
        f"The deck has no question {quoted(' '.join(words))}.",
        f"{did_you_mean(typed, names)} Type {listed(names, 'or')}.",
        "no_such_question",
    )


def read_answer(words: Sequence[str], deck: FlowerDeck) -> Answer:
    if not words:
        raise ReadError("The answer is missing.", f"{_choices(deck)}", "missing")
    # A deck may name an answer 'not woody', so its names come first.
    if words[0] == "not" and len(words) > 1 and tuple(words) not in answer_names(deck):
        return Answer(_named_cards(words[1:], deck), negated=True)
    return Answer(_named_cards(words, deck))


def _named_cards(words: Sequence[str], deck: FlowerDeck) -> CardSet:
    meanings = answer_names(deck).get(tuple(words), {})
    if len(meanings) == 1:
        return next(iter(meanings))
    if meanings:
        choices = listed(map(quoted, meanings.values()), "or")
        raise ReadError(
            f"{quoted(' '.join(words))} is the name of several answers.",
            f"Type {choices}.",
            "ambiguous",
        )
    if "of" in words[1:]:
        at = len(words) - 1 - words[::-1].index("of")
        question = read_question(words[:at], deck)
        card = only_number(words[at + 1 :], f"{question.name} of 1")
        return question.answer_for(check_card(card, deck))[1]
    numbers = words[1:] if words[0] in ("card", "cards") else words
    if numbers and all(map(is_range, numbers)):
        return card_set(read_cards(numbers, deck, "13-16"))
    raise no_answer(words, deck)


def no_answer(words: Sequence[str], deck: FlowerDeck) -> ReadError:
    typed, unnamed = " ".join(words), _unnamed(deck)
    cause = f"{quoted(typed)} is not an answer."
    # 'green' is close to 'even', and never means it.
    colour = not COLOURS.isdisjoint(words)
    hint = "" if colour and unnamed else did_you_mean(typed, map(" ".join, answer_names(deck)))
    if hint or not unnamed:
        return ReadError(cause, f"{hint} {_choices(deck)}", "no_such_answer")
    in_play = "type 'colour N NAME' in 'play', or " if unnamed == "colour" else ""
    remedy = (
        f"This deck has no name for some answers to {unnamed}: type '{unnamed} of N', where N is "
        f"any card of that {unnamed}, or the numbers printed on the card. To name them, {in_play}"
        f"write the names in the {unnamed} column of your own deck: "
        "'cardsleuth deck new flower FILE'."
    )
    remedy = remedy if colour else f"{_choices(deck)} {remedy}"
    return ReadError(cause, remedy, "unnamed_answer", question=unnamed)


@lru_cache(maxsize=8)
def answer_names(deck: FlowerDeck) -> dict[tuple[str, ...], dict[CardSet, str]]:
    """What each name can mean, with a spelling that tells the meanings apart."""
    names: dict[tuple[str, ...], dict[CardSet, str]] = {}
    for question in deck.questions:
        for name, cards in question.answers:
            longer = f"{question.name} {name}"
            # What follows # cannot be typed in a record: such an answer is 'colour of 3'.
            for spelling in (name, longer) if words_of(name) and "#" not in name else ():
                names.setdefault(tuple(words_of(spelling)), {}).setdefault(
                    cards, f"{question.name} of {lowest(cards)}"
                )
    return names


def _choices(deck: FlowerDeck) -> str:
    names = [question.answers[0][0] for question in deck.questions[:3]]
    return f"Type an answer such as {listed(map(quoted, names), 'or')}, or the cards' numbers."


def _unnamed(deck: FlowerDeck) -> str:
    """The first question with answers that the deck knows only by a card, if there is one."""
    for question in deck.questions:
        if any(name == f"{question.name} of {lowest(cards)}" for name, cards in question.answers):
            return question.name
    return ""


def questions_with(cards: CardSet, deck: FlowerDeck) -> list[Question]:
    """The questions of which these cards are one answer."""
    return [q for q in deck.questions if any(cards == answer for _, answer in q.answers)]


@lru_cache(maxsize=1024)
def spell(cards: CardSet, deck: FlowerDeck) -> str:
    """The plainest words that a record reads as these cards."""
    numbers = members(cards)
    spellings = []
    for question in questions_with(cards, deck):
        name = question.answer_for(numbers[0])[0]
        longer = [f"{question.name} {name}", f"{question.name} of {numbers[0]}"]
        spellings += longer if name.isdigit() else [name, *longer]
    run = len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1
    plain = f"{numbers[0]}-{numbers[-1]}" if run else " ".join(map(str, numbers))
    for spelling in (*spellings, plain):
        try:
            if read_answer(words_of(spelling), deck) == Answer(cards):
                return spelling
        except (ReadError, RuleError):
            continue
    return f"cards {plain}"


def described(cards: CardSet, deck: FlowerDeck) -> str:
    """One of the deck's answers, in words that can follow 'is' whatever the deck calls it."""
    question = questions_with(cards, deck)[0]
    name, spelling = question.answer_for(lowest(cards))[0], spell(cards, deck)
    if spelling.startswith(f"{question.name} of "):
        return f"the {spelling}"
    if fold(name) in ("yes", "no", "y", "n", "true", "false"):
        return f"a {name} for {question.name}"
    if spelling == name and not is_range(words_of(name)[0]):
        return name
    first, last = lowest(cards), highest(cards)
    is_its_cards = words_of(name) == [f"{first}-{last}"] and cards.bit_count() == last - first + 1
    return f"{first} to {last}" if is_its_cards else f"{name} for {question.name}"
