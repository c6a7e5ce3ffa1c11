"""No command replaces a file that cardsleuth did not write, unless it is told to."""

from pathlib import Path
from types import SimpleNamespace

import pytest

import cardsleuth
from cardsleuth.lab.plots import save_plot, styled_figure
from cardsleuth_cli.storage import check_replaceable
from tests.conftest import ROOT, cli

MINE = "<!doctype html><title>My notes on cardsleuth</title><h2>Findings</h2>"
GENERATOR = '<meta name="generator" content="cardsleuth">'
PAGES = {
    "report": ("report.html", "report", "guardians", "--players", 2, "--scale", 0.001, "--jobs", 1),
    "booklet": ("booklet.html", "puzzle", "booklet", ROOT / "examples/puzzles/flower-easy.game"),
    "book": ("booklet.html", "puzzle", "book", "--count", 1, "--score", "20-24"),
}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(_plain_surroundings, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("given", [None, "index.html"])
@pytest.mark.parametrize("page", PAGES)
def test_a_page_of_the_users_is_left(page, given):
    usual, *command = PAGES[page]
    (file := Path(given or usual)).write_text(MINE)
    run = cli(*command, *(("--output", given) if given else ()))
    assert (run.code, file.read_text()) == (2, MINE)
    assert file.name in run.said
    assert "--force" in run.said


@pytest.mark.parametrize("page", PAGES)
def test_force_replaces_it_and_our_own_needs_none(page):
    usual, *command = PAGES[page]
    (file := Path(usual)).write_text(MINE)
    assert cli(*command, "--force").code == 0
    ours = file.read_text("utf-8")
    assert GENERATOR in ours
    check_replaceable(file, force=False)
    # As the last release wrote it.
    file.write_text(ours.replace(GENERATOR, ""), "utf-8")
    assert cli(*command).code == 0
    assert file.read_text("utf-8") == ours


def test_a_saved_puzzle_needs_no_other_file():
    deck = ROOT / "examples/guardians-own-deck.csv"
    assert cli("puzzle", "new", "--deck", deck, "--difficulty", "easy", "--save", ".").code == 0
    assert [file.name for file in Path().iterdir()] == ["guardians-easy-1-001.game"]
    assert cli("puzzle", "grade", ".").code == 0


def test_an_empty_file_has_nothing_to_lose():
    usual, *command = PAGES["booklet"]
    Path(usual).touch()
    assert cli(*command).code == 0


def test_a_file_that_comes_during_the_work_is_left(monkeypatch):
    usual, *command = PAGES["booklet"]
    grade = cardsleuth.grade

    def meanwhile(*arguments, **options):
        Path(usual).write_text(MINE)
        return grade(*arguments, **options)

    monkeypatch.setattr(cardsleuth, "grade", meanwhile)
    assert (cli(*command).code, Path(usual).read_text()) == (2, MINE)


def test_a_picture_of_the_users_is_replaced_only_by_force():
    (file := Path("times.png")).write_text(MINE)
    Path("results.csv").write_text("puzzle,solver,seconds,solved\nflower-easy,Ana,95,yes\n")
    command = ("puzzle", "calibrate", "results.csv", ROOT / "examples/puzzles", "--plot", file)
    assert (cli(*command).code, file.read_text()) == (2, MINE)
    assert [cli(*command, "--force").code, cli(*command).code] == [0, 0]
    assert file.read_bytes().startswith(b"\x89PNG")


@pytest.mark.filterwarnings("ignore:No artists")
@pytest.mark.parametrize("name", ["times.png", "times.svg", "times.pdf"])
def test_our_plot_is_told_from_the_users(name):
    save_plot(SimpleNamespace(puzzles=[], findings=["Too few."]), file := Path(name))
    check_replaceable(file, force=False)
    with styled_figure("mine", 4) as figure:
        figure.savefig(file, dpi=150)
    with pytest.raises(cardsleuth.ReadError, match="did not write it"):
        check_replaceable(file, force=False)


@pytest.mark.parametrize(
    ("name", "command", "typed"),
    [
        ("mine.csv", "deck new flower mine.csv", ""),
        ("mine.csv", "deck new guardians mine.csv --blank", ""),
        ("guardians-deck.csv", "deck new guardians --ask", "red Tokyo same\n"),
        ("flower-easy-1-001.game", "puzzle new --difficulty easy --save .", ""),
        ("flower-book-1-001.game", "puzzle book --count 1 --score 20-24 --save .", ""),
        ("guardians-1-000001.game", "simulate guardians --games 1 --save .", ""),
        ("mine.game", "play mine.game", "game flower regular 3\n"),
        ("mine.game", "play ours.game", "game flower regular 3\nsave mine.game\n"),
    ],
)
def test_no_other_command_replaces_a_file(name, command, typed):
    Path(name).write_text(MINE)
    run = cli(*command.split(), stdin=typed)
    assert Path(name).read_text() == MINE
    assert (run.code > 0, name in run.said) == (True, True)
