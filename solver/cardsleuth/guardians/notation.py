"""The Guardians statements, one line at a time. `record` says whether one fits the game so far."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import TYPE_CHECKING, TypeAlias

from cardsleuth.guardians.deck import ANY, GuardiansDeck, Look, Looks, looks_of
from cardsleuth.guardians.rules import (
    HAND,
    TABLE,
    UNNOTED,
    Declare,
    Discard,
    Draw,
    Flip,
    Layout,
    Move,
    Name,
    Swap,
    TurnStep,
    spell_move,
)
from cardsleuth.model.claim import Claim, as_a_fact
from cardsleuth.model.errors import ReadError, did_you_mean, quoted
from cardsleuth.model.phrases import counted
from cardsleuth.records.heading import reads, turn_number
from cardsleuth.records.words import LETTERS, Seats, exactly, number

if TYPE_CHECKING:
    from cardsleuth.claims.lexicon import Vocabulary

# What a Guardians line can say, and how a record spells it.


@dataclass(frozen=True, slots=True)
class Played:
    """A move, with what was seen of its card or heard in answer.

    A draw's spot and a name's guardian may be `UNNOTED`, and `yes` is None if it was not heard.
    """

    seat: int
    move: Move
    look: Look = Look()  # noqa: RUF009 - frozen
    yes: bool | None = False


@dataclass(frozen=True, slots=True)
class Dealt:
    """A `hand` or `table` line. `owner` is a seat's letter, or the table's."""

    owner: str
    looks: tuple[Look, ...]


@dataclass(frozen=True, slots=True)
class Seen:
    place: str
    look: Look


@dataclass(frozen=True, slots=True)
class Told:
    """A `clue` line: a yes or a no about some cards, which takes no turn."""

    places: tuple[str, ...]
    guardian: str
    yes: bool


@dataclass(frozen=True, slots=True)
class Stated:
    """A `clue` line with any other claim."""

    claim: Claim


@dataclass(frozen=True, slots=True)
class Missed:
    """A gap. `lost` are the places of mine whose cards were swapped away in it.

    It ended the game if it has a `winner`.
    """

    lost: tuple[str, ...]
    winner: int | None = None


@dataclass(frozen=True, slots=True)
class Elsewhere:
    looks: tuple[Look, ...]


@dataclass(frozen=True, slots=True)
class Flipped:
    places: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class FirstTurn:
    turn: int


Statement: TypeAlias = (
    Played | Dealt | Seen | Told | Stated | Missed | Elsewhere | Flipped | FirstTurn
)


def spell(statement: Statement) -> str:
    """The statement as a record's line."""
    match statement:
        case Played(seat, Name() | Declare() as move, _, yes):
            answer = UNNOTED if yes is None else "yes" if yes else "no"
            return f"{spell_move(seat, move)} {answer}".replace("? ?", UNNOTED)
        case Played(seat, move, look):
            return spell_move(seat, move) + (f" {look}" if look.names else "")
        case Dealt(owner, looks):
            return " ".join(["table" if owner == TABLE else f"hand {owner}", *map(str, looks)])
        case Seen(place, look):
            return f"seen {place} {look}"
        case Told(places, guardian, yes):
            return " ".join(["clue", *places, guardian, "yes" if yes else "no"])
        case Stated(claim):
            return f"clue {claim.words}"
        case Missed(_, int(winner)):
            return f"{LETTERS[winner]} wins"
        case Missed(lost):
            return " ".join(["missed", *lost])
        case Elsewhere(looks):
            return " ".join(["elsewhere", *map(str, looks or [Look()])])
        case Flipped(places):
            return " ".join(["flipped", *places])
        case FirstTurn(turn):
            return f"turn {turn}"


# Reading a line.

SETUP_WORDS = ("game", "players", "deck", "me")
_KEYWORDS = ("hand", "table", "seen", "clue", "flipped", "turn", "missed", "elsewhere")
_EXAMPLES = {
    "draws": "a draws t2",
    "names": "a names kirin yes",
    "flips": "a flips a1",
    "swaps": "a swaps a1 b2",
    "declares": "a declares a1 no",
    "discards": "a discards a3",
}


def verb_in(word: str) -> str:
    """The verb as a record has it, if the word is one, with its s or without."""
    verb = word.removesuffix("s") + "s"
    return verb if verb in _EXAMPLES else ""


def _verb(words: Sequence[str]) -> str:
    return verb_in("".join(words[1:2]))


def is_setup(words: list[str]) -> bool:
    return words[0] in SETUP_WORDS and (words[0] != "me" or len(words) < 3 or not _verb(words))


