import csv
import json
import os
import signal
import subprocess
import sys
import threading
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardsleuth
from cardsleuth.engines import csp
from cardsleuth.model.phrases import percent
from cardsleuth_cli.app import COMMANDS
from tests.conftest import ROOT, cli

WHOLE = "examples/flower-whole-game.game"
OPENING = "tests/cases/good/flower-opening-regular-5.game"
COMMAND = [sys.executable, "-m", "cardsleuth_cli"]
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")


@given(st.fractions(0, 1) | st.integers(1, 10**30).map(lambda n: Fraction(1, n)), st.booleans())
def test_only_exact_chances_read_0_or_100(chance, mirrored):
    chance = 1 - chance if mirrored else chance
    assert (percent(chance) == "0%") == (chance == 0)
    assert (percent(chance) == "100%") == (chance == 1)


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*.game")), ids=lambda path: path.name)
def test_examples_fit_80_columns_without_colour_or_unicode(path):
    run = cli("solve", path, encoding="ascii")
    assert run.code == 0
    assert max(map(len, run.out.splitlines())) <= 80
    assert "\x1b" not in run.out
    assert "?" not in run.out


def test_flips_come_first_and_the_view_is_named():
    out = cli("solve", WHOLE, "--at", 6, "--seat", "ana").out
    order = [
        "Private view of Ana (a)",
        "Ben's 2nd card (b2) is 9",
        "The Secret Flower",
        "Note sheet",
    ]
    assert sorted(order, key=out.index) == order


def test_users_text_stays_text():
    text = "[red]x[/red] :smile: \x1b[2J\ngame flower simple 2\nplayers [b]\x9b \u82b1\n"
    run = cli("solve", "-", stdin=text)
    assert "[red]x[/red] :smile: ?[2J" in run.out
    assert "\x9b" not in run.out
    assert "\x1b" not in cli("solve", "-", stdin=text + "1 a1 \x1b[2J").err
    assert cli("solve", "-", stdin=text, encoding="ascii").code == 0


def test_an_error_shows_the_file_and_the_line():
    run = cli("solve", "tests/cases/bad/unknown-answer.game")
    assert run.out == ""
    assert "unknown-answer.game, line 2 2 | 12 b2 rde" in run.said


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["solve", "examples/flower-whole-gam.game"], "Did you mean 'flower-whole-game.game'?"),
        (["solve", "tests/cases/typed/phone.game", "--seat", "Zed"], "not a seat"),
        (["solve", WHOLE, "--engine", "magic"], "cardsleuth solve --help"),
        (["solv"], "solve"),
        (["worlds", WHOLE, "--csv"], "Choose one"),
    ],
)
def test_wrong_usage_is_one_json_object_too(arguments, advice):
    run = cli(*arguments, "--json")
    assert (run.code, run.json["error"]["kind"]) == (2, "syntax")
    assert advice in run.json["error"]["text"]


@pytest.mark.parametrize(
    "command",
    [
        *COMMANDS,
        "deck show",
        "deck new",
        "deck check",
        "deck default",
        "puzzle grade",
        "puzzle new",
        "puzzle booklet",
        "puzzle book",
    ],
)
def test_help_shows_an_example(command):
    assert f"Example: cardsleuth {command}" in cli(*command.split(), "--help").said


@pytest.mark.parametrize("engine", ["cpsat", "csp"])
def test_listing_engines_refuse_too_many_worlds(engine):
    run = cli("solve", OPENING, "--engine", engine)
    assert run.code == 4
    assert "--engine count" in run.said
    assert cli("solve", WHOLE, "--engine", engine, "--max-worlds", 77).code == 4
    assert cli("solve", WHOLE, "--engine", engine, "--max-worlds", 78).code == 0


