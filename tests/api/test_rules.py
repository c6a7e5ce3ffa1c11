"""The two games' rules, against the rulebooks and the readings in docs/rules.md."""

import pytest

from cardsleuth.flower.rules import Setup, setup_lines, standard_setup
from cardsleuth.guardians.deck import built_in
from cardsleuth.guardians.record import declaration
from cardsleuth.guardians.rules import Declare, Discard, Draw, Flip, Layout, Name, Swap, TurnStep
from cardsleuth.model.errors import RuleError
from cardsleuth.model.position import SUPPOSED

KIRIN = Name("kirin")


@pytest.mark.parametrize(
    ("players", "simple", "regular", "need"),
    [
        (2, "34 44", "44 43", 2),
        (3, "223 332", "333 222", 2),
        (4, "1122 3222", "1222 2222", 2),
        (5, "11122 22211", "11222 22111", 3),
    ],
)
def test_the_flower_deals_and_what_wins(players, simple, regular, need):
    levels = ("simple", simple, need), ("regular", regular, need), ("expert", regular, players)
    for level, deal, right in levels:
        rows, hands = (tuple(map(int, sizes)) for sizes in deal.split())
        setup = standard_setup(level, players)
        assert setup == Setup(level, rows, hands, right)
        assert (setup.players, setup.cards) == (players, 16)
        assert setup_lines(setup) == [f"game flower {level} {players}"]


def test_a_custom_flower_setup():
    setup = Setup("custom", (2, 0, 1), (1, 3, 2), 2)
    assert setup.slot_names == ("secret", "a1", "a2", "c1")
    assert setup.row_slots == ((1, 2), (), (3,))
    assert setup.turn_order == (0, 1, 2, 1, 2, 1)
    assert setup_lines(setup) == ["game flower custom", "rows 2 0 1", "hands 1 3 2", "need 2"]


def after(*moves, players=2):
    """Every name is answered yes, and every declaration fails."""
    table = Layout(players)
    for move in moves:
        table.check(table.seat, move)
        assert not table.ban(move)
        table.play(move, isinstance(move, Name))
    return table


def legal(table, kind):
    return [move for move in table.legal_moves(("kirin",)) if isinstance(move, kind)]


@pytest.mark.parametrize(("players", "spots"), [(2, 10), (3, 7), (4, 4), (5, 1)])
def test_the_last_discard_may_be_drawn_only_by_five_players(players, spots):
    assert legal(Layout(players), Draw) == [Draw(f"t{n + 1}") for n in range(spots)]
    table = after(Draw("t1"), KIRIN, Discard("a2"), players=players)
    assert legal(table, Draw) == ([Draw(f"t{n + 1}") for n in range(1, spots)] or [Draw("t1")])
    assert (table.turn, table.seat, table.cards["t1"]) == (2, 1, 1)
    assert table.held(0) == (0, 3 * players, 2)


def test_a_no_leaves_only_a_discard_and_not_of_the_drawn_card():
    table = after(Draw("t1"))
    assert table.legal_moves(("kirin",)) == [KIRIN]
    table.play(KIRIN)
    assert table.legal_moves(()) == [Discard("a1"), Discard("a2"), Discard("a3")]


def test_both_cards_of_a_swap_are_protected_for_one_turn():
    first = Draw("t1"), KIRIN, Swap("a4", "t3")
    assert len(legal(after(*first), Discard)) == 4
    second = *first, Discard("a1"), Draw("t2"), KIRIN
    free = {"a2", "a3", "t1", *(f"t{n}" for n in range(4, 11))}
    assert set(legal(after(*second), Swap)) == {Swap(f"b{n}", t) for n in "1234" for t in free}
    assert not after(*second, Discard("b1"), Draw("t4"), KIRIN).ban(Swap("a2", "t3"))


def test_a_declaration_wins_or_turns_the_hand_back():
    moves = Draw("t1"), KIRIN, Flip("a2"), Discard("a1"), Draw("t2"), KIRIN
    assert Swap("b1", "a2") not in legal(after(*moves), Swap)
    moves = *moves, Flip("b2"), Discard("b1"), Draw("t3"), KIRIN
    table = after(*moves)
    assert legal(table, Flip | Declare) == [Flip("a1"), Declare("a2"), Flip("a3"), Flip("a4")]
    failed = after(*moves, Declare("a2"))
    assert failed.flipped == {failed.cards["b2"]}
    assert failed.legal_moves(()) == [Discard("a1"), Discard("a3")]
    table.play(Declare("a2"), True)
    assert (table.step, table.seat, table.legal_moves(())) == (TurnStep.OVER, 0, [])


B_TO_ACT = Draw("t1"), KIRIN, Discard("a1"), Draw("t2"), KIRIN
B_TO_DISCARD = *B_TO_ACT, Flip("b1")


@pytest.mark.parametrize(
    ("moves", "seat", "move", "said"),
    [
        (B_TO_ACT, 0, Flip("a1"), "out of turn. The next"),
        (B_TO_ACT, 2, Flip("c1"), "out of turn. The next"),
        (B_TO_ACT, 1, Draw("t3"), "out of step. The next"),
        (B_TO_ACT[:4], 1, Flip("b1"), "out of step. The next line must be 'b names'"),
        (B_TO_ACT[:3], 1, Flip("b1"), "out of step. The next line must be 'b draws'"),
        (B_TO_DISCARD, 1, Flip("b2"), "out of step. A turn has one action at most"),
        (B_TO_DISCARD, 1, Draw("t3"), "out of step. The next"),
        (B_TO_DISCARD, 0, Flip("a1"), "out of turn. The next"),
        (B_TO_DISCARD, 2, Flip("c1"), "out of turn. The next"),
        ((), 0, Draw("b1"), "drawn from the table"),
        (B_TO_ACT, 1, Flip("a1"), "not seat b's card. Type b1 to b4"),
        (B_TO_ACT, 1, Swap("t1", "b1"), "own card comes first"),
        (B_TO_ACT, 1, Swap("b1", "b2"), "within one hand"),
        (B_TO_ACT, 1, Swap("b1", "c4"), "no card at c4 now. Type c1, c2 or c3"),
        (B_TO_ACT, 1, Swap("b1", "e1"), "no card at e1 now. Type a1, a2"),
        (B_TO_ACT, 1, Declare("b1"), "not flipped"),
    ],
)
def test_an_impossible_move_is_told_why(moves, seat, move, said):
    with pytest.raises(RuleError, match=said):
        after(*moves, players=3).check(seat, move)


def test_a_declaration_asked_about_is_a_win_and_belongs_to_no_line():
    question = declaration(built_in(), (0, 1, 2, 3), 0)
    assert (question.met, question.line) == (True, SUPPOSED)
