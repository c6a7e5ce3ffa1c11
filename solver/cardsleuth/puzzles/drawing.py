"""The page's cards, and wrapped text, as SVG. Shapes and words tell all that colour does."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import NamedTuple

from cardsleuth.flower.deck import COLOUR, FlowerDeck
from cardsleuth.guardians.deck import GuardiansDeck
from cardsleuth.puzzles.layout import Card, Layout, Pile
from cardsleuth.records.decks import Deck


class Box(NamedTuple):
    """Some SVG, drawn from its own top left corner."""

    width: float
    height: float
    svg: str = ""

    def at(self, x: float, y: float) -> str:
        return f'<g transform="translate({x:.1f} {y:.1f})">{self.svg}</g>'


def stacked(boxes: Iterable[Box], gap: float = 0) -> Box:
    width, y, svg = 0.0, 0.0, ""
    for box in (box for box in boxes if box.height):
        svg += box.at(0, y)
        width, y = max(width, box.width), y + box.height + gap
    return Box(width, max(y - gap, 0), svg)


def flowed(boxes: Iterable[Box], width: float, gap: float, between_lines: float = 4) -> Box:
    """Left to right, and on to a new line where the width is used up."""
    lines: list[Box] = []
    for box in boxes:
        if lines and (x := lines[-1].width + gap) + box.width <= width:
            last = lines[-1]
            lines[-1] = Box(x + box.width, max(last.height, box.height), last.svg + box.at(x, 0))
        else:
            lines.append(box)
    return stacked(lines, between_lines)


def as_svg(box: Box, attributes: str = "") -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {box.width:g} {box.height:g}" '
        f'font-family="Helvetica, Arial, \'Liberation Sans\', sans-serif" fill="{INK}" {attributes}>'
        f"{box.svg}</svg>"
    )


# Text.

INK, SOFT, ACCENT = "#23282a", "#4b5251", "#1f5c4a"
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# SVG does not wrap, and the reader's font cannot be asked. These are Helvetica's widths, rounded up.
_EMS = (
    dict.fromkeys("ijl'|", 0.23)
    | dict.fromkeys(" ftI.,:;!/", 0.28)
    | dict.fromkeys("r()-", 0.34)
    | dict.fromkeys("cksvxyz", 0.5)
    | dict.fromkeys("abdeghnopqu0123456789?", 0.56)
    | dict.fromkeys("mMW@%", 0.95)
)
_BOLD = 1.13


def safe(words: object) -> str:
    """Text that stays text, in HTML and in SVG."""
    return escape(_NOT_IN_XML.sub("", str(words)))


def _width(words: str, size: float, *, bold: bool = False) -> float:
    def ems(letter: str) -> float:
        if unicodedata.combining(letter):
            return 0
        if unicodedata.east_asian_width(letter) in "WF":
            return 1.3 if unicodedata.category(letter) == "So" else 1
        return _EMS.get(letter, 0.78 if letter.isascii() or letter.islower() else 1)

    return sum(map(ems, words)) * size * (_BOLD if bold else 1)


def _wrapped(words: str, ems: float) -> Iterator[str]:
    """At spaces, and within a word only if that alone is too long."""
    line = ""
    for word in words.split():
        if line and _width(f"{line} {word}", 1) > ems:
            yield line
            line = ""
        for letter in f" {word}" if line else word:
            if line and _width(line + letter, 1) > ems:
                yield line
                line = ""
            line += letter
    if line:
        yield line


def _line(words: object, x: float, y: float, size: float, attributes: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" font-size="{size:.3g}" {attributes}>{safe(words)}</text>'


def text(words: str, width: float, size: float, fill: str = INK, *, bold: bool = False) -> Box:
    lines = [*_wrapped(words, width / size / (_BOLD if bold else 1))]
    style, leading = f'fill="{fill}"' + (' font-weight="bold"' if bold else ""), size * 1.28
    return Box(
        max((_width(line, size, bold=bold) for line in lines), default=0),
        leading * len(lines),
        "".join(_line(line, 0, size + leading * n, size, style) for n, line in enumerate(lines)),
    )


# The art is that of the page's scripts, on a square of 32.

SIGNS = (
    "M16 27 3 8l9 3 4-7 4 7 9-3z",
    "M16 2l4 13 8 3-7 12H11L4 18l8-3z",
    "M2 22c4-14 10-14 14-6s8 4 14-8c0 16-8 22-15 16S6 20 2 22z",
    "M4 28c0-10 16-6 16-13 0-3-5-3-8-1l2-10c10-1 15 5 14 11-2 10-14 6-16 13z",
)
SKYLINES = {
    "M3 28V16h6V8h6v12h3V4h6v10h5v14z": "#2c6a57",
    "M6 28l8-14 2-12 2 12 8 14h-6c0-6-8-6-8 0z": "#7a3b2e",
    "M3 28V18h3c0-7 5-10 9-11V2h2v5c4 1 9 4 9 11h3v10z": "#34508a",
    "M1 8h30l-3 4h-1v16h-5V12h-3v16h-6V12h-3v16H5V12H4z": "#5b4a7d",
}
"""Each with the colour of its back."""
STEMS = {
    "herbaceous": (
        "M15 31V19C7 19 3 14 3 6c8 0 12 4 13 9 1-7 5-12 13-12 0 9-4 14-12 15v13z",
        "#4c8a3c",
    ),
    "woody": ("M10 31l2-12-8-8 3-3 6 5V1h7v14l6-6 3 3-9 10 2 9z", "#96663a"),
}
TINTS = {"red": "#b3362b", "blue": "#2a5db0", "green": "#2c7a3f", "gold": "#c79a12"}
_PETAL = "#f6e7c1"
_BACKS = {"flower": "#2c6a57", "secret": "#6b3550", "city": "#55605d"}
CARD_WIDTH, _NAME_SIZE = 50, 9.5


def _art(svg: str, size: float) -> Box:
    return Box(size, size, f'<g transform="scale({size / 32:.3f})">{svg}</g>')


def flower(size: float, fill: str = _PETAL) -> Box:
    petals = "".join(
        f'<circle cx="16" cy="8" r="5.5" fill="{fill}" transform="rotate({angle} 16 16)"/>'
        for angle in range(0, 360, 72)
    )
    return _art(f'{petals}<circle cx="16" cy="16" r="4" fill="#c2552e"/>', size)


def _tint(colour: str) -> str:
    """A name that is no colour to the viewer leaves the grey."""
    words = [word for word in re.split(r"[ -]+", colour.lower()) if re.fullmatch("[a-z]+", word)]
    fills = ";".join(f"fill:{TINTS.get(word, word)}" for word in words)
    return f'fill="{SOFT}" style="{fills}"'


def sign(deck: Deck, column: str, card: int, size: float) -> Box:
    """What a card shows for its colour, its stem or its city. Empty for any other column."""
    if isinstance(deck, GuardiansDeck) and column == "city":
        skyline, fill = _skyline(deck, deck.faces[card].city)
        return _art(f'<path d="{skyline}" fill="{fill}"/>', size)
    if isinstance(deck, FlowerDeck) and column in (question.name for question in deck.questions):
        answer, cards = deck.question(column).answer_for(card)
        if column == "stem" and answer in STEMS:
            return _art('<path d="{}" fill="{}"/>'.format(*STEMS[answer]), size)
        if column == COLOUR and (shape := deck.shapes.get(cards)):
            return _art(_line(shape, 16, 27, 34, f'text-anchor="middle" {_tint(answer)}'), size)
    return Box(0, 0)


def _skyline(deck: GuardiansDeck, city: str) -> tuple[str, str]:
    return [*SKYLINES.items()][[*deck.sets["city"]].index(city) % len(SKYLINES)]


# Cards.


def _number(deck: Deck, number: int, width: float, height: float) -> str:
    """Over the shape of its colour and its stem."""
    signs = flowed(
        (s for c in ("colour", "stem") if (s := sign(deck, c, number, 13)).width), width, 3
    )
    size = min(24, (height - signs.height) * 0.7)
    top = (height - signs.height - size) / 2
    figures = _line(
        number, width / 2, top + size * 0.8, size, 'text-anchor="middle" font-weight="bold"'
    )
    return figures + signs.at((width - signs.width) / 2, top + size)


def _names(names: Sequence[str], bottom: float, fill: str) -> str:
    """One to a line, and smaller if it must be to fit the card."""
    return "".join(
        _line(
            name,
            CARD_WIDTH / 2,
            bottom - _NAME_SIZE * up,
            min(_NAME_SIZE, (CARD_WIDTH - 4) / _width(name, 1)),
            f'text-anchor="middle" fill="{fill}"',
        )
        for up, name in enumerate(reversed(names))
    )


def _face(deck: Deck, card: Card, height: float) -> tuple[str, str]:
    """The card's colour, and what is on it."""
    if card.face == "number":
        return "#fff", Box(0, 0, _number(deck, card.number, CARD_WIDTH, height - 8)).at(0, 8)
    fill, art = _BACKS.get(card.face, "#fff"), flower(32).svg
    names = [
        card.names[c] for c in ("colour", "guardian", "condition", "city") if card.names.get(c)
    ]
    if isinstance(deck, GuardiansDeck):
        art = ""
        if card.face == "guardian":
            path = SIGNS[[*deck.sets["guardian"]].index(card.names["guardian"]) % len(SIGNS)]
            art = f'<path d="{path}" stroke="{INK}" {_tint(card.names.get("colour", ""))}/>'
        elif city := card.names.get("city"):
            skyline, fill = _skyline(deck, city)
            art = f'<path d="{skyline}" fill="{_PETAL}"/>'
    # The art has the room that the names leave, or else the corner.
    room = height - 17 - _NAME_SIZE * len(names)
    size = min(room, 32)
    drawn = (
        _art(art, size).at((CARD_WIDTH - size) / 2, 12 + (room - size) / 2)
        if size >= 16
        else _art(art, 14).at(CARD_WIDTH - 17, 2)
    )
    return fill, drawn + _names(names, height - 5, INK if card.face == "guardian" else "#fff")


