"""Checking a claim, answering a question, and giving a hint."""

from dataclasses import dataclass, replace
from typing import Any

from cardsleuth.api.records import claim_given, sentence_given, view_given
from cardsleuth.catalogue import naming_errors, require_world, solution_of, voice_of, working_on
from cardsleuth.engines.count import MAX_WORLDS, Engine, Progress, count
from cardsleuth.explain.hints import MAX_HINTS, Hint, hint_for
from cardsleuth.explain.verdicts import Verdict, reasons, verdict_on
from cardsleuth.model.claim import Question
from cardsleuth.model.errors import check_number
from cardsleuth.records.view import View, json_heading
from cardsleuth.ruleset import Solution

# Answers to the questions that players ask.


@dataclass(frozen=True)
class Answer:
    """What was asked for, and no more: the rest is None. Each table counts `worlds`.

    What a `place` can be is in `cards`, and which question would fix it in `settles`. Where a `card`
    can be is in `places`. `safe` are the places that may be flipped or declared now, of those asked about.
    """

    view: View
    worlds: int
    place: str | None = None
    card: int | str | None = None
    cards: dict[int | str, int] | None = None
    places: dict[str, int] | None = None
    settles: dict[str, int] | None = None
    safe: tuple[str, ...] | None = None

    def to_json(self) -> dict[str, Any]:
        """Returns the object that `ask --json` prints."""
        known = {
            key: value for key, value in vars(self).items() if value is not None and key != "view"
        }
        if self.cards:
            known["cards"] = {str(card): worlds for card, worlds in self.cards.items()}
        if self.safe is not None:
            known |= {"safe": list(self.safe), "may": bool(self.safe)}
        return json_heading(self.view) | known


def answer_to(question: Question, view: View) -> Answer:
    place = next((name for name, slot in view.slots.items() if slot == question.slot), None)
    if question.kind == "may":
        solution: Solution = solution_of(view)
        safe = tuple(name for name in solution.safe if place in (None, name))
        return Answer(view, solution.worlds, place, safe=safe)
    tally = count(view.position)
    answer = Answer(view, tally.worlds, place)
    if question.slot is None:
        places = {
            name: sum(n for card, n in tally.slots[slot].items() if question.cards >> card & 1)
            for name, slot in view.slots.items()
        }
        if question.cards.bit_count() == 1:
            places["out"] = tally.worlds - sum(places.values())
        card = view.card(question.cards.bit_length() - 1) if "out" in places else question.words
        return replace(answer, card=card, places={name: n for name, n in places.items() if n})
    if question.kind == "settles":
        return replace(answer, settles=voice_of(view).settling(question.slot))
    return replace(answer, cards={view.card(c): n for c, n in tally.slots[question.slot].items()})


# Checking a claim, and giving a hint.


def check(
    view: View,
    claim: str,
    *,
    engine: Engine = "count",
    max_worlds: int = MAX_WORLDS,
    progress: Progress | None = None,
) -> Verdict:
    """Returns the verdict on a claim such as `b2 9`, `Ben has no red` or `a1 is a kirin`.

    The other arguments are as for `solve`. Raises ReadError or RuleError for a bad claim,
    LimitError for one that is too long, and otherwise as `solve` does.
    """
    with naming_errors(known := view_given(view)):
        asked = claim_given(known, claim)
        require_world(known)
        return verdict_on(voice_of(known), asked, engine, max_worlds, progress)


def ask(view: View, question: str) -> Answer | Verdict:
    """Returns the answer to a question such as `what can b2 be?`; for a claim or a `why`, the verdict.

    Raises as `check` does.
    """
    with naming_errors(known := view_given(view)):
        asked = sentence_given(known, question)
        require_world(known)
        if isinstance(asked, Question):
            return answer_to(asked, known)
        return verdict_on(voice_of(known), asked)


def reasons_for(view: View) -> dict[str, Verdict]:
    with working_on(known := view_given(view)):
        return reasons(voice_of(known))


def hint(view: View, *, about: str | None = None, number: int = 1) -> Hint:
    """Returns the easiest next deduction, anywhere or `about` one place.

    Each hint's `number` goes on from the one before. Raises ReadError or RuleError for a bad place,
    and otherwise as `solve` does.
    """
    check_number("number", number, 1, MAX_HINTS)
    with working_on(known := view_given(view)):
        return hint_for(voice_of(known), about, number)
