"""Flower advice: greedy questions, exact last questions and guesses, and when to search instead."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from math import log2

from cardsleuth.engines.count import count
from cardsleuth.engines.rows import Tally
from cardsleuth.flower.plan import guess_by, planned, spoken
from cardsleuth.flower.review import FlowerReview, FlowerReviewer, Guess
from cardsleuth.flower.rules import SECRET
from cardsleuth.flower.ties import Asked, questions_in_order, table_favourites
from cardsleuth.flower.view import FlowerView
from cardsleuth.model.cards import CardSet, card_set, members
from cardsleuth.model.errors import LimitError, RuleError
from cardsleuth.model.phrases import listed, percent
from cardsleuth.model.position import Out, Within
from cardsleuth.records.record import Record
from cardsleuth.records.words import LETTERS
from cardsleuth.ruleset import Advice, RankedMove

# Where a seat stands, and the greedy advice, which needs only the standard library.


class Standing:
    """One seat's row and hand, and what is open to all, when it is that seat's move."""

    def __init__(self, view: FlowerView, shown: Mapping[int, str] | None = None) -> None:
        """`shown` is what cards ask, as the rest of the game has shown it."""
        setup = view.setup
        self.view, self.turn = view, view.log.turns
        self.guessing = view.due is None
        self.seat = self._seat()
        slots = setup.row_slots[self.seat]
        self.row = dict(zip(slots, view.own_row, strict=False))
        self.out, self.played = view.out, card_set(view.log.played)
        self.hand: CardSet = card_set(view.own_hand) & ~self.played
        given = {**view.own_asks, **(shown or {})}
        self.asks = [given.get(card, name) for card, name in enumerate(view.deck.asks, 1)]
        if len(self.row) < len(slots) or not (self.hand or self.guessing):
            raise RuleError(
                f"Advice needs the row and the unplayed cards of {view.seats.label(self.seat)}.",
                f"Add a line such as 'private {LETTERS[self.seat]} row 2 7 14 hand 5 12'.",
                "advice_needs_cards",
            )
        if not slots and len(setup.slot_names) == 1 and not self.guessing:
            raise RuleError(
                "There is no Hidden card to ask about.", "Give some seat a row.", "bad_deal"
            )

        unknown = [card for card in members(self.hand) if not self.asks[card - 1]]
        if unknown and not self.guessing:
            raise self._asking_for(unknown)

    def _asking_for(self, cards: list[int]) -> RuleError:
        names = [question.name for question in self.view.deck.questions]
        typed = " ".join(f"{card}:{names[0].replace(' ', '')}" for card in cards)
        return RuleError(
            f"What {'do' if cards[1:] else 'does'} {listed(f'the {card}' for card in cards)} ask? "
            "Advice needs to know.",
            f"Add a line such as 'private {LETTERS[self.seat]} hand {typed}', with "
            f"{listed(names, 'or')} for each.",
            "needs_question",
            cards=cards,
        )

    def _seat(self) -> int:
        view, due = self.view, self.view.due
        if view.seat is None:
            raise RuleError(
                "Advice is for one seat.", f"Add '--seat {LETTERS[due or 0]}'.", "advice_needs_seat"
            )
        if due not in (None, view.seat):
            raise RuleError(
                f"It is the turn of {view.seats.label(due or 0)}.",
                "Add that turn's line first, or ask for that seat.",
                "advice_out_of_turn",
            )
        return view.seat

    @property
    def moves(self) -> list[Asked]:
        return questions_in_order(self.hand, self.row.values(), self.out, self.view.position.slots)

    def line(self, card: int, slot: int) -> str:
        return f"{card} {self.view.setup.slot_names[slot]}"

    @cached_property
    def _own(self) -> Tally:
        return count(self.view.position)

    @cached_property
    def _public(self) -> Tally:
        return count(self.view.public.position)

    @property
    def secret_odds(self) -> dict[int, Fraction]:
        return {card: Fraction(n, self._own.worlds) for card, n in self._own.slots[SECRET].items()}

    def answers(self, card: int, slot: int) -> list[tuple[CardSet, Fraction, Fraction]]:
        """Each answer that can come: its cards, its chance to this seat, and to the table."""
        question = self.view.deck.question(self.asks[card - 1])
        own = self._own.slots[slot]
        found = []
        for _, cards in question.answers:
            if mine := sum(own.get(other, 0) for other in members(cards)):
                table = self.table_chance(card, slot, cards)
                found.append((cards, Fraction(mine, self._own.worlds), table))
        return found

    def table_chance(self, card: int, slot: int, answer: CardSet) -> Fraction:
        """The answer's chance on open information, once the card played is seen."""
        public = self._public.slots[slot]
        theirs = sum(public.get(other, 0) for other in members(answer) if other != card)
        return Fraction(theirs, self._public.worlds - public.get(card, 0) or 1)

    def surprise(self, card: int, slot: int) -> float:
        """The bits that this seat expects the answer to give the table."""
        return -sum(float(own) * log2(table) for _, own, table in self.answers(card, slot)) + 0.0

    def words(self, card: int, slot: int) -> str:
        naming = self.view.naming.owned(LETTERS[self.seat], "your own")
        return f"Play your {card} on {naming.card(self.view.setup.slot_names[slot])}"

    def ranked(
        self, move: tuple[int, int], win: float | None, margin: float | None, tied: bool
    ) -> RankedMove:
        return RankedMove(
            self.line(*move), win, margin, self.reason(*move), tied, self.words(*move)
        )

    def reason(self, card: int, slot: int) -> str:
        answers, asks = self.answers(card, slot), f"It asks about {self.asks[card - 1]}"
        table = answers[0][2]
        if table == 1:
            return f"{asks}, which the table knows already."
        left = self._public.possible[slot] & ~(1 << card)
        fixing = Fraction(sum(own for cards, own, _ in answers if (cards & left).bit_count() == 1))
        if fixing == 1:
            return f"{asks}, and is sure to settle that card for the table."
        if len(answers) == 1:
            return (
                f"{asks}. You know the answer, but the table gives it a chance of {percent(table)}."
            )
        if fixing:
            return f"{asks}, and settles that card {percent(fixing)} of the time."
        return f"{asks}, and each of {len(answers)} possible answers would narrow that card down."

    def guess_reason(self, card: int) -> str:
        table = Fraction(self._public.slots[SECRET][card], self._public.worlds)
        own = percent(self.secret_odds[card])
        return f"Its chance is {own} from your seat, and {percent(table)} on open information."

    def quick_advice(self) -> Advice:
        ranks: dict[RankedMove, tuple[float, int]] = {}
        if self.guessing:
            odds = self.secret_odds
            for card in filter(odds.__contains__, table_favourites(self._public)):
                guess = _guess(card, None, self.guess_reason(card))
                ranks[guess] = float(odds[card]), self._public.slots[SECRET][card]
            note = "Guesses are ranked by their odds alone, not by what the others may guess."
        else:
            for move in self.moves:
                ranks[self.ranked(move, None, None, False)] = round(self.surprise(*move), 9), 0
            note = "This is the quick strategy: it ranks by what the table learns, and plays nothing out."
        first, *others = sorted(ranks, key=ranks.__getitem__, reverse=True)
        rest = (replace(move, tied=ranks[move] == ranks[first]) for move in others)
        return Advice(self.view, "greedy", (first, *rest), (note,))


