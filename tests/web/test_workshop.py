"""The workshop: through the page's handler, and once from end to end in a browser."""

import json
import re
from copy import deepcopy
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import cardsleuth
from cardsleuth.puzzles.layout import Layout
from cardsleuth.puzzles.puzzle import Puzzle
from cardsleuth_cli.web.requests.request import unpack
from tests.conftest import ROOT
from tests.web.test_handler import ask, drawn, parts, taps
from tests.web.test_page_looks import axe  # noqa: F401 - a fixture

OWN_GUARDIANS = (ROOT / "examples/guardians-own-deck.csv").read_text("utf-8")
NAMES = {"name_a": "Ana", "name_b": "Ben", "name_c": "Cy"}
OUT = (1, 5, 8, 11, 12, 16)
QUARREL = (
    "Ana's row adds up to 20",
    "Ben has no odd cards",
    "Cy's middle card is red",
    "the Secret Flower is higher than Ana's middle card",
    "Ana's lowest card and Cy's lowest card have the same colour",
)
SETUPS = [
    {"game": "flower", "level": "expert", "players": 2, "name_a": "J.R.", "name_b": "Zoë"},
    {"game": "flower", "level": "custom", "players": 2, "rows": "2 4", "hands": "4 5"},
    {"game": "guardians", "players": 3, "deck_guardians": OWN_GUARDIANS, "name_b": "Mina"},
]
NOTATION = re.compile(r"\b[a-et]\d+\b|\blines? \d|\bseed\b")


class Author:
    """It keeps what the page would: a text and its memory."""

    def __init__(self, op="new_draft", **fields):
        self.kept = {}
        usual = {"game": "flower", "level": "regular", "players": 3, "seed": 4}
        assert "error" not in self.send(op, **usual | fields), self.reply["error"]

    def send(self, op, **fields):
        self.reply = ask(op, **self.kept | fields)
        self.kept |= {key: self.reply[key] for key in ("text", "memory") if key in self.reply}
        self.screen = self.reply.get("screen") or getattr(self, "screen", None)
        return self.reply

    def tap(self, label, within=None):
        found = (part for part in parts(within or self.screen) if "send" in part)
        return self.send(**next(tap for tap in found if tap["label"].startswith(label))["send"])

    def write(self, *clues):
        for clue in clues:
            assert "error" not in self.send("clue", statement=clue), self.reply["error"]

    @property
    def headline(self):
        return self.screen["prompts"]["start"]["title"][0]

    @property
    def verdict(self):
        return words(self.screen["prompts"])

    @property
    def clues(self):
        return {tap["label"]: tap["detail"] for tap in taps(self.screen, "clue_form")}

    @property
    def goal(self):
        """As the record alone gives it."""
        return Puzzle(cardsleuth.take_view(cardsleuth.parse_record(self.kept["text"]))).goal

    @property
    def grade(self):
        """By CP-SAT, which the workshop does not use."""
        return cardsleuth.grade(cardsleuth.take_view(cardsleuth.parse_record(self.kept["text"])))


def words(reply):
    keys = ("title", "lead", "label", "text", "detail")
    shown = (part.get(key) for part in parts(reply) if "line" not in part for key in keys)
    return " ".join(text for text in shown if isinstance(text, str))


@pytest.fixture(scope="module")
def written():
    author = Author(start="blank", name="The Gardeners' Quarrel", **NAMES)
    author.send("put_out", statement=" ".join(map(str, OUT)))
    author.write(*QUARREL)
    return author


@pytest.fixture
def quarrel(written):
    return deepcopy(written)


def test_every_change_gets_its_verdict(quarrel):
    assert quarrel.headline == "Not unique: 3 answers left"
    assert "The Secret Flower can be 7, 13 or 15." in quarrel.verdict
    assert quarrel.clues["3. Cy's 2nd card is red."] == f"You wrote “{QUARREL[2]}”"
    quarrel.write("Ana's middle card is at most 4")
    assert quarrel.headline == f"Unique, and {quarrel.grade.difficulty}"
    assert "The Secret Flower is 7. The hard part" in quarrel.verdict
    assert [clue[0] for clue, flag in quarrel.clues.items() if "Spare" in flag] == ["4"]
    assert "Spare:  clue 4." in quarrel.verdict
    assert not NOTATION.search(words([quarrel.screen["prompts"], quarrel.screen["side"]]))
    quarrel.tap("Remove it", quarrel.tap("1. "))
    assert next(iter(quarrel.clues)).startswith("1. Ben has no")


