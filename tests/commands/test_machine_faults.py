"""The faults that a machine can have: Ctrl-C, a full disk, a closed pipe, a forbidden folder."""

import errno
import os
import subprocess

import pytest

import cardsleuth
from cardsleuth_cli.storage import check_html_output
from tests.commands.test_cli import COMMAND, OPENING, WHOLE, posix_only
from tests.conftest import cli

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
            "Maker.attempt",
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

    monkeypatch.setattr("cardsleuth.engines.count.lister", interrupted)
    run = cli("solve", WHOLE, "--engine", "cpsat")
    assert (run.code, run.err) == (130, "Stopped.\n")
