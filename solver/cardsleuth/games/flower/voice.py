"""The Secret Flower's words for explanations."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from cardsleuth.engines.count import count
from cardsleuth.explain.voice import Slip, Voice
from cardsleuth.games.flower.answers import described, questions_with, spell
from cardsleuth.games.flower.deck import rulebook
from cardsleuth.games.flower.grammar import Flip
from cardsleuth.games.flower.private import Private
from cardsleuth.games.flower.rules import SECRET
from cardsleuth.games.flower.slips import added_lines, slips_of, spell_line
from cardsleuth.games.flower.view import FlowerView
from cardsleuth.model.cards import CardSet, card_set, members, union
from cardsleuth.model.clues import Clue, Out, Within
from cardsleuth.model.phrases import counted, listed


class FlowerVoice(Voice):
    place_noun = "slot"
    view: FlowerView

    def __init__(self, view: FlowerView) -> None:
        super().__init__(view)
        self._statements = {entry.line: entry.statement for entry in view.log.entries}

    def place(self, slot: int) -> str:
        return "the Secret Flower" if slot == SECRET else self.places[slot]

    def named(self, cards: CardSet, last: str = "or") -> str:
        return listed(_runs(cards), last) or "nothing"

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
            who = "you" if own else self.view.seats.label(statement.seat)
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
        hands, label = self.view.setup.hands, self.view.seats.label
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
            return f"It takes {self.named(cards, 'and')} in one hand, but {label(seats[0])} has only {held}"
        both = self.named(outs[0].cards & outs[-1].cards, "and")
        return f"{both} would have been dealt to both {listed(map(label, seats))}"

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


def _runs(cards: CardSet) -> list[str]:
    parts = []
    for _, group in groupby(enumerate(members(cards)), lambda pair: pair[1] - pair[0]):
        run = [str(card) for _, card in group]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 3 else run
    return parts
