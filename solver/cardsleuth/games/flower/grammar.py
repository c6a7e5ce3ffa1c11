"""The Flower statements, one line at a time. Whether a line fits the game is for `record`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from cardsleuth.games.flower.answers import FORGOTTEN, Answer, check_card, read_answer, read_cards
from cardsleuth.games.flower.deck import FlowerDeck
from cardsleuth.games.flower.rules import SECRET, Setup
from cardsleuth.model.cards import CardSet
from cardsleuth.model.claim import Claim, as_a_fact
from cardsleuth.model.errors import CardsleuthError, ReadError, RuleError, did_you_mean, quoted
from cardsleuth.model.phrases import counted
from cardsleuth.reading.heading import turn_number
from cardsleuth.reading.seats import LETTERS, Seats
from cardsleuth.reading.words import after_keyword, exactly, is_number, number, only_number

if TYPE_CHECKING:
    from cardsleuth.claims.lexicon import Vocabulary

SETUP_WORDS = ("game", "players", "deck", "rows", "hands", "need")


@dataclass(frozen=True, slots=True)
class Ask:
    card: int | None
    slot: int
    answer: Answer


@dataclass(frozen=True, slots=True)
class Flip:
    slot: int
    card: int


@dataclass(frozen=True, slots=True)
class Told:
    """A `clue` line."""

    slot: int
    answer: Answer


@dataclass(frozen=True, slots=True)
class Stated:
    """A `clue` line with any other claim."""

    claim: Claim


@dataclass(frozen=True, slots=True)
class CardsOut:
    cards: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Unsorted:
    seat: int


@dataclass(frozen=True, slots=True)
class NextTurn:
    turn: int


@dataclass(frozen=True, slots=True)
class Guesses:
    cards: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Reveal:
    """A `secret` line."""

    card: int


Statement: TypeAlias = (
    Ask | Flip | Told | Stated | CardsOut | Unsorted | NextTurn | Guesses | Reveal
)


@dataclass(frozen=True)
class Grammar:
    setup: Setup
    seats: Seats
    deck: FlowerDeck
    unsorted: frozenset[int] = frozenset()

    def statement(self, words: list[str], text: str = "") -> Statement:
        """`text` is the line as it was typed, since commas count in a claim."""
        first, *rest = self.seats.joined(words)
        if first == "?" or is_number(first):
            return self._ask(first, rest)
        readers: dict[str, Callable[[list[str]], Statement]] = {
            "flip": self._flip,
            "clue": lambda rest: self._clue(rest, after_keyword(text) or " ".join(rest)),
            "out": self._out,
            "unsorted": lambda rest: Unsorted(self.seats.seat(exactly(rest, 1, "unsorted b")[0])),
            "turn": lambda rest: NextTurn(turn_number(rest)),
            "guess": self._guesses,
            "secret": lambda rest: Reveal(check_card(only_number(rest, "secret 10"), self.deck)),
        }
        if first in readers:
            return readers[first](rest)
        raise ReadError(
            f"No statement starts with {quoted(first)}.",
            f"{did_you_mean(first, [*readers, *SETUP_WORDS, 'private'])} A turn is the Question "
            "card (or ?), the slot and the answer: '12 b2 red'. Put # before a remark.",
            "no_statement",
        )

    def _ask(self, card: str, rest: list[str]) -> Ask:
        if rest[1:] and rest[-1] == "?" and len(rest) <= 2 + (self.seats.find(rest[0]) is not None):
            slot, answer = self.slot("".join(rest[:-1])), FORGOTTEN
        else:
            slot, answer = self.slot_and_answer(rest)
        played = None if card == "?" else check_card(number(card, "12 b2 red"), self.deck)
        if slot == SECRET:
            raise RuleError(
                "A question is played at a Hidden card, never at the Secret Flower.",
                "Type a slot such as b2, or, in a puzzle, 'clue secret' and the answer.",
                "not_hidden",
            )
        return Ask(played, slot, answer)

    def _clue(self, words: list[str], text: str) -> Told | Stated:
        with suppress(CardsleuthError):
            return Told(*self.slot_and_answer(words))
        return Stated(self.claim(text))

    def claim(self, text: str) -> Claim:
        # Loaded only for a record that needs it, to keep `solve` instant.
        from cardsleuth.claims.reader import read_sentence

        return as_a_fact(read_sentence(text, self.vocabulary()))

    def vocabulary(self, me: int | None = None, played: CardSet | None = None) -> "Vocabulary":
        from cardsleuth.games.flower.vocabulary import FlowerVocabulary

        setup, deck = self.setup, self.deck
        places = {name: slot for slot, name in enumerate(setup.slot_names)}
        questions = {q.name: tuple(cards for _, cards in q.answers) for q in deck.questions}
        return FlowerVocabulary(
            self.seats,
            me,
            deck.cards,
            places,
            setup.row_slots,
            questions,
            self.unsorted,
            played,
            deck=deck,
            slot_of=self.slot,
        )

    def _out(self, words: list[str]) -> CardsOut:
        return CardsOut(tuple(dict.fromkeys(read_cards(words, self.deck, "out 3 8"))))

    def _flip(self, words: list[str]) -> Flip:
        word, rest = self._split_slot(words)
        card = only_number(rest, "flip b2 9")
        slot = self.slot(word)
        if slot == SECRET:
            raise RuleError(
                "The Secret Flower is not flipped in play.", f"Type 'secret {card}'.", "not_hidden"
            )
        return Flip(slot, check_card(card, self.deck))

    def _guesses(self, words: list[str]) -> Guesses:
        example = "guess" + " 10" * self.setup.players
        cards = [number(word, example) for word in words or [""]]
        if len(cards) != self.setup.players:
            raise RuleError(
                f"There are {self.setup.players} players, so the line needs that many numbers, one a "
                "seat.",
                f"Type, for example, '{example}'.",
                "wrong_count",
            )
        return Guesses(tuple(check_card(card, self.deck) for card in cards))

    def slot_and_answer(self, words: Sequence[str]) -> tuple[int, Answer]:
        word, rest = self._split_slot(words)
        try:
            slot = self.slot(word)
        except RuleError:
            # A line that cannot be read at all is a syntax error first.
            read_answer(rest, self.deck)
            raise
        return slot, read_answer(rest, self.deck)

    def _split_slot(self, words: Sequence[str]) -> tuple[str, Sequence[str]]:
        if not words:
            raise ReadError(
                "The slot is missing.", "Type a seat and a number, such as b2.", "missing"
            )
        if len(words) > 2 and self.seats.find(words[0]) is not None and is_number(words[1]):
            return words[0] + words[1], words[2:]
        return words[0], words[1:]

    def slot(self, word: str) -> int:
        if word == "secret":
            return SECRET
        seat, index = self.seats.place(word, "slot")
        row, letter = self.setup.row_slots[seat], LETTERS[seat]
        if not 1 <= index <= len(row):
            choices = f"{letter}1 to {letter}{len(row)}" if len(row) > 1 else f"{letter}1"
            raise RuleError(
                f"There is no slot {letter}{index}: {self.seats.label(seat)} has "
                f"{counted(len(row), 'Hidden card')}.",
                f"Type {choices if row else 'another seat'}.",
                "no_such_place",
            )
        return row[index - 1]
