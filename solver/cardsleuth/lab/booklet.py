"""Puzzles as print-ready HTML: one a page, drawn as cards, with the solutions at the back."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from cardsleuth.games.flower.answers import spell
from cardsleuth.games.flower.view import FlowerView
from cardsleuth.games.guardians.clues import sightings
from cardsleuth.games.guardians.rules import TABLE
from cardsleuth.games.guardians.statements import Dealt, Told
from cardsleuth.games.guardians.statements import spell as spell_statement
from cardsleuth.games.guardians.view import GuardiansView
from cardsleuth.lab.rendering import rendered
from cardsleuth.model.cards import members
from cardsleuth.model.clues import Claimed, Out, Within
from cardsleuth.model.phrases import listed
from cardsleuth.puzzles.grading import Grade

_Clues: TypeAlias = Sequence[tuple[str, int]]
"""Each one's words, and its line."""


class _Card(NamedTuple):
    place: str
    kind: str = ""
    clues: _Clues = ()
    face: Sequence[str] = ()
    line: int | None = None


def booklet(title: str, grades: Sequence[Grade]) -> str:
    """Every puzzle must be unique."""
    decks = {grade.view.deck: _without_asks(grade.view.deck.table()) for grade in grades}
    return rendered("booklet.html", title=title, decks=decks, puzzles=[*map(_puzzle, grades)])


def _without_asks(table: list[list[str]]) -> list[tuple[str, ...]]:
    columns = (column for column in zip(*table, strict=True) if column[0] != "asks")
    return list(zip(*columns, strict=True))


def _puzzle(grade: Grade) -> dict[str, object]:
    view, answer = grade.view, grade.answer or {}
    cards = [str(card).replace("-", " ", 1) for card in view.deck.card_names]
    if isinstance(view, FlowerView):
        rows = _flower(view)
        heard = [(c.words, c.line) for c in view.position.clues if isinstance(c, Claimed)]
    else:
        assert isinstance(view, GuardiansView)
        rows, heard = _dealt(view), list(_heard(view))
    return {
        "game": view.record.game,
        "proof": grade.proof,
        "answer": {"the Secret Flower" if p == "secret" else p: card for p, card in answer.items()},
        "rows": rows,
        "heard": heard,
        "sheet": [["", *cards], *([place, *[""] * len(cards)] for place in view.places)],
    }


def _flower(view: FlowerView) -> dict[str, list[_Card]]:
    def card(place: str, kind: str = "") -> _Card:
        told = (
            c for c in view.position.clues if isinstance(c, Within) and c.slot == view.slots[place]
        )
        return _Card(place, kind, [(spell(clue.cards, view.deck), clue.line) for clue in told])

    rows = {"Flower": [card("secret", "secret")]}
    for row in (row for row in view.table.rows if row.slots):
        label = row.seat.label if row.rising else f"{row.seat.label}, in any order"
        rows[label] = [card(slot.name) for slot in row.slots]
    for out in (clue for clue in view.position.clues if isinstance(clue, Out)):
        rows[f"Out (line {out.line})"] = [_Card(str(card), "out") for card in members(out.cards)]
    return rows


def _dealt(view: GuardiansView) -> dict[str, list[_Card]]:
    entries = view.log.entries
    seen = {
        place: _Card(
            place,
            "" if look.names[0] in view.deck.sets["city"] else "up",
            (),
            look.names,
            entry.line,
        )
        for entry in entries
        if isinstance(entry.statement, Dealt)
        for place, look in sightings(entry.statement)
        if look.names
    }
    rows: dict[str, list[_Card]] = {}
    for place in entries[0].layout.places() if entries else view.places:
        label = "Table" if place[0] == TABLE else view.table.seat(place).label
        rows.setdefault(label, []).append(seen.get(place, _Card(place, face="?")))
    return rows


def _heard(view: GuardiansView) -> Iterator[tuple[str, int]]:
    """Whatever happened after the deal."""
    for entry in view.log.entries:
        if isinstance(said := entry.statement, Told):
            answer = "Yes" if said.yes else "No"
            yield f"{said.guardian} among {listed(said.places)}? {answer}.", entry.line
        elif not isinstance(said, Dealt):
            yield spell_statement(said), entry.line
