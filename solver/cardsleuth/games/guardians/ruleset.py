"""Secret Guardians, as the catalogue lists it."""

from cardsleuth.games.guardians.deck import HEADER, built_in, deck_of, faults
from cardsleuth.games.guardians.review import GuardiansReviewer
from cardsleuth.games.guardians.solution import solution_of
from cardsleuth.games.guardians.view import view_of
from cardsleuth.games.guardians.voice import GuardiansVoice
from cardsleuth.games.ruleset import Ruleset

GUARDIANS_RULESET = Ruleset(
    HEADER, built_in, deck_of, faults, view_of, solution_of, GuardiansVoice, GuardiansReviewer
)