def test_a_clashing_clue_is_kept_and_can_be_changed(quarrel):
    quarrel.write("Ben has the 3", "Cy has the 9")
    assert quarrel.headline == "No answer"
    assert [clue[0] for clue, flag in quarrel.clues.items() if "clashes" in flag] == ["2", "6"]
    assert "Clue 6 Ben has the 3" in quarrel.verdict
    assert taps(quarrel.send("tell_of", statement="a1"), "revise")
    (change,) = drawn(quarrel.tap("6. "), "form")
    assert change["fields"][0]["value"] == "Ben has the 3"
    quarrel.send(**change["submit"]["send"], statement="Ben has the 2")
    assert "6. Ben has the 2." in quarrel.clues
    quarrel.send("undo")
    assert quarrel.headline == "No answer"
    quarrel.tap("Take this fix", quarrel.tap("Make it unique"))
    assert quarrel.grade.unique


def test_two_readings_are_asked_back_and_an_unread_clue_is_offered_again(quarrel):
    before = quarrel.kept["text"]
    for typed, why in (("Ben has 3 9 11 wombat", "'wombat'"), ("what can a1 be?", "what is true")):
        unread = quarrel.send("clue", statement=typed)
        assert why in unread["error"]["text"]
        assert drawn(unread, "form")[0]["fields"][0]["value"] == typed
    asking = quarrel.send("clue", statement="Ana has 2 odd cards")
    assert quarrel.kept["text"] == before
    assert asking["sheet"]["title"] == "Which do you mean?"
    readings = drawn(asking, "buttons")[0]["buttons"]
    for reading in readings:
        quarrel.send(**reading["send"])
        assert any(reading["label"] in clue for clue in quarrel.clues)
    assert len(readings) == 2


@pytest.mark.parametrize("setup", SETUPS)
def test_with_a_deal_only_what_is_true_is_offered(setup):
    author = Author(start="deal", **setup)
    view = cardsleuth.take_view(cardsleuth.parse_record(author.kept["text"]))
    (deal,) = (mark for mark in author.kept["memory"]["marks"] if mark.startswith("deal"))
    world = tuple(map(int, deal.split()[1:]))
    shown = author.send("tell_of", statement="a2")["sheet"]
    assert not NOTATION.search(words(shown))
    offered = [tap["send"]["repair"][0]["text"] for tap in taps(shown, "revise")]
    told = cardsleuth.take_view(cardsleuth.parse_record(view.record.text + "\n".join(offered)))
    assert len(offered) > 20
    assert all(clue.holds(world) for clue in told.position.clues)
    author.write(f"a2 is not {view.card(world[view.slots['a2']])}")
    assert "Not true of your deal." in words(author.screen)
    if author.headline != "No answer":
        author.tap("Fit the deal")
        assert "Not true" not in words(author.screen)


@pytest.mark.parametrize("setup", SETUPS[::2])
def test_a_tapped_clue_can_be_sent_again_as_its_form_shows_it(setup):
    author = Author(start="blank", **setup)
    for group in drawn(author.send("tell_of", statement="a2")["sheet"], "buttons")[:-1]:
        author.send(**group["buttons"][-1]["send"])
    clues = [*author.clues]
    for clue in clues:
        for change in drawn(author.tap(clue), "form"):
            typed = change["fields"][0]["value"]
            assert "error" not in author.send(**change["submit"]["send"], statement=typed), typed
    assert len(author.clues) == len(clues) > 4


@pytest.mark.parametrize("setup", SETUPS)
def test_a_fix_keeps_my_answer_and_undo_takes_it_back(setup):
    author = Author(start="puzzle", tier="medium", **setup)
    before, answer = dict(author.kept), author.grade.answer
    assert author.headline == "Unique, and medium"
    assert "seed" not in before["text"]
    fixes = author.tap("Make it easier")["sheet"]
    assert not NOTATION.search(words(fixes))
    author.tap("Take this fix", fixes)
    assert (author.grade.difficulty, author.grade.answer) == ("easy", answer)
    assert "Not true" not in words(author.screen)
    for _ in range(2):
        author.send("undo")
        assert author.kept["text"] == before["text"]
        assert author.kept["memory"]["marks"] == before["memory"]["marks"]


