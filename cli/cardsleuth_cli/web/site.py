"""The page's own files; and the static site that is made of them and the pinned Pyodide."""

import base64
import hashlib
import io
import json
import os
import re
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from http.client import HTTPException
from importlib.metadata import distribution
from pathlib import Path
from urllib.request import urlopen

import charset_normalizer
import segno
from platformdirs import user_cache_path

import cardsleuth
from cardsleuth import ReadError

# The page's own files, and the policy that they run under.

STATIC = Path(__file__).parent / "static"
# Not `mimetypes`, which on Windows believes the registry, where scripts are often plain text.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


def read_assets(folder: Path = STATIC) -> dict[str, bytes]:
    """Each file's content, by its relative URL."""
    return {
        file.relative_to(folder).as_posix(): file.read_bytes()
        for file in sorted(folder.rglob("*"))
        if file.suffix in MEDIA_TYPES and not file.name.startswith(".")
    }


def policy(scripts: str = "'self'") -> str:
    """A content security policy that allows the site's own files and nothing else."""
    own = "".join(f"{kind}-src 'self'; " for kind in ("style", "connect", "manifest"))
    # The workshop's print is a picture that the page makes itself.
    own += "img-src 'self' blob:; "
    return f"default-src 'none'; script-src {scripts}; {own}base-uri 'none'; form-action 'none'"


# The pinned Pyodide package: fetched once, checked and cached.

VERSION = "314.0.8"
# As `npm view pyodide@VERSION dist.integrity` gives it.
SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
TARBALL = f"pyodide-{VERSION}.tgz"
DEFAULT_REGISTRY = "https://registry.npmjs.org/"
MAX_SIZE = 32_000_000
# With their names on the site: many hosts do not know that .mjs is a script.
FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
    "python_stdlib.zip": "python_stdlib.zip",
}
INSTEAD = f"Get it with 'npm pack pyodide@{VERSION}', and give --pyodide {TARBALL}."


def runtime_files(local: Path | None = None) -> dict[str, bytes]:
    """What a browser needs of the package, by name."""
    files = {}
    with tarfile.open(fileobj=io.BytesIO(package(local))) as archive:
        for packed, name in FILES.items():
            member = archive.extractfile(f"package/{packed}")
            assert member
            files[name] = member.read()
    return files


def package(local: Path | None = None) -> bytes:
    if local:
        try:
            data = _read(local)
        except OSError as error:
            cause = f"The file cannot be read: {error.strerror}."
            raise ReadError(cause, INSTEAD, "no_pyodide", source=str(local)) from None
        if not _is_pinned(data):
            cause = f"This is not Pyodide {VERSION}: its hash differs."
            raise ReadError(cause, INSTEAD, "no_pyodide", source=str(local))
    else:
        with suppress(OSError, RuntimeError):
            if _is_pinned(data := _read(cache_folder() / TARBALL)):
                return data
        data = _download()
    # Without a cache it only takes longer. A half-written one fails the hash, and is replaced.
    with suppress(OSError, RuntimeError):
        cache_folder().mkdir(parents=True, exist_ok=True)
        (cache_folder() / TARBALL).write_bytes(data)
    return data


def cache_folder() -> Path:
    return Path(
        os.environ.get("CARDSLEUTH_CACHE") or user_cache_path("cardsleuth", appauthor=False)
    )


def registry() -> str:
    """The registry that npm would use, found without npm."""
    settings = {name.lower(): value for name, value in os.environ.items()}
    if chosen := settings.get("npm_config_registry"):
        return chosen
    user = settings.get("npm_config_userconfig") or "~/.npmrc"
    for file in (".npmrc", user, settings.get("npm_config_globalconfig", "")):
        with suppress(OSError, RuntimeError):
            text = Path(file).expanduser().read_text("utf-8-sig", errors="replace")
            if found := re.findall(
                r"""^[ \t]*registry[ \t]*=[ \t]*["']?([^\s"';#]+)""", text, re.M
            ):
                return re.sub(r"\$\{(\w+)\}", lambda name: os.getenv(name[1], ""), found[-1])
    return DEFAULT_REGISTRY


def _download() -> bytes:
    address = f"{registry().rstrip('/')}/pyodide/-/{TARBALL}"
    # The address may hold a password, which no message should repeat.
    source = re.sub(r"[^/]*@", "", address)
    try:
        with urlopen(address, timeout=60) as response:
            data: bytes = response.read(MAX_SIZE)
    except (OSError, HTTPException, ValueError) as error:
        why = getattr(error, "reason", "the address or the connection is faulty")
        raise ReadError(
            f"Pyodide cannot be fetched: {why}.", f"{INSTEAD}", "no_pyodide", source=source
        ) from None
    if not _is_pinned(data):
        raise ReadError(
            "What came is not Pyodide: its hash differs.", f"{INSTEAD}", "no_pyodide", source=source
        )
    return data


def _read(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(MAX_SIZE)


def _is_pinned(data: bytes) -> bool:
    return base64.b64encode(hashlib.sha512(data).digest()).decode() == SHA512


# The files of the static site.

WEB = Path(__file__).parent
NOTICE = f"""\
The folder pyodide holds Pyodide {VERSION}, with two files renamed and none changed.
It is under the Mozilla Public License 2.0; its source is at https://github.com/pyodide/pyodide.
It includes CPython, under the Python Software Foundation License.
library.zip includes charset-normalizer, under the MIT licence: https://github.com/jawah/charset_normalizer.
It also includes segno, https://github.com/heuer/segno, under this licence:

{distribution("segno").read_text("licenses/LICENSE")}"""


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
    coder = Path(segno.__file__).parent
    front = [
        WEB.parent / "__init__.py",
        *(WEB / f"{n}.py" for n in ("__init__", "handler", "protocol", "workbench")),
    ]
    for folder in (WEB.parent / "present", WEB / "requests", WEB / "screens"):
        front += folder.glob("*.py")
    for package, files in (
        (library, set(library.rglob("*.py")) - set(library.glob("lab/**/*.py"))),
        (decoder, set(decoder.glob("*.py"))),
        (coder, set(coder.glob("*.py")) - {coder / "cli.py", coder / "helpers.py"}),
        (WEB.parent, set(front)),
    ):
        yield from ((file.relative_to(package.parent).as_posix(), file) for file in sorted(files))


# Writing the static site, without losing anything else.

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
