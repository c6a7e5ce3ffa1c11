"""What is to be played, by whom, and what a batch of games gives back."""

import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from traceback import extract_tb
from typing import Any, Protocol, get_args

from cardsleuth.games.flower.rules import Setup
from cardsleuth.model.errors import RuleError, quoted
from cardsleuth.reading.deck import Deck
from cardsleuth.reading.view import View
from cardsleuth.strategy.dealt import AnyMove, Chooser, Dealer
from cardsleuth.strategy.flower.thinking import Guessing, Reasoning
from cardsleuth.strategy.guardians.game import USUAL_TURNS

STRATEGIES = ("random", "greedy", "best")
GUESSING: tuple[Guessing, ...] = get_args(Guessing)
REASONING: tuple[Reasoning, ...] = get_args(Reasoning)
FLOWER_BUDGET = 1_000
"""The play-outs that Flower's `best` spends on a move, unless told otherwise."""


class Bot(Protocol):
    """A player. It is handed its own seat's view and nothing else, so it cannot peek."""

    def move(self, view: View, moves: Sequence[str], seed: int) -> str:
        """Returns one of `moves`, such as `12 b2` or `a draws t2`, drawing any chance from `seed`.

        `view.table` has the game as the bot's seat sees it.
        """
        ...


@dataclass(frozen=True)
class Match:
    """`strategies` has one entry a seat: a name from `STRATEGIES`, or a user's bot.

    `setup`, `guess`, `reasoning` and the rate of `slips` are Flower's. With no `guess`, `best` guesses
    by the full plan and the others by their favourite. `max_turns` and `alternate` are Guardians':
    with `alternate`, game N moves every strategy N seats clockwise, and with `every_seat` too, a deal
    is played once from each seat. `budget` is `best`'s samples a move; None is its default.
    """

    deck: Deck
    strategies: tuple[str | Bot, ...]
    setup: Setup | None = None
    budget: int | None = None
    max_turns: int = USUAL_TURNS
    alternate: bool = False
    every_seat: bool = False
    guess: Guessing | None = None
    reasoning: Reasoning = "exact"
    slips: float = 0

    def guessing(self, seat: int) -> Guessing:
        return self.guess or ("full" if self.strategies[seat] == "best" else "favourite")


@dataclass
class Batch:
    """`wins` has an entry a game: the team won, or in Guardians the first strategy did.

    `counts` holds sums over the games. `records` has each game's text, and `rows` its outcome, if
    they were asked for.
    """

    wins: list[bool] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    records: list[str] = field(default_factory=list)
    rows: list[dict[str, object]] = field(default_factory=list)


class Referee(Protocol):
    """`flower/referee.py` and `guardians/referee.py`."""

    def play(
        self, match: Match, seed: int, games: range, records: bool, rows: bool = False
    ) -> Batch:
        """Game N's deal and moves depend on `seed` and N alone; its deal not even on the strategies."""
        ...


def guest(bot: Bot, dealer: Dealer[Any, AnyMove], seat: int, game: int) -> Chooser[object, AnyMove]:
    """A user's bot at a seat, where it is handed that seat's view."""

    def choose(_knowledge: object, seed: int) -> AnyMove:
        legal = dealer.legal()
        return legal[_ask(bot, dealer.view(seat), tuple(legal), seed, game)]

    return choose


def _ask(bot: Bot, view: View, moves: tuple[str, ...], seed: int, game: int) -> str:
    who = f"In game {game + 1}, the bot {type(bot).__name__}"
    try:
        # What a bot prints must not land in the results.
        with redirect_stdout(sys.stderr):
            move = bot.move(view, moves, seed)
    except (Exception, SystemExit) as error:
        # The deepest frame in the bot's own file is where its author must look.
        frames = extract_tb(error.__traceback__)[1:]
        own = [frame for frame in frames if frame.filename == frames[0].filename]
        failure = RuleError(f"{who} failed: {error!r}.", code="bot_failed")
        if own:
            failure.source, failure.line = own[-1].filename, own[-1].lineno
            failure.typed = own[-1].line or ""
        raise failure from error
    if move not in moves:
        raise RuleError(
            f"{who} chose {quoted(str(move))}, which is not a legal move.",
            f"Return one of those given, such as '{moves[0]}'.",
            "bot_failed",
        )
    return move
