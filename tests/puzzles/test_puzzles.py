import csv
import re
from functools import cache
from hashlib import sha256
from itertools import groupby, pairwise
from pathlib import Path
from random import Random
from statistics import median, quantiles

import pytest

import cardsleuth
from cardsleuth.engines.count import count
from cardsleuth.model.cards import members
from cardsleuth.model.proof import TIERS
from cardsleuth.puzzles import making
from cardsleuth.puzzles.puzzle import draft_grade
from tests.conftest import ROOT, cli
from tests.engines.positions import with_line
from tests.explain.test_proofs import assert_each_step_follows
from tests.flower.games import deck_of
from tests.guardians.games import random_deck

EXAMPLES = sorted(ROOT.glob("examples/puzzles/*.game"))
WHOLE = "examples/flower-whole-game.game"
FAULTS = ROOT / "tests" / "cases" / "faults"
EASY = ("--difficulty", "easy")
GAMES = ("flower", "guardians")


def graded(text):
    return cardsleuth.grade(cardsleuth.take_view(cardsleuth.parse_record(text)))


@cache
def _made(game, tier, number, several):
    """Making is the slow part, so the tests share their puzzles."""
    return cardsleuth.new_puzzle(game, difficulty=tier, number=number, several=several)


def made(game, tier, number, several=False):
    return _made(game, tier, number, several)


def assert_well_made(record, tier):
    view = cardsleuth.take_view(record)
    grade = cardsleuth.grade(view)
    possible = count(view.position).slots
    assert all(len(possible[view.slots[place]]) == 1 for place in grade.goal)
    assert grade.difficulty == grade.proof.tier == tier
    assert view.clue_lines
    assert "clue secret" not in record.text
    for line in view.clue_lines:
        fewer = draft_grade(with_line(view, line, ""))
        # Two worlds that the clues allow show that it is loose, as a count would, but at once.
        if fewer.solutions:
            cards = {view.card(card): card for card in members(view.position.cards)}
            for solution in fewer.solutions:
                world = [cards[solution[p]] for p in sorted(view.slots, key=view.slots.get)]
                assert fewer.view.position.allows(tuple(world))
            assert len({tuple(map(one.get, grade.goal)) for one in fewer.solutions}) == 2
        else:
            assert TIERS.index(fewer.difficulty) > TIERS.index(tier)


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize(
    ("seed", "level", "players"),
    [
        (0, "simple", 2),
        (71, "simple", 3),
        (13, "simple", 4),
        (7, "simple", 5),
        (905, "regular", 2),
        (4, "regular", 4),
        (12, "regular", 5),
    ],
)
def test_flower_puzzles_are_unique_at_their_tier_with_no_clue_to_spare(tier, seed, level, players):
    record = cardsleuth.new_puzzle(difficulty=tier, seed=seed, level=level, players=players)
    assert_well_made(record, tier)


@pytest.mark.parametrize("number", [1, 2, 3])
@pytest.mark.parametrize("tier", TIERS)
def test_guardians_puzzles_are_too(tier, number):
    assert_well_made(made("guardians", tier, number), tier)


@pytest.mark.parametrize(
    ("game", "digest"), [("flower", "731cdfd547fe"), ("guardians", "aa545cec9fb1")]
)
def test_a_seed_gives_the_puzzles_that_it_always_has(game, digest):
    """Solvers' stored results name the page's puzzles by number. The digests are of 0.2.0's clues."""
    lines = (line for tier in TIERS for n in (1, 2, 3) for line in made(game, tier, n).lines)
    clues = "\n".join(line for line in lines if line.startswith(("clue", "out", "hand", "table")))
    assert sha256(clues.encode()).hexdigest()[:12] == digest


def test_puzzles_on_other_decks():
    assert_well_made(cardsleuth.new_puzzle(rows=(2, 3), hands=(2, 1), deck=deck_of(9)), "medium")
    assert_well_made(cardsleuth.new_puzzle("guardians", deck=random_deck(Random(2))), "medium")


