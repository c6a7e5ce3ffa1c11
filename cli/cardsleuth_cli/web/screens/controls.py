"""All that a screen is drawn from, and the controls that the screens of both games are made of."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from cardsleuth import Advice, CardsleuthError, Deck, Game, LineWarning, Record, Seat, View
from cardsleuth.catalogue import view_of, working_on
from cardsleuth.flower.deck import FlowerDeck
from cardsleuth.model.phrases import listed
from cardsleuth.play.audience import MASK, Audience, Help
from cardsleuth.play.edits import next_line
from cardsleuth.play.practice import Practice
from cardsleuth.puzzles.layout import quoting, written_clues
from cardsleuth.puzzles.lessons import deck_for_solvers, rules_of_puzzles
from cardsleuth.puzzles.puzzle import Attempt, Puzzle, task
from cardsleuth.records.heading import deck_name, is_deck_line
from cardsleuth.records.privacy import is_private, owner_word
from cardsleuth.records.words import words_of
from cardsleuth_cli.present.blocks import Block, deck_called, grid, items, say
from cardsleuth_cli.web.protocol import (
    Button,
    Buttons,
    Field,
    Form,
    Layout,
    PageBlock,
    Panel,
    Pile,
    Prompt,
    Send,
    Sheet,
    Suit,
)

# Short ways to make the page's controls.

ADD: Send = {"op": "add"}
NOTE: Send = {"op": "note"}
"""Unlike `ADD`, it takes several lines as one change."""


def buttons(*some: Button | None, layout: Layout = "row", label: str = "") -> Buttons:
    return {"kind": "buttons", "layout": layout, "label": label, "buttons": [*filter(None, some)]}


def button(label: str, send: Send, *, waiting: str = "", main: bool = False) -> Button:
    made: Button = {"label": label, "send": send}
    if waiting:
        made["waiting"] = waiting
    return made | {"look": "main"} if main else made


def word(label: object, text: str | None = None, send: Send = ADD) -> Button:
    """The last tap of a statement."""
    return {"label": str(label), "word": str(label) if text is None else text, "send": send}


def leading(label: object, to: str, text: str | None = None) -> Button:
    """A tap that leads to another prompt."""
    return {
        "label": str(label),
        "word": str(label) if text is None else text,
        "said": str(label),
        "next": to,
    }


def instead(words: Sequence[str], at: int | slice, label: object, edit: Send) -> Button:
    """It sends a statement again with this label in place of some of its words."""
    new, span = [*words], slice(at, at + 1) if isinstance(at, int) else at
    new[span] = [str(label)]
    is_so = words_of(" ".join(new)) == [*words]
    return button(str(label), edit | {"statement": " ".join(new)}) | {
        "look": "pressed" if is_so else "released"
    }


def form(key: str, submit: Button, *fields: Field) -> Form:
    return {"kind": "form", "key": key, "fields": list(fields), "submit": submit}


def menu(name: str, label: str, options: Iterable[object], *, blank: bool = False) -> Field:
    """An option is a value and its label, or one text for both. `blank` starts with none chosen."""
    pairs = [o if isinstance(o, tuple) else (str(o), str(o)) for o in options]
    return {
        "name": name,
        "label": label,
        "options": [("", "\u2013"), *pairs] if blank else pairs,
        "required": blank,
    }


def asks_options(card: int, questions: Iterable[str], unsaid: str) -> list[tuple[str, str]]:
    """A menu's options for what a Flower card asks."""
    return [(str(card), unsaid), *((f"{card}:{q.replace(' ', '')}", q) for q in questions)]


def deck_button(label: str, game: str) -> Button:
    """It opens the editor on the deck of the game in hand."""
    return button(label, {"op": "edit_deck", "game": game})


def panel(title: str, *blocks: PageBlock, folded: bool = False) -> Panel:
    return {"kind": "panel", "title": title, "folded": folded, "blocks": blocks}


def sheet(title: str, *blocks: PageBlock, private: bool = False) -> Sheet:
    return {"title": title, "blocks": blocks, "private": private}


REVIEW = button("Review the game", {"op": "review"}, waiting="Review", main=True)
ANOTHER_GAME = button("Another game", {"op": "new_game_form"})


# Lines of the record as the page tells them: by turn, in sentences, with the players' names.


