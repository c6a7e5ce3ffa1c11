"""Secret Guardians' words for claims, which are about the cards as they lie at that moment."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain

from cardsleuth.games.guardians.deck import GuardiansDeck
from cardsleuth.games.guardians.looks import ANY, Look, looks_of
from cardsleuth.model.cards import CardSet
from cardsleuth.model.errors import ReadError
from cardsleuth.reading.claims.vocabulary import Trait, Vocabulary


@dataclass(frozen=True)
class GuardiansVocabulary(Vocabulary):
    numbered = False
    examples = (
        "a1 kirin",
        "a2 is red or blue",
        "my first card is not a garuda",
        "a1 and a2 have the same colour",
        "I have a kirin",
        "I have no garuda",
        "I have exactly 2 red",
        "kirin-red is on the table",
        "my hand meets different",
        "if a3 is merlion then a1 is not gold",
    )
    deck: GuardiansDeck = field(kw_only=True)
    slot_of: Callable[[str], int] = field(kw_only=True)

    def slot(self, word: str) -> int:
        return self.slot_of(word)

    def trait(self, words: Sequence[str]) -> Trait | None:
        """Alone, 'same' and 'different' would be taken for conditions where they compare cards."""
        sets = self.deck.sets
        for name, cards in sets["condition"].items():
            if [*words] in ([name, "card"], ["condition", name]):
                return Trait(cards, f"a {name} card")
        for text in (" ".join(words), " ".join(words).removesuffix("s")):
            with suppress(ReadError):
                look, *others = looks_of(self.deck).read(text) or [Look()]
                if (
                    look.names
                    and not (others or look.unchecked)
                    and str(look) not in sets["condition"]
                ):
                    alone = len(look.names) == 1 and look.names[0] in sets["guardian"]
                    return Trait(
                        look.cards,
                        f"a {look}" if alone and str(look)[0] not in "aeiou" else str(look),
                    )
        return None

    def plain(self, words: list[str]) -> tuple[int, CardSet]:
        place, *rest = words or [""]
        denied = rest[:1] == ["not"]
        slot, look = self.slot(place), looks_of(self.deck).one(rest[denied:])
        if not look.names or look.unchecked:
            raise ReadError("That claims nothing.", code="missing")
        if not look.cards:
            remedy = "See 'cardsleuth deck show guardians'."
            raise ReadError("No card of the deck looks like that.", remedy, "no_such_face")
        return slot, ANY & ~look.cards if denied else look.cards

    def known_words(self) -> Iterable[str]:
        return chain(*self.deck.sets.values())
