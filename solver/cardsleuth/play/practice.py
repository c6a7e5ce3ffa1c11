"""A game against bots. Its record holds the deal and every move, so it is the game's whole state."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from cardsleuth.catalogue import deck_of_game, deck_of_record, ruleset, view_of
from cardsleuth.model.errors import RuleError, check_seed, one_of
from cardsleuth.model.table import Seat, Table
from cardsleuth.play.audience import Audience, Help
from cardsleuth.play.edits import Edit, changed, keeping_remark, reread
from cardsleuth.play.game import Game
from cardsleuth.records.decks import RULEBOOK
from cardsleuth.records.heading import holding, is_deck_line
from cardsleuth.records.practice import SKILLS, Terms, damaged
from cardsleuth.records.record import Record, blaming, statements
from cardsleuth.records.words import LETTERS, fold
from cardsleuth.ruleset import Flips, Host

_ALONE = "Player"
_NAMES = ("Ana", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo")
_SET_UP = ("game", "rows", "hands", "need", "players", "deck")


def seated(
    setup: Record,
    people: Sequence[str] = (),
    *,
    skill: str = "fair",
    seed: int = 1,
    marks: Iterable[str] = (),
) -> Record:
    """Deals the game that a record sets up. With no deck of the user's, it is on the sample.

    With no `people`, there is one: at the record's own seat, or else at the first.
    """
    check_seed(seed)
    view = view_of(setup)
    if (line := _first_move(setup)) is not None:
        with blaming(setup, line):
            raise RuleError(
                "This game has begun, so it cannot be dealt.",
                "Start a game against bots in a new file, with only its set-up.",
                "game_has_begun",
            )
    seats = tuple(sorted({view.seats.chosen(person) for person in people})) or (view.seat or 0,)
    terms = Terms(seats, view.seats.count, one_of(skill, SKILLS, "skill"), seed)
    if view.deck.name == RULEBOOK:
        setup = holding(setup, deck_of_game(setup.game, None))
    names = _names(view.seats.all, seats)
    old = (line for line, words in statements(setup) if words[0] in ("players", "me"))
    gone = [Edit(line, how="remove") for line in old if line > setup.game_line]
    setup = changed(setup, [*gone, Edit(None, f"players {', '.join(names)}")])
    return _dealt(holding(setup, deck_of_record(setup)), replace(terms, marks=frozenset(marks)))


def _names(seats: Sequence[Seat], people: Sequence[int]) -> Iterator[str]:
    """A seat that has no name takes one, with its own letter if that is free."""
    taken = {fold(seat.name) for seat in seats}
    for number, seat in enumerate(seats):
        choices = (*([_ALONE] if [*people] == [number] else []), *_NAMES[number:])
        free = next(name for name in choices if fold(name) not in taken)
        taken.add(fold(name := free if seat.name in ("", seat.letter) else seat.name))
        yield name


def _first_move(record: Record) -> int | None:
    others = (line for line, words in statements(record) if words[0] not in (*_SET_UP, "me"))
    return next((line for line in others if line > record.game_line), None)


def _dealt(setup: Record, terms: Terms) -> Record:
    host = ruleset(setup.game).host(view_of(setup), terms, setup)
    return changed(setup, [Edit(None, line) for line in (host.terms.line, *host.dealt())])


def deal_to_share(record: Record) -> Record:
    """The set-up and the sealed deal, with no card and no move. `dealt_again` opens it."""
    assert record.practice
    setup = (line for line, words in statements(record) if words[0] in _SET_UP)
    lines = [record.lines[line - 1] for line in setup if line >= record.game_line]
    terms = replace(record.practice, guesses=(), marks=record.practice.marks & {"coach"})
    return reread(record, [*lines, terms.line])


def dealt_again(record: Record, marks: Iterable[str] = ()) -> Record:
    """The same deal from its start."""
    shared = deal_to_share(record)
    assert shared.practice
    terms = replace(shared.practice, marks=shared.practice.marks.union(marks))
    return _dealt(reread(shared, shared.lines[:-1]), terms)


def dealt_anew(record: Record, seed: int) -> Record:
    """Another deal at the same table."""
    shared = deal_to_share(record)
    assert shared.practice
    return _dealt(reread(shared, shared.lines[:-1]), replace(shared.practice, seed=seed, deal=()))


class Practice:
    """Changes a `Game` whose record has a `practice` line, by moves alone."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._hosts: dict[Record, Host[Any]] = {}

    @property
    def terms(self) -> Terms:
        assert self.game.record.practice
        return self.game.record.practice

    def screen_seat(self, asked: str | None = None) -> str | None:
        """Whose cards a screen may show: those of the one person, or of the one who has `asked`."""
        if asked is None:
            return None if self.terms.people[1:] else LETTERS[self.terms.people[0]]
        if self.game.open_view().seats.chosen(asked) not in self.terms.people:
            raise RuleError("That seat is a bot's, and its cards are hidden.", code="not_my_seat")
        return asked

    def check(self) -> None:
        """Raises unless every line fits the deal."""
        _ = self._host

    @property
    def due(self) -> Seat | None:
        """None once the game is over."""
        host = self._host
        return None if host.due is None else host.view.seats.all[host.due]

    @property
    def bot_is_due(self) -> bool:
        return self._host.due not in (None, *self.terms.people)

    @property
    def won(self) -> bool:
        return self.terms.people[0] in self._host.dealer.winners

    @property
    def flips(self) -> Flips:
        """For a game that is over."""
        return self._host.flips()

    @property
    def revealed(self) -> dict[str, int]:
        """Every place's card, once the game is over."""
        host = self._host
        return {} if self.due else {p: host.world[slot] for p, slot in host.view.slots.items()}

    @property
    def lesson(self) -> str:
        is_wanted = "teach" in self.terms.marks and self.due and not self.bot_is_due
        return self._host.lesson() if is_wanted else ""

    @property
    def aids(self) -> str:
        """Says so if the game was not played unaided."""
        said = {"undone": "Moves were taken back.", "helped": "Help was used."}
        return " ".join(words for mark, words in said.items() if mark in self.terms.marks)

    def remembers(self, help: Help) -> bool:
        """In a game of memory, a referee does no remembering."""
        return help.gives_hints or not self._host.tests_memory or not self.due

    def table(self, table: Table, help: Help) -> Table:
        return table if self.remembers(help) else self._host.in_sight(table)

    def story(self, help: Help) -> dict[int, str]:
        """By line, the moves that a screen may tell: without memory, those of the last round."""
        view = self._host.view
        turns = view.turns if self.remembers(help) else view.turns[-self.terms.players :]
        start = turns[0].line if turns else len(view.record.lines) + 1
        lines = Audience(self.game.record).open_statements()
        return {n: text for n, text in lines.items() if n >= start and not is_deck_line(text)}

    def play(self, typed: str) -> str:
        """A person's move, or a flip at any time. Gives the coach's remark on it, if any."""
        if not self.due:
            raise RuleError("The game is over.", "Start another.", "game_over")
        if self.bot_is_due and not typed.lower().startswith("flip "):
            raise RuleError(f"{self.due.called} is to move.", "Wait for your turn.", "out_of_turn")
        is_coached = "coach" in self.terms.marks and not self.bot_is_due
        remark = self._host.remark(typed) if is_coached else ""
        try:
            self._move(typed)
        except RuleError as error:
            # A refusal is a check's answer. Unmarked, every number could be tried in turn.
            if error.code == "unproven_flip":
                self.mark("helped")
            raise
        if remark and self.due:
            self.mark("helped")
        return remark

    def play_auto(self) -> None:
        """The quick advice, as the person's move."""
        self.heed(Help.EVERYTHING)
        move = self._host.quick_move() if self.due and not self.bot_is_due else ""
        self.play(move)

    def play_bot(self) -> None:
        """The seed and the moves so far decide it, so a game goes on alike however it is resumed."""
        host = self._host
        self._move(host.bot_move(Random(f"{self.terms.seed} {len(host.view.log.entries)}")))

    def undo(self) -> bool:
        """Back to before the people's last move. False if they have made none."""
        host = self._spent_host()
        if (lines := host.take_back()) is None:
            return False
        terms = replace(host.terms, marks=host.terms.marks | {"undone"})
        self._become(terms, [Edit(line, how="remove") for line in lines])
        return True

    def mark(self, *marks: str) -> None:
        """A game that is over stays as it was played."""
        if self.due and not self.terms.marks.issuperset(marks):
            self._become(replace(self.terms, marks=self.terms.marks.union(marks)), [])

    def switch_coach(self) -> None:
        self._become(replace(self.terms, marks=self.terms.marks ^ {"coach"}), [])

    def heed(self, help: Help) -> None:
        """Marks a game whose screen, at this level, gives help unasked."""
        if help.gives_answers or self.remembers(help) != self.remembers(Help.REFEREE):
            self.mark("helped")

    def _move(self, typed: str) -> None:
        host = self._spent_host()
        lines = host.play(typed)
        self._become(host.terms, [Edit(None, line) for line in lines])

    def _become(self, terms: Terms, edits: list[Edit]) -> None:
        record = self.game.record
        rewritten = keeping_remark(record, Edit(record.practice_line, terms.line))
        self.game.record = changed(record, [rewritten, *edits])

    def _spent_host(self) -> Host[Any]:
        """One that is about to be changed, so that it no longer stands for the record."""
        host, self._hosts = self._host, {}
        return host

    @property
    def _host(self) -> Host[Any]:
        record = self.game.record
        if record not in self._hosts:
            view = self.game.open_view()
            with blaming(record, record.practice_line):
                if not self.terms.deal or self.terms.players != view.seats.count:
                    raise damaged()
                self._hosts = {record: ruleset(record.game).host(view, self.terms, record)}
        return self._hosts[record]
