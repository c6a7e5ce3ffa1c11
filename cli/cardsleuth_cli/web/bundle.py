"""The files of the static site."""

import hashlib
import io
import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

import cardsleuth
from cardsleuth_cli.web.assets import policy, read_assets
from cardsleuth_cli.web.pyodide import VERSION

WEB = Path(__file__).parent
# These need compiled packages or processes, which a browser lacks.
NATIVE = (
    "lab",
    "simulating.py",
    "puzzling.py",
    "reporting.py",
    "verifying.py",
    "cpsat.py",
    "csp.py",
)
NOTICE = f"""\
The folder pyodide holds Pyodide {VERSION}, with two files renamed and none changed.
It is under the Mozilla Public License 2.0; its source is at https://github.com/pyodide/pyodide.
It includes CPython, under the Python Software Foundation License.
"""


def site_files(runtime: dict[str, bytes]) -> dict[str, bytes]:
    """Each file's content, by its relative URL. The same input gives the same bytes."""
    files = read_assets() | read_assets(WEB / "offline")
    service_worker = files.pop("service-worker.js")
    files["index.html"] = _with_policy(files["index.html"])
    files["library.zip"] = _library()
    files |= {f"pyodide/{name}": data for name, data in runtime.items()}
    hashes = {name: hashlib.sha256(data).hexdigest() for name, data in sorted(files.items())}
    version = hashlib.sha256(json.dumps(hashes).encode() + service_worker).hexdigest()[:16]
    heading = f"const VERSION = '{version}';\nconst FILES = {json.dumps(list(hashes))};\n\n"
    return files | {
        "service-worker.js": heading.encode() + service_worker,
        "NOTICE.txt": NOTICE.encode(),
    }


def _with_policy(page: bytes) -> bytes:
    rules = policy("'self' 'wasm-unsafe-eval'")
    tag = f'\n<meta http-equiv="Content-Security-Policy" content="{rules}">'
    # At the top, since it governs only what follows it.
    page, count = re.subn(rb"<meta charset[^>]*>", rb"\g<0>" + tag.encode(), page, count=1)
    assert count
    return page


def _library() -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, file in _modules():
            archive.writestr(zipfile.ZipInfo(name), file.read_bytes(), zipfile.ZIP_DEFLATED, 9)
    return packed.getvalue()


def _modules() -> Iterator[tuple[str, Path]]:
    library = Path(cardsleuth.__file__).parent
    web = [WEB.parent / "__init__.py", WEB / "__init__.py", WEB / "handler.py"]
    for package, files in (
        (library, sorted(library.rglob("*.py"))),
        (WEB.parent, [*web, *sorted((WEB / "requests").rglob("*.py"))]),
    ):
        for file in files:
            name = file.relative_to(package.parent)
            if not any(part in NATIVE for part in name.parts):
                yield name.as_posix(), file
