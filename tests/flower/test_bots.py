from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import repeat
from math import inf, sqrt
from random import Random
from statistics import fmean

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import cardsleuth
from cardsleuth.engines.count import count, sample
from cardsleuth.flower.bots import Player
from cardsleuth.flower.dealer import deal_flower
from cardsleuth.flower.kernel import playout
from cardsleuth.flower.kernel.board import board_of
from cardsleuth.flower.kernel.greedy import score_questions
from cardsleuth.flower.kernel.playout import ballot_for, room_for, tallies_for
from cardsleuth.flower.rules import Setup, standard_setup
from cardsleuth.flower.search import Search, Searcher, knowledge_of
from cardsleuth.lab import flower_referee
from cardsleuth.lab.match import Match
from tests.conftest import cli
from tests.flower.games import deck_of, finished_games, randoms, small_games, standard_games
from tests.flower.test_decks import numbered_deck

DECK = cardsleuth.built_in_deck("flower")
WHOLE = "examples/flower-whole-game.game"

# Win rates from separate C programs, over 40,000 games each. Greedy's shuffled the cards and the slots
# afresh for each game, to break its ties. Random, then greedy; and in Regular, the same for Expert.
BASELINES = {
    ("simple", 2): [(0.436, 0.839)],
    ("simple", 3): [(0.386, 0.700)],
    ("simple", 4): [(0.456, 0.807)],
    ("simple", 5): [(0.311, 0.481)],
    ("regular", 2): [(0.351, 0.714)],
    ("regular", 3): [(0.252, 0.364), (0.160, 0.318)],
    ("regular", 4): [(0.365, 0.595), (0.275, 0.570)],
    ("regular", 5): [(0.245, 0.318), (0.167, 0.269)],
}
# From greedy's too: its wins in a hundred games of Regular for three, by the Secret Flower.
BY_SECRET = (48, 41, 34, 31, 40, 34, 34, 33, 39, 34, 33, 32, 31, 33, 37, 49)


def play(strategies, setup, games, budget=40, records=False, deck=DECK):
    strategies = strategies if isinstance(strategies, tuple) else (strategies,) * setup.players
    return flower_referee.play(Match(deck, strategies, setup, budget), 7, range(games), records)


@cache
def right_guesses(strategy, level, players):
    """The Secret Flowers of 10,000 games, and how many seats guessed each."""
    match = Match(DECK, (strategy,) * players, standard_setup(level, players))
    games = flower_referee.Referee(match, 7, range(10_000)).play()
    return games.worlds[:, 0], (games.guesses == games.worlds[:, :1]).sum(axis=1)


def is_near(wins, expected, games, deviations=3):
    spread = sqrt(expected * (1 - expected) * (1 / len(wins) + 1 / games))
    return abs(fmean(wins) - expected) < deviations * spread


@pytest.mark.parametrize(("level", "players"), BASELINES)
def test_random_and_greedy_reproduce_the_baselines(level, players):
    needs = standard_setup(level, players).need, players
    for need, rates in zip(needs, BASELINES[level, players], strict=False):
        for strategy, expected in zip(("random", "greedy"), rates, strict=True):
            assert is_near(right_guesses(strategy, level, players)[1] >= need, expected, 40_000)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_expert_is_won_just_when_the_baselines_guesses_are_all_right(players):
    right = right_guesses("greedy", "regular", players)[1][:300]
    assert play("greedy", standard_setup("expert", players), 300).wins == [*(right == players)]


def test_the_secret_flower_matters_no_more_than_under_shuffled_ties():
    secrets, right = right_guesses("greedy", "regular", 3)
    for card, expected in enumerate(BY_SECRET, 1):
        assert is_near(right[secrets == card] >= 2, expected / 100, 2_500, 3.5)


@pytest.mark.parametrize(
    ("strategy", "skill", "games"),
    [
        ("random", {}, 2_000),
        ("greedy", {}, 2_000),
        ("greedy", {"reasoning": "easy"}, 240),
        ("greedy", {"guess": "plan"}, 80),
        ("greedy", {"guess": "full"}, 240),
        ("best", {"guess": "full", "budget": 4}, 120),
    ],
)
def test_where_the_game_favours_no_card_or_seat_nor_do_the_bots(strategy, skill, games):
    """Turning the numbers round changes neither this deck nor, with rows of one, the deal."""
    deck = cardsleuth.parse_deck(numbered_deck(12))
    match = Match(deck, (strategy,) * 4, Setup("custom", (1, 1, 1, 1), (2, 2, 2, 1), 2), **skill)
    played = flower_referee.Referee(match, 7, range(games)).play()
    assert all(is_near(guesses <= 6, 0.5, inf) for guesses in played.guesses.T)
    # Seat a can be dealt only 660 ways, each with its own order.
    assert is_near(played.moves[:, 0, 0] < played.moves[:, 4, 0], 0.5, 660)
    # Seat a knows nothing that tells the other three rows apart.
    others = played.moves[:, 0, 1][played.moves[:, 0, 1] > 1]
    assert all(is_near(others == slot, 1 / 3, 660) for slot in (2, 3, 4))


