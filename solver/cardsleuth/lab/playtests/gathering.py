"""Finds the records in files, folders and ZIP archives."""

import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from cardsleuth.model.errors import LimitError, ReadError

_MAX_UNPACKED = 200 * 1024 * 1024


def is_a_collection(path: Path) -> bool:
    return os.path.isdir(path) or path.suffix.lower() == ".zip"  # noqa: PTH112 - never raises


def gathered(paths: Sequence[Path], keeping: ExitStack) -> dict[str, Path]:
    """Each record's file, by the name to call it. Unpacked ones last as long as `keeping`."""
    found = {name: file for path in paths for name, file in _records(path, keeping)}
    if not found:
        where = ", ".join(map(str, paths))
        raise ReadError(
            "There is no record there.",
            "A record's name ends in .game.",
            "no_records",
            source=where,
        )
    return found


def _records(path: Path, keeping: ExitStack) -> Iterator[tuple[str, Path]]:
    if not is_a_collection(path):
        yield str(path), path
        return
    folder = (
        path
        if path.is_dir()
        else _unpacked(path, Path(keeping.enter_context(TemporaryDirectory())))
    )
    for file in sorted(folder.rglob("*")):
        if file.suffix.lower() == ".game" and not file.name.startswith("."):
            yield str(path / file.relative_to(folder)), file


def _unpacked(archive: Path, folder: Path) -> Path:
    try:
        with ZipFile(archive) as packed:
            if sum(entry.file_size for entry in packed.infolist()) > _MAX_UNPACKED:
                cause = "The archive holds over 200 MB."
                raise LimitError(
                    cause, "Unpack it, and give the folder.", "too_large", source=str(archive)
                )
            packed.extractall(folder)
    except (OSError, BadZipFile, RuntimeError, EOFError, ValueError, zlib.error) as error:
        cause = "This cannot be opened as a ZIP archive."
        raise ReadError(
            cause, "Unpack it, and give the folder.", "unreadable", source=str(archive)
        ) from error
    return folder
