"""The report as one HTML file, which loads nothing and runs nothing."""

from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from cardsleuth.lab.report.sections import Section, rounded
from cardsleuth.reading.deck import Deck

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
body { font: 16px/1.5 Georgia, serif; color: #1c1c1c; background: #fff; max-width: 47rem;
  margin: 2.5rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1, h2, table, dl, summary, .method, .data { font-family: system-ui, sans-serif }
h1 { font-size: 1.9rem; line-height: 1.2; margin-bottom: .6rem }
h2 { font-size: 1.2rem; margin: 2.2rem 0 .5rem; padding-top: .7rem; border-top: 1px solid #bbb;
  break-after: avoid }
li { margin: .45rem 0 }
a { color: #0b5c8f }
.caveat { border-left: 4px solid #c4570a; padding: .2rem .9rem }
.method, .data, summary, dl { font-size: .85rem }
.method { color: #444 }
dl { display: grid; grid-template-columns: 9rem 1fr; gap: .3rem 1rem }
dt { font-weight: 600 }
dd, figure { margin: 0 }
svg { width: 100%; height: auto }
.table { overflow-x: auto }
table { border-collapse: collapse; font-size: .8rem; overflow-wrap: normal }
th, td { padding: .12rem 1rem .12rem 0; text-align: left; border-bottom: 1px solid #ddd }
@page { margin: 18mm }
@media print {
  body { font-size: 10.5pt; margin: 0 auto }
  section { break-inside: avoid }
  .data, details:not([open]) { display: none }
  a { color: inherit; text-decoration: none }
}
"""


def page(
    title: str, caveat: str, sections: Sequence[Section], facts: Mapping[str, str], deck: Deck
) -> str:
    findings = "".join(
        f'<li>{escape(section.finding)} <a href="#{section.name}">Figure&nbsp;{number}</a></li>\n'
        for number, section in enumerate(sections, 1)
    )
    about = "".join(f"<dt>{escape(k)}</dt><dd>{escape(v)}</dd>\n" for k, v in facts.items())
    body = "".join(_section(number, section) for number, section in enumerate(sections, 1))
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{escape(title)}</title>
<style>{_STYLE}</style>
</head>
<body>
<h1>{escape(title)}</h1>
<h2>Findings</h2>
<ul>
{findings}</ul>
<p class="caveat">{escape(caveat)}</p>
<section><h2>How this was measured</h2>
<dl>
{about}</dl></section>
{body}<section><h2>The deck</h2>
{_table(deck.table())}
{_download("deck", deck.to_csv())}</section>
</body>
</html>
"""


def _section(number: int, section: Section) -> str:
    return f"""<section id="{section.name}">
<h2>{number}. {escape(section.title)}</h2>
<p>{escape(section.finding)}</p>
<figure><div role="img" aria-label="{escape(section.title)}">{section.svg}</div>
<figcaption class="method">{escape(section.method)}</figcaption></figure>
{_download(section.name, section.csv)}
<details><summary>Show the data</summary>{_table(section.table)}</details>
</section>
"""


def _download(name: str, csv: str) -> str:
    # Without the byte-order mark Excel does not read a CSV as UTF-8.
    data = b64encode(csv.encode("utf-8-sig", errors="replace")).decode()
    link = f'<a download="{name}.csv" href="data:text/csv;base64,{data}">Download {name}.csv</a>'
    return f'<p class="data">{link}</p>'


def _table(rows: Sequence[Sequence[object]]) -> str:
    def line(tag: str, cells: Iterable[object]) -> str:
        texts = ("" if cell is None else escape(str(rounded(cell))) for cell in cells)
        return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in texts) + "</tr>\n"

    body = "".join(line("td", row) for row in rows[1:])
    return f'<div class="table"><table>{line("th", rows[0])}{body}</table></div>'