def test_a_card_that_shares_its_number_with_an_answer_is_turned_up_as_a_card():
    deck = cardsleuth.read_deck(FAULTS / "petals.csv")
    record = cardsleuth.new_puzzle(deck=deck, seed=2, goal="a1,b2")
    assert_well_made(record, "medium")
    easy = cardsleuth.new_puzzle(deck=deck, seed=2, difficulty="easy")
    view = cardsleuth.take_view(easy)
    assert " is card " in easy.text
    assert all(" is " not in easy.lines[line - 1] for line in view.clue_numbers)


def test_a_tier_that_cannot_be_reached_is_refused(monkeypatch):
    monkeypatch.setattr(making, "SECONDS", 0.2)
    run = cli("puzzle", "new", "--rows", "1,0", "--hands", "7,7", "--difficulty", "fiendish")
    assert (run.code, "No fiendish puzzle" in run.said) == (4, True)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_the_examples_keep_their_grades(path):
    tier = path.stem.partition("-")[2]
    assert cli("puzzle", "grade", path, "--expect", tier).code == 0
    assert cli("puzzle", "grade", path, "--expect", TIERS[TIERS.index(tier) - 1]).code == 1
    grade = cardsleuth.grade(cardsleuth.take_view(cardsleuth.read_record(path)))
    assert_each_step_follows(grade.view, grade.proof.steps)
    concluded = {
        place: cards for step in grade.proof.steps for place, cards in step.conclusion.items()
    }
    assert all(concluded[place] == [card] for place, card in grade.answer.items())


def test_a_puzzle_with_two_answers_and_the_clues_that_would_fix_it():
    run = cli("puzzle", "grade", WHOLE, "--seat", "a", "--json")
    assert (run.code, run.json["unique"]) == (1, False)
    assert len({solution["secret"] for solution in run.json["solutions"]}) == 2
    text = (ROOT / WHOLE).read_text()
    assert "clue b3 not 16" not in run.json["unique_with"] != []
    for line in run.json["unique_with"]:
        assert (
            len(cli("solve", "-", "--seat", "a", "--json", stdin=text + line).json["secret"]) == 1
        )


def test_a_goal_and_its_redundant_lines():
    text = "game flower regular 3\n13 b3 13-16\n15 a1 odd\n16 c2 woody\n1 a1 odd\nclue b3 even"
    found = cli("puzzle", "grade", "-", "--goal", "b3", "--json", stdin=text).json
    assert (found["answer"], found["difficulty"], found["redundant"]) == (14, "easy", [3, 5, 6])
    assert cli("puzzle", "grade", "-", "--goal", "all", stdin=text).code == 1


def test_a_folder_is_graded_whole_though_one_file_is_bad(tmp_path):
    assert cli("puzzle", "new", *EASY, "--count", 2, "--save", tmp_path).code == 0
    (tmp_path / "=bad.game").write_text("nonsense")
    run = cli("puzzle", "grade", tmp_path, "--csv")
    assert run.code == 2
    found = [(row["status"], row["difficulty"]) for row in csv.DictReader(run.out.splitlines())]
    assert found == [("error", ""), ("unique", "easy"), ("unique", "easy")]


def test_one_seed_deals_each_tier_afresh():
    outs = {made("flower", tier, 1).lines[3] for tier in TIERS}
    assert len(outs) == len(TIERS)


def test_new_puzzles_as_json_name_their_files(tmp_path):
    found = cli("puzzle", "new", *EASY, "--count", 2, "--save", tmp_path, "--json").json
    assert (found["game"], found["stand_in"], len(found["puzzles"])) == ("flower", True, 2)
    assert all(Path(one["file"]).read_text() == one["text"] for one in found["puzzles"])


