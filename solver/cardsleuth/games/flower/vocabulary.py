"""The Secret Flower's words for claims."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product

from cardsleuth.claims.lexicon import Name, Vocabulary
from cardsleuth.games.flower.answers import COLOURS, described, no_answer
from cardsleuth.games.flower.deck import FlowerDeck
from cardsleuth.model.cards import card_set, members
from cardsleuth.model.errors import ReadError
from cardsleuth.reading.words import is_range, ranges, words_of


@dataclass(frozen=True)
class FlowerVocabulary(Vocabulary):
    numbered = True
    examples = (
        "b2 9",
        "secret is 7 or 9",
        "b1 is odd and not red",
        "a1 is lower than b1",
        "a1 is at most 4",
        "a1 and b1 have the same colour",
        "Ben has the 9",
        "Ana has no red",
        "Ben has exactly 2 odd",
        "Ben has more odd cards than Ana",
        "Ben's first card is odd",
        "nobody has 10",
        "16 is out",
        "Ben's row adds up to 27",
        "a1 + b1 > 8",
        "if a1 is 2 then secret is 10",
        "what can b1 be?",
        "where can the 9 be?",
        "why can't b1 be 7?",
        "can we flip b1?",
    )
    deck: FlowerDeck = field(kw_only=True)
    slot_of: Callable[[str], int] = field(kw_only=True)

    def slot(self, word: str) -> int:
        return self.slot_of(word)

    def names(self, words: Sequence[str]) -> Iterable[Name]:
        names, singular = _names(self.deck), (*words[:-1], words[-1].removesuffix("s"))
        if tuple(words) in names:
            return names[tuple(words)]
        return [name._replace(is_plural=True) for name in names.get(singular, ())]

    def known_words(self) -> Iterable[str]:
        return [*self.questions, *(words[0] for words in _names(self.deck))]

    def explain(self, word: str) -> ReadError | None:
        return no_answer([word], self.deck) if word in COLOURS and not self.names([word]) else None


@lru_cache(maxsize=8)
def _names(deck: FlowerDeck) -> dict[tuple[str, ...], list[Name]]:
    """A number or a range is among them only where it means other cards than its own."""
    names: dict[tuple[str, ...], list[Name]] = {}
    links = (["of"], ["of", "the"], ["of", "card"], ["as"], ["as", "the"])
    for question in deck.questions:
        asked = words_of(question.name)
        for answer, cards in question.answers:
            said, spellings = words_of(answer) if "#" not in answer else [], []
            if said and not _is_its_cards(said, cards):
                spellings += [said, [*said, "for", *asked], [*asked, *said], [*said, *asked]]
            for card, link in product(map(str, members(cards)), links):
                spellings.append([*(["same"] if link[0] == "as" else []), *asked, *link, card])
            for spelling in dict.fromkeys(map(tuple, spellings)):
                names.setdefault(spelling, []).append(
                    Name(cards, described(cards, deck), question.name)
                )
    return names


def _is_its_cards(words: Sequence[str], cards: int) -> bool:
    if words[1:] or not is_range(words[0]) or len(words[0]) > 5:
        return False
    low, _, high = words[0].partition("-")
    return int(low) <= int(high or low) < 64 and card_set(ranges(words, "")[0]) == cards
