"""A Flower game whose deal is known: it answers questions, and shows each seat its side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random

from cardsleuth.games.flower.answers import Answer
from cardsleuth.games.flower.deck import FlowerDeck
from cardsleuth.games.flower.grammar import Ask, Flip, Grammar
from cardsleuth.games.flower.private import Private
from cardsleuth.games.flower.rules import SECRET, Setup, setup_lines
from cardsleuth.games.flower.slips import spell_line
from cardsleuth.games.flower.view import FlowerView, view_of
from cardsleuth.model.cards import CardSet, card_set, members
from cardsleuth.model.clues import Out, Within
from cardsleuth.model.position import Position
from cardsleuth.reading.deck_line import deck_statement
from cardsleuth.reading.record import Record, record_of
from cardsleuth.reading.seats import LETTERS, Seats
from cardsleuth.strategy.dealt import Dealer
from cardsleuth.strategy.flower.thinking import Asked, Outlook, Reasoning, fixed_cards, mix

SEEDS = 2**62


def deal_flower(setup: Setup, deck: FlowerDeck, seed: int, number: int) -> "FlowerDealer":
    """The same cards as the kernel deals for this game of this seed."""
    pool, chance = members(deck.cards), mix(mix(seed % SEEDS, number), 0)
    drawn = [pool.pop(mix(chance, draw) % len(pool)) for draw in range(setup.cards)]
    world = [drawn[SECRET]]
    for slots in setup.row_slots:
        world += sorted(drawn[slot] for slot in slots)
    hands: list[list[int]] = [[] for _ in setup.hands]
    for card, seat in sorted(zip(drawn[len(world) :], setup.turn_order, strict=True)):
        hands[seat].append(card)
    return FlowerDealer(setup, deck, world, hands)


@dataclass
class FlowerDealer(Dealer[Outlook, Asked | int]):
    """A move is a question, or the card guessed. Nobody sees a guess until all are made.

    `moves` are the questions so far, and `flips` the slots turned up after each number of them.
    """

    setup: Setup
    deck: FlowerDeck
    world: Sequence[int]
    hands: Sequence[Sequence[int]]
    moves: list[Asked] = field(default_factory=list)
    guesses: list[int] = field(default_factory=list)
    flips: dict[int, list[int]] = field(default_factory=dict)

    @property
    def mover(self) -> int | None:
        if len(self.moves) < len(self.setup.turn_order):
            return self.setup.turn_order[len(self.moves)]
        return len(self.guesses) if len(self.guesses) < self.setup.players else None

    @property
    def right(self) -> int:
        return self.guesses.count(self.world[SECRET])

    @property
    def winners(self) -> Sequence[int]:
        won = self.mover is None and self.right >= self.setup.need
        return range(self.setup.players) if won else ()

    def legal(self) -> dict[str, Asked | int]:
        assert self.mover is not None
        if hand := self._hand(self.mover):
            slots = [*enumerate(self.setup.slot_names)][SECRET + 1 :]
            return {f"{card} {name}": (card, slot) for card in hand for slot, name in slots}
        return {f"guess {card}": card for card in members(self.deck.cards)}

    def play(self, move: Asked | int) -> None:
        if isinstance(move, int):
            self.guesses.append(move)
        else:
            self.moves.append(move)

    def knowledge(self, seat: int) -> Outlook:
        row, hand = self._row(seat), self._hand(seat)
        return Outlook(self.setup, self.deck, self.public(), seat, row, hand)

    def _row(self, seat: int) -> tuple[int, ...]:
        return tuple(self.world[slot] for slot in self.setup.row_slots[seat])

    def _hand(self, seat: int) -> list[int]:
        played = {card for card, _ in self.moves}
        return [card for card in self.hands[seat] if card not in played]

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

    def note_flips(self, reasoning: Reasoning, slips: float, rng: Random) -> None:
        """What the table would have turned up. A flip that it overlooks may be seen a turn later."""
        flipped = {SECRET}
        for turns in range(1, len(self.moves) + 1):
            seen = (
                slot for slot in fixed_cards(self.public(turns), reasoning) if slot not in flipped
            )
            self.flips[turns] = [slot for slot in seen if rng.random() >= slips]
            flipped.update(self.flips[turns])

    def view(self, seat: int) -> FlowerView:
        return view_of(self._record([seat]), LETTERS[seat])

    def record(self, _seat: int = 0, /) -> Record:
        return self._record(range(self.setup.players))

    def _record(self, seats: Sequence[int]) -> Record:
        """The game so far, with the private lines of these seats."""
        return record_of("\n".join(self._lines(seats)), "game", None, self.deck, None)

    def _lines(self, seats: Sequence[int]) -> Iterator[str]:
        grammar = Grammar(self.setup, Seats(self.setup.players), self.deck)
        yield from setup_lines(self.setup)
        yield deck_statement(self.deck)
        for seat in seats:
            if self._row(seat) or self.hands[seat]:
                yield spell_line(Private(seat, self._row(seat), tuple(self.hands[seat])), grammar)
        for turn, (card, slot) in enumerate(self.moves, 1):
            yield spell_line(Ask(card, slot, Answer(self._answer(card, slot))), grammar)
            yield from (
                spell_line(Flip(s, self.world[s]), grammar) for s in self.flips.get(turn, ())
            )
        if self.mover is None:
            yield f"guess {' '.join(map(str, self.guesses))}"
            yield f"secret {self.world[SECRET]}"
