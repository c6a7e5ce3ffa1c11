"""Points as sentences. The games' own words come from their `Voice`."""

import re
from collections.abc import Iterable, Sequence

from cardsleuth.explain import techniques as t
from cardsleuth.explain.outline import Point
from cardsleuth.explain.voice import Voice
from cardsleuth.model.cards import CardSet, highest, lowest, union
from cardsleuth.model.clues import CONDITIONS, Out, Within
from cardsleuth.model.phrases import listed

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ASKS = ("four of one colour", "four different colours", "two pairs of colours")


def _cite(noun: str, numbers: Iterable[int]) -> str:
    unique = sorted(set(numbers))
    return f" ({noun}{'s' * (len(unique) > 1)} {', '.join(map(str, unique))})" if unique else ""


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


class Wording:
    def __init__(self, voice: Voice) -> None:
        self.voice = voice
        self.deck = voice.view.position.cards

    def sentence(self, point: Point, shown: CardSet) -> str:
        """`shown` is what to conclude: the point's cards, or just what was asked."""
        use, place = point.uses[0], self.voice.place(point.slot)
        if point.opens:
            text = f"Suppose that {place} is {self.voice.cards(point.after)}."
        elif isinstance(use, t.Misdealt):
            outs = [clue for clue in use.clues if isinstance(clue, Out)]
            text = f"{self.voice.misdealt(outs)}{self._lines(point)}. That cannot be."
        elif isinstance(use, t.Answered):
            text = self._answered(point, shown)
        else:
            text = self._reason(point) + self._conclusion(point, shown)
        return text[0].upper() + text[1:] if text.startswith("the ") else text

    def sightings(self, points: Sequence[Point]) -> str:
        """Several slots, each read straight from its lines."""
        return "From the record: " + "; ".join(map(self._told, points)) + "."

    def _told(self, point: Point) -> str:
        clues = sorted((c for use in point.uses for c in use.clues), key=lambda clue: clue.line)
        facts = (f"{self.voice.told(c)} (line {c.line})" for c in clues if isinstance(c, Within))
        return f"{self.voice.place(point.slot)} {listed(facts)}"

    def _answered(self, point: Point, shown: CardSet) -> str:
        told, cards = self._told(point), self.voice.cards(shown)
        if point.slot in point.rests_on:
            return told + self._conclusion(point, shown)
        if not shown:
            return f"{told}, but no card fits that."
        plain = len(point.uses) == 1 and re.search(
            rf"(is|as|showed) {re.escape(cards)} (\(|at )", told
        )
        return f"{told}." if plain else f"{told}, so it is {cards}."

    def _conclusion(self, point: Point, shown: CardSet) -> str:
        place, cards = self.voice.place(point.slot), self.voice.cards
        earlier = self._steps(point, [point.slot])
        if not shown:
            if isinstance(point.uses[0], t.Supposed):
                return f". But {place} could be nothing else{earlier}, so it has no card left."
            if isinstance(point.uses[0], t.LoneYes):
                return f". Nor was it for {place}, which is {cards(point.before)}{earlier}: a dead end."
            if not earlier:
                return f". That leaves no card for {place}."
            return f". But {place} is {cards(point.before)}{earlier}, so it has no card left."
        gone = point.before & ~shown
        if not earlier:
            return f", so {place} is {cards(shown)}."
        if isinstance(point.uses[0], t.Supposed):
            return f", so {place} is not {cards(gone)}. It is {cards(shown)}{earlier}."
        return f". So, with step {point.rests_on[point.slot].number}, {place} is {cards(shown)}."

    def _steps(self, point: Point, slots: Iterable[int]) -> str:
        return _cite("step", (point.rests_on[s].number for s in slots if s in point.rests_on))

    def _lines(self, point: Point) -> str:
        return _cite("line", (clue.line for use in point.uses for clue in use.clues))

    def _places(self, slots: Iterable[int], line: int = 0, last: str = "and") -> str:
        voice = self.voice
        names = (voice.place_then(slot, line) if line else voice.place(slot) for slot in slots)
        return listed(sorted(names, key=lambda name: (name[0], len(name.split()[0]), name)), last)

    def _reason(self, point: Point) -> str:
        use, voice = point.uses[0], self.voice
        place, steps = voice.place(point.slot), self._steps(point, use.reads)
        match use:
            case t.SeenElsewhere():
                return self._seen(point)
            case t.Taken():
                others = [other.reads[0] for other in point.uses]
                return listed(
                    f"{voice.place(o)} is {voice.cards(point.seen[o])}{self._steps(point, [o])}"
                    for o in others
                )
            case t.RowOrder():
                other = point.seen[use.reads[0]]
                way, bound = (
                    ("higher", f"least {lowest(other)}")
                    if use.higher
                    else ("lower", f"most {highest(other)}")
                )
                limit = voice.cards(other) if other.bit_count() == 1 else f"at {bound}"
                return f"{place} is {way} than {voice.place(use.reads[0])}, which is {limit}{steps}"
            case t.NowhereElse():
                return self._nowhere_else(point, use)
            case t.LoneYes():
                clue = use.clues[0]
                held = self._places((*use.reads, use.slot), clue.line)
                heard = f"On line {clue.line}, {voice.heard(clue)}, with {held} facing out"
                if not use.reads:
                    return heard
                rest = self._places(use.reads, last="or")
                return f"{heard}. It was not for {rest}{steps}" + (
                    f": that leaves {place}" if point.after else ""
                )
            case t.Outcome():
                return self._outcome(point, use)
            case t.Shared():
                shared = union(point.seen[other] for other in use.reads)
                return (
                    f"{self._places(use.reads)} can only be {voice.cards(shared)}{steps}: "
                    f"{_number(len(use.reads))} {voice.place_noun}s use up those "
                    f"{_number(shared.bit_count())} cards"
                )
        assert point.opening is not None
        assert point.dead_end is not None
        return f"What step {point.opening.number} supposed came to a dead end in step {point.dead_end.number}"

    def _seen(self, point: Point) -> str:
        voice = self.voice
        clues = [clue for use in point.uses for clue in use.clues]
        parts = [
            f"{voice.place(clue.slot)} {voice.told(clue)} (line {clue.line})"
            for clue in clues
            if isinstance(clue, Within)
        ]
        if outs := [clue for clue in clues if isinstance(clue, Out)]:
            gone = voice.gone(outs, union(out.cards for out in outs) & point.before)
            parts.insert(0, gone + _cite("line", (out.line for out in outs)))
        return ", and ".join(filter(None, (parts[0], listed(parts[1:])))) if outs else listed(parts)

    def _nowhere_else(self, point: Point, use: t.NowhereElse) -> str:
        voice, cards = self.voice, self.voice.cards(use.cards, "and")
        steps, count = self._steps(point, use.reads), use.cards.bit_count()
        here = self._places((s for s in range(len(point.seen)) if s not in use.reads), last="or")
        if use.clues:
            start = (
                f"Every Question card is known{self._lines(point)}, so {cards} must lie face down"
            )
        else:
            start = f"{voice.introduced(use.cards)} must be somewhere"
        if count == 1:
            return f"{start}. No {voice.place_noun} but {here} can hold it{steps}"
        return (
            f"{start}. They can only be at {here}{steps}: {_number(count)} cards fill those "
            f"{_number(count)} {voice.place_noun}s"
        )

    def _outcome(self, point: Point, use: t.Outcome) -> str:
        voice, clue = self.voice, use.declared
        showing = point.seen[clue.declared]
        asks = [_ASKS[n] for n in range(len(CONDITIONS)) if clue.conditions[n] & showing]
        colours = (
            f"{voice.place(other)} is "
            + voice.cards(union(c for c in clue.colours if c & point.seen[other]))
            for other in use.reads
        )
        gone = voice.cards(point.before & ~point.after)
        return (
            f"On line {clue.line}, {voice.heard(clue)}, holding {self._places(clue.slots, clue.line)}. "
            f"The card asked for {listed(asks, 'or')}; {listed(colours)}{self._steps(point, use.reads)}. "
            f"Had {voice.place(use.slot)} been {gone}, it would have {'failed' if clue.met else 'won'}"
        )
