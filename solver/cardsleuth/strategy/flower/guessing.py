"""One seat's guess or last question, judged exactly for a table that keeps to its plan."""

from contextlib import suppress
from fractions import Fraction

from cardsleuth.engines.count import count
from cardsleuth.games.flower.findings import FlowerFindings, Guess
from cardsleuth.games.flower.review import FlowerReviewer
from cardsleuth.games.flower.view import FlowerView
from cardsleuth.model.clues import Out, Within
from cardsleuth.model.errors import LimitError
from cardsleuth.model.phrases import listed, percent
from cardsleuth.strategy.advice import Advice, RankedMove
from cardsleuth.strategy.flower.ending import guess_by
from cardsleuth.strategy.flower.plan import planned, spoken
from cardsleuth.strategy.flower.standing import Standing

_LAST_TURN_WORLDS = 20_000


class TeamGuess:
    """By card, `chances` are the team's, best first, and `odds` the card's own.

    Both rest on the seat's row if the view has it, and otherwise on open information.
    """

    def __init__(self, view: FlowerView, seat: int) -> None:
        self._view, self._seat = view, seat
        self._ending, self._lists = ending, lists = planned(view.public.position, view.setup)
        mine = ending.fitting(view.position)
        self._others = {
            other: ending.right(other, lists[other]) & mine
            for other in ending.seats
            if other != seat
        }
        counts, total = ending.at_least(self._others.values()), mine.bit_count()
        self._secret = {
            card: worlds & mine for card, worlds in ending.secret.items() if worlds & mine
        }
        self._won_anyway = counts[-1]
        self.odds = {
            card: Fraction(worlds.bit_count(), total) for card, worlds in self._secret.items()
        }
        wins = {
            card: (counts[-1] | counts[-2] & worlds).bit_count()
            for card, worlds in self._secret.items()
        }
        self.planned = guess_by(lists[seat], view.own_row)
        order = sorted(wins, key=lambda card: (-wins[card], card != self.planned, -self.odds[card]))
        self.chances = {card: Fraction(wins[card], total) for card in order}
        self.without_me = Fraction(counts[-1].bit_count(), total or 1)

    def cover(self, card: int) -> str:
        """Why a likelier card is not the better guess. Nothing if there is none."""
        likeliest = max(self.odds, key=self.odds.__getitem__)
        if self.odds[likeliest] <= self.odds.get(card, 0):
            return ""
        seats, worlds = self._view.seats.all, self._secret[likeliest]
        who = [seats[other].called for other, right in self._others.items() if right & worlds]
        if worlds & self._won_anyway:
            return f"{listed(who)} {'cover' if who[1:] else 'covers'} the likelier {likeliest}."
        return f"Too few others would guess the likelier {likeliest} for it to win as often."

    def advice(self) -> Advice:
        best, view = next(iter(self.chances)), self._view
        moves = []
        for card, chance in self.chances.items():
            reasons = [
                f"It is the Secret Flower {percent(self.odds[card])} of the time, from your seat."
            ]
            reasons += ["The plan gives you this card."] if card == self.planned else []
            reasons += filter(None, [self.cover(card)] if card == best else [])
            tied = card != best and chance == self.chances[best]
            moves.append(RankedMove(f"guess {card}", float(chance), 0.0, " ".join(reasons), tied))
        others = "; ".join(
            f"{view.seats.all[seat].called}: {spoken(self._lists[seat])}" for seat in self._others
        )
        note = (
            f"The chances are exact, provided that the others keep to the table's plan ({others})."
        )
        return Advice(view, "best", tuple(moves), (note,))

    def judge(self, guess: Guess) -> None:
        """Fills in the team's side of a guess. A seat whose row is unknown may have had its reasons."""
        card, most = guess["guess"], max(self.chances.values(), default=None)
        if most is None:
            return
        chance, row_known = self.chances.get(card, self.without_me), bool(self._view.own_row)
        guess["team"] = {
            "chance": float(chance),
            "best": [other for other, each in self.chances.items() if each == most],
            "best_chance": float(most),
            "by_plan": card == self.planned if row_known else card in self._lists[self._seat],
            "cover": self.cover(card) if chance == most else "",
        }


def judge_guesses(reviewer: FlowerReviewer, findings: FlowerFindings) -> None:
    for seat, guess in enumerate(findings["guesses"] if not findings["no_world_from"] else ()):
        with suppress(LimitError):
            TeamGuess(reviewer.seats.get(seat, reviewer.public), seat).judge(guess)


def last_question(standing: Standing) -> Advice | None:
    """Exact advice for the last turn, from the plan that each answer would lead to.

    None before that turn, and where the worlds are too many to plan for so often.
    """
    view, setup = standing.view, standing.view.setup
    if (
        standing.turn != len(setup.turn_order) - 1
        or count(view.public.position).worlds > _LAST_TURN_WORLDS
    ):
        return None
    chances = dict.fromkeys(standing.moves, Fraction(0))
    for card, slot in chances:
        for answer, chance, _ in standing.answers(card, slot):
            told = Out(1 << card), Within(slot, answer)
            ending, lists = planned(view.public.position.plus(*told), setup)
            mine = ending.fitting(view.position.plus(*told))
            chances[card, slot] += chance * Fraction(
                (ending.won(lists) & mine).bit_count(), mine.bit_count()
            )
    first, *_ = order = sorted(chances, key=lambda move: -chances[move])
    moves = (
        RankedMove(
            standing.line(*move),
            float(chances[move]),
            0.0,
            standing.reason(*move),
            move != first and chances[move] == chances[first],
        )
        for move in order
    )
    note = "The chances are exact, provided that everyone then guesses by the table's plan."
    return Advice(view, "best", tuple(moves), (note,))
