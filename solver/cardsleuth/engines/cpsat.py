"""The model of record, in OR-Tools' CP-SAT: a variable per slot and a constraint per clue."""

from collections.abc import Generator, Iterator
from itertools import pairwise, product, starmap
from math import comb, prod
from queue import SimpleQueue
from threading import Semaphore, Thread
from typing import assert_never

from ortools.sat.python import cp_model

from cardsleuth.engines.narrowing import bridged, narrow, possible_cards
from cardsleuth.model.cards import CardSet, members, union
from cardsleuth.model.errors import LimitError
from cardsleuth.model.formulas import CARDS, AllOf, Among, AnyOf, Formula, Sum, Worth
from cardsleuth.model.position import (
    Claimed,
    Clue,
    Declared,
    Out,
    Position,
    Some,
    Within,
    World,
    condition_met,
)

# CP-SAT keeps some 20 bytes for each world listed, so a long listing is made in pieces.
PIECE = 1_000_000
_CONFLICTS = 300
_BATCH = 64
_BATCHES_AHEAD = 16


class _Model:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.model = cp_model.CpModel()
        self._literals: dict[tuple[int, CardSet], cp_model.IntVar] = {}
        deck = cp_model.Domain.from_values(members(position.cards))
        self.slots = [self.model.new_int_var_from_domain(deck, "") for _ in range(position.slots)]
        self.model.add_all_different(self.slots)
        for row in position.rows:
            for left, right in pairwise(row):
                self.model.add(self.slots[left] < self.slots[right])
        for clue in position.clues:
            self._add(clue)
        if not position.hands_fit():
            self.model.add_bool_or([])

    def _add(self, clue: Clue) -> None:
        match clue:
            case Within():
                self._within(clue.slot, clue.cards)
            case Out():
                for slot in range(len(self.slots)):
                    self._within(slot, ~clue.cards)
            case Some():
                self.model.add_bool_or([self._is_in(slot, clue.cards) for slot in clue.slots])
            case Declared():
                condition = self._part(clue.declared, clue.conditions)
                colours = [self._part(slot, clue.colours) for slot in clue.slots]
                hands = product(range(len(clue.colours)), repeat=len(colours))
                wins = [(met, *hand) for hand in hands if (met := condition_met(hand)) is not None]
                if clue.met:
                    self.model.add_allowed_assignments([condition, *colours], wins)
                else:
                    self.model.add_forbidden_assignments([condition, *colours], wins)
            case Claimed():
                self.model.add_bool_or([self._truth(clue.formula)])
            case _:
                assert_never(clue)

    def _truth(self, formula: Formula) -> cp_model.IntVar:
        """A literal that is true just when the formula is, so that a world fixes it."""
        model, truth = self.model, self.model.new_bool_var("")
        match formula:
            case bool():
                model.add(truth == formula)
            case Among(slots, cards, least, most):
                count = sum(self._is_in(slot, cards) for slot in slots)
                self._bounded(truth, count, cp_model.Domain(least, most))
            case Sum(terms, least, most, modulus):
                totals = cp_model.Domain(least, most)
                if modulus:
                    totals = cp_model.Domain.from_values(
                        range(least, modulus * len(terms), modulus)
                    )
                self._bounded(truth, sum(starmap(self._worth, terms)), totals)
            case AllOf(parts):
                model.add_min_equality(truth, map(self._truth, parts))
            case AnyOf(parts):
                model.add_max_equality(truth, map(self._truth, parts))
            case _:
                assert_never(formula)
        return truth

    def _worth(self, slot: int, worth: Worth) -> cp_model.LinearExprT:
        if worth.values == tuple(card * worth.values[1] for card in CARDS):
            return worth.values[1] * self.slots[slot]
        parts = ((value, cards & self.position.cards) for value, cards in worth.by_value().items())
        return sum(value * self._is_in(slot, cards) for value, cards in parts if value and cards)

    def _bounded(
        self, truth: cp_model.IntVar, value: cp_model.LinearExprT, inside: cp_model.Domain
    ) -> None:
        self.model.add_linear_expression_in_domain(value, inside).only_enforce_if(truth)
        self.model.add_linear_expression_in_domain(value, inside.complement()).only_enforce_if(
            ~truth
        )

    def _is_in(self, slot: int, cards: CardSet) -> cp_model.IntVar:
        # Tied both ways, so that a world fixes it and no world is listed twice.
        if (slot, cards) not in self._literals:
            literal = self._literals[slot, cards] = self.model.new_bool_var("")
            self._within(slot, cards).only_enforce_if(literal)
            self._within(slot, ~cards).only_enforce_if(~literal)
        return self._literals[slot, cards]

    def _part(self, slot: int, parts: tuple[CardSet, ...]) -> cp_model.IntVar:
        """Which of these parts of the deck the slot's card is in."""
        part = self.model.new_int_var(0, len(parts) - 1, "")
        for index, cards in enumerate(parts):
            self.model.add(part == index).only_enforce_if(self._is_in(slot, cards))
        return part

    def _within(self, slot: int, cards: CardSet) -> cp_model.Constraint:
        domain = cp_model.Domain.from_values(members(cards & self.position.cards))
        return self.model.add_linear_expression_in_domain(self.slots[slot], domain)


