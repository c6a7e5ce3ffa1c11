from collections import Counter
from math import sqrt
from statistics import fmean

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import cardsleuth
from cardsleuth.engines.count import count
from cardsleuth.games.flower.rules import Setup, standard_setup
from cardsleuth.strategy.flower import referee as flower_referee
from cardsleuth.strategy.flower.bots import BuiltInBot
from cardsleuth.strategy.flower.kernel import ending, plan, search, sweep
from cardsleuth.strategy.flower.kernel.board import board_of
from cardsleuth.strategy.match import STRATEGIES, Match
from tests.conftest import cli
from tests.flower_games import deck_of, finished_games, small_games, standard_games

DECK = cardsleuth.built_in_deck("flower")
WHOLE = "examples/flower-whole-game.game"

# Win rates from a separate C program, over 40,000 games each: random, then greedy.
BASELINES = {
    ("simple", 2): (0.436, 0.839),
    ("simple", 3): (0.386, 0.688),
    ("simple", 4): (0.456, 0.799),
    ("simple", 5): (0.311, 0.482),
    ("regular", 2): (0.351, 0.701),
    ("regular", 3): (0.252, 0.360),
    ("regular", 4): (0.365, 0.588),
    ("regular", 5): (0.245, 0.314),
    ("expert", 3): (0.160, 0.315),
    ("expert", 4): (0.275, 0.565),
    ("expert", 5): (0.167, 0.264),
}


def play(strategies, setup, games, budget=40, records=False, deck=DECK):
    strategies = strategies if isinstance(strategies, tuple) else (strategies,) * setup.players
    return flower_referee.play(Match(deck, strategies, setup, budget), 7, range(games), records)


@pytest.mark.parametrize("setup", BASELINES)
def test_random_and_greedy_reproduce_the_baselines(setup):
    for strategy, expected in zip(("random", "greedy"), BASELINES[setup], strict=True):
        rate = fmean(play(strategy, standard_setup(*setup), 10_000).wins)
        assert abs(rate - expected) < 3 * sqrt(
            expected * (1 - expected) * (1 / 10_000 + 1 / 40_000)
        )


@pytest.mark.parametrize(("players", "least"), [(3, 0.65), (5, 0.5)])
def test_best_beats_greedy_even_on_a_small_budget(players, least):
    assert fmean(play("best", standard_setup("regular", players), 150, budget=50).wins) > least


def board_and_domains(view):
    position = view.position
    board = board_of(view.setup, view.deck, position.rows, view.deck.asks)
    return board, np.array(position.domains(), np.int64)


@given(standard_games | small_games)
def test_the_compiled_counter_equals_the_pure_one(game):
    view = game.view()
    board, domains = board_and_domains(view)
    tally = count(view.position)
    assert sweep.public_sweep(board, domains, 0) == tally.worlds
    assert tuple({c: n for c, n in enumerate(row) if n} for row in board.public) == tally.slots


@given(finished_games)
def test_sampling_reaches_each_world_exactly_once(game):
    view = game.view()
    total = count(view.position).worlds
    assume(total < 2000)
    worlds = {
        tuple(world) for world in plan.ending_of(*board_and_domains(view), 0, 2000).worlds.tolist()
    }
    assert len(worlds) == total
    assert all(map(view.position.allows, worlds))


def test_deals_follow_the_seats_odds():
    view = cardsleuth.take_view(cardsleuth.read_record(WHOLE, at=3), "a")
    board, domains = board_and_domains(view.public)
    row = np.array([0, 2, 7, 14, 0, 0, 0, 0, 0, 0])
    worlds, hands = search.deals(board, domains, 0, 0, 0, row, 1 << 5 | 1 << 12, 20_000, 1)
    tally = count(view.position)
    for slot, counts in enumerate(tally.slots):
        drawn = Counter(worlds[:, slot].tolist())
        assert all(abs(drawn[c] / 20_000 - n / tally.worlds) < 0.015 for c, n in counts.items())
    assert set((hands.sum(axis=1) + (1 << worlds).sum(axis=1)).tolist()) == {2**17 - 2}


class Pure:
    def move(self, view, moves, seed):
        return cardsleuth.advise(view, strategy="greedy").moves[0].line


@pytest.mark.parametrize("setup", [("simple", 2), ("regular", 3), ("expert", 5)])
def test_compiled_greedy_plays_the_same_games_as_pure_python(setup):
    setup = standard_setup(*setup)
    assert play("greedy", setup, 15, records=True) == play(Pure(), setup, 15, records=True)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_no_bot_peeks(strategy):
    """A bot that is handed one seat's lines and no deal makes the very moves of the compiled game."""
    seen = []

    class Blind:
        def move(self, view, moves, seed):
            seen.append(
                [line for line in view.record.lines if line.startswith(("private", "secret"))]
            )
            return BuiltInBot(strategy, 40).move(view, moves, seed)

    setup = standard_setup("regular", 4)
    assert play(strategy, setup, 10, records=True) == play(Blind(), setup, 10, records=True)
    assert {len(lines) for lines in seen} == {1}


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_two_deals_that_look_the_same_get_the_same_move(strategy):
    start = "game flower regular 2\nprivate a row 2 7 9 14 hand 5 12 13 16\nprivate b row "
    views = [
        cardsleuth.take_view(cardsleuth.parse_record(start + b), "a")
        for b in ("1 3 4 6", "8 10 11 15")
    ]
    assert len({BuiltInBot(strategy, 200).move(view, [], 3) for view in views}) == 1


