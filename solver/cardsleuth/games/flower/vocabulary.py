"""The Secret Flower's words for claims."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product

from cardsleuth.games.flower.answers import COLOURS, Answer, answer_names, described, no_answer
from cardsleuth.games.flower.deck import FlowerDeck
from cardsleuth.model.cards import CardSet, members
from cardsleuth.model.errors import ReadError
from cardsleuth.reading.claims.vocabulary import Trait, Vocabulary
from cardsleuth.reading.words import is_range, words_of


@dataclass(frozen=True)
class FlowerVocabulary(Vocabulary):
    numbered = True
    examples = (
        "b2 9",
        "secret is 7 or 9",
        "b2 is odd and not red",
        "a1 is lower than b1",
        "a1 is at most 4",
        "a1 and b1 have the same colour",
        "b has the 9",
        "a has no red",
        "b has exactly 2 odd",
        "b's first card is odd",
        "nobody has 10",
        "16 is out",
        "b's row adds up to 27",
        "a1 + b1 > 8",
        "if a1 is 2 then secret is 10",
    )
    deck: FlowerDeck = field(kw_only=True)
    slot_and_answer: Callable[[Sequence[str]], tuple[int, Answer]] = field(kw_only=True)
    slot_of: Callable[[str], int] = field(kw_only=True)

    def slot(self, word: str) -> int:
        return self.slot_of(word)

    def trait(self, words: Sequence[str]) -> Trait | None:
        singular = (*words[:-1], words[-1].removesuffix("s"))
        return _traits(self.deck).get(tuple(words)) or _traits(self.deck).get(singular)

    def plain(self, words: list[str]) -> tuple[int, CardSet]:
        slot, answer = self.slot_and_answer(words)
        return slot, answer.cards(self.deck)

    def known_words(self) -> Iterable[str]:
        return ["secret", *(words[0] for words in _traits(self.deck))]

    def explain(self, word: str) -> ReadError | None:
        return no_answer([word], self.deck) if word in COLOURS else None


@lru_cache(maxsize=8)
def _traits(deck: FlowerDeck) -> dict[tuple[str, ...], Trait]:
    """Numbers and ranges are not among them, since in a claim they always mean the cards."""
    traits = {
        words: Trait(cards, described(cards, deck))
        for words, meanings in answer_names(deck).items()
        for cards in meanings
        if len(meanings) == 1 and not is_range(words[0])
    }
    for question in deck.questions:
        asked = words_of(question.name)
        for name, cards in question.answers:
            trait = Trait(cards, described(cards, deck))
            traits[(*words_of(name), "for", *asked)] = trait
            for card, link in product(
                map(str, members(cards)), (["of"], ["of", "the"], ["as"], ["as", "the"])
            ):
                traits[(*(["same"] if link[0] == "as" else []), *asked, *link, card)] = trait
    return traits
