"""How much a player has asked to be told."""

from enum import StrEnum

from cardsleuth.model.errors import ReadError
from cardsleuth.model.limits import one_of


class Help(StrEnum):
    """A referee says only whether a flip, a declaration or a claim is right, and only if asked."""

    REFEREE = "referee"
    HINTS = "hints"
    EVERYTHING = "everything"

    @property
    def gives_hints(self) -> bool:
        return self is not Help.REFEREE

    @property
    def gives_answers(self) -> bool:
        """Odds, the note sheet, the cards that may be flipped, advice, and a review in mid-game."""
        return self is Help.EVERYTHING

    def require(self, least: "Help") -> None:
        if [*Help].index(self) < [*Help].index(least):
            cause = f"The help level is {self}, which does not give that away."
            raise ReadError(cause, f"Type 'level {least}' first.", "more_help_needed")


def help_named(name: str) -> Help:
    return Help(one_of(name.strip().lower(), [level.value for level in Help], "help level"))
