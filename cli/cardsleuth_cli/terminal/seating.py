"""A game against bots before its first move: the options that ask for it, its set-up, and the deal."""

from contextlib import suppress
from dataclasses import dataclass, replace
from random import randrange

from cardsleuth import CardsleuthError, Game, ReadError, Record, take_view
from cardsleuth.catalogue import deck_of_record
from cardsleuth.flower.notation import SETUP_WORDS
from cardsleuth.play.audience import Audience
from cardsleuth.play.practice import Practice, seated
from cardsleuth.records.words import after_keyword, words_of
from cardsleuth_cli.storage import is_first_practice
from cardsleuth_cli.terminal.keeper import Opening
from cardsleuth_cli.terminal.screen import note

_FRESH_SEEDS = 10**9


@dataclass(frozen=True)
class Bots:
    """What the command line says of them. None is an option that was not given."""

    wanted: bool = False
    seed: int | None = None
    skill: str | None = None
    coach: bool | None = None

    def refuse_options(self) -> None:
        """For a game that has no bots."""
        coach = "--coach" if self.coach else "--no-coach"
        for flag, value in (("--seed", self.seed), ("--skill", self.skill), (coach, self.coach)):
            if value is not None:
                remedy = "Add --bots, or leave it out."
                raise ReadError(f"{flag} is only for a game against bots.", remedy, "usage")


class Seating:
    """It deals as late as it can, since a set-up that followed the cards could show a bot's."""

    def __init__(self, opening: Opening, bots: Bots, seat: str | None) -> None:
        self._opening, self.bots, self._seat = opening, bots, seat
        self._seat_is_given = seat is not None
        self.setup: Record | None = None

    def takes(self, typed: str) -> bool:
        """Takes a further line of the set-up, in place of any of its kind. False for other lines."""
        assert self.setup
        keyword = words_of(typed)[:1]
        if keyword and keyword[0] not in (*SETUP_WORDS, "me"):
            return False
        if keyword == ["deck"] and self._opening.deck:
            note("That line is left out, since --deck names the deck.")
        elif keyword == ["me"] and self._seat_is_given:
            note("That line is left out, since --seat names your seat.")
        elif keyword == ["me"]:
            seats = take_view(self.setup).seats
            self._seat = seats.all[seats.chosen(after_keyword(typed))].letter
        else:
            lines = [*self.setup.lines]
            below = range(self.setup.game_line - 1, len(lines))
            same = (at for at in below if keyword and words_of(lines[at])[:1] == keyword)
            at = next(same, len(lines))
            lines[at : at + 1] = [typed]
            take_view(record := self._opening.parse(lines))
            self.hold(record)
        return True

    def hold(self, setup: Record) -> None:
        self.setup, self._opening.lines = setup, [*setup.lines]

    def reopen(self) -> None:
        """Once the opening has lost its last line, the rest may still be a set-up."""
        was_held, self.setup = self.setup, None
        with suppress(CardsleuthError):
            if was_held and take_view(setup := self._opening.parse(self._opening.lines)):
                self.setup = setup

    def dealt(self, setup: Record) -> Practice:
        bots = self.bots
        record = seated(
            setup,
            [self._seat] if self._seat else [],
            skill=bots.skill or "fair",
            seed=randrange(_FRESH_SEEDS) if bots.seed is None else bots.seed,
            marks=["coach"] if bots.coach else [],
        )
        self.setup, practice = None, _at_my_seat(record, None)
        # A seed gives the same file whoever plays it, and whatever they have played before.
        if bots.seed is None and is_first_practice(setup.game):
            practice.mark("teach")
        return practice

    def resumed(self, record: Record) -> Practice:
        """The command that began a game resumes it too, so an option may repeat what the file says."""
        as_saved = replace(record, deck=None)
        try:
            practice = _at_my_seat(as_saved, self._seat)
        except CardsleuthError as error:
            if error.line and error.typed:
                error.typed = Audience(record).line(error.line)
            raise
        terms, bots = practice.terms, self.bots
        deck = deck_of_record(as_saved)
        differing = {
            "--seed": bots.seed not in (None, terms.seed),
            "--skill": bots.skill not in (None, terms.skill),
            "--deck": deck_of_record(record).table() != deck.table(),
        }
        for flag in (flag for flag, differs in differing.items() if differs):
            cause = f"This game has been dealt, so {flag} cannot change it."
            raise ReadError(cause, "Leave it out to resume, or name a new file.", "usage")
        if bots.coach not in (None, "coach" in terms.marks):
            practice.switch_coach()
        return practice


def _at_my_seat(record: Record, seat: str | None) -> Practice:
    practice = Practice(game := Game(record))
    practice.check()
    if practice.terms.people[1:]:
        cause = "Several people share this game, and a terminal cannot keep their cards apart."
        raise ReadError(cause, "Open it on the page, with 'cardsleuth serve'.", "usage")
    game.seat = practice.screen_seat(seat)
    game.view()
    return practice