def test_a_table_of_grades_names_a_deck_of_ones_own(tmp_path):
    own = ("--deck", "examples/guardians-own-deck.csv")
    cli("puzzle", "new", *own, *EASY, "--save", tmp_path)
    assert "Deck: guardians-own-deck.csv" in cli("puzzle", "grade", tmp_path).said


def relettered(record, rng):
    """The same puzzle, with its seats' letters exchanged and its clues in another order."""
    letters = "abc" if record.game == "flower" else "ab"
    new = dict(zip(letters, rng.sample(letters, len(letters)), strict=True))
    lines = [
        re.sub(r"\b[abc](?=[0-9]\b)|(?<=^hand )[ab]", lambda seat: new[seat[0]], line)
        for line in record.lines[3:]
    ]
    if record.game == "flower":
        return "\n".join([*record.lines[1:3], *rng.sample(lines, len(lines))])
    deal, clues = lines[:3], lines[3:]
    return "\n".join(
        [*record.lines[1:3], f"me {new['a']}", *rng.sample(deal, 3), *rng.sample(clues, len(clues))]
    )


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("number", [1, 2, 3])
def test_the_score_ignores_seat_letters_and_the_order_of_lines(game, tier, number):
    record = made(game, tier, number, number == 1 and tier in ("medium", "fiendish"))
    first, rng = graded(record.text), Random(number)
    for other in (graded(relettered(record, rng)) for _ in range(3)):
        assert (other.difficulty, other.score) == (tier, first.score)


def test_two_puzzles_that_differ_only_in_their_letters_have_one_score():
    files = [FAULTS / f"seat-order-{n}.game" for n in (1, 2)]
    one, other = cli("puzzle", "grade", *files, "--json").json["puzzles"]
    assert one["score"] == other["score"]


def test_an_endless_puzzle_is_graded_as_it_is_but_never_made():
    endless = graded((FAULTS / "endless-puzzle.game").read_text())
    assert (endless.difficulty, endless.measures.steps > 40) == ("fiendish", True)
    for number in range(1, 11):
        new = draft_grade(cardsleuth.take_view(made("flower", "fiendish", number)))
        assert new.measures.steps <= 40
        assert new.score < endless.score


def test_the_tiers_make_a_ramp():
    """`benchmarks/puzzles.py` measures the same on more puzzles, and for both games."""
    tiers = []
    for tier in TIERS:
        records = [made("flower", tier, number) for number in range(1, 13)]
        tiers.append([draft_grade(cardsleuth.take_view(record)) for record in records])
    middles = [quantiles(grade.score for grade in grades) for grades in tiers]
    assert all(lower[-1] < higher[0] for lower, higher in pairwise(middles))
    assert median(grade.measures.steps for grade in tiers[0]) <= 12
    assert len({grade.hard_part.technique for grade in tiers[1]}) > 1


@pytest.mark.parametrize("tier", TIERS[1:])
@pytest.mark.parametrize("game", GAMES)
def test_puzzles_with_clues_about_several_cards(game, tier):
    text = cli("puzzle", "new", game, "--difficulty", tier, "--several").out
    assert re.search(r"the same|lower than|\+", text)
    assert_well_made(cardsleuth.parse_record(text), tier)


def test_a_range_of_scores_takes_any_tier_unless_one_is_named():
    found = cli("puzzle", "new", "--score", "8-14.5", "--count", 2, "--json").json
    assert (found["difficulty"], found["scores"]) == ("any", [8, 14.5])
    assert all(8 <= graded(one["text"]).score <= 14.5 for one in found["puzzles"])
    hard = graded(cli("puzzle", "new", "--score", "30-45", "--difficulty", "hard").out)
    assert (hard.difficulty, 30 <= hard.score <= 45) == ("hard", True)


