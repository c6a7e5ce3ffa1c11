"""The claim language: what it reads, and what the engines and the explainer make of it."""

import json
from collections import Counter
from itertools import islice

import pytest
from hypothesis import assume, given, settings

import cardsleuth
from cardsleuth.engines.count import sample
from cardsleuth.explain import reasoner
from cardsleuth.model.formulas import opposite
from cardsleuth.model.position import Claimed
from tests.claims.random_claims import some_claim
from tests.conftest import ROOT, cli
from tests.engines.positions import planted, with_line
from tests.explain.test_proofs import assert_each_step_follows, assert_none_to_spare, has_world
from tests.flower import games as flower_games
from tests.flower.games import randoms
from tests.guardians import games as guardians_games

CASES = ROOT / "tests" / "cases"
WHOLE = "examples/flower-whole-game.game"
FLOWER = "game flower regular 3\nplayers Ana Ben Cy\n"
GUARDIANS = "game guardians 2\ndeck built-in\nplayers Ana Ben\na draws t2\n"


def view_of(text, seat=None):
    return cardsleuth.take_view(cardsleuth.parse_record(text), seat)


def late_flower(rng):
    """A view with few worlds, and those worlds by brute force."""
    game = flower_games.standard_game(rng, finished=True)
    assume(cardsleuth.solve(game.view("a")).worlds < 1500)
    return game.view("a"), game.worlds("a")


def late_guardians(rng):
    game = guardians_games.play(rng, rng.randint(3, 5), rng.randint(4, 14))
    view = game.view()
    assume(cardsleuth.solve(view).worlds < 1500)
    worlds = [{p: view.card(w[card]) for p, card in game.places.items()} for w in game.worlds()]
    move = view.table.moves[0]
    if view.table.due == view.table.me:
        view = with_line(view, None, move.line)
        drawn = {move.target: f"{game.me}4"}
        worlds = [{drawn.get(place, place): card for place, card in w.items()} for w in worlds]
    return view, worlds


both_games = pytest.mark.parametrize("make", [late_flower, late_guardians])


@pytest.mark.parametrize("path", sorted(CASES.glob("claims/*.game")), ids=lambda path: path.stem)
def test_known_counts_under_check_suppose_and_clue(path):
    for claim, holds in json.loads(path.with_suffix(".json").read_text())["holds"].items():
        assert cli("check", path, claim, "--json").json["holds"] == holds, claim
        supposed = cli("solve", path, "--suppose", claim, "--json")
        stated = cli("solve", "-", "--json", stdin=f"{path.read_text()}\nclue {claim}")
        for run in (supposed, stated):
            assert (run.code, run.json.get("worlds", 0)) == (0 if holds else 3, holds), claim


@pytest.mark.parametrize(
    "case", json.loads((CASES / "spoken-claims.json").read_text()), ids=lambda case: case["claim"]
)
def test_spoken_claims_mean_what_they_say_or_are_refused(case):
    view = view_of(FLOWER if case["game"] == "flower" else GUARDIANS, "a")
    if case["means"] is None:
        with pytest.raises(cardsleuth.ReadError):
            view.claim(case["claim"])
        return
    said, meant = (view.claim(case[key]).formula for key in ("claim", "means"))
    for one, other in ((said, meant), (meant, said)):
        assert not has_world(view.position.plus(Claimed(one), Claimed(opposite(other))))


@both_games
@settings(max_examples=30)
@given(rng=randoms)
def test_every_engine_agrees_with_brute_force(make, rng):
    view, worlds = make(rng)
    claim, holds = some_claim(rng, view)
    fitting = [world for world in worlds if holds(world)]
    engine = rng.choice(["count", "cpsat"])
    assert cardsleuth.check(view, claim, engine=engine).holds == len(fitting)
    if not fitting:
        with pytest.raises(cardsleuth.ContradictionError):
            cardsleuth.suppose(view, claim)
        return
    stated = with_line(view, None, f"clue {claim}")
    counts = cardsleuth.verify(stated).checks[-1]
    assert counts.agree
    assert counts.results.keys() >= {"count", "cpsat"}
    assert counts.results["count"]["cards"] == {
        place: dict(Counter(str(world[place]) for world in fitting)) for place in view.places
    }
    assert all(world in fitting for world in cardsleuth.sample_worlds(stated, 5))


@pytest.mark.parametrize("opening", [FLOWER, GUARDIANS])
@settings(max_examples=100)
@given(rng=randoms)
def test_a_claim_said_back_reads_as_the_same_claim(opening, rng):
    view = view_of(opening, "a")
    text, holds = some_claim(rng, view)
    claim = view.claim(text)
    again, denial = (Claimed(view.claim(one.words).formula) for one in (claim, claim.denied()))
    for world in sample(view.position, 100, rng):
        assert again.holds(world) == holds(view.named(world)) != denial.holds(world)


