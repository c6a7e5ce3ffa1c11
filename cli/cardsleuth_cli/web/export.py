"""Writing the static site, without losing anything else."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from cardsleuth import ReadError
from cardsleuth_cli.web.bundle import site_files
from cardsleuth_cli.web.pyodide import runtime_files

# Lists what an export wrote, which is all that a later one may replace.
INVENTORY = "cardsleuth-export.json"
# What file managers and hosts leave in a site's folder, as they do names that start with a dot.
_BYSTANDERS = {
    *("thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "__macosx", "@eadir"),
    *("cname", "_headers", "_redirects", "robots.txt"),
}


def export(folder: Path, pyodide: Path | None = None) -> int:
    """Writes the site and returns its size in bytes."""
    earlier = _earlier_export(folder)
    files = site_files(runtime_files(pyodide))
    folder.mkdir(parents=True, exist_ok=True)
    # Listed first, so that an export that was cut short can still be replaced.
    _list(folder, earlier | files.keys())
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    for name in earlier - files.keys():
        (folder / name).unlink(missing_ok=True)
    _list(folder, files)
    return sum(map(len, files.values()))


def _list(folder: Path, names: Iterable[str]) -> None:
    (folder / INVENTORY).write_text(json.dumps(sorted(names), indent=1), "utf-8")


def _earlier_export(folder: Path) -> set[str]:
    """The files in the folder, if an export wrote them all. Bystanders do not count."""
    if folder.exists() and not folder.is_dir():
        raise ReadError(
            "This is a file.", "Name a new or empty folder.", "exists", source=str(folder)
        )
    listed, found = set(), set()
    with suppress(OSError, ValueError, TypeError):
        listed = {INVENTORY, *json.loads((folder / INVENTORY).read_bytes())}
    for file in _contents(folder):
        name = file.relative_to(folder).as_posix()
        if file.is_symlink() or not (file.is_dir() or name in listed):
            cause = f"It holds {name}, which no export wrote."
            raise ReadError(cause, "Name a new or empty folder.", "exists", source=str(folder))
        if file.is_file():
            found.add(name)
    return found - {INVENTORY}


def _contents(folder: Path) -> Iterator[Path]:
    """Everything under the folder, but for bystanders and what they hold."""
    for entry in sorted(folder.glob("*")):
        if not (entry.name.startswith(".") or entry.name.lower() in _BYSTANDERS):
            yield entry
            if entry.is_dir():
                yield from _contents(entry)
