"""Records whose answers were worked out by a counter that shares no code with the product."""

import json

import pytest

from tests.conftest import ROOT, cli

CASES = ROOT / "tests" / "cases"


def cases(pattern):
    return pytest.mark.parametrize("path", sorted(CASES.glob(pattern)), ids=lambda path: path.name)


def assert_gives(run, answer):
    expected = json.loads(answer.read_text())
    assert run.code == 0
    assert {key: run.json[key] for key in expected} == expected


@cases("good/*.json")
def test_good(path):
    name, _, seat = path.stem.partition(".seat-")
    seat = ["--seat", seat] if seat else []
    assert_gives(cli("solve", path.with_name(f"{name}.game"), "--json", *seat), path)


@cases("gaps/*.game")
def test_gaps(path):
    found, expected = (
        cli("solve", path, "--json").json,
        json.loads(path.with_suffix(".json").read_text()),
    )
    found["cards"] = {place: found["cards"][place] for place in expected["cards"]}
    assert {key: found[key] for key in expected} == expected


@cases("typed/*.game")
def test_typed(path):
    assert_gives(cli("solve", path, "--json"), CASES / "good" / "flower-whole-game.json")


@cases("bad/*.game")
def test_bad(path):
    expected = json.loads(path.with_suffix(".json").read_text())["error"]
    run = cli("solve", path, "--json")
    assert {key: run.json["error"][key] for key in expected} == expected
    assert run.code == (3 if expected["kind"] == "contradiction" else 2)
