"""Short ways to make the page's controls."""

from collections.abc import Iterable

from cardsleuth_cli.web.protocol import (
    Button,
    Buttons,
    Field,
    Form,
    Layout,
    PageBlock,
    Panel,
    Send,
    Sheet,
)

ADD: Send = {"op": "add"}
NOTE: Send = {"op": "note"}
"""Unlike `ADD`, it takes several lines as one change."""


def buttons(*some: Button | None, layout: Layout = "row", label: str = "") -> Buttons:
    return {"kind": "buttons", "layout": layout, "label": label, "buttons": [*filter(None, some)]}


def button(label: str, send: Send, *, waiting: str = "", main: bool = False) -> Button:
    made: Button = {"label": label, "send": send}
    if waiting:
        made["waiting"] = waiting
    return made | {"look": "main"} if main else made


def word(label: object, text: str | None = None, send: Send = ADD) -> Button:
    """The last tap of a statement."""
    return {"label": str(label), "word": str(label) if text is None else text, "send": send}


def leading(label: object, to: str, text: str | None = None) -> Button:
    """A tap that leads to another prompt."""
    return {
        "label": str(label),
        "word": str(label) if text is None else text,
        "said": str(label),
        "next": to,
    }


def form(key: str, submit: Button, *fields: Field) -> Form:
    return {"kind": "form", "key": key, "fields": list(fields), "submit": submit}


def menu(name: str, label: str, options: Iterable[object], *, blank: bool = False) -> Field:
    """An option is a value and its label, or one text for both. `blank` starts with none chosen."""
    pairs = [o if isinstance(o, tuple) else (str(o), str(o)) for o in options]
    return {
        "name": name,
        "label": label,
        "options": [("", "\u2013"), *pairs] if blank else pairs,
        "required": blank,
    }


def asks_options(card: int, questions: Iterable[str], unsaid: str) -> list[tuple[str, str]]:
    """A menu's options for what a Flower card asks."""
    return [(str(card), unsaid), *((f"{card}:{q.replace(' ', '')}", q) for q in questions)]


def deck_button(label: str, game: str) -> Button:
    """It opens the editor on the deck of the game in hand."""
    return button(label, {"op": "edit_deck", "game": game})


def panel(title: str, *blocks: PageBlock, folded: bool = False) -> Panel:
    return {"kind": "panel", "title": title, "folded": folded, "blocks": blocks}


def sheet(title: str, *blocks: PageBlock, private: bool = False) -> Sheet:
    return {"title": title, "blocks": blocks, "private": private}


REVIEW = button("Review the game", {"op": "review"}, waiting="Review", main=True)
