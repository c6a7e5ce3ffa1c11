import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardsleuth
from cardsleuth.engines.count import sample
from cardsleuth.flower.dealer import deal_flower
from cardsleuth.flower.rules import standard_setup
from cardsleuth.guardians.dealer import GuardiansDealer, deal_guardians
from cardsleuth.guardians.rules import Layout
from tests.flower.games import deck_of

FLOWER, GUARDIANS = map(cardsleuth.built_in_deck, ("flower", "guardians"))
SETUPS = [
    ("flower", {}),
    ("flower", {"level": "simple", "players": 5}),
    ("flower", {"deck": deck_of(9), "rows": [2, 0, 2], "hands": [1, 3, 0], "need": 1}),
    ("guardians", {"max_turns": 8}),
    ("guardians", {"players": 5, "max_turns": 8}),
]
seeds = st.integers(0, 2**63 - 1)


def wander(game, rng, moves):
    for _ in range(moves):
        if game.due:
            game.play(rng.choice(game.moves))


@pytest.mark.parametrize(("name", "options"), SETUPS)
@settings(max_examples=8)
@given(seed=seeds, moves=st.integers(0, 30))
def test_the_record_reads_back_to_every_seats_view(name, options, seed, moves):
    game = cardsleuth.deal(name, seed=seed, **options)
    first = game.view("a")
    opening = first.record.text
    wander(game, Random(seed), moves)
    for seat in first.table.seats:
        view = game.view(seat)
        read = cardsleuth.take_view(cardsleuth.parse_record(game.record(seat).text), seat.letter)
        assert (read.table, read.warnings) == (view.table, ())
        assert read.position.domains() == view.position.domains()
        assert len(read.position.joint) == len(view.position.joint)
        if seat == game.due:
            assert tuple(move.line for move in view.table.moves) == game.moves
    assert (first.record.text, first.table.turn) == (opening, 1)


@pytest.mark.parametrize(("name", "options"), SETUPS)
def test_it_is_the_first_game_of_the_simulation(name, options, tmp_path):
    class Last:
        def move(self, view, moves, seed):
            return moves[-1]

    for seed in (0, 5, 2**63 - 1):
        folder = tmp_path / str(seed)
        run = cardsleuth.simulate(
            name, strategy=Last(), games=1, jobs=1, seed=seed, save=folder, **options
        )
        game = cardsleuth.deal(name, seed=seed, **options)
        while game.due:
            game.play(game.moves[-1])
        saved = next(folder.glob("*.game")).read_text(encoding="utf-8").splitlines()
        assert [*game.record().lines] == [s for s in saved if not s.startswith(("#", "flip"))]
        assert ("a" in game.winners) == bool(run.wins)


@settings(max_examples=20)
@given(seed=seeds, players=st.integers(2, 5))
def test_flower_answers_are_true_and_the_team_wins_together(seed, players):
    game, rng = cardsleuth.deal("flower", seed=seed, players=players), Random(seed)
    tables = [game.view(seat).table for seat in "abcde"[:players]]
    cards = {f"{t.me.letter}{n}": card for t in tables for n, card in enumerate(t.my_row, 1)}
    (secret,) = {*range(1, 17)} - {card for t in tables for card in (*t.my_row, *t.my_hand)}
    for _ in range(tables[0].turns):
        asker = game.view(game.due).table
        game.play(move := rng.choice(game.moves))
        card, slot, answer = game.record().lines[-1].split(maxsplit=2)
        assert move == f"{card} {slot}"
        assert cards[slot] in asker.questions[asker.my_asks[int(card)]][answer]
    before = game.record().text
    guesses = [rng.choice([secret, secret % 16 + 1]) for _ in tables]
    for table, guess in zip(tables, guesses, strict=True):
        assert (game.due, game.winners, game.record().text) == (table.me, (), before)
        assert game.view(table.me).table.guesses == ()
        game.play(f"guess {guess}")
    won = guesses.count(secret) >= tables[0].need
    assert game.winners == (tuple("abcde"[:players]) if won else ())
    assert (game.due, game.moves, game.view("b").table.won) == (None, (), won)


@settings(max_examples=15)
@given(seed=seeds, players=st.integers(2, 5))
def test_all_that_a_guardians_seat_is_told_is_true(seed, players):
    dealer, _ = deal_guardians(GUARDIANS, players, 40, seed, 0)
    game = cardsleuth.DealtGame(dealer, players)
    wander(game, Random(seed), 200)
    for seat in "abcde"[:players]:
        view = game.view(seat)
        assert view.position.allows(dealer.deal)
        assert game.winners == ((view.table.winner.letter,) if view.table.winner else ())


