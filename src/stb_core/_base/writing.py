"""Replacing a file in one step, by way of a draft beside it."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from .documents import FilePath, file_trouble
from .errors import OptionError

Result = TypeVar("Result")

_HELD_ON_WINDOWS = 5, 32  # Access denied, and a sharing violation.
_PAUSES = [0.01 * 2**tries for tries in range(8)]  # Two and a half seconds in all.
_DRAFT_NAME = re.compile(r"\.stb-[0-9a-f]{12}\.tmp")
_ABANDONED_AFTER_SECONDS = 600  # A younger draft may belong to a save that is under way.
_MOST_FILES_LISTED_AGAIN = 1_000
_crowded_folders: set[Path] = set()


def write_atomically(path: FilePath, content: str | bytes) -> None:
    """Replace a file with the whole content, or leave it as it was. Text becomes UTF-8.

    Drafts that killed saves left in the same folder are removed once they are ten minutes old.
    """
    try:
        data = content.encode() if isinstance(content, str) else content
        target = Path(path)
        if target.exists() and not target.is_file():  # Never swap out a device or a pipe.
            target.write_bytes(data)
        else:
            _replace(target.resolve(), data)
    except (OSError, ValueError, TypeError) as problem:
        raise OptionError(f"can't write {file_trouble(path, problem)}") from None


def _replace(target: Path, data: bytes) -> None:
    _remove_abandoned_drafts(target.parent)  # First, since they may be what fills the disk.
    draft = target.with_name(f".stb-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        once_free(lambda: draft.replace(target))
    finally:
        with suppress(OSError):  # A later write removes a draft that is still held.
            draft.unlink()
    _flush_names(target.parent)


def once_free(change: Callable[[], Result]) -> Result:
    """Rename or remove a file. Windows refuses to while a virus scanner or an indexer holds it."""
    for pause in _PAUSES:
        try:
            return change()
        except OSError as problem:
            if getattr(problem, "winerror", None) not in _HELD_ON_WINDOWS:
                raise
        time.sleep(pause)
    return change()


def _flush_names(folder: Path) -> None:
    """Put the renaming on disk too, before the caller deletes what the new file stands in for."""
    with suppress(OSError):  # Windows and some network drives can't.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _remove_abandoned_drafts(folder: Path) -> None:
    if folder in _crowded_folders:
        return
    try:
        names = os.listdir(folder)  # noqa: PTH208 (a Path for each file takes ten times as long)
    except OSError:
        return
    if len(names) > _MOST_FILES_LISTED_AGAIN:  # Or else filling a folder would take quadratic time.
        _crowded_folders.add(folder)
    for name in filter(_DRAFT_NAME.fullmatch, names):
        with suppress(OSError):
            if time.time() - (folder / name).lstat().st_mtime > _ABANDONED_AFTER_SECONDS:
                (folder / name).unlink()
