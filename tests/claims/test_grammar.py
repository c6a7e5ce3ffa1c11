"""The grammar and its meanings name each other by strings, which no type checker follows."""

# ruff: noqa: SLF001

import inspect
from pathlib import Path

from cardsleuth.claims import parser
from cardsleuth.claims.meanings import Meanings

RULES = [rule for rule in parser._rules() if rule[:1] not in ("", "#")]
FORMS = [form for rule in RULES for form in parser._forms(rule) if form.meaning]


def test_every_form_gives_its_meaning_the_values_that_it_takes():
    for items, (method, *given) in FORMS:
        values = parser._values(items)
        if method.isidentifier():
            inspect.signature(getattr(Meanings, method)).bind("self", *given or range(values))
            assert all(int(word[1:]) <= values for word in given if word[0] == "$"), method


def test_no_meaning_is_left_unused():
    source = "".join(file.read_text() for file in Path(parser.__file__).parent.glob("*.py"))
    methods = {name for name in dir(Meanings) if not name.startswith("__")}
    named = {form.meaning[0] for form in FORMS}
    assert [name for name in methods - named if f"self.{name}" not in source] == []
