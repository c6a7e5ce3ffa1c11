"""Whole games through the page's handler: its answers speak the players' words, not the record's."""

import re
from random import Random

import pytest

import cardsleuth
from tests.conftest import FAULTS, ROOT
from tests.web.test_handler import ask

NOTATION = re.compile(
    r"""\b\d+\ [a-e]\d\b | \b[a-e]\ (draws|names|flips|swaps|declares|discards)\b
    | \b(flip\ [a-e]\d|secret)\ \d | \+/- | \ =(\ |$) | \bcolour\ of\ \d | \b[Ll]ines?\ \d
    | \bseeds?\b | \bbits?\b | \d,\d{3},\d{3} | \b[a-z]+-([a-z]+-)?\d+\b""",
    re.VERBOSE,
)
OWN_DECK = cardsleuth.read_deck(ROOT / "examples/guardians-own-deck.csv")


def in_sight(part):
    """Every text that is drawn, but for those in a fold."""
    if isinstance(part, str):
        yield part
    elif isinstance(part, list):
        for inner in part:
            yield from in_sight(inner)
    elif isinstance(part, dict):
        folded = part.get("kind") == "fold"
        keys = ("title", "blocks", "lead", "text", "items", "label", "detail", "rows")
        for key in ("title",) if folded else (*keys, "bars", "name", "buttons"):
            yield from in_sight(part.get(key))


def answers(text, seat=None):
    """The sheets that answer, and the odds. A proof is read as if it had been unfolded."""
    for op in ("advise", "review", "plan", "referee", "why"):
        reply = ask(op, text=text, help="everything", seat=seat if op == "advise" else None)
        if "error" not in reply:
            blocks = reply["sheet"]["blocks"]
            yield op, [*blocks, *(b.get("blocks") for b in blocks if op == "why")]
    side = ask("board", text=text, help="everything")["screen"]["side"]
    yield "odds", [p for p in side if p.get("title", "").startswith("Odds")]


def check(shown, ids=()):
    for op, blocks in shown:
        for words in in_sight(blocks):
            assert not NOTATION.search(words), (op, words)
            assert not [name for name in ids if "-" in name and name in words], (op, words)
    return {op for op, blocks in shown if blocks}


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_flower_game_is_answered_in_sentences(players):
    game, rng, shown = cardsleuth.deal("flower", players=players, seed=players), Random(1), []
    while game.due:
        shown += answers(game.record().text, game.due.letter)
        game.play(rng.choice(game.moves))
    shown += answers(game.record().text)
    assert check(shown) == {"advise", "review", "plan", "referee", "why", "odds"}


@pytest.mark.parametrize(("players", "deck"), [(2, OWN_DECK), (4, None)])
def test_a_guardians_game_is_answered_in_sentences(players, deck):
    game = cardsleuth.deal("guardians", players=players, deck=deck, seed=3, max_turns=12)
    rng, shown = Random(players), []
    while game.due:
        if game.due.letter == "a":
            shown += answers(game.record("a").text)
        game.play(rng.choice(game.moves))
    shown += answers(game.record("a").text)
    ids = game.view("a").deck.card_names
    assert check(shown, ids) == {"advise", "review", "referee", "why", "odds"}


@pytest.mark.parametrize(
    ("old", "new"), [("a2 odd", "a2 even"), ("secret 10", "secret 12"), ("flip b2 9", "flip b1 3")]
)
def test_a_review_of_mistakes_cites_turns_and_no_lines(old, new):
    text = (FAULTS / "shown-afterwards.game").read_text().replace(old, new)
    text = text.replace("flip a2 7", "")
    assert check([("review", ask("review", text=text)["sheet"]["blocks"])]) == {"review"}
