"""The `practice` line, which makes a record one of a game against bots."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from cardsleuth.model.errors import ReadError
from cardsleuth.records.words import LETTERS, uncommented

SKILLS = ("weak", "fair", "strong")
_START = re.compile(r"(?i)\s*practice\s+people:")
_LINE = re.compile(
    rf"practice people:([a-e]+) of:([2-5]) bots:({'|'.join(SKILLS)}) seed:(\d{{1,20}})"
    r" deal:([0-9a-f]{0,60})((?: guess:\d\d?)*)((?: [a-z]+)*)"
)
_BASE = 37


@dataclass(frozen=True)
class Terms:
    """Who plays, and on what deal. The `people` are seats, and bots of this `skill` take the others.

    The line holds the `deal` itself, so that the game goes on under a release that shuffles or
    plays otherwise. `guesses` are those of the people so far. `marks` may have `coach`, `teach`,
    `plan`, `undone` and `helped`.
    """

    people: tuple[int, ...]
    players: int
    skill: str
    seed: int
    deal: tuple[int, ...] = ()
    guesses: tuple[int, ...] = ()
    marks: frozenset[str] = frozenset()

    @property
    def bots(self) -> tuple[str, ...]:
        """Returns the letters of the seats that bots play."""
        return tuple(LETTERS[seat] for seat in range(self.players) if seat not in self.people)

    @property
    def helped(self) -> bool:
        """Returns whether help was used, or a move was taken back."""
        return not self.marks.isdisjoint(("helped", "undone"))

    @property
    def line(self) -> str:
        people = "".join(LETTERS[seat] for seat in self.people)
        words = (
            f"practice people:{people} of:{self.players} bots:{self.skill} seed:{self.seed}",
            f"deal:{_sealed(self.deal)}",
            *(f"guess:{card}" for card in self.guesses),
            *sorted(self.marks),
        )
        return " ".join(words)


def is_practice_line(text: str) -> bool:
    return _START.match(text) is not None


def read_terms(text: str) -> Terms:
    if not (found := _LINE.fullmatch(" ".join(uncommented(text).lower().split()))):
        raise damaged()
    people, players, skill, seed, deal, guesses, marks = found.groups()
    seats = tuple(sorted({LETTERS.index(letter) for letter in people}))
    if seats[-1] >= int(players):
        raise damaged()
    guessed = tuple(map(int, re.findall(r"\d+", guesses)))
    cards = _unsealed(deal)
    return Terms(seats, int(players), skill, int(seed), cards, guessed, frozenset(marks.split()))


def damaged() -> ReadError:
    return ReadError(
        "The 'practice' line is damaged, or is that of another setup.",
        "Put it back as it was. Without it, the record reads as a real game's.",
        "bad_practice",
    )


def _sealed(cards: Sequence[int]) -> str:
    """One number, so that a glance at the file gives no card away."""
    number = sum((card + 1) * _BASE**at for at, card in enumerate(cards))
    return f"{number:x}" if cards else ""


def _unsealed(text: str) -> tuple[int, ...]:
    number, cards = int(text or "0", 16), []
    while number:
        number, digit = divmod(number, _BASE)
        cards.append(digit - 1)
    return tuple(cards)
