"""A puzzle as a solver gets it: its title, its cards, its clues in the author's words, and its solution."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple

from cardsleuth.catalogue import voice_of, working_on
from cardsleuth.explain.hints import hint_along
from cardsleuth.flower import notation as flower
from cardsleuth.flower.view import FlowerView
from cardsleuth.guardians import notation as guardians
from cardsleuth.guardians.deck import ANY, Look
from cardsleuth.guardians.record import sightings
from cardsleuth.guardians.rules import TABLE
from cardsleuth.guardians.view import GuardiansView
from cardsleuth.model.cards import CardSet, lowest, members, union
from cardsleuth.model.claim import Claim
from cardsleuth.model.errors import RuleError
from cardsleuth.model.formulas import CARDS, NO_BOUND, Sum
from cardsleuth.model.phrases import capitalised, listed
from cardsleuth.model.position import Claimed, Out, Within
from cardsleuth.model.proof import Step
from cardsleuth.puzzles.lessons import explained
from cardsleuth.puzzles.making import origin_of
from cardsleuth.puzzles.puzzle import Puzzle, hard_part_of, task
from cardsleuth.records.view import View
from cardsleuth.records.words import after_keyword, tidy

_CITED = re.compile(r"( \()?\b([Ll])ines? (\d+(?:(?:, | and )\d+)*)((?(1)\)))")


class Card(NamedTuple):
    """`number` is a Flower card's. `names` are what a Guardians card shows, by the deck's column."""

    face: Literal["secret", "flower", "number", "city", "guardian"]
    place: str = ""
    number: int = 0
    names: dict[str, str] = {}  # noqa: RUF012 - never changed


class Pile(NamedTuple):
    title: str
    cards: Sequence[Card]


class Setting(NamedTuple):
    """What a game's record comes to: the piles, and by line whatever they do not show.

    `fitting` has the cards that fit what shows at each place. With `moved`, the places to find are
    not those that are drawn.
    """

    piles: Sequence[Pile]
    sentences: dict[int, str]
    fitting: dict[str, CardSet]
    moved: bool = False


class Layout:
    """Raises unless the puzzle has just one answer, so that no other is ever printed."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, view = puzzle, puzzle.view
        self.view, self.deck = view, view.deck
        with working_on(view):
            if not puzzle.answer:
                raise RuleError(
                    "This puzzle has several answers, so it is not printed.",
                    "'cardsleuth puzzle grade' shows the clues that would leave one.",
                    "not_unique",
                )
        self.piles, self._sentences, self.fitting, moved = _setting(view)
        self.title = "" if origin_of(view.record.title) else view.record.title
        self.task = task(puzzle.voice, puzzle.slots)
        if moved:
            self.task = f"The cards are drawn as dealt. {self.task[:-1]} after the last move."
        self.hidden = [p for p in view.places if moved or self.fitting[p].bit_count() > 1]
        self.marked = () if moved else [place for place in puzzle.goal if place in self.hidden]
        supposed = (f"it is supposed that {claim}" for claim in view.supposed)
        self.clues = [_as_sentence(words) for words in (*self._sentences.values(), *supposed)]

    @cached_property
    def _solved(self) -> Puzzle:
        """The same puzzle, with a solution that quotes the clues as printed, and cites their lines."""
        record = replace(self.view.record, out_of_sight=False)
        return Puzzle(replace(quoting(self.view), record=record), " ".join(self.puzzle.goal))

    @cached_property
    def steps(self) -> list[Step]:
        steps = self._solved.proof.steps
        return [replace(step, text=_CITED.sub(self._cited, step.text)) for step in steps]

    def _cited(self, found: re.Match[str]) -> str:
        """Lines become the printed clues' numbers. What the cards show needs no source."""
        opening, letter, lines, closing = found.groups("")
        cited = [*map(int, re.findall(r"\d+", lines))]
        numbers = [n for n, line in enumerate(self._sentences, 1) if line in cited]
        if not numbers:
            return "" if opening else "the cards shown"
        noun = ("Clue" if letter == "L" else "clue") + ("s" if numbers[1:] else "")
        return f"{opening}{noun} {listed(numbers)}{closing}"

    @property
    def tier(self) -> str:
        return self._solved.proof.tier

    @property
    def answer(self) -> str:
        return _as_sentence(self.puzzle.stated(self.puzzle.answer or ()))

    @property
    def start(self) -> str:
        """The first hint, without its conclusion if that would tell of the answer."""
        if not self.steps:
            return "The answer can be read off the page."
        hint = hint_along(self.puzzle.voice, self.steps, 1)
        return " ".join(hint.degrees[1 : -1 if hint.place in self.puzzle.goal else None])

    @property
    def hard_part(self) -> str:
        """It never says what to suppose: that is often every card but the answer."""
        if not (part := hard_part_of(self._solved.proof)):
            return "There is none."
        return f"Try {self.puzzle.pointed_at(part)}."


