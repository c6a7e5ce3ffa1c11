"""Requests that keep a Guardians game."""

from cardsleuth.session.change import Edit
from cardsleuth.session.keeping import Keeping
from cardsleuth_cli.web.protocol import Reply
from cardsleuth_cli.web.requests.playing import add, make_change
from cardsleuth_cli.web.requests.request import Request
from cardsleuth_cli.web.screens.controls import button, buttons, sheet


def note(asked: Request) -> Reply:
    """Any number of lines as one change. With `follow`, it also chooses how the game is kept."""
    mine_only = {"mine": True, "all": False}.get(asked.string("follow"))
    lines = filter(str.strip, asked.string("statement").splitlines())
    marks = Keeping(asked.session).marks(mine_only=mine_only)
    return make_change(asked, [Edit(None, line) for line in lines], marks)


def draw(asked: Request) -> Reply:
    return make_change(asked, *Keeping(asked.session).drawing(asked.string("statement")))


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
