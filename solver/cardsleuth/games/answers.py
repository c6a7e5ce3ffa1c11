"""Answers to the questions that players ask."""

from dataclasses import dataclass, replace
from typing import Any

from cardsleuth.engines.count import count
from cardsleuth.games.catalogue import solution_of, voice_of
from cardsleuth.games.solution import Solution
from cardsleuth.model.claim import Question
from cardsleuth.reading.view import View, json_heading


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
