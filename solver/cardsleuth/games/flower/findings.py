"""What a Flower review finds."""

from dataclasses import dataclass
from typing import Literal, TypedDict

from cardsleuth.games.review import Review


class Skill(TypedDict):
    """The chance to win with the question asked, and with a clearly `better` one if there was any."""

    win: float
    better: str | None
    better_win: float
    luck_bits: float | None
    stand_in: bool


class FlowerTurn(TypedDict):
    """`worlds` are those left after the turn's answer, and `bits` what it told."""

    turn: int
    line: int
    seat: str
    text: str
    worlds: int
    bits: float
    candidates: int
    flips: dict[str, int]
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
    findings: FlowerFindings
