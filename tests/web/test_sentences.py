"""Whole games and puzzles through the page's handler: it speaks the players' words, not the record's."""

import json
import re
from random import Random

import pytest

import cardsleuth
from tests.conftest import FAULTS, ROOT
from tests.web.test_handler import ask, parts
from tests.web.test_practice import Phone

NOTATION = re.compile(
    r"""(?<!Seat\ )\b[a-e]\ (draws|names|flips|swaps|declares|discards)\b | ^(game|me|players)\ | \bsecret\ \d
    | \+/- | \ =(\ |$)
    | \b[Ll]ines?\ \d | \bseeds?\b | \bbits?\b | \d,\d{3},\d{3} | \b[a-z]+-([a-z]+-)?\d+\b""",
    re.VERBOSE,
)
# These are refused even in a fold.
PLACES = re.compile(r"\b[a-et]\d+\b | \bcolour\ of\ \d | \w\ \+\ \w", re.VERBOSE)
OWN_DECK = cardsleuth.read_deck(ROOT / "examples/guardians-own-deck.csv")
_DRAWN = (
    *("screen", "sheet", "said", "under", "side", "blocks", "items", "buttons", "fields", "submit"),
    *("title", "lead", "text", "label", "detail", "rows", "captions", "piles", "cards"),
)
_ASKING = {"advise", "review", "plan", "referee", "why", "hint", "about", "check", "claim_form"}


def drawn(part, *, unfolded):
    """Every text of a reply that the page draws."""
    if isinstance(part, str):
        yield part
    elif isinstance(part, list):
        for inner in part:
            yield from drawn(inner, unfolded=unfolded)
    elif isinstance(part, dict):
        is_shut = part.get("kind") == "fold" and not (unfolded or part["title"].startswith("Why "))
        inner = [part.get(key) for key in (("title",) if is_shut else _DRAWN)]
        inner += [
            [*part.get("prompts", {}).values()],
            [bar["name"] for bar in part.get("bars", ())],
        ]
        yield from drawn(
            [*inner, [label for _, label in part.get("options", ())]], unfolded=unfolded
        )


def check(reply, ids=()):
    shown = [reply.get(key) for key in ("screen", "sheet", "said")]
    for words in drawn(shown, unfolded=False):
        assert not NOTATION.search(words), words
        assert not any("-" in name and name in words for name in ids), words
    for words in drawn(shown, unfolded=True):
        assert not PLACES.search(words), words
    return reply


def look_around(text, rng, seat=None, ids=()):
    """Checks the screen, and the sheets that its taps lead to. Returns the requests that were answered."""
    answered, tried = set(), set()
    sends = [{"op": "board"}, *({"op": op} for op in ("review", "plan", "why"))]
    sends += [{"op": "private", "seat": seat}] if seat else []
    while sends:
        send = sends.pop()
        reply = check(ask(**{"text": text, "help": "everything"} | send), ids)
        answered |= set() if "error" in reply else {send["op"]}
        taps = [part for part in parts(reply) if part.get("op") in (*_ASKING, "line_form")]
        for tap in rng.sample(taps, len(taps)):
            # One card, one line and one number are tried, and each degree of a hint.
            kind = tap["op"], tap.get("degree"), tap.get("claim", "")[:7], bool(tap.get("about"))
            if kind not in tried and (tap["op"] != "check" or "claim" in tap):
                tried.add(kind)
                sends.append(tap)
    return answered


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_flower_game_is_told_in_sentences(players):
    game = cardsleuth.deal("flower", players=players, seed=players)
    rng, answered = Random(1), set()
    while game.due:
        if len(game.view("a").turns) % 2 == players % 2:
            answered |= look_around(game.record().text, rng, game.due.letter)
        game.play(rng.choice(game.moves))
    assert answered | look_around(game.record().text, rng) >= _ASKING


@pytest.mark.parametrize(("players", "deck"), [(2, OWN_DECK), (4, None)])
def test_a_guardians_game_is_told_in_sentences(players, deck):
    game = cardsleuth.deal("guardians", players=players, deck=deck, seed=3, max_turns=9)
    rng, answered, ids = Random(players), set(), game.view("a").deck.card_names
    while game.due:
        if game.due.letter == "a" and rng.random() < 0.5:
            answered |= look_around(game.record("a").text, rng, ids=ids)
        game.play(rng.choice(game.moves))
    assert answered | look_around(game.record("a").text, rng, ids=ids) >= _ASKING - {"plan"}


@pytest.mark.parametrize("name", ["flower-medium", "flower-hard", "guardians-medium"])
def test_a_puzzle_is_hinted_to_its_end_in_sentences(name):
    state = {"text": (ROOT / f"examples/puzzles/{name}.game").read_text().partition("\n")[2]}
    for _ in range(40):
        hint = check(ask("hint", degree=4, help="hints", **state))
        if "take_hint" not in json.dumps(hint):
            break
        taken = check(ask("take_hint", help="hints", **state))
        state |= {"memory": taken["memory"]}
    assert "nothing more to work out" in json.dumps(hint)


@pytest.mark.parametrize(
    ("record", "typed"),
    [
        ("game flower regular 3\n12 b2 colour of 10\n3 b1 13-16", "5 b3 1-4"),
        ("game flower regular 3\nflip a1 3\nclue a1 + b1 = 9", "flip b1 5"),
        ("game guardians 2\nclue a1 a2 kirin no\nseen t3 garuda", "clue t3 kirin or a2 kirin"),
    ],
)
def test_a_contradiction_and_its_repairs_are_sentences(record, typed):
    reply = check(ask("add", text=record, statement=typed))
    assert "Likeliest repairs" in json.dumps(reply)


@pytest.mark.parametrize("claim", ["b2 + b1 > 3", "a1 is colour of 10", "c1 is lower than c2"])
def test_a_claim_is_judged_in_sentences(claim):
    text = "game flower regular 3\n12 b2 colour of 10"
    assert "error" not in check(ask("check", text=text, claim=claim, help="everything"))


@pytest.mark.parametrize(
    ("old", "new"), [("a2 odd", "a2 even"), ("secret 10", "secret 12"), ("flip b2 9", "flip b1 3")]
)
def test_a_review_of_mistakes_cites_turns_and_no_lines(old, new):
    text = (FAULTS / "shown-afterwards.game").read_text().replace(old, new)
    assert "error" not in check(ask("review", text=text.replace("flip a2 7", "")))


@pytest.mark.parametrize("game", ["flower", "guardians"])
def test_a_game_against_bots_is_told_in_sentences(game):
    phone, rng = Phone(game, coach="yes", teach=game, bots="strong"), Random(2)
    ids = cardsleuth.built_in_deck("guardians").card_names
    while not phone.is_over:
        phone.step(rng)
        check(phone.reply, ids)
    assert "review" in look_around(phone.text, rng, ids=ids)
