"""All that a screen is drawn from, worked out once; and what each game adds to the page."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cardsleuth import Advice, Game, Table
from cardsleuth.games.consistency import working_on
from cardsleuth.puzzles.attempt import Attempt
from cardsleuth.puzzles.puzzle import Puzzle
from cardsleuth.reading.deck_line import is_deck_line
from cardsleuth.session.help import Help
from cardsleuth.session.privacy import Audience
from cardsleuth_cli.web.protocol import PageBlock, Pile, Prompt
from cardsleuth_cli.web.screens.telling import Teller

PLAYING_ON = "playing on"
"""The mark of a puzzle from which the player has gone on to play."""


class Scene:
    """The open table, as it is or as it was after `turn`. It is solved only if the help allows."""

    def __init__(self, game: Game, help: Help, turn: int | None) -> None:
        shared = Game(game.record)
        shown = game if game.seat is None else shared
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
        is_puzzle = view.is_puzzle and turn is None and PLAYING_ON not in self.marks
        self.attempt = Attempt(Puzzle(view), self.marks) if is_puzzle else None


class Tabletop(NamedTuple):
    """A game's part of the screen."""

    piles: list[Pile]
    under: list[PageBlock]
    prompts: dict[str, Prompt]


class ClaimTerms(NamedTuple):
    """What the menus of a claim offer. A trait is its words in a claim, and its label."""

    traits: list[tuple[str, str]]
    questions: list[str]
    relations: list[str]
    example: str


class GameScreens(NamedTuple):
    """`setup` starts a record, from the fields of the New game form."""

    tabletop: Callable[[Scene], Tabletop]
    claim_terms: Callable[[Table], ClaimTerms]
    advice: Callable[[Advice], Sequence[PageBlock]]
    setup: str
    link_caution: str
