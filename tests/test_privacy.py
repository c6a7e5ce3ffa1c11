"""One rule for private cards, wherever a line is shown: commands, `play`, the page and links."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardsleuth_cli.terminal.play.conversation import Conversation
from cardsleuth_cli.web.requests import links
from tests.conftest import cli
from tests.test_handler import ask

GAME = ["game flower regular 3", "players Ana Ben Cy", "12 b2 red", "13 a3 13-16"]
LEADS = ["", "Ana", "a", "b:", "Ben has", "mine", "privat Ana", "prvate", "Privte b", "my cards"]
BODIES = ["{} {} {}", "row {} {} {}", "rows {} {} {}", "hand {} {}", "hands {} {}", "ROW: {},{},{}"]
BODIES += ["row {} {} {} hand {}:colour", "{}, {}; {} hand {}"]
# A private line that a wrap has broken, or that has run into the line before it.
WHOLE = ["private Ana row\n{} {} {}", "private a row {} {}\n{} hand {}", "private b hand {}\n{}"]
WHOLE += ["15 c3 9-12 private a row {} {} {}", "flip b2 9 hand {} {}", "private a row {} {} {}"]

forms = st.sampled_from(WHOLE) | st.tuples(st.sampled_from(LEADS), st.sampled_from(BODIES)).map(
    " ".join
)
cards = st.lists(st.integers(1, 16), min_size=4, max_size=4, unique=True)


def all_that_is_shown(typed, at):
    text = "\n".join([*GAME[:at], typed, *GAME[at:]]) + "\n"
    shown = [cli("solve", "-", *flags, stdin=text) for flags in ([], ["--json"])]
    conversation = Conversation(None, None, None)
    for line in GAME[:at]:
        conversation.hear(line)
    shown += map(conversation.shown, typed.splitlines())
    for op in ("board", "lines", "link", "undo"):
        reply = ask(op, text=text)
        # These two are the page's own copy of the game, which it stores and never draws.
        shown.append({key: part for key, part in reply.items() if key not in ("text", "memory")})
    for line in typed.splitlines():
        shown.append(json.dumps(ask("add", text="\n".join(GAME), statement=line)))
    return text, shown


@settings(max_examples=120)
@given(form=forms, one=cards, other=cards, at=st.integers(2, len(GAME)))
def test_nothing_shown_depends_on_cards_meant_to_be_private(form, one, other, at, tmp_path_factory):
    runs = []
    with pytest.MonkeyPatch.context() as patch:
        for numbers in (one, other):
            patch.chdir(tmp_path_factory.mktemp("play"))
            typed = form.format(*numbers).strip()
            text, shown = all_that_is_shown(typed, at)
            shown.append(cli("play", stdin=f"{text}history\nundo\nredo\nedit 3 {typed}\n"))
            with open("a.game", "w") as file:  # noqa: PTH123
                file.write(text)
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
    assert links.unpack(ask("link", text=text)["fragment"])[0].splitlines() == [
        "Friday",
        *GAME,
        "out 1",
    ]
