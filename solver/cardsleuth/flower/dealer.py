"""The deal that a caller asks for; and a Flower game on it, which answers questions truthfully."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple, TypedDict

from cardsleuth.flower.bots import Outlook, Reasoning, fixed_cards
from cardsleuth.flower.deck import Answer, FlowerDeck
from cardsleuth.flower.notation import Ask, Flip, Grammar, Private, check_deal, with_need
from cardsleuth.flower.rules import CUSTOM, LEVELS, SECRET, Setup, setup_lines, standard_setup
from cardsleuth.flower.ties import Asked, mix
from cardsleuth.flower.view import FlowerView, view_of
from cardsleuth.flower.voice import spell_line
from cardsleuth.model.cards import CardSet, card_set, members
from cardsleuth.model.errors import ReadError, RuleError, one_of
from cardsleuth.model.phrases import counted
from cardsleuth.model.position import Out, Position, Within
from cardsleuth.records.decks import Deck
from cardsleuth.records.heading import deck_statement
from cardsleuth.records.record import Record, record_of
from cardsleuth.records.words import LETTERS, Seats, check_players
from cardsleuth.ruleset import Dealer

# The deal that a designer asks for, checked.


class Deal(NamedTuple):
    """`setup` is Flower's."""

    players: int
    setup: Setup | None


def chosen_deal(
    deck: Deck,
    *,
    level: str | None,
    players: int | None,
    rows: Sequence[int] | None,
    hands: Sequence[int] | None,
    need: int | None = None,
) -> Deal:
    if players is None:
        players = len(rows or hands or ()) or (3 if isinstance(deck, FlowerDeck) else 2)
    check_players(players)
    if isinstance(deck, FlowerDeck):
        return Deal(players, _setup(deck, level, players, rows, hands, need))
    refuse_options("Flower", {"level": level, "rows": rows, "hands": hands, "need": need})
    return Deal(players, None)


def refuse_options(other_game: str, options: dict[str, object]) -> None:
    for name, value in options.items():
        if value is not None:
            raise ReadError(f"'{name}' is only for {other_game}.", "Leave it out.", "usage")


def _setup(
    deck: FlowerDeck,
    level: str | None,
    players: int,
    rows: Sequence[int] | None,
    hands: Sequence[int] | None,
    need: int | None,
) -> Setup:
    level = "regular" if level is None else level.strip().lower()
    if level != CUSTOM:
        one_of(level, LEVELS, "level")
    if level == CUSTOM and not (rows and hands):
        raise RuleError(
            "A custom game needs 'rows' and 'hands', such as 5,5 and 3,2.", code="bad_deal"
        )
    for name, sizes in (("rows", rows), ("hands", hands)):
        if sizes is not None and len(sizes) != players:
            raise RuleError(
                f"There are {players} players, but '{name}' has {counted(len(sizes), 'number')}.",
                "Give one a seat.",
                "bad_deal",
            )
        if sizes and min(sizes) < 0:
            raise RuleError(
                f"'{name}' cannot hold {min(sizes)}.", "Type numbers of cards.", "bad_deal"
            )
    usual = standard_setup(level, players)
    setup = replace(usual, rows=tuple(rows or usual.rows), hands=tuple(hands or usual.hands))
    if need is not None:
        setup = with_need(setup, need)
    # A record of a named level cannot change what that level fixes.
    custom = replace(setup, level=CUSTOM)
    check_deal(custom, deck)
    return setup if setup == usual else custom


# The keywords with which a caller describes a deal.


class DealOptions(TypedDict, total=False):
    level: str | None
    players: int | None
    rows: Sequence[int] | None
    hands: Sequence[int] | None


def deal_of(deck: Deck, options: DealOptions, need: int | None = None) -> Deal:
    level, players = options.get("level"), options.get("players")
    rows, hands = options.get("rows"), options.get("hands")
    return chosen_deal(deck, level=level, players=players, rows=rows, hands=hands, need=need)


def check_keywords(function: str, options: Mapping[str, object], kind: type) -> None:
    """Python itself lets any keyword into `**options`, and a misspelt one would do nothing."""
    for name in options:
        if name not in kind.__annotations__:
            raise TypeError(f"{function}() got an unexpected keyword argument {name!r}")


# A Flower game whose deal is known: it answers questions, and shows each seat its side.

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
