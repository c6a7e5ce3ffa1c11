"""The engines, held against each other."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from cardsleuth.api.arguments import expect
from cardsleuth.api.consistency import working_on
from cardsleuth.cards import CardSet, members
from cardsleuth.engines.choice import ENGINES, Engine, Progress, possible, tally
from cardsleuth.errors import LimitError
from cardsleuth.flower.solution import legal_flips
from cardsleuth.flower.view import FlowerView
from cardsleuth.view import View, json_heading

QUICK_WORLDS = 100_000


@dataclass(frozen=True)
class EngineCheck:
    """One check: what each engine that ran gave, and why each other did not run."""

    name: str
    results: dict[str, Any]
    skipped: dict[str, str]

    @property
    def ran(self) -> bool:
        return len(self.results) > 1

    @property
    def agree(self) -> bool | None:
        """None if fewer than two engines ran."""
        first, *others = self.results.values() or [None]
        return all(other == first for other in others) if others else None


@dataclass(frozen=True)
class Verification:
    view: View
    checks: tuple[EngineCheck, ...]

    @property
    def agree(self) -> bool:
        return all(check.agree for check in self.checks if check.ran)

    def to_json(self) -> dict[str, Any]:
        """The object that `verify --json` prints."""
        checks = [
            {"name": c.name, "agree": c.agree, "results": c.results, "skipped": c.skipped}
            for c in self.checks
        ]
        return json_heading(self.view) | {"agree": self.agree, "checks": checks}


def verify(
    view: View, *, max_worlds: int = QUICK_WORLDS, progress: Progress | None = None
) -> Verification:
    """Compares possible cards and flips at any size, and counts up to `max_worlds`."""
    expect(view, View, "view")
    with working_on(view):
        checks = tuple(_checks(view, max_worlds, progress))
        if not any(check.ran for check in checks):
            raise LimitError("Only one engine can settle this position. Note more of the cards.")
    return Verification(view, checks)


def _checks(view: View, max_worlds: int, progress: Progress | None) -> Iterator[EngineCheck]:
    found: dict[Engine, list[CardSet]] = {}

    def cards(engine: Engine) -> dict[str, list[int | str]]:
        sets = found[engine] = possible(engine, view._position)
        return {name: [*map(view._card, members(sets[s]))] for name, s in view._slots.items()}

    def counts(engine: Engine) -> dict[str, Any]:
        result = tally(engine, view._position, [*view._questions.values()], max_worlds, progress)
        places = {
            name: {str(view._card(card)): n for card, n in result.slots[slot].items()}
            for name, slot in view._slots.items()
        }
        topics: dict[str, dict[str, int]] = {}
        for (topic, name), holds in zip(view._questions, result.holds, strict=True):
            topics.setdefault(topic, {})[name] = holds
        return {"worlds": result.worlds, "cards": places, **topics}

    yield _compare("possible cards", cards)
    if isinstance(view, FlowerView):

        def public(engine: Engine) -> Sequence[CardSet]:
            known = found.get(engine) if view.public is view else None
            return known or possible(engine, view.public._position)

        yield _compare("flips", lambda engine: legal_flips(view, public(engine)))
    yield _compare("counts", counts)


def _compare(name: str, ask: Callable[[Engine], Any]) -> EngineCheck:
    comparison = EngineCheck(name, {}, {})
    for engine in ENGINES:
        try:
            comparison.results[engine] = ask(engine)
        except LimitError as limit:
            # Its first sentence is the cause; the rest is advice for `solve`.
            comparison.skipped[engine] = limit.text.partition(". ")[0] + "."
    return comparison
