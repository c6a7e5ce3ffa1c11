import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import cardsleuth
from tests.conftest import ROOT, cli
from tests.flower.test_decks import SMALL
from tests.flower.test_records import solved

OWN = ROOT / "examples" / "guardians-own-deck.csv"
GAME = "game guardians 2\n"


def test_look_alikes_are_different_cards():
    deck = cardsleuth.read_deck(OWN)
    cards = solved(GAME + "seen a1 garuda-orange", deck=deck).cards["a1"]
    assert list(cards) == ["garuda-orange", *(f"garuda-orange-{n}" for n in (2, 3, 4))]
    assert list(solved(GAME + "seen a1 garuda-orange-2", deck=deck).cards["a1"]) == [
        "garuda-orange-2"
    ]


def test_a_name_with_a_space():
    deck = cardsleuth.read_deck(OWN)
    spellings = [
        "Kuala Lumpur kuala-lumpur KualaLumpur",
        "kuala lumpur, kuala lumpur, kuala lumpur",
    ]
    for looks in spellings:
        assert solved(f"{GAME}hand a {looks}", deck=deck).odds("a3", "city") == {"kuala lumpur": 1}


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("same", "smae", "Did you mean 'same'?"),
        ("Kirin", "Kirn", "fifth guardian"),
        ("Singapore", "", "Nothing stands under 'city'"),
        ("Singapore", "orange", "both a colour and a city"),
        ("orange", "#f80", "without # or ?"),
        ("\nKirin", "\nKirin,white,Seoul,same\nKirin", "17 cards"),
    ],
)
def test_check_names_what_is_wrong(tmp_path, old, new, advice):
    (tmp_path / "d.csv").write_text(OWN.read_text().replace(old, new, 1))
    run = cli("deck", "check", tmp_path / "d.csv")
    assert run.code == 2
    assert advice in run.said


def test_a_copy_of_the_stand_in_is_still_the_stand_in():
    assert cardsleuth.parse_deck(cardsleuth.built_in_deck("guardians").to_csv()).stand_in


def test_a_deck_of_the_other_game_is_refused():
    run = cli("solve", "-", "--deck", OWN, stdin="game flower simple 2")
    assert (run.code, "is for guardians" in run.said) == (2, True)


def test_the_default_deck_serves_unless_the_record_names_one():
    def deck_used(text):
        return cli("solve", "-", "--json", stdin=text).json["deck"]

    assert cli("deck", "default", OWN).code == 0
    assert deck_used(GAME).endswith("guardians.csv")
    assert deck_used(f"{GAME}deck {OWN}") == str(OWN)
    assert deck_used("game flower simple 2") == "rulebook"
    cli("deck", "default", "--clear", "guardians")
    assert deck_used(GAME) == "rulebook"


def typed_in():
    cards = [" ".join(cell[:3] for cell in row) for row in cardsleuth.read_deck(OWN).table()[1:]]
    return ["", "orange white silver blue", "Singapore, Seoul, Jakarta, Kuala Lumpur", *cards]


def test_typing_in_a_deck(tmp_path):
    lines = typed_in()
    lines[5:5] = ["g o s s", "g o j", "k w j p", "undo"]
    run = cli(
        "deck", "new", "guardians", tmp_path / "d.csv", "--ask", stdin="\n".join([*lines, "y"])
    )
    assert "could be singapore or seoul" in run.said
    assert cardsleuth.read_deck(tmp_path / "d.csv") == cardsleuth.read_deck(OWN)
    assert cli("deck", "show", "guardians", "--json").json["stand_in"] is False


def test_typing_that_stops_halfway_is_kept(tmp_path):
    stdin = "\n".join(typed_in()[:8])
    assert cli("deck", "new", "guardians", tmp_path / "d.csv", "--ask", stdin=stdin).code == 2
    assert len((tmp_path / "d.csv").read_text("utf-8-sig").splitlines()) == 6


def test_a_blank_deck_says_what_to_fill_in(tmp_path):
    cli("deck", "new", "guardians", tmp_path / "d.csv")
    assert "It has no colour, city or condition" in cli("deck", "check", tmp_path / "d.csv").said
    (tmp_path / "d.csv").write_text((tmp_path / "d.csv").read_text().replace(",,,", ",teal,,", 1))
    assert len(cli("deck", "check", tmp_path / "d.csv", "--json").json["errors"]) == 15