class Teller:
    """Where a record cannot be read, its lines are given as they stand, by number."""

    def __init__(self, record: Record | None, view: View | None = None) -> None:
        self._record, self._view = record, view
        self.game = record.game if record else ""
        if record and not view:
            with suppress(CardsleuthError):
                self._view = view_of(record, None)

    def sentence(self, text: str, line: int | None) -> str:
        if is_deck_line(text):
            return f"The deck is {deck_called(deck_name(text))}"
        if self._view and is_private(text):
            seats = self._view.seats
            if (seat := seats.find(owner_word(text, seats))) is not None:
                return f"{seats.all[seat].called}'s cards: {' '.join(seats.joined(words_of(text))[2:])}"
        return (
            (self._set_up(text, self._view) or self._view.told(text, line)) if self._view else text
        )

    def _set_up(self, text: str, view: View) -> str:
        """The lines that a form wrote. They are worded as they stand in the record now."""
        table = view.table
        if text not in view.record.lines[view.record.game_line - 1 :]:
            return ""
        match words_of(text):
            case ["game", game, *level]:
                words = [word for word in level if word.isalpha()]
                return f"{', '.join([game.title(), *words])}, for {len(table.seats)} players"
            case ["players", *_]:
                return f"The players are {listed(seat.called for seat in table.seats)}"
            case ["me", _] if table.me:
                return f"Your seat is {table.me.name or table.me.letter}"
            case ["rows" | "hands" as sizes, *numbers]:
                return f"{'Hidden' if sizes == 'rows' else 'Question'} cards, by seat: {', '.join(numbers)}"
        return ""

    def when(self, line: int | None) -> str:
        if line is None or (self._record and line > len(self._record.lines)):
            return "Just now"
        if not (self._record and self._view):
            return f"Line {line}"
        if line == next_line(self._record):
            return "Just now"
        if is_private(self._record.lines[line - 1]):
            return "Private"
        if self._view.is_puzzle and (number := self._view.clue_numbers.get(line)):
            return f"Clue {number}"
        turn = self._view.turn_of(line)
        return f"Turn {turn}" if turn else "Set-up"

    def lines(self, lines: Mapping[int, str]) -> Block:
        return items(
            (self.when(n), self.sentence(text.strip()[:200], n)) for n, text in lines.items()
        )

    def warnings(self, warnings: Iterable[LineWarning]) -> list[Block]:
        return [say(w.text, "warning", lead=f"{self.when(w.line)}: ") for w in warnings]


def what_changed(game: Game, before: Record, lead: str, *, undone: bool = False) -> list[Block]:
    """For the whole table to read, so it has no private line, even if one seat's sheet made the change."""
    changes = Game(game.record).since(before)
    new = [(line, text) for line, _, text in changes if text not in ("", MASK)]
    old = [(line, text) for line, text, _ in changes if text not in ("", MASK)]
    blocks: list[Block] = []
    if old and (undone or not new):
        blocks.append(_told(Teller(before), old, "Took back" if undone else f"{lead}, removed"))
    if new:
        blocks.append(_told(teller_of(game), new, lead))
    return blocks


def teller_of(game: Game) -> Teller:
    with suppress(CardsleuthError):
        return Teller(game.record, game.open_view())
    return Teller(game.record)


def _told(teller: Teller, lines: Iterable[tuple[int, str]], lead: str) -> Block:
    sentences = (teller.sentence(text, line) for line, text in lines)
    return say(f"{'. '.join(sentences)}.", "good", lead=f"{lead}: ")


# All that a screen is drawn from, worked out once; and what each game adds to the page.

PLAYING_ON = "playing on"
"""The mark of a puzzle from which the player has gone on to play."""


class Scene:
    """The open table, as it is or as it was after `turn`. It is solved only if the help allows.

    One person alone with bots has the screen to themselves, so it shows their own cards too.
    """

    def __init__(
        self, game: Game, help: Help, turn: int | None = None, practice: Practice | None = None
    ) -> None:
        seat = practice.screen_seat() if practice else None
        shown = game if game.seat == seat else Game(game.record, seat)
        turn = turn if not practice or practice.remembers(help) else None
        view = shown.view(turn=turn)
        with working_on(view):
            self.view = view
        self.game, self.teller = game, Teller(view.record, view)
        self.help, self.turn, self.marks = help, turn, game.marks
        self.turns = len(view.turns) if turn is None else game.turns
        self.solution = shown.glance(turn) if help.gives_answers else None
        self.safe = self.solution.safe if self.solution else []
        statements = Audience(view.record).open_statements()
        self.statements = {n: text for n, text in statements.items() if not is_deck_line(text)}
        self.table, self.practice = view.table, practice
        if practice:
            self.table = practice.table(view.table, help)
            self.statements = {n: t for n, t in practice.story(help).items() if n in statements}
        is_puzzle = view.is_puzzle and turn is None and PLAYING_ON not in self.marks
        self.attempt = Attempt(Puzzle(quoting(view)), self.marks) if is_puzzle else None
        self.face_up = self.attempt.face_up if self.attempt else {}
        if practice and turn is None:
            self.face_up = practice.revealed


def looking_back(game: Game, turns: int) -> str:
    """History's number for the turn after so many, which counts those that were not noted too."""
    view = game.open_view()
    number = view.turns[turns].number if turns < len(view.turns) else view.table.turn
    return f"Looking back: before turn {number}"


