"""Blocks, as the terminal draws them."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from rich.cells import cell_len

from cardsleuth import View
from cardsleuth_cli.present.blocks import Bar, Block, Items, Tone
from cardsleuth_cli.present.views import warned, whose
from cardsleuth_cli.terminal.screen import Part, Screen, fitted, has_unicode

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
    screen = Screen(stderr=stderr)
    for blocks in groups:
        if blocks:
            screen.gap()
        draw(screen, blocks)
    screen.show()


def show_about(view: View, blocks: Sequence[Block]) -> None:
    show(whose(view), blocks, warned(view.warnings))


def draw(screen: Screen, blocks: Iterable[Block], indent: int = 0) -> None:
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


def _list(screen: Screen, block: Items) -> None:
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


def _bars(screen: Screen, bars: list[Bar]) -> None:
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


def _note_sheet(screen: Screen, rows: list[list[str]]) -> None:
    across = max((screen.width - _LABEL - 2) // _CELL, 4)
    styles = {".": "dim", "100": "bold green"}
    for start in range(1, len(rows[0]), across):
        if start > 1:
            screen.gap()
        for row in rows:
            cells = row[start : start + across]
            parts = ((f"{c:>{_CELL}}", styles.get(c, "") if row[0] else "bold") for c in cells)
            screen.say(fitted(row[0], _LABEL), *parts, indent=2)
