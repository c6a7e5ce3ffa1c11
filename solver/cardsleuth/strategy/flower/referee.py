"""Flower games between bots: compiled where they are simple, and otherwise turn by turn."""

from random import Random

import numpy as np

from cardsleuth.games.flower.deck import FlowerDeck
from cardsleuth.games.flower.rules import SECRET
from cardsleuth.model.cards import members
from cardsleuth.reading.seats import LETTERS
from cardsleuth.strategy.flower.dealt import DealtGame
from cardsleuth.strategy.flower.kernel.board import board_of
from cardsleuth.strategy.flower.kernel.game import Games, dealt_games, move_seed, play_games
from cardsleuth.strategy.flower.players import Player
from cardsleuth.strategy.flower.thinking import Question
from cardsleuth.strategy.match import Batch, Bot, Match, ask


def play(match: Match, seed: int, games: range, records: bool, rows: bool = False) -> Batch:
    referee = Referee(match, seed, games)
    setup, played = referee.setup, referee.play()
    right = played.guesses == played.worlds[:, :1]
    counts = right.sum(axis=1)
    batch = Batch((counts >= setup.need).tolist())
    batch.counts["all_right"] = int((counts == setup.players).sum())
    batch.counts["deduced"] = int(((played.certain >= setup.need) & (counts >= setup.need)).sum())
    batch.counts["right_guesses"] = int(counts.sum())
    for letter, times in zip(LETTERS, right.sum(axis=0).tolist(), strict=False):
        batch.counts[f"right_{letter}"] = times
    for index, number in enumerate(games if records or rows else ()):
        game = referee.game(index)
        if records:
            game.note_flips(match.reasoning, match.slips, Random(f"flips {seed} {number}"))
            batch.records.append(game.text(range(setup.players)))
        if rows:
            batch.rows.append(_row(game, number, int(played.certain[index])))
    return batch


def _row(game: DealtGame, number: int, certain: int) -> dict[str, object]:
    outcome = {
        "won": game.right >= game.setup.need,
        "right_guesses": game.right,
        "certain": certain,
    }
    guesses = {f"guess_{letter}": card for letter, card in zip(LETTERS, game.guesses, strict=False)}
    return {"game": number + 1, **outcome, "secret": game.world[SECRET], **guesses}


class Referee:
    def __init__(self, match: Match, seed: int, numbers: range) -> None:
        assert match.setup is not None
        assert isinstance(match.deck, FlowerDeck)
        self.setup, self._deck = match.setup, match.deck
        self._match, self._seed, self._numbers = match, seed % 2**62, numbers
        rows = [row for row in self.setup.row_slots if row]
        self._board = board_of(self.setup, self._deck, rows, self._deck.asks)
        self._games = dealt_games(self._board.rules, self._seed, numbers)

    def play(self) -> Games:
        match, games = self._match, self._games
        players = [
            Player(match, seat, self._board) if isinstance(bot, str) else _Guest(bot, seat)
            for seat, bot in enumerate(match.strategies)
        ]
        simple = all(bot in ("random", "greedy") for bot in match.strategies)
        if compiled := simple and match.reasoning == "exact" and not match.slips:
            is_greedy = np.array([bot == "greedy" for bot in match.strategies], np.int64)
            play_games(self._board, is_greedy, self._seed, self._numbers.start, games)
            if match.guess in (None, "favourite"):
                return games
        for index, number in enumerate(self._numbers):
            game = self.game(index)
            if not compiled:
                for turn, seat in enumerate(self.setup.turn_order):
                    game.moves.append(
                        players[seat].question(game, move_seed(self._seed, number, turn))
                    )
                games.moves[index] = np.reshape(game.moves, (-1, 2))
                games.certain[index] = sum(
                    game.thinker(seat, match.reasoning).is_certain for seat in range(len(players))
                )
            seeds = (
                move_seed(self._seed, number, len(game.moves) + seat)
                for seat in range(len(players))
            )
            games.guesses[index] = [
                player.guess(game, seed) for player, seed in zip(players, seeds, strict=True)
            ]
        return games

    def game(self, index: int) -> DealtGame:
        """As far as it has been played."""
        games = self._games
        hands = [*map(members, games.hands[index].tolist())]
        moves = [(card, slot) for card, slot in games.moves[index].tolist() if card]
        guesses = [card for card in games.guesses[index].tolist() if card]
        number = self._numbers[index]
        return DealtGame(
            self.setup,
            self._deck,
            games.worlds[index].tolist(),
            hands,
            number,
            moves,
            guesses=guesses,
        )


class _Guest:
    """A user's bot, which is handed its seat's view."""

    def __init__(self, bot: Bot, seat: int) -> None:
        self._bot, self._seat = bot, seat

    def question(self, game: DealtGame, seed: int) -> Question:
        moves = {
            f"{card} {game.setup.slot_names[slot]}": (card, slot)
            for card, slot in game.questions(self._seat)
        }
        return moves[ask(self._bot, game.view(self._seat), [*moves], seed, game.number)]

    def guess(self, game: DealtGame, seed: int) -> int:
        cards = {f"guess {card}": card for card in members(game.deck.cards)}
        return cards[ask(self._bot, game.view(self._seat), [*cards], seed, game.number)]