def test_a_new_puzzle_keeps_its_goal_and_its_seat():
    text = cli("puzzle", "new", "--goal", "a1 c2", "--seat", "b").out
    assert (graded(text).goal, graded(text).unique) == (("a1", "c2"), True)
    assert graded(text).difficulty == "medium"
    assert all(f"clue b{n} is " in text for n in (1, 2, 3))
    assert graded(cli("puzzle", "new", "guardians", "--seat", "b").out).goal == ("b1", "b2", "b3")


@pytest.mark.parametrize(
    ("options", "code"),
    [
        (("--score", "hard"), "usage"),
        (("--score", ""), "usage"),
        (("--score", "45-30"), "out_of_range"),
        (("--goal", "b1", "--seat", "b"), "goal_is_shown"),
    ],
)
@pytest.mark.parametrize("command", ["new", "book"])
def test_a_wish_that_cannot_be_met_is_refused(command, options, code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = cli("puzzle", command, *options, "--json")
    assert (run.code, run.json["error"]["code"], [*tmp_path.iterdir()]) == (2, code, [])


def test_a_grade_says_where_the_hard_part_is():
    run = ("puzzle", "grade", "examples/puzzles/flower-fiendish.game")
    found = cli(*run, "--json").json
    first, *_, last = found["hard_part"]["steps"]
    assert found["steps"][first - 1]["supposes"]
    assert f"The hard part: steps {first} to {last}" in cli(*run).said


@pytest.mark.parametrize(("game", "seed"), [("flower", 1), ("guardians", 8)])
def test_a_book_rises_evenly_and_its_files_are_in_its_order(game, seed, tmp_path):
    """Hard Guardians puzzles are rare, and this seed comes on them soon."""
    file, options = tmp_path / "b.html", ("--count", 5, "--score", "12-44", "--save", tmp_path)
    options += ("--seed", seed)
    book = cli("puzzle", "book", game, *options, "--output", file, "--json").json["puzzles"]
    scores = [p["score"] for p in cli("puzzle", "grade", tmp_path, "--json").json["puzzles"]]
    assert scores == [puzzle["score"] for puzzle in book]
    assert scores == pytest.approx([12, 20, 28, 36, 44], abs=2)
    cli("puzzle", "booklet", tmp_path, "--output", again := tmp_path / "again.html")
    assert again.read_text("utf-8") == file.read_text("utf-8")


def test_a_book_varies_its_layouts_goals_and_key_steps():
    book = cardsleuth.new_book(count=8, scores=(17, 31), seed=4)
    grades = [draft_grade(cardsleuth.take_view(record)) for record in book]
    keys = [grade.hard_part.technique for grade in grades]
    assert len({grade.view.setup for grade in grades}) >= 4
    assert len({len(grade.goal) for grade in grades}) > 1
    assert ("secret",) in {grade.goal for grade in grades}
    assert len(set(keys)) >= 3
    assert max(len([*run]) for _, run in groupby(keys)) <= 2
    assert [making.origin_of(record.title).number for record in book] == [*range(1, 9)]


def test_a_book_keeps_the_setup_and_the_goal_that_are_given():
    options = {"count": 2, "scores": (18, 22), "seed": 2}
    book = cardsleuth.new_book(players=4, level="simple", goal="d2", **options)
    assert book == cardsleuth.new_book(players=4, level="simple", goal="d2", **options)
    for record in book:
        assert (graded(record.text).goal, "flower simple 4" in record.text) == (("d2",), True)
    small = cardsleuth.new_book(rows=(2, 3), hands=(2, 1), deck=deck_of(9), **options)
    assert {cardsleuth.take_view(record).setup.rows for record in small} == {(2, 3)}


def test_a_made_puzzle_keeps_its_seed_out_of_its_title():
    record = cardsleuth.new_puzzle(difficulty="easy", seed=4821, number=3)
    assert record.title == "Puzzle 3, easy: which card is the Secret Flower?"
    assert made("guardians", "easy", 1).title == "Puzzle 1, easy: what do you hold?"
    assert making.origin_of(record.lines[0]) == (3, "easy", "4821")
