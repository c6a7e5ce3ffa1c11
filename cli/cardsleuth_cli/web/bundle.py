"""The files of the static site."""

import base64
import hashlib
import io
import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

import charset_normalizer

import cardsleuth
from cardsleuth_cli.web.assets import policy, read_assets
from cardsleuth_cli.web.pyodide import VERSION

WEB = Path(__file__).parent
NOTICE = f"""\
The folder pyodide holds Pyodide {VERSION}, with two files renamed and none changed.
It is under the Mozilla Public License 2.0; its source is at https://github.com/pyodide/pyodide.
It includes CPython, under the Python Software Foundation License.
library.zip includes charset-normalizer, under the MIT licence: https://github.com/jawah/charset_normalizer.
"""


def site_files(runtime: dict[str, bytes]) -> dict[str, bytes]:
    """Each file's content, by its relative URL. The same input gives the same bytes."""
    offline = read_assets(WEB / "offline")
    service_worker = offline.pop("service-worker.js")
    files = read_assets() | offline
    # The solver's scripts come first, since its start takes the longest.
    page = _with_preloads(files["index.html"], ["site.js", *offline, *files])
    files["index.html"] = _with_policy(page)
    files["library.zip"] = _library()
    files |= {f"pyodide/{name}": data for name, data in runtime.items()}
    version = hashlib.sha256(_hashes(files).encode() + service_worker).hexdigest()[:16]
    files["site.js"] = _facts(files, version)
    heading = f"const VERSION = '{version}';\nconst FILES = {_hashes(files)};\n\n"
    return files | {
        "service-worker.js": heading.encode() + service_worker,
        "NOTICE.txt": NOTICE.encode(),
    }


def _hashes(files: dict[str, bytes]) -> str:
    """JSON that gives each file's hash as `fetch` takes it for `integrity`."""
    hashes = {
        name: f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"
        for name, data in files.items()
    }
    return json.dumps(hashes, sort_keys=True)


def _facts(files: dict[str, bytes], version: str) -> bytes:
    # Scripts are imported, not fetched, so a worker cannot count their bytes as they come.
    size = len(files["library.zip"]) + sum(
        len(data)
        for name, data in files.items()
        if name.startswith("pyodide/") and not name.endswith(".js")
    )
    return f"export const VERSION = '{version}';\nexport const SOLVER_BYTES = {size};\n".encode()


def _with_policy(page: bytes) -> bytes:
    rules = policy("'self' 'wasm-unsafe-eval'")
    tag = f'\n<meta http-equiv="Content-Security-Policy" content="{rules}">'
    # At the top, since it governs only what follows it.
    page, count = re.subn(rb"<meta charset[^>]*>", rb"\g<0>" + tag.encode(), page, count=1)
    assert count
    return page


def _with_preloads(page: bytes, names: list[str]) -> bytes:
    """Or the browser learns of each script only from the one that imports it."""
    scripts = dict.fromkeys(n for n in names if n.endswith(".js") and n != "worker.js")
    links = "".join(f'<link rel="modulepreload" href="{name}">\n' for name in scripts)
    return page.replace(b"</head>", links.encode() + b"</head>", 1)


def _library() -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, file in _modules():
            archive.writestr(zipfile.ZipInfo(name), file.read_bytes(), zipfile.ZIP_DEFLATED, 9)
    return packed.getvalue()


def _modules() -> Iterator[tuple[str, Path]]:
    """What a player needs: the library but for the designers' lab, and the handler with its parts."""
    library, decoder = Path(cardsleuth.__file__).parent, Path(charset_normalizer.__file__).parent
    front = [
        WEB.parent / "__init__.py",
        *(WEB / f"{n}.py" for n in ("__init__", "handler", "protocol", "warm_up")),
    ]
    for folder in (WEB.parent / "present", WEB / "requests", WEB / "screens"):
        front += folder.glob("*.py")
    for package, files in (
        (library, set(library.rglob("*.py")) - set(library.glob("lab/**/*.py"))),
        (decoder, set(decoder.glob("*.py"))),
        (WEB.parent, set(front)),
    ):
        yield from ((file.relative_to(package.parent).as_posix(), file) for file in sorted(files))
