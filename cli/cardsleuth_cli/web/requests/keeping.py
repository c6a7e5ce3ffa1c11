"""Requests that keep a Guardians game."""

from cardsleuth.session.keeping import Keeping
from cardsleuth_cli.web.protocol import Reply
from cardsleuth_cli.web.requests.playing import add, make_change
from cardsleuth_cli.web.requests.request import Request
from cardsleuth_cli.web.screens.controls import button, buttons, sheet


def note(asked: Request) -> Reply:
    """Any number of lines as one change. With `follow`, it also chooses how the game is kept."""
    mine_only = {"mine": True, "all": False}.get(asked.string("follow"))
    lines = [*filter(str.strip, asked.string("statement").splitlines())]
    keeping = Keeping(asked.game)
    return make_change(asked, keeping.noting(lines), keeping.marks(mine_only=mine_only))


def tick(asked: Request) -> Reply:
    keeping = Keeping(asked.game)
    reply = make_change(asked, keeping.ticking(asked.number("number") or 0), keeping.marks())
    # The tick shows for itself, and a sentence would move the buttons.
    return reply | {"said": []}


def draw(asked: Request) -> Reply:
    keeping = Keeping(asked.game)
    return make_change(asked, keeping.drawing(asked.string("statement")), keeping.marks())


def take_advice(asked: Request) -> Reply:
    """A name or a declaration is not whole until the table has answered."""
    line = asked.string("statement")
    _, verb, target = [*line.split(maxsplit=2), "", "", ""][:3]
    if verb not in ("names", "declares"):
        return add(asked)
    question = (
        f"Is there a {target} facing out?"
        if verb == "names"
        else f"Is the condition on {target} met?"
    )
    answers = (button(a.title(), {"op": "add", "statement": f"{line} {a}"}) for a in ("yes", "no"))
    return {"sheet": sheet(question, buttons(*answers, layout="even"))}