@settings(max_examples=10)
@given(st.integers(0, 10**6), st.sampled_from([("simple", 2), ("regular", 3), ("simple", 5)]))
def test_the_plan_shown_for_a_record_is_the_one_that_its_bots_follow(seed, setup):
    """With its flips noted, and with nothing to say how it was dealt."""
    game = deal_flower(standard_setup(*setup), DECK, seed, 0)
    game.play_out([Player("greedy", guess="plan").choose] * setup[1], repeat(0))
    game.note_flips("exact", 0, Random(0))
    plan = cardsleuth.plan(cardsleuth.take_view(cardsleuth.parse_record(game.record().text)))
    for seat, (guess, cards) in enumerate(zip(game.guesses, plan.lists.values(), strict=True)):
        outlook = game.knowledge(seat)
        told = [
            card for card in cards if card not in outlook.row and plan.wins >= plan.favourite_wins
        ]
        assert guess == [*told, *outlook.favourites("exact")][0]


@pytest.mark.parametrize(("players", "least"), [(3, 0.65), (5, 0.5)])
def test_best_beats_greedy_even_on_a_small_budget(players, least):
    match = Match(DECK, ("best",) * players, standard_setup("regular", players), 50, guess="full")
    wins = sum(flower_referee.play(match, 7, range(150), records=False).wins)
    assert wins / 150 > least


def kernel_of(view, turn=0, hand=0):
    public = view.public.position
    board = board_of(view.setup, view.deck, public.rows, view.deck.whole().asks)
    row = dict(zip(view.setup.row_slots[view.seat], view.own_row, strict=True))
    return board, knowledge_of(view.seat, turn, public, 0, row, hand)


@given(standard_games | small_games)
def test_the_compiled_counter_equals_the_pure_one(game):
    view = game.view("a")
    board, knows = kernel_of(view)
    score_questions(board, knows)
    counted = tuple(
        {card: n for card, n in enumerate(row) if n and card} for row in board.odds.public
    )
    assert counted == count(view.public.position).slots


@pytest.mark.parametrize("guessing", ["plan", "full"])
@settings(max_examples=30)
@given(game=finished_games)
def test_a_compiled_plan_sees_each_world_once_and_gives_a_row_one_guess(guessing, game):
    view = game.view("a")
    total = count(view.public.position).worlds
    assume(total < 2000)
    board, knows = kernel_of(view)
    ending = room_for(board.rules, total)
    if guessing == "plan":
        assert playout.lists_for(board, knows, ending, tallies_for(board.rules), 3) == total
    else:
        assert (
            playout.full_plan_for(board, knows, ending, ballot_for(board.rules, total), 3) == total
        )
    worlds = {*map(tuple, ending.worlds.tolist())}
    assert len(worlds) == total
    assert all(map(view.public.position.allows, worlds))
    for rows, guesses in zip(ending.rows.tolist(), ending.best.tolist(), strict=True):
        assert len({*zip(rows, guesses, strict=True)}) == len({*rows})


def test_deals_follow_the_seats_odds():
    view = cardsleuth.take_view(cardsleuth.read_record(WHOLE, at=3), "a")
    board, knows = kernel_of(view, hand=1 << 5 | 1 << 12)
    deals, tally = Search(board, "plan").deals(knows, 20_000, 1), count(view.position)
    for slot, counts in enumerate(tally.slots):
        drawn = Counter(deals.worlds[:, slot].tolist())
        assert all(abs(drawn[c] / 20_000 - n / tally.worlds) < 0.015 for c, n in counts.items())
    playout.ask_all(board, knows, 5, 1, deals)
    assert set((deals.outs + (1 << deals.worlds).sum(axis=1)).tolist()) == {2**17 - 2}


class Pure:
    def move(self, view, moves, seed):
        return cardsleuth.advise(view, strategy="greedy").moves[0].line


