"""Printing: users' text stays text, and any console will do."""

import io
import json
import os
import re
import shutil
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

import typer
from rich.cells import cell_len, set_cell_size

WIDTH = 80
_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")

Part = str | tuple[str, str]
"""Text, or text and its style."""


def prepare() -> None:
    """A letter that the console lacks must not stop the answer."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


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
    """Lines gathered, wrapped to the console, and printed at once.

    Not Rich's console, whose import alone would add a tenth to the time of `solve`.
    """

    def __init__(self, *, stderr: bool = False) -> None:
        self._stream = sys.stderr if stderr else sys.stdout
        self._lines: list[str] = []
        terminal = self._stream.isatty()
        self.width = max(min(shutil.get_terminal_size().columns, WIDTH), 30) if terminal else WIDTH
        self._colour = not os.environ.get("NO_COLOR") and (
            bool(os.environ.get("FORCE_COLOR")) or (terminal and os.environ.get("TERM") != "dumb")
        )

    def say(self, *parts: Part, indent: int = 0, hang: int = 0) -> None:
        """A paragraph; its later lines are indented by `hang` more."""
        line, used, gap = " " * indent, indent, ""
        for part in parts:
            text, style = (part, "") if isinstance(part, str) else part
            for word in re.findall(r" +|[^ ]+", plain(text)):
                if word[0] == " ":
                    gap += word
                    continue
                width = len(gap) + cell_len(word)
                if gap and used + width > self.width and line.strip():
                    self._lines.append(line)
                    line, used, width, gap = (
                        " " * (indent + hang),
                        indent + hang,
                        cell_len(word),
                        "",
                    )
                line, used, gap = line + gap + self._styled(word, style), used + width, ""
        self._lines.append(line.rstrip())

    def _styled(self, word: str, style: str) -> str:
        if not (style and self._colour):
            return word
        names = style.split()
        colour = next((name for name in names if name not in ("bold", "dim")), None)
        return typer.style(
            word, fg=colour, bold="bold" in names or None, dim="dim" in names or None
        )

    def gap(self) -> None:
        """One blank line, but not at the top or after another."""
        if self._lines and self._lines[-1]:
            self.say()

    def heading(self, text: str) -> None:
        self.gap()
        self.say((text, "bold"))

    def table(self, rows: Iterable[Iterable[str]]) -> None:
        """Left-aligned columns under a header. Those that do not fit go into a further block."""
        columns = [[plain(cell) for cell in column] for column in zip(*rows, strict=True)]
        sized = [(column, min(max(map(cell_len, column)), 42)) for column in columns]
        first, rest = sized[0], sized[1:]
        while True:
            block, rest = [first, *rest[:1]], rest[1:]
            while rest and sum(width + 2 for _, width in [*block, rest[0]]) <= self.width:
                block.append(rest.pop(0))
            for index in range(len(first[0])):
                line = "  ".join(fitted(column[index], width) for column, width in block)
                self.say((line, "" if index else "bold"), indent=2)
            if not rest:
                return
            self.say()

    def show(self) -> None:
        if self._lines:
            typer.echo("\n".join(self._lines), file=self._stream, color=self._colour)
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
            from rich.console import Console
            from rich.progress import Progress

            shown = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
            task = stack.enter_context(shown).add_task(label)
            return lambda done, total: shown.update(task, completed=done, total=total)

        yield lambda done, total: bar()(done, total) if sys.stderr.isatty() else None


def tell(*parts: Part) -> None:
    """One paragraph on standard output."""
    screen = Screen()
    screen.say(*parts)
    screen.show()
