"""Puzzles for paper: one as an SVG for a column, or many as a booklet in HTML."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count, groupby

from cardsleuth.catalogue import deck_of_game
from cardsleuth.flower.dealer import chosen_deal
from cardsleuth.flower.deck import FlowerDeck
from cardsleuth.guardians.deck import GuardiansDeck
from cardsleuth.model.cards import members
from cardsleuth.model.errors import CardsleuthError, check_number
from cardsleuth.model.phrases import capitalised
from cardsleuth.model.position import CONDITIONS
from cardsleuth.model.proof import TIERS
from cardsleuth.puzzles import drawing
from cardsleuth.puzzles.drawing import ACCENT, SOFT, Box, as_svg, flowed, safe, stacked, text
from cardsleuth.puzzles.layout import Layout
from cardsleuth.puzzles.lessons import LESSONS, deck_for_solvers, rules_of_puzzles
from cardsleuth.puzzles.making import Brief, Maker
from cardsleuth.puzzles.puzzle import Puzzle
from cardsleuth.records.decks import Deck

# By this the command knows a file that it may replace.
_GENERATOR = '<meta name="generator" content="cardsleuth">'
_GAMES = {"flower": "The Secret Flower", "guardians": "Secret Guardians"}

# One puzzle for a column.

COLUMN_WIDTH = 85
_UNITS_A_MM, _MARGIN, _KEY_TITLE = 4, 6, 52


def puzzle_svg(puzzle: Puzzle, *, width: int = COLUMN_WIDTH) -> str:
    """All that a solver needs, and nothing of the answer. `width` is in millimetres.

    Raises ContradictionError or RuleError unless the puzzle has just one answer.
    """
    check_number("width", width, 50, 300)
    layout, inner = Layout(puzzle), width * _UNITS_A_MM - 2 * _MARGIN
    game, deck = _GAMES[layout.deck.game], layout.deck
    rule = Box(inner, 1, f'<rect width="{inner}" height="1" fill="{ACCENT}"/>')
    clues = (
        _beside(text(f"{number}.", 24, 12, bold=True), clue, inner, 12, 22)
        for number, clue in enumerate(layout.clues, 1)
    )
    heading = [
        text(layout.title or game, inner, 18, bold=True),
        text(f"{game}: {layout.tier}" if layout.title else layout.tier.title(), inner, 10, SOFT),
    ]
    small_print = [*rules_of_puzzles(deck), *filter(None, [deck.caveat])]
    key = _flower_key(deck, inner) if isinstance(deck, FlowerDeck) else _cities(layout, inner)
    parts = [
        stacked([*heading, rule], 2),
        text(layout.task, inner, 12, bold=True),
        drawing.table(layout, inner, 58),
        stacked(clues, 3),
        rule,
        text(" ".join(small_print), inner, 9.5, SOFT),
        stacked(key, 4),
    ]
    whole = stacked(parts, 8)
    height = round(whole.height + 2 * _MARGIN)
    svg = (
        f"<title>{safe(layout.title or game)}</title><metadata>{_GENERATOR}</meta></metadata>"
        f'<rect width="100%" height="100%" fill="#fff"/>{whole.at(_MARGIN, _MARGIN)}'
    )
    size = f'width="{width}mm" height="{height / _UNITS_A_MM:g}mm"'
    return as_svg(Box(width * _UNITS_A_MM, height, svg), size) + "\n"


def _beside(label: Box, words: str, width: float, size: float, indent: float) -> Box:
    said = text(words, width - indent, size)
    return Box(indent + said.width, max(said.height, label.height), label.svg + said.at(indent, 0))


def _flower_key(deck: FlowerDeck, width: float) -> Iterator[Box]:
    """The cards of each answer, but for those such as 'odd', which the numbers tell."""
    for question in deck.questions:
        answers = []
        for name, cards in question.answers:
            numbers = members(cards)
            if not _is_plain(name, numbers, len(deck)):
                sign = drawing.sign(deck, question.name, numbers[0], 12)
                named = "" if sign.width and _is_unnamed(name) else f"{name}: "
                words = named + ", ".join(map(str, numbers))
                answers.append(_beside(sign, words, width - _KEY_TITLE, 9.5, sign.width and 14))
        if answers:
            title = text(capitalised(question.name), _KEY_TITLE - 3, 9.5, bold=True)
            said = flowed(answers, width - _KEY_TITLE, 8, 1)
            yield Box(width, max(title.height, said.height), title.svg + said.at(_KEY_TITLE, 0))


def _is_unnamed(answer: str) -> bool:
    return answer.startswith("colour of ")


def _is_plain(answer: str, numbers: list[int], cards: int) -> bool:
    plain = {"odd": range(1, cards + 1, 2), "even": range(2, cards + 1, 2)}
    plain[f"{numbers[0]}-{numbers[-1]}"] = range(numbers[0], numbers[-1] + 1)
    return [*plain.get(answer, ())] == numbers


def _cities(layout: Layout, width: float) -> Iterator[Box]:
    """The fronts that go with each back, with their conditions if a clue may need them."""
    deck = layout.deck
    assert isinstance(deck, GuardiansDeck)
    needed = re.search(
        rf"(?i)condition|declared|({'|'.join(CONDITIONS)}) card", " ".join(layout.clues)
    )
    for city, cards in (deck.sets["city"] or {"": (1 << len(deck.faces)) - 1}).items():
        fronts = (
            f"{face.colour} {face.guardian}"
            + (
                f" ({face.condition})"
                if face.condition and (needed or deck.front(face)[2:])
                else ""
            )
            for face in (deck.faces[card] for card in members(cards))
        )
        sign = drawing.sign(deck, "city" if city else "", members(cards)[0], 12)
        back = f"{city} backs" if city else "The cards"
        yield _beside(sign, f"{back}: {', '.join(fronts)}", width, 9.5, 16)


# The booklet: rules, a worked example, techniques, puzzles, hints and solutions.

_READING = {
    "flower": "A card shows its number, the shape of its colour, and its stem: leaves if it is "
    "herbaceous, and a trunk if it is woody. A colour with no name goes by its shape, or by a card "
    "that has it, as in “the colour of 2”. A player “has” only the cards of their own row.",
    "guardians": "You see the other players' fronts, and only the backs of the cards on the table, "
    "which are t1, t2 and so on. “I” in a clue means you. On the sheet, a box is grey if that card "
    "does not fit what the place shows.",
}
_SHEET = (
    "Each card lies in a place. Places are counted from the left, and the card's corner names its "
    "place in short: a2 is the 2nd card of the player at seat a. White cards are face up, and dark "
    "ones are face down. A question mark shows what to find. The sheet under each puzzle has a line "
    "for every card of the deck, and a column for every place whose card is unknown. Cross out what "
    "a place cannot hold, and ring what it must."
)
_TERMS = {
    "out": ("(is|are) out", "A card that is out is in no row, and is not the Secret Flower."),
    "Question card": (
        "Question cards?|played",
        "Any card that is out. In the game, the players are dealt these as their hands, and one "
        "is played to ask a question.",
    ),
    "Hidden card": ("Hidden", "Any card in a player's row."),
    "record": ("record", "The cards shown and the clues, taken together."),
    "showed": ("showed", "What can be seen of a card: its city if face down, or else its front."),
    "yes and no": (
        "yes|no to",
        "The answer to a guardian is yes if at least one of those cards is that guardian, and no "
        "if none is. In the game, a player names a guardian and hears the answer.",
    ),
    "facing out": ("fac(ing|ed) out", "The cards that a yes or a no is about."),
    "flipped": ("flipped", "Turned round, so that its holder sees the front."),
    "condition": (
        r"declar\w+|conditions?|meets?",
        "Each card has a condition: four cards of the same colour, four different colours, or "
        "two pairs of colours. A declaration of a card is won if the player's four cards meet its "
        "condition, and has failed if not.",
    ),
    "step": ("steps?", "A numbered part of a solution. “With step 3” means with what that found."),
    "technique": ("", "A way to take a step. After the worked example, a page teaches each."),
    "dead end": (
        "dead end",
        "A place with no card left, or a card with no place. What was supposed on the way there "
        "must be false.",
    ),
}
"""By term: how to tell that a booklet uses it, and what it means. Only those in use are taught."""


def booklet_html(title: str, puzzles: Sequence[Puzzle], *, two_a_page: bool = False) -> str:
    """A whole page that needs no other file. The puzzles keep their order.

    Raises ContradictionError or RuleError unless each has just one answer.
    """
    layouts = [*map(Layout, puzzles)]
    decks = {layout.deck.game: layout.deck for layout in layouts}
    examples = [Layout(_example(deck, puzzles)) for deck in decks.values()]
    numbered, each = [*enumerate(layouts, 1)], 2 if two_a_page else 1
    pages = (numbered[first : first + each] for first in range(0, len(layouts), each))
    sections = [
        _cover(title, layouts),
        *(_rules(example, layouts) for example in examples),
        _techniques([*examples, *layouts]),
        *(_page(page, compact=two_a_page) for page in pages),
        _hints(layouts),
        _solutions(numbered),
    ]
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8">{_GENERATOR}'
        f"<title>{safe(title)}</title>\n<style>{_STYLE}</style></head><body>\n"
        + "\n".join(sections)
        + "\n</body></html>\n"
    )


def _example(deck: Deck, puzzles: Sequence[Puzzle]) -> Puzzle:
    """A short puzzle that is not in the booklet; on the built-in deck if this one has none."""
    taken = {puzzle.view.position for puzzle in puzzles}

    def made_with(deck: Deck) -> Puzzle:
        deal = chosen_deal(deck, level=None, players=None, rows=None, hands=None)
        maker = Maker(Brief(deck, deal, seed=0))
        made = (maker.of_tier("easy", number) for number in count(1))
        return next(example for example in made if example.view.position not in taken)

    with suppress(CardsleuthError):
        return made_with(deck.whole())
    return made_with(deck_of_game(deck.game, None))


def _each(tag: str, texts: Iterable[object]) -> str:
    return "".join(f"<{tag}>{safe(words)}</{tag}>" for words in texts)


def _inline(box: Box, kind: str) -> str:
    return as_svg(box, f'class="{kind}"') if box.width else ""


def _cover(title: str, layouts: Sequence[Layout]) -> str:
    stand_in = " Some or all of these cards are a stand-in, not those of the published game."
    return (
        f'<section class="cover">{_inline(drawing.flower(32, ACCENT), "")}<h1>{safe(title)}</h1>'
        "<p>The rules, a worked example and the techniques come first. After the puzzles are the "
        "hints, and then, on pages of their own, the solutions.</p>"
        '<p class="small">The difficulty names the hardest technique needed; it has not been '
        "tested on people. Unofficial: the games belong to their makers."
        f"{stand_in if any(layout.deck.caveat for layout in layouts) else ''}</p></section>"
    )


def _rules(example: Layout, layouts: Sequence[Layout]) -> str:
    game = example.deck.game
    own = [example, *(layout for layout in layouts if layout.deck.game == game)]
    said = " ".join(words for one in own for words in (*one.clues, *(s.text for s in one.steps)))
    said += " ".join(["", *example.deck.table()[0]])
    terms = {
        term: means for term, (use, means) in _TERMS.items() if re.search(rf"\b({use})\b", said)
    }
    is_own = all(deck_for_solvers(one.deck) == deck_for_solvers(example.deck) for one in own)
    note = [] if is_own else ["Not every puzzle has this deck. Each has its own on its sheet."]
    meanings = "".join(f"<tr><th>{term}</th><td>{means}</td></tr>" for term, means in terms.items())
    return (
        f'<section class="rules"><h2>{_GAMES[game]}</h2><h3>The rules</h3>'
        f"<ul>{_each('li', rules_of_puzzles(example.deck))}</ul>"
        f"<h3>Reading a puzzle</h3>{_each('p', [_SHEET, _READING[game]])}"
        f'<h3>Words in the clues and solutions</h3><table class="lessons">{meanings}</table></section>'
        f'<section class="example"><h2>A worked example</h2>{_each("p", note)}'
        f"{_laid_out(example, worked=True)}"
        f'<div class="worked">{_steps(example, named=True)}</div></section>'
    )


def _techniques(layouts: Sequence[Layout]) -> str:
    used = {step.technique: step.tier for layout in layouts for step in layout.steps}
    rows = "".join(
        f'<tr><td class="tier">{tier}</td><th>{safe(name)}</th><td>{safe(lesson)}</td></tr>'
        for tier in TIERS
        for name, lesson in LESSONS.items()
        if used.get(name) == tier
    )
    return (
        "<section><h2>Techniques</h2><p>These solve every puzzle here. A puzzle needs one of its "
        f'own difficulty, and none that is harder.</p><table class="lessons">{rows}</table></section>'
    )


def _heading(number: int, layout: Layout) -> str:
    return safe(f"{number}. {layout.title}" if layout.title else f"Puzzle {number}")


def _page(puzzles: Sequence[tuple[int, Layout]], *, compact: bool) -> str:
    articles = "".join(
        f'<article><h2>{_heading(number, layout)} <span class="tier">{layout.tier}</span></h2>'
        f"{_laid_out(layout, compact=compact)}</article>"
        for number, layout in puzzles
    )
    return f'<section class="{"compact" if compact else ""}">{articles}</section>'


def _laid_out(layout: Layout, *, compact: bool = False, worked: bool = False) -> str:
    table = drawing.table(layout, 790, 48) if compact else drawing.table(layout, 580, 66)
    return (
        f'<p class="task">{safe(layout.task)}</p>{_inline(table, "table")}'
        f'<ol class="clues">{_each("li", layout.clues)}</ol>{_sheet(layout, worked=worked)}'
    )


def _sheet(layout: Layout, *, worked: bool) -> str:
    """The deck's table is also the note sheet: a line for each card, and a column for each place."""
    deck, view = layout.deck, layout.view
    columns, *cells = deck_for_solvers(deck)
    rows = dict(zip(members(view.position.cards), cells, strict=True))
    if isinstance(deck, GuardiansDeck):
        # A solver starts from a card's back, so the cards that it could be stand together.
        columns = ("card", *(column for column in ("city", "condition") if column in deck.columns))
        rows = {
            card: (f"{face.colour} {face.guardian}", *filter(None, (face.city, face.condition)))
            for card, face in sorted(enumerate(deck.faces), key=lambda pair: pair[1].city)
        }

    def cell(card: int, column: str, words: str) -> str:
        sign = _inline(drawing.sign(deck, column, card, 12), "sign")
        return f"<td>{sign}{'' if sign and _is_unnamed(words) else safe(words)}</td>"

    def box(card: int, place: str) -> str:
        if not layout.fitting[place] >> card & 1:
            return '<td class="box unfit"></td>'
        return f'<td class="box">{_mark(layout, place, view.card(card)) if worked else ""}</td>'

    titles = {card.place[:1]: pile.title for pile in layout.piles for card in pile.cards}
    owners = "".join(
        f'<th class="owner" colspan="{len([*places])}">{safe(title)}</th>'
        for title, places in groupby(layout.hidden, lambda place: titles.get(place[0], ""))
    )
    places = "".join(
        f'<th class="box{" goal" if place in layout.puzzle.goal else ""}">{place}</th>'
        for place in layout.hidden
    )
    lines = "".join(
        f"<tr>{''.join(cell(card, *pair) for pair in zip(columns, row, strict=True))}"
        f"{''.join(box(card, place) for place in layout.hidden)}</tr>"
        for card, row in rows.items()
    )
    return (
        f'<table class="sheet"><thead><tr><th colspan="{len(columns)}"></th>{owners}</tr>'
        f"<tr>{_each('th', columns)}{places}</tr></thead><tbody>{lines}</tbody></table>"
    )


