"""The ways to get one thing wrong in a Flower line."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import factorial

from cardsleuth.claims.reader import misworded
from cardsleuth.explain.voice import Slip
from cardsleuth.games.flower.answers import FORGOTTEN, Answer, described, questions_with
from cardsleuth.games.flower.clues import clues_of
from cardsleuth.games.flower.grammar import Ask, CardsOut, Flip, Grammar, Stated, Statement, Told
from cardsleuth.games.flower.private import Private
from cardsleuth.games.flower.rules import SECRET
from cardsleuth.games.flower.view import FlowerView
from cardsleuth.model.cards import CardSet, members
from cardsleuth.reading.seats import LETTERS

# Judgement, not measurement: answers are got wrong more often than slots or numbers are mistyped.
_ANSWER, _SLOT, _NUMBER, _UNSORTED = 2.0, 1.0, 1.0, 0.2


def slips_of(view: FlowerView, line: int) -> Iterator[Slip]:
    log, position = view.log, view.position
    entry = next(entry for entry in log.entries if entry.line == line)
    played = {e.statement.card for e in log.entries if isinstance(e.statement, Ask)}
    for weight, choices in _changes(entry.statement, log.grammar, played):
        for statement in choices:
            clues = clues_of(replace(entry, statement=statement), log.grammar)
            text = spell_line(statement, log.grammar)
            yield Slip(line, text, position.with_line(line, clues), weight / len(choices))


def added_lines(view: FlowerView) -> Iterator[Slip]:
    position = view.position
    stated = (entry.statement for entry in view.log.entries)
    # A claim about someone's highest card takes a row that is in order.
    ranked = {seat for said in stated if isinstance(said, Stated) for seat in said.claim.ranked}
    for seat, row in enumerate(view.setup.row_slots):
        if row in position.rows and seat not in ranked:
            loose = replace(position, rows=tuple(other for other in position.rows if other != row))
            # Each world then comes in every order, which is no evidence for this slip.
            yield Slip(None, f"unsorted {LETTERS[seat]}", loose, _UNSORTED / factorial(len(row)))


def _changes(
    old: Statement | Private, grammar: Grammar, played: set[int | None]
) -> Iterator[tuple[float, Sequence[Statement | Private]]]:
    """Each thing that the line could have wrong: its weight, and the lines with it changed."""
    deck = members(grammar.deck.cards)
    if isinstance(old, Ask | Told | Flip):
        slots = range(SECRET + (not isinstance(old, Told)), len(grammar.setup.slot_names))
        yield _SLOT, [replace(old, slot=slot) for slot in slots if slot != old.slot]
    if isinstance(old, Stated):
        for claims in misworded(old.claim, _kinds_of_word(grammar), grammar.claim):
            yield _NUMBER, [*map(Stated, claims)]
    if isinstance(old, Ask | Told) and old.answer != FORGOTTEN:
        answers = _other_answers(old.answer, grammar)
        yield _ANSWER, [replace(old, answer=answer) for answer in answers]
    if isinstance(old, Ask) and old.card is not None:
        yield _NUMBER, [replace(old, card=card) for card in deck if card not in played]
    if isinstance(old, Flip):
        yield _NUMBER, [replace(old, card=card) for card in deck if card != old.card]
    if isinstance(old, CardsOut):
        yield _NUMBER, [CardsOut(cards) for cards in _one_changed(old.cards, deck)]
    if isinstance(old, Private):
        yield _NUMBER, [replace(old, row=row) for row in _one_changed(old.row, deck)]
        yield _NUMBER, [replace(old, hand=hand) for hand in _one_changed(old.hand, deck)]


def _kinds_of_word(grammar: Grammar) -> Iterator[Sequence[str]]:
    deck = grammar.deck
    yield [*map(grammar.vocabulary().name, range(len(grammar.setup.slot_names)))]
    yield [seat.name or seat.label for seat in grammar.seats.all]
    yield [str(card) for card in members(deck.cards)]
    yield from ([described(cards, deck) for _, cards in q.answers] for q in deck.questions)


def _one_changed(cards: tuple[int, ...], deck: list[int]) -> Iterator[tuple[int, ...]]:
    for index in range(len(cards)):
        yield from ((*cards[:index], new, *cards[index + 1 :]) for new in deck if new not in cards)


def _other_answers(answer: Answer, grammar: Grammar) -> list[Answer]:
    sets = [cards for q in questions_with(answer.named, grammar.deck) for _, cards in q.answers]
    if answer.named.bit_count() == 1:
        sets += [1 << card for card in members(grammar.deck.cards)]
    elif not sets:
        # Numbers that are no answer may be one with a number mistyped, added or left out.
        every = (cards for question in grammar.deck.questions for _, cards in question.answers)
        sets = [cards for cards in every if _one_apart(cards, answer.named)]
    return [Answer(cards, answer.negated) for cards in dict.fromkeys(sets) if cards != answer.named]


def _one_apart(cards: CardSet, other: CardSet) -> bool:
    return max((cards & ~other).bit_count(), (other & ~cards).bit_count()) == 1


def spell_line(statement: Statement | Private, grammar: Grammar) -> str:
    """A line that tells something, as a record has it."""
    names = grammar.setup.slot_names
    match statement:
        case Ask(slot=slot, answer=answer) | Told(slot, answer):
            start = (statement.card or "?") if isinstance(statement, Ask) else "clue"
            return f"{start} {names[slot]} {answer.spelt(grammar.deck)}"
        case Stated(claim):
            return f"clue {claim.words}"
        case Flip(slot, card):
            return f"flip {names[slot]} {card}"
        case CardsOut(cards):
            return " ".join(["out", *map(str, cards)])
        case Private(seat, row, hand, asks):
            asked = {card: f":{name.replace(' ', '')}" for card, name in asks}
            held = [f"{card}{asked.get(card, '')}" for card in hand]
            parts = [*(["row", *row] if row else []), *(["hand", *held] if hand else [])]
            return " ".join(map(str, ["private", LETTERS[seat], *parts]))
    raise ValueError(statement)
