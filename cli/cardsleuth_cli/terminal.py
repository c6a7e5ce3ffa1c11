"""Printing: users' text stays text, and any console will do."""

import errno
import io
import json
import os
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

WIDTH = 80
_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")

Part = str | tuple[str, str]
"""Text, or text and its style."""


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))


def prepare() -> None:
    """A letter that the console lacks must not stop the answer."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def console(*, stderr: bool = False) -> Console:
    made = _Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    made.width = min(made.width, WIDTH) if made.is_terminal else WIDTH
    return made


def has_unicode() -> bool:
    return (sys.stdout.encoding or "").lower().startswith("utf")


def plain(text: str) -> str:
    """The text without what a terminal would obey instead of showing."""
    if text.isprintable():
        return text
    return "".join(map(_harmless, text))


def _harmless(letter: str) -> str:
    if letter.isspace():
        return " "
    return "?" if letter in _REORDERING or unicodedata.category(letter) in ("Cc", "Cs") else letter


def fitted(text: str, width: int) -> str:
    """Padded or cut to exactly this many columns."""
    text = plain(text)
    return (
        set_cell_size(text, width - 1) + "~"
        if cell_len(text) > width
        else set_cell_size(text, width)
    )


class Screen:
    """Lines gathered, wrapped to the console, and printed at once."""

    def __init__(self, *, stderr: bool = False) -> None:
        self._console = console(stderr=stderr)
        self._lines: list[Text] = []
        self.width = self._console.width

    def say(self, *parts: Part, indent: int = 0, hang: int = 0) -> None:
        """A paragraph; its later lines are indented by `hang` more."""
        text = Text.assemble(
            *(plain(p) if isinstance(p, str) else (plain(p[0]), p[1]) for p in parts)
        )
        fits = text.cell_len <= self.width - indent
        room = max(self.width - indent - hang, 10)
        for index, line in enumerate([text] if fits else text.wrap(self._console, room)):
            line.rstrip()
            self._lines.append(Text(" " * (indent + (hang if index else 0)) if line else "") + line)

    def heading(self, text: str) -> None:
        self.say()
        self.say((text, "bold"))

    def table(self, rows: Iterable[Iterable[str]]) -> None:
        """Left-aligned columns under a header. Those that do not fit go into a further block."""
        columns = [[plain(cell) for cell in column] for column in zip(*rows, strict=True)]
        sized = [(column, min(max(map(cell_len, column)), 30)) for column in columns]
        first, rest = sized[0], sized[1:]
        while rest:
            block = [first, rest.pop(0)]
            while rest and sum(width + 2 for _, width in [*block, rest[0]]) <= self.width:
                block.append(rest.pop(0))
            for index in range(len(first[0])):
                line = "  ".join(fitted(column[index], width) for column, width in block)
                self.say((line, "" if index else "bold"), indent=2)
            if rest:
                self.say()

    def show(self) -> None:
        self._console.print(Text("\n").join(self._lines), soft_wrap=True)
        self._lines.clear()


def note(*parts: Part) -> None:
    """One paragraph on standard error, beside output that is data."""
    screen = Screen(stderr=True)
    screen.say(*parts)
    screen.show()


def print_json(value: object) -> None:
    print(json.dumps(value))


def print_data(text: str) -> None:
    """A file's content: UTF-8 when it goes to a file or a pipe, whatever the console's encoding."""
    if sys.stdout.isatty():
        sys.stdout.write("\n".join(map(plain, text.split("\n"))))
    else:
        sys.stdout.buffer.write(text.encode(errors="replace"))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on standard error, if that is a terminal and the job reports any progress."""
    with ExitStack() as stack:

        @cache
        def bar() -> Callable[[int, int], None]:
            from rich.progress import Progress

            screen = console(stderr=True)
            shown = Progress(console=screen, transient=True, redirect_stdout=False)
            task = stack.enter_context(shown).add_task(label)
            return lambda done, total: shown.update(task, completed=done, total=total)

        yield lambda done, total: bar()(done, total) if sys.stderr.isatty() else None