@settings(max_examples=20)
@given(seed=seeds, seat=st.integers(0, 2), moves=st.integers(0, 8))
def test_a_flower_view_does_not_depend_on_the_others_cards(seed, seat, moves):
    dealer, rng = deal_flower(standard_setup("regular", 3), FLOWER, seed, 0), Random(seed)
    wander(cardsleuth.DealtGame(dealer, 3), rng, moves)
    (world,) = sample(dealer.view(seat).position, 1, rng)
    fixed = {*dealer.hands[seat], *dict(dealer.moves)}
    spare = sorted({*range(1, 17)} - fixed - {*world})
    hands = [[card if card in fixed else spare.pop() for card in hand] for hand in dealer.hands]
    other = replace(dealer, world=world, hands=hands, guesses=[1] * len(dealer.guesses))
    assert other.view(seat).record == dealer.view(seat).record
    assert other.knowledge(seat) == dealer.knowledge(seat)


@settings(max_examples=15)
@given(seed=seeds, seat=st.integers(0, 2), moves=st.integers(0, 20))
def test_a_guardians_view_does_not_depend_on_unseen_cards(seed, seat, moves):
    (dealer, _), rng = deal_guardians(GUARDIANS, 3, 40, seed, 0), Random(seed)
    wander(cardsleuth.DealtGame(dealer, 3), rng, moves)
    (world,) = sample(dealer.view(seat).position, 1, rng)
    other = GuardiansDealer(GUARDIANS, world, Layout(3), 40)
    for move, _ in dealer.played:
        other.play(move)
    assert other.view(seat).record == dealer.view(seat).record
    assert other.knowledge(seat).domains == dealer.knowledge(seat).domains


@pytest.mark.parametrize("name", ["flower", "guardians"])
@pytest.mark.parametrize("move", ["", "guess 3", "b draws t1", "a names kirin", "99 b2", "x" * 999])
def test_an_illegal_move_says_what_to_play_and_changes_nothing(name, move):
    game = cardsleuth.deal(name)
    before = game.record().text, game.moves
    with pytest.raises(cardsleuth.RuleError, match=f"seat a.*such as '{game.moves[0]}'") as caught:
        game.play(move)
    assert (caught.value.code, len(caught.value.text) < 200) == ("bad_move", True)
    assert (game.record().text, game.moves) == before


def test_a_move_may_be_typed_as_in_a_record_but_not_after_the_end():
    game = cardsleuth.deal("guardians", max_turns=1)
    game.play(" A  Draws T2 ")
    assert "a draws t2" in game.record().lines
    wander(game, Random(1), 3)
    assert (game.due, game.moves, game.winners) == (None, (), ())
    with pytest.raises(cardsleuth.RuleError, match="over"):
        game.play("b draws t1")
    with pytest.raises(cardsleuth.RuleError, match="no seat c"):
        game.view("c")
    for call in (game.play, game.view, game.record):
        with pytest.raises(TypeError, match="not int"):
            call(0)


@pytest.mark.parametrize(
    ("name", "options", "text"),
    [
        ("flowers", {}, "Did you mean 'flower'"),
        ("flower", {"players": 6}, "2 to 5"),
        ("flower", {"seed": -1}, "'seed'"),
        ("flower", {"max_turns": 9}, "only for Guardians"),
        ("flower", {"rows": [0, 0], "hands": [8, 7]}, "no Hidden card"),
        ("flower", {"deck": GUARDIANS}, "for guardians"),
        ("guardians", {"level": "simple"}, "only for Flower"),
        ("guardians", {"max_turns": 0}, "'max-turns'"),
    ],
)
def test_a_bad_option_is_refused(name, options, text):
    with pytest.raises(cardsleuth.CardsleuthError, match=text):
        cardsleuth.deal(name, **options)


PURE = """
import sys
sys.modules.update(dict.fromkeys(["numba", "numpy", "ortools"]))
from functools import partial
from itertools import count
import cardsleuth
from cardsleuth.flower.rules import standard_setup
from cardsleuth.flower.bots import QUICK_RUNGS, Player
from cardsleuth.flower.dealer import deal_flower
from cardsleuth.guardians.bots import bot_move
from cardsleuth.guardians.dealer import deal_guardians

for name in ("flower", "guardians"):
    game = cardsleuth.deal(name)
    for _ in range(9):
        game.play(cardsleuth.advise(game.view(game.due), strategy="greedy").moves[0].line)
for player in (*QUICK_RUNGS, Player("random", slips=0.5)):
    dealer = deal_flower(standard_setup("regular", 3), cardsleuth.built_in_deck("flower"), 1, 0)
    dealer.play_out([player.choose] * 3, count())
    print(len(dealer.guesses), end="")
dealer, seeds = deal_guardians(cardsleuth.built_in_deck("guardians"), 2, 200, 1, 0)
dealer.play_out([partial(bot_move, "greedy"), partial(bot_move, "random")], seeds)
print(len(dealer.winners))
"""


def test_the_game_the_quick_bots_and_the_ladder_need_no_compiled_package():
    run = subprocess.run([sys.executable, "-c", PURE], capture_output=True, text=True, check=False)
    assert (run.stderr, run.stdout) == ("", "3333331\n")
