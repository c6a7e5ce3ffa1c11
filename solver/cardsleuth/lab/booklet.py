"""Puzzles as print-ready HTML: rules, a worked example, techniques, puzzles, hints and solutions."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count

from cardsleuth.games.catalogue import deck_of_game
from cardsleuth.games.dealing import chosen_deal
from cardsleuth.lab.booklet_layout import layout_of
from cardsleuth.lab.rendering import rendered
from cardsleuth.model.errors import CardsleuthError
from cardsleuth.model.proof import TIERS
from cardsleuth.puzzles.goal import task
from cardsleuth.puzzles.grading import Grade
from cardsleuth.puzzles.lessons import LESSONS
from cardsleuth.puzzles.making import Brief, Maker
from cardsleuth.puzzles.puzzle import Puzzle, hard_part_of
from cardsleuth.puzzles.rules import deck_for_solvers, rules_of_puzzles
from cardsleuth.reading.deck import Deck
from cardsleuth.reading.view import View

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
    hint = puzzle.hint(1)
    if not puzzle.proof.steps:
        return "The answer can be read off the page."
    return " ".join(hint.degrees[1 : -1 if hint.place in puzzle.goal else None])


def _hard_part(puzzle: Puzzle) -> str:
    """It never says what to suppose: that is often every card but the answer."""
    if not (part := hard_part_of(puzzle.proof)):
        return "There is none."
    slots = {place: slot for slot, place in puzzle.voice.every_place.items()}
    return f"Try “{part.technique}” on {puzzle.voice.place(slots[part.place])}."
