"""An argument, laid out as points and worded. The games' own words come from their `Voice`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from cardsleuth.explain import joint_techniques as joint
from cardsleuth.explain import techniques as t
from cardsleuth.explain.techniques import Answered, SeenElsewhere, Supposed, Taken, Use
from cardsleuth.explain.voice import Voice
from cardsleuth.model.cards import CardSet, highest, lowest, union
from cardsleuth.model.phrases import capitalised, listed, ordinal
from cardsleuth.model.position import (
    CONDITIONS,
    DENIED,
    SUPPOSED,
    Claimed,
    Clue,
    Declared,
    Out,
    Some,
    Within,
)

# An argument, laid out for reading: each point just before its use, and like points joined.


@dataclass(eq=False)
class Point:
    """Uses of one technique on one slot, which take its cards from `before` to `after`.

    `rests_on` gives, for this slot and each one read, the point that last narrowed it. A supposition
    is two points: one that `opens` it, and one that closes it and names that and the `dead_end`.
    """

    uses: list[Use]
    before: CardSet
    after: CardSet
    seen: Sequence[CardSet]
    rests_on: dict[int, "Point"]
    depth: int
    opens: bool = False
    opening: "Point | None" = None
    dead_end: "Point | None" = None
    number: int = field(default=0, repr=False)

    @property
    def slot(self) -> int:
        return self.uses[0].slot

    @property
    def premises(self) -> list["Point"]:
        return [*self.rests_on.values(), *filter(None, (self.opening, self.dead_end))]


def outline(uses: Sequence[Use], start: Sequence[CardSet]) -> list[Point]:
    if not uses:
        return []
    last: dict[int, Point] = {}
    end, done = _link(uses, list(start), last, 0), set[Point]()
    # An argument for several slots has several ends.
    used = {
        premise
        for point in last.values()
        for premise in _in_order(point, set())
        if premise is not point
    }
    ends = [point for point in last.values() if point not in used and point is not end]
    points = [point for root in (*ends, end) for point in _in_order(root, done)]
    return _joined(points)


def _link(uses: Sequence[Use], domains: list[CardSet], last: dict[int, Point], depth: int) -> Point:
    """The argument's last point."""
    for use in uses:
        slot, seen = use.slot, domains[:]
        reads = (slot,) if isinstance(use, Supposed) else (*use.reads, slot)
        rests_on = {other: last[other] for other in reads if other in last}
        point = Point([use], seen[slot], seen[slot] & use.keep(seen), seen, rests_on, depth)
        if isinstance(use, Supposed):
            cards = seen[slot] & use.cards
            point.opening = Point([use], seen[slot], cards, seen, rests_on, depth + 1, opens=True)
            supposed = [*seen[:slot], cards, *seen[slot + 1 :]]
            point.dead_end = _link(use.argument, supposed, last | {slot: point.opening}, depth + 1)
        domains[slot], last[slot] = point.after, point
    return point


def _in_order(point: Point, done: set[Point]) -> Iterator[Point]:
    if point in done:
        return
    done.add(point)
    if point.dead_end:
        # What the supposition borrows from outside is said before it opens.
        for outer in _borrowed(point.dead_end, point.depth, set()):
            yield from _in_order(outer, done)
    for premise in point.premises:
        yield from _in_order(premise, done)
    yield point


def _borrowed(point: Point, depth: int, visited: set[Point]) -> Iterator[Point]:
    if point.depth <= depth:
        yield point
    elif point not in visited:
        visited.add(point)
        for premise in point.premises:
            yield from _borrowed(premise, depth, visited)


def _joined(points: list[Point]) -> list[Point]:
    """Joins a point to the one before it on its slot, if nothing else needs that one."""
    users: dict[Point, int] = {}
    for premise in (premise for point in points for premise in point.premises):
        users[premise] = users.get(premise, 0) + 1
    absorbed = set()
    for point in points:
        earlier, kind = point.rests_on.get(point.slot), type(point.uses[0])
        if (
            earlier
            and kind in (Answered, SeenElsewhere, Taken)
            and (type(earlier.uses[0]), earlier.depth, users[earlier]) == (kind, point.depth, 1)
        ):
            del point.rests_on[point.slot]
            point.uses, point.before = earlier.uses + point.uses, earlier.before
            point.rests_on = earlier.rests_on | point.rests_on
            absorbed.add(earlier)
    return [point for point in points if point not in absorbed]