class Run(cp_model.CpSolverSolutionCallback):
    """One solve, on a thread of its own, so that Ctrl-C and an abandoned listing can stop it."""

    def __init__(self, position: Position, *, listing: bool, relaxed: bool = False) -> None:
        super().__init__()
        self._model = _Model(position)
        self._solver = cp_model.CpSolver()
        parameters = self._solver.parameters
        # More workers, or presolve, lose worlds from a listing and still report OPTIMAL.
        parameters.num_workers = 1
        parameters.cp_model_presolve = False
        parameters.enumerate_all_solutions = listing
        parameters.catch_sigint_signal = False
        parameters.linearization_level = 2 if relaxed else 0
        if not listing:
            parameters.max_number_of_conflicts = _CONFLICTS * (1000 if relaxed else 1)
        parameters.symmetry_level = 0
        parameters.cp_model_probing_level = 0
        self._batch: list[World] = []
        self._found: SimpleQueue[list[World] | None] = SimpleQueue()
        self._room = Semaphore(_BATCHES_AHEAD)
        self._abandoned = False
        self._complete = False

    def on_solution_callback(self) -> None:
        if self._abandoned:
            self.stop_search()
            return
        self._batch.append(tuple(map(self.value, self._model.slots)))
        if len(self._batch) == _BATCH:
            self._room.acquire()
            self._found.put(self._batch)
            self._batch = []

    def _solve(self) -> None:
        try:
            status = self._solver.solve(self._model.model, self)
            self._complete = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
            self._found.put(self._batch)
        finally:
            self._found.put(None)

    def worlds(self) -> Iterator[World]:
        thread = Thread(target=self._solve, daemon=True)
        thread.start()
        try:
            while (batch := self._found.get()) is not None:
                self._room.release()
                yield from batch
        finally:
            self._abandoned = True
            self._room.release()
            while thread.is_alive():
                self._solver.stop_search()
                thread.join(0.01)
        if not self._complete:
            raise LimitError(
                "CP-SAT stopped before it had an answer.", "Use '--engine count'.", "engine_gave_up"
            )


def find_world(position: Position) -> World | None:
    position = bridged(position, find_world)
    try:
        found = list(Run(position, listing=False).worlds())
    except LimitError:
        # Clause learning takes hours to see that 15 slots cannot share 14 cards. The linear
        # relaxation sees it at once, but slows every other question.
        found = list(Run(position, listing=False, relaxed=True).worlds())
    return found[0] if found else None


def possible(position: Position) -> list[CardSet]:
    return possible_cards(position, find_world)


def list_worlds(position: Position) -> Generator[World, None, None]:
    position = bridged(position, find_world)
    domains = position.domains()
    narrow(domains, position.rows)
    if find_world(position) is None:
        return
    if at_most(domains, position.rows) <= PIECE:
        yield from Run(position, listing=True).worlds()
    else:
        slot = next(slot for slot, domain in enumerate(domains) if domain.bit_count() > 1)
        for card in members(domains[slot]):
            yield from list_worlds(position.plus(Within(slot, 1 << card)))


def at_most(domains: list[CardSet], rows: tuple[tuple[int, ...], ...]) -> int:
    """A number that the worlds cannot exceed."""
    sizes = {slot: domain.bit_count() for slot, domain in enumerate(domains)}
    bound = 1
    for row in rows:
        cards = union(domains[slot] for slot in row)
        bound *= min(comb(cards.bit_count(), len(row)), prod(sizes.pop(slot) for slot in row))
    return bound * prod(sizes.values())
