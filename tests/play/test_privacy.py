"""One rule for private cards, wherever a line is shown: commands, `play`, the page and links."""

import json
import re
from functools import cache
from itertools import cycle, product
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardsleuth
from cardsleuth.engines import rows
from cardsleuth_cli.terminal.conversation import Conversation
from cardsleuth_cli.web.requests import request
from tests.conftest import cli
from tests.web.test_handler import ask

GAME = ["game flower regular 3", "players Ana Ben Cy", "12 b2 red", "13 a3 13-16"]
LEADS = ["", "Ana", "a", "b:", "Ben has", "mine", "privat Ana", "prvate", "Privte b", "my cards"]
BODIES = ["{} {} {}", "row {} {} {}", "rows {} {} {}", "hand {} {}", "hands {} {}", "ROW: {},{},{}"]
BODIES += ["row {} {} {} hand {}:colour", "{}, {}; {} hand {}"]
# A private line that a wrap has broken, or that has run into the line before it.
WHOLE = ["private Ana row\n{} {} {}", "private a row {} {}\n{} hand {}", "private b hand {}\n{}"]
WHOLE += ["15 c3 9-12 private a row {} {} {}", "flip b2 9 hand {} {}", "private a row {} {} {}"]

# Each whole form stands at every point of the game, and each of the others at one.
CASES = [*product(WHOLE, range(2, len(GAME) + 1))]
CASES += zip(map(" ".join, product(LEADS, BODIES)), cycle(range(2, len(GAME) + 1)))
cards = st.lists(st.integers(1, 16), min_size=4, max_size=4, unique=True)


def all_that_is_shown(typed, at):
    text = "\n".join([*GAME[:at], typed, *GAME[at:]]) + "\n"
    shown = [cli("solve", "-", *flags, stdin=text) for flags in ([], ["--json"])]
    conversation = Conversation(None, None, None)
    for line in GAME[:at]:
        conversation.hear(line)
    shown += map(conversation.shown, typed.splitlines())
    for op in ("board", "link", "undo"):
        reply = ask(op, text=text)
        # These two are the page's own copy of the game, which it stores and never draws.
        shown.append({key: part for key, part in reply.items() if key not in ("text", "memory")})
    for line in typed.splitlines():
        shown.append(json.dumps(ask("add", text="\n".join(GAME), statement=line)))
    return text, shown


counted_once = cache(rows.count)


@pytest.mark.parametrize(("form", "at"), CASES)
def test_nothing_shown_depends_on_cards_meant_to_be_private(
    form, at, tmp_path_factory, monkeypatch
):
    # Every run shows the same few boards.
    monkeypatch.setattr(rows, "count", counted_once)
    runs, rng = [], Random(f"{form} {at}")
    for _ in range(2):
        monkeypatch.chdir(tmp_path_factory.mktemp("play"))
        typed = form.format(*rng.sample(range(1, 17), 4)).strip()
        text, shown = all_that_is_shown(typed, at)
        shown.append(cli("play", stdin=f"{text}history\nundo\nredo\nedit 3 {typed}\n"))
        Path("a.game").write_text(text)
        runs.append([*shown, cli("play", "a.game", stdin="history\nundo\nredo\n")])
    assert runs[0] == runs[1]


def test_a_wrapped_row_is_not_printed():
    run = cli(
        "solve", "-", stdin="game flower regular 3\nplayers Ana Ben Cy\nprivate Ana row\n2 7 14"
    )
    assert (run.code, "line 4" in run.said, re.findall(r"\b(2|7|14)\b", run.said)) == (2, True, [])


@pytest.mark.parametrize(
    "line", ["12 b2 rde", "flpi b2 9", "17 b2 red", "12 Bne2 red", "guess 1 2"]
)
def test_a_slip_in_an_open_statement_is_shown_whole(line):
    assert f"3 | {line} " in cli("solve", "-", stdin=f"{GAME[0]}\n{GAME[1]}\n{line}").said


def test_a_link_holds_only_lines_that_were_read_as_open():
    text = "\n".join(["Friday", "2 7 14", *GAME, "Ana row 2 7 14 hand 5 12", "12 b2 rde", "out 1"])
    assert request.unpack(ask("link", text=text)["fragment"])[0].splitlines() == [
        "Friday",
        *GAME,
        "out 1",
    ]


