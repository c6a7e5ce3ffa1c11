"""A Guardians game whose deal is known. It answers truthfully, and writes each seat's record."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache, partial, reduce
from itertools import repeat
from operator import and_
from random import Random
from typing import NamedTuple

from cardsleuth.guardians.bots import Knowledge, greedy_move, narrowed
from cardsleuth.guardians.deck import ANY, CARDS, Card, GuardiansDeck, Look
from cardsleuth.guardians.notation import Dealt, Played, Seen, Statement, spell
from cardsleuth.guardians.record import declaration, read_log
from cardsleuth.guardians.rules import (
    TABLE,
    UNNOTED,
    Declare,
    Flip,
    Layout,
    Move,
    Name,
    Swap,
    TurnStep,
    spell_move,
)
from cardsleuth.guardians.view import GuardiansView, view_of_log
from cardsleuth.model.position import Joint, Some, World
from cardsleuth.records.heading import deck_statement
from cardsleuth.records.record import Record, record_of
from cardsleuth.records.words import LETTERS
from cardsleuth.ruleset import Dealer

# A dealt game's record, written from what one seat sees and hears.


class Transcript:
    def __init__(
        self, deck: GuardiansDeck, players: int, seat: int, look: Callable[[Layout, int, str], Look]
    ) -> None:
        """`look` gives the side of the card at a place that faces a seat."""
        self._seat, self._look, self._moves = seat, look, 0
        self._layout = layout = Layout(players)
        self._lines = [f"game guardians {players}", deck_statement(deck), f"me {LETTERS[seat]}"]
        record = record_of("\n".join(self._lines), "game", None, deck, None)
        self._log = read_log(record, None)
        self._unread: list[tuple[int, Statement]] = []
        self._noted: set[tuple[int, Look]] = set()
        for owner in LETTERS[: layout.players] + TABLE:
            looks = (self._note(place) for place in layout.places() if place[0] == owner)
            self._write(Dealt(owner, tuple(looks)))

    def catch_up(self, played: Sequence[tuple[Move, bool]]) -> None:
        layout = self._layout
        for move, yes in played[self._moves :]:
            mover = layout.seat
            layout.play(move, yes)
            look = self._note(move.place) if isinstance(move, Flip) else Look()
            self._write(Played(mover, move, look, yes))
            shows_more = not isinstance(move, Name) and layout.step is not TurnStep.OVER
            for place in layout.places() if shows_more else ():
                if (look := self._note(place)).names:
                    self._write(Seen(place, look))
        self._moves = len(played)

    def record(self) -> Record:
        return replace(self._log.record, lines=tuple(self._lines))

    def view(self) -> GuardiansView:
        """A copy, which later moves leave as it is."""
        log, record = self._log, self.record()
        while self._unread:
            log.take(*self._unread.pop(0))
        return view_of_log(replace(log, record=record, entries=log.entries[:], clues=log.clues[:]))

    def _note(self, place: str) -> Look:
        """The side that faces the seat, or nothing if the record has it already."""
        look = self._look(self._layout, self._seat, place)
        key = self._layout.cards[place], look
        if key in self._noted:
            return Look()
        self._noted.add(key)
        return look

    def _write(self, statement: Statement) -> None:
        self._lines.append(spell(statement))
        self._unread.append((len(self._lines), statement))


# A game whose deal is known: it answers names and declarations, and shows each seat its side.

USUAL_TURNS = 200
MAX_TURNS = 1_000  # Longer games would not fit in a record.


def deal_guardians(
    deck: GuardiansDeck, players: int, last_turn: int, seed: int, number: int
) -> tuple["GuardiansDealer", Iterator[int]]:
    """This game of this seed, and a seed for each of its moves."""
    rng = Random(f"guardians {seed} {number}")
    deal = tuple(rng.sample(range(CARDS), CARDS))
    seeds = iter(partial(rng.getrandbits, 32), None)
    return GuardiansDealer(deck, deal, Layout(players), last_turn), seeds


@lru_cache(maxsize=8)
def _sides(deck: GuardiansDeck) -> tuple[tuple[Look, Look], ...]:
    """Each card's back and front."""

    def look(card: Card, *columns: str) -> Look:
        names = {column: getattr(card, column) for column in columns if column in deck.columns}
        cards = reduce(and_, (deck.sets[column][name] for column, name in names.items()), ANY)
        return Look(tuple(names.values()), cards)

    return tuple(
        (look(card, "city"), look(card, "guardian", "colour", "condition")) for card in deck.faces
    )


