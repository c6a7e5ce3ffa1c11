"""Changes, undo and what a front end stores of them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardsleuth
from cardsleuth.play.edits import Edit, State, packed, unpacked
from cardsleuth.play.game import Game
from tests.conftest import cli
from tests.web.test_handler import ask

TABLE = "game flower regular 3\nplayers Ana Ben Cy\n"


def opened(text, *seat, **options):
    return Game(cardsleuth.parse_record(text), *seat, **options)


def test_a_change_is_judged_as_a_whole_and_undone_as_one():
    text = f"{TABLE}12 b2 red\nflip b2 9\nout 3\n"
    game = opened(text)
    answer, flip = Edit(3, "12 b2 1-4"), Edit(4, "flip b2 4")
    for half in (answer, flip):
        with pytest.raises(cardsleuth.ContradictionError):
            game.change([half])
    game.change([answer, flip, Edit(3, "1 a1 odd", "insert"), Edit(5, how="remove")])
    assert game.record.text == f"{TABLE}1 a1 odd\n12 b2 1-4\nflip b2 4\n"
    assert (game.undo(), game.record.text) == (True, text)


def test_moving_a_bad_line_down_does_not_pass_for_mending_it():
    game = opened(f"{TABLE}nonsense\nmore nonsense\n")
    with pytest.raises(cardsleuth.ReadError):
        game.change([Edit(3, "out 1", "insert")])
    game.change([Edit(3, how="remove")])
    assert game.record.lines[-2:] == ("players Ana Ben Cy", "more nonsense")


def test_undo_says_what_it_took_back_in_the_terminal_and_on_the_page():
    said = cli("play", stdin=f"{TABLE}12 b2 red\nedit 3 12 b1 red\nundo\n").said
    assert "Took back line 3: 12 b1 red Put back line 3: 12 b2 red" in said
    [block] = ask("undo", text=f"{TABLE}12 b2 red\n")["said"]
    assert block["lead"] + block["text"] == "Took back: Ana played the 12: Ben's 2nd card is red."


def test_a_line_can_be_inserted_in_play():
    run = cli("play", stdin=f"{TABLE}12 b2 red\ninsert 3 1 a1 odd\n")
    assert f"{TABLE}1 a1 odd\n12 b2 red\n" in run.out


def test_the_tables_undo_leaves_private_cards_alone():
    game = opened(TABLE, "a", cards_apart=True)
    game.give_cards("private a row 1 2 3")
    game.change([Edit(None, "12 b2 red")])
    game.give_cards("private a row 2 7 14")
    assert (game.undo(), game.undo()) == (True, False)
    assert (game.view().table.my_row, game.turns) == ((2, 7, 14), 0)
    assert (game.redo(), game.view().table.my_row, game.turns) == (True, (2, 7, 14), 1)


states = st.builds(State, st.lists(st.sampled_from("ab")).map(tuple), st.frozensets(st.just("m")))


@given(states, st.lists(states))
def test_stored_history_comes_back_the_same(now, stack):
    assert unpacked(now, json.loads(json.dumps(packed(now, stack)))) == stack


@pytest.mark.parametrize(
    ("players", "owner"),
    [("Ben Cy Ana", "c"), ("Anna Ben Cy", "a"), ("Ana Cy Ben", "a"), ("Ben Cy Dee", None)],
)
@pytest.mark.parametrize("written", ["a", "Ana"])
def test_private_cards_follow_their_owner_or_go(players, owner, written):
    text = f"game flower regular 3\nplayers Ana Ben Cy\nprivate {written} row 2 7 14 # mine\n"
    game = Game(cardsleuth.parse_record(text))
    game.change([Edit(2, f"players {players}")])
    holders = [s for s in "abc" if cardsleuth.take_view(game.record, seat=s).table.my_row]
    assert holders == ([owner] if owner else [])
    game.undo()
    assert game.record.text == text


def test_looking_back_keeps_the_lines_that_hold_throughout():
    turns = "12 b1 13-16\n5 b2 1-4\n"
    late = f"{TABLE}{turns}6 a1 odd\nunsorted b\nprivate a row 3 7 9\n"
    back = Game(cardsleuth.parse_record(late), "a").view(turn=2)
    then = cardsleuth.parse_record(f"{TABLE}unsorted b\nprivate a row 3 7 9\n{turns}")
    assert (
        cardsleuth.solve(back).worlds
        == cardsleuth.solve(cardsleuth.take_view(then, seat="a")).worlds
    )


def test_the_remark_of_an_undone_private_line_is_not_printed():
    game = Game(cardsleuth.parse_record(f"{TABLE}private a row 2 7 14 # my hand is 5 12\n"))
    game.undo()
    assert "5 12" in game.record.text
    assert "5 12" not in game.audience.printout()


def test_undoing_a_slip_in_the_names_gives_every_row_back():
    game = Game(cardsleuth.parse_record(f"{TABLE}private b row 3 9 11\n"), cards_apart=True)
    game.change([Edit(2, "players Bne Ana Cy")])
    game.undo()
    assert cardsleuth.take_view(game.record, seat="Ben").table.my_row == (3, 9, 11)


def test_a_deck_line_holds_for_a_record_that_is_cut_before_it():
    record = cardsleuth.parse_record(f"{TABLE}12 b2 red\nout 3\ndeck built-in\nout 4\n", at=3)
    assert record.lines[2:] == ("12 b2 red", "", "deck built-in")


def test_my_cards_ask_what_my_line_says_or_else_what_the_deck_says():
    view = opened(f"{TABLE}private a hand 5:parity 12\ndeck built-in\n", "a").view()
    assert view.table.my_asks == {5: "parity", 12: view.deck.asks[11]}


ROWS = {"Ana": (2, 7, 14), "Mary Lou": (3, 9, 11), "J.R": (1, 4, 16)}
orders = st.permutations(list(ROWS)).map(lambda names: f"players {', '.join(names)}")
steps = st.sampled_from(["undo", "redo", "", "players a b c", "again"]) | orders


@given(st.lists(steps, max_size=8), st.booleans(), st.booleans())
def test_no_edit_shows_a_player_the_cards_of_another(steps, apart, by_name):
    heading = ["game flower regular 3", f"players {', '.join(ROWS)}"]
    cards = [
        f"private {name if by_name else letter} row {' '.join(map(str, row))}"
        for letter, (name, row) in zip("abc", ROWS.items(), strict=True)
    ]
    game = opened("\n".join(heading + cards), cards_apart=apart)
    game.mark(["start"])
    for step in steps:
        line = next((n for n, t in enumerate(game.record.lines, 1) if "players" in t), None)
        if step == "undo":
            # Any further, and Undo would take back the cards themselves.
            if len(game.memory["past"]) > 1:
                game.undo()
        elif step == "redo":
            game.redo()
        elif step == "again":
            game.seat = "a"
            if row := game.view().table.my_row:
                game.give_cards(f"private a row {' '.join(map(str, row))}")
            game.seat = None
        elif step or line:
            game.change([Edit(line, step, "replace" if step else "remove")])
        for letter in "abc":
            table = cardsleuth.take_view(game.record, seat=letter).table
            assert table.my_row == ROWS.get(table.me.name, ())


def rows_of(game):
    tables = (cardsleuth.take_view(game.record, seat=letter).table for letter in "abc")
    return [table.my_row for table in tables]


def test_a_player_who_returns_neither_gets_nor_gives_the_cards_of_a_stand_in():
    game = opened(f"{TABLE}private a row 2 7 14\n", cards_apart=True)
    game.change([Edit(2, "players Ben Cy Dee")])
    game.change([Edit(2, "players Ben Cy Ana")])
    assert rows_of(game) == [(), (), (2, 7, 14)]
    game.undo()
    assert rows_of(game) == [(), (), ()]
    game.change([Edit(None, "private c row 3 9 11")])
    game.change([Edit(2, "players Ben Cy Ana")])
    assert rows_of(game) == [(), (), (2, 7, 14)]


def test_cards_given_before_the_names_outlast_undoing_the_names():
    game = opened("game flower regular 3\nprivate b row 3 9 11\n", cards_apart=True)
    game.change([Edit(None, "players Ana Ben Cy")])
    for step in (game.undo, game.redo):
        assert (step(), rows_of(game)) == (True, [(), (3, 9, 11), ()])


@pytest.mark.parametrize("seat", ["a", "Ana"])
@pytest.mark.parametrize("players", ["Ben Ana Cy", "Anna Ben Cy"])
def test_a_screen_stays_with_its_owner(seat, players):
    game = opened(f"{TABLE}private a row 2 7 14\nprivate b row 3 9 11\n", seat)
    game.change([Edit(2, f"players {players}")])
    for step in (game.undo, game.redo, game.undo):
        assert (game.view().table.my_row, step()) == ((2, 7, 14), True)


@pytest.mark.parametrize(
    "text",
    [f"{TABLE}12 b2 red\n", "game guardians 3\nplayers Ana Ben Cy\nme a\na draws t1\n"],
)
def test_names_can_be_corrected_in_mid_game_but_not_moved(text):
    game = cardsleuth.Game(cardsleuth.parse_record(text))
    for players in ("Ben Ana Cy", "Dee Ana Cy"):
        with pytest.raises(cardsleuth.RuleError, match="has begun"):
            game.edit(2, f"players {players}")
    assert game.text == text
    game.edit(2, "players Anna Benn Cy")
    assert game.view().table.seats[1].name == "Benn"
