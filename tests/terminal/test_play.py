import random
import re
import shutil
import subprocess
import sys
import time
from functools import partial

import pytest

import cardsleuth
from cardsleuth_cli.present.blocks import whose_turn
from cardsleuth_cli.terminal.conversation import Conversation
from cardsleuth_cli.terminal.keyboard import DiscreetHistory, Guide, next_words
from tests.conftest import ROOT, cli

START = "game flower regular 3\nplayers Ana Ben Cy\n"
FLOWER = f"{START}12 b2 red\n13 a3 13-16\n"
# What `play` adds below the moves, once it writes a record.
HELD = "deck rulebook\n"


@pytest.fixture
def file(_plain_surroundings, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "tonight.game"


def play(file, typed, *options):
    return cli("play", file.name, *options, stdin=typed)


def view_of(text):
    return cardsleuth.take_view(cardsleuth.parse_record(text))


@pytest.mark.parametrize(
    "text",
    [
        f"Game night\n# at Ana's\n{FLOWER}",
        "game flower custom\nplayers Ana Ben\nrows 5 5\nhands 3 2\n12 b2 red\n",
        "game guardians 2\nplayers Hint Ben\nHint draws t2\nHint names kirin no\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_piped_record_is_saved_as_it_came(file, text, encoding):
    assert play(file, text.encode(encoding)).code == 0
    assert file.read_text() == text + HELD


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_resuming_keeps_the_title_and_comments(file, encoding):
    file.write_bytes(f"Café\n{START}12 b2 red  # sure?\n13 a3 odd\n".encode(encoding))
    assert play(file, "undo\nedit 4 12 b1 red\n9 c1 odd\nundo\nredo\n").code == 0
    assert file.read_text("utf-8") == f"Café\n{START}12 b1 red  # sure?\n9 c1 odd\n{HELD}"


def test_refused_lines_change_nothing_and_the_first_gives_the_exit_code(file):
    run = play(file, f"{FLOWER}9 a3 1-4\nnonsense\nedit 0 x\nrepair 1\n15 c3 9-12\n")
    assert run.code == 3
    assert file.read_text() == f"{FLOWER}15 c3 9-12\n{HELD}"


def test_a_statement_before_the_game_line_is_refused(file):
    assert play(file, f"9 c1 odd\ngame flwer regular 3\n{FLOWER}").code == 2
    assert file.read_text() == FLOWER + HELD


@pytest.mark.parametrize("resumed", [False, True])
def test_a_repair_is_taken_by_its_number(file, resumed):
    file.write_text(FLOWER + "9 a3 1-4\n" * resumed)
    run = play(file, "9 a3 1-4\n" * (not resumed) + "repair 2\n")
    assert re.search(r"2\. make line \d: (.*)", run.err)[1] in file.read_text().splitlines()
    assert cli("solve", file).code == 0


def test_a_seat_holds_public_lines_to_its_own_cards(file):
    text = f"{START}private a row 2 7 14\n"
    assert play(file, f"{text}12 a1 odd\n", "--seat", "Ana").code == 3
    assert file.read_text() == text + HELD


def test_looking_changes_nothing_and_hints_go_by_degrees(file):
    file.write_text(FLOWER)
    run = play(file, "hint\nhint\ncheck b2 9\nwhy\nback 1\nhistory\nhelp\nquit\n9 c1 odd\n")
    first, second = cardsleuth.hint(view_of(FLOWER)).degrees[:2]
    assert (run.code, run.said.count(first), run.said.count(second)) == (0, 2, 1)
    assert file.read_text() == FLOWER


@pytest.mark.parametrize("named", [True, False])
def test_nothing_printed_depends_on_private_lines(file, named):
    runs, kept = [], file if named else file.with_name("unsaved-1.game")
    for private in ("a row 2 7 14 # mine", "b row 9 9 nonsense"):
        typed = (
            f"{FLOWER}private {private}\nundo\nredo\nhistory\nhint\n9 a3 1-4\nprivte {private}\n"
        )
        runs.append(play(file, typed) if named else cli("play", stdin=typed))
        assert f"private {private}" in kept.read_text()
        kept.unlink()
    assert runs[0] == runs[1]


def test_the_prompt_forgets_private_lines():
    history = DiscreetHistory(Conversation(None, None, None).looks_private)
    for line in ("12 b2 red", "private a row 2 7 14", "edit 3 Private a hand 5", "privat a hand 5"):
        history.append_string(line)
    assert history.get_strings() == ["12 b2 red"]


MISTYPED = [
    "privat Ana 3 9 11",
    "privte b row 3 9 11",
    "Ana hand 9 11",
    "Ben 3 9 11",
    "hand 11",
    "hands 9 11",
    "edit 3 row 3 9 11",
]


@pytest.mark.parametrize("typed", MISTYPED)
@pytest.mark.parametrize("seat", [[], ["--seat", "a"]])
def test_a_mistyped_private_line_is_not_printed(file, typed, seat):
    play(file, FLOWER)
    run = play(file, f"{typed}\n", *seat)
    assert (run.code, "11" in run.err, file.read_text()) == (2, False, FLOWER + HELD)


def test_a_mistyped_private_line_leaves_the_prompt_and_a_statement_stays(file):
    conversation = Conversation(file, None, None)
    assert conversation.looks_private("privat Ana 3 9 11")
    for line in FLOWER.splitlines():
        conversation.hear(line)
    statements = ["guess 3 9 11", "out 9 11", "9 Ben 2 9 11", "flip b2 9", "check b2 9 11"]
    assert list(filter(conversation.looks_private, [*MISTYPED, *statements])) == MISTYPED


def test_a_mistyped_private_line_does_not_become_the_title(file):
    run = play(file, f"privat a row 3 9 11\n{START}")
    assert (run.code, "11" in run.said, file.read_text()) == (2, False, START + HELD)


@pytest.mark.parametrize("text", [f"privat a row 3 9 11\n{START}", f"{START}Ana hand 9 11\n"])
def test_a_mistyped_private_line_in_the_file_is_not_listed(file, text):
    file.write_text(text)
    said = play(file, "history\n").said
    assert (bool(re.search(r"\| (privat|Ana hand) \.\.\.", said)), "11" in said) == (True, False)


@pytest.mark.parametrize(("secret", "result"), [(10, "won"), (16, "lost")])
def test_the_end_of_a_game_is_told_and_can_be_reviewed(file, secret, result):
    text = f"{FLOWER}guess 10 10 16\nsecret {secret}\n"
    assert f"The team {result}. Type 'review'" in play(file, text).said
    assert whose_turn(view_of(text).table) == f"Game over, the team has {result}"
    assert "'secret N'" in whose_turn(view_of(f"{FLOWER}guess 10 10 16").table)
    assert play(file, "review\n").out.endswith(cli("review", file).out)


def test_a_guardians_game_can_be_reviewed(file):
    shutil.copy(ROOT / "examples/guardians-whole-game.game", file)
    run = play(file, "review\n")
    assert "Type 'review'" in run.said
    assert run.out.endswith(cli("review", file).out)


def test_a_repair_that_a_review_offers_can_be_taken(file):
    file.write_text(f"{START}private a row 2 7 14\nprivate b row 2 9 11\nguess 1 2 3\n")
    assert play(file, "review\nrepair 1\n").code == 3
    assert cli("review", file).code == 0


def test_exit_and_solve_do_what_they_say(file):
    file.write_text(FLOWER)
    assert play(file, "solve\nexit\n9 c1 odd\n") == play(file, "board\nquit\n")
    assert file.read_text() == FLOWER


def test_advice_without_a_seat_says_what_can_be_typed(file):
    said = play(file, f"{FLOWER}advise\n").said
    assert "type 'quit', then run 'cardsleuth play tonight.game --seat c'" in said


def test_without_a_file_the_record_is_printed(file):
    assert cli("play", stdin=FLOWER).out.endswith(FLOWER + HELD)


def test_a_failing_save_is_told_once_and_loses_nothing(file):
    run = cli("play", "missing/tonight.game", stdin=FLOWER)
    assert (run.code, run.err.count("Not saved")) == (2, 1)
    assert run.out.endswith(FLOWER + HELD)
    assert cli("play", "missing/tonight.game", stdin=f"{FLOWER}save {file.name}\n").code == 0
    assert file.read_text() == FLOWER + HELD


@pytest.mark.parametrize(
    ("answers", "text"),
    [
        (["f", "?", "reg", "3", "Ana", "Ana Ben Cy"], START),
        (
            ["game flower custom", "5 5", "3 3", "", "3 2", ""],
            "game flower custom\nrows 5 5\nhands 3 2\n",
        ),
        (["g", "2", "", "b", "kirin ? ?", "", ""], "game guardians 2\nme b\nhand a kirin ? ?\n"),
    ],
)
def test_the_guided_set_up(file, answers, text):
    replies = iter(answers)
    Guide(Conversation(file, None, None), lambda *_: next(replies)).set_up()
    assert file.read_text() == text + HELD


def test_the_prompt_and_completion_follow_the_game():
    flower, guardians = view_of(FLOWER), view_of("game guardians 2\na draws t2\n")
    assert whose_turn(flower.table) == "Turn 3 of 6: Cy (c)"
    assert "12" not in next_words(flower, [])
    assert "b2" in next_words(flower, ["9"])
    assert "red" in next_words(flower, ["9", "b2"])
    assert next_words(view_of(f"{FLOWER}deck built-in"), ["3", "b2"])[0] == "herbaceous"
    assert whose_turn(guardians.table) == "Turn 1: seat a names a guardian"
    assert "a names kirin" in next_words(guardians, [])
    assert next_words(guardians, ["a", "names", "kirin"]) == ["yes", "no"]


@pytest.mark.parametrize("seed", range(4))
def test_a_kill_loses_no_acknowledged_line(file, seed):
    chance = random.Random(seed)
    lines = [*FLOWER.splitlines(), *(f"clue c1 not 16  # {n}" for n in range(100))]
    command = [sys.executable, "-m", "cardsleuth_cli", "play", file.name]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        process.stdin.flush()
        said = b"".join(process.stdout.readline() for _ in range(chance.randint(1, 200)))
        time.sleep(chance.random() / 20)
        process.kill()
        said += process.stdout.read()
    saved = cardsleuth.read_record(file)
    *moves, deck = saved.lines
    assert len(moves) >= said.count(b"Saved line") > 0
    assert (moves, deck) == (lines[: len(moves)], HELD.strip())
    assert cardsleuth.solve(cardsleuth.take_view(saved)).worlds


def test_every_repair_can_be_listed_and_taken(file):
    typed = f"{FLOWER}9 a3 1-4\nrepair\n"
    number, text = re.findall(r"(\d+)\. make line \d: (.*)", play(file, typed).out)[-1]
    file.unlink()
    play(file, f"{typed}repair {number}\n")
    assert int(number) > 5
    assert text in file.read_text().splitlines()


def test_a_repair_that_meets_another_contradiction_is_held_for_the_next(file):
    text = f"{START}private a row 3 7 15\n12 a1 odd\n13 a3 odd\n"
    file.write_text(text)
    typed = "edit 3 private a row 2 7 14\nrepair 1\n"
    assert "needs another" in play(file, typed, "--seat", "a").said
    assert file.read_text() == text
    play(file, f"{typed}repair 1\n", "--seat", "a")
    assert file.read_text() != text
    assert cli("solve", file, "--seat", "a").code == 0


@pytest.fixture
def deck(file):
    (file.parent / "decks").mkdir()
    shutil.copy(ROOT / "examples/guardians-own-deck.csv", "decks/my own.csv")
    return "decks/my own.csv"


@pytest.mark.parametrize("before", ["", "game guardians 2\n", "game guardians 2\ndeck old.csv\n"])
def test_the_deck_is_written_into_the_record(file, deck, before):
    file.write_text(before)
    typed = "game guardians 2\n" * (not before) + "deck other.csv\na draws t1 kuala lumpur\n"
    assert play(file, typed, "--deck", deck).code == 0
    assert cli("solve", file, "--json").json["deck"] == "my own.csv"
    assert ("old.csv" in file.read_text()) == ("old.csv" in before)
    saved = file.read_text()
    play(file, "", "--deck", deck)
    assert file.read_text() == saved


def test_a_deck_line_does_not_stand_in_the_way_of_undo(file, deck):
    file.write_text("game guardians 2\na draws t1\n")
    assert play(file, "undo\n", "--deck", deck).code == 0
    assert re.fullmatch(r"game guardians 2\ndeck my own.csv \|.*\n", file.read_text())


@pytest.mark.parametrize("text", [FLOWER, "game guardians 2\na draws t1 tokyo\n"])
def test_a_deck_that_does_not_fit_is_not_written(file, deck, text):
    file.write_text(text)
    play(file, "", "--deck", deck)
    assert file.read_text() == text


def test_saving_elsewhere_keeps_the_deck_in_reach(file, deck):
    assert play(file, f"game guardians 2\ndeck {deck}\nsave decks/t.game\na draws t1\n").code == 0
    assert cli("solve", "decks/t.game", "--json").json["deck"] == "my own.csv"


def test_a_puzzle_opens_unspoiled_and_each_help_level_gives_more(file):
    record = cardsleuth.new_puzzle("flower", difficulty="medium")
    view = cardsleuth.take_view(record)
    secret = cardsleuth.grade(view).answer["secret"]
    file.write_text(record.text)
    opened = play(file, "hint\nwhy\nreview\nback 0\n").said
    assert "Find the Secret Flower" in opened
    assert opened.count("does not give that away") == 3
    assert "%" not in opened
    checked = play(file, f"secret is {secret}\n").said
    assert "Certain" in checked
    assert "rests on" not in checked
    assert "rests on" in play(file, f"secret is {secret}\nwhy\n").said
    hinted = play(file, "level hints\nhint\nhint\n").said
    assert "Look at" in hinted
    assert "%" not in hinted
    assert "100%" in play(file, "level everything\n").said
    assert file.read_text() == record.text


def test_a_game_can_be_kept_with_a_referee_only(file):
    file.write_text("game flower regular 3\n12 b2 red\n13 a3 13-16\n15 c3 9-12\n")
    said = cli("play", file, "--help-level", "Referee", stdin="safe\n").said
    assert "May be flipped: Seat b's 2nd card (b2)." in said
    assert "b2 is 9" not in said
    assert "referee, hints" in cli("play", file, "--help-level", "some", stdin="").said


def resumed(file):
    conversation = Conversation(file, None, None)
    conversation.resume()
    return conversation


@pytest.mark.parametrize("start", [START, None])
def test_two_sessions_on_one_file_erase_nothing(file, start, capsys):
    if start:
        file.write_text(start)
    one, other = resumed(file), resumed(file)
    for line in [*([] if start else START.splitlines()), "12 b2 red"]:
        assert one.hear(line)
    assert not other.hear("12 a1 red" if start else "game guardians 2")
    assert "Another program has changed" in capsys.readouterr().err
    assert other.hear("13 a3 13-16")
    assert (one.close(), other.close(), file.read_text()) == (0, 0, FLOWER + HELD)


def test_a_change_that_cannot_be_taken_in_is_not_written_over(file, capsys):
    file.write_text(START)
    conversation = resumed(file)
    file.write_text("a shopping list\n")
    assert not conversation.hear("12 b2 red")
    assert conversation.hear("12 b2 red")
    assert (conversation.close(), file.read_text()) == (2, "a shopping list\n")
    assert capsys.readouterr().out.endswith(f"{START}12 b2 red\n{HELD}")


def test_a_read_only_record_is_left_alone(file):
    file.write_text(START)
    file.chmod(0o444)
    run = play(file, "12 b2 red\n")
    assert (run.code, file.read_text()) == (2, START)
    assert "it is read-only" in run.said
    assert run.out.endswith(f"{START}12 b2 red\n{HELD}")


@pytest.mark.parametrize(
    ("encoding", "copies"), [("shift_jis", 1), ("utf-16", 1), ("utf-8-sig", 0)]
)
def test_the_original_is_kept_when_the_encoding_changes(file, encoding, copies):
    file.write_bytes(original := f"{START}# \u65e5\u672c\n".encode(encoding))
    assert play(file, "12 b2 red\n13 a3 13-16\n").code == 0
    assert [copy.read_bytes() for copy in file.parent.glob("*.original-*")] == [original] * copies


MY_TURN = "game guardians 3\ndeck built-in\nhand a seoul seoul tokyo\njakarta\nkirin no\na3\n"


def test_back_goes_by_the_turn_numbers_of_the_history(file):
    play(file, f"{MY_TURN}singapore\ngaruda no\na1\n")
    assert "Turn 4: Seat a" in play(file, "history\n").out
    fourth, now = (play(file, f"{typed}\n") for typed in ("back 4", "board"))
    assert fourth.code == 0
    assert re.findall(r"\S+ worlds", fourth.out) == re.findall(r"\S+ worlds", now.out)
    assert len(set(re.findall(r"\S+ worlds", play(file, "back 2\n").out))) == 2
    assert "from 0 to 4" in play(file, "back 5\n").said


def test_advice_before_my_draw_needs_no_gap_and_weighs_the_backs(file, monkeypatch):
    monkeypatch.setattr(cardsleuth, "advise", partial(cardsleuth.advise, strategy="greedy"))
    play(file, MY_TURN)
    before = file.read_text()
    blind, weighed = (play(file, f"advise {backs}\n") for backs in ("", "Tokyo singapore"))
    assert (blind.code, "draw Draw any card" in blind.said) == (0, True)
    assert set(re.findall(r"(\w+) Draw a card with \1", weighed.said)) == {"tokyo", "singapore"}
    assert play(file, "advise kirin\n").code == 2
    assert file.read_text() == before
    file.write_text(f"game guardians 3\ndeck {ROOT}/examples/guardians-own-deck.csv\n")
    run = play(file, "jakarta\nkirin no\na3\nadvise Kuala Lumpur jakarta\n")
    assert "Draw a card with kuala lumpur on its back" in run.said
