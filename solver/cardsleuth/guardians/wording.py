"""Secret Guardians' words for claims, and its statements as sentences."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from typing import assert_never

from cardsleuth.claims.lexicon import DeckName, Vocabulary
from cardsleuth.claims.parser import known_words
from cardsleuth.guardians import notation as said
from cardsleuth.guardians.deck import GuardiansDeck, Look, key_of
from cardsleuth.guardians.record import Log
from cardsleuth.guardians.rules import TABLE, UNNOTED, Declare, Discard, Draw, Flip, Name, Swap
from cardsleuth.model.errors import RuleError, did_you_mean
from cardsleuth.model.naming import Naming
from cardsleuth.model.phrases import capitalised, listed
from cardsleuth.model.position import CONDITIONS
from cardsleuth.records.words import LETTERS

# Secret Guardians' words for claims, which are about the cards as they lie at that moment.

_COLUMN_WORDS = ("colour", "colours", "city", "cities", "back", "backs", "condition", *CONDITIONS)


@dataclass(frozen=True, eq=False)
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

    def names(self, words: Sequence[str]) -> Iterable[DeckName]:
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

    def condition(self, word: str) -> DeckName | None:
        cards = self.deck.sets["condition"].get(word)
        return None if cards is None else DeckName(cards, f"a {word} card", "condition")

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
def _names(deck: GuardiansDeck) -> dict[str, DeckName]:
    names = {}
    for index, (name, card) in enumerate(zip(deck.card_names, deck.faces, strict=True)):
        if card.colour:
            # An id with no number is that of every card with this guardian and colour.
            whole = deck.sets["guardian"][card.guardian] & deck.sets["colour"][card.colour]
            is_first = key_of(name) == key_of(card.guardian + card.colour)
            words = f"{'an' if card.colour[0] in 'aeiou' else 'a'} {card.colour} {card.guardian}"
            names[key_of(name)] = DeckName(whole, words) if is_first else DeckName(1 << index, name)
    for column in ("guardian", "colour", "city"):
        for name, cards in deck.sets[column].items():
            article = "an " if name[0] in "aeiou" else "a "
            words = article + name if column == "guardian" else name
            names[key_of(name)] = DeckName(cards, words, column)
    return names


# Guardians statements as sentences, with the players' names.


def sentence(log: Log, statement: said.Statement) -> str:
    naming = Naming.among(log.grammar.seats.all, log.layout.cards, log.me)
    match statement:
        case said.Played():
            if statement.seat != log.me:
                naming = naming.owned(LETTERS[statement.seat], "their")
            return f"{_who(log, statement.seat)} {_move(naming, statement)}"
        case said.Dealt(owner, looks):
            whose = "the table" if owner == TABLE else f"{naming.owners[owner]} hand"
            return capitalised(f"{whose} showed {listed(map(_look, looks))}")
        case said.Seen(place, look):
            return f"You saw {_look(look)} on {naming.card(place)}"
        case said.Told(places, guardian, yes):
            if not places[1:]:
                return capitalised(
                    f"{naming.card(places[0])} is {'' if yes else 'not '}a {guardian}"
                )
            return f"{'At least one' if yes else 'None'} of {naming.cards(places)} is a {guardian}"
        case said.Stated(claim):
            return capitalised(claim.words)
        case said.Missed(_, int(winner)):
            return f"{_who(log, winner)} won"
        case said.Missed(lost):
            return "Some play went unnoted" + (
                f", and you lost {naming.cards(lost)}" if lost else ""
            )
        case said.Elsewhere(looks):
            seen = [_look(look) for look in looks if look.names]
            return f"You could see {listed(seen)}" if seen else "No front is ticked now"
        case said.Flipped(places):
            return f"Flipped already: {naming.cards(places)}"
        case said.FirstTurn(turn):
            return f"The next turn is turn {turn}"
        case _:
            assert_never(statement)


def _move(naming: Naming, played: said.Played) -> str:
    seen, card = f" ({_look(played.look)})" if played.look.names else "", naming.card
    match played.move:
        case Draw(place):
            return f"drew {'a card' if place == UNNOTED else card(place)}{seen}"
        case Name(guardian):
            answer = {True: "yes", False: "no", None: "the answer was not heard"}[played.yes]
            return f"named {'a guardian' if guardian == UNNOTED else guardian}: {answer}"
        case Flip(place):
            return f"flipped {card(place)}{seen}"
        case Swap(place, taken):
            return f"swapped {card(place)} for {card(taken, again=True)}"
        case Declare(place):
            return f"declared {card(place)} and {'won' if played.yes else 'failed'}"
        case Discard(place):
            return f"discarded {card(place)}"
        case _:
            assert_never(played.move)


def _who(log: Log, seat: int) -> str:
    return "You" if seat == log.me else log.grammar.seats.all[seat].called


def _look(look: Look) -> str:
    return " ".join(look.names) or "a card not noted"