def _mark(layout: Layout, place: str, card: int | str) -> str:
    """What a solver who took the solution's steps would have in this box of the note sheet."""
    left = [step.conclusion[place] for step in layout.steps if place in step.conclusion]
    if any(card not in cards for cards in left):
        return "\u00d7"
    return "\u25cb" if [card] in left else ""


def _hints(layouts: Sequence[Layout]) -> str:
    return (
        "<section><h2>Hints</h2>"
        f"<h3>Where to start</h3><ol>{_each('li', (one.start for one in layouts))}</ol>"
        f"<h3>The hard part</h3><ol>{_each('li', (one.hard_part for one in layouts))}</ol></section>"
    )


def _solutions(puzzles: Sequence[tuple[int, Layout]]) -> str:
    solutions = "".join(
        f'<h3>{_heading(number, layout)}</h3><p class="answer">{safe(layout.answer)}</p>{_steps(layout)}'
        for number, layout in puzzles
    )
    return f'<section><h2>Solutions</h2><div class="solutions">{solutions}</div></section>'


def _steps(layout: Layout, *, named: bool = False) -> str:
    items = (
        f'<li style="margin-left: {3 * min(step.depth, 3)}mm">{safe(step.text)}'
        f"{f' <em>({step.technique})</em>' if named else ''}</li>"
        for step in layout.steps
    )
    return f"<ol>{''.join(items)}</ol>"


