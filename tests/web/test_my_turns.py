"""Keeping only my turns of Secret Guardians, through the handler."""

import json
import re

import pytest
import segno

import cardsleuth
from cardsleuth.records.heading import deck_statement
from tests.conftest import ROOT
from tests.web.test_handler import ask, drawn, parts

ROWS = [
    f"{guardian},{colour},{city},{('same', 'pairs', 'different')[(g + c) % 3]}"
    for g, guardian in enumerate(("garuda", "kirin", "merlion", "cheonyong"))
    for c, colour in enumerate(("pink", "sky blue", "black", "white"))
    for city in [("oslo", "hong kong", "lima", "rome")[(g + c) % 4]]
]
DECK = deck_statement(cardsleuth.parse_deck("\n".join(["guardian,colour,city,condition", *ROWS])))
START = "game guardians 4\nplayers Ana Ben Cy Dee\nhand a oslo lima rome\n"
ROUND = START + "a draws ? oslo\na names kirin no\na discards a3\n"


class Phone:
    """It taps as the page does: by label, in the open sheet or else in the prompt."""

    def __init__(self, text, deck=DECK):
        self.state = {"text": f"{text}{deck}\n", "help": "everything"}
        self.send({"op": "board"})

    def send(self, send):
        self.reply, self.made = ask(**self.state | send), []
        assert "error" not in self.reply, self.reply["error"]
        self.state |= {key: self.reply[key] for key in ("text", "memory") if key in self.reply}
        self.screen = self.reply.get("screen") or self.screen

    @property
    def shown(self):
        prompt = self.made[-1]["next"] if self.made else "start"
        return self.reply.get("sheet") or self.screen["prompts"][prompt]

    @property
    def buttons(self):
        return [part for part in parts(self.shown) if "send" in part or "next" in part]

    def tap(self, *labels):
        for label in labels:
            tap = next(b for b in self.buttons if f"{named(b)} ".startswith(f"{label} "))
            self.made.append(tap)
            if "next" not in tap:
                words = " ".join(made.get("word", "") for made in self.made)
                self.send(tap["send"] | ({"statement": words} if "word" in tap else {}))

    @property
    def ticked(self):
        return {named(tap) for tap in self.buttons if tap.get("look") == "pressed"}

    @property
    def lines(self):
        return self.state["text"].splitlines()[:-1]

    def can_be(self, place):
        view = cardsleuth.take_view(cardsleuth.parse_record(self.state["text"]))
        return cardsleuth.solve(view).cards[place].keys()


def named(tap):
    return f"{tap['label']} {tap.get('detail', '')}".strip()


def test_advice_that_groups_places_asks_which_was_taken():
    phone = Phone("game guardians 2\ntable oslo oslo lima lima rome rome ? ? ? ?\n")
    phone.send({"op": "advise"})
    phone.send(next(b for b in phone.buttons if "t1" in b["send"]["statement"].split())["send"])
    assert [tap["label"] for tap in phone.buttons] == ["The table's 1st", "The table's 2nd"]
    phone.tap("The table's 2nd")
    assert phone.lines[-1] == "a draws t2"


def test_a_swap_from_advice_asks_for_both_cards_and_the_front():
    phone = Phone(START + "a draws ? oslo\na names kirin yes\n")
    swaps = (f"a swaps {own} {taken}" for own in ("a1", "a2") for taken in ("b1", "b3"))
    phone.send({"op": "take_advice", "statement": "\n".join(swaps)})
    phone.tap("Your 2nd", "Ben's 3rd", "kirin black")
    assert phone.lines[-2:] == ["a swaps a2 b3", "seen a2 kirin-black"]


def test_advice_before_my_draw_weighs_the_backs_and_notes_only_the_draw():
    phone = Phone(ROUND)
    phone.send({"op": "advise"})
    cities = {f["label"]: f["options"][1][0] for f in drawn(phone.reply, "form")[0]["fields"]}
    phone.send({"op": "advise", "statement": f"{cities['hong kong']} {cities['rome']}"})
    assert sorted(tap["send"]["statement"] for tap in phone.buttons) == ["hong kong", "rome"]
    assert all("meet the likeliest" in tap["detail"] for tap in phone.buttons)
    phone.tap("Draw a card with hong kong")
    assert phone.lines[-3:] == ["a discards a3", "missed", "a draws ? hong kong"]


def test_quick_advice_ranks_the_backs_as_its_own_figures_do():
    deck = deck_statement(cardsleuth.read_deck(ROOT / "examples/guardians-own-deck.csv"))
    phone = Phone("game guardians 4\nme b\nhand b jakarta kuala-lumpur singapore\n", deck)
    phone.send({"op": "advise", "statement": "0 1 2 3"})
    # The fold below the buttons repeats their figures.
    on_buttons = r'"detail": "[^"]*condition in (\d+)%'
    chances = [int(n) for n in re.findall(on_buttons, json.dumps(phone.shown))]
    assert len(chances) == 4
    assert chances == sorted(chances, reverse=True)