def test_typing_goes_on_where_it_stopped(tmp_path):
    lines, command = typed_in(), ("deck", "new", "guardians", tmp_path / "d.csv", "--ask")
    cli(*command, stdin="\n".join(lines[:8]))
    in_full = [" ".join(row) for row in cardsleuth.read_deck(OWN).table()[6:]]
    run = cli(*command, stdin="\n".join(["", "pink", *lines[1:3], *in_full, "n"]))
    assert "The cards so far also have" in run.said
    assert cardsleuth.read_deck(tmp_path / "d.csv") == cardsleuth.read_deck(OWN)
    assert "exists already" in cli(*command).said


def test_a_default_that_cannot_be_written_loses_nothing(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CARDSLEUTH_CONFIG", str(tmp_path / "file/config"))
    run = cli(
        "deck", "new", "guardians", tmp_path / "d.csv", "--ask", stdin="\n".join([*typed_in(), "y"])
    )
    assert (run.code, "Set CARDSLEUTH_CONFIG" in run.said) == (2, True)
    assert cardsleuth.read_deck(tmp_path / "d.csv") == cardsleuth.read_deck(OWN)
    assert cli("deck", "default", "--clear", "guardians").code == 0


def test_a_bad_file_does_not_clear_the_default():
    cli("deck", "default", OWN)
    assert cli("deck", "default", "missing.csv", "--clear", "guardians").code == 2
    assert "guardians.csv" in cli("deck", "default").out


ODD = "a \u00b8\u00a8\u0301\u01f0\u0130\u1e9e\uff03\uff1f\uff1d\u2019\u200b'=-`\x1b[m"


@settings(max_examples=400)
@given(st.text(ODD, min_size=1, max_size=5), st.sampled_from(["Seoul", "low", "season"]))
def test_any_deck_that_opens_reads_the_same_once_saved(name, old):
    text = OWN.read_text() if old == "Seoul" else SMALL
    try:
        deck = cardsleuth.parse_deck(text.replace(old, name))
    except cardsleuth.CardsleuthError:
        assume(False)
    assert cardsleuth.parse_deck(deck.to_csv()) == deck


def test_the_built_in_deck_can_be_had_beside_a_default(tmp_path):
    text = "game guardians 2\nhand a tokyo ? ?\n"
    cli("deck", "default", OWN)
    assert "--deck built-in" in cli("solve", "-", stdin=text).said
    assert cli("solve", "-", "--deck", "Built-in", "--json", stdin=text).json["stand_in"]
    assert cli("solve", "-", "--json", stdin=text + "deck Built-in").json["stand_in"]
    found = cli("compare", "guardians", "--vs-deck", "built-in", "--games", 2, "--json").json
    assert (found["first"]["stand_in"], found["second"]["stand_in"]) == (False, True)
    for typed in (text, ""):
        assert cli("play", tmp_path / "g.game", "--deck", "built-in", stdin=typed).code == 0
    assert (tmp_path / "g.game").read_text().count("deck built-in") == 1
    assert cli("solve", tmp_path / "g.game", "--json").json["stand_in"]


def test_a_default_deck_is_found_where_the_first_release_saved_it(tmp_path, monkeypatch):
    monkeypatch.delenv("CARDSLEUTH_CONFIG")
    monkeypatch.setattr("typer.get_app_dir", lambda name: str(tmp_path / "first"))
    monkeypatch.setattr(
        "cardsleuth_cli.storage.user_config_path", lambda *_, **__: tmp_path / "now"
    )
    (tmp_path / "first").mkdir()
    (tmp_path / "first" / "guardians.csv").write_bytes(OWN.read_bytes())
    assert cli("deck", "show", "guardians", "--json").json["stand_in"] is False
    assert cli("deck", "default", "--clear", "guardians").code == 0
    assert cli("deck", "show", "guardians", "--json").json["deck"] == "rulebook"
    assert cli("deck", "default", OWN).code == 0
    assert (tmp_path / "now" / "guardians.csv").exists()
