"""A Flower game whose deal is known: it answers questions, and shows each seat its side."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from cardsleuth.games.flower.answers import Answer
from cardsleuth.games.flower.deck import FlowerDeck
from cardsleuth.games.flower.grammar import Ask, Flip, Grammar
from cardsleuth.games.flower.private import Private
from cardsleuth.games.flower.rules import SECRET, Setup, setup_lines
from cardsleuth.games.flower.slips import spell_line
from cardsleuth.games.flower.view import FlowerView, view_of
from cardsleuth.model.cards import CardSet, card_set
from cardsleuth.model.clues import Out, Within
from cardsleuth.model.errors import LimitError
from cardsleuth.model.position import Position
from cardsleuth.reading.deck_line import deck_statement
from cardsleuth.reading.record import record_of
from cardsleuth.reading.seats import LETTERS, Seats
from cardsleuth.strategy.flower.ending import guess_by
from cardsleuth.strategy.flower.plan import planned
from cardsleuth.strategy.flower.thinking import Question, Thinker, fixed_cards
from cardsleuth.strategy.match import Reasoning


@dataclass
class DealtGame:
    """`flips` holds the slots that were turned up after each number of turns."""

    setup: Setup
    deck: FlowerDeck
    world: Sequence[int]
    hands: Sequence[Sequence[int]]
    number: int = 0
    moves: list[Question] = field(default_factory=list)
    flips: dict[int, list[int]] = field(default_factory=dict)
    guesses: list[int] = field(default_factory=list)

    def row(self, seat: int) -> tuple[int, ...]:
        return tuple(self.world[slot] for slot in self.setup.row_slots[seat])

    def hand(self, seat: int) -> list[int]:
        played = {card for card, _ in self.moves}
        return [card for card in self.hands[seat] if card not in played]

    def questions(self, seat: int) -> list[Question]:
        return [
            (card, slot) for card in self.hand(seat) for slot in range(SECRET + 1, len(self.world))
        ]

    def _answer(self, card: int, slot: int) -> CardSet:
        return self.deck.question(self.deck.asks[card - 1]).answer_for(self.world[slot])[1]

    def public(self, turns: int | None = None) -> Position:
        """Flips are left out: they show nothing that was not known."""
        moves = self.moves[:turns]
        told = (Within(slot, self._answer(card, slot)) for card, slot in moves)
        rows = tuple(row for row in self.setup.row_slots if row[1:])
        return Position(
            self.deck.cards,
            len(self.world),
            rows,
            clues=(Out(card_set(c for c, _ in moves)), *told),
        )

    def thinker(self, seat: int, reasoning: Reasoning) -> Thinker:
        row = (Within(slot, 1 << self.world[slot]) for slot in self.setup.row_slots[seat])
        public = self.public()
        return Thinker(reasoning, public, public.plus(Out(card_set(self.hands[seat])), *row))

    def planned_guess(self, seat: int) -> int:
        """A seat that holds its whole list, or has too many worlds to plan for, goes by its favourite."""
        card = None
        with suppress(LimitError):
            card = guess_by(planned(self.public(), self.setup)[1][seat], self.row(seat))
        return card or self.thinker(seat, "exact").favourites()[0]

    def note_flips(self, reasoning: Reasoning, slips: float, rng: Random) -> None:
        """What the table would have turned up. A flip that it overlooks may be seen a turn later."""
        flipped = {SECRET}
        for turns in range(1, len(self.moves) + 1):
            seen = (
                slot for slot in fixed_cards(self.public(turns), reasoning) if slot not in flipped
            )
            self.flips[turns] = [slot for slot in seen if rng.random() >= slips]
            flipped.update(self.flips[turns])

    @property
    def right(self) -> int:
        return self.guesses.count(self.world[SECRET])

    def text(self, seats: Sequence[int]) -> str:
        """The game so far, with the private lines of these seats."""
        return "".join(f"{line}\n" for line in self._lines(seats))

    def _lines(self, seats: Sequence[int]) -> Iterator[str]:
        grammar = Grammar(self.setup, Seats(self.setup.players), self.deck)
        yield from setup_lines(self.setup)
        yield deck_statement(self.deck)
        for seat in seats:
            if self.row(seat) or self.hands[seat]:
                yield spell_line(Private(seat, self.row(seat), tuple(self.hands[seat])), grammar)
        for turn, (card, slot) in enumerate(self.moves, 1):
            yield spell_line(Ask(card, slot, Answer(self._answer(card, slot))), grammar)
            yield from (
                spell_line(Flip(s, self.world[s]), grammar) for s in self.flips.get(turn, ())
            )
        if self.guesses:
            yield f"guess {' '.join(map(str, self.guesses))}"
            yield f"secret {self.world[SECRET]}"

    def view(self, seat: int) -> FlowerView:
        return view_of(record_of(self.text([seat]), "game", None, self.deck, None), LETTERS[seat])