def _guess(card: int, win: float | None, reason: str, tied: bool = False) -> RankedMove:
    margin = None if win is None else 0.0
    return RankedMove(f"guess {card}", win, margin, reason, tied, f"Guess the {card}")


# One seat's guess or last question, judged exactly for a table that keeps to its plan.

_LAST_TURN_WORLDS = 20_000


class TeamGuess:
    """By card, `chances` are the team's, best first, and `odds` the card's own.

    Both rest on the seat's row if the view has it, and otherwise on open information.
    """

    def __init__(self, view: FlowerView, seat: int) -> None:
        self._view, self._seat = view, seat
        ending, lists = planned(view.public.position, view.setup)
        self._lists = lists = ending.as_told(lists)
        mine = ending.fitting(view.position)
        self._others = {
            other: ending.right_as_told(other, lists[other]) & mine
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
        most, on_list = max(self.odds.values(), default=0), guess_by(lists[seat], view.own_row)
        self.planned = [on_list] if on_list else [c for c, p in self.odds.items() if p == most]
        order = sorted(wins, key=lambda c: (-wins[c], c not in self.planned, -self.odds[c]))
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
            reasons += ["The plan gives you this card."] if card in self.planned else []
            reasons += filter(None, [self.cover(card)] if card == best else [])
            tied = card != best and chance == self.chances[best]
            moves.append(_guess(card, float(chance), " ".join(reasons), tied))
        others = "; ".join(
            f"{view.seats.all[seat].called}: {spoken(cards)}"
            for seat in self._others
            if (cards := self._lists[seat])
        )
        note = (
            "The chances are exact, provided that the others keep to the table's plan "
            f"({others or 'each guesses their own favourite'})."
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
            "by_plan": card in self.planned if row_known else card in self._lists[self._seat],
            "cover": self.cover(card) if chance == most else "",
        }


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
                (ending.won_as_told(lists) & mine).bit_count(), mine.bit_count()
            )
    first, *_ = order = sorted(chances, key=lambda move: -chances[move])
    moves = (
        standing.ranked(
            move, float(chances[move]), 0.0, move != first and chances[move] == chances[first]
        )
        for move in order
    )
    note = "The chances are exact, provided that everyone then guesses by the table's plan."
    return Advice(view, "best", tuple(moves), (note,))


# Which advice a position gets, and a review that holds the play against it. Numba loads only here.


def advise(view: FlowerView, strategy: str, budget: int | None, seed: int) -> Advice:
    standing = Standing(view)
    if strategy == "greedy":
        return standing.quick_advice()
    if standing.guessing:
        with suppress(LimitError):
            return TeamGuess(view, standing.seat).advice()
        return standing.quick_advice()
    if advice_at_the_end := last_question(standing):
        return advice_at_the_end
    if view.position.joint or view.supposed:
        quick = standing.quick_advice()
        why = "The full search takes only clues about single cards, so it was not used."
        return replace(quick, notes=(why, *quick.notes))
    from cardsleuth.flower import search

    return search.advise(standing, budget, seed)


class Judge(FlowerReviewer):
    """It judges each guess too; and with `skill`, each question of a seat whose cards are known."""

    def __init__(self, record: Record, seat: str | None, *, skill: bool) -> None:
        super().__init__(record, seat)
        self._skill = skill

    def review(self) -> FlowerReview:
        found = super().review()
        guesses = () if found.findings["no_world_from"] else found.findings["guesses"]
        for seat, guess in enumerate(guesses):
            with suppress(LimitError):
                TeamGuess(self.seats.get(seat, self.public), seat).judge(guess)
        if self._skill and self.seats:
            from cardsleuth.flower import search

            search.judge_turns(found.findings["turns"], self.seats.values())
        return found
