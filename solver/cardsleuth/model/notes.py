"""What is said to the user beside a result, in a form that a front end can word its own way."""

from typing import Self


class Note(str):
    """Sentences that read as any text does: the `cause`, then the `remedy`.

    `code` names the kind of note, and `fields` holds the values that its words were made from. A
    front end for which the remedy does not suit looks its own up by the code.
    """

    cause: str
    remedy: str
    code: str
    fields: dict[str, object]

    def __new__(cls, cause: str, remedy: str = "", code: str = "", **fields: object) -> Self:
        cause, remedy = cause.strip(), remedy.strip()
        note = super().__new__(cls, f"{cause} {remedy}".strip())
        note.cause, note.remedy, note.code, note.fields = cause, remedy, code, fields
        return note
