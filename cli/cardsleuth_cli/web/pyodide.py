"""The pinned Pyodide package: fetched once, checked and cached."""

import base64
import hashlib
import io
import os
import re
import tarfile
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from platformdirs import user_cache_path

from cardsleuth import ReadError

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
