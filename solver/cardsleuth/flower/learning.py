"""What each card asks is not public, so it is learnt from the games that are played."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from cardsleuth.flower.deck import FlowerDeck, Question, questions_with
from cardsleuth.flower.notation import Ask, Private
from cardsleuth.flower.record import Log
from cardsleuth.model.cards import lowest
from cardsleuth.model.errors import ReadError, quoted
from cardsleuth.records.decks import BUILT_IN, RULEBOOK
from cardsleuth.records.words import fold, kept_name

OWN_NAME = "my flower deck"


class Lesson(NamedTuple):
    """The `deck` with the cards that were `learnt`. For each that is `disputed`, it forgets both
    questions until it is told which is right.
    """

    deck: FlowerDeck
    learnt: dict[int, str]
    disputed: dict[int, tuple[str, str]]


def asks_shown(log: Log) -> dict[int, str]:
    """By card. An answer shows what was asked, and counts for more than a private line's word."""
    shown: dict[int, str] = {}
    for said in (entry.statement for entry in log.entries):
        if isinstance(said, Private):
            shown = dict(said.asks) | shown
        elif isinstance(said, Ask) and said.card:
            questions = questions_with(said.answer.cards(log.grammar.deck), log.grammar.deck)
            if len(questions) == 1:
                shown[said.card] = questions[0].name
    return shown


def is_same_box(one: FlowerDeck, other: FlowerDeck) -> bool:
    """Whether two real decks have the same cards, whatever their answers are called."""

    def parts(deck: FlowerDeck) -> dict[str, set[int]]:
        return {q.name: {cards for _, cards in q.answers} for q in deck.questions}

    return BUILT_IN not in (one.name, other.name) and parts(one) == parts(other)


def lesson(deck: FlowerDeck, shown: Mapping[int, str]) -> Lesson:
    known = dict(enumerate(deck.asks, 1))
    learnt = {card: name for card, name in sorted(shown.items()) if not known[card]}
    disputed = {
        card: (known[card], name)
        for card, name in sorted(shown.items())
        if known[card] not in ("", name)
    }
    return Lesson(asking(deck, learnt | dict.fromkeys(disputed, "")), learnt, disputed)


def asking(deck: FlowerDeck, asks: Mapping[int, str]) -> FlowerDeck:
    changed = tuple(asks.get(card, name) for card, name in enumerate(deck.asks, 1))
    return replace(_as_own(deck), asks=changed)


def named(deck: FlowerDeck, question: str, names: Mapping[int, str]) -> FlowerDeck:
    """The deck with new names for the answers that these cards give. An empty one names nothing."""
    if question not in (other.name for other in deck.questions):
        raise ReadError(f"The deck has no question {quoted(question)}.", code="no_such_question")
    old = deck.question(question)
    new = {old.answer_for(card)[1]: kept_name(name, folded=False) for card, name in names.items()}
    answers = tuple(
        (new.get(cards, name) or f"{question} of {lowest(cards)}", cards)
        for name, cards in old.answers
    )
    questions = tuple(Question(question, answers) if q is old else q for q in deck.questions)
    taken = [fold(name) for other in questions for name, _ in other.answers]
    for name in filter(None, new.values()):
        if taken.count(fold(name)) > 1:
            cause = f"{quoted(name)} would stand for two answers."
            raise ReadError(cause, "Give each its own name.", "twice")
        if not re.search(r"[^\W\d]", name) or re.search("[#?:]", name):
            cause = f"A record could not name the {question} {quoted(name)}."
            raise ReadError(cause, "Type a word, without #, ? or a colon.", "bad_cell")
    return replace(_as_own(deck), questions=questions)


def changed_alike(deck: FlowerDeck, old: FlowerDeck, new: FlowerDeck) -> FlowerDeck:
    """The deck with the change from `old` to `new`, but for what has been changed otherwise since."""
    if not is_same_box(deck, old):
        return deck
    cells = zip(deck.asks, old.asks, new.asks, strict=True)
    asks = tuple(becomes if now == was else now for now, was, becomes in cells)
    questions = new.questions if deck.questions == old.questions else deck.questions
    return replace(deck, asks=asks, questions=questions)


def _as_own(deck: FlowerDeck) -> FlowerDeck:
    return replace(deck, name=OWN_NAME) if deck.name in (RULEBOOK, BUILT_IN) else deck
