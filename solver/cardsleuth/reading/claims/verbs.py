"""The verbs of claims. Each reads as whether it denies."""

from collections.abc import Mapping

from cardsleuth.reading.claims.tokens import Tokens, phrases


def _verb(plain: str, denying: str) -> dict[tuple[str, ...], bool]:
    return phrases({plain: False, denying: True})


BEING = _verb(
    "is|are|'s|=|be|equals|sits|lies|must be|has to be|have to be|'s to be|can be|could be|"
    "might be|may be|will be|should be|can only be",
    "is not|are not|'s not|!=|can not be|could not be|must not be|will not be|does not equal|"
    "is neither|are neither",
)
HAVING = _verb(
    "has|have|holds|hold|'s got|is holding|'s holding|are holding|am holding|must have|"
    "must be holding|can have|could have|might have",
    "has not|have not|does not have|do not have|does not hold|do not hold|can not have|"
    "is not holding|are not holding|am not holding",
)
ADDING = _verb(
    "adds up to|add up to|adds to|add to|sums to|sum to|sums up to|totals|total|comes to|come to|"
    "makes|make",
    "does not add up to|do not add up to|does not sum to|do not sum to|does not total",
)
MEETING = _verb(
    "meets|meet|makes|make|satisfies|satisfy", "does not meet|do not meet|does not make"
)


def verb(tokens: Tokens, at: int, *verbs: Mapping[tuple[str, ...], bool]) -> list[tuple[int, bool]]:
    """Past the verb, and whether it denies. There need be none."""
    found = [reading for table in verbs for reading in tokens.read(at, table)]
    found += [(end, True) for end in tokens.after(at, "not")]
    # A verb and its 'not' go together, and are never read apart.
    denying = [reading for reading in found if reading[1]]
    return denying or [*found, (at, False)]
