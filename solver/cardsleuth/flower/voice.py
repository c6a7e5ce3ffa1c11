"""The Secret Flower's words for explanations, and the ways to get one thing wrong in a line."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from math import factorial

from cardsleuth.claims.reader import misworded
from cardsleuth.engines.count import count
from cardsleuth.explain.voice import Slip, Voice
from cardsleuth.flower.deck import FORGOTTEN, Answer, described, questions_with, rulebook, spell
from cardsleuth.flower.notation import (
    Ask,
    CardsOut,
    Flip,
    Grammar,
    Private,
    Stated,
    Statement,
    Told,
)
from cardsleuth.flower.record import clues_of
from cardsleuth.flower.rules import SECRET
from cardsleuth.flower.view import FlowerView
from cardsleuth.model.cards import CardSet, card_set, members, union
from cardsleuth.model.phrases import counted, listed, runs
from cardsleuth.model.position import Clue, Out, Within
from cardsleuth.records.words import LETTERS

# The ways to get one thing wrong in a Flower line.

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
    yield [seat.called for seat in grammar.seats.all]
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


class FlowerVoice(Voice):
    view: FlowerView

    def __init__(self, view: FlowerView) -> None:
        super().__init__(view)
        self._statements = {entry.line: entry.statement for entry in view.log.entries}

    def named(self, cards: CardSet, last: str = "or") -> str:
        return listed(runs(members(cards)), last) or "nothing"

    def told(self, clue: Within) -> str:
        statement, deck = self._statements.get(clue.line), self.view.deck
        if isinstance(statement, Flip):
            return f"was flipped as {statement.card}"
        others = deck.cards & ~clue.cards
        for cards, be, have in ((clue.cards, "is", "has"), (others, "is not", "does not have")):
            if questions_with(cards, deck):
                answer = described(cards, deck)
                return f"{have if answer.startswith('the ') or ' for ' in answer else be} {answer}"
        return f"is {self.cards(clue.cards).replace('anything but', 'not')}"

    def gone(self, outs: Sequence[Out], cards: CardSet) -> str:
        clauses = []
        for (_, one, several), same in groupby(sorted(outs, key=self._kind), self._kind):
            if some := union(out.cards for out in same) & cards:
                verb = several if some.bit_count() > 1 else one
                clauses.append(f"{self.named(some, 'and')} {verb}")
        return ", and ".join(clauses)

    def _kind(self, out: Out) -> tuple[int, str, str]:
        """Its place in the sentence, and what is said of one card and of several."""
        statement = self._statements[out.line]
        if isinstance(statement, Private):
            own = statement.seat == self.view.seat
            who = "you" if own else self.view.seats.all[statement.seat].called
            return (
                2,
                f"was dealt to {who} as a Question card",
                f"were dealt to {who} as Question cards",
            )
        if out.holder is None:
            return 1, "is out", "are out"
        return 0, "has been played", "have been played"

    def remedy(self, line: int) -> str:
        statement = self._statements[line]
        if not isinstance(statement, Private):
            return ""
        rising, log = tuple(sorted(set(statement.row))), self.view.log
        if len(rising) < len(statement.row) or rising == statement.row:
            return ""
        if log.grammar.setup.row_slots[statement.seat] not in self.view.position.rows:
            return ""
        mended = spell_line(replace(statement, row=rising), log.grammar)
        return f"A row rises from left to right. If only the order is mistyped, type '{mended}'."

    def misdealt(self, outs: Sequence[Out]) -> str:
        hands, called = self.view.setup.hands, [seat.called for seat in self.view.seats.all]
        holders = {out.holder for out in outs}
        cards = union(out.cards for out in outs)
        if cards.bit_count() > sum(hands):
            return (
                f"{self.named(cards, 'and')} would all be Question cards, but the game has only "
                f"{sum(hands)}"
            )
        seats = sorted(seat for seat in holders if seat is not None)
        if len(seats) == 1:
            held = counted(hands[seats[0]], "Question card")
            return f"It takes {self.named(cards, 'and')} in one hand, but {called[seats[0]]} has only {held}"
        both = self.named(outs[0].cards & outs[-1].cards, "and")
        return f"{both} would have been dealt to both {listed(called[seat] for seat in seats)}"

    def doubts_deck(self) -> bool:
        """Not if it parts the cards as the rulebook does, under the rulebook's names."""
        return self.view.deck.questions != rulebook().questions

    def slot(self, word: str) -> int:
        return self.view.log.grammar.slot(word)

    def wanted(self) -> list[int]:
        return [SECRET]

    def worth_fixing(self) -> list[int]:
        return [slot for slot in self.places if slot not in self.view.flipped]

    def announced(self) -> list[Within]:
        flips = self.view.legal_flips(count(self.view.open_position).possible)
        return [Within(self.view.slots[slot], 1 << card) for slot, card in flips.items()]

    def not_held(self, cards: CardSet) -> str:
        cards &= union(clue.cards for clue in self.view.position.clues if isinstance(clue, Out))
        if not cards:
            return ""
        are = "are Question cards" if cards.bit_count() > 1 else "is a Question card"
        return f"The {self.named(cards, 'and')} {are}, and 'has' is about Hidden cards only."

    def settling(self, slot: int) -> dict[str, int]:
        counts = count(self.view.position).slots[slot]
        return {
            question.name: sum(
                worlds
                for card, worlds in counts.items()
                if (question.answer_for(card)[1] & card_set(counts)).bit_count() == 1
            )
            for question in self.view.deck.questions
        }

    def may_flip(self, claim: Within, open_to_all: bool) -> bool | None:
        face_down = claim.slot != SECRET and claim.slot not in self.view.flipped
        return open_to_all if face_down and claim.cards.bit_count() == 1 else None

    def slips(self, line: int) -> Iterator[Slip]:
        return slips_of(self.view, line)

    def possible_clues(self) -> Iterator[tuple[str, Sequence[Clue]]]:
        deck = self.view.deck
        answers = dict.fromkeys(cards for q in deck.questions for _, cards in q.answers)
        for slot, name in list(self.places.items())[SECRET + 1 :]:
            yield from ((f"clue {name} {spell(c, deck)}", [Within(slot, c)]) for c in answers)
        yield from ((f"out {card}", [Out(1 << card)]) for card in members(deck.cards))

    def slips_elsewhere(self, conflict: Sequence[int]) -> Iterator[Slip]:
        return added_lines(self.view)
