"""The Flower statements, one line at a time. `record` says whether one fits the game so far."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeAlias

from cardsleuth.flower.deck import (
    DECKS,
    FORGOTTEN,
    Answer,
    FlowerDeck,
    answer_names,
    check_card,
    read_answer,
    read_cards,
    read_question,
)
from cardsleuth.flower.rules import CUSTOM, LEVELS, SECRET, Setup, standard_setup, usual_need
from cardsleuth.model.cards import CardSet
from cardsleuth.model.claim import Claim, as_a_fact
from cardsleuth.model.errors import CardsleuthError, ReadError, RuleError, did_you_mean, quoted
from cardsleuth.model.formulas import is_one_of
from cardsleuth.model.naming import Naming
from cardsleuth.model.phrases import counted
from cardsleuth.records.decks import noting_deck
from cardsleuth.records.heading import Heading, turn_number
from cardsleuth.records.privacy import is_private, title_meant_private
from cardsleuth.records.record import Record, with_lines
from cardsleuth.records.words import (
    LETTERS,
    Seats,
    after_keyword,
    check_players,
    exactly,
    is_number,
    number,
    only_number,
)

if TYPE_CHECKING:
    from cardsleuth.claims.lexicon import Vocabulary

# Reading a line.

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
        return Stated(self._card_named(words) or self.claim(text))

    def _card_named(self, words: list[str]) -> Claim | None:
        """Puzzles are full of lines such as `a1 is 4`, which are not worth the claims' grammar."""
        places, cards = self.setup.slot_names, map(str, range(1, len(self.deck) + 1))
        match words:
            case [place, "is", card] if place in places and card in cards:
                if (card,) not in answer_names(self.deck):
                    name = Naming.among(self.seats.all, places).card(place)
                    formula = is_one_of(places.index(place), 1 << int(card))
                    return Claim(formula, f"{name} is {card}", f"{name} is not {card}")
        return None

    def claim(self, text: str) -> Claim:
        # Loaded only for a record that needs it, to keep `solve` instant.
        from cardsleuth.claims.reader import read_sentence

        return as_a_fact(read_sentence(text, self.vocabulary()))

    def vocabulary(self, me: int | None = None, played: CardSet | None = None) -> "Vocabulary":
        from cardsleuth.flower.wording import FlowerVocabulary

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


# `private` lines. The public view never reads them.

_EXAMPLE = "private a row 2 7 14 hand 5 12"


@dataclass(frozen=True, slots=True)
class Private:
    """`asks` pairs a card of the hand with its question, where the line gives it."""

    seat: int
    row: tuple[int, ...]
    hand: tuple[int, ...]
    asks: tuple[tuple[int, str], ...] = ()


def read_private(grammar: Grammar, seat: int, words: list[str]) -> Private:
    first, who, *rest = grammar.seats.joined(words)
    parts = _parts([*filter(None, who.split(":")[1:]), *rest])
    if first != "private" or not parts:
        raise ReadError(
            "This line gives no row or hand.", f"Type, for example, '{_EXAMPLE}'.", "missing"
        )
    deck, label = grammar.deck, grammar.seats.label(seat)
    row = read_cards(parts["row"], deck, _EXAMPLE) if "row" in parts else []
    hand, asks = [], []
    for word in parts.get("hand", ()):
        card, colon, question = word.partition(":")
        if colon:
            hand.append(check_card(number(card, "hand 12:colour"), deck))
            asks.append((hand[-1], read_question([question], deck).name))
        else:
            hand += read_cards([word], deck, _EXAMPLE)
    hidden, questions = grammar.setup.rows[seat], grammar.setup.hands[seat]
    if row and len(row) != hidden:
        raise RuleError(
            f"The row of {label} has {counted(hidden, 'Hidden card')}, but this line gives "
            f"{len(row)}.",
            "Type the whole row, left to right.",
            "wrong_count",
        )
    if len(hand) > questions:
        raise RuleError(
            f"The hand of {label} has {counted(questions, 'Question card')}, but this line gives "
            f"{len(hand)}.",
            "Type only the cards dealt to it.",
            "wrong_count",
        )
    if len(set(hand)) < len(hand):
        raise RuleError("A card stands twice in this hand.", "Type each once.", "twice")
    return Private(seat, tuple(row), tuple(hand), tuple(asks))


def _parts(words: list[str]) -> dict[str, list[str]]:
    parts: dict[str, list[str]] = {}
    current: list[str] | None = None
    for word in words:
        keyword, _, attached = word.partition(":")
        if keyword in ("row", "hand"):
            if keyword in parts:
                raise ReadError(
                    f"'{keyword}' stands twice.", f"Type, for example, '{_EXAMPLE}'.", "twice"
                )
            current = parts[keyword] = [attached] if attached else []
        elif current is None or word.isalpha():
            hint = did_you_mean(word, ("row", "hand"))
            raise ReadError(
                f"{quoted(word)} is not 'row' or 'hand'.", f"{hint} Type '{_EXAMPLE}'.", "left_over"
            )
        else:
            current.append(word)
    if not all(parts.values()):
        raise ReadError("The numbers are missing.", f"Type, for example, '{_EXAMPLE}'.", "missing")
    return parts


