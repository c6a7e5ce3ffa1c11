"""A Flower game, gone through afterwards."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf, log2
from typing import Literal, TypedDict

from cardsleuth.engines.count import count
from cardsleuth.engines.search import find_world
from cardsleuth.flower.deck import FORGOTTEN, Answer, questions_with
from cardsleuth.flower.notation import Ask, Flip, Told
from cardsleuth.flower.record import Entry
from cardsleuth.flower.rules import SECRET
from cardsleuth.flower.view import FlowerView, table_view, view_of
from cardsleuth.flower.voice import spell_line
from cardsleuth.model.position import Out, Within
from cardsleuth.records.privacy import is_private
from cardsleuth.records.record import Record, with_lines
from cardsleuth.records.words import LETTERS
from cardsleuth.ruleset import Review

# What a Flower review finds.


class Skill(TypedDict):
    """The chance to win with the question asked, and with a clearly `better` one if there was any."""

    win: float
    better: str | None
    better_win: float
    luck_bits: float | None
    stand_in: bool


class FlowerTurn(TypedDict):
    """`worlds` are those left after the turn's answer, and `bits` what it told.

    A question was `wasted` if the table knew its answer already, and had something left to find.
    """

    turn: int
    line: int
    seat: str
    text: str
    worlds: int
    bits: float
    candidates: int
    flips: dict[str, int]
    wasted: bool
    skill: Skill | None


class WrongLine(TypedDict):
    """`slot` held `card`. The line `played` that card, or else `right` is the true line."""

    line: int
    slot: str
    card: int
    right: str | None
    played: bool


class MissedFlip(TypedDict):
    slot: str
    card: int
    after_turn: int


class EarlyFlip(TypedDict):
    line: int
    slot: str


class ForTheTeam(TypedDict):
    """The chances to win if the others keep to the plan. `cover` says why a likelier card was no better."""

    chance: float
    best: list[int]
    best_chance: float
    by_plan: bool
    cover: str


class Guess(TypedDict):
    """The chances are those in `view`, and None if that has no world."""

    seat: str
    guess: int
    view: str
    right: bool | None
    chance: float | None
    best: list[int]
    best_chance: float | None
    team: ForTheTeam | None


class Course(TypedDict):
    start: int
    turns: list[FlowerTurn]
    no_world_from: int | None
    missed_flips: list[MissedFlip]
    early_flips: list[EarlyFlip]


class FlowerFindings(Course):
    finished: bool
    answers: Literal["correct", "consistent", "wrong"]
    wrong: list[WrongLine]
    guesses: list[Guess]
    secret: int | None
    won: bool | None


@dataclass(frozen=True)
class FlowerReview(Review):
    """What `review` returns for The Secret Flower."""

    findings: FlowerFindings


class FlowerReviewer:
    """Private lines are used for `seat` alone if it is given, else for all once the game is over."""

    def __init__(self, record: Record, seat: str | None) -> None:
        self.view = view_of(record, seat)
        # Cards shown afterwards can expose a wrong answer, but the play is judged without them.
        played = with_lines(record, dict.fromkeys(self.view.shown_afterwards, ""))
        own = view_of(played, seat) if self.view.shown_afterwards else self.view
        self.public = public = own.public
        # The last question does not end the game: the guesses are still to come.
        self.finished = bool(public.guesses) or public.secret is not None
        views = [own] if seat is not None else []
        if seat is None and self.finished and any(map(is_private, record.lines)):
            self.view = table_view(record, self.view.public)
            views = [view_of(played, letter) for letter in LETTERS[: public.setup.players]]
        self.seats = {view.seat: view for view in views if view.private}

    def must_be_consistent(self) -> list[FlowerView]:
        """A wrong answer explains a contradiction, if the true cards that show it make a deal."""
        return [] if self.view.refuted and find_world(self.view.deal) else [self.view]

    def _wrong_lines(self) -> Iterator[WrongLine]:
        """Found from the private rows alone: a `secret` line is as likely to be the mistake."""
        view = self.view
        entries = {entry.line: entry for entry in view.log.entries}
        for clue in view.refuted:
            for slot in view.refuting(clue):
                card, played = view.true_cards[slot], isinstance(clue, Out)
                yield {
                    "line": clue.line,
                    "slot": view.setup.slot_names[slot],
                    "card": card,
                    "right": None if played else self._right_line(entries[clue.line], card),
                    "played": played,
                }

    def _right_line(self, entry: Entry, card: int) -> str | None:
        statement, grammar = entry.statement, self.public.log.grammar
        if isinstance(statement, Flip):
            return spell_line(replace(statement, card=card), grammar)
        if not isinstance(statement, Ask | Told):
            return None
        for question in questions_with(statement.answer.named, grammar.deck):
            right = Answer(question.answer_for(card)[1])
            return spell_line(replace(statement, answer=right), grammar)
        return None

    def review(self) -> FlowerReview:
        wrong = list(self._wrong_lines())
        findings: FlowerFindings = {
            "finished": self.finished,
            "answers": "wrong" if wrong else "correct" if self._all_checked() else "consistent",
            "wrong": wrong,
            **self._course(),
            "guesses": list(self._guesses()),
            "secret": self.view.secret,
            "won": self.view.won,
        }
        return FlowerReview(self.view, findings)

    def _all_checked(self) -> bool:
        view = self.view
        told = [c for c in view.position.clues if isinstance(c, Within) and c.slot == SECRET]
        if any(SECRET in claim.slots for claim in view.position.joint):
            return False
        return all(map(self._row_is_given, range(view.setup.players))) and all(
            view.secret is not None and clue.cards >> view.secret & 1 for clue in told
        )

    def _row_is_given(self, seat: int) -> bool:
        given = seat in self.seats and bool(self.seats[seat].own_row)
        return given or not self.public.setup.rows[seat]

    def _course(self) -> Course:
        """Turn by turn, as far as the public lines leave a world."""
        public, setup = self.public, self.public.setup
        position, names = public.position, setup.slot_names
        turns: list[FlowerTurn] = []
        missed: dict[int, MissedFlip] = {}
        early: list[EarlyFlip] = []
        flipped, broken = set(), None
        tally = count(position.through(0))
        start, entries = tally.worlds, {entry.line: entry for entry in public.log.entries}
        known: object = None

        misled_from = min((clue.line for clue in self.view.refuted), default=inf)
        counted_to = 0

        def open_flips() -> dict[int, int]:
            """After a wrong answer, only those that the true cards bear out."""
            return {
                slot: card
                for slot, cards in enumerate(tally.slots)
                if len(cards) == 1 and slot != SECRET and slot not in flipped
                for card in cards
                if counted_to < misled_from or self.view.true_cards.get(slot) == card
            }

        def note_missed(turn: int) -> None:
            for slot, card in open_flips().items():
                missed.setdefault(slot, {"slot": names[slot], "card": card, "after_turn": turn})

        for line, after in position.line_by_line():
            entry = entries[line]
            statement, before = entry.statement, tally
            if isinstance(statement, Ask):
                note_missed(entry.turn - 1)
            elif isinstance(statement, Flip):
                if len(before.slots[statement.slot]) > 1:
                    early.append({"line": entry.line, "slot": names[statement.slot]})
                flipped.add(statement.slot)
            if known != (known := (after.domains(), after.joint)):
                tally = count(after)
            counted_to = line
            if not tally.worlds:
                broken = entry.line
                break
            if isinstance(statement, Ask):
                turns.append(
                    {
                        "turn": entry.turn,
                        "line": entry.line,
                        "seat": LETTERS[setup.turn_order[entry.turn - 1]],
                        "text": spell_line(statement, public.log.grammar),
                        "worlds": tally.worlds,
                        "bits": log2(before.worlds / tally.worlds),
                        "candidates": len(tally.slots[SECRET]),
                        "flips": {names[slot]: card for slot, card in open_flips().items()},
                        "wasted": len(before.slots[SECRET]) > 1
                        and any(len(cards) > 1 for cards in before.slots[SECRET + 1 :])
                        and self._was_known(statement, line),
                        "skill": None,
                    }
                )
        if self.finished:
            note_missed(public.log.turns)
        return {
            "start": start,
            "turns": turns,
            "no_world_from": broken,
            "missed_flips": list(missed.values()),
            "early_flips": early,
        }

    def _was_known(self, ask: Ask, line: int) -> bool:
        """Whether no other answer could have come, once the card played was seen."""
        played = Out(0 if ask.card is None else 1 << ask.card)
        otherwise = Within(ask.slot, ~ask.answer.cards(self.public.deck))
        before = self.public.position.through(line - 1)
        return ask.answer != FORGOTTEN and not find_world(before.plus(played, otherwise))

    def _guesses(self) -> Iterator[Guess]:
        secret = self.view.secret
        for seat, guess in enumerate(self.view.guesses):
            view = self.seats.get(seat, self.public)
            tally = count(view.position)
            odds = {card: worlds / tally.worlds for card, worlds in tally.slots[SECRET].items()}
            most = max(odds.values(), default=None)
            yield {
                "seat": LETTERS[seat],
                "guess": guess,
                "view": view.name,
                "right": None if secret is None else guess == secret,
                "chance": odds.get(guess, 0.0) if odds else None,
                "best": [card for card, chance in odds.items() if chance == most],
                "best_chance": most,
                "team": None,
            }
