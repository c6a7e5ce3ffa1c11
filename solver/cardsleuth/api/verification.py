"""The engines, held against each other."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from cardsleuth.api.records import view_given
from cardsleuth.catalogue import working_on
from cardsleuth.engines.count import ENGINES, Engine, Progress, possible, tally
from cardsleuth.flower.view import FlowerView
from cardsleuth.model.cards import CardSet, members
from cardsleuth.model.errors import LimitError
from cardsleuth.records.view import View, json_heading

QUICK_WORLDS = 100_000


@dataclass(frozen=True)
class EngineCheck:
    """One check: what each engine that ran gave, and why each other did not run."""

    name: str
    results: dict[str, Any]
    skipped: dict[str, str]

    @property
    def ran(self) -> bool:
        """Returns whether at least two engines ran."""
        return len(self.results) > 1

    @property
    def agree(self) -> bool | None:
        """Returns whether their results are equal, or None if the check did not run."""
        first, *others = self.results.values() or [None]
        return all(other == first for other in others) if others else None


@dataclass(frozen=True)
class Verification:
    """The `checks` that were tried on a view."""

    view: View
    checks: tuple[EngineCheck, ...]

    @property
    def agree(self) -> bool:
        """Returns whether every check that ran held."""
        return all(check.agree for check in self.checks if check.ran)

    def to_json(self) -> dict[str, Any]:
        """Returns the object that `verify --json` prints."""
        checks = [
            {"name": c.name, "agree": c.agree, "results": c.results, "skipped": c.skipped}
            for c in self.checks
        ]
        return json_heading(self.view) | {"agree": self.agree, "checks": checks}


def verify(
    view: View, *, max_worlds: int = QUICK_WORLDS, progress: Progress | None = None
) -> Verification:
    """Returns how the engines compare on possible cards and flips, and on counts up to `max_worlds`.

    Raises ContradictionError if no world is left, and LimitError if only one engine can run.
    """
    with working_on(known := view_given(view)):
        checks = tuple(_checks(known, max_worlds, progress))
        if not any(check.ran for check in checks):
            raise LimitError(
                "Only one engine can settle this position.",
                "Note more of the cards.",
                "too_little_noted",
            )
    return Verification(known, checks)


def _checks(view: View, max_worlds: int, progress: Progress | None) -> Iterator[EngineCheck]:
    found: dict[Engine, list[CardSet]] = {}

    def cards(engine: Engine) -> dict[str, list[int | str]]:
        sets = found[engine] = possible(engine, view.position)
        return {name: [*map(view.card, members(sets[s]))] for name, s in view.slots.items()}

    def counts(engine: Engine) -> dict[str, Any]:
        result = tally(engine, view.position, [*view.questions.values()], max_worlds, progress)
        places = {
            name: {str(view.card(card)): n for card, n in result.slots[slot].items()}
            for name, slot in view.slots.items()
        }
        topics: dict[str, dict[str, int]] = {}
        for (topic, name), holds in zip(view.questions, result.holds, strict=True):
            topics.setdefault(topic, {})[name] = holds
        return {"worlds": result.worlds, "cards": places, **topics}

    yield _compare("possible cards", cards)
    if isinstance(view, FlowerView):

        def public(engine: Engine) -> Sequence[CardSet]:
            known = found.get(engine) if view.public is view else None
            return known or possible(engine, view.public.position)

        yield _compare("flips", lambda engine: view.legal_flips(public(engine)))
    yield _compare("counts", counts)


def _compare(name: str, ask: Callable[[Engine], Any]) -> EngineCheck:
    comparison = EngineCheck(name, {}, {})
    for engine in ENGINES:
        try:
            comparison.results[engine] = ask(engine)
        except LimitError as limit:
            comparison.skipped[engine] = limit.cause
    return comparison
