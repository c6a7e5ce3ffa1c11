"""`play --bots`: dealing, playing, resuming, and showing no more than my seat knows."""

import os
import re
from dataclasses import replace
from pathlib import Path

import pytest

import cardsleuth
from cardsleuth.play.practice import Practice, dealt_again, seated
from cardsleuth_cli.terminal import practice as sitting
from cardsleuth_cli.terminal.conversation import Conversation
from cardsleuth_cli.terminal.keyboard import Guide
from cardsleuth_cli.terminal.seating import Bots
from tests.conftest import ROOT, cli

FLOWER, GUARDIANS = "game flower regular 3\n", "game guardians 2\n"
OWN_DECK = ROOT / "examples/guardians-own-deck.csv"
both_games = pytest.mark.parametrize("game", [FLOWER, GUARDIANS], ids=["flower", "guardians"])


@pytest.fixture(autouse=True)
def _scratch_folder(_plain_surroundings, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def deal(typed, *options, file="a.game", seed=3):
    return cli("play", file, "--bots", "--seed", seed, *options, stdin=typed)


def resume(typed, *options, file="a.game"):
    return cli("play", file, *options, stdin=typed)


def text(file="a.game"):
    return Path(file).read_text("utf-8")


def terms(file="a.game"):
    return cardsleuth.read_record(file).practice


def table(seat="a"):
    return cardsleuth.take_view(cardsleuth.read_record("a.game"), seat=seat).table


@both_games
def test_auto_finishes_a_game_alike_resumed_or_not_and_spare_lines_do_no_harm(game):
    whole = deal(game + "auto\n" * 100)
    assert (whole.code, whole.err) == (0, "")
    assert re.search(r"ha(s|ve) (won|lost)\..* Help was used\..* The game is over\.$", whole.said)
    assert cli("review", "a.game", "--no-skill").code == 0
    runs = [
        deal(f"{game}auto\n", file="b.game"),
        deal("auto\n", file="b.game"),
        resume("auto\n" * 98, file="b.game"),
    ]
    assert ([run.code for run in runs], text("b.game")) == ([0, 0, 0], text())


def test_flower_shows_my_cards_and_the_answers_and_takes_typed_moves():
    dealt = deal(f"{FLOWER}players Zoë Max Ida\nme Max\n")
    row, (card, other) = table("b").my_row, table("b").my_hand
    assert "You b1 {} b2 {} b3 {}".format(*row) in dealt.said
    assert re.search(rf"Zoë played the \d+: .* My Question cards: {card} \(asks", dealt.said)
    assert "world" not in dealt.said
    before, run = text(), resume(f"{card} c2\n")
    assert f"You played the {card}: Ida's 2nd card is" in run.said
    assert f"c2 ? ({table().rows[2].slots[1].answers[0]}" in run.said
    assert not terms().helped
    run = resume(f"{other} c2 red\nflip c1 1\nundo\n")
    assert (run.code, "The game gives the answer" in run.said) == (2, True)
    assert "It stays face down" in run.said
    assert text().replace(" helped undone", "") == before != text()


def test_a_refused_flip_marks_the_game_as_helped():
    deal(f"{FLOWER}flip c1 1\n")
    assert terms().helped


def test_a_proven_flip_is_taken_and_the_ending_turns_every_card_up():
    deal(f"{FLOWER}auto\nauto\n")
    flips = cardsleuth.solve(cardsleuth.take_view(cardsleuth.read_record("a.game"))).flips
    place, card = next(iter(flips.items()))
    run = resume(f"flip {place} {card}\nplan\nguess 1\n")
    assert (run.code, f"{place} {card}*" in run.said) == (0, True)
    assert "plan" in terms().marks
    assert "You found 1 of" in run.said
    assert "?" not in run.out.partition("guessed")[2]


def test_guardians_is_played_in_short_and_only_help_remembers():
    run = deal(f"{GUARDIANS}t1\nkirin\ndiscard a1\n" + "t2\nkirin\ndiscard a2\nt3\n", seed=4)
    assert re.search(r"You drew .* You named kirin: .* Ben drew .* Ben discarded", run.said)
    assert not terms().helped
    referee = resume("history\nback 1\n")
    assert ("Turn 1 " in referee.said, referee.code, terms().helped) == (False, 2, False)
    hints = resume("level hints\nhistory\nback 1\n")
    assert ("Turn 1 You drew" in hints.said, hints.code, terms().helped) == (True, 0, True)


@pytest.mark.parametrize(
    ("typed", "is_help"),
    [
        ("history\ncards\nhelp\nboard\nback 0\nlevel hints", False),
        ("hint\nadvise\nreview\nplan\nwhy", False),
        ("b2 is odd", True),
        ("can we flip b2?", True),
        ("safe", True),
        ("level hints\nhint", True),
        ("level everything", True),
    ],
)
def test_help_is_marked_only_if_it_is_given(typed, is_help):
    deal(f"{FLOWER}{typed}\n")
    assert terms().helped == is_help


def test_the_coach_speaks_only_if_wanted():
    deal(FLOWER)
    resume("auto\nauto\n")
    hopeless = f"guess {table().my_row[0]}\nundo\n"
    assert "Coach:" not in resume(hopeless).out
    assert re.search("Coach: .*For all that you could know", resume(hopeless, "--coach").said)
    assert "The coach is off. The coach is on." in resume("coach\ncoach\n").said


def twin(record, first, second):
    """The same deal, with the cards at these two places in it exchanged."""
    cards = [*record.practice.deal]
    cards[first], cards[second] = cards[second], cards[first]
    line = replace(record.practice, deal=tuple(cards)).line
    return dealt_again(cardsleuth.parse_record(record.text.replace(record.practice.line, line)))


PRYING = (
    "history\nboard\nedit 6 x\nedit 4\ninsert 6 x\nprivate b row 1 2 3\nme b\nrepair\nredo\nundo\n"
    "flip b1 2\nsecret 7\nsave b.game\nlevel everything\nhistory\nback 0\nhint\nwhy\nb1 is odd\n"
)


def test_two_deals_that_look_the_same_from_my_seat_show_the_same(monkeypatch, tmp_path):
    record, shown = seated(cardsleuth.parse_record(FLOWER), seed=3), []
    # The Secret Flower and one of a bot's Question cards.
    for number, one in enumerate((record, twin(record, 0, 15))):
        (folder := tmp_path / str(number)).mkdir()
        monkeypatch.chdir(folder)
        Path("a.game").write_text(one.text)
        conversation = Conversation(Path("a.game"), None, None)
        conversation.resume()
        offers = [conversation.sitting.next_words(words) for words in ([], ["flip"], ["5"])]
        shown.append((resume(PRYING), resume("", "--seat", "b"), offers, text()))
    (*one, file), (*other, other_file) = shown
    assert (one == other, file == other_file) == (True, False)
    assert (one[1].code, one[1].out.strip()) == (2, "")
    assert "private" not in one[0].out.replace("private cards", "")


def test_a_damaged_file_is_refused_without_its_deal():
    deal(FLOWER)
    Path("a.game").write_text(text().replace("of:3", "of:4"))
    run = resume("auto\n")
    assert (run.code, "damaged" in run.err, "deal:" in run.said) == (2, True, False)


def test_with_no_file_the_record_is_printed_only_once_the_game_is_over():
    unfinished = cli("play", "--bots", stdin=FLOWER)
    assert ("private" in unfinished.out, "deal:" in unfinished.out) == (False, False)
    assert terms("unsaved-1.game").people == (0,)
    assert "\nprivate c row" in cli("play", "--bots", stdin=FLOWER + "auto\n" * 3).out


def test_the_set_up_may_be_typed_in_any_order_or_stand_in_the_file():
    lines = "game flower custom\nrows 5 5\nhands 3 2\nneed 1\nplayers Zoë Max\n"
    Path("b.game").write_text(f"Our way\n{lines}", "utf-8")
    assert deal("", "--seat", "Max", file="b.game").code == 0
    assert deal(f"Our way\n{lines}need 2\nneed 1\nme b\nboard\n").code == 0
    assert (text(), terms().people, table().need) == (text("b.game"), (1,), 1)
    assert resume("me a\n").code == 2
    assert text() == text("b.game")


def test_my_own_deck_is_dealt_and_learns_nothing():
    assert deal(GUARDIANS, "--deck", OWN_DECK).code == 0
    assert "kuala lumpur" in text()
    assert resume("", "--deck", OWN_DECK).code == 0
    default = Path(os.environ["CARDSLEUTH_CONFIG"], "flower.csv")
    default.write_text(cardsleuth.rulebook_deck("flower").to_csv().replace("red", "rose"))
    before = default.read_bytes()
    assert deal(FLOWER + "auto\n" * 3, file="b.game").code == 0
    assert ("rose" in text("b.game"), default.read_bytes()) == (True, before)


def test_without_a_seed_each_deal_is_fresh_and_the_first_of_its_kind_teaches():
    games = {"a.game": FLOWER, "b.game": FLOWER, "c.game": GUARDIANS}
    runs = [cli("play", file, "--bots", stdin=game) for file, game in games.items()]
    assert ["teach" in terms(file).marks for file in games] == [True, False, True]
    assert ["Every row rises" in run.said for run in runs] == [True, False, False]
    assert terms().deal != terms("b.game").deal


@pytest.mark.parametrize(
    ("file", "options", "said"),
    [
        ("new.game", "--seed 1", "only for a game against bots"),
        ("real.game", "--skill weak", "only for a game against bots"),
        ("real.game", "--no-coach", "--no-coach is only for"),
        ("real.game", "--bots", "has begun"),
        ("new.game", "--bots --skill wek", "Did you mean 'weak'?"),
        ("new.game", "--bots --seed -1", "seed"),
        ("new.game", "--bots --seat e", "seat"),
        ("a.game", "--bots --seed 4", "--seed cannot change it"),
        ("a.game", "--skill strong", "--skill cannot change it"),
        ("a.game", "--deck rulebook", "--deck cannot change it"),
        ("shared.game", "--seat a", "Several people"),
    ],
)
def test_options_that_would_do_nothing_are_refused(file, options, said):
    deal(FLOWER)
    Path("real.game").write_text(f"{FLOWER}12 b2 red\n")
    Path("shared.game").write_text(seated(cardsleuth.parse_record(FLOWER), "ab").text)
    before = {path: path.read_bytes() for path in Path().iterdir()}
    run = resume(FLOWER, *options.split(), file=file)
    assert (run.code, said in run.said) == (2, True), run.said
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize(
    ("answers", "start", "seat"),
    [
        ([""], FLOWER, "a"),
        (["g", ""], "game guardians 3\n", "a"),
        (["f", "c", "5 5", "3 2"], "game flower custom\n", "a"),
        ([GUARDIANS, "me b", ""], GUARDIANS, "b"),
    ],
)
def test_the_keyboard_asks_little_and_only_there_the_bots_pause(monkeypatch, answers, start, seat):
    pauses, replies = [], iter(answers)
    monkeypatch.setattr(sitting.time, "sleep", pauses.append)
    conversation = Conversation(Path("a.game"), None, None, None, Bots(True), at_keyboard=True)
    Guide(conversation, lambda *_: next(replies)).set_up()
    assert text().startswith(start)
    assert Practice(conversation.game).due.letter == seat
    assert any(pauses) == (seat == "b")
    pauses.clear()
    resume("auto\n" * 5)
    assert set(pauses) == {0}