# Here, and not in a file of its own, since the offline page is sent only Python.
_STYLE = """
@page { margin: 11mm 14mm 13mm; @bottom-center { content: counter(page); font: 9pt Georgia, serif; } }
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body { max-width: 182mm; margin: auto; background: #fff; color: #1d2221; font: 11pt/1.35 Georgia, serif; }
h1, h2, h3, p, li { overflow-wrap: anywhere; }
section + section { break-before: page; }
article, li, tr, .sheet { break-inside: avoid; }
article + article { margin-top: 5mm; }
@media screen { section { margin: 12mm 0; } }
h1 { font-size: 30pt; font-weight: normal; }
h2 { display: flex; gap: 4mm; justify-content: space-between; align-items: baseline; margin: 0; }
h2 { border-bottom: 1.5pt solid #1f5c4a; font-size: 18pt; font-weight: normal; }
h3 { margin: 6mm 0 0; font-size: 12pt; break-after: avoid; }
p, ul, ol { margin: 2mm 0; }
ul, ol { padding-left: 7mm; }
.tier { font: 600 9pt system-ui, sans-serif; letter-spacing: .12em; text-transform: uppercase; }
.tier, .owner { white-space: nowrap; }
.cover { padding: 60mm 24mm 0; text-align: center; }
.cover svg { width: 40mm; }
.small { margin-top: 30mm; font-size: 9pt; }
.task, .answer { font-weight: bold; }
.table { display: block; width: 100%; }
.clues { margin: 4mm 0 0; }
.clues ::marker { font-weight: bold; }
table { width: 100%; margin-top: 3mm; border-collapse: collapse; }
th, td { text-align: left; }
.lessons :is(th, td) { padding: 1.8mm 3mm 1.8mm 0; border-top: .5pt solid #999; vertical-align: baseline; }
.lessons th { width: 42mm; }
.sheet { font: 8.5pt/1.1 system-ui, sans-serif; }
.sheet :is(th, td) { padding: 0 1mm; }
.sheet td { height: 6.4mm; border-bottom: .5pt solid #999; }
.sheet td:first-child { font-weight: 600; }
.sheet tbody tr:nth-child(4n) td, .sheet thead tr:last-child th { border-bottom: 1.2pt solid #555; }
.sheet :is(.box, .owner) { padding: .3mm; border-inline: .5pt solid #999; text-align: center; }
.sheet .owner { max-width: 24mm; overflow: hidden; font-weight: normal; text-overflow: ellipsis; }
.sheet .box { width: 7.6mm; }
.sheet .goal { background: #1d2221; color: #fff; }
.sheet .unfit { background: #ccc; }
.sign { width: 1.15em; margin-right: 1mm; vertical-align: -.2em; }
.compact { font-size: 9pt; line-height: 1.2; }
.compact h2 { font-size: 13pt; }
.compact p { margin: 1mm 0; }
.compact .clues { margin-top: 1.5mm; columns: 2; column-gap: 9mm; }
.compact .sheet { margin-top: 1mm; font-size: 7pt; }
.compact .sheet td { height: 3.4mm; padding-block: 0; }
.example .sheet td { height: 4.6mm; }
.worked, .solutions { columns: 2; column-gap: 8mm; margin-top: 4mm; font-size: 9pt; line-height: 1.3; }
.solutions h3 { margin: 0; font-size: 10.5pt; }
.solutions p { margin: 0; break-after: avoid; }
:is(.worked, .solutions) ol { margin: 0 0 4mm; }
"""
