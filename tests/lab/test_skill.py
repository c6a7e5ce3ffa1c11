"""The ladder of bots, playtests, and the search for a balanced deal."""

import csv
import io
import shutil
import zipfile

import pytest

import cardsleuth
from cardsleuth.lab.playtests import playtest_of
from cardsleuth.play.practice import Practice, seated
from tests.conftest import cli


def won(**options):
    return cardsleuth.simulate("flower", level="simple", games=80, jobs=1, **options).wins


def test_more_skill_wins_more_and_slips_cost_games():
    easy, medium, planned = won(reasoning="easy"), won(reasoning="medium"), won(guess="plan")
    assert easy + 15 < medium < planned - 15
    assert won(slips=0.3) + 15 < won()


@pytest.mark.parametrize(
    "arguments", ["examples --at 3", "examples/flower-whole-game.game --jobs 2"]
)
def test_review_refuses_an_option_that_would_do_nothing(arguments):
    run = cli("review", *arguments.split())
    assert (run.code, arguments.split()[1] in run.said) == (2, True)


def test_guesses_are_chosen_apart_from_questions(tmp_path):
    for way in ("favourite", "plan", "full"):
        cardsleuth.simulate("flower", guess=way, games=4, save=tmp_path / way, jobs=1)
    for file in (tmp_path / "plan").iterdir():
        asked = {
            (tmp_path / way / file.name).read_text().partition("guess")[0]
            for way in ("favourite", "plan", "full")
        }
        assert len(asked) == 1
        record = cardsleuth.read_record(file)
        lists = cardsleuth.plan(cardsleuth.take_view(record)).lists
        for seat, guess in zip("abc", cardsleuth.take_view(record).table.guesses, strict=True):
            row = cardsleuth.take_view(record, seat).table.my_row
            assert guess == next((card for card in lists[seat] if card not in row), guess)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("flower", "--strategy", "best", "--reasoning", "easy"), "counts the worlds exactly"),
        (("flower", "--guess", "plna"), "Did you mean 'plan'?"),
        (("flower", "--slips", 5), "such as 0.05"),
        (("guardians", "--guess", "plan"), "only for Flower"),
    ],
)
def test_a_skill_that_cannot_be_played_is_refused(options, said):
    run = cli("simulate", *options)
    assert (run.code, said in run.said) == (2, True)


@pytest.mark.parametrize("game", ["flower", "guardians"])
def test_a_row_a_game(game):
    rows = list(csv.DictReader(io.StringIO(cli("simulate", game, "--games", 30, "--per-game").out)))
    assert [row["game"] for row in rows] == [str(number) for number in range(1, 31)]
    assert sum(row["won"] == "true" for row in rows) == cardsleuth.simulate(game, games=30).wins


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"reasoning": "easy"}, {"easy", "medium"}),
        ({"reasoning": "medium", "slips": 0.1}, {"easy", "medium", "hard"}),
        ({"guess": "plan"}, {"exact", "exact with the plan"}),
    ],
)
def test_playtests_are_likened_to_the_rung_that_played_them(options, named, tmp_path):
    run = cardsleuth.simulate("flower", games=16, save=tmp_path, jobs=1, **options)
    found = cardsleuth.review_playtests(tmp_path, jobs=1)
    assert (found.games, found.wins) == (16, run.wins)
    assert found.most_alike in named
    if "slips" not in options:
        rung = options.get("reasoning", "exact with the plan")
        assert found.same_deals[rung].count == run.wins
    if options == {"reasoning": "easy"}:
        assert (
            found.counts["missed_easy"]
            == 0
            < found.counts["missed_medium"]
            == found.counts["due_medium"]
        )


