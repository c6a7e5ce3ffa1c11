"""Guardians records that leave things out, and mistakes in their moves."""

from itertools import permutations
from random import Random

import pytest
from hypothesis import assume, example, given, settings

import cardsleuth
from cardsleuth.engines import cpsat, csp
from cardsleuth.engines.count import count
from cardsleuth.engines.rows import tally_of
from cardsleuth.model.position import Claimed, Era, Position, Some, Within
from tests.conftest import cli
from tests.engines.formulas import some_formula
from tests.flower.games import randoms
from tests.guardians.games import meets, play, random_deck
from tests.guardians.gap_games import misplaced, rank_of_the_true_line, with_gaps


def view_of(text):
    return cardsleuth.take_view(cardsleuth.parse_record(text))


def some_game(rng):
    deck = random_deck(rng) if rng.random() < 0.5 else None
    return with_gaps(rng, rng.randint(2, 5), rng.randint(3, 24), deck, rng.choice([0, 0.4, 0.8]))


@given(randoms)
@example(Random(218767)).via("a claim that is false whatever the cards")
def test_every_engine_follows_the_definition_of_a_gap(rng):
    def clues():
        made = [Within(rng.randrange(6), rng.randrange(64) | rng.randrange(64)) for _ in range(3)]
        made += [Some(tuple(rng.sample(range(6), 3)), rng.randrange(1, 64)) for _ in range(2)]
        return (*made, Claimed(some_formula(rng, 6, 63, depth=1)))

    earlier = tuple(
        Era(clues(), tuple(rng.sample(range(6), rng.randint(0, 3))), 1) for _ in range(2)
    )
    position, worlds = Position(63, 6, clues=clues(), earlier=earlier), list(permutations(range(6)))
    for era in earlier:
        fitting = (world for world in worlds if all(clue.holds(world) for clue in era.clues))
        kept = {tuple(world[slot] for slot in era.kept) for world in fitting}
        worlds = [w for w in permutations(range(6)) if tuple(w[slot] for slot in era.kept) in kept]
    worlds = [world for world in worlds if all(clue.holds(world) for clue in position.clues)]
    assert count(position) == tally_of(worlds, 6)
    assert sorted(cpsat.list_worlds(position)) == sorted(csp.list_worlds(position)) == worlds


@given(randoms)
def test_the_true_hand_is_never_ruled_out_and_safe_is_never_wrong(rng):
    game = some_game(rng)
    view = game.view()
    hand = [game.truth[game.places[place]] for place in game.hand(game.me)]
    cards = cardsleuth.solve(view).cards
    assert all(view.card(card) in cards[f"{game.me}{n}"] for n, card in enumerate(hand, 1))
    assert view.warnings == ()
    # One more draw and a true yes, to ask whether I may declare.
    drawn = game.truth[game.places["t1"]]
    guardian, _, city, _ = game.faces[drawn]
    ending = f"missed\n{game.me} draws ? {guardian}-{city}\n{game.me} names {guardian} yes"
    for place in cardsleuth.solve(game.view(text=game.text + ending)).safe:
        assert meets(game.faces, [*hand, drawn], game.faces[hand[int(place[1]) - 1]][3])


@settings(max_examples=8)
@given(randoms)
def test_the_engines_agree_on_what_is_possible_after_gaps(rng):
    position = (
        with_gaps(rng, rng.randint(3, 5), rng.randint(4, 10), random_deck(rng)).view().position
    )
    assert count(position).possible == cpsat.possible(position)


@settings(max_examples=25)
@given(randoms)
def test_proofs_run_through_gaps_with_no_line_to_spare(rng):
    game = some_game(rng)
    view = game.view()
    place = rng.choice(game.hand(game.me))
    possible = cardsleuth.solve(view).cards[place]
    slot, others = view.slots[place], sum(1 << c for c in range(16) if view.card(c) not in possible)
    assume(others and view.deck.stand_in)
    proof = cardsleuth.check(view, f"{place} is {' or '.join(possible)}").proof
    assert set(proof.steps[-1].conclusion[place]) == set(possible)
    denied = view.position.plus(Within(slot, others))
    assert not count(denied.keeping(proof.lines)).worlds
    assert all(count(denied.keeping({*proof.lines} - {line})).worlds for line in proof.lines)
    assert cardsleuth.hint(view).degrees
    assert cardsleuth.review(view.record).findings["answers"] == "consistent"


def test_a_proof_names_a_card_from_before_the_gap():
    lines = "hand a jakarta jakarta tokyo\nhand b kirin-blue ? ?\nmissed\ndeck built-in"
    said = cli("check", "-", "a3 kirin-blue", stdin=f"game guardians 2\n{lines}").said
    assert (
        "b's 1st card (before line 4) showed kirin blue (line 3), so your 3rd card is not a blue kirin."
        in said
    )


