"""The Secret Flower, as the catalogue lists it. What `solve` does not need loads late."""

from cardsleuth.engines.choice import Engine, possible
from cardsleuth.engines.tally import Tally
from cardsleuth.explain.voice import Voice
from cardsleuth.games.flower.deck import DECKS, HEADER, deck_of, faults
from cardsleuth.games.flower.rules import SECRET
from cardsleuth.games.flower.solution import FlowerSolution
from cardsleuth.games.flower.view import FlowerView, view_of
from cardsleuth.games.review import Reviewer
from cardsleuth.games.ruleset import Ruleset
from cardsleuth.reading.record import Record


def _solution_of(view: FlowerView, engine: Engine, tally: Tally) -> FlowerSolution:
    public = tally.possible if view.public is view else possible(engine, view.public.position)
    hidden = {name: tally.slots[slot] for name, slot in view.slots.items() if slot != SECRET}
    flips = view.legal_flips(public)
    return FlowerSolution(view, engine, tally.worlds, tally.slots[SECRET], hidden, flips)


def _voice_of(view: FlowerView) -> Voice:
    from cardsleuth.games.flower.voice import FlowerVoice

    return FlowerVoice(view)


def _reviewer(record: Record, seat: str | None) -> Reviewer:
    from cardsleuth.games.flower.review import FlowerReviewer

    return FlowerReviewer(record, seat)


FLOWER = Ruleset(HEADER, DECKS, deck_of, faults, view_of, _solution_of, _voice_of, _reviewer)
