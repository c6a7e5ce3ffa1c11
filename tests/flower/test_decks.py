import re
from math import factorial

import pytest

import cardsleuth
from cardsleuth.engines.count import possible
from tests.conftest import FAULTS, ROOT, cli
from tests.flower.test_records import error_of, solved

SMALL = (ROOT / "examples" / "flower-small-deck.csv").read_text()
CUSTOM = "game flower custom\nrows 2 2\nhands 2 2\n"


def numbered_deck(size):
    return "card,asks,half\n" + "".join(f"{n},half,h{n % 2}\n" for n in range(1, size + 1))


@pytest.mark.parametrize(
    "text",
    [
        SMALL.replace(",", ";"),
        SMALL.replace(",", "\t"),
        SMALL.replace(",", " , "),
        "sep=;\nMy deck;;\n;;\n" + SMALL.replace(",", ";") + ";;;\n\n",
        "".join(f",{line},\n" for line in SMALL.splitlines()),
        SMALL.replace("card,asks", "CARD,Asks").replace("\n1,", "\n1.0,").replace("\n2,", "\n'2,"),
        "\n".join([SMALL.splitlines()[0], *reversed(SMALL.splitlines()[1:])]),
        SMALL.replace("thorns\n", "thorns,notes\n", 1).replace("thorny\n", "thorny,redraw\n", 1),
        SMALL.encode("utf-16"),
        "```csv\n" + SMALL.replace("\n1,height", "\n1E+00,height\0") + "```\n",
    ],
)
def test_decks_as_spreadsheets_save_them(text):
    assert cardsleuth.parse_deck(text) == cardsleuth.parse_deck(SMALL)


def test_the_rulebooks_deck_survives_its_own_csv(tmp_path):
    assert cli("deck", "new", "flower", tmp_path / "d.csv").code == 0
    assert cardsleuth.read_deck(tmp_path / "d.csv") == cardsleuth.rulebook_deck("flower")
    (tmp_path / "d.csv").write_text("mine")
    assert "exists already" in cli("deck", "new", "flower", tmp_path / "d.csv").said


def test_check_names_every_fault(tmp_path):
    file = tmp_path / "d.csv"
    file.write_text(SMALL.replace("2,season", "1,seasn").replace("tall,autumn", ",autumn"))
    run = cli("deck", "check", file, "--json")
    assert run.code == 2
    assert [error["line"] for error in run.json["errors"]] == [3, 3, 10, None]
    assert "Did you mean 'season'?" in cli("deck", "check", file).said


def test_a_deck_line_is_relative_to_the_record_and_the_flag_wins(tmp_path):
    (tmp_path / "My Decks").mkdir()
    (tmp_path / "My Decks" / "Nine.csv").write_text(SMALL)
    (tmp_path / "g.game").write_text(CUSTOM + "DECK My Decks\\Nine.csv # mine\n1 a1 low")
    assert cli("solve", tmp_path / "g.game").code == 0
    (tmp_path / "other.csv").write_text(numbered_deck(9))
    run = cli("solve", tmp_path / "g.game", "--deck", tmp_path / "other.csv")
    assert "'low' is not an answer" in run.said


def test_an_answer_of_two_questions_needs_its_question():
    deck = cardsleuth.parse_deck(SMALL.replace("thorny", "low"))
    assert "'thorns of 1'" in error_of(CUSTOM + "2 a1 low", deck=deck).text
    assert set(solved(CUSTOM + "2 a1 thorns low", deck=deck).hidden["a1"]) == {1, 3, 5, 7}


def test_an_answer_named_by_a_number():
    deck = cardsleuth.parse_deck(SMALL.replace("low", "5"))
    assert set(solved(CUSTOM + "9 a1 5", deck=deck).hidden["a1"]) == {1, 2, 3}
    assert set(solved(CUSTOM + "clue a1 card 5", deck=deck).hidden["a1"]) == {5}


def test_cells_cannot_run_as_formulas():
    deck = cardsleuth.parse_deck(SMALL.replace("low", "=1+1"))
    assert ",'=1+1," in deck.to_csv()
    assert cardsleuth.parse_deck(deck.to_csv()) == deck


def test_the_largest_deck_counts_exactly_or_is_refused():
    deck = cardsleuth.parse_deck(numbered_deck(32))
    text = "game flower custom\nrows 13 13\nhands 3 2\nunsorted a\nunsorted b\n"
    assert solved(text, deck=deck).worlds == factorial(32) // factorial(5)
    tangled = "".join(
        f"clue {s}{n} not {n + 13 * (s == 'b')}\n" for s in "ab" for n in range(1, 14)
    )
    assert error_of(text + tangled, deck=deck).kind == "limit"
    with pytest.raises(cardsleuth.LimitError):
        cardsleuth.parse_deck(numbered_deck(33))


@pytest.mark.parametrize("cells", [("#1", "#2"), (".", "..."), ('"1,5"', '"1;5"')])
def test_cells_that_cannot_be_typed_are_still_different_answers(cells):
    deck = cardsleuth.parse_deck(SMALL.replace("thorny", cells[0]).replace("smooth", cells[1]))
    assert set(solved(CUSTOM + "2 a1 thorns of 1", deck=deck).hidden["a1"]) == {1, 3, 5, 7}
    assert error_of(CUSTOM + "2 a1 thorny", deck=deck).kind == "syntax"


def test_backtracking_gives_up_on_the_largest_deck_instead_of_wandering():
    text = "game flower custom\nrows 5 5 5 5 5\nhands 2 1 1 1 1\n"
    view = solved(text, deck=cardsleuth.parse_deck(numbered_deck(32))).view
    with pytest.raises(cardsleuth.LimitError):
        possible("csp", view.position)


@pytest.mark.parametrize("cell", ["''tis", "'=x", "'-"])
def test_a_cell_that_starts_with_a_mark_survives_saving(cell):
    deck = cardsleuth.parse_deck(SMALL.replace("low", cell))
    assert cardsleuth.parse_deck(deck.to_csv()) == deck


@pytest.mark.usefixtures("among_the_faults")
@pytest.mark.parametrize(
    "date", ["4-Jan", "Jan-04", "01. Apr", "1/4/2026", "2026-01-04", "1\u67084\u65e5", "46026"]
)
def test_ranges_that_became_dates_get_a_warning(date, tmp_path):
    (deck := tmp_path / "deck.csv").write_text(
        (FAULTS / "ranges-as-dates.csv").read_text("utf-8").replace("4-Jan", date), "utf-8"
    )
    assert f"made dates of the ranges: '{date}'" in cli("deck", "check", deck).said


@pytest.mark.usefixtures("among_the_faults")
def test_a_new_deck_has_no_range_that_could_become_a_date(tmp_path):
    cli("deck", "new", "flower", deck := tmp_path / "deck.csv")
    assert not re.search(r"\d-\d", deck.read_text("utf-8"))
    assert cardsleuth.read_deck(deck).warnings == ()
    whole = ROOT / "examples/flower-whole-game.game"
    assert (
        cli("solve", whole, "--deck", deck, "--json").json["secret"]
        == cli("solve", whole, "--json").json["secret"]
    )


@pytest.mark.parametrize(("extra", "code"), [(0, 0), (1, 4)])
def test_the_limit_on_a_decks_size(tmp_path, extra, code):
    text = numbered_deck(32)
    (tmp_path / "d.csv").write_bytes((text + "\n" * (65_536 - len(text) + extra)).encode())
    assert cli("deck", "check", tmp_path / "d.csv").code == code
