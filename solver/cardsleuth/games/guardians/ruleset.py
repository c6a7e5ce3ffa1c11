"""Secret Guardians, as the catalogue lists it. What `solve` does not need loads late."""

from cardsleuth.engines.tally import Tally
from cardsleuth.explain.voice import Voice
from cardsleuth.games.guardians.deck import DECKS, NEEDED, deck_of, faults
from cardsleuth.games.guardians.solution import GuardiansSolution
from cardsleuth.games.guardians.view import GuardiansView, view_of
from cardsleuth.games.review import Reviewer
from cardsleuth.games.ruleset import Ruleset
from cardsleuth.reading.record import Record


def _solution_of(view: GuardiansView, engine: str, tally: Tally) -> GuardiansSolution:
    cards = {
        place: {view.card(card): count for card, count in tally.slots[slot].items()}
        for place, slot in view.slots.items()
    }
    answers: dict[str, dict[str, int]] = {"naming": {}, "conditions": {}, "declaring": {}}
    for (topic, name), count in zip(view.questions, tally.holds, strict=True):
        answers[topic][name] = count
    return GuardiansSolution(view, engine, tally.worlds, cards, *answers.values())


def _voice_of(view: GuardiansView) -> Voice:
    from cardsleuth.games.guardians.voice import GuardiansVoice

    return GuardiansVoice(view)


def _reviewer(record: Record, seat: str | None) -> Reviewer:
    from cardsleuth.games.guardians.review import GuardiansReviewer

    return GuardiansReviewer(record, seat)


GUARDIANS_RULESET = Ruleset(
    NEEDED, DECKS, deck_of, faults, view_of, _solution_of, _voice_of, _reviewer, glance=0.01
)
