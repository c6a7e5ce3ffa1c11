"""Plots, as inline SVG or a picture file. Series differ in shape or hatching, not only in colour."""

import io
import logging
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from textwrap import fill

from cardsleuth.lab.attempts import clock_time
from cardsleuth.lab.calibration import Calibration
from cardsleuth.model.errors import ReadError
from cardsleuth.records.files import unwritable

# With no writable cache matplotlib uses a temporary one, and would print a warning about it.
logging.getLogger("matplotlib").addHandler(logging.NullHandler())

from matplotlib import style, ticker  # noqa: E402
from matplotlib.axes import Axes  # noqa: E402
from matplotlib.figure import Figure  # noqa: E402

Point = tuple[float, float, float]
"""A value, and the two ends of its interval."""

_COLOURS = ("#0b5c8f", "#c4570a", "#22795a", "#6b4a94")
_MARKERS = "os^D"
_STYLE = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e2e2e2",
    "legend.frameon": False,
}


@contextmanager
def styled_figure(name: str, height: float) -> Iterator[Figure]:
    # The salt fixes the SVG's ids, which are otherwise random.
    with style.context(["default", {**_STYLE, "svg.hashsalt": name}]), warnings.catch_warnings():
        # The browser draws the text, with fonts of its own.
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        yield Figure(figsize=(7.4, height), layout="constrained")