EARLY = "game flower regular 3\nplayers Ana Ben Cy\nprivate Ana row {}\n12 b2 red\nsecret 7\n"
LATER_TURNS = "".join("? b2 ?\n" for _ in range(5))


@pytest.mark.parametrize("later", ["", "? b2 ?\n", LATER_TURNS, "turn 7\n"])
def test_an_early_secret_opens_no_private_line(later, tmp_path):
    runs, file = [], tmp_path / "a.game"
    for row in ("2 7 14", "1 3 15", "9 9"):
        file.write_text(text := EARLY.format(row) + later)
        shown = [cli("review", path, *f) for path in (file, tmp_path) for f in ([], ["--json"])]
        shown.append(cli("play", file, stdin="level everything\nreview\n"))
        for op in ("review", "review_kept"):
            shown.append({k: v for k, v in ask(op, text=text).items() if k != "text"})
        runs.append(shown)
    assert runs[0] == runs[1] == runs[2]
    view = cardsleuth.take_view(cardsleuth.parse_record(text))
    assert (view.table.step in ("ask", "guess"), view.table.secret.card) == (True, None)
    assert [warning.line for warning in view.warnings] == [5]


def test_a_game_with_an_early_secret_still_ends_on_its_real_one():
    text = f"{EARLY.format('2 7 14')}{LATER_TURNS}guess 10 10 10\nsecret 10\n"
    table = cardsleuth.take_view(cardsleuth.parse_record(text)).table
    assert (table.step, table.won) == ("over", True)


def test_play_checks_an_early_secret_as_a_claim(tmp_path):
    (file := tmp_path / "a.game").write_text(text := "\n".join(GAME) + "\n")
    said = [cli("play", file, stdin=f"{claim}\n") for claim in ("secret 7", "check secret 7")]
    assert (said[0], "secret 7" in file.read_text()) == (said[1], False)
    file.write_text(f"{text}guess 1 2 3\n")
    cli("play", file, stdin="secret 7\n")
    assert "secret 7" in file.read_text()


NOTES = ["Ana: {} {} {}", "Ana has {}, {} and {}", "Ana {}-{}-{}", "{}/{}/{}", "Dee ({}) ({})"]
NOTES += ["Ana {}", "Dee: {}", "my card is {}", "{}\n{}\n{}", "a1={} a2={}", "Friday, Ben {} {}"]
NOTES += ["Secrets {} {} {}", "Round 2: {} {} {}", "12 March, Cy's {}", "\u82b1{}\u3001{}\u3001{}"]


@settings(max_examples=40)
@given(form=st.sampled_from(NOTES), one=cards, other=cards)
def test_cards_above_the_game_line_reach_no_screen_or_link(form, one, other):
    runs = []
    for numbers in (one, other):
        text = "\n".join(["Friday", form.format(*numbers), *GAME, ""])
        shown = [cli("solve", "-", *flags, stdin=text) for flags in ([], ["--json"])]
        assert shown[0].code == 0
        for op in ("board", "link"):
            shown.append({k: v for k, v in ask(op, text=text).items() if k != "text"})
        runs.append(shown)
    assert runs[0] == runs[1]


@pytest.mark.parametrize(
    "title",
    [
        "Puzzle 3 of seed 1, easy: which card is the Secret Flower?",
        "Game night, 12 March",
        "Ana's 30th, March 12, 19:30",
        "Game 2 of 3 with Ana, 3 players, 2026-03-12",
        "Spieleabend, 12. M\u00e4rz 2026",
        "Find a1 and b1",
    ],
)
def test_an_ordinary_title_goes_into_a_link(title):
    link = ask("link", text="\n".join([title, *GAME]))["fragment"]
    assert cardsleuth.parse_record(request.unpack(link)[0]).title == title


@pytest.mark.usefixtures("among_the_faults")
def test_a_wrapped_private_line_is_not_shown():
    run = cli("solve", "wrapped-private.game")
    assert run.code == 2
    assert "7 14" not in run.said
