"""A puzzle as it lies on the table: rows of cards, and the clues that belong to no one card."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from cardsleuth.games.flower.answers import spell
from cardsleuth.games.flower.view import FlowerView
from cardsleuth.games.guardians.clues import sightings
from cardsleuth.games.guardians.looks import ANY, Look
from cardsleuth.games.guardians.rules import TABLE
from cardsleuth.games.guardians.statements import Dealt, Stated, Told
from cardsleuth.games.guardians.telling import sentence
from cardsleuth.games.guardians.view import GuardiansView
from cardsleuth.model.cards import card_set, lowest, members, union
from cardsleuth.model.clues import Claimed, Out, Within
from cardsleuth.model.formulas import Among
from cardsleuth.model.phrases import capitalised
from cardsleuth.reading.view import View


class Said(NamedTuple):
    words: str
    line: int


class Card(NamedTuple):
    """`face` is what can be read on it, and `line` tells that, unless its row's line does.

    A card is `known` if its face fits no other, so that it needs no column of the note sheet.
    """

    place: str
    side: Literal["down", "up"] = "down"
    face: Sequence[str] = ()
    line: int | None = None
    clues: Sequence[Said] = ()
    known: bool = False


class Row(NamedTuple):
    label: str
    cards: Sequence[Card]
    line: int | None = None


class Layout(NamedTuple):
    rows: Sequence[Row]
    sentences: Sequence[Said]

    @property
    def known(self) -> set[str]:
        return {card.place for row in self.rows for card in row.cards if card.known}


def layout_of(view: View) -> Layout:
    if isinstance(view, FlowerView):
        return _flower(view)
    assert isinstance(view, GuardiansView)
    return _guardians(view)


def _flower(view: FlowerView) -> Layout:
    clues = view.position.clues

    def card(place: str) -> Card:
        told = [c for c in clues if isinstance(c, Within) and c.slot == view.slots[place]]
        shown = next((clue for clue in told if clue.cards.bit_count() == 1), None)
        said = [Said(spell(c.cards, view.deck), c.line) for c in told if c is not shown]
        if shown:
            return Card(place, "up", [str(lowest(shown.cards))], shown.line, said, known=True)
        return Card(place, clues=said)

    rows = [Row("Flower", [card("secret")])]
    for row in (row for row in view.table.rows if row.slots):
        label = row.seat.label if row.rising else f"{row.seat.label}, in any order"
        rows.append(Row(label, [card(slot.name) for slot in row.slots]))
    outs = [clue for clue in clues if isinstance(clue, Out)]
    for out in outs:
        rows.append(Row("Out", [Card("", "up", [str(n)]) for n in members(out.cards)], out.line))
    # Without these, a solver would take every card that is not shown as out to be in some place.
    if unseen := len(view.deck) - len(view.places) - union(out.cards for out in outs).bit_count():
        rows.append(Row("Out, unseen", [Card("", face=["?"])] * unseen))
    claims = [Said(capitalised(c.words), c.line) for c in clues if isinstance(c, Claimed)]
    return Layout(rows, claims)


def _guardians(view: GuardiansView) -> Layout:
    """The cards lie as they were dealt, and whatever happened after that is a sentence."""
    entries = view.log.entries
    places = entries[0].layout.places() if entries else view.places
    cards = {place: Card(place, face=["?"]) for place in places}
    lines, sentences = {}, []
    unmoved = all(isinstance(entry.statement, Dealt | Told | Stated) for entry in entries)
    for entry in entries:
        if isinstance(said := entry.statement, Dealt):
            lines[said.owner] = entry.line
            for place, look in sightings(said):
                cards[place] = _seen(view, place, look)
        elif unmoved and isinstance(said, Stated) and (turned := _turned_up(view, said)):
            place, look = turned
            # Where fronts are alike, the back that was dealt still tells the cards apart.
            card = _seen(view, place, look)
            back = [] if card.known else [name for name in cards[place].face if name != "?"]
            cards[place] = card._replace(
                face=[*dict.fromkeys([*card.face, *back])], line=entry.line
            )
        else:
            sentences.append(Said(sentence(view.log, said), entry.line))
    rows = []
    for owner in dict.fromkeys(place[0] for place in places):
        label = "Table" if owner == TABLE else view.table.seat(owner).label
        label += " (you)" if owner == view.name else ""
        rows.append(Row(label, [cards[p] for p in places if p[0] == owner], lines.get(owner)))
    return Layout(rows, sentences)


def _seen(view: GuardiansView, place: str, look: Look) -> Card:
    up = any(name in view.deck.sets["guardian"] for name in look.names)
    known = up and look.cards.bit_count() == 1
    return Card(place, "up" if up else "down", look.names or ["?"], known=known)


def _turned_up(view: GuardiansView, said: Stated) -> tuple[str, Look] | None:
    """A place and its front, if that is just what the claim tells."""
    told, deck = said.claim.formula, view.deck
    if not (isinstance(told, Among) and len(told.slots) == 1 and (cards := told.cards & ANY)):
        return None
    front = deck.front(deck.faces[lowest(cards)])
    if cards != card_set(n for n, face in enumerate(deck.faces) if deck.front(face) == front):
        return None
    return next(p for p, slot in view.slots.items() if slot == told.slots[0]), Look(front, cards)