def _svg(figure: Figure) -> str:
    out = io.StringIO()
    figure.savefig(out, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    text = out.getvalue()
    # Groups are numbered afresh in each plot, and a page's ids must not repeat.
    return re.sub(r'<g id="[^"]*"', "<g", text[text.index("<svg") :])


def _label(text: str, width: int) -> str:
    return fill(text if len(text) <= 3 * width else text[: 3 * width - 1] + "…", width)


def intervals(
    name: str,
    points: Mapping[tuple[str, str, str], Point | None],
    label: str,
    scale: str,
    marks: Mapping[str, float],
) -> str:
    """`points` are by panel, row and series. `scale` is `percent`, `linear` or `log`.

    `marks` has the place of a dashed line, by panel.
    """
    panels, rows, series = ([*dict.fromkeys(part)] for part in zip(*points, strict=True))
    height = 0.9 + 0.2 * bool(series[1:]) + (0.3 if series[1:] else 0.25) * len(rows)
    with styled_figure(name, height) as figure:
        across = figure.subplots(1, len(panels), sharex=True, sharey=True, squeeze=False)[0]
        drawn = {}
        for (panel, row, kind), point in points.items():
            if point:
                value, low, high = point
                index, axes = series.index(kind), across[panels.index(panel)]
                y = rows.index(row) + (index - (len(series) - 1) / 2) * 0.7 / len(series)
                look = {"color": _COLOURS[index], "clip_on": False}
                axes.hlines(y, low, high, linewidth=1.2, **look)
                [drawn[kind]] = axes.plot(value, y, _MARKERS[index], markersize=4, **look)
        for axes, panel in zip(across, panels, strict=True):
            axes.set(title=_label(panel, 80 // len(panels)), ylim=(len(rows) - 0.5, -0.5))
            axes.set_yticks(range(len(rows)), [_label(row, 26) for row in rows])
            axes.set_yticks([at + 0.5 for at in range(len(rows))], minor=True)
            axes.tick_params(axis="y", which="both", length=0, pad=7)
            axes.grid(axis="x")
            axes.grid(axis="y", which="minor")
            if panel in marks:
                axes.axvline(marks[panel], color="#555555", linestyle="--", linewidth=0.8)
        _scale(across[0], scale, len(panels))
        figure.supxlabel(label, size=9)
        if series[1:]:
            shown = [kind for kind in series if kind in drawn]
            figure.legend(
                [drawn[kind] for kind in shown], shown, loc="outside upper center", ncols=4
            )
        return _svg(figure)


def _scale(axes: Axes, scale: str, panels: int) -> None:
    if scale == "log":
        axes.set_xscale("log")
        axes.xaxis.set_major_locator(ticker.LogLocator(1000))
        axes.xaxis.set_major_formatter(ticker.StrMethodFormatter("{x:,.0f}"))
        axes.xaxis.set_minor_locator(ticker.NullLocator())
    if scale == "percent":
        axes.xaxis.set_major_locator(ticker.MultipleLocator(0.25 if panels < 3 else 0.5))
        axes.xaxis.set_major_formatter(ticker.PercentFormatter(1, 0))
    axes.set_xlim(1 if scale == "log" else 0, 1 if scale == "percent" else None)


def pairs(name: str, numbers: Mapping[tuple[int, int], int], cards: int) -> str:
    """A number for each pair of cards, the smallest darkest."""
    with styled_figure(name, 1 + 0.18 * cards) as figure:
        axes, shades = figure.subplots(), ("#222222", "#7fb2d6", "#dcebf5", "#f5f5f5")
        for (low, high), number in numbers.items():
            shade = shades[min(number, 3)]
            axes.barh(high, 1, 1, low - 0.5, color=shade, edgecolor="white")
            ink = "black" if number else "white"
            axes.text(low, high, str(number), ha="center", va="center", size=8, color=ink)
        axes.set_xticks(range(1, cards))
        axes.set_yticks(range(2, cards + 1))
        axes.set(xlim=(0.5, cards - 0.5), ylim=(cards + 0.5, 1.5), xlabel="Card", ylabel="Card")
        return _svg(figure)


# The plot of time against score, as a picture file.

# Without the date, the same results give the same file.
_FORMATS = {".png": {}, ".svg": {"Date": None}, ".pdf": {"CreationDate": None}}
_KINDS = {
    None: ("puzzle (95% interval)", "#0b5c8f", "o"),
    "harder": ("harder than graded", "#c4570a", "^"),
    "easier": ("easier than graded", "#22795a", "v"),
}
_TICKS = (1, 2, 5, 10, 20, 30, 60, 120, 180, 300, 600, 1200, 1800, 3600, 7200, 18000)


def check_plot_name(file: Path) -> None:
    """The suffix also keeps the results or a puzzle from being replaced."""
    if file.suffix.lower() not in _FORMATS:
        remedy = "End its name in '.png', '.svg' or '.pdf'."
        raise ReadError("The plot is a picture.", remedy, "not_a_picture", source=str(file))


def save_plot(found: Calibration, file: Path) -> None:
    with styled_figure("calibration", 4.6) as figure:
        axes = figure.subplots()
        if line := [(p.score, p.expected) for p in found.puzzles if p.expected]:
            axes.plot(*zip(*line, strict=True), "--", color="#555555", linewidth=0.9, label="trend")
        for proved, (label, colour, marker) in _KINDS.items():
            puzzles = [puzzle for puzzle in found.puzzles if puzzle.proved == proved]
            if done := [puzzle for puzzle in puzzles if puzzle.finished]:
                scores = [puzzle.score for puzzle in done]
                axes.plot(scores, [p.seconds for p in done], marker, color=colour, label=label)
                lows, highs = zip(*(puzzle.interval for puzzle in done), strict=True)
                axes.vlines(scores, lows, highs, color=colour, linewidth=0.7)
        if guessed := [(p.score, p.seconds) for p in found.puzzles if not p.finished]:
            axes.plot(*zip(*guessed, strict=True), "x", color="#555555", label="nobody finished")
        middle = sum(axes.get_xlim()) / 2
        for puzzle in (puzzle for puzzle in found.puzzles if puzzle.proved):
            side, shift = ("left", 7) if puzzle.score < middle else ("right", -7)
            place = (puzzle.score, puzzle.seconds)
            axes.annotate(
                puzzle.name[-40:],
                place,
                (shift, 0),
                textcoords="offset points",
                ha=side,
                va="center",
            )
        axes.set_yscale("log")
        low, high = axes.get_ylim()
        ticks = [tick for tick in _TICKS if low <= tick <= high]
        marks = ticks if ticks[1:] else [low, high]
        axes.set_yticks(marks, [clock_time(mark) for mark in marks])
        axes.minorticks_off()
        axes.grid(axis="y")
        axes.set(xlabel="Score", ylabel="The average solver's time (min:s)")
        axes.set_title(found.findings[0].replace(". ", ".\n"))
        figure.legend(loc="outside lower center", ncols=5, columnspacing=1, handletextpad=0.3)
        try:
            figure.savefig(file, dpi=150, metadata=_FORMATS[file.suffix.lower()])
        except OSError as error:
            raise unwritable(file, error.strerror) from None
