import pytest

import cardsleuth

START = "Friday\ngame flower regular 3\nplayers Ana Ben Cy\n12 b2 red  # Ben smiled\n"


def opened(text=START):
    return cardsleuth.Game(cardsleuth.parse_record(text))


def test_add_undo_and_redo():
    game = opened()
    game.add("13 a3 13-16")
    assert (game.turns, game.undo(), game.text) == (2, True, START)
    assert (game.redo(), game.redo(), game.text) == (True, False, START + "13 a3 13-16\n")


def test_undo_in_a_game_just_opened_keeps_the_remark_and_the_set_up():
    game = opened()
    assert (game.undo(), game.undo()) == (True, False)
    assert game.text.endswith("Cy\n# Ben smiled\n")


@pytest.mark.parametrize(
    "bad", ["12 a1 odd", "13 b2 1-4", "13 a1 odd\n14 a1 odd", "private a row 1", "private z"]
)
def test_a_bad_line_changes_nothing(bad):
    game = opened()
    with pytest.raises(cardsleuth.CardsleuthError):
        game.add(bad)
    assert game.text == START


def test_a_repair_can_be_taken():
    game = opened()
    with pytest.raises(cardsleuth.ContradictionError) as caught:
        game.add("13 b2 1-4")
    game.add("13 b2 1-4", repair=next(r for r in caught.value.repairs if r.line == 4))
    assert "# Ben smiled" in game.text
    assert cardsleuth.solve(game.view()).worlds


def test_a_public_line_is_never_refused_for_a_private_one():
    game = opened(START + "private a row 2 7 14\n")
    game.add("13 a1 odd")
    assert game.turns == 2


def test_a_record_with_two_mistakes_is_mended_one_at_a_time():
    game = opened(START + "nonsense\n13 a9 odd\n")
    game.edit(5, "")
    game.edit(6, "13 a1 odd")
    assert game.turns == 2


def test_looking_back():
    game = cardsleuth.Game(cardsleuth.read_record("examples/flower-whole-game.game"))
    worlds = [cardsleuth.solve(game.view(turn=turn)).worlds for turn in (0, 3, 6)]
    assert worlds == [134_534_400, 80_640, 78]
    game = cardsleuth.Game(cardsleuth.read_record("examples/guardians-whole-game.game"))
    assert cardsleuth.solve(game.view(turn=2)).to_json()["next"]["turn"] == 3


def test_there_is_no_turn_before_the_start():
    with pytest.raises(cardsleuth.ReadError):
        opened("game guardians 2").view(turn=-1)
