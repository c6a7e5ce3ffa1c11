"""Secret Guardians' words for claims, which are about the cards as they lie at that moment."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain

from cardsleuth.claims.lexicon import Name, Vocabulary
from cardsleuth.claims.parser import known_words
from cardsleuth.games.guardians.deck import GuardiansDeck, key_of
from cardsleuth.model.clues import CONDITIONS
from cardsleuth.model.errors import RuleError, did_you_mean

_COLUMN_WORDS = ("colour", "colours", "city", "cities", "back", "backs", "condition", *CONDITIONS)


@dataclass(frozen=True)
class GuardiansVocabulary(Vocabulary):
    numbered = False
    examples = (
        "a1 kirin",
        "a2 is a kirin or a merlion",
        "my first card is not a garuda",
        "a1 and a2 have the same guardian",
        "I have a kirin",
        "I have no garuda",
        "I have exactly 2 merlions",
        "there is a kirin on the table",
        "my hand meets different",
        "if a3 is merlion then a1 is not kirin",
        "what can a1 be?",
        "may I declare?",
    )
    deck: GuardiansDeck = field(kw_only=True)
    slot_of: Callable[[str], int] = field(kw_only=True)

    def slot(self, word: str) -> int:
        return self.slot_of(word)

    def names(self, words: Sequence[str]) -> Iterable[Name]:
        """Alone, 'same' and 'different' would be taken for conditions where they compare cards."""
        if len(words) == 2 and (words[1] in ("card", "cards") or words[0] == "condition"):
            found = self.condition(words[words[0] == "condition"])
            return [found._replace(is_plural=words[1] == "cards")] if found else []
        names, key = _names(self.deck), "".join(words).replace("-", "")
        if key in names:
            return [names[key]]
        return (
            [names[key[:-1]]._replace(is_plural=True)]
            if key[-1:] == "s" and key[:-1] in names
            else []
        )

    def condition(self, word: str) -> Name | None:
        cards = self.deck.sets["condition"].get(word)
        return None if cards is None else Name(cards, f"a {word} card", "condition")

    def known_words(self) -> Iterable[str]:
        return chain(*self.deck.sets.values())

    def explain(self, word: str) -> RuleError | None:
        is_unknown = word.isalpha() and word not in known_words() and not self.names([word])
        is_a_slip = did_you_mean(word, [*known_words(), *self.known_words()], 0.8)
        note = self.deck.what_to_add(f"A claim about '{word}'")
        if note and (word in _COLUMN_WORDS or (is_unknown and not is_a_slip)):
            return RuleError(note.cause, note.remedy, note.code)
        return None


@lru_cache(maxsize=8)
def _names(deck: GuardiansDeck) -> dict[str, Name]:
    names = {}
    for index, (name, card) in enumerate(zip(deck.card_names, deck.faces, strict=True)):
        if card.colour:
            # An id with no number is that of every card with this guardian and colour.
            whole = deck.sets["guardian"][card.guardian] & deck.sets["colour"][card.colour]
            is_first = key_of(name) == key_of(card.guardian + card.colour)
            names[key_of(name)] = Name(whole if is_first else 1 << index, name)
    for column in ("guardian", "colour", "city"):
        for name, cards in deck.sets[column].items():
            article = "an " if name[0] in "aeiou" else "a "
            words = article + name if column == "guardian" else name
            names[key_of(name)] = Name(cards, words, column)
    return names