@pytest.mark.parametrize("setup", [("simple", 2), ("regular", 3), ("expert", 5)])
def test_compiled_greedy_plays_the_same_games_as_pure_python(setup):
    setup = standard_setup(*setup)
    compiled = play("greedy", setup, 15, records=True)
    assert compiled == play(Pure(), setup, 15, records=True)
    assert compiled == play(("greedy",) * (setup.players - 1) + (Pure(),), setup, 15, records=True)


def test_a_users_bot_sees_one_seats_lines_and_no_deal():
    seen = []

    class Blind:
        def move(self, view, moves, seed):
            seen.append(
                [line for line in view.record.lines if line.startswith(("private", "secret"))]
            )
            return moves[0]

    play(Blind(), standard_setup("regular", 4), 3)
    assert {len(lines) for lines in seen} == {1}


@pytest.mark.parametrize(
    "skill",
    [
        ("random", "exact", None),
        ("greedy", "exact", "plan"),
        ("greedy", "easy", None),
        ("best", "exact", None),
        ("best", "exact", "plan"),
    ],
)
@settings(max_examples=10)
@given(rng=randoms)
def test_two_deals_that_look_the_same_get_the_same_move(skill, rng):
    strategy, reasoning, guess = skill
    setup = standard_setup("regular", 3)
    guess = Match(DECK, (strategy,), guess=guess).guessing(0)
    referee = flower_referee.Referee(
        Match(DECK, ("greedy",) * 3, setup), rng.randrange(999), range(1)
    )
    referee.play()
    game = referee.game(0)
    game.moves[rng.choice([0, 3, 6]) :] = []
    world = sample(game.knowledge(0).own, 1, rng)[0]
    # The others' unplayed cards are whatever that world leaves over.
    spare = [
        card for card in range(1, 17) if card not in (*world, *game.hands[0], *dict(game.moves))
    ]
    hands = [
        game.hands[0],
        *([c if c in dict(game.moves) else spare.pop() for c in hand] for hand in game.hands[1:]),
    ]
    search = Search(board_of(setup, DECK, setup.row_slots, DECK.asks), guess)
    player = Searcher(strategy, reasoning, guess, search=search, budget=60)
    other = replace(game, world=world, hands=hands)
    assert player.choose(game.knowledge(0), 3) == player.choose(other.knowledge(0), 3)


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
    assert all(move["reason"].startswith("It asks about colour") for move in found["moves"])
    assert "what another seat's card asks, that is drawn at random" in found["notes"][0]
    assert "at random" not in " ".join(advice("--at", 3, "--deck", "built-in")["notes"])


def test_advice_uses_the_questions_that_the_user_gave():
    found = advice(stdin="game flower regular 3\nprivate a row 2 7 14 hand 5:stem 12:stem")
    assert all(move["reason"].startswith("It asks about stem") for move in found["moves"])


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


@pytest.mark.parametrize("setup", [("regular", 3), ("expert", 4)])
def test_the_last_turns_chances_are_what_the_plan_then_wins(setup):
    setup = standard_setup(*setup)
    referee = flower_referee.Referee(Match(DECK, ("greedy",) * setup.players, setup), 7, range(2))
    referee.play()
    planner = Player("greedy", guess="plan")
    for game in map(referee.game, range(2)):
        seat, (card, _) = setup.turn_order[-1], game.moves.pop()
        view = replace(game, guesses=[]).view(seat)
        for move in cardsleuth.advise(view).moves[::4]:
            asked, wins = [*game.moves, (card, view.slots[move.line.split()[1]])], []
            for world in cardsleuth.iter_worlds(view):
                played = replace(game, world=[*world.values()], moves=asked)
                guesses = [planner.choose(played.knowledge(s), 0) for s in range(setup.players)]
                wins.append(guesses.count(world["secret"]) >= setup.need)
            assert (move.win, move.margin) == (pytest.approx(fmean(wins)), 0)


def test_advice_on_the_largest_deck_spends_less(tmp_path):
    (tmp_path / "d.csv").write_text(numbered_deck(32))
    text = "game flower custom\nrows 3 3 3 3 3\nhands 4 3 3 3 3\nprivate a row 1 7 12 hand 2 3 4 5"
    found = cli(
        "advise", "-", "--seat", "a", "--deck", tmp_path / "d.csv", "--json", stdin=text
    ).json
    assert min(move["margin"] for move in found["moves"]) > 0.02