@both_games
@settings(max_examples=20)
@given(rng=randoms)
def test_every_step_follows_from_its_premises(make, rng):
    view, worlds = make(rng)
    truth = rng.choice(worlds)
    for _ in range(rng.randint(0, 3)):
        claim, holds = some_claim(rng, view, depth=1)
        view = with_line(view, None, f"clue {claim if holds(truth) else f'not ({claim})'}")
    verdicts = (cardsleuth.check(view, some_claim(rng, view, depth=1)[0]) for _ in range(12))
    for verdict in islice((verdict for verdict in verdicts if verdict.easiest), 3):
        # Without its spare lines, a count over the whole table can take too many steps to give.
        lean = [] if verdict.proof.too_long else [verdict.proof]
        for proof in (*lean, verdict.easiest):
            assert_each_step_follows(view, proof.steps)
            assert set(proof.lines) == {line for step in proof.steps for line in step.lines}
        claimed = view.claim(verdict.claim).formula
        false = Claimed(opposite(claimed) if verdict.holds else claimed)
        assert_none_to_spare(view.position.plus(false), verdict.proof.lines)


@both_games
@settings(max_examples=20)
@given(rng=randoms)
def test_a_false_claim_is_in_the_conflict_and_every_repair_works(make, rng):
    view, worlds = make(rng)
    claims = (some_claim(rng, view, depth=0) for _ in range(20))
    claim = next((text for text, holds in claims if not any(map(holds, worlds))), None)
    assume(claim)
    wrong = with_line(view, None, f"clue {claim}")
    with pytest.raises(cardsleuth.ContradictionError) as caught:
        cardsleuth.solve(wrong)
    error = caught.value
    assert error.line == len(wrong.record.lines)
    assert_none_to_spare(wrong.position, list(error.conflict))
    assert_each_step_follows(wrong, error.steps)
    assert error.repairs
    assert all(cardsleuth.solve(with_line(wrong, r.line, r.text)).worlds for r in error.repairs[:8])


@pytest.mark.parametrize(
    ("claim", "said"),
    [
        ("Ben's midle card is odd", "'Ben's' was understood, but not 'midle card is odd' after it"),
        ("Ben's midle card is odd", "Did you mean 'middle'?"),
        ("Ben wants the 9", "The nearest forms that can be read are 'Ben has the 9'"),
        ("Ben has 2 odd", "'Ben has exactly 2 cards that are odd' or 'Ben has at least 2 cards"),
        (
            "b2 is between 5 and 8",
            "is 5 to 8' or 'Ben's 2nd card is higher than 5 and lower than 8'",
        ),
        ("my first card is 3", "there is no 'I' or 'my'"),
        ("(" * 7 + "b2 9" + ")" * 7, "at most 6 deep"),
        ("b2 9 or " * 60, "limit of 400 letters"),
    ],
)
def test_a_claim_that_cannot_be_read_says_where_and_what_can(claim, said):
    run = cli("check", "-", claim, stdin=FLOWER)
    assert run.code in (2, 4)
    assert said in run.said
    assert "colour of N" not in run.said


def test_the_middle_card_of_four_is_not_guessed():
    run = cli("check", "-", "b's middle card is odd", stdin="game flower regular 2")
    assert "Type 'Seat b's 2nd card is odd' or 'Seat b's 3rd card is odd'" in run.said


def test_supposing_changes_the_odds_but_never_the_flips():
    run = cli("solve", WHOLE, "--at", 5, "--suppose", "b2 9", "--suppose", "secret is 7", "--json")
    assert run.json["supposed"] == ["Ben's 2nd card is 9", "the Secret Flower is 7"]
    assert (run.json["odds"], run.json["flips"]) == ({"7": 1}, {})


def test_a_claim_alone_in_play_is_checked_and_not_saved(tmp_path):
    file, typed = tmp_path / "a.game", "12 b2 red\nBen has no red\nb2 rde\nBen 3 9 11\n13 a3 ?"
    run = cli("play", file, stdin=FLOWER + typed)
    assert "Impossible: Ben has no card that is red." in run.said
    assert "Did you mean 'red'?" in run.said
    assert "Ben ..." in run.err
    assert "9 11" not in run.err
    assert file.read_text() == f"{FLOWER}12 b2 red\n13 a3 ?\ndeck rulebook\n"


def test_a_clue_is_public_whatever_the_private_lines_hold():
    text = FLOWER + "private a {}\nclue a1 > b1\nclue b1 > a2"
    runs = [cli("solve", "-", stdin=text.format(line)) for line in ("row 1 2 3", "nonsense")]
    assert runs[0] == runs[1]
    assert "a row rises" in runs[0].said