def test_with_no_deal_my_answer_is_the_last_that_it_had_or_the_one_that_i_choose(quarrel):
    quarrel.write("the Secret Flower is 13")
    quarrel.tap("Remove it", quarrel.tap("6. The Secret Flower is"))
    fixes = quarrel.tap("Make it unique")
    assert set(re.findall(r"Then the Secret Flower is (\d+)", words(fixes))) == {"13"}
    (again,) = drawn(fixes, "form")
    assert not {str(card) for card in OUT} & set(dict(again["fields"][0]["options"]))
    quarrel.tap("Take this fix", quarrel.send("fix", statement="15"))
    assert quarrel.grade.answer == {"secret": 15}


@pytest.mark.parametrize(
    "name", ["", "Who? Me!", "Tea: a puzzle", "<b>Find & seek</b>", "What is love?", "Week 3"]
)
@pytest.mark.parametrize("setup", SETUPS[::2])
def test_the_title_carries_the_goal(setup, name):
    author = Author(start="deal", goal="all", name=name, **setup)
    for goal in (("a1", "a2"), ("a2",)):
        author.send("retitle", name=name, about=" and ".join(goal))
        assert author.goal == goal
        assert drawn(author.send("title_form"), "form")[0]["fields"][0]["value"] == name
    author.tap("Ask for this card too", author.send("tell_of", statement="a1"))
    assert author.goal == ("a1", "a2")
    (shown,) = drawn(author.send("title_form"), "form")
    author.send("retitle", **{field["name"]: field["value"] for field in shown["fields"]})
    assert author.goal == ("a1", "a2")


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": "game guardians 2"},
        {"about": "z9"},
        {"level": "custom", "rows": "9 9 9"},
        {"game": ""},
    ],
)
def test_a_bad_start_is_refused_without_a_line(wrong):
    reply = ask("new_draft", **{"game": "flower", "level": "regular", "players": 3} | wrong)
    assert reply["error"]["line"] is None
    assert "text" not in reply


@pytest.mark.parametrize("setup", SETUPS[::2])
def test_solvers_get_the_same_whatever_the_deal(setup):
    author = Author(start="puzzle", tier="easy", name="Mine", **setup)
    no_deal = {"text": author.kept["text"], "memory": {"marks": ["making"]}}
    for op in ("link", "try_draft", "picture"):
        assert ask(op, **author.kept) == ask(op, **no_deal)
    assert unpack(ask("link", **author.kept)["fragment"])[0] == author.kept["text"]
    ElementTree.fromstring(ask("picture", **author.kept)["files"]["mine.svg"])
    assert "Solutions" in ask("booklet", **author.kept)["files"]["mine.html"]


def test_my_own_try_has_no_result(quarrel):
    quarrel.write("Ana's middle card is at most 4")
    quarrel.send("try_draft", name="id")
    for headline in ("Find the Secret Flower.", "Solved"):
        assert quarrel.headline == headline
        assert quarrel.screen["players"]["puzzle"] == ""
        assert "finish" not in quarrel.screen["players"]
        assert taps(quarrel.screen, "back_to_draft")[0]["send"]["name"] == "id"
        quarrel.send("answer", statement="secret 7")


@pytest.mark.parametrize(("more", "flaw"), [((), "not unique"), (["Ben has the 3"], "no answer")])
def test_an_unsound_puzzle_is_never_offered_as_sound(quarrel, more, flaw):
    quarrel.write(*more)
    for op in ("link", "try_draft", "picture"):
        reply = ask(op, **quarrel.kept)
        assert flaw in json.dumps(reply)
        assert "files" not in reply
    assert "error" in ask("booklet", **quarrel.kept)
    opened = ask("open_link", fragment=ask("link", **quarrel.kept)["fragment"])
    assert ("needs mending" if more else flaw) in json.dumps(opened["screen"])
    assert Author("open_draft", text=opened["text"]).headline == quarrel.headline


def test_the_page_says_that_a_loose_file_is_not_unique_and_nothing_of_a_sound_one():
    loose = (ROOT / "tests/cases/faults/three-answers.game").read_text("utf-8")
    assert Author("open_draft", text=loose).headline == "Not unique: 3 answers left"
    assert "not unique" in words(ask("board", text=loose))
    assert "not unique" in words(ask("link", text=loose))
    sound = cardsleuth.new_puzzle("flower", difficulty="easy", goal="a1, b1").text
    assert "unique" not in words([ask("board", text=sound), ask("link", text=sound)])
    author = Author("open_draft", text=sound)
    assert (author.headline, author.grade.goal) == ("Unique, and easy", ("a1", "b1"))
    assert "seed" not in author.kept["text"]
    assert "error" in ask("open_draft", text="game flower regular 3\n12 b2 red\n")


