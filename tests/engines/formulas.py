"""Random formulas, for tests of the engines that need no words."""

from cardsleuth.model import formulas as f
from cardsleuth.model.cards import card_set, members


def some_formula(rng, slots, deck, depth=2):
    cards = members(deck)

    def some_cards():
        return card_set(rng.sample(cards, rng.randint(1, len(cards) - 1)))

    chosen = rng.sample(range(slots), rng.randint(1, min(slots, 4)))
    kind = rng.randrange(7 if depth else 4)
    if kind == 0:
        least = rng.randint(0, len(chosen))
        return f.among(chosen, some_cards(), least, rng.randint(least, len(chosen)))
    if kind == 1:
        one, other = rng.sample(range(slots), 2)
        return f.total([(one, 1), (other, -1)], least=1)
    if kind == 2:
        near = sum(rng.sample(cards, len(chosen)))
        return f.total([(slot, 1) for slot in chosen], near - rng.choice([0, 3, 99]), near)
    if kind == 3:
        part = some_cards()
        return f.alike(rng.sample(range(slots), 2), [part, deck & ~part])
    parts = [some_formula(rng, slots, deck, depth - 1) for _ in range(rng.randint(1, 3))]
    return (f.all_of, f.any_of, lambda parts: f.opposite(f.all_of(parts)))[kind - 4](parts)
