"""What is to be played and by whom, a user's own bot included; and the referee of Guardians matches."""

import os
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cache, partial
from importlib import import_module  # noqa: TID251 - only the user knows the name
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from traceback import extract_tb
from typing import Any, Protocol, get_args

from cardsleuth.flower.bots import Guessing, Reasoning
from cardsleuth.flower.rules import Setup
from cardsleuth.guardians.bots import bot_move
from cardsleuth.guardians.dealer import USUAL_TURNS, GuardiansDealer, deal_guardians
from cardsleuth.guardians.deck import GuardiansDeck
from cardsleuth.guardians.rules import Declare
from cardsleuth.model.errors import ReadError, RuleError, did_you_mean, quoted
from cardsleuth.records.decks import Deck
from cardsleuth.records.view import View
from cardsleuth.records.words import LETTERS
from cardsleuth.ruleset import AnyMove, Chooser, Dealer

# What is to be played, by whom, and what a batch of games gives back.

STRATEGIES = ("random", "greedy", "best")
GUESSING: tuple[Guessing, ...] = get_args(Guessing)
REASONING: tuple[Reasoning, ...] = get_args(Reasoning)
FLOWER_BUDGET = 1_000
"""The play-outs that Flower's `best` spends on a move, unless told otherwise."""

GUESSES_IN_WORDS = {
    "favourite": "each its own favourite",
    "plan": "by the spoken plan",
    "full": "by a plan for every row, which no table could follow",
}
LADDER_NOTE = "The rungs of reasoning are a ladder of skill, not a model of people."
HOUSE_RULE = "Five players use a house rule: the last discard, the only table card, may be drawn."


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
    by the spoken plan and the others by their favourite. `max_turns` and `alternate` are Guardians':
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
        return self.guess or ("plan" if self.strategies[seat] == "best" else "favourite")

    @property
    def built_in(self) -> list[int]:
        """The seats that no user's bot plays."""
        return [seat for seat, bot in enumerate(self.strategies) if bot in STRATEGIES]

    @property
    def ways(self) -> list[Guessing]:
        """Those in which the built-in bots guess."""
        return [*dict.fromkeys(map(self.guessing, self.built_in))]

    @property
    def seconds_a_game(self) -> float:
        """A rough guess. It paces the work, and changes no result."""
        players = len(self.strategies)
        if self.setup is None:
            return players * (0.08 if "best" in self.strategies else 0.002)
        if "best" in self.strategies:
            return 3e-4 * (self.budget or FLOWER_BUDGET)
        if len(self.built_in) < players:
            return 0.03
        if self.guess in ("plan", "full"):
            return 0.015
        return 0.006 if self.reasoning != "exact" or self.slips else 1.5e-4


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


# A user's own bot, named as `module:Class` or `file.py:Class`.


def load_bot(name: str) -> Bot:
    """A new bot. Workers are sent the name, since a class from a file cannot be pickled."""
    with redirect_stdout(sys.stderr):
        return _loaded(name)


def _loaded(name: str) -> Bot:
    home, _, title = name.rpartition(":")
    in_file = home.lower().endswith(".py")
    if in_file and not os.path.isfile(home):  # noqa: PTH113 - never raises
        raise ReadError(
            "There is no such file.", "Give the path of your bot's file.", "bad_bot", source=home
        )
    try:
        names = _run(Path(home).resolve(), Path(home).stat().st_mtime_ns) if in_file else None
        if names is None:
            names = vars(import_module(home))
    except (Exception, SystemExit) as error:
        raise ReadError(
            f"The bot {quoted(name)} cannot be loaded: {error!r}.",
            "Name it as 'file.py:Class', or as 'module:Class' if it is installed.",
            "bad_bot",
        ) from error
    if not isinstance(names.get(title), type):
        classes = [key for key, value in names.items() if isinstance(value, type)]
        raise ReadError(
            f"There is no class {quoted(title)}.",
            f"{did_you_mean(title, classes)} Put the name of your bot's class after the colon.",
            "bad_bot",
            source=home,
        )
    try:
        return checked_bot(names[title]())
    except ReadError:
        raise
    except (Exception, SystemExit) as error:
        raise ReadError(
            f"The bot {title} cannot be made: {error!r}.",
            "Its class must take no arguments.",
            "bad_bot",
        ) from error