# Clues in words.

_SYMBOL = re.compile(r"[+*<>=&\u00d7\u2260\u2264\u2265]|\d\s*[-\u2013\u2212]\s*\w|\s[-\u2212]\s")
_RANGE = re.compile(r"\b(\d+)[-\u2013](\d+)\b")
_VERB = re.compile(
    r"(?i)\b(is|are|has|have|got|can|must|hold(ing)?|add|total|equal|differ|belong|meet|show|lie)"
    r"(s|n.?t)?\b"
)
_CODE = re.compile(
    r"(?i)(?:\b(?:card|slot|place|the) |\S+'s )?\b([a-et]\d+)\b|(?<!the )\b(secret)\b(?: flower)?"
)


def written_clues(view: View) -> dict[int, str]:
    """By number, as they are printed, and with the deck's words explained."""
    sentences = _setting(view).sentences
    return {
        number: _as_sentence(explained(sentences[line], view.deck))
        for line, number in view.clue_numbers.items()
    }


def quoting(view: View) -> View:
    """The same view, whose hints and proofs quote each clue as it is printed."""
    sentences = _setting(view).sentences
    clues = tuple(
        replace(clue, words=_as_clause(sentences[clue.line], clue.words))
        if isinstance(clue, Claimed) and clue.line in sentences
        else clue
        for clue in view.position.clues
    )
    return replace(view, position=replace(view.position, clues=clues))


def _setting(view: View) -> Setting:
    assert isinstance(view, FlowerView | GuardiansView)
    return _flower(view) if isinstance(view, FlowerView) else _guardians(view)


def _as_sentence(words: str) -> str:
    return capitalised(words) + ("" if words.endswith((".", "!", "?", "\u3002")) else ".")


def _as_clause(words: str, said_back: str) -> str:
    """To stand within a sentence. The saying-back shows whether the first word is a name."""
    first = re.split(r"\W", words)[0]
    is_name = first == "I" or re.search(rf"\b{re.escape(first)}\b", said_back)
    return (words if is_name else words[0].lower() + words[1:]).rstrip(".!?\u3002")


def _typed(view: View, line: int) -> str:
    return tidy(after_keyword(view.record.lines[line - 1]))


def _is_worded(typed: str) -> bool:
    """Notation has a symbol, as `a1 < b1` does, or no verb, as `a1 odd`."""
    return bool(_VERB.search(typed)) and not _SYMBOL.search(_RANGE.sub("", typed))


def in_words(view: View, typed: str, claim: Claim) -> str:
    """The author's words with each card's name for its code, or else the claim as it was read."""

    def place(code: re.Match[str]) -> str:
        name = (code[1] or code[2]).lower()
        # Beside the author's 'I', a card of that seat cannot be 'your' card.
        is_mine = name[0] == view.name and re.search(r"(?i)\b(I|my)\b", typed)
        return view.called(name) if name in view.slots and not is_mine else code[0]

    if _is_worded(typed):
        return _CODE.sub(place, _RANGE.sub(r"\1 to \2", typed))
    return (isinstance(view, FlowerView) and _total(view, claim)) or claim.words


def _total(view: FlowerView, claim: Claim) -> str:
    """Empty unless the claim says only what some cards add up to."""
    total = claim.formula
    if not isinstance(total, Sum) or total.modulus or " plus " not in claim.words:
        return ""
    if any(worth.values != tuple(CARDS) for _, worth in total.terms) or not total.terms[1:]:
        return ""
    slots = tuple(sorted(slot for slot, _ in total.terms))
    adding = f"{listed(view.called(view.places[slot]) for slot in slots)} add"
    if slots in (rows := view.setup.row_slots):
        seat = view.seats.all[rows.index(slots)]
        adding = f"{seat.called}'s row adds"
    if total.least == total.most:
        return f"{adding} up to {total.least}"
    ends = (("at least", total.least), ("at most", total.most))
    return f"{adding} up to {listed(f'{way} {end}' for way, end in ends if abs(end) < NO_BOUND)}"


