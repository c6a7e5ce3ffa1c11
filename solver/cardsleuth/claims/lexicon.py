"""A sentence's words, and those among them that only its game, its deck and its players know."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, ClassVar, NamedTuple, TypeAlias

from cardsleuth.model.cards import CardSet
from cardsleuth.model.errors import CardsleuthError, LimitError, ReadError
from cardsleuth.model.naming import Naming
from cardsleuth.model.position import Position
from cardsleuth.records.decks import Deck
from cardsleuth.records.words import Seats, fold, is_number, uncommented, words_of

MAX_LETTERS = 400
_LONGEST_NAME = 12
_SPELLINGS = {
    r"\b(?:can't|cannot|cant)\b": "can not",
    r"\bwon't\b": "will not",
    r"\b(is|are|does|do|has|have|must|could|might|should|was)n'?t\b": r"\1 not",
    r"'ve\b": " have",
    r"'re\b": " are",
    r"\bi'?m\b": "i am",
    r"\bits(?= [^ ])": "it's",
    r"\bgotta\b": "got to",
    r"\bcolors\b": "colours",
    r"(?<=s)'(?!\w)": "'s",
    "\u2264|=<": "<=",
    "\u2265": ">=",
    "\u2260|<>|/=": "!=",
    "\u00d7": "*",
    r"==+": "=",
    r"&+": " and ",
    r"[;:]": ",",
    r"\[": "(",
    r"\]": ")",
}
_WORD = re.compile(r"'s\b|[<>!]=|[<>=+*(),-]|(?:[^\s<>=+*(),'!?\"-]|'(?!s\b))+")
_NUMBERS = words_of(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
_ORDINALS = words_of("first second third fourth fifth sixth seventh eighth")

_HAVING = frozenset(words_of("has have got holds hold holding"))
_BEFORE_A_TRAIT = frozenset(words_of("is are 's be not or and both all"))
_AFTER_A_TRAIT = frozenset(
    [*words_of("and or but nor if unless then so because when only exactly"), ",", ")", ""]
)
_COMPARATIVES = frozenset(words_of("higher greater bigger larger more lower less smaller fewer"))
_PREPOSITIONS = frozenset(words_of("above below over under beneath between within in at the"))

_Found: TypeAlias = Iterator[tuple[int, Any]]


class DeckName(NamedTuple):
    """What a deck calls some `cards`: the `words` for that after 'is', and the `question` that it answers."""

    cards: CardSet
    words: str
    question: str = ""
    is_plural: bool = False


@dataclass(frozen=True, eq=False)
class Vocabulary(ABC):
    """What a game lends to the language.

    `rows` are the slots that each seat holds now, and `me` the seat that may say 'I'. `questions`
    part the deck by their answers. The cards have numbers to compare only if `numbered`. `played`
    is None where a claim cannot speak of the play so far. `slot_of` raises ReadError for a word
    that is no place, and RuleError for one that is empty.
    """

    numbered: ClassVar[bool]
    examples: ClassVar[tuple[str, ...]]
    seats: Seats
    me: int | None
    cards: CardSet
    places: Mapping[str, int]
    rows: Sequence[tuple[int, ...]]
    questions: Mapping[str, tuple[CardSet, ...]]
    unsorted: Container[int] = ()
    played: CardSet | None = None
    deck: Deck = field(kw_only=True)
    slot_of: Callable[[str], int] = field(kw_only=True)

    @cached_property
    def _key(self) -> Hashable:
        """All that a reading depends on, as it was when the first sentence was read."""
        loose = tuple(seat in self.unsorted for seat in range(len(self.rows)))
        return self.deck, self.seats, self.me, tuple(self.places.items()), loose, self.played

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vocabulary) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    @property
    def setup(self) -> Position:
        """The worlds before anything is known."""
        rising = (row for seat, row in enumerate(self.rows) if seat not in self.unsorted)
        slots = len(self.places) if self.numbered else self.cards.bit_count()
        return Position(self.cards, slots, tuple(r for r in rising if self.numbered and r[1:]))

    @cached_property
    def naming(self) -> Naming:
        return Naming.among(self.seats.all, self.places, None if self.numbered else self.me)

    @cached_property
    def _names(self) -> dict[int, str]:
        return {slot: self.naming.card(place) for place, slot in self.places.items()}

    def name(self, slot: int) -> str:
        return self._names[slot]

    def who(self, seat: int) -> str:
        return self.seats.all[seat].called

    @abstractmethod
    def names(self, words: Sequence[str]) -> Iterable[DeckName]:
        """What these words name in the deck."""

    @abstractmethod
    def known_words(self) -> Iterable[str]:
        """The deck's own, for suggestions."""

    @abstractmethod
    def explain(self, word: str) -> CardsleuthError | None:
        """A better error than the usual for a word that cannot be read, if the game has one."""

    def condition(self, word: str) -> DeckName | None:
        """The cards that show this win condition."""
        return None


