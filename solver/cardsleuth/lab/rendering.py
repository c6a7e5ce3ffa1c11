"""HTML from the templates beside this file. Whatever goes into one is escaped."""

from base64 import b64encode

from jinja2 import Environment, PackageLoader, StrictUndefined

from cardsleuth.lab.report.sections import rounded
from cardsleuth.model.phrases import listed


def rendered(template: str, **values: object) -> str:
    loader = PackageLoader("cardsleuth.lab")
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    pages.filters |= {"csv_address": _csv_address, "cell": _cell, "listed": listed}
    return pages.get_template(template).render(values) + "\n"


def _csv_address(csv: str) -> str:
    # Without the byte-order mark Excel does not read a CSV as UTF-8.
    return "data:text/csv;base64," + b64encode(csv.encode("utf-8-sig", errors="replace")).decode()


def _cell(value: object) -> object:
    return "" if value is None else rounded(value)