def test_a_ticked_front_is_not_weighed_as_a_table_card():
    phone = Phone(ROUND)
    phone.tap("garuda sky blue", "kirin pink", "merlion white", "cheonyong black")
    refused = ask("advise", **phone.state, statement="1")
    assert "The table cannot show that" in refused["error"]["text"]


def test_with_one_table_card_advice_asks_nothing():
    phone = Phone("game guardians 5\nme c\nhand c oslo lima rome\n")
    phone.send({"op": "advise"})
    phone.tap("Draw any card", "lima")
    assert phone.lines[-1] == "c draws ? lima"


def test_another_player_can_win():
    phone = Phone(ROUND)
    phone.tap("Someone won")
    assert [tap["label"] for tap in phone.buttons] == ["Ben", "Cy", "Dee"]
    phone.tap("Cy")
    assert "Cy has won" in json.dumps(phone.shown)
    record = cardsleuth.parse_record(phone.state["text"])
    assert cardsleuth.review(record).findings["winner"] == "c"
    phone.send({"op": "review"})


@pytest.mark.parametrize("lines", ["Ana wins", "b wins\nc wins", "a draws ?\nb wins"])
def test_a_win_stands_only_in_the_others_turns(lines):
    with pytest.raises(cardsleuth.RuleError):
        cardsleuth.take_view(cardsleuth.parse_record(f"{START}{lines}\n{DECK}"))


def test_a_win_is_still_a_title():
    assert cardsleuth.take_view(cardsleuth.parse_record(f"Ben wins\n{START}{DECK}")).table.due


@pytest.mark.parametrize(
    ("got", "left"),
    [
        ("kirin pink", {"merlion white"}),
        ("garuda sky blue", {"kirin pink", "merlion white"}),
        ("None that I ticked", {"kirin pink", "merlion white"}),
        ("Not sure", set()),
    ],
)
def test_the_ticks_follow_a_swap_by_either_side(got, left):
    mine, theirs = Phone(START), Phone(ROUND)
    for phone in (mine, theirs):
        phone.tap("kirin pink", "merlion white")
    mine.tap("oslo", "kirin yes", "Swap", "a1", "c3", got, "hong kong", "garuda pink", "a2")
    assert mine.ticked == left | {"garuda pink"}
    theirs.tap("Someone took a card of mine", "a1", got, "hong kong")
    assert theirs.ticked == left
    for phone in (mine, theirs):
        phone.tap("rome")
        assert ("kirin-pink" in phone.can_be("a1")) == ("kirin pink" not in left)


def test_a_flipped_card_that_i_give_is_ticked_unasked():
    phone = Phone(START)
    phone.tap("oslo", "garuda yes", "Flip", "a1", "garuda pink", "a3", "lima", "kirin yes")
    phone.tap("Swap", "a1", "b1", "kirin pink", "hong kong", "a2")
    assert phone.ticked == {"garuda pink"}


def test_look_back_has_the_turn_numbers_of_history():
    phone = Phone(ROUND + "missed\na draws ? lima\n")
    assert "Turn 5: Ana" in json.dumps(phone.screen)
    assert '["1", "Before turn 5"]' in json.dumps(phone.screen)
    for op in ("board", "referee"):
        assert "before turn 5" in json.dumps(ask(op, **phone.state, turn=1))


def invitation(text, address="https://example.org/cards/"):
    return ask("invite", text=f"{text}{DECK}\n", address=address)


def test_an_invitation_has_the_deck_and_the_names_and_nothing_that_i_saw():
    (link,) = drawn(invitation(f"Deck luck\n{ROUND}me a\n"), "link")
    assert [link] == drawn(
        invitation("game guardians 4\nplayers Ana Ben Cy Dee # oslo\nme c\n"), "link"
    )
    assert [[*map(int, row)] for row in link["code"]] == [
        [*row] for row in segno.make_qr(link["address"]).matrix_iter()
    ]
    page, fragment = link["address"].split("#")
    assert page == "https://example.org/cards/"
    friend = Phone("game guardians 2\n", deck="")
    friend.send({"op": "open_link", "fragment": f"#{fragment}"})
    friend.send({"op": "board"})
    friend.tap("Cy", "hong kong")
    assert friend.state["text"] == (
        f"game guardians 4\nplayers Ana Ben Cy Dee\nme c\nseen c1 hong kong\n{DECK}\n"
    )


def test_an_invitation_says_if_no_phone_can_reach_it():
    assert "only on this computer" in json.dumps(invitation(START, "http://127.0.0.1:8000/"))
    assert "only on this computer" not in json.dumps(invitation(START, "http://192.168.1.4:8000/"))
