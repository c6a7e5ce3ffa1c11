"""Plots, as inline SVG or a picture file. Series differ in shape or hatching, not only in colour."""

import io
import logging
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from textwrap import fill

from cardsleuth.lab.attempts import clock_time
from cardsleuth.lab.calibration import Calibration
from cardsleuth.lab.sections import Point
from cardsleuth.model.errors import ReadError
from cardsleuth.records.files import unwritable

# With no writable cache matplotlib uses a temporary one, and would print a warning about it.
logging.getLogger("matplotlib").addHandler(logging.NullHandler())

from matplotlib import style, ticker  # noqa: E402
from matplotlib.axes import Axes  # noqa: E402
from matplotlib.figure import Figure  # noqa: E402

Series = Mapping[str, Sequence[Point | None]]

_COLOURS = ("#0b5c8f", "#c4570a", "#22795a", "#6b4a94", "#555555")
_FILLS = ("#7fb2d6", "#f6cf9f", "#ededed", "#c9b4e3")
_MARKERS = "os^Dv"
_DASHES = ("-", "--", "-.", ":", "-")
_HATCHES = ("", "///", "..", "xx")
_STYLE = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e2e2e2",
    "hatch.linewidth": 0.4,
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


def _legend(figure: Figure, axes: Axes) -> None:
    handles, labels = axes.get_legend_handles_labels()
    if len(labels) > 1:
        figure.legend(handles, labels, loc="outside upper center", ncols=len(labels))


def dots(
    name: str,
    panels: Mapping[str, Series],
    ticks: Sequence[str],
    labels: tuple[str, str],
    *,
    scale: str = "percent",
    joined: bool = False,
    levels: Sequence[float] = (),
) -> str:
    """Points with bars, in panels side by side. `scale` is `percent`, `linear` or `log`.

    `levels` has the height of a dashed line for each panel.
    """
    with styled_figure(name, 3.1) as figure:
        widths = [max(map(len, series.values())) for series in panels.values()]
        row = figure.subplots(1, len(panels), sharey=True, squeeze=False, width_ratios=widths)[0]
        for axes, width, (title, series) in zip(row, widths, panels.items(), strict=True):
            for index, (label, points) in enumerate(series.items()):
                shift = (index - (len(series) - 1) / 2) * (0.08 if joined else 0.2)
                shown = [(x + shift, point) for x, point in enumerate(points) if point]
                axes.errorbar(
                    [x for x, _ in shown],
                    [p[0] for _, p in shown],
                    [[max(p[0] - p[1], 0) for _, p in shown], [p[2] - p[0] for _, p in shown]],
                    label=label,
                    color=_COLOURS[index],
                    marker=_MARKERS[index],
                    markersize=4.5,
                    linestyle=_DASHES[index] if joined else "none",
                    linewidth=1.1,
                    elinewidth=0.6 if joined else 1.1,
                    capsize=0 if joined else 2,
                    clip_on=False,
                )
            axes.set_xticks(range(width), ticks[:width])
            axes.set(title=title, xlabel=labels[0], xlim=(-0.5, width - 0.5))
            axes.grid(axis="y")
        for axes, level in zip(row, levels, strict=False):
            axes.axhline(level, color="#555555", linestyle="--", linewidth=0.8, zorder=1)
        if scale == "log":
            row[0].set_yscale("log")
            row[0].yaxis.set_major_formatter(ticker.StrMethodFormatter("{x:,.0f}"))
            row[0].yaxis.set_minor_locator(ticker.NullLocator())
        row[0].set_ylim(1 if scale == "log" else 0, 1 if scale == "percent" else None)
        if scale == "percent":
            row[0].yaxis.set_major_formatter(ticker.PercentFormatter(1, 0))
        row[0].set_ylabel(labels[1])
        _legend(figure, row[0])
        return _svg(figure)


