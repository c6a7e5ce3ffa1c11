"""A user's own bot, named as `module:Class` or `file.py:Class`."""

import os
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import replace
from functools import cache
from importlib import import_module  # noqa: TID251 - only the user knows the name
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from cardsleuth.model.errors import ReadError, did_you_mean, quoted
from cardsleuth.strategy.match import Bot, Match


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
