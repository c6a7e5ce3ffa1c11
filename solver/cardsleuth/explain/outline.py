"""An argument, laid out for reading: each point just before its use, and like points joined."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from cardsleuth.explain.techniques import Answered, SeenElsewhere, Supposed, Taken, Use
from cardsleuth.model.cards import CardSet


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