def stacks(name: str, rows: Sequence[str], parts: Mapping[str, Sequence[float]], label: str) -> str:
    """A bar a row, made of shares."""
    with styled_figure(name, 1.1 + 0.26 * len(rows)) as figure:
        axes, left = figure.subplots(), [0.0] * len(rows)
        for index, (part, shares) in enumerate(parts.items()):
            axes.barh(
                range(len(rows)),
                shares,
                0.72,
                left,
                label=part,
                color=_FILLS[index],
                hatch=_HATCHES[index],
                edgecolor="#444444",
                linewidth=0.5,
            )
            box = {"facecolor": _FILLS[index], "edgecolor": "none", "pad": 0.6}
            for y, width in enumerate(shares):
                if width >= 0.05:
                    x = left[y] + width / 2
                    axes.text(x, y, f"{width:.0%}", ha="center", va="center", size=8, bbox=box)
                left[y] += width
        axes.set_yticks(range(len(rows)), rows)
        axes.set(xlim=(0, 1), ylim=(len(rows) - 0.4, -0.6), xlabel=label)
        axes.xaxis.set_major_formatter(ticker.PercentFormatter(1, 0))
        _legend(figure, axes)
        return _svg(figure)


def bars(
    name: str, rows: Sequence[str], panels: Mapping[str, tuple[Sequence[Point | None], str]]
) -> str:
    """A panel a measure, each with its points and the format of its numbers."""
    with styled_figure(name, 0.9 + 0.42 * len(rows)) as figure:
        row = figure.subplots(1, len(panels), sharey=True, squeeze=False)[0]
        for axes, (label, (points, form)) in zip(row, panels.items(), strict=True):
            for y, point in enumerate(points):
                if point:
                    value, low, high = point
                    axes.barh(y, value, 0.6, color=_FILLS[0])
                    axes.plot([low, high], [y, y], color="black", linewidth=1)
                    axes.text(high, y, f"\u00a0{value:{form}}", va="center", size=8)
            axes.margins(x=0.15)
            axes.set_xlim(left=0)
            axes.set_xlabel(label)
            axes.xaxis.set_major_formatter(ticker.StrMethodFormatter(f"{{x:{form}}}"))
            axes.xaxis.set_major_locator(ticker.MaxNLocator(5, steps=[1, 2, 5, 10]))
        row[0].set_yticks(range(len(rows)), [_label(text, 18) for text in rows])
        row[0].set_ylim(len(rows) - 0.5, -0.5)
        return _svg(figure)


def swarms(name: str, rows: Mapping[str, tuple[Point, Sequence[float]]], label: str) -> str:
    """On each row, the deck's own rate under those of its shuffles."""
    with styled_figure(name, 1.1 + 0.45 * len(rows)) as figure:
        axes = figure.subplots()
        for y, ((value, low, high), others) in enumerate(rows.values()):
            names = ("this deck", "a shuffle") if not y else (None, None)
            ends = [[value - low], [high - value]]
            axes.errorbar(
                value, y + 0.16, xerr=ends, fmt="o", color=_COLOURS[0], capsize=2, label=names[0]
            )
            heights = [y - 0.16] * len(others)
            axes.plot(others, heights, "|", color=_COLOURS[1], markersize=9, label=names[1])
        axes.set_yticks(range(len(rows)), list(rows))
        axes.set(ylim=(len(rows) - 0.5, -0.5), xlabel=label)
        axes.xaxis.set_major_formatter(ticker.PercentFormatter(1, 0))
        axes.grid(axis="x")
        _legend(figure, axes)
        return _svg(figure)


def pairs(name: str, numbers: Mapping[tuple[int, int], int], cards: int) -> str:
    """A number for each pair of cards, the smallest darkest."""
    with styled_figure(name, 1 + 0.18 * cards) as figure:
        axes, shades = figure.subplots(), ("#222222", _FILLS[0], "#dcebf5", "#f5f5f5")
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
    # Imported here, since Matplotlib takes longer to load than the fit does to run.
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