class Tabletop(NamedTuple):
    """A game's part of the screen."""

    piles: list[Pile]
    under: list[PageBlock]
    prompts: dict[str, Prompt]
    menu: Sequence[Button] = ()


class ClaimTerms(NamedTuple):
    """What the menus of a claim offer. A trait is its words in a claim, and its label."""

    traits: list[tuple[str, str]]
    questions: list[str]
    relations: list[str]
    example: str


class GameScreens(NamedTuple):
    """`setup` starts a record, from the fields of the New game form.

    `mending` gives the buttons that change a statement's words, and `turning_up` those that note a
    face-down card's front. In a game against bots, a person who is due gets the prompts for `moving`.
    """

    tabletop: Callable[[Scene], Tabletop]
    claim_terms: Callable[[View], ClaimTerms]
    advice: Callable[[Advice], Sequence[PageBlock]]
    setup: str
    link_caution: str
    mending: Callable[[View, list[str], Send], Iterable[PageBlock]]
    moving: Callable[[Scene, Seat], dict[str, Prompt]]
    turning_up: Callable[[View, str], Iterable[PageBlock]] = lambda view, place: ()
    suits: Callable[[View], dict[str, Suit]] = lambda view: {}


# Working a puzzle: a record of clues with no turn yet.

PLAY_ON = button("Play turns from here", {"op": "mark", "statement": PLAYING_ON})
_ANSWER: Send = {"op": "answer"}


def puzzle_prompts(attempt: Attempt, layout: Layout) -> dict[str, Prompt]:
    puzzle = attempt.puzzle
    if not attempt.unsolved:
        another = button("Another puzzle", {"op": "next_puzzle"}, main=True)
        share = button("Share my result", {"op": "share_result"})
        return {
            "start": {
                "title": ["Solved"],
                "blocks": [buttons(another, share)],
                "tall": True,
            }
        }
    hint = button("Hint", {"op": "hint"}, waiting="Hint")
    answers = {card: word(_card(attempt, card), str(card), _ANSWER) for card in attempt.cards}
    # A slip of the thumb onto a card that is plainly gone should not count as a wrong answer.
    for card in answers.keys() - chain(*attempt.boxes.values()):
        answers[card]["look"] = "disabled"
    # A record whose clues leave several answers may well be the start of a game.
    play_on = None if puzzle.answer else PLAY_ON
    return {
        "start": {
            "title": [task(puzzle.voice, puzzle.slots)],
            "blocks": [say("Tap a marked card once you know it.", "soft"), buttons(hint, play_on)],
            "taps": {
                place: leading(puzzle.voice.place(slot), "card", place)
                for place, slot in zip(puzzle.goal, puzzle.slots, strict=True)
                if place in attempt.unsolved
            },
            "offered": True,
            "tall": True,
        },
        "card": {
            "title": ["Which card is ", 0, "?"],
            "blocks": [buttons(*answers.values(), layout=layout)],
        },
    }


def puzzle_panels(attempt: Attempt) -> list[PageBlock]:
    deck = attempt.puzzle.view.deck
    how = say("Tap a box to cross it out, again to ring it, and again to clear it.", "soft")
    # The last rule promises one answer.
    rules = rules_of_puzzles(deck)[: None if attempt.puzzle.answer else -1]
    clues = items(written_clues(attempt.puzzle.view).items(), "lines")
    return [
        panel("Clues and notes", clues, *_note_sheet(attempt), how),
        panel("The rules and the deck", *map(say, rules), deck_grid(deck)),
    ]


def deck_grid(deck: Deck) -> Block:
    label = deck.label if isinstance(deck, FlowerDeck) else str
    return grid("The deck", (map(label, row) for row in deck_for_solvers(deck)))


def _note_sheet(attempt: Attempt) -> Iterator[PageBlock]:
    """What is offered comes last, so that it moves no box."""
    offers = {}
    for place, cards in attempt.boxes.items():
        boxes = (_box(attempt, place, card) for card in cards)
        yield buttons(*boxes, layout="boxes", label=attempt.puzzle.view.label(place))
        if (ringed := attempt.to_cross_off(place)) is not None:
            send: Send = {"op": "cross_off", "statement": f"{place} {ringed}"}
            offers[ringed] = button(
                f"Cross off {_card(attempt, ringed)} elsewhere", send, main=True
            )
    yield buttons(*offers.values())


def _box(attempt: Attempt, place: str, card: int) -> Button:
    label, pencil = _card(attempt, card), attempt.pencil(place, card)
    box = button(label, {"op": "pencil", "statement": f"{place} {card}"})
    box |= {"toggles": True, "name": f"{attempt.puzzle.view.label(place)} {label} {pencil}".strip()}
    return box | {"look": pencil} if pencil else box


def _card(attempt: Attempt, card: int) -> str:
    return str(attempt.puzzle.view.card(card)).replace("-", " ", 1)