def checked_bot(bot: Bot) -> Bot:
    if isinstance(bot, type):
        raise ReadError(
            f"{bot.__name__} is a class.", f"Give a bot, as in '{bot.__name__}()'.", "bad_bot"
        )
    if not callable(getattr(bot, "move", None)):
        raise ReadError(
            f"{type(bot).__name__} is not a bot.",
            "Give it a method 'move(self, view, moves, seed)'.",
            "bad_bot",
        )
    return bot


def with_own_bots(matches: Sequence[Match]) -> tuple[Match, ...]:
    """A bot that was given for several seats would see all their cards, so each gets a copy."""
    seats = Counter(id(bot) for match in matches for bot in match.strategies)

    def own(bot: str | Bot) -> str | Bot:
        return bot if isinstance(bot, str) or seats[id(bot)] == 1 else _copied(bot)

    return tuple(replace(match, strategies=tuple(map(own, match.strategies))) for match in matches)


def _copied(bot: Bot) -> Bot:
    try:
        if (copy := deepcopy(bot)) is bot:
            raise TypeError("its copy is the same object")
    except Exception as error:
        raise ReadError(
            f"The bot {type(bot).__name__} is given for several seats, and cannot be copied: {error!r}.",
            "Give a list with a separate bot for each seat, and in 'compare' another as 'vs_strategy'.",
            "bad_bot",
        ) from error
    return copy


@cache
def _run(file: Path, _changed: int) -> Mapping[str, Any]:
    name = f"_cardsleuth_bot_{abs(hash(file))}"
    spec = spec_from_file_location(name, file, loader=SourceFileLoader(name, str(file)))
    assert spec is not None
    assert spec.loader is not None
    # As for a script, the modules beside it can be imported. Last, so that they shadow nothing.
    if str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))
    # Dataclasses look their module up while it runs.
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return vars(module)


# Deals Secret Guardians games and has bots play them.


def play(match: Match, seed: int, games: range, records: bool, rows: bool = False) -> Batch:
    """Game N's deal and moves depend on `seed` and N alone; its deal not even on the strategies."""
    batch = Batch()
    for number in games:
        shift = number if match.alternate else 0
        game = _played(match, seed, number, shift)
        turns, (move, _) = min(game.layout.turn, match.max_turns), game.played[-1]
        player = seat = condition = None
        for winner in game.winners:
            assert isinstance(move, Declare)
            player, seat = (winner - shift) % game.layout.players + 1, LETTERS[winner]
            condition = game.deck.faces[game.deal[game.layout.cards[move.place]]].condition
            batch.counts.update([f"seat_{seat}", f"player_{player}", condition, f"length {turns}"])
        batch.wins.append(player == 1)
        batch.counts.update(turns=turns, turns_squared=turns**2, stalled=int(seat is None))
        if rows:
            won = {"won": player == 1, "player": player, "seat": seat, "condition": condition}
            batch.rows.append({"game": number + 1, **won, "turns": turns})
        if records:
            ending = f"Seat {seat} won" if seat else "Stalled"
            batch.records.append(f"{game.record(0).text}# {ending} at turn {turns}.\n")
    return batch


def _played(match: Match, seed: int, number: int, shift: int) -> GuardiansDealer:
    """With every strategy `shift` seats clockwise."""
    assert isinstance(match.deck, GuardiansDeck)
    players = len(match.strategies)
    dealing = number // players if match.every_seat else number
    game, seeds = deal_guardians(match.deck, players, match.max_turns, seed, dealing)
    seated = (match.strategies[(seat - shift) % players] for seat in range(players))
    choosers = [
        partial(bot_move, bot, budget=match.budget)
        if isinstance(bot, str)
        else guest(bot, game, seat, number)
        for seat, bot in enumerate(seated)
    ]
    game.play_out(choosers, seeds)
    return game