def test_advice_uses_a_clue_about_several_cards_and_says_how():
    text = (
        FLOWER + "private a row 2 7 14 hand 5:range 12:colour\nclue b1 and c1 have the same range\n"
    )
    plain, clued = (
        cardsleuth.advise(view_of(t, "a"), strategy=s)
        for t, s in ((text.rpartition("clue")[0], "greedy"), (text, "best"))
    )
    assert clued.strategy == "greedy"
    assert "only clues about single cards" in clued.notes[0]
    assert [move.reason for move in plain.moves] != [move.reason for move in clued.moves]


def test_a_sample_is_even_and_repeats_with_its_seed():
    view = cardsleuth.take_view(cardsleuth.read_record(WHOLE))
    drawn = cardsleuth.sample_worlds(view, 7800, seed=3)
    counts = Counter(tuple(world.values()) for world in drawn)
    assert len(counts) == 78
    # The 99.9th percentile of chi-squared with 77 degrees of freedom.
    assert sum((count - 100) ** 2 / 100 for count in counts.values()) < 121
    assert (
        drawn
        == cardsleuth.sample_worlds(view, 7800, seed=3)
        != cardsleuth.sample_worlds(view, 7800)
    )


def test_a_verdict_stands_when_its_proof_is_too_long(monkeypatch):
    puzzle = cardsleuth.take_view(cardsleuth.new_puzzle("flower", difficulty="fiendish"))
    claim = f"secret {cardsleuth.grade(puzzle).answer['secret']}"
    monkeypatch.setattr(reasoner, "_MAX_SUPPOSITIONS", 0)
    run = cli("check", "-", claim, stdin=puzzle.record.text)
    assert run.code == 0
    assert "too many to read" in run.said


@settings(max_examples=10)
@given(randoms)
def test_a_slip_in_a_clue_is_repaired(rng):
    view = view_of(FLOWER + "flip a1 3\nflip b1 9\nflip c1 5\nclue a1 < b1\nclue Cy has the 5")
    mistake = planted(view, rng)
    assume(mistake)
    wrong, line, error = mistake
    mended = (with_line(wrong, line, r.text) for r in error.repairs if r.line == line)
    assert any(cardsleuth.solve(one).worlds == cardsleuth.solve(view).worlds for one in mended)


def test_an_or_with_a_wide_branch_is_counted_as_its_parts_are():
    view = cardsleuth.take_view(
        cardsleuth.parse_record("game flower regular 3\n12 b2 red\n13 a3 13-16\n")
    )
    one, other = "a1 and c2 have the same colour", "9 is out"
    claims = (one, other, f"({one}) and ({other})", f"({one}) or ({other})")
    first, second, both, either = (cardsleuth.check(view, claim).holds for claim in claims)
    assert 0 < either == first + second - both


def test_the_same_words_are_read_anew_wherever_they_can_mean_something_else():
    seats = [view_of(FLOWER, seat).claim("my first card is odd").words for seat in "ab"]
    assert seats == ["Ana's 1st card is odd", "Ben's 1st card is odd"]
    played = [view_of(FLOWER + turn).claim("9 has been played") for turn in ("", "9 a1 odd")]
    assert [bool(claim.formula) for claim in played] == [False, True]
    assert view_of(FLOWER).claim("Ben's lowest card is 3").ranked == {1}
    with pytest.raises(cardsleuth.RuleError, match="not in order"):
        view_of(FLOWER + "unsorted b").claim("Ben's lowest card is 3")
    drawn = [view_of(GUARDIANS.replace("t2", spot)).claim("a4 kirin") for spot in ("t1", "t2")]
    assert drawn[0].formula != drawn[1].formula


def test_a_claim_is_repaired_by_a_move_that_had_the_wrong_place():
    dealt = GUARDIANS.replace("a draws", "hand a merlion garuda merlion\na draws")
    with pytest.raises(cardsleuth.ContradictionError) as caught:
        cardsleuth.solve(view_of(f"{dealt}a names kirin no\na discards a1\nclue t2 is a garuda"))
    repairs = {repair.text for repair in caught.value.repairs}
    assert ("a discards a2" in repairs, "a discards a3" in repairs) == (True, False)


def test_nor_needs_a_denial_before_it():
    view = cardsleuth.take_view(cardsleuth.parse_record("game flower regular 3"))
    denied = cardsleuth.check(view, "neither a1 nor b1 is odd")
    assert denied.holds == cardsleuth.check(view, "a1 is even and b1 is even").holds
    with pytest.raises(cardsleuth.ReadError):
        cardsleuth.check(view, "a1 nor b1 is odd")