# The Secret Flower.


def _flower(view: FlowerView) -> Setting:
    up, sentences, voice = dict[int, int](), dict[int, str](), voice_of(view)
    for entry in view.log.entries:
        line, typed = entry.line, _typed(view, entry.line)
        told = [c for c in view.position.clues if isinstance(c, Within) and c.line == line]
        cards = {clue.slot: lowest(clue.cards) for clue in told if clue.cards.bit_count() == 1}
        match entry.statement:
            case flower.Flip() | flower.Private():
                up |= cards
            case flower.Told() | flower.Stated() if line not in view.clue_numbers:
                up |= cards
            case flower.Stated(claim):
                sentences[line] = in_words(view, typed, claim)
            case flower.Told(slot):
                # Not `view.told`, which spells some answers out as cards: the solver's first step.
                sentences[line] = f"{voice.place(slot)} {voice.told(told[0])}"
            case flower.Ask():
                sentences[line] = view.told(view.record.lines[line - 1], line)
            # The other lines shape the piles, or, like the guesses, would spoil the puzzle.
    fitting = {p: 1 << up[s] if s in up else view.deck.cards for p, s in view.slots.items()}
    return Setting([*_flower_piles(view, up)], sentences, fitting)


def _flower_piles(view: FlowerView, up: dict[int, int]) -> Iterator[Pile]:
    def card(place: str) -> Card:
        if number := up.get(view.slots[place]):
            return Card("number", place, number)
        return Card("secret" if place == "secret" else "flower", place)

    yield Pile("Flower", [card("secret")])
    for row in (row for row in view.table.rows if row.slots):
        title = row.seat.called if row.rising else f"{row.seat.called}, in any order"
        yield Pile(title, [card(slot.name) for slot in row.slots])
    out = members(union(clue.cards for clue in view.position.clues if isinstance(clue, Out)))
    # Without the unseen, a solver would take every card that is not shown to be in some place.
    unseen = [Card("flower")] * (len(view.deck) - len(view.places) - len(out))
    if out or unseen:
        yield Pile("Out", [*(Card("number", number=number) for number in out), *unseen])


# Secret Guardians.


def _guardians(view: GuardiansView) -> Setting:
    """The cards lie as they were dealt, and whatever happened after that is a sentence."""
    entries, deck = view.log.entries, view.deck
    places = entries[0].layout.places() if entries else view.places
    looks, sentences, moved = dict.fromkeys(places, Look()), dict[int, str](), False
    for entry in entries:
        said, typed = entry.statement, _typed(view, entry.line)
        moved |= isinstance(said, guardians.Played | guardians.Missed)
        seen = (
            sightings(said) if isinstance(said, guardians.Dealt) else [*_fronts(view, entry.line)]
        )
        if seen and not moved:
            for place, look in seen:
                # Where fronts are alike, the back that was dealt still tells the cards apart.
                looks[place] = looks[place].and_also(look) if look.cards.bit_count() > 1 else look
        if seen and not moved and entry.line not in view.clue_numbers:
            continue
        if isinstance(said, guardians.Stated):
            sentences[entry.line] = in_words(view, typed, said.claim)
        else:
            sentences[entry.line] = view.told(view.record.lines[entry.line - 1], entry.line)

    def card(place: str) -> Card:
        shown = looks[place].names
        names = {column: n for column in deck.sets for n in shown if n in deck.sets[column]}
        if shown and not names:
            # A card's own id, where the deck has two of one guardian and colour.
            names = deck.faces[lowest(looks[place].cards)]._asdict()
        return Card("guardian" if "guardian" in names else "city", place, names=names)

    piles = []
    for owner in dict.fromkeys(place[0] for place in places):
        title = "Table" if owner == TABLE else view.table.seat(owner).called
        title += " (you)" if owner == view.name else ""
        piles.append(Pile(title, [card(place) for place in places if place[0] == owner]))
    fitting = {place: ANY if moved else looks[place].cards for place in view.places}
    return Setting(piles, sentences, fitting, moved)


def _fronts(view: GuardiansView, line: int) -> Iterator[tuple[str, Look]]:
    """The place and its front, if that is just what the line names."""
    for clue in view.position.clues:
        if isinstance(clue, Within) and clue.line == line and view.turns_up(clue):
            look = Look(view.deck.front(view.deck.faces[lowest(clue.cards)]), clue.cards)
            yield from ((place, look) for place, slot in view.slots.items() if slot == clue.slot)
