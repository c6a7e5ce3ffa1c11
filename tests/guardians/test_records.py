from fractions import Fraction

import pytest

import cardsleuth
from cardsleuth.engines import subsets
from tests.conftest import FAULTS, cli
from tests.flower import test_records as records

GAME = "game guardians 2\n"
YES = GAME + "a draws t1\na names kirin yes\n"
B_YES = "b draws t2\nb names kirin yes\n"
FLIPPED = GAME + "turn 3\nflipped a1 b1\na draws t1\na names kirin yes\n"
SAMPLE = "\ndeck built-in"


def solved(text, seat=None):
    return records.solved(text + SAMPLE, seat)


def error_of(text, seat=None):
    return records.error_of(text + SAMPLE, seat)


def warned(text):
    return records.warned(text + SAMPLE)


def test_the_hands_that_meet_each_condition():
    solution = solved(GAME + "a draws t1")
    hands = {name: 1820 * Fraction(n, solution.worlds) for name, n in solution.conditions.items()}
    assert hands == {"same": 4, "different": 256, "pairs": 216}


def test_two_singapore_backs_hold_a_merlion_five_times_in_six():
    solution = solved(GAME + "hand a singapore singapore ?\nflipped a3")
    assert Fraction(solution.naming["merlion"], solution.worlds) == Fraction(5, 6)
    assert solution.odds("a1", "guardian")["merlion"] == Fraction(1, 2)


@pytest.mark.parametrize(
    ("text", "kind", "line", "advice"),
    [
        ("game guardians 6", "rule", 1, "2 to 5"),
        ("me b\n" + GAME, "syntax", 1, "Move it below"),
        (GAME + "me c", "rule", 2, "no seat c"),
        (GAME + "a names kirin yes", "rule", 2, "'a draws'"),
        (GAME + "a draws t11", "rule", 2, "no card at t11"),
        (GAME + "a draws b1", "rule", 2, "from the table"),
        (GAME + "a drwas t1", "syntax", 2, "Did you mean 'draws'?"),
        (GAME + "a draws t1 tokio", "syntax", 2, "Did you mean 'tokyo'?"),
        (GAME + "a draws t1\na names kirn yes", "syntax", 3, "Did you mean 'kirin'?"),
        (GAME + "a draws t1\na names kirin", "syntax", 3, "yes or no"),
        (GAME + "a draws t1\na discards a1", "rule", 3, "'a names'"),
        (GAME + "hand a tokyo", "syntax", 2, "3 cards"),
        (GAME + "table" + " ?" * 11, "rule", 2, "ends at t10"),
        (GAME + "seen a4 tokyo", "rule", 2, "no card at a4"),
        (GAME + "flipped t1", "rule", 2, "player's card"),
        (YES + "hand b ? ? ?", "rule", 4, "seen PLACE LOOK"),
        (YES + "turn 5", "rule", 4, "play has begun"),
        (YES + "a swaps a1 a2", "rule", 4, "within one hand"),
        (YES + "a swaps b1 a2", "rule", 4, "own card comes first"),
        (YES + "a swaps b1 a2", "rule", 4, "Type 'a swaps a2 b1'."),
        (YES + "a swaps b1 t2", "rule", 4, "Type a1 to a4."),
        (GAME + "a draws 2", "syntax", 2, "Did you mean 't2'?"),
        (GAME + "a draws table2", "syntax", 2, "Did you mean 't2'?"),
        (GAME + "a draws top", "syntax", 2, "a spot such as t2"),
        (YES + "a discards 2", "syntax", 4, "Did you mean 'a2'?"),
        (YES + "a swaps a1 2", "syntax", 4, "'2' is not a place. Type"),
        (GAME + "t2 tokyo", "syntax", 2, "Did you mean 'a draws t2 tokyo'?"),
        (GAME + "turn 2\ndraw t2", "syntax", 3, "Did you mean 'b draws t2'?"),
        (GAME + "a draws t1\nnames kirin yes", "syntax", 3, "Did you mean 'a names kirin yes'?"),
        (GAME + "a draws t1\nkirin yes", "syntax", 3, "Did you mean 'a names kirin yes'?"),
        (GAME + "a draws t1\nnames kirin", "syntax", 3, "'names'. A move starts with its seat"),
        (YES + "a swaps a1 t1", "rule", 4, "no card at t1"),
        (YES + "a flips b1", "rule", 4, "not seat a's"),
        (YES + "a declares a1 no", "rule", 4, "not flipped"),
        (YES + "a flips a1\na flips a2", "rule", 5, "one action at most"),
        (FLIPPED + "a flips a1", "rule", 6, "flipped already"),
        (FLIPPED + "a declares a1 yes\na discards a2", "rule", 7, "is over"),
        (GAME + "seen a1 kirin-seoul", "contradiction", 2, "The slip may also be in the deck"),
    ],
)
def test_errors_give_the_line_and_say_that_the_deck_is_a_stand_in(text, kind, line, advice):
    error = error_of(text)
    assert (error.kind, error.line) == (kind, line)
    assert advice in error.text
    assert error.text.count("stand-in") == 1