@pytest.mark.parametrize(
    ("setup", "deck"),
    [(standard_setup("expert", 3), DECK), (Setup("custom", (2, 0, 2), (1, 3, 0), 1), deck_of(9))],
)
def test_saved_games_open(setup, deck):
    batch = play(("best", "random", "greedy"), setup, 3, records=True, deck=deck)
    for text, won in zip(batch.records, batch.wins, strict=True):
        record = cardsleuth.parse_record(text, deck=deck)
        assert cardsleuth.solve(cardsleuth.take_view(record)).view.warnings == ()
        found = cardsleuth.review(record).findings
        assert (found["answers"], found["won"]) == ("correct", won)


@pytest.mark.parametrize("bad", [lambda: "99 z9", lambda: 1 / 0])
def test_a_broken_bot_is_one_of_our_errors(bad):
    bot = type("Broken", (), {"move": lambda *_: bad()})()
    with pytest.raises(cardsleuth.RuleError, match="Broken"):
        play(bot, standard_setup("simple", 2), 1)


def advice(*flags, stdin=""):
    return cli(
        "advise",
        "-" if stdin else WHOLE,
        "--seat",
        "a",
        "--budget",
        600,
        "--json",
        *flags,
        stdin=stdin,
    ).json


def test_advice_repeats_and_says_what_it_assumed():
    found = advice("--at", 3)
    assert found == advice("--at", 3) != advice("--at", 3, "--seed", 2)
    assert len(found["moves"]) == 18
    assert all(0 < move["margin"] < 0.5 for move in found["moves"])
    assert any(move["tied"] for move in found["moves"])
    assert "stand-in's questions: 5 asks range and 12 asks colour" in found["notes"][1]


def test_advice_uses_the_questions_that_the_user_gave():
    found = advice(stdin="game flower regular 3\nprivate a row 2 7 14 hand 5:stem 12:stem")
    assert all(move["reason"].startswith("Asks stem") for move in found["moves"])


def test_with_the_questions_spent_it_advises_the_guess():
    moves = advice()["moves"]
    assert {move["line"] for move in moves} == {"guess 10", "guess 11", "guess 16"}
    assert [move["win"] for move in moves] == sorted((move["win"] for move in moves), reverse=True)


@given(finished_games, st.sampled_from("ab"))
def test_the_planned_guess_is_possible_and_no_guess_does_better(game, seat):
    assume("\n?" not in game.text)
    solution = cardsleuth.solve(game.view(seat))
    moves = cardsleuth.advise(solution.view).moves
    assert {int(move.line.split()[1]) for move in moves} == set(solution.secret)
    assert len(solution.secret) > 1 or moves[0].line == f"guess {game.truth['secret']}"


@pytest.mark.parametrize(
    ("flags", "text"),
    [
        (["--at", 3], "--seat a"),
        (["--at", 4, "--seat", "a"], "turn of Ben"),
        (["--at", 4, "--seat", "b"], "private b"),
    ],
)
def test_advice_says_what_it_needs(flags, text):
    run = cli("advise", WHOLE, *flags)
    assert (run.code, text in run.said) == (2, True)


def test_review_judges_only_the_turns_of_seats_whose_cards_are_known():
    turns = cli("review", WHOLE, "--json").json["turns"]
    assert [turn["skill"] is not None for turn in turns] == [True, False, False] * 2


def endings(setup, games):
    """Greedy games, each as the table stood before the last question, with that card."""
    for text in play("greedy", setup, games, records=True).records:
        lines = text.splitlines()
        view = cardsleuth.take_view(cardsleuth.parse_record("\n".join(lines[:-3])))
        yield *board_and_domains(view), int(lines[-3].split()[0])


def test_a_plan_moves_two_seats_at_once():
    """One seat knows the card, and four cannot tell 1 from 2: they win for sure by splitting evenly."""
    worlds = np.array([[1], [2]])
    rows = np.array([[0, 0, 0, 0, 0], [1, 0, 0, 0, 0]])
    room = [(5, 2), (5, 2), 2, (2, 3), 3]
    end = plan.Ending(worlds, rows, *(np.zeros(shape, np.int64) for shape in room))
    assert plan.make_plan(end, np.arange(2), 3, 1) == 2
    assert sorted(end.plan[1:, 0]) == [1, 1, 2, 2]


@pytest.mark.parametrize("setup", [("regular", 3), ("regular", 5), ("expert", 4)])
def test_the_last_turns_chances_are_what_the_planned_guesses_then_win(setup):
    setup = standard_setup(*setup)
    seat = setup.turn_order[-1]
    own = list(setup.row_slots[seat])
    for board, domains, card in endings(setup, 3):
        worlds = plan.ending_of(board, domains, 1 << card, 30_000).worlds
        mine = [world for world in worlds if (world[own] == worlds[0][own]).all()]
        chances = ending.last_turn(board, domains, 0, seat, worlds[0], card)
        for slot in (1, len(domains) - 1):
            wins = []
            for world in mine:
                after = domains.copy()
                after[slot] &= board.answers[card, world[slot]]
                guesses = [
                    ending.planned_guess(board, after, 1 << card, s, world, 0)
                    for s in range(setup.players)
                ]
                wins.append(guesses.count(world[0]) >= setup.need)
            assert chances[slot] == pytest.approx(fmean(wins))