def test_a_folder_of_real_games_with_a_bad_one(tmp_path):
    folder = tmp_path / "night"
    cardsleuth.simulate("flower", games=2, save=folder, jobs=1)
    for name in (
        "flower-whole-game",
        "flower-rulebook-flip",
        "guardians-whole-game",
        "mistakes/flower-wrong-line",
    ):
        shutil.copy(f"examples/{name}.game", folder)
    early = (
        "game flower regular 3\nprivate a row 2 7 14\n13 a1 even\nflip a1 2\n1 a2 even\n"
        "guess 1 1 1\nsecret 9"
    )
    (folder / "early.game").write_text(early)
    run = cli("review", folder)
    assert run.code == 0
    assert "flower-wrong-line.game, line 5: No world is left" in " ".join(run.err.split())
    assert "too few" in run.said
    found = cli("review", folder, "--json").json
    assert (found["games"], found["most_alike"], len(found["skipped"])) == (4, None, 1)
    assert (found["counts"]["wrong_answers"], found["counts"]["early_never"]) == (1, 1)
    assert found["setups"]["guardians 2"]["wins"] == 1
    assert found["same_deals"]["players"]["games"] == 2
    assert len(cli("review", folder, "--csv").out.splitlines()) == 7
    with zipfile.ZipFile(tmp_path / "night.zip", "w") as packed:
        for file in folder.iterdir():
            packed.write(file, file.name)
    assert cli("review", tmp_path / "night.zip", "--json").json["counts"] == found["counts"]
    (tmp_path / "empty").mkdir()
    assert "no record there" in cli("review", tmp_path / "empty").said


def practised(file, setup, *, helped=False):
    """The person, at seat b, makes a legal move of no merit, or asks for each one."""
    game = cardsleuth.Game(seated(cardsleuth.parse_record(setup), ["b"], skill="strong"))
    practice = Practice(game)
    while practice.due:
        if practice.bot_is_due:
            practice.play_bot()
        elif helped:
            practice.play_auto()
        else:
            view = cardsleuth.take_view(game.record, "b")
            practice.play(cardsleuth.advise(view, strategy="greedy").moves[-1].line)
    file.write_text(game.record.text)


def test_practice_is_never_pooled_with_real_games_nor_a_bot_taken_for_a_person(tmp_path):
    cardsleuth.simulate("flower", games=2, save=tmp_path, jobs=1)
    alone = cli("review", tmp_path, "--json").json
    practised(tmp_path / "own.game", "game flower regular 3")
    practised(tmp_path / "helped.game", "game flower regular 3", helped=True)
    practised(tmp_path / "guardians.game", "game guardians 2", helped=True)
    mixed = cli("review", tmp_path, "--json").json
    for key in ("games", "wins", "setups", "counts", "same_deals"):
        assert mixed[key] == alone[key]
    practice = mixed["practice"]
    assert {name: each["games"] for name, each in practice["setups"].items()} == {
        "regular 3, 2 strong bots": 1,
        "regular 3, 2 strong bots, helped": 1,
        "guardians 2, 1 strong bot, helped": 1,
    }
    # Of six guesses, one was a person's own. No answer or flip is put down to anybody.
    assert practice["counts"]["guesses"] == 1
    assert not any(n for name, n in practice["counts"].items() if not name.startswith("guesses"))
    assert not practice["same_deals"]
    assert [row["bot_seats"] for row in mixed["per_game"]] == ["", "", "a", "ac", "ac"]
    assert "Wins in practice" in cli("review", tmp_path).said
    found = cardsleuth.review_playtests(tmp_path / "own.game", jobs=1)
    assert (found.games, found.practice.games) == (0, 1)
    table = cardsleuth.report(
        "guardians", players=2, max_turns=1, scale=0.001, playtests=found
    ).tables
    assert table["playtests"].count("\n") == 2 == table["playtests"].count("practice: ") + 1


def test_a_bots_choices_do_not_count_towards_the_rung_most_alike(tmp_path):
    """Each choice that is counted lowers the log-likelihood."""
    practised(file := tmp_path / "own.game", "game flower regular 3")
    real = "\n".join(line for line in file.read_text().splitlines() if "practice" not in line)
    person, table = (
        playtest_of(cardsleuth.parse_record(text)) for text in (file.read_text(), real)
    )
    assert table.fits["exact"] < person.fits["exact"] < 0


def test_balance_finds_a_deal_that_holds_on_another_seed():
    found = cardsleuth.balance(0.5, games=1200, jobs=1)
    first = found.deals[0]
    again = cardsleuth.simulate(
        "flower", rows=first.rows, hands=first.hands, games=8000, seed=77, jobs=1
    )
    assert found.reached
    assert abs(again.win_rate - 0.5) < 0.03
    assert len(found.deals) == 5


def test_an_unreachable_target_is_said_to_be_so():
    run = cli("balance", "--target", 0.99, "--rows", "4,4,4", "--games", 400)
    assert (
        "The target was not reached. The search found no deal within two points of 99.0%"
        in run.said
    )