# Points as sentences. The games' own words come from their `Voice`.

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NAMING_THEIR_CARD = (t.NowhereElse, joint.LoneYes, joint.Outcome, joint.Related)
_ASKS = ("four of one colour", "four different colours", "two pairs of colours")


def _cite(noun: str, numbers: Iterable[int]) -> str:
    unique = sorted(set(numbers))
    return f" ({noun}{'s' * (len(unique) > 1)} {', '.join(map(str, unique))})" if unique else ""


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


class Wording:
    """In a proof that supposes the denial of a claim, `denial_step` does so, in the words `denied`."""

    def __init__(self, voice: Voice, denial_step: int = 0, denied: str = "") -> None:
        self.voice, self.denial_step, self._denied = voice, denial_step, denied

    def sentence(self, point: Point, shown: CardSet, asked: str = "") -> str:
        """`shown` is what to conclude: the point's cards, or just what was `asked`."""
        use, place = point.uses[0], self.voice.place(point.slot)
        if point.opens:
            text = f"Suppose that {place} is {self.voice.cards(point.after)}."
        elif isinstance(use, t.Misdealt):
            outs = [clue for clue in use.clues if isinstance(clue, Out)]
            text = f"{self.voice.misdealt(outs)}{self._lines(point)}. That cannot be."
        elif isinstance(use, joint.Clash):
            together = " together" if use.clues[1:] else ""
            text = f"{self._side_by_side(use, use.clues)}. That cannot be{together}."
        elif isinstance(use, t.Answered):
            text = self._answered(point, shown, asked)
        else:
            text = self._reason(point) + self._conclusion(point, shown, asked)
        return capitalised(text)

    def together(self, points: Sequence[Point]) -> str:
        """Several slots, each read straight from its lines, or all losing the same cards."""
        if isinstance(points[0].uses[0], t.Answered):
            told = (self._told(point, again=point is not points[0]) for point in points)
            return f"From the record: {'; '.join(told)}."
        places = self.voice.several(point.slot for point in points)
        gone = self.voice.named(points[0].before & ~points[0].after, "and")
        return capitalised(f"{self._seen(points[0])}, which rules out {gone} for {places}.")

    def read_off(self, points: Sequence[Point], claim: str) -> str:
        if not points:
            return f"Whatever the cards are, {claim}."
        steps = sorted({point.number for point in points})
        return f"So, by {'steps' if steps[1:] else 'step'} {listed(steps)}, {claim}."

    def entailed(self, use: joint.Clash, claim: str) -> str:
        """A claim whose denial clashes with these clues."""
        given = self._side_by_side(use, [clue for clue in use.clues if clue.line != DENIED])
        return capitalised(f"{given or 'no card lies in two places'}, so {claim}.")

    def denial(self, dead_end: int, claim: str) -> tuple[str, str]:
        """The steps that open and close it."""
        ending = f"What step {self.denial_step} supposed came to a dead end in step {dead_end}"
        return f"Suppose instead that {self._denied}.", f"{ending}, so {claim}."

    def _side_by_side(self, use: joint.Clash, clues: Sequence[Clue]) -> str:
        rising = ["a row rises from left to right"] if use.by_order else []
        return ", and ".join([*map(self._recalled, clues), *rising])

    def _recalled(self, clue: Clue) -> str:
        """A clue about several slots, with where it comes from."""
        if isinstance(clue, Claimed):
            words = self._denied if clue.line == DENIED else clue.words
            return words + self._source([clue]) + self.voice.moved_since(clue)
        assert isinstance(clue, Some | Declared)
        cards = self.voice.as_on(clue.line, clue.slots)
        return f"{self.voice.heard(clue)} for {cards}{self._source([clue])}"

    def _source(self, clues: Iterable[Clue]) -> str:
        lines = {clue.line for clue in clues}
        others = {SUPPOSED: " (supposed)", DENIED: f" (step {self.denial_step})"}
        noted = lines - others.keys()
        cited = f" ({self.voice.view.cited(noted, ', ')})" if noted else ""
        return cited + "".join(text for line, text in others.items() if line in lines)

    def _told(self, point: Point, *, again: bool = False) -> str:
        clues = sorted((c for use in point.uses for c in use.clues), key=lambda clue: clue.line)
        facts = (self.voice.told(c) + self._source([c]) for c in clues if isinstance(c, Within))
        return f"{self.voice.place(point.slot, again=again)} {listed(facts)}"

    def _answered(self, point: Point, shown: CardSet, asked: str) -> str:
        told, clues = self._told(point), point.uses[0].clues
        if point.slot in point.rests_on:
            return told + self._conclusion(point, shown, asked)
        if not shown:
            return f"{told}, but no card fits that."
        cards = self.voice.cards(shown)
        if asked:
            is_said = told == asked + self._source(clues)
            return f"{told}." if is_said else f"{told}, so {self._shortly(point, asked)}."
        # 'Is odd' says it all, where 'is red' leaves the reader to look the cards up.
        spelt_out = re.search(rf"(is|as|showed) ({re.escape(cards)}|odd|even) (\(|as )", told)
        return f"{told}." if spelt_out and not point.uses[1:] else f"{told}, so it is {cards}."

    def _subject(self, point: Point) -> str:
        """The card that a step concludes about, as briefly as its reason allows."""
        use = point.uses[0]
        if isinstance(use, t.Answered):
            return "it"
        if isinstance(use, t.RowOrder):
            return self._in_its_row(point.slot)
        return self.voice.place(point.slot, again=isinstance(use, _NAMING_THEIR_CARD))

    def _in_its_row(self, slot: int) -> str:
        return f"the {ordinal(int(self.voice.places[slot][1:]))}"

    def _shortly(self, point: Point, asked: str) -> str:
        start = f"{self.voice.place(point.slot)} is "
        is_plain = asked.startswith(start) and " is " not in asked.removeprefix(start)
        return f"it is {asked.removeprefix(start)}" if is_plain else asked

    def _conclusion(self, point: Point, shown: CardSet, asked: str) -> str:
        place, cards = self._subject(point), self.voice.cards
        earlier = self._steps(point, [point.slot])
        if not shown:
            if isinstance(point.uses[0], t.Supposed):
                return f". But {place} could be nothing else{earlier}, so it has no card left."
            if isinstance(point.uses[0], joint.LoneYes):
                return f". Nor was it for {place}, which is {cards(point.before)}{earlier}: a dead end."
            if not earlier:
                return f". That leaves no card for {place}."
            return f". But {place} is {cards(point.before)}{earlier}, so it has no card left."
        gone, now = self.voice.named(point.before & ~shown), asked or f"{place} is {cards(shown)}"
        if not earlier:
            return f", so {now.replace(' is anything but ', ' is not ')}."
        step = point.rests_on[point.slot].number
        if isinstance(point.uses[0], t.Supposed):
            return f", so {place} is not {gone}. So, with step {step}, {self._shortly(point, now)}."
        return f". So, with step {step}, {now}."

    def _steps(self, point: Point, slots: Iterable[int]) -> str:
        return _cite("step", (point.rests_on[s].number for s in slots if s in point.rests_on))

    def _lines(self, point: Point) -> str:
        return self._source(clue for use in point.uses for clue in use.clues)

    def _reason(self, point: Point) -> str:
        use, voice = point.uses[0], self.voice
        place, steps = voice.place(point.slot), self._steps(point, use.reads)
        match use:
            case t.SeenElsewhere():
                return self._seen(point)
            case t.Taken():
                others = [other.reads[0] for other in point.uses]
                if many := self._elsewhere([point.seen[other] for other in others]):
                    return many + self._steps(point, others)
                return listed(self._known(point, s, again=s != others[0]) for s in others)
            case t.RowOrder():
                other = point.seen[use.reads[0]]
                way, bound = (
                    ("higher", f"least {lowest(other)}")
                    if use.higher
                    else ("lower", f"most {highest(other)}")
                )
                limit = voice.cards(other) if other.bit_count() == 1 else f"at {bound}"
                neighbour = self._in_its_row(use.reads[0])
                return f"{place} is {way} than {neighbour}, which is {limit}{steps}"
            case t.NowhereElse():
                return self._nowhere_else(point, use)
            case joint.LoneYes():
                clue = use.clues[0]
                held = voice.as_on(clue.line, (*use.reads, use.slot))
                heard = f"On {voice.view.cited([clue.line])}, {voice.heard(clue)}, with {held} facing out"
                if not use.reads:
                    return heard
                rest = voice.several(use.reads, "or", again=True)
                return f"{heard}. It was not for {rest}{steps}" + (
                    f": that leaves {voice.place(point.slot, again=True)}" if point.after else ""
                )
            case joint.Outcome():
                return self._outcome(point, use)
            case joint.Related():
                known = (
                    self._known(point, s, again=True) for s in use.reads if s in point.rests_on
                )
                return listed([*map(self._recalled, use.clues), *known])
            case joint.Counted():
                return self._counted(point, use)
            case t.Shared():
                shared = union(point.seen[other] for other in use.reads)
                return (
                    f"{voice.several(use.reads)} can only be {voice.cards(shared)}{steps}: "
                    f"{_number(len(use.reads))} places use up those "
                    f"{_number(shared.bit_count())} cards"
                )
        assert point.opening is not None
        assert point.dead_end is not None
        return f"What step {point.opening.number} supposed came to a dead end in step {point.dead_end.number}"

    def _known(self, point: Point, slot: int, *, again: bool = False) -> str:
        place, cards = self.voice.place(slot, again=again), self.voice.cards(point.seen[slot])
        return f"{place} is {cards}{self._steps(point, [slot])}"

    def _counted(self, point: Point, use: joint.Counted) -> str:
        needs = "; ".join(
            self._recalled(need.clue) if need.clue else self._known(point, need.slots[0])
            for need in use.needs
        )
        left = use.cards & union(point.seen[slot] for slot in use.reads)
        heard = (slot for need in use.needs if need.clue for slot in need.slots)
        steps = self._steps(point, heard)
        if left.bit_count() == 1:
            return f"{needs}. That accounts for {self.voice.named(left)}{steps}"
        cards = f"all {_number(left.bit_count())}" if left.bit_count() > 2 else "both"
        apart = "No card serves twice, so that" if use.needs[1:] else "That"
        return f"{needs}. {apart} takes {cards} of {self.voice.named(left, 'and')}{steps}"

    def _seen(self, point: Point) -> str:
        voice = self.voice
        clues = [clue for use in point.uses for clue in use.clues]
        seen = [clue for clue in clues if isinstance(clue, Within)]
        parts = [
            f"{voice.place(clue.slot, again=at > 0)} {voice.told(clue)}{self._source([clue])}"
            for at, clue in enumerate(seen)
        ]
        if many := self._elsewhere([clue.cards for clue in seen]):
            parts = [many + self._source(seen)]
        if outs := [clue for clue in clues if isinstance(clue, Out)]:
            gone = voice.gone(outs, union(out.cards for out in outs) & point.before)
            parts.insert(0, gone + self._source(outs))
        return ", and ".join(filter(None, (parts[0], listed(parts[1:])))) if outs else listed(parts)

    def _elsewhere(self, known: Sequence[CardSet]) -> str:
        """Of more than two known cards it matters only which they are, not whose."""
        are_many = union(known).bit_count() == len(known) > 2
        if are_many and all(cards.bit_count() == 1 for cards in known):
            return f"{self.voice.named(union(known), 'and')} lie in other places"
        return ""

    def _nowhere_else(self, point: Point, use: t.NowhereElse) -> str:
        voice, cards = self.voice, self.voice.named(use.cards, "and")
        steps, count = self._steps(point, use.reads), use.cards.bit_count()
        here = voice.several(use.places, "or")
        if use.clues:
            start = (
                f"Every Question card is known{self._lines(point)}, so {cards} must lie face down"
            )
        else:
            start = f"{voice.introduced(use.cards)} must be somewhere"
        if count == 1:
            return f"{start}. Only {here} can be it{steps}"
        return (
            f"{start}. They can only be {here}{steps}: {_number(count)} cards fill those "
            f"{_number(count)} places"
        )

    def _outcome(self, point: Point, use: joint.Outcome) -> str:
        voice, clue = self.voice, use.declared
        showing = point.seen[clue.declared]
        asks = [_ASKS[n] for n in range(len(CONDITIONS)) if clue.conditions[n] & showing]
        colours = (
            f"{voice.place(other, again=True)} is "
            + voice.cards(union(c for c in clue.colours if c & point.seen[other]))
            for other in use.reads
        )
        gone = voice.named(point.before & ~point.after)
        return (
            f"On {voice.view.cited([clue.line])}, {voice.heard(clue)}, "
            f"holding {voice.as_on(clue.line, clue.slots)}. "
            f"The card asked for {listed(asks, 'or')}; {listed(colours)}{self._steps(point, use.reads)}. "
            f"Had {voice.place(use.slot, again=True)} been {gone}, "
            f"it would have {'failed' if clue.met else 'won'}"
        )
