"""The ways to get one word of a claim wrong."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from cardsleuth.model.errors import CardsleuthError
from cardsleuth.reading.claims.claim import Claim

_OPPOSITES = (("higher than", "lower than"), ("at least", "at most", "exactly"))


def misworded(
    claim: Claim, kinds: Iterable[Sequence[str]], read: Callable[[str], Claim]
) -> Iterator[list[Claim]]:
    """Its denial; then, for each word of one of these kinds, the claims with another in its place."""
    yield list(_readable([claim.denied().words], read))
    for kind in (*kinds, *_OPPOSITES):
        pattern = "|".join(map(re.escape, sorted(kind, key=len, reverse=True)))
        for word in re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", claim.words):
            before, after = claim.words[: word.start()], claim.words[word.end() :]
            yield list(_readable((before + new + after for new in kind if new != word[0]), read))


def _readable(texts: Iterable[str], read: Callable[[str], Claim]) -> Iterator[Claim]:
    for text in texts:
        with suppress(CardsleuthError):
            yield read(text)
