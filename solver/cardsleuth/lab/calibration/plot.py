"""The plot of time against score, as a picture file."""

from pathlib import Path

from cardsleuth.lab.calibration.calibration import Calibration
from cardsleuth.lab.calibration.times import clock_time
from cardsleuth.model.errors import ReadError
from cardsleuth.reading.saving import unwritable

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
    from cardsleuth.lab.report.plots import styled_figure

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