# The title and the set-up lines: all that must be read before a move can be.

_EXAMPLES = {"rows": "rows 5 5", "hands": "hands 3 2"}


def private_lines(record: Record) -> dict[int, str]:
    return {line: text for line, text in enumerate(record.lines, 1) if is_private(text)}


def read_heading(record: Record) -> Heading:
    """Private lines are blanked first, so that nothing read from here on can depend on them."""
    visible = with_lines(record, dict.fromkeys(private_lines(record), ""))
    heading = Heading(visible, lambda words: words[0] in SETUP_WORDS)
    # Every screen shows the title.
    for line, words in heading.above:
        if title_meant_private(words):
            with heading.deferring(line):
                raise ReadError(
                    "This looks like a private line, so it is cut short.",
                    f"Start it with 'private' and the seat, and move it below line "
                    f"{heading.game_line}. Put # before a title.",
                    "looks_private",
                )
    return heading


def read_grammar(heading: Heading) -> Grammar:
    level, players = _read_level(heading)
    deck = heading.deck(DECKS)
    with noting_deck(deck):
        setup = _read_setup(heading, level, players, deck)
        seats = heading.seats(setup.players, frozenset({"secret"}))
        named = (seats.joined(words)[1:2] for _, words in heading.moves if words[0] == "unsorted")
        unsorted = {seats.find("".join(word)) for word in named}
        return Grammar(setup, seats, deck, frozenset(seat for seat in unsorted if seat is not None))


def _read_level(heading: Heading) -> tuple[str, int | None]:
    """The level, and the number of players where the `game` line gives it."""
    with heading.requiring(heading.game_line):
        level, *rest = heading.game_words or [""]
        if level not in (*LEVELS, CUSTOM):
            cause = f"{quoted(level)} is not a level." if level else "The level is missing."
            raise ReadError(
                f"{cause}",
                f"{did_you_mean(level, [*LEVELS, CUSTOM])} Type simple, regular or expert and the "
                "number of players, as in 'game flower regular 3'.",
                "no_such_choice",
            )
        players = None
        if rest or level != CUSTOM:
            players = check_players(only_number(rest, f"game flower {level} 3"))
    return level, players


def _read_setup(heading: Heading, level: str, players: int | None, deck: FlowerDeck) -> Setup:
    if level == CUSTOM or players is None:
        setup = _custom(heading, players)
    else:
        setup = standard_setup(level, players)
        for keyword in ("rows", "hands", "need"):
            if line := heading.line_of(keyword):
                with heading.deferring(line):
                    raise RuleError(
                        f"The {level} level fixes its own '{keyword}'.",
                        "Remove this line, or start with 'game flower custom'.",
                        "fixed_by_level",
                    )
    last = max(heading.line_of("rows") or 0, heading.line_of("hands") or 0)
    with heading.requiring(last if level == CUSTOM else heading.game_line):
        check_deal(setup, deck)
    if level == CUSTOM and (line := heading.line_of("need")):
        with heading.deferring(line):
            setup = with_need(setup, only_number(heading.words_of("need"), "need 2"))
    return setup


def check_deal(setup: Setup, deck: FlowerDeck) -> None:
    if len(setup.hands) != len(setup.rows):
        raise RuleError(
            f"'rows' has {len(setup.rows)} seats and 'hands' has {len(setup.hands)}.",
            "Give both one number a seat.",
            "bad_deal",
        )
    if setup.cards != len(deck):
        fix = "Change" if setup.level == CUSTOM else "Start with 'game flower custom', and give"
        raise RuleError(
            f"{sum(setup.rows)} Hidden cards, {sum(setup.hands)} Question cards and the Secret "
            f"Flower make {setup.cards}, but the deck has {len(deck)}.",
            f"{fix} 'rows' and 'hands' so that they add up to {len(deck) - 1}.",
            "bad_deal",
        )


def with_need(setup: Setup, need: int) -> Setup:
    if not 1 <= need <= setup.players:
        raise RuleError(
            f"{setup.players} players cannot need {need} right guesses.",
            f"Type a number from 1 to {setup.players}.",
            "bad_deal",
        )
    return replace(setup, need=need)


def _custom(heading: Heading, players: int | None) -> Setup:
    sizes: dict[str, tuple[int, ...]] = {}
    for keyword in sorted(_EXAMPLES, key=lambda keyword: heading.line_of(keyword) or 10**9):
        line, example = heading.line_of(keyword), _EXAMPLES[keyword]
        with heading.requiring(line or heading.game_line):
            if line is None:
                raise RuleError(
                    f"A custom game needs a '{keyword}' line, such as '{example}'.",
                    code="deal_unfinished",
                )
            sizes[keyword] = tuple(number(w, example) for w in heading.words_of(keyword) or [""])
            seats = check_players(len(sizes[keyword]))
            if players not in (None, seats):
                raise RuleError(
                    f"The game has {players} players.", "Give one number a seat.", "bad_deal"
                )
    return Setup(CUSTOM, sizes["rows"], sizes["hands"], usual_need(len(sizes["rows"])))