@pytest.mark.parametrize(("limit", "complete"), [(0, False), (77, False), (78, True), (79, True)])
def test_a_cut_list_says_so(limit, complete):
    listing = cli("worlds", WHOLE, "--limit", limit, "--json").json
    assert (len(listing["worlds"]), listing["complete"]) == (min(limit, 78), complete)
    assert ("Cut after" not in cli("worlds", WHOLE, "--limit", limit).out) == complete
    table = cli("worlds", WHOLE, "--limit", limit, "--csv")
    assert len(list(csv.DictReader(table.out.splitlines()))) == min(limit, 78)
    assert ("Cut after" not in table.err) == complete


def test_no_world_is_an_error_in_every_command():
    for command in ("solve", "worlds", "verify"):
        run = cli(command, "tests/cases/bad/odd-and-even.game")
        assert (run.code, run.out) == (3, "")


def test_verify_says_which_checks_ran():
    checks = cli("verify", OPENING, "--json").json["checks"]
    assert [(c["name"], c["agree"]) for c in checks] == [
        ("possible cards", True),
        ("flips", True),
        ("counts", None),
    ]
    assert "Counts: not compared" in cli("verify", OPENING).out


def test_verify_catches_an_engine_that_loses_a_world(monkeypatch):
    whole = csp.list_worlds
    monkeypatch.setattr(csp, "list_worlds", lambda position: list(whole(position))[1:])
    run = cli("verify", WHOLE)
    assert run.code == 1
    assert "DIFFER" in run.out


def test_solve_loads_no_heavy_library():
    script = (
        "import sys; from cardsleuth_cli.main import main; "
        f"main(['solve', '{OPENING}']); "
        "sys.exit(bool({'ortools', 'numpy', 'numba', 'constraint'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def listing_under_way(*arguments):
    process = subprocess.Popen(
        [*COMMAND, "worlds", OPENING, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,
    )
    return process, b"".join(process.stdout.readline() for _ in range(20))


def test_a_listing_stops_when_its_reader_does():
    process, _ = listing_under_way()
    process.stdout.close()
    assert (process.stderr.read(), process.wait(60)) == (b"", 0)


@posix_only
def test_ctrl_c_leaves_whole_json_that_says_it_is_cut():
    process, start = listing_under_way("--json")
    process.send_signal(signal.SIGINT)
    rest, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (130, b"Stopped.\n")
    assert json.loads(start + rest)["complete"] is False


def test_an_abandoned_listing_leaves_no_thread_behind():
    before = set(threading.enumerate())
    worlds = cardsleuth.iter_worlds(cardsleuth.take_view(cardsleuth.read_record(OPENING)))
    next(worlds)
    assert set(threading.enumerate()) - before
    worlds.close()
    assert not set(threading.enumerate()) - before


@pytest.mark.parametrize(
    ("arguments", "unneeded"),
    [
        (["solve", WHOLE], ["lab", "play", "claims", "explain.reasoner", "guardians.rules"]),
        (["check", WHOLE, "b2 9"], ["lab", "guardians.view", "flower.review"]),
    ],
)
def test_a_quick_answer_loads_only_what_it_needs(arguments, unneeded):
    script = "import sys, cardsleuth_cli.main as m; m.main(); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True)
    loaded = run.stdout.splitlines()[-1].split()
    assert "cardsleuth.engines.rows" in loaded
    assert [name for name in unneeded if f"cardsleuth.{name}" in loaded] == []


def test_a_colours_shape_is_a_word_where_the_output_is_not_unicode():
    record = "game flower regular 3\n12 b2 colour of 10\n"
    assert (
        "colour diamond"
        in cli("check", "-", "b2 is colour of 10", stdin=record, encoding="cp1252").out
    )


def test_a_budget_that_the_quick_advice_would_not_heed_is_refused():
    game = "examples/flower-whole-game.game"
    run = cli("advise", game, "--seat", "a", "--strategy", "greedy", "--budget", "9")
    assert (run.code, "takes a budget" in run.err) == (2, True)