def test_a_record_has_only_its_own_seats_view():
    assert solved(GAME + "players Ana Ben\nme Ben", "ben").view.name == "b"
    error = error_of(GAME, "b")
    assert (error.kind, error.line) == ("rule", None)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (YES + "a discards a4", [4]),
        (YES + "a discards a1\nb draws t1", [5]),
        (YES + "a discards a1\n" + B_YES + "b swaps b1 t1", []),
        (YES + "a swaps a4 b1\na discards a4", []),
        (YES + "a swaps a1 t3\na discards a2\n" + B_YES + "b swaps b1 t3", [8]),
        (YES + "a swaps a1 t3\na discards a2\n" + B_YES + "b swaps b1 a1", [8]),
        (
            YES + "a swaps a1 t3\na discards a2\n" + B_YES + "b discards b1\n"
            "a draws t4\na names kirin yes\na swaps a2 t3",
            [],
        ),
        (FLIPPED + "a swaps a2 b1", [6]),
        (FLIPPED + "a swaps a1 b2", []),
        (FLIPPED + "a declares a1 no\na discards a1", [7]),
        ("game guardians 5\na draws t1\na names kirin no\na discards a1\nb draws t1", []),
    ],
)
def test_bans_are_warnings(text, lines):
    assert warned(text) == lines


def test_flips_last_until_the_card_moves_or_is_declared():
    def flipped(text):
        return solved(FLIPPED + text).to_json()["flipped"]

    assert flipped("a flips a4\na discards a2") == ["a1", "a2", "b1"]
    assert flipped("a discards a1") == ["b1"]
    assert flipped("a swaps a1 b1") == []
    assert flipped("a declares a1 no") == ["b1"]


def test_a_declaration_is_safe_only_when_certain_and_allowed():
    start = GAME + "hand a garuda-red kirin-red red\nflipped a1\na draws t1 "
    assert solved(start + "red\na names kirin yes").safe == ["a1"]
    assert solved(start + "red").safe == []
    assert solved(start + "?\na names kirin yes").safe == []
    assert (
        "Declare your 1st card (a1)"
        in cli("solve", "-", stdin=start + "red\na names kirin yes" + SAMPLE).out
    )


@pytest.mark.parametrize(
    "command", [["solve"], ["verify"], ["worlds", "--limit", 1], ["worlds", "--limit", 1, "--csv"]]
)
def test_every_result_says_that_the_deck_is_a_stand_in(command):
    assert "stand-in" in cli(*command, "examples/guardians-whole-game.game").said
    assert "stand-in" not in cli(*command, "examples/guardians-own-deck.game").said
    if "--csv" not in command:
        assert cli(*command, "examples/guardians-whole-game.game", "--json").json["stand_in"]


@pytest.mark.usefixtures("among_the_faults")
def test_four_hands_hold_the_four_garudas():
    found = cli("check", "four-yeses.game", "t1 garuda", "--json").json
    assert found["verdict"] == "impossible"
    assert [step["technique"] for step in found["steps"]] == ["counting the cards of a kind"]


@pytest.mark.usefixtures("among_the_faults")
@pytest.mark.parametrize("command", ["play", "review"])
def test_a_sparse_game_takes_little_more_than_one_solve(command, monkeypatch, tmp_path):
    """Work is counted as the shares of the counter's limit that are allowed to refused counts."""
    refused, count = [], subsets.count

    def counted(position, questions=(), effort=1):
        try:
            # A tenth of the work shows the same.
            return count(position, questions, effort / 10)
        except cardsleuth.LimitError:
            refused.append(effort)
            raise

    monkeypatch.setattr(subsets, "count", counted)
    sparse = FAULTS / "sparse-guardians.game"
    assert cli("solve", sparse).code == 4
    one_solve = sum(refused)
    refused.clear()
    file = tmp_path / "new.game" if command == "play" else sparse
    assert cli(command, file, stdin=sparse.read_text()).code == 0
    assert 0 < sum(refused) <= 1.5 * one_solve
