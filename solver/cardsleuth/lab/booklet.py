"""Puzzles as print-ready HTML: one a page, drawn as cards, with the solutions at the back."""

from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from typing import NamedTuple

from cardsleuth.games.flower.answers import spell
from cardsleuth.games.flower.rules import SECRET
from cardsleuth.games.flower.view import FlowerView
from cardsleuth.games.guardians.clues import sightings
from cardsleuth.games.guardians.grammar import Dealt, Told
from cardsleuth.games.guardians.grammar import spell as spell_statement
from cardsleuth.games.guardians.rules import TABLE
from cardsleuth.games.guardians.view import GuardiansView
from cardsleuth.model.cards import members
from cardsleuth.model.clues import Out, Within
from cardsleuth.model.phrases import listed
from cardsleuth.model.proof import Proof
from cardsleuth.reading.view import GameView

_PETALS = "".join(
    f'<circle cx="16" cy="8" r="5.500" transform="rotate({72 * n} 16 16)"/>' for n in range(5)
)
_EYE = '<circle class="eye" cx="16" cy="16" r="4"/>'
_FLOWER = f'<svg viewBox="0 0 32 32" aria-hidden="true">{_PETALS}{_EYE}</svg>'
_RULES = {
    "flower": (
        "The Secret Flower",
        "Every card is used once: it is the Secret Flower, or lies face down in a row, or is out. Each "
        "row rises from left to right. The words under a card are true of it.",
    ),
    "guardians": (
        "Secret Guardians",
        "Every card is used once. A front shows a guardian and a colour, and a back shows a city. A yes "
        "means that at least one of the cards named shows that guardian; a no, that none does.",
    ),
}


class Solved(NamedTuple):
    view: GameView
    answer: dict[str, int | str]
    proof: Proof


def booklet(title: str, puzzles: Sequence[Solved]) -> str:
    style = files(__package__).joinpath("booklet.css").read_text("utf-8")
    decks = dict.fromkeys(puzzle.view.deck for puzzle in puzzles)
    front = [
        f'<section class="cover">{_FLOWER}<h1>{escape(title)}</h1><p>Each puzzle has exactly one answer, '
        "which logic alone can reach. The small number by a clue is its line, which the solutions at the "
        "back refer to.</p><p class='small'>The difficulty names the hardest technique needed; it has not "
        "been tested on people. Unofficial: the games belong to their makers.</p></section>"
    ]
    for deck in decks:
        name, rules = _RULES[deck.game]
        header, *rows = deck.table()
        keep = [n for n, column in enumerate(header) if column != "asks"]
        caveat = "<p>These cards are a stand-in, not those of the published game.</p>" * bool(
            deck.caveat
        )
        cards = _table([header[n] for n in keep], ([row[n] for n in keep] for row in rows))
        front.append(f"<section><h2>{name}</h2><p>{rules}</p>{caveat}{cards}</section>")
    pages = (_puzzle(number, puzzle) for number, puzzle in enumerate(puzzles, 1))
    solutions = "".join(_solution(number, puzzle) for number, puzzle in enumerate(puzzles, 1))
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><title>{escape(title)}</title>'
        f"<style>{style}</style></head><body>\n"
        + "\n".join([*front, *pages])
        + f'\n<section><h2>Solutions</h2><div class="solutions">{solutions}</div></section></body></html>\n'
    )


def _table(header: Iterable[object], rows: Iterable[Iterable[object]], kind: str = "") -> str:
    def line(tag: str, cells: Iterable[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"

    return f'<table class="{kind}">{line("th", header)}{"".join(line("td", row) for row in rows)}</table>'


def _clue(text: str, line: int) -> str:
    return f"<li>{escape(text)}<sup>{line}</sup></li>"


def _card(place: str, face: str, clues: str = "", kind: str = "") -> str:
    return f'<div class="place"><div class="card {kind}"><b>{place}</b>{face}</div><ul>{clues}</ul></div>'


def _row(label: str, cards: Iterable[str]) -> str:
    return (
        f'<div class="row"><h3>{escape(label)}</h3><div class="cards">{"".join(cards)}</div></div>'
    )


def _puzzle(number: int, puzzle: Solved) -> str:
    view = puzzle.view
    asked = listed("the Secret Flower" if place == "secret" else place for place in puzzle.answer)
    if isinstance(view, FlowerView):
        drawn = _flower(view)
    else:
        assert isinstance(view, GuardiansView)
        drawn = _guardians(view)
    cards = [str(view.card(card)).replace("-", " ", 1) for card in members(view.position.cards)]
    sheet = _table(
        ["", *cards],
        ([place, *[""] * len(cards)] for place in view.places),
        f"sheet {view.record.game}",
    )
    return (
        f"<section><h2>Puzzle {number} <span>{puzzle.proof.tier}</span></h2><p>Find {asked}.</p>"
        f'<div class="rows">{drawn}</div>{sheet}</section>'
    )


def _flower(view: FlowerView) -> str:
    clues, setup = view.position.clues, view.setup

    def card(slot: int) -> str:
        told = (c for c in clues if isinstance(c, Within) and c.slot == slot)
        said = "".join(_clue(spell(c.cards, view.deck), c.line) for c in told)
        return _card(setup.slot_names[slot], _FLOWER, said, "secret" * (slot == SECRET))

    drawn = [_row("Flower", [card(SECRET)])]
    for seat, row in enumerate(setup.row_slots):
        order = ", in any order" * (len(row) > 1 and row not in view.position.rows)
        drawn += [_row(view.seats.label(seat) + order, map(card, row))] * bool(row)
    for out in (clue for clue in clues if isinstance(clue, Out)):
        shown = (f'<div class="card up out">{card}</div>' for card in members(out.cards))
        drawn.append(_row(f"Out (line {out.line})", shown))
    return "".join(drawn)


def _guardians(view: GuardiansView) -> str:
    """The deal as it was seen; whatever happened after it is listed."""
    entries = view.log.entries
    dealt = {
        place: (look, entry.line)
        for entry in entries
        if isinstance(entry.statement, Dealt)
        for place, look in sightings(entry.statement)
        if look.names
    }
    rows: dict[str, list[str]] = {}
    for place in entries[0].layout.places() if entries else view.places:
        look, line = dealt.get(place, (None, 0))
        face = "?" if look is None else "<br>".join(map(escape, look.names)) + f"<sup>{line}</sup>"
        front = look is not None and look.names[0] not in view.deck.sets["city"]
        label = "Table" if place[0] == TABLE else view.seats.label(view.seats.seat(place[0]))
        rows.setdefault(label, []).append(_card(place, f"<span>{face}</span>", kind="up" * front))
    heard = []
    for entry in (entry for entry in entries if not isinstance(entry.statement, Dealt)):
        said = entry.statement
        if isinstance(said, Told):
            text = f"{said.guardian} among {listed(said.places)}? {'Yes' if said.yes else 'No'}."
        else:
            text = spell_statement(said)
        heard.append(_clue(text, entry.line))
    return "".join(_row(*row) for row in rows.items()) + f'<ul class="heard">{"".join(heard)}</ul>'


def _solution(number: int, puzzle: Solved) -> str:
    answer = listed(
        f"{'the Secret Flower' if p == 'secret' else p} is {c}" for p, c in puzzle.answer.items()
    )
    steps = "".join(
        f'<li class="depth{min(s.depth, 3)}">{escape(s.text)}</li>' for s in puzzle.proof.steps
    )
    return f"<h3>Puzzle {number}: {escape(answer)}</h3><ol>{steps}</ol>"
