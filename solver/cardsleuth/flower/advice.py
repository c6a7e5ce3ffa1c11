"""Where a seat stands, and the greedy advice, which needs only the standard library."""

from fractions import Fraction
from functools import cached_property
from math import log2

from cardsleuth.advice import Advice, RankedMove
from cardsleuth.cards import CardSet, card_set, members, union
from cardsleuth.clues import Out
from cardsleuth.engines.count import count
from cardsleuth.engines.tally import Tally
from cardsleuth.errors import RuleError
from cardsleuth.flower.answers import questions_with, spell
from cardsleuth.flower.private import Private
from cardsleuth.flower.rules import SECRET
from cardsleuth.flower.view import FlowerView
from cardsleuth.text.phrases import counted, listed, percent
from cardsleuth.text.seats import LETTERS


class Standing:
    """One seat's row and hand, and what is open to all, when it is that seat's move."""

    def __init__(self, view: FlowerView, heard: tuple[int, CardSet] | None = None) -> None:
        """`heard` is a card and the answer that it got, which shows what that card asks."""
        setup = view._setup
        self.view, self.turn = view, view._log.turns
        self.guessing = self.turn == len(setup.turn_order)
        self.seat = self._seat()
        private = [e.statement for e in view._log.entries if isinstance(e.statement, Private)]
        slots = setup.row_slots[self.seat]
        self.row = {slot: card for p in private for slot, card in zip(slots, p.row, strict=False)}
        outs = [clue for clue in view.public._position.clues if isinstance(clue, Out)]
        self.out = union(out.cards for out in outs)
        self.played = union(out.cards for out in outs if out.holder is not None)
        self.hand: CardSet = card_set(card for p in private for card in p.hand) & ~self.played
        self._given = {card: name for p in private for card, name in p.asks}
        if heard and (questions := questions_with(heard[1], view.deck)):
            self._given[heard[0]] = questions[0].name
        self.asks = [self._given.get(card, name) for card, name in enumerate(view.deck._asks, 1)]
        if len(self.row) < len(slots) or not (self.hand or self.guessing):
            raise RuleError(
                f"Advice needs the row and the unplayed cards of {view._seats.label(self.seat)}. Add "
                f"a line such as 'private {LETTERS[self.seat]} row 2 7 14 hand 5 12'."
            )
        if not slots and len(setup.slot_names) == 1 and not self.guessing:
            raise RuleError("There is no Hidden card to ask about. Give some seat a row.")

    def _seat(self) -> int:
        view = self.view
        due = None if self.guessing else view._setup.turn_order[self.turn]
        if view._seat is None:
            raise RuleError(f"Advice is for one seat. Add '--seat {LETTERS[due or 0]}'.")
        if due not in (None, view._seat):
            raise RuleError(
                f"It is the turn of {view._seats.label(due or 0)}. Add that turn's line first, or ask "
                "for that seat."
            )
        return view._seat

    @property
    def moves(self) -> list[tuple[int, int]]:
        slots = range(SECRET + 1, self.view._position.slots)
        return [(card, slot) for card in members(self.hand) for slot in slots]

    def line(self, card: int, slot: int) -> str:
        return f"{card} {self.view._setup.slot_names[slot]}"

    @cached_property
    def _own(self) -> Tally:
        return count(self.view._position)

    @cached_property
    def _public(self) -> Tally:
        return count(self.view.public._position)

    @property
    def secret_odds(self) -> dict[int, Fraction]:
        return {card: Fraction(n, self._own.worlds) for card, n in self._own.slots[SECRET].items()}

    @property
    def notes(self) -> tuple[str, ...]:
        if self.guessing or not self.view.deck.stand_in:
            return ()
        assumed = [card for card in members(self.hand) if card not in self._given]
        if not assumed:
            return ("Your cards ask what you said. The others' questions are the stand-in's.",)
        questions = listed(f"{card} asks {self.asks[card - 1]}" for card in assumed)
        example = f"{assumed[0]}:{self.view.deck._questions[-1].name}"
        return (
            f"This uses the stand-in's questions: {questions}. If yours differ, say so in your "
            f"private line, as in 'hand {example}'.",
        )

    def _answers(self, card: int, slot: int) -> list[tuple[CardSet, Fraction, Fraction]]:
        """Each answer that can come: its cards, its chance to this seat, and to the table."""
        question = next(q for q in self.view.deck._questions if q.name == self.asks[card - 1])
        own = self._own.slots[slot]
        found = []
        for _, cards in question.answers:
            if mine := sum(own.get(other, 0) for other in members(cards)):
                table = self.table_chance(card, slot, cards)
                found.append((cards, Fraction(mine, self._own.worlds), table))
        return found

    def table_chance(self, card: int, slot: int, answer: CardSet) -> Fraction:
        """The answer's chance on open information, once the card played is seen."""
        public = self._public.slots[slot]
        theirs = sum(public.get(other, 0) for other in members(answer) if other != card)
        return Fraction(theirs, self._public.worlds - public.get(card, 0) or 1)

    def surprise(self, card: int, slot: int) -> float:
        """The bits that this seat expects the answer to give the table."""
        return -sum(float(own) * log2(table) for _, own, table in self._answers(card, slot)) + 0.0

    def reason(self, card: int, slot: int) -> str:
        answers, asks = self._answers(card, slot), f"Asks {self.asks[card - 1]}"
        (cards, _, table), deck = answers[0], self.view.deck
        if table == 1:
            return f"{asks}, which the table knows already."
        if len(answers) == 1:
            return f"{asks}. You know it is '{spell(cards, deck)}'; the table gives that {percent(table)}."
        left = self._public.possible[slot] & ~(1 << card)
        fixing = sum(own for cards, own, _ in answers if (cards & left).bit_count() == 1)
        fixes = f"; {percent(Fraction(fixing))} that it fixes the card" if fixing else ""
        worth = f"worth {self.surprise(card, slot):.1f} bits{fixes}"
        return f"{asks}. {counted(len(answers), 'answer')} can come, {worth}."

    def guess_reason(self, card: int) -> str:
        table = Fraction(self._public.slots[SECRET][card], self._public.worlds)
        return f"{percent(self.secret_odds[card])} from your seat; {percent(table)} on open information."

    def quick_advice(self) -> Advice:
        if self.guessing:
            public = self._public.slots[SECRET]
            ranks = {
                (f"guess {c}", self.guess_reason(c)): (float(p), public[c])
                for c, p in self.secret_odds.items()
            }
            note = "Guesses are ranked by their odds alone, not by what the others may guess."
        else:
            ranks = {
                (self.line(*m), self.reason(*m)): (round(self.surprise(*m), 9), 0)
                for m in self.moves
            }
            note = "This is the quick strategy: it ranks by what the table learns, and plays nothing out."
        order = sorted(ranks, key=lambda move: (-ranks[move][0], -ranks[move][1]))
        moves = (
            RankedMove(
                move[0], None, None, move[1], move != order[0] and ranks[move] == ranks[order[0]]
            )
            for move in order
        )
        return Advice(self.view, "greedy", tuple(moves), (note, *self.notes))
