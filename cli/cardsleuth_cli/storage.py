"""What the command keeps on the disk: pages and plots, the default decks, and Numba's cache."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import typer
from platformdirs import user_config_path

import cardsleuth
from cardsleuth import ReadError
from cardsleuth.catalogue import deck_of_game, for_game
from cardsleuth.records.decks import BUILT_IN, RULEBOOK
from cardsleuth.records.files import check_not_read_only, make_folder, read_bytes, save, unwritable
from cardsleuth.records.record import GAMES, Record

# Writing pages and plots, over nothing but our own earlier ones.

# A file is ours if it holds all the marks of one of these.
_OURS = (
    (b'<meta name="generator" content="cardsleuth">',),
    # A report and a booklet from before pages named their generator.
    (b"<h2>Findings</h2>", b"<h2>How this was measured</h2>", b'download="deck.csv"'),
    (b'<section class="cover">', b"The difficulty names the hardest technique needed;"),
    # The plot of times: as SVG by its label, and as PNG and PDF by its unusual size.
    (b"<svg", b"The average solver's time (min:s)</text>"),
    (b"Matplotlib", b"IHDR" + (1110).to_bytes(4) + (690).to_bytes(4)),
    (b"Matplotlib", b"/MediaBox [ 0 0 532.8 331.2 ]"),
)
_SEARCHED_BYTES = 16 << 20


def check_html_output(file: Path, *, force: bool = False) -> None:
    """Before the work, not after minutes of it. Even `force` replaces no record or deck."""
    target, cause = Path(os.path.realpath(file)), None
    try:
        if target.exists() and not target.is_file():
            cause = "it is not an ordinary file"
        else:
            check_not_read_only(file)
            # Not TemporaryFile, which on Windows tries billions of names in a forbidden folder.
            probe = target.with_name(f".{os.getpid()}.probe")
            probe.touch()
            probe.unlink()
    except OSError as error:
        cause = error.strerror
    if cause:
        raise unwritable(file, cause)
    if target.suffix.lower() not in (".html", ".htm"):
        raise ReadError(
            "This writes a web page, which a browser can save as a PDF.",
            "End its name in '.html'.",
            "not_html",
            source=str(file),
        )
    check_replaceable(file, force=force)


def check_replaceable(file: Path, *, force: bool) -> None:
    """An empty file, such as a script's temporary one, has nothing to lose."""
    if force or not os.path.isfile(file):  # noqa: PTH113 - never raises
        return
    data = read_bytes(file, _SEARCHED_BYTES)
    if data and not any(all(mark in data for mark in marks) for marks in _OURS):
        raise ReadError(
            "It exists already, and cardsleuth did not write it.",
            "Choose another name, or add --force to replace it.",
            "exists",
            source=str(file),
        )


def save_page(file: Path, html: str, *, force: bool) -> None:
    """Checks again, since a file may have come while the page was being made."""
    check_replaceable(file, force=force)
    save(file, html)


# The user's default deck for each game, kept in the platform's configuration folder.

Chosen = cardsleuth.Deck | str | None
_NAMED = {RULEBOOK: cardsleuth.rulebook_deck, BUILT_IN: cardsleuth.built_in_deck}


def _path(game: str) -> Path:
    """The first release kept settings where Typer does, which can differ from the platform's place."""
    if chosen := os.environ.get("CARDSLEUTH_CONFIG"):
        return Path(chosen, f"{game}.csv")
    usual = user_config_path("cardsleuth", appauthor=False, roaming=True) / f"{game}.csv"
    earlier = Path(typer.get_app_dir("cardsleuth"), usual.name)
    return earlier if os.path.lexists(earlier) else usual


def default_file(game: str) -> Path | None:
    return _path(game) if os.path.isfile(_path(game)) else None  # noqa: PTH113 - never raises


def chosen_deck(option: str | None) -> Chosen:
    """What `--deck` names. `rulebook` and `built-in` are not decks until the game is known."""
    if option is None:
        return None
    return option.lower() if option.lower() in _NAMED else cardsleuth.read_deck(option)


def with_deck(record: Record, chosen: Chosen) -> Record:
    """The record with the deck that `--deck` names, and the user's default to fall back on."""
    deck = _NAMED[chosen](record.game) if isinstance(chosen, str) else chosen
    return replace(record, deck=deck, default_deck=default_file(record.game))


def own_deck(game: str) -> cardsleuth.Deck:
    """The one for real games: the user's default, or else the rulebook's."""
    file = default_file(game)
    return for_game(game, cardsleuth.read_deck(file)) if file else cardsleuth.rulebook_deck(game)


def deck_for(game: str, option: str | None = None) -> cardsleuth.Deck:
    """The one for us to deal: what `--deck` names, or else the user's default, or else the sample."""
    cardsleuth.built_in_deck(game)
    deck = chosen_deck(option or str(default_file(game) or BUILT_IN))
    return deck_of_game(game, _NAMED[deck](game) if isinstance(deck, str) else deck)


def deck_for_any(game: str | None, option: str | None) -> cardsleuth.Deck:
    """Where the game may be left out: the deck then tells it, or else it is Flower."""
    if game is None and isinstance(deck := chosen_deck(option), cardsleuth.Deck):
        return deck.whole()
    return deck_for("flower" if game is None else game.lower(), option)


def is_default(deck_name: str) -> bool:
    return any(deck_name == str(_path(game)) for game in GAMES)


def is_first_practice(game: str) -> bool:
    """Whether the user has yet to play this game against bots. It is true only once."""
    sign = _path(game).with_name(f"{game}-practised")
    is_first = not os.path.lexists(sign)
    with suppress(OSError, ReadError):
        make_folder(sign.parent)
        sign.touch()
    return is_first


def set_default(deck: cardsleuth.Deck) -> None:
    try:
        make_folder(_path(deck.game).parent)
        save(_path(deck.game), deck.to_csv(), mark=True)
    except cardsleuth.ReadError:
        raise _unchangeable(deck.game) from None


def clear_default(game: str) -> None:
    try:
        if os.path.lexists(_path(game)):
            _path(game).unlink()
    except OSError:
        raise _unchangeable(game) from None


def _unchangeable(game: str) -> cardsleuth.ReadError:
    return cardsleuth.ReadError(
        "The default deck is unchanged, since this folder cannot be written.",
        "Set CARDSLEUTH_CONFIG to another, or name your deck with --deck or a 'deck' line.",
        "unwritable",
        source=str(_path(game).parent),
    )


# Filling Numba's cache in the background, so that nobody waits for the first advice.

_ANY_TURN = "game flower regular 3\nprivate a row 2 7 14 hand 5 12\ndeck built-in\n"


@contextmanager
def compiling() -> Iterator[Callable[[], bool]]:
    """Gives a function that says whether it is still at work.

    It is a process, since a thread would hold up every tap. One that fails only leaves the
    compiling to the first advice.
    """
    nowhere = subprocess.DEVNULL
    # -P: a file in the current folder must not stand in for a module.
    command = [sys.executable, "-P", "-m", __name__]
    # In a group of its own, so that the Ctrl-C that stops one job does not stop this.
    with subprocess.Popen(
        command,
        stdin=nowhere,
        stdout=nowhere,
        stderr=nowhere,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    ) as process:
        try:
            yield lambda: process.poll() is None
        finally:
            process.kill()


if __name__ == "__main__":
    cardsleuth.advise(cardsleuth.take_view(cardsleuth.parse_record(_ANY_TURN), seat="a"))
