"""The Secret Flower, as the catalogue lists it."""

from cardsleuth.games.flower.deck import HEADER, built_in, deck_of, faults
from cardsleuth.games.flower.review import FlowerReviewer
from cardsleuth.games.flower.solution import solution_of
from cardsleuth.games.flower.view import view_of
from cardsleuth.games.flower.voice import FlowerVoice
from cardsleuth.games.ruleset import Ruleset

FLOWER = Ruleset(
    HEADER, built_in, deck_of, faults, view_of, solution_of, FlowerVoice, FlowerReviewer
)