def sentence_words(text: str, seats: Seats) -> list[str]:
    if len(text) > MAX_LETTERS:
        cause = f"The claim is over the limit of {MAX_LETTERS} letters."
        raise LimitError(cause, "Split it into several.", "too_large")
    text = " ".join(fold(uncommented(text)).split())
    # A name may hold anything, so one that is not a plain word is set apart by its seat's letter.
    for seat in sorted(seats.all, key=lambda seat: -len(seat.name)):
        if (name := fold(seat.name).rstrip(".")) and not name.isalnum():
            text = re.sub(rf"(?<![\w@]){re.escape(name)}\.?(?![^\W\d])", f"@{seat.letter}", text)
    for pattern, plain in _SPELLINGS.items():
        text = re.sub(pattern, plain, text)
    text = re.sub(r"(?<=\d)(to|x)(?=\d)", r" \1 ", text).rstrip(".?! ,\u3002")
    # A full stop between two sentences joins them as loosely as anything can.
    return _WORD.findall(re.sub(r"[.?!]+ (?:and )?", ", and ", text))


@lru_cache(maxsize=4096)
def _as_in_a_record(*words: str) -> Sequence[str]:
    return words_of(" ".join(words).replace(" 's", "'s").replace("( ", "(").replace(" )", ")"))


def _is_an_adverb(before: str, after: str, *, describes: bool) -> bool:
    """'Odd even if', 'not even red' and 'is even higher' have no even card in them."""
    if after in ("if", "though", "when"):
        return before not in _BEFORE_A_TRAIT
    if before == "not":
        return after not in _AFTER_A_TRAIT
    follows_verb = before in _BEFORE_A_TRAIT and not describes
    return after in _COMPARATIVES or (follows_verb and after in _PREPOSITIONS)