def test_a_stale_front_and_a_card_lost_unnoticed_are_repaired():
    start = "game guardians 4\nflipped a1\nseen a1 kirin-red\nmissed\n"
    error = cli(
        "solve", "-", "--json", stdin=f"{start}elsewhere garuda-red kirin-red\ndeck built-in"
    ).json["error"]
    assert error["conflict"] == [3, 5]
    assert {"line": 5, "text": "elsewhere garuda-red"} in error["repairs"]
    assert {"line": 4, "text": "missed a1"} in error["repairs"]


@settings(max_examples=25)
@given(randoms)
def test_the_true_line_is_among_the_repairs_of_a_wrong_place(rng):
    make = rng.choice([play, with_gaps])
    view = make(rng, rng.randint(2, 5), rng.randint(3, 10)).view()
    mistake = misplaced(rng, view)
    assume(mistake)
    assert rank_of_the_true_line(view, *mistake)


WRONG_FLIP = """game guardians 2
hand a jakarta jakarta tokyo
a draws t1 singapore
a names garuda yes
a flips a2
seen a2 garuda-blue # a remark
a discards a3
missed
a draws ? seoul
a names garuda yes
a declares a2 no
"""


@pytest.mark.parametrize(("line", "text"), [(5, "a flips a1"), (11, "a declares a1 no")])
def test_a_wrong_flip_that_was_declared_is_changed_from_either_end(line, text):
    game = cardsleuth.Game(cardsleuth.parse_record(WRONG_FLIP))
    game.edit(line, text)
    assert game.text.replace("  #", " #") == WRONG_FLIP.replace("a2", "a1")
    assert game.undo()
    assert game.text == WRONG_FLIP


def test_short_moves_are_saved_whole(tmp_path):
    file = tmp_path / "a.game"
    typed = (
        "t1 seoul\nkirin no\na2\ndraws t2\n?\nb1\nflip b1 tokyo\ndiscard b2\ninsert 4 seen a1 tokyo"
    )
    run = cli("play", file, stdin=f"game guardians 2\n{typed}")
    assert "Type 'flip b1' or 'discard b1'" in run.said
    assert file.read_text().splitlines()[1:-1] == [
        *("a draws t1 seoul", "a names kirin no", "seen a1 tokyo", "a discards a2"),
        *("b draws t2", "b names ?", "b flips b1 tokyo", "b discards b2"),
    ]


def test_play_keeps_my_turns_only_with_three_players_until_told_otherwise(tmp_path):
    file = tmp_path / "a.game"
    typed = "seoul\nkirin no\na2\ntokyo\nmerlion no\na1\nfollow all\nt2\nhistory"
    run = cli("play", file, stdin=f"game guardians 3\nplayers Ana Ben Cy\n{typed}")
    assert file.read_text().splitlines()[5:-1] == [
        *("missed", "a draws ? tokyo", "a names merlion no", "a discards a1", "b draws t2")
    ]
    assert "Turn 4: Ana 7 | a draws ? tokyo" in run.said


def test_a_certain_hand_is_said_to_be_so_before_the_name():
    lines = "flipped a1\nhand a garuda-red kirin-red merlion-red\na draws ? cheonyong-red\ndeck built-in"
    said = cli("solve", "-", stdin=f"game guardians 2\n{lines}").said
    assert (
        "Declaring your 1st card (a1) is certain to win, once you get a yes. Name kirin, merlion or cheonyong"
        in said
    )


def test_places_that_nothing_tells_apart_are_one_move():
    view = view_of(
        "game guardians 4\nhand a seoul seoul tokyo\ntable jakarta tokyo jakarta singapore\ndeck built-in"
    )
    moves = {move.line: move for move in cardsleuth.advise(view, budget=20).moves}
    one, other = moves["a draws t1"], moves["a draws t3"]
    assert (other.same_as, other.win, one.words) == (
        one.line,
        one.win,
        "Draw the table's 1st or 3rd card (jakarta back)",
    )
    assert moves["a draws t2"].same_as is None


def test_the_review_tells_the_game():
    said = cli("review", "examples/guardians-whole-game.game").said
    assert all(
        event in said
        for event in (
            "Turn 2 Ben named kirin: yes. Ben flipped their 1st card",
            "You declared your 1st card and won",
            "You won on turn 7",
        )
    )


def test_each_deal_is_played_from_every_seat(tmp_path):
    cardsleuth.simulate(
        "guardians", strategy="greedy,random", games=4, every_seat=True, save=tmp_path, jobs=1
    )
    deals = [file.read_text().partition("a draws")[0] for file in sorted(tmp_path.glob("*.game"))]
    deals = [deal.partition("hand a")[2] for deal in deals]
    assert deals[0] == deals[1] != deals[2] == deals[3]


def test_five_best_bots_do_not_block_for_ever():
    run = cardsleuth.simulate("guardians", players=5, strategy="best", budget=16, games=4, jobs=1)
    assert run.rates["stalled"].count == 0
