"""The largest input that the limits allow, and the faults that a machine can have."""

import errno
import os
import subprocess

import pytest
from hypothesis import given

import cardsleuth
from cardsleuth.engines.count import count
from cardsleuth_cli.storage.saving import check_html_output
from tests.conftest import cli
from tests.flower_games import randoms
from tests.positions import flower_view, guardians_view
from tests.test_cli import COMMAND, OPENING, WHOLE, posix_only
from tests.test_flower_decks import numbered_deck


@pytest.mark.parametrize("make", [flower_view, guardians_view])
@given(rng=randoms)
def test_a_condensed_position_has_the_same_worlds(make, rng):
    position = make(rng).position
    steps = list(position.line_by_line())
    assert [line for line, _ in steps] == position.lines
    for line, condensed in steps[::5] + steps[-1:]:
        assert count(condensed) == count(position.through(line))


def test_repeats_in_a_line_do_not_multiply_the_work():
    out = cli(
        "solve", "-", "--json", stdin="game flower regular 5\nout " + "1-6 " * 5000 + "\nflip a1 3"
    )
    assert max(len(repair["text"]) for repair in out.json["error"]["repairs"]) < 30
    view = cardsleuth.take_view(
        cardsleuth.parse_record("game guardians 2\nseen a1 red" + "-red" * 5000)
    )
    assert view.log.entries[0].statement.look.names == ("red",)


def test_advice_on_the_largest_deck_spends_less(tmp_path):
    (tmp_path / "d.csv").write_text(numbered_deck(32))
    text = "game flower custom\nrows 3 3 3 3 3\nhands 4 3 3 3 3\nprivate a row 1 7 12 hand 2 3 4 5"
    found = cli(
        "advise", "-", "--seat", "a", "--deck", tmp_path / "d.csv", "--json", stdin=text
    ).json
    assert min(move["margin"] for move in found["moves"]) > 0.02


@pytest.mark.parametrize(("extra", "code"), [(0, 0), (1, 4)])
def test_the_limit_on_a_decks_size(tmp_path, extra, code):
    text = numbered_deck(32)
    (tmp_path / "d.csv").write_bytes((text + "\n" * (65_536 - len(text) + extra)).encode())
    assert cli("deck", "check", tmp_path / "d.csv").code == code


# The command interrupts itself once it is in the middle of the work, on whichever thread that runs.
INTERRUPTING = """
import os, signal, sys, threading
def watch(frame, event, _):
    if event == "call" and frame.f_code.co_qualname == {!r}:
        sys.setprofile(None)
        os.kill(os.getpid(), signal.SIGINT)
threading.setprofile(watch)
sys.setprofile(watch)
import cardsleuth_cli.main as main
sys.exit(main.launch())
"""


@posix_only
@pytest.mark.parametrize(
    ("work", "arguments"),
    [
        ("Search.__init__", ["advise", WHOLE, "--seat", "a", "--at", "3", "--budget", "1000000"]),
        (
            "Run.on_solution_callback",
            ["solve", "examples/flower-rulebook-flip.game", "--engine", "cpsat"],
        ),
        (
            "_AllDifferent.__call__",
            ["solve", "examples/flower-rulebook-flip.game", "--engine", "csp"],
        ),
        (
            "Maker._attempt",
            ["puzzle", "new", "--rows", "1,0", "--hands", "7,7", "--difficulty", "fiendish"],
        ),
    ],
    ids=["advise", "cpsat", "csp", "puzzle"],
)
def test_ctrl_c_gives_one_line(work, arguments):
    run = subprocess.run(
        [COMMAND[0], "-c", INTERRUPTING.format(work), *arguments], capture_output=True
    )
    assert (run.returncode, run.stdout, run.stderr) == (130, b"", b"Stopped.\n")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")  # noqa: PTH110
@pytest.mark.parametrize(
    "arguments",
    [["solve", WHOLE], ["worlds", OPENING, "--csv"], ["puzzle", "new"], ["hint", WHOLE, "--json"]],
)
def test_a_full_disk_gives_one_line(arguments):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        run = subprocess.run([*COMMAND, *arguments], stdout=full, stderr=subprocess.PIPE, text=True)
    assert run.returncode == 2
    assert run.stderr.splitlines()[-1] == "Error: cannot write the output: No space left on device."
    assert "Traceback" not in run.stderr


@pytest.mark.parametrize(
    "arguments", [["solve", WHOLE], ["puzzle", "new", "--count", "9"], ["--help"]]
)
def test_a_closed_pipe_is_quiet(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([*COMMAND, *arguments], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (141, b"")


@pytest.mark.parametrize(
    "arguments",
    [
        ["deck", "new", "flower", "{}/d.csv"],
        ["puzzle", "new", "--save", "{}/p"],
        ["puzzle", "booklet", "examples/puzzles/flower-easy.game", "--output", "{}/b.html"],
        ["simulate", "guardians", "--games", "1", "--save", "{}/s"],
        ["export-page", "{}/site"],
    ],
    ids=lambda arguments: " ".join(arguments[:2]),
)
def test_a_place_that_cannot_be_written_is_named(tmp_path, arguments):
    (tmp_path / "file").touch()
    run = cli(*(argument.format(tmp_path / "file") for argument in arguments))
    assert (run.code, str(tmp_path / "file") in run.err) == (2, True)


def test_a_forbidden_folder_is_tried_once(tmp_path, monkeypatch):
    """`tempfile` takes a refusal on Windows for a name in use, and goes on to the next."""
    tries = []

    def refuse(path, *_):
        tries.append(path)
        assert len(tries) == 1
        raise PermissionError(errno.EACCES, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", refuse)
        with pytest.raises(cardsleuth.ReadError, match="Permission denied"):
            check_html_output(tmp_path / "report.html")


def test_ctrl_c_inside_a_librarys_import_is_still_ctrl_c(monkeypatch):
    def interrupted(*_, **__):
        raise ImportError("initialization failed") from KeyboardInterrupt()

    monkeypatch.setattr("cardsleuth.engines.choice.lister", interrupted)
    run = cli("solve", WHOLE, "--engine", "cpsat")
    assert (run.code, run.err) == (130, "Stopped.\n")