@pytest.mark.parametrize(
    ("clue", "is_numbered"),
    [("Ana's lowest card is 3", True), ("a1 is odd and 2-4", True), ("a1 is 3", False)],
)
def test_the_page_and_the_print_turn_up_the_same_cards(quarrel, clue, is_numbered):
    quarrel.write(clue, "Ana's middle card is at most 4")
    svg = "".join(quarrel.send("picture")["files"].values())
    numbers = re.findall(r"(?m)^\d\.", "\n".join(quarrel.clues))
    assert re.findall(r">(\d\.)<", svg) == numbers
    assert ("7." in numbers) == is_numbered
    piles = quarrel.send("try_draft", name="id")["screen"]["piles"]
    (card,) = (card for pile in piles for card in pile["cards"] if card["place"] == "a1")
    assert (card["face"] == "number") != is_numbered


def test_a_solver_reads_the_authors_words_on_the_page_as_in_the_print(quarrel):
    quarrel.write("Ana's lowest card is 3 # a remark", "b2 colour of 10", "a1 + b1 > 3")
    assert "Ben's 2nd card is colour \u25c6." in "".join(quarrel.clues)
    opened = ask("open_link", fragment=quarrel.send("link")["fragment"])
    shown = [item["text"] for item in drawn(opened, "lines")[0]["items"]]
    printed = Layout(Puzzle(cardsleuth.take_view(cardsleuth.parse_record(opened["text"])))).clues
    assert [re.sub(r" \([\d, /]+\)", "", clue) for clue in shown] == printed
    assert (shown[0], shown[5]) == (f"{QUARREL[0]}.", "Ana's lowest card is 3.")
    hints = []
    while taps(hint := ask("hint", degree=9, **opened), "take_hint"):
        hints.append(words(hint["sheet"]))
        opened["memory"] = ask("take_hint", **opened)["memory"]
    assert f"{QUARREL[0]} (clue 1)" in "".join(hints)


def test_five_worded_clues_are_fixed_shared_solved_and_printed(new_player, url, axe):  # noqa: F811
    author = new_player()
    page = author.page

    def look():
        page.evaluate(axe)
        found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        assert [v["id"] for v in found if v["impact"] in ("serious", "critical")] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.goto(url)
    author.tap("Make a puzzle")
    author.pick("Start from", "A blank table")
    for label, text in zip(
        ("Seat a", "Seat b", "Seat c", "Title"), [*NAMES.values(), "Quarrel"], strict=True
    ):
        page.get_by_role("textbox", name=label).fill(text)
    for name in ("Open the workshop", "Put cards out", *map(str, OUT), "Save"):
        author.tap(name)
    page.get_by_label("A clue, such as").focus()
    for clue in QUARREL:
        page.keyboard.insert_text(clue)
        page.keyboard.press("Enter")
        author.settle()
    expect(page.locator("#next")).to_have_text("Not unique: 3 answers left")
    author.tap("Make it unique")
    author.tap("medium")
    look()
    author.tap("Take this fix")
    expect(page.locator("#next")).to_have_text("Unique, and medium")
    look()
    (secret,) = re.findall(r"The Secret Flower is (\d+)\.", page.locator(".turn").inner_text())

    author.tap("Print or save")
    assert author.saved("Save as SVG")[0] == "quarrel.svg"
    page.evaluate("window.print = () => { window.printed = true }")
    author.tap("Print")
    assert page.evaluate("window.printed")
    page.emulate_media(media="print")
    expect(page.locator("body > :visible")).to_have_class(["printout"])
    assert page.locator(".printout").evaluate("(image) => image.naturalWidth") > 300
    page.emulate_media(media="screen")
    author.tap("Close")
    author.tap("Share")
    link = page.get_by_label("Link").input_value()
    author.tap("Close")

    def solve(player):
        player.card("secret")
        player.choose(secret)
        expect(player.page.locator("#next")).to_have_text("Solved")
        return [game.get("tally") for game in (player.kept, *player.kept["earlier"])]

    solver = new_player()
    solver.page.goto(link)
    assert [tally["solved"] for tally in solve(solver)] == [True]
    author.tap("Try it")
    assert solve(author) == [None, None]
    author.tap("Back to the workshop")
    expect(page.locator("#next")).to_have_text("Unique, and medium")
    page.goto(link)
    expect(page.locator("#next")).to_have_text("Find the Secret Flower.")
    assert solve(author) == [None, None]
