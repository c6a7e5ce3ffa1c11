"""The built-in Flower players, in a game whose deal is known. Each uses only what its seat sees."""

from functools import cached_property
from random import Random

from cardsleuth.games.flower.rules import SECRET
from cardsleuth.model.cards import card_set, members
from cardsleuth.strategy.flower.dealt import DealtGame
from cardsleuth.strategy.flower.kernel.board import Board, Knowledge
from cardsleuth.strategy.flower.kernel.game import random_question
from cardsleuth.strategy.flower.search import Search, knowledge_of
from cardsleuth.strategy.flower.thinking import Question
from cardsleuth.strategy.match import FLOWER_BUDGET, Match


class Player:
    """One that slips asks anything, or guesses any card that it cannot see."""

    def __init__(self, match: Match, seat: int, board: Board) -> None:
        self._match, self._seat, self._board = match, seat, board
        self._strategy, self._guessing = match.strategies[seat], match.guessing(seat)

    def question(self, game: DealtGame, seed: int) -> Question:
        hand = game.hand(self._seat)
        if self._strategy == "random" or self._slips(seed):
            return random_question(card_set(hand), len(game.world), seed)
        if self._strategy == "best":
            return self._search.question(
                self._knows(game), self._match.budget or FLOWER_BUDGET, seed
            )
        return game.thinker(self._seat, self._match.reasoning).best_questions(game.deck, hand)[0]

    def guess(self, game: DealtGame, seed: int) -> int:
        if self._slips(seed):
            return Random(seed + 1).choice(
                members(game.public().domains()[SECRET] & ~card_set(game.row(self._seat)))
            )
        if self._guessing == "plan":
            return game.planned_guess(self._seat)
        planned = (
            self._search.planned_guess(self._knows(game)) if self._guessing == "full" else None
        )
        return planned or game.thinker(self._seat, self._match.reasoning).favourites()[0]

    def _slips(self, seed: int) -> bool:
        return bool(self._match.slips) and Random(seed).random() < self._match.slips

    @cached_property
    def _search(self) -> Search:
        return Search(self._board, self._guessing)

    def _knows(self, game: DealtGame) -> Knowledge:
        seat, played = self._seat, card_set(card for card, _ in game.moves)
        row = dict(zip(game.setup.row_slots[seat], game.row(seat), strict=True))
        return knowledge_of(
            seat, len(game.moves), game.public(), played, row, card_set(game.hand(seat))
        )
