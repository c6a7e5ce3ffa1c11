"""Puzzles as print-ready HTML: the rules, a worked example, and each puzzle as it lies on the table."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import Literal, NamedTuple

from cardsleuth.catalogue import deck_of_game
from cardsleuth.explain.hints import hint_along
from cardsleuth.flower.dealer import chosen_deal
from cardsleuth.flower.deck import spell
from cardsleuth.flower.view import FlowerView
from cardsleuth.guardians.deck import ANY, Look
from cardsleuth.guardians.notation import Dealt, Stated, Told
from cardsleuth.guardians.record import sightings
from cardsleuth.guardians.rules import TABLE
from cardsleuth.guardians.view import GuardiansView
from cardsleuth.guardians.wording import sentence
from cardsleuth.lab.sections import rendered
from cardsleuth.model.cards import card_set, lowest, members, union
from cardsleuth.model.errors import CardsleuthError
from cardsleuth.model.formulas import Among
from cardsleuth.model.phrases import capitalised
from cardsleuth.model.position import Claimed, Out, Within
from cardsleuth.model.proof import TIERS
from cardsleuth.puzzles.lessons import LESSONS, deck_for_solvers, rules_of_puzzles
from cardsleuth.puzzles.making import Brief, Maker
from cardsleuth.puzzles.puzzle import Grade, Puzzle, hard_part_of, task
from cardsleuth.records.decks import Deck
from cardsleuth.records.view import View

# A puzzle as it lies on the table: rows of cards, and the clues that belong to no one card.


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


# Puzzles as print-ready HTML: rules, a worked example, techniques, puzzles, hints and solutions.

_EXAMPLE_SCORES = (12, 20)


def booklet(title: str, grades: Sequence[Grade], *, two_a_page: bool = False) -> str:
    """Every puzzle must be unique."""
    puzzles = [*map(_puzzle_of, grades)]
    decks = {puzzle.view.deck.game: puzzle.view.deck for puzzle in puzzles}
    examples = [_example(deck, puzzles) for deck in decks.values()]
    used = {step.technique: step.tier for p in (*examples, *puzzles) for step in p.proof.steps}
    techniques = [(used[name], name, lesson) for name, lesson in LESSONS.items() if name in used]
    return rendered(
        "booklet.html",
        title=title,
        two_a_page=two_a_page,
        examples=[_page(example, worked=True) for example in examples],
        techniques=sorted(techniques, key=lambda technique: TIERS.index(technique[0])),
        puzzles=[*map(_page, puzzles)],
    )


def _puzzle_of(grade: Grade) -> Puzzle:
    assert isinstance(grade.view, View)
    return Puzzle(grade.view, " ".join(grade.goal))


def _example(deck: Deck, puzzles: Sequence[Puzzle]) -> Puzzle:
    """A short puzzle that is not in the booklet; on the built-in deck if this one has none."""
    taken = {puzzle.view.position for puzzle in puzzles}

    def made_with(deck: Deck) -> Puzzle:
        deal = chosen_deal(deck, level=None, players=None, rows=None, hands=None)
        maker = Maker(Brief(deck, deal, seed=0))
        made = (maker.scoring(*_EXAMPLE_SCORES, TIERS[:2], number) for number in count(1))
        return next(example for example in made if example.view.position not in taken)

    with suppress(CardsleuthError):
        return made_with(deck)
    return made_with(deck_of_game(deck.game, None))


def _page(puzzle: Puzzle, *, worked: bool = False) -> dict[str, object]:
    view, voice, layout = puzzle.view, puzzle.voice, layout_of(puzzle.view)
    assert puzzle.answer
    places = [place for place in view.places if place not in layout.known]
    columns, cards = _sheet(view.deck)
    return {
        "deck": view.deck,
        "rules": rules_of_puzzles(view.deck),
        "task": task(voice, puzzle.slots),
        "goal": puzzle.goal,
        "layout": layout,
        "columns": columns,
        "places": places,
        "sheet": [
            (row, [_mark(puzzle, place, card) if worked else "" for place in places])
            for row, card in cards
        ],
        "start": _start(puzzle),
        "hard_part": _hard_part(puzzle),
        "answer": [
            f"{voice.place(part.slot)} is {voice.named(part.cards)}" for part in puzzle.answer
        ],
        "proof": puzzle.proof,
    }


def _sheet(deck: Deck) -> tuple[tuple[str, ...], list[tuple[tuple[str, ...], int | str]]]:
    """The headings of the deck's table, and each card's row and name."""
    columns, *rows = deck_for_solvers(deck)
    cards = list(zip(rows, deck.card_names, strict=True))
    if deck.game == "flower":
        return columns, cards
    # A solver starts from a card's back, so the cards that it could be stand together.
    cards.sort(key=lambda card: card[0][columns.index("city")])
    if len({row[:2] for row in rows}) < len(rows):
        # The solutions tell cards of one guardian and colour apart by a number.
        return ("card", *columns[2:]), [((str(name), *row[2:]), name) for row, name in cards]
    return columns, cards


def _mark(puzzle: Puzzle, place: str, card: int | str) -> str:
    """What a solver who took the solution's steps would have in this box of the note sheet."""
    left = [step.conclusion[place] for step in puzzle.proof.steps if place in step.conclusion]
    if any(card not in cards for cards in left):
        return "out"
    return "in" if [card] in left else ""


def _start(puzzle: Puzzle) -> str:
    """The first hint, without its conclusion if that would tell of the answer."""
    if not puzzle.proof.steps:
        return "The answer can be read off the page."
    hint = hint_along(puzzle.voice, puzzle.proof.steps, 1)
    return " ".join(hint.degrees[1 : -1 if hint.place in puzzle.goal else None])


def _hard_part(puzzle: Puzzle) -> str:
    """It never says what to suppose: that is often every card but the answer."""
    if not (part := hard_part_of(puzzle.proof)):
        return "There is none."
    slots = {place: slot for slot, place in puzzle.voice.every_place.items()}
    return f"Try “{part.technique}” on {puzzle.voice.place(slots[part.place])}."
