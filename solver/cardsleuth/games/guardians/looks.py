"""Looks, from words to sets of cards and back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from cardsleuth.games.guardians.deck import CARDS, GuardiansDeck, key_of
from cardsleuth.model.cards import CardSet
from cardsleuth.model.errors import ReadError, did_you_mean, quoted
from cardsleuth.model.phrases import listed

ANY: CardSet = (1 << CARDS) - 1
_LONGEST_NAME = 8


@dataclass(frozen=True, slots=True)
class Look:
    """What was seen of a card: the deck's names for it, and the cards that fit."""

    names: tuple[str, ...] = ()
    cards: CardSet = ANY

    def __str__(self) -> str:
        return "-".join(self.names).replace(" ", "-") or "?"

    def and_also(self, other: "Look") -> "Look":
        return Look(tuple(dict.fromkeys(self.names + other.names)), self.cards & other.cards)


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
            if key_of(name) != key_of(card.guardian + card.colour):
                self._by_key[key_of(name)] = Look((name,), 1 << index)
        self._by_key["?"] = Look()
        self.read = lru_cache(maxsize=1024)(self._read)

    def _read(self, text: str) -> tuple[Look, ...]:
        """Spaces part looks and hyphens join them, except within a name such as 'hong kong'."""
        pieces = re.findall(r"(-?)([^ -]+)", text)
        looks: list[Look] = []
        at = 0
        while at < len(pieces):
            for end in range(min(at + _LONGEST_NAME, len(pieces)), at, -1):
                if look := self._by_key.get("".join(word for _, word in pieces[at:end])):
                    break
            else:
                raise self._unknown(pieces[at][1])
            looks.append(looks.pop().and_also(look) if looks and pieces[at][0] else look)
            at = end
        return tuple(looks)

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
        card = self._deck.faces[0]
        return ReadError(
            f"The deck has no guardian, colour, city or condition {quoted(word)}.",
            f"{did_you_mean(word, self._by_key)} Type what was seen, such as "
            f"'{self._deck.card_names[0]}' or '{card.city}', or ? for nothing.",
            "no_such_look",
        )


looks_of = lru_cache(maxsize=8)(Looks)
