"""Guardians statements as sentences, with the players' names."""

from typing import assert_never

from cardsleuth.games.guardians import statements as said
from cardsleuth.games.guardians.looks import Look
from cardsleuth.games.guardians.record import Log
from cardsleuth.games.guardians.rules import (
    TABLE,
    UNNOTED,
    Declare,
    Discard,
    Draw,
    Flip,
    Name,
    Swap,
)
from cardsleuth.model.phrases import capitalised, listed
from cardsleuth.reading.seats import LETTERS


def sentence(log: Log, statement: said.Statement) -> str:
    match statement:
        case said.Played():
            return f"{_who(log, statement.seat)} {_move(log, statement)}"
        case said.Dealt(owner, looks):
            whose = "The table" if owner == TABLE else f"{_whose(log, owner)} hand"
            return f"{whose[0].upper()}{whose[1:]} showed {listed(map(_look, looks))}"
        case said.Seen(place, look):
            return f"You saw {_look(look)} at {_place(log, place)}"
        case said.Told(places, guardian, yes):
            if not places[1:]:
                return f"{places[0]} is {'a' if yes else 'not a'} {guardian}"
            if not (yes or places[2:]):
                return f"Neither {listed(places, 'nor')} is a {guardian}"
            some = "At least one" if yes else "None"
            return f"{some} of {listed(places)} is a {guardian}"
        case said.Stated(claim):
            return capitalised(claim.words)
        case said.Missed(lost):
            return "Some play went unnoted" + (f", and you lost {listed(lost)}" if lost else "")
        case said.Elsewhere(looks):
            return f"You could see {listed(map(_look, looks))}"
        case said.Flipped(places):
            return f"Flipped already: {listed(_place(log, place) for place in places)}"
        case said.FirstTurn(turn):
            return f"The next turn is turn {turn}"
        case _:
            assert_never(statement)


def _move(log: Log, played: said.Played) -> str:
    seen = f" ({_look(played.look)})" if played.look.names else ""
    match played.move:
        case Draw(place):
            return f"drew {'a card' if place == UNNOTED else place}{seen}"
        case Name(guardian):
            answer = {True: "yes", False: "no", None: "the answer was not heard"}[played.yes]
            return f"named {'a guardian' if guardian == UNNOTED else guardian}: {answer}"
        case Flip(place):
            return f"flipped {place}{seen}"
        case Swap(place, taken):
            return f"swapped {place} for {_place(log, taken)}"
        case Declare(place):
            return f"declared {place} and {'won' if played.yes else 'failed'}"
        case Discard(place):
            return f"discarded {place}"
        case _:
            assert_never(played.move)


def _who(log: Log, seat: int) -> str:
    return "You" if seat == log.me else log.grammar.seats.all[seat].called


def _whose(log: Log, letter: str) -> str:
    seat = LETTERS.index(letter)
    return "your" if seat == log.me else f"{log.grammar.seats.all[seat].called}'s"


def _place(log: Log, place: str) -> str:
    return place if place[0] == TABLE else f"{_whose(log, place[0])} {place}"


def _look(look: Look) -> str:
    return " ".join(look.names) or "a card not noted"
