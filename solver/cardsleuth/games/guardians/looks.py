"""Looks, from words to sets of cards and back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from cardsleuth.games.guardians.deck import CARDS, GuardiansDeck, key_of
from cardsleuth.model.cards import CardSet
from cardsleuth.model.clues import CONDITIONS
from cardsleuth.model.errors import ReadError, did_you_mean, quoted
from cardsleuth.model.phrases import listed
from cardsleuth.reading.words import words_of

ANY: CardSet = (1 << CARDS) - 1
_LONGEST_NAME = 8
# Nearer than 'berlin' is to 'merlion'.
_NEAR_MISS = 0.8
# Passing over one of these would turn 'not kirin' or 'maybe kirin' into 'kirin'.
_NO_NAMES = frozenset(
    words_of(
        "a an and are be but can could declare declares discard discards draw draws either flip "
        "flips has have i if is isn't isnt it may maybe might my name names neither never no non "
        "nor not or perhaps possibly probably swap swaps than then unless was yes"
    )
)


@dataclass(frozen=True, slots=True)
class Look:
    """What was seen of a card: the names for it, and the cards that fit.

    The `unchecked` names are of a column that the deck lacks, so they are shown but tell nothing.
    """

    names: tuple[str, ...] = ()
    cards: CardSet = ANY
    unchecked: tuple[str, ...] = ()

    def __str__(self) -> str:
        return "-".join(self.names).replace(" ", "-") or "?"

    def and_also(self, other: "Look") -> "Look":
        return Look(
            tuple(dict.fromkeys(self.names + other.names)),
            self.cards & other.cards,
            tuple(dict.fromkeys(self.unchecked + other.unchecked)),
        )


class Looks:
    """One deck's words."""

    def __init__(self, deck: GuardiansDeck) -> None:
        self._deck = deck
        self._by_key = {
            key_of(name): Look((name,), cards)
            for column in deck.sets.values()
            for name, cards in column.items()
        }
        for index, (name, card) in enumerate(zip(deck.card_names, deck.faces, strict=True)):
            if card.colour and key_of(name) != key_of(card.guardian + card.colour):
                self._by_key[key_of(name)] = Look((name,), 1 << index)
        self._by_key["?"] = Look()
        self.read = lru_cache(maxsize=1024)(self._read)

    def _read(self, text: str) -> tuple[Look, ...]:
        """Spaces part looks and hyphens join them, except within a name such as 'hong kong'."""
        pieces = re.findall(r"(-?)([^ -]+)", text)
        looks: list[Look] = []
        at = 0
        while at < len(pieces):
            joined = looks.pop() if looks and pieces[at][0] else Look()
            for end in range(min(at + _LONGEST_NAME, len(pieces)), at, -1):
                if look := self._by_key.get("".join(word for _, word in pieces[at:end])):
                    break
            else:
                look = self._unchecked(pieces[at][1], joined)
            looks.append(joined.and_also(look))
            at = end
        return tuple(looks)

    def _unchecked(self, word: str, joined: Look) -> Look:
        """`joined` is what a hyphen ties the word to."""
        deck = self._deck
        if word in CONDITIONS:
            return Look((word,), ANY, (word,))
        # After a guardian, 'melon' is a colour and no slip.
        given = {
            name for names in deck.sets.values() if names.keys() & joined.names for name in names
        }
        is_near = did_you_mean(word, self._by_key.keys() - map(key_of, given), _NEAR_MISS)
        is_a_place = re.fullmatch("[a-z]?[0-9]+", word) and not joined.names
        if not deck.lacking(("colour", "city")) or is_near or is_a_place or word in _NO_NAMES:
            raise self._unknown(word)
        return Look((word,), ANY, (word,))

    def grouped(self, parts: Sequence[list[str]]) -> list[str]:
        """The words between commas. There, unchecked ones side by side are one name: 'kuala lumpur'."""

        def is_unchecked(word: str) -> bool:
            return not any(key_of(piece) in self._by_key for piece in word.split("-"))

        words: list[str] = []
        for part in parts:
            for unchecked, run in groupby(part, is_unchecked):
                words += ("-" if unchecked and parts[1:] else " ").join(run).split()
        return words

    def several(self, words: Sequence[str]) -> tuple[Look, ...]:
        return self.read(" ".join(words))

    def one(self, words: Sequence[str]) -> Look:
        """Where only one card can be meant, spaces do as well as hyphens."""
        look = Look()
        for part in self.several(words):
            look = look.and_also(part)
        return look

    def guardian(self, words: Sequence[str]) -> str:
        guardians, key = self._deck.sets["guardian"], "".join(words).replace("-", "")
        for name in guardians:
            if key_of(name) == key:
                return name
        raise ReadError(
            f"{quoted(' '.join(words))} is not a guardian.",
            f"{did_you_mean(key, guardians)} Type {listed(guardians, 'or')}.",
            "no_such_look",
        )

    def _unknown(self, word: str) -> ReadError:
        deck = self._deck
        examples = map(quoted, filter(None, (deck.card_names[0], deck.faces[0].city)))
        return ReadError(
            f"The deck has no {listed(deck.columns, 'or')} {quoted(word)}.",
            f"{did_you_mean(word, self._by_key)} Type what was seen, such as "
            f"{listed(examples, 'or')}, or ? for nothing.",
            "no_such_look",
        )


looks_of = lru_cache(maxsize=8)(Looks)
