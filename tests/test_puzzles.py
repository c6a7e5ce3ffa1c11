import csv
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardsleuth
from cardsleuth.engines.count import count
from cardsleuth.model.proof import TIERS
from cardsleuth.puzzles import generate
from tests.conftest import ROOT, cli
from tests.flower_games import deck_of
from tests.guardians_games import random_deck
from tests.positions import with_line
from tests.test_proofs import assert_each_step_follows

EXAMPLES = sorted(ROOT.glob("examples/puzzles/*.game"))
WHOLE = "examples/flower-whole-game.game"


def assert_well_made(record, tier):
    view = cardsleuth.take_view(record)
    grade = cardsleuth.grade(view)
    possible = count(view.position).slots
    assert all(len(possible[view.slots[place]]) == 1 for place in grade.goal)
    assert grade.difficulty == tier
    clues = [n for n, line in enumerate(record.lines, 1) if line.startswith("clue")]
    assert clues
    assert "clue secret" not in record.text
    for line in clues:
        fewer = with_line(view, line, "")
        if all(len(count(fewer.position).slots[view.slots[p]]) == 1 for p in grade.goal):
            assert TIERS.index(cardsleuth.grade(fewer).difficulty) > TIERS.index(tier)


@pytest.mark.parametrize("tier", TIERS)
@settings(max_examples=5)
@given(
    seed=st.integers(0, 10**6),
    level=st.sampled_from(["simple", "regular"]),
    players=st.integers(2, 5),
)
def test_flower_puzzles_are_unique_at_their_tier_with_no_clue_to_spare(tier, seed, level, players):
    options = {"difficulty": tier, "seed": seed, "level": level, "players": players}
    record = cardsleuth.new_puzzle(**options)
    assert_well_made(record, tier)
    assert cardsleuth.new_puzzle(**options).text == record.text


@pytest.mark.parametrize("tier", TIERS)
@settings(max_examples=3)
@given(seed=st.integers(0, 10**6))
def test_guardians_puzzles_are_too(tier, seed):
    record = cardsleuth.new_puzzle("guardians", difficulty=tier, seed=seed)
    assert_well_made(record, tier)
    assert cardsleuth.new_puzzle("guardians", difficulty=tier, seed=seed).text == record.text


def test_puzzles_on_other_decks():
    assert_well_made(cardsleuth.new_puzzle(rows=(2, 3), hands=(2, 1), deck=deck_of(9)), "medium")
    assert_well_made(cardsleuth.new_puzzle("guardians", deck=random_deck(Random(2))), "medium")


def test_a_tier_that_cannot_be_reached_is_refused(monkeypatch):
    monkeypatch.setattr(generate, "SECONDS", 0.2)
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
    assert cli("puzzle", "new", "--count", 2, "--save", tmp_path).code == 0
    (tmp_path / "=bad.game").write_text("nonsense")
    run = cli("puzzle", "grade", tmp_path, "--csv")
    assert run.code == 2
    found = [(row["status"], row["difficulty"]) for row in csv.DictReader(run.out.splitlines())]
    assert found == [("error", ""), ("unique", "medium"), ("unique", "medium")]


def test_the_booklet_keeps_text_as_text_and_solutions_at_the_back(tmp_path):
    file = tmp_path / "b.html"
    assert (
        cli("puzzle", "booklet", "examples/puzzles", "--title", "<i>x", "--output", file).code == 0
    )
    puzzles, _, solutions = file.read_text("utf-8").partition("<h2>Solutions")
    assert (puzzles.count("<h2>Puzzle"), solutions.count("<h3>Puzzle")) == (len(EXAMPLES),) * 2
    assert "<i>" not in puzzles
    assert "Secret Flower is " not in puzzles
    assert cli("puzzle", "booklet", WHOLE, "--output", file).code == 2


def test_one_seed_deals_each_tier_afresh():
    outs = {cardsleuth.new_puzzle(difficulty=tier).lines[3] for tier in TIERS}
    assert len(outs) == len(TIERS)


@pytest.mark.parametrize("command", [("puzzle", "booklet", "{}"), ("report",)], ids=" ".join)
@pytest.mark.parametrize("name", ["keep.game", "deck.csv", "out.pdf"])
def test_a_page_is_never_written_over_another_kind_of_file(command, name, tmp_path):
    (file := tmp_path / name).write_text(text := cardsleuth.new_puzzle(difficulty="easy").text)
    run = cli(*(word.format(file) for word in command), "--output", file)
    assert (run.code, "'.html'" in run.said, file.read_text()) == (2, True, text)


def test_new_puzzles_as_json_name_their_files(tmp_path):
    found = cli("puzzle", "new", "--count", 2, "--save", tmp_path, "--json").json
    assert (found["game"], found["stand_in"], len(found["puzzles"])) == ("flower", True, 2)
    assert all(Path(made["file"]).read_text() == made["text"] for made in found["puzzles"])


def test_a_table_of_grades_names_a_deck_of_ones_own(tmp_path):
    own = ("--deck", "examples/guardians-own-deck.csv")
    assert "--save DIR" in cli("puzzle", "new", *own).err
    cli("puzzle", "new", *own, "--save", tmp_path)
    assert "Deck: guardians-deck.csv" in cli("puzzle", "grade", tmp_path).said