class Lexicon:
    """Finds the grammar's terminals. `earlier` gives the readings of a rule that end before a word."""

    def __init__(
        self,
        words: Sequence[str],
        vocabulary: Vocabulary,
        earlier: Callable[[str, int], Iterable[tuple[int, int]]],
    ) -> None:
        self._words, self._known, self._earlier = words, vocabulary, earlier

    def find(self, terminal: str, at: int) -> _Found:
        if at < len(self._words):
            yield from getattr(self, f"_{terminal.lower()}")(self._words[at], at + 1)

    def _number(self, word: str, end: int) -> _Found:
        if is_number(word) and len(word) < 5:
            yield end, int(word)
        elif word in _NUMBERS or word in _TENS:
            yield end, _TENS.get(word) or _NUMBERS.index(word)
        for gap in (["-"], []) if word in _TENS else ():
            for units in range(1, 10):
                if [*self._words[end : end + len(gap) + 1]] == [*gap, _NUMBERS[units]]:
                    yield end + len(gap) + 1, _TENS[word] + units

    def _card(self, word: str, end: int) -> _Found:
        """A number by itself. In 'Ana has one red and Ben has two', it is a count."""
        verbs = [at for at in range(end - 1) if self._words[at] in _HAVING]
        counts = any(not re.fullmatch("the|[0-9]+", self._words[at + 1]) for at in verbs[:-1])
        follows_verb = end - 2 in verbs
        for last, number in self._number(word, end):
            is_small = number <= max(map(len, self._known.rows))
            if not (is_small and follows_verb and (counts or not is_number(word))):
                yield last, number

    def _ordinal(self, word: str, end: int) -> _Found:
        if word in _ORDINALS:
            yield end, _ORDINALS.index(word) + 1
        elif found := re.fullmatch("([1-9][0-9]?)(?:st|nd|rd|th)", word):
            yield end, int(found[1])

    def _seat(self, word: str, end: int) -> _Found:
        if (seat := self._known.seats.find(word.removeprefix("@"))) is not None:
            yield end, seat

    def _owner(self, word: str, end: int) -> _Found:
        """With the apostrophe left out."""
        if word[2:] and word.endswith("s") and self._known.seats.find(word) is None:
            yield from self._seat(word[:-1], end)

    def _me(self, word: str, end: int, words: Container[str] = ("i", "me")) -> _Found:
        if word in words and self._known.seats.find(word) is None:
            if self._known.me is None:
                raise ReadError(
                    "This is open to the whole table, so there is no 'I' or 'my'.",
                    f"Name the player, as in '{self._known.who(1)} has'.",
                    "no_such_seat",
                )
            yield end, self._known.me

    def _my(self, word: str, end: int) -> _Found:
        """A claim is said back with 'your' only where the record is one player's own."""
        return self._me(word, end, ("my",) if self._known.numbered else ("my", "your"))

    def _they(self, word: str, end: int, words: Container[str] = ("he", "she")) -> _Found:
        for at in range(end - 1) if word in words else ():
            # The letter 'a' is far likelier to be an article.
            if self._words[at] != "a":
                yield from self._seat(self._words[at], end)

    def _their(self, word: str, end: int) -> _Found:
        return self._they(word, end, ("his", "her"))

    def _place(self, word: str, end: int) -> _Found:
        word = word.removeprefix("@")
        if word[-1:].isdigit() and not word[0].isdigit() and self._known.seats.find(word) is None:
            with suppress(ReadError):
                yield end, self._known.slot_of(word)

    def _it(self, word: str, end: int) -> _Found:
        """Any place that was named before, unless a card that somebody has may be meant."""
        for last, slot in self._earlier("NamedPlace", end - 1) if word == "it" else ():
            if _HAVING.isdisjoint(self._words[last + 1 : end]):
                yield end, slot

    def _spans(self, start: int) -> Iterator[tuple[int, Sequence[str]]]:
        """The next few words, as a record's own lines would have them."""
        for end in range(start + 1, min(start + _LONGEST_NAME, len(self._words)) + 1):
            if self._words[end - 1] == ",":
                return
            if self._words[end - 1] != "-":
                yield end, _as_in_a_record(*self._words[start:end])

    def _name(self, word: str, end: int) -> _Found:
        before, after = "".join(self._words[: end - 1][-1:]), "".join(self._words[end : end + 1])
        describes = self._words[end - 3 : end - 2] == ["that"]
        is_adverb = word == "even" and _is_an_adverb(before, after, describes=describes)
        for last, words in () if word == "-" or is_adverb else self._spans(end - 1):
            yield from ((last, name) for name in self._known.names(words) if words)

    def _condition(self, word: str, end: int) -> _Found:
        if name := self._known.condition(word):
            yield end, name

    def _question(self, word: str, end: int) -> _Found:
        for question in self._known.questions:
            asked = sentence_words(question[:MAX_LETTERS], Seats(0)) or [""]
            last, said = end - 1 + len(asked), [*self._words[end - 1 : end - 1 + len(asked)]]
            plurals = (asked[-1], f"{asked[-1]}s", f"{asked[-1][:-1]}ies")
            if said[:-1] == asked[:-1] and said[-1] in plurals:
                yield last, question
                if self._words[last : last + 1] in (["type"], ["types"], ["group"]):
                    yield last + 1, question