@dataclass(frozen=True)
class Grammar:
    seats: Seats
    deck: GuardiansDeck

    @property
    def looks(self) -> Looks:
        return looks_of(self.deck)

    def statement(self, words: list[str]) -> Statement:
        first, *rest = words = self.seats.joined(words)
        if verb := _verb(words):
            return self._move(first, verb, rest[1:])
        match first:
            case "hand":
                return self._hand(rest)
            case "table":
                return Dealt(TABLE, self.looks.several(rest))
            case "seen":
                exactly(rest[:2], 2, f"seen b1 {self.deck.card_names[0]}")
                look = self.looks.one(rest[1:])
                return Seen(self.place(rest[0]), look)
            case "clue":
                return self._clue(rest)
            case "flipped":
                exactly(rest[:1], 1, "flipped a1 b3")
                return Flipped(tuple(map(self.place, rest)))
            case "missed":
                return Missed(tuple(dict.fromkeys(map(self.place, rest))))
            case "elsewhere":
                exactly(rest[:1], 1, f"elsewhere {self.deck.card_names[0]}")
                return Elsewhere(self.looks.several(rest))
            case "turn":
                return FirstTurn(turn_number(rest))
        if (seat := self.seats.find(first)) is not None:
            if rest == ["wins"]:
                return Missed((), seat)
            verb = "".join(rest[:1])
            raise ReadError(
                f"{quoted(verb)} is not a move.",
                f"{did_you_mean(verb, _EXAMPLES)} After the seat, type draws, names, flips, swaps, "
                "declares or discards.",
                "no_statement",
            )
        verb = verb_in(first)
        hint = "" if verb else did_you_mean(first, [*_KEYWORDS, *SETUP_WORDS, *_EXAMPLES])
        raise ReadError(
            f"No statement starts with {quoted(first)}.",
            f"{hint} A move starts with its seat: '{_EXAMPLES[verb or 'draws']}'. Put # before a "
            "remark.",
            "no_statement",
        )

    def claim(self, text: str, layout: Layout, me: int) -> Claim:
        # Loaded only for a record that needs it, to keep `solve` instant.
        from cardsleuth.claims.reader import read_sentence

        return as_a_fact(read_sentence(text, self.vocabulary(layout, me)))

    def vocabulary(self, layout: Layout, me: int) -> "Vocabulary":
        from cardsleuth.guardians.wording import GuardiansVocabulary

        rows = [layout.held(seat) for seat in range(layout.players)]
        questions = {column: tuple(self.deck.sets[column].values()) for column in self.deck.columns}
        return GuardiansVocabulary(
            self.seats,
            me,
            ANY,
            layout.cards,
            rows,
            questions,
            deck=self.deck,
            slot_of=lambda word: layout.card_at(self.place(word)),
        )

    def explain_short_move(self, words: list[str], layout: Layout) -> None:
        """Raises if the words are a move with its seat left out, or its verb too."""
        seat, first = LETTERS[layout.seat], self.seats.joined(words)[0]
        if self.seats.find(first) is not None or layout.step is TurnStep.OVER:
            return
        verb = verb_in(first)
        verbs = [verb] if verb else layout.due_verbs
        whole = [seat, *verbs, *(words[1:] if verb else words)]
        if len(verbs) == 1 and reads(self.statement, whole):
            meant = quoted(" ".join(whole))
            raise ReadError(
                "A move starts with its seat and its verb.", f"Did you mean {meant}?", "short_move"
            )

    def _hand(self, words: list[str]) -> Dealt:
        exactly(words[:1], 1, "hand a ? ? ?")
        looks = self.looks.several(words[1:])
        seat = self.seats.seat(words[0])
        if len(looks) != HAND:
            raise ReadError(
                f"A hand is dealt {HAND} cards, but this line gives {counted(len(looks), 'look')}.",
                "Join what was seen of one card with hyphens, and type ? for a card not noted.",
                "wrong_count",
            )
        return Dealt(LETTERS[seat], looks)

    def _clue(self, words: list[str]) -> Told:
        places = list(takewhile(lambda word: word[-1].isdigit(), words))
        if not places or len(words) < len(places) + 2 or words[-1] not in ("yes", "no"):
            raise ReadError(
                "A clue is some places, a guardian, and yes or no.",
                "Type 'clue a1 t2 kirin yes'.",
                "missing",
            )
        guardian = self.looks.guardian(words[len(places) : -1])
        return Told(tuple(dict.fromkeys(map(self.place, places))), guardian, words[-1] == "yes")

    def _move(self, who: str, verb: str, words: list[str]) -> Played:
        example, look = _EXAMPLES[verb], Look()
        move: Move
        yes: bool | None = False
        exactly(words[:1], 1, example)
        if verb == "names" and words[-1] == UNNOTED:
            words, yes = words[:-1] or words, None
        elif verb in ("names", "declares"):
            *words, answer = words
            if answer not in ("yes", "no") or not words:
                raise ReadError(
                    "The line must end in yes or no.", f"Type, for example, '{example}'.", "missing"
                )
            yes = answer == "yes"
        seat = self.seats.find(who)
        own = "" if seat is None else LETTERS[seat]
        if verb == "names":
            move = Name(UNNOTED if words == [UNNOTED] else self.looks.guardian(words))
        elif verb == "swaps":
            given, taken = exactly(words, 2, example)
            move = Swap(self.place(given, own), self.place(taken))
        elif verb == "draws":
            look = self.looks.one(words[1:])
            move = Draw(UNNOTED if words[0] == UNNOTED else self.place(words[0], TABLE))
        elif verb == "flips":
            look = self.looks.one(words[1:])
            move = Flip(self.place(words[0], own))
        else:
            place = self.place(exactly(words, 1, example)[0], own)
            move = Declare(place) if verb == "declares" else Discard(place)
        return Played(self.seats.seat(who), move, look, yes)

    def place(self, word: str, owner: str = "") -> str:
        """`owner` is the letter that the place must start with, where the statement fixes that."""
        if re.fullmatch(f"{TABLE}[0-9]+", word):
            return f"{TABLE}{number(word[1:], 't1')}"
        try:
            seat, index = self.seats.place(word, "place")
        except ReadError as error:
            digits = word[len(word.rstrip("0123456789")) :]
            if owner and digits:
                meant = quoted(owner + digits)
                raise ReadError(
                    f"{quoted(word)} is not a place.", f"Did you mean {meant}?", "no_such_place"
                ) from None
            if owner == TABLE:
                raise ReadError(
                    f"{quoted(word)} is not a place.", "Type a spot such as t2.", "no_such_place"
                ) from None
            error.remedy += "" if owner else " A table card is t1, t2 and so on."
            raise
        return f"{LETTERS[seat]}{index}"
