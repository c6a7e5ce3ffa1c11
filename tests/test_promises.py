"""What every release must keep. Nothing under `promises/` may be changed, only added to."""

import json

import pytest

import cardsleuth
from cardsleuth_cli.web.requests import request
from tests.conftest import ROOT, cli
from tests.promises.surface import PROMISED, surface
from tests.web.test_handler import ask
from tests.web.test_practice import Phone

FOLDER = ROOT / "tests" / "promises"


def test_the_api_flags_and_json_are_all_there_and_all_deliberate():
    promised, found = set(PROMISED.read_text().splitlines()), surface()
    assert sorted(promised - found) == [], "a promise is broken"
    assert sorted(found - promised) == [], "new: run 'python -m tests.promises.surface'"


@pytest.mark.parametrize("record", sorted(FOLDER.glob("format-*/*.game")), ids=lambda p: p.stem)
def test_saved_records_and_decks_open_whole(record):
    expected = json.loads(record.with_suffix(".json").read_text())
    found = cli("solve", record, "--json", "--seat", expected["view"]).json
    assert {key: found[key] for key in expected} == expected


def test_a_shared_link_still_opens():
    text, deck = request.unpack((FOLDER / "format-1" / "link.txt").read_text().strip())
    assert "flip a1 3" in text
    assert (
        deck.splitlines()
        == (FOLDER / "format-1" / "flower-small-deck.csv").read_text().splitlines()
    )


@pytest.mark.parametrize("record", sorted(FOLDER.glob("format-*/*.practice")), ids=lambda p: p.stem)
def test_a_game_against_bots_goes_on_from_where_it_was_stored(record):
    stored = record.read_text("utf-8")
    phone = Phone(text=stored).finish()
    moves = stored.partition("\nprivate" if "flower" in record.stem else "\nme")[2]
    assert moves in phone.text
    assert phone.terms.deal == cardsleuth.parse_record(stored).practice.deal


def test_a_link_to_a_deal_still_gives_the_same_cards():
    fragment = (FOLDER / "format-3" / "deal-link.txt").read_text().strip()
    opened = ask("open_link", fragment=fragment)["text"].splitlines()
    stored = (FOLDER / "format-3" / "flower.practice").read_text().splitlines()
    assert opened == stored[: len(opened)]


def test_saved_settings_still_apply(monkeypatch):
    monkeypatch.setenv("CARDSLEUTH_CONFIG", str(FOLDER / "format-1" / "settings"))
    shown = cli("deck", "show", "guardians", "--csv").out
    assert shown == (FOLDER / "format-1" / "settings" / "guardians.csv").read_text("utf-8-sig")
    assert cli("solve", "-", stdin="game guardians 2\nseen a1 kuala lumpur\n").code == 0