class GuardiansDealer(Dealer[Knowledge, Move]):
    """The game stalls after `last_turn`. `played` has each move with its answer.

    One that starts from a later layout than the deal's can be played out, but has no record.
    """

    def __init__(self, deck: GuardiansDeck, deal: World, layout: Layout, last_turn: int) -> None:
        self.deck, self.deal, self.layout, self.last_turn = deck, deal, layout.copy(), last_turn
        self.domains = [[ANY] * CARDS for _ in range(layout.players)]
        self.heard: tuple[Joint, ...] = ()
        self.played: list[tuple[Move, bool]] = []
        self._sides = _sides(deck)
        self.transcripts: dict[int, Transcript] = {}
        self.show(layout)

    def copy(self) -> "GuardiansDealer":
        other = copy(self)
        other.layout, other.played, other.transcripts = self.layout.copy(), self.played[:], {}
        other.domains = [domains[:] for domains in self.domains]
        return other

    @property
    def mover(self) -> int | None:
        layout = self.layout
        return None if layout.step is TurnStep.OVER or layout.turn > self.last_turn else layout.seat

    @property
    def winners(self) -> Sequence[int]:
        return [self.layout.seat] if self.layout.step is TurnStep.OVER else []

    def legal(self) -> dict[str, Move]:
        moves = self.layout.legal_moves(tuple(self.deck.sets["guardian"]))
        return {spell_move(self.layout.seat, move): move for move in moves}

    def knowledge(self, seat: int) -> Knowledge:
        return Knowledge(self.deck, self.layout, narrowed(self.domains[seat]), self.heard)

    def view(self, seat: int) -> GuardiansView:
        return self._transcript(seat).view()

    def record(self, seat: int, /) -> Record:
        return self._transcript(seat).record()

    def _transcript(self, seat: int) -> Transcript:
        """Written only once it is wanted, since most games of bots need none."""
        if seat not in self.transcripts:
            self.transcripts[seat] = Transcript(self.deck, self.layout.players, seat, self._look)
        self.transcripts[seat].catch_up(self.played)
        return self.transcripts[seat]

    def _look(self, layout: Layout, seat: int, place: str) -> Look:
        """The side of a card that faces a seat."""
        return self._sides[self.deal[layout.cards[place]]][layout.shows_front(seat, place)]

    def show(self, layout: Layout, places: list[str] | None = None) -> None:
        """Every seat sees these places, or all, as they lie on `layout`."""
        for place in places or layout.cards:
            card = layout.cards[place]
            sides = self._sides[self.deal[card]]
            for seat, domains in enumerate(self.domains):
                domains[card] &= sides[layout.shows_front(seat, place)].cards

    def hear(self, layout: Layout, move: Name | Declare) -> bool:
        """The true answer to a move made on `layout`, which every seat hears."""
        clue: Joint
        if isinstance(move, Declare):
            hand, card = layout.held(layout.seat), layout.cards[move.place]
            clue = declaration(self.deck, hand, card, met=False)
            if not clue.holds(self.deal):
                return True
            self.heard += (clue,)
            return False
        clue = Some(layout.face_out(layout.seat), self.deck.sets["guardian"][move.guardian])
        if clue.holds(self.deal):
            self.heard += (clue,)
            return True
        for domains in self.domains:
            for card in clue.slots:
                domains[card] &= ~clue.cards
        return False

    def play(self, move: Move) -> None:
        layout = self.layout
        yes = isinstance(move, Name | Declare) and self.hear(layout, move)
        before = dict(layout.cards)
        layout.play(move, yes)
        if isinstance(move, Declare):
            self.show(layout, layout.hand(layout.seat))
        elif isinstance(move, Swap):
            self.show(layout, [move.place, move.taken])
        elif not isinstance(move, Name):
            moved = [place for place, card in layout.cards.items() if before.get(place) != card]
            self.show(layout, moved or [move.place])
        self.played.append((move, yes))


# Plays a view's game to its end on a sampled deal.

TURNS = 60


def game_so_far(view: GuardiansView, mine: Knowledge, deal: World) -> GuardiansDealer:
    """Each seat remembers what it would have seen and heard since the last gap, on this deal."""
    game = GuardiansDealer(view.deck, deal, mine.layout, mine.layout.turn + TURNS - 1)
    gap = max((era.line for era in view.log.earlier), default=0)
    for entry in view.log.entries:
        if isinstance(entry.statement, Played) and entry.line > gap:
            game.show(entry.layout)
            move = entry.statement.move
            if isinstance(move, Name | Declare) and move != Name(UNNOTED):
                game.hear(entry.layout, move)
    for slot, cards in enumerate(mine.domains):
        game.domains[view.log.me][slot] &= cards
    return game


class Outcome(NamedTuple):
    """`rounds` counts the mover's later turns that had begun."""

    won: bool
    lost: bool
    rounds: int


def outcome_after(
    start: GuardiansDealer, move: Move, seed: int, action: Callable[[GuardiansDealer], Move]
) -> Outcome:
    """How the game stands within `TURNS`, if `greedy` plays every move but this turn's `action`."""
    game, rng = start.copy(), Random(seed)
    layout = game.layout
    layout.unsure = frozenset()
    game.play(move)
    if layout.step is TurnStep.NAME:
        game.play(greedy_move(game.knowledge(layout.seat), rng))
    if layout.step is TurnStep.ACT:
        game.play(action(game))
    game.play_out([lambda knowledge, _: greedy_move(knowledge, rng)] * layout.players, repeat(seed))
    over, mine = bool(game.winners), layout.seat == start.layout.seat
    return Outcome(
        over and mine, over and not mine, (layout.turn - start.layout.turn) // layout.players
    )
