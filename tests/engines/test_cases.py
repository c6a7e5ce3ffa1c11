"""Records whose answers were worked out by a counter that shares no code with the product."""

import json

import pytest

from tests.conftest import ROOT, cli

CASES = ROOT / "tests" / "cases"


def cases(pattern):
    return pytest.mark.parametrize("path", sorted(CASES.glob(pattern)), ids=lambda path: path.name)


def solved(path, *options):
    """Every Guardians case outside `rulebook/` is on the sample deck."""
    deck = ["--deck", "built-in"] if "guardians" in path.read_text("latin-1") else []
    return cli("solve", path, "--json", *deck, *options)


def assert_gives(run, answer):
    expected = json.loads(answer.read_text())
    assert run.code == 0
    assert {key: run.json[key] for key in expected} == expected


@cases("good/*.json")
def test_good(path):
    name, _, seat = path.stem.partition(".seat-")
    seat = ["--seat", seat] if seat else []
    assert_gives(solved(path.with_name(f"{name}.game"), *seat), path)


@cases("gaps/*.game")
def test_gaps(path):
    found, expected = (
        solved(path).json,
        json.loads(path.with_suffix(".json").read_text()),
    )
    found["cards"] = {place: found["cards"][place] for place in expected["cards"]}
    assert {key: found[key] for key in expected} == expected


@cases("rulebook/*.game")
def test_rulebook(path):
    found = cli("solve", path, "--json").json
    expected = json.loads(path.with_suffix(".json").read_text())
    found["guardians"] = {place: found["guardians"][place] for place in expected["guardians"]}
    assert {key: found[key] for key in expected} == expected


@cases("typed/*.game")
def test_typed(path):
    assert_gives(cli("solve", path, "--json"), CASES / "good" / "flower-whole-game.json")


@cases("bad/*.game")
def test_bad(path):
    expected = json.loads(path.with_suffix(".json").read_text())["error"]
    run = solved(path)
    assert {key: run.json["error"][key] for key in expected} == expected
    assert run.code == (3 if expected["kind"] == "contradiction" else 2)
