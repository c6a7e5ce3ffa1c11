"""Secret Guardians' words for explanations. A card goes by the place that it has now."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardsleuth.engines.count import count
from cardsleuth.engines.search import find_world
from cardsleuth.explain.voice import Slip, Voice
from cardsleuth.games.guardians.clues import sightings
from cardsleuth.games.guardians.deck import CARDS, GUARDIANS, Card, rulebook
from cardsleuth.games.guardians.looks import ANY
from cardsleuth.games.guardians.misplacing import wrong_places
from cardsleuth.games.guardians.rules import Declare, Name
from cardsleuth.games.guardians.slips import slips_of
from cardsleuth.games.guardians.statements import Elsewhere, Played, Stated, Told
from cardsleuth.games.guardians.view import GuardiansView, view_of
from cardsleuth.model.cards import CardSet, lowest, members
from cardsleuth.model.clues import Claimed, Clue, Declared, Some, Within
from cardsleuth.model.errors import CardsleuthError
from cardsleuth.model.phrases import listed


class GuardiansVoice(Voice):
    place_noun = "place"
    view: GuardiansView

    def __init__(self, view: GuardiansView) -> None:
        super().__init__(view)
        self._entries = {entry.line: entry for entry in view.log.entries}
        for ago, era in enumerate(reversed(view.log.earlier), 1):
            for place, card in self._entries[era.line].layout.cards.items():
                self.every_place[ago * CARDS + card] = f"{place} (before line {era.line})"

    def _then(self, slot: int, line: int) -> str:
        cards = self._entries[line].layout.cards
        return next(place for place, card in cards.items() if card == slot % CARDS)

    def _moved(self, slot: int, line: int) -> bool:
        return self._then(slot, line) != self.place(slot).split()[0]

    def place_then(self, slot: int, line: int) -> str:
        then = f" (then {self._then(slot, line)})" if self._moved(slot, line) else ""
        return self.place(slot) + then

    def named(self, cards: CardSet, last: str = "or") -> str:
        if last == "and":
            return listed(self._each(cards), last)
        return listed(self._parts(cards), last) or "nothing"

    def introduced(self, cards: CardSet) -> str:
        faces = self.view.deck.faces
        if self.view.deck.lacking(["city"]):
            return self.named(cards, "and")
        return listed(f"{self.view.card(c)} ({faces[c].city} back)" for c in members(cards))

    def _each(self, cards: CardSet) -> Iterator[str]:
        """A guardian's cards go together where only a copy's number would tell their names apart."""
        deck = self.view.deck
        for name, group in deck.sets["guardian"].items():
            colours = {deck.faces[card].colour for card in members(group)}
            if not group & ~cards and len(colours) == 1 < group.bit_count():
                yield f"the {name} cards"
                cards &= ~group
        yield from map(self.view.card, members(cards))

    def _parts(self, cards: CardSet) -> list[str]:
        """Whole guardians and colours where it can, then single cards."""
        parts, left, sets = [], cards, self.view.deck.sets
        for column, wording in (("guardian", "a {}"), ("colour", "{}"), ("city", "a {} back")):
            for name, group in sets[column].items():
                whole = not group & ~cards and (group & left).bit_count() > 1
                # A few cards are clearer by name than by their back.
                if whole and (column != "city" or cards.bit_count() > 4):
                    word = wording.format(name)
                    parts.append(
                        f"an{word[1:]}" if word.startswith("a ") and name[0] in "aeiou" else word
                    )
                    left &= ~group
        return parts + [self.view.card(card) for card in members(left)]

    def told(self, clue: Within) -> str:
        entry = self._entries.get(clue.line)
        if entry is None or isinstance(entry.statement, Stated):
            return f"is {self.cards(clue.cards).replace('anything but', 'not')}"
        statement = entry.statement
        if isinstance(statement, Elsewhere):
            if not clue.cards:
                return "cannot be in a deck with all the cards seen elsewhere"
            return f"is not {self.named(ANY & ~clue.cards)}, seen elsewhere"
        then = self._then(clue.slot, clue.line)
        moved = f" at {then}" if self._moved(clue.slot, clue.line) else ""
        if isinstance(statement, Played) and isinstance(statement.move, Name):
            return f"faced out{moved} for a no to {statement.move.guardian}"
        if isinstance(statement, Told):
            return f"{'was' if moved else 'is'} not a {statement.guardian}{moved}"
        look = dict(sightings(statement))[then]
        return f"showed {look}{moved}"

    def moved_since(self, claim: Claimed) -> str:
        slots = claim.slots if claim.line in self._entries else ()
        moved = [
            f"{self._then(s, claim.line)} is now {self.place(s)}"
            for s in slots
            if self._moved(s, claim.line)
        ]
        return f", where {listed(moved)}" if moved else ""

    def heard(self, clue: Clue) -> str:
        entry = self._entries[clue.line]
        if isinstance(entry.statement, Told):
            return f"the answer to {entry.statement.guardian} was yes"
        assert isinstance(entry.statement, Played)
        who, move = self.view.seats.label(entry.statement.seat), entry.statement.move
        if isinstance(move, Name):
            return f"{who} heard yes to {move.guardian}"
        assert isinstance(move, Declare)
        assert isinstance(clue, Declared)
        declared = self.place(clue.declared)
        return f"{who} declared {declared} and {'won' if entry.statement.yes else 'failed'}"

    def slot(self, word: str) -> int:
        return self.view.layout.card_at(self.view.log.grammar.place(word))

    def wanted(self) -> list[int]:
        return list(self.view.layout.held(self.view.log.me))

    def worth_fixing(self) -> list[int]:
        return self.wanted()

    def announced(self) -> list[Within]:
        possible = count(self.view.position).possible
        faces = {slot: self.view.deck.look_alikes(lowest(possible[slot])) for slot in self.wanted()}
        return [Within(slot, cards) for slot, cards in faces.items() if not possible[slot] & ~cards]

    def doubts_deck(self) -> bool:
        """Not if the record has no world even by its guardians alone."""
        view, deck = self.view, self.view.deck
        if deck == rulebook():
            return False
        bare = replace(deck, faces=tuple(Card(card.guardian) for card in deck.faces))
        if bare.sets["guardian"].keys() == set(GUARDIANS):
            bare = rulebook()
        try:
            return bool(find_world(view_of(replace(view.record, deck=bare), None).position))
        except CardsleuthError:
            return True

    def settling(self, slot: int) -> dict[str, int]:
        """The questions are the guardians that I could name."""
        view, found = self.view, dict.fromkeys(self.view.deck.sets["guardian"], 0)
        out = view.layout.face_out(view.log.me)
        for name, cards in view.deck.sets["guardian"].items():
            for answer in ([Some(out, cards)], [Within(card, ANY & ~cards) for card in out]):
                tally = count(view.position.plus(*answer))
                left = tally.possible[slot]
                if left and not left & ~view.deck.look_alikes(lowest(left)):
                    found[name] += tally.worlds
        return found

    def possible_clues(self) -> Iterator[tuple[str, Sequence[Clue]]]:
        for slot, place in self.places.items():
            for column, names in self.view.deck.sets.items():
                for name, cards in names.items():
                    yield f"seen {place} {name}", [Within(slot, cards)]
                    if column == "guardian":
                        yield f"clue {place} {name} no", [Within(slot, ANY & ~cards)]

    def slips(self, line: int) -> Iterator[Slip]:
        return slips_of(self.view, line)

    def slips_elsewhere(self, conflict: Sequence[int]) -> Iterator[Slip]:
        return wrong_places(self.view, conflict)