def _outline(width: float, height: float, fill: str) -> str:
    return (
        f'<rect x=".5" y=".5" width="{width - 1:g}" height="{height - 1:g}" rx="5" fill="{fill}" '
        f'stroke="{INK}" stroke-width=".8"/>'
    )


def small_card(deck: Deck, number: int) -> Box:
    """A Flower card that is in no place. With no number, it lies face down."""
    width, height = 34, 40
    if number:
        return Box(
            width, height, _outline(width, height, "#fff") + _number(deck, number, width, height)
        )
    return Box(width, height, _outline(width, height, _BACKS["flower"]) + flower(22).at(6, 9))


def _card(layout: Layout, card: Card, height: float) -> Box:
    if not card.place:
        return small_card(layout.deck, card.number)
    fill, face = _face(layout.deck, card, height)
    svg = _outline(CARD_WIDTH, height, fill) + face
    if card.place != "secret":
        ink = INK if fill == "#fff" else "#fff"
        svg += _line(card.place, 4, 11.5, 9.5, f'font-weight="bold" fill="{ink}"')
    if card.place in layout.marked:
        svg += f'<circle cx="{CARD_WIDTH - 8}" cy="8" r="6.5" fill="#fff" stroke="{INK}"/>'
        svg += _line("?", CARD_WIDTH - 8, 11.8, 10.5, 'text-anchor="middle" font-weight="bold"')
    return Box(CARD_WIDTH, height, f'<g class="card {card.face}">{svg}</g>')


def table(layout: Layout, width: float, card_height: float) -> Box:
    """Every pile under its title. The cards are taller than asked if their names need it."""
    most_names = max(len(card.names) for pile in layout.piles for card in pile.cards)
    card_height = max(card_height, 22 + _NAME_SIZE * most_names)

    def pile(pile: Pile) -> Box:
        cards = flowed((_card(layout, card, card_height) for card in pile.cards), width, 3)
        return stacked([text(pile.title, max(cards.width, 100), 10, SOFT, bold=True), cards], 1)

    return flowed(map(pile, layout.piles), width, 12, 7)._replace(width=width)
