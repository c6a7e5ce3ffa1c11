"""Questions, things that could be, and reasons; and how much each level of help gives away."""

from collections import Counter

import pytest
from hypothesis import given, settings

import cardsleuth
from tests.claims.test_claims import FLOWER, GUARDIANS, both_games, late_flower, view_of
from tests.conftest import cli
from tests.flower.games import ANSWERS, randoms

PLAYED = FLOWER + "12 b2 red\n13 a3 13-16\n"


@both_games
@settings(max_examples=15)
@given(rng=randoms)
def test_what_a_place_can_be_agrees_with_brute_force(make, rng):
    view, worlds = make(rng)
    place = rng.choice(view.places)
    answer = cardsleuth.ask(view, f"what can {place} be?")
    assert (answer.place, answer.cards) == (place, Counter(world[place] for world in worlds))


@settings(max_examples=15)
@given(randoms)
def test_where_a_card_is_and_what_settles_a_place_agree_with_brute_force(rng):
    view, worlds = late_flower(rng)
    card, place = rng.randint(1, 16), rng.choice(view.places[1:])
    where = Counter(next((p for p, c in w.items() if c == card), "out") for w in worlds)
    assert cardsleuth.ask(view, f"where can the {card} be?").places == where
    cards = Counter(world[place] for world in worlds)
    settles = {
        question: sum(n for c, n in cards.items() for a in answers if cards.keys() & a == {c})
        for question, answers in zip(("range", "parity", "stem", "colour"), ANSWERS, strict=True)
    }
    assert cardsleuth.ask(view, f"which question would settle {place}?").settles == settles


@pytest.mark.parametrize(
    ("asked", "plain"),
    [
        ("What do we know about Ben's middle card?", "what can b2 be"),
        ("what's the secret", "what can secret be"),
        ("who has the 9?", "where can the 9 be"),
        ("Why can't b2 be 7?", "b2 is 7"),
        ("why is 12 ruled out?", "secret is 12"),
        ("Is Ben's middle card red?", "b2 is red"),
        ("what should we ask to settle b2", "which question would settle b2"),
        ("Is it safe to flip b2 yet?", "can we flip b2"),
    ],
)
def test_other_wordings_ask_the_same(asked, plain):
    one, other = (cli("ask", "-", text, "--json", stdin=PLAYED).json for text in (asked, plain))
    assert one == other
    assert "error" not in one


def test_a_flip_is_allowed_only_by_what_is_open_to_all():
    text = PLAYED + "private b row 2 9 15\n"
    assert cardsleuth.ask(view_of(text, "b"), "can we flip b2?").safe == ()
    assert cardsleuth.ask(view_of(text + "clue b2 is 9", "b"), "can we flip b2?").safe == ("b2",)


def test_a_declaration_is_safe_only_if_it_is_certain():
    assert cardsleuth.ask(view_of(GUARDIANS, "a"), "may I declare?").safe == ()


def test_each_thing_that_could_be_is_judged_for_itself():
    run = cli("check", "-", "secret could be 7 or 12", stdin=PLAYED)
    assert run.code == 1
    assert "Possible: the Secret Flower is 7. Impossible: the Secret Flower is 12." in run.said
    assert cli("check", "-", "secret might be 7 or 9", stdin=PLAYED).code == 0
    assert cli("solve", "-", stdin=PLAYED + "clue secret could be 7").code == 2


@pytest.mark.parametrize(
    ("claim", "doubt"),
    [
        ("secret is not 12 because 12 is out", ""),
        ("secret is not 12 because Ben has the 12", "is false: Ben has the 12."),
        ("b2 is 9, so the secret isn't 12", "is not certain: Ben's 2nd card is 9."),
    ],
)
def test_the_conclusion_is_judged_and_a_bad_reason_is_named(claim, doubt):
    run = cli("check", "-", claim, stdin=PLAYED)
    assert run.code == 0
    assert "Certain: the Secret Flower is not 12." in run.said
    assert f"But your reason {doubt}" in run.said if doubt else "reason" not in run.said


def test_having_a_question_card_is_told_from_having_a_hidden_one():
    text = FLOWER + "private a row 2 7 14 hand 9:range 12:colour\n"
    said = cli("check", "-", "I have the 9", "--seat", "a", stdin=text).said
    assert "Impossible" in said
    assert "Question card" in said


@pytest.mark.parametrize(
    ("level", "names_cards", "gives_odds"),
    [("referee", False, False), ("hints", True, False), ("everything", True, True)],
)
def test_the_level_of_help_decides_what_play_answers(tmp_path, level, names_cards, gives_odds):
    (file := tmp_path / "a.game").write_text(PLAYED)
    typed = "what can b2 be?\nb2 is 9\nwhy\ncan we flip b2?\n"
    said = cli("play", file, "--help-level", level, stdin=typed).said
    assert ("can be: 9, 14 or 15" in said) == names_cards
    assert ("%" in said) == gives_odds
    assert "Possible, but not certain" in said
    assert "Ben's 2nd card (b2) is not fixed" in said
