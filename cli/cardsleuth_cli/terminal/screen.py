"""Printing blocks and errors. Users' text stays text, and any console will do."""

import io
import json
import os
import re
import shutil
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Thread
from typing import TypeVar, assert_never

import typer
from rich.cells import cell_len, set_cell_size

from cardsleuth import CardsleuthError, ContradictionError, Repair, Solution, View
from cardsleuth.flower.deck import SHAPES
from cardsleuth.records.decks import BUILT_IN, RULEBOOK
from cardsleuth_cli.present.blocks import (
    Bar,
    Block,
    Item,
    Items,
    Tone,
    about_repairs,
    fault,
    repair_in_words,
    say,
    title_of,
    warned,
    whose,
    why,
)
from cardsleuth_cli.present.solutions import board
from cardsleuth_cli.storage import is_default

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
    if not (text.isascii() or has_unicode()):
        # In words, a colour's shape can still be typed back.
        text = text.translate(str.maketrans(SHAPES))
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


class Printout:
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
                    line, used = " " * (indent + hang), indent + hang
                    width, gap = cell_len(word), ""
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


def tell(*parts: Part, stderr: bool = False) -> None:
    """One paragraph."""
    screen = Printout(stderr=stderr)
    screen.say(*parts)
    screen.show()


def note(*parts: Part) -> None:
    """One paragraph on standard error, beside output that is data."""
    tell(*parts, stderr=True)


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


# Blocks, as the terminal draws them.

_STYLES: dict[Tone, str] = {
    "plain": "",
    "strong": "bold",
    "good": "bold green",
    "bad": "bold red",
    "warning": "yellow",
    "soft": "dim",
}
_BAR, _LABEL, _LONG_LABEL, _CELL = 30, 14, 20, 4


def show(*groups: Sequence[Block], stderr: bool = False) -> None:
    """Prints the groups, with a blank line between them."""
    screen = Printout(stderr=stderr)
    for blocks in groups:
        if blocks:
            screen.gap()
        draw(screen, blocks)
    screen.show()


def show_about(view: View, blocks: Sequence[Block]) -> None:
    show(whose(view), blocks, warned(view.warnings))


def show_solution(solution: Solution, *more: Sequence[Block]) -> None:
    show(board(solution), warned(solution.view.warnings), *more)


def draw(screen: Printout, blocks: Iterable[Block], indent: int = 0) -> None:
    """Text under a heading is indented, and text under bars is set apart from them."""
    last = ""
    for block in blocks:
        match block["kind"]:
            case "text":
                if last == "bars":
                    screen.gap()
                    indent = 0
                style, lead, text = _STYLES[block["tone"]], block["lead"], block["text"]
                parts: list[Part] = [(lead, style), text] if lead else [(text, style)]
                screen.say(*parts, indent=indent, hang=indent)
            case "heading":
                screen.heading(block["text"])
                indent = 2
            case "fold":
                screen.heading(block["title"])
                draw(screen, block["blocks"], indent=2)
            case "steps" | "lines" | "items":
                _list(screen, block)
            case "grid":
                screen.table(block["rows"])
            case "notes":
                _note_sheet(screen, block["rows"])
            case "bars":
                _bars(screen, block["bars"])
            case _:
                assert_never(block)
        last = block["kind"]


def _list(screen: Printout, block: Items) -> None:
    lengths = (len(item["label"]) for item in block["items"])
    width = max((length for length in lengths if length <= _LONG_LABEL), default=0)
    form, style = {
        "steps": ("{:>4} ", ""),
        "lines": ("{:>4} | ", "dim"),
        "items": (f"  {{:<{width}}}  ", "bold"),
    }[block["kind"]]
    for item in block["items"]:
        label, indent = form.format(item["label"]), 3 * min(item["depth"], 8)
        screen.say((label, style), item["text"], indent=indent, hang=len(form.format("")))


def _bars(screen: Printout, bars: list[Bar]) -> None:
    width = min(max(cell_len(bar["name"]) for bar in bars), _LABEL)
    for bar in bars:
        name = bar["name"].rjust(width) if bar["name"].isdigit() else fitted(bar["name"], width)
        screen.say((name, "bold"), f"{bar['percent']:>6}  ", (_bar(bar), "cyan"), indent=2)


def _bar(bar: Bar) -> str:
    """Neither empty nor full unless that is exact."""
    steps = 8 if has_unicode() else 1
    length = min(
        max(round(bar["share"] * _BAR * steps), 1), _BAR * steps - (bar["percent"] != "100%")
    )
    if not bar["share"]:
        return ""
    if not has_unicode():
        return "#" * length
    return (
        "\u2588" * (length // 8) + " \u258f\u258e\u258d\u258c\u258b\u258a\u2589"[length % 8]
    ).rstrip()


def _note_sheet(screen: Printout, rows: list[list[str]]) -> None:
    across = max((screen.width - _LABEL - 2) // _CELL, 4)
    styles = {".": "dim", "100": "bold green"}
    for start in range(1, len(rows[0]), across):
        if start > 1:
            screen.gap()
        for row in rows:
            cells = row[start : start + across]
            parts = ((f"{c:>{_CELL}}", styles.get(c, "") if row[0] else "bold") for c in cells)
            screen.say(fitted(row[0], _LABEL), *parts, indent=2)


# An error on the terminal, with its file, its deck and its repairs by number.

REPAIRS_SHOWN = 5
EXIT_CODES = {"syntax": 2, "rule": 2, "contradiction": 3, "limit": 4}


def show_error(error: CardsleuthError) -> None:
    blocks = [
        say(error.where or error.text, "bad", lead=f"{title_of(error)}: "),
        *(fault(error) if error.where else ()),
    ]
    if error.caveat or error.deck not in ("", BUILT_IN, RULEBOOK):
        blocks.append(say(f"Deck: {error.deck}{f'. {error.caveat}' if error.caveat else ''}"))
    if is_default(error.deck):
        others = "'--deck rulebook' or '--deck built-in'"
        blocks.append(say(f"That is your default. To do without it, add {others}."))
    if isinstance(error, ContradictionError):
        blocks += [*why(error), about_repairs(error), numbered(error.repairs[:REPAIRS_SHOWN])]
        if more := len(error.repairs[REPAIRS_SHOWN:]):
            blocks.append(say(f"and {more} less likely, not shown", "soft"))
    show(blocks, stderr=True)


def numbered(repairs: Sequence[Repair]) -> Block:
    shown: list[Item] = [
        {"label": f"{number}.", "text": repair_in_words(repair), "depth": 0}
        for number, repair in enumerate(repairs, 1)
    ]
    return {"kind": "steps", "items": shown}


# Waiting for compiled code, which cannot be interrupted.

Result = TypeVar("Result")
_PATIENCE = 4
_COMPILING = "The first run compiles the search, which can take a minute."


def wait_for(job: Callable[[], Result], why_slow: str = _COMPILING) -> Result:
    """Runs the job on a thread of its own, so that Ctrl-C ends the command at once."""
    outcome: Future[Result] = Future()

    def work() -> None:
        try:
            outcome.set_result(job())
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=work, daemon=True).start()
    if wait([outcome], _PATIENCE).not_done and sys.stderr.isatty():
        note(f"Still working. {why_slow}")
    # In slices, since on Windows an endless wait does not hear Ctrl-C.
    while wait([outcome], 0.2).not_done:
        pass
    return outcome.result()
