"""Reading text and JSON as people save them, and replacing a file in one step."""

from __future__ import annotations

import json
import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from .checks import show
from .errors import OptionError, StbError
from .limits import MAX_SAFE_INTEGER

FilePath: TypeAlias = str | os.PathLike[str]

_CONTAINERS = frozenset({list, dict})
_DEEPEST_JSON = 16


def read_bytes(path: FilePath, most: int, error: type[StbError]) -> bytes:
    """A file's content, cut after `most` + 1 bytes so that a huge one is refused quickly."""
    try:
        with Path(path).open("rb") as file:
            return file.read(most + 1)
    except (OSError, ValueError, TypeError) as problem:
        raise error(f"can't read {_file_trouble(path, problem)}") from None


def _file_trouble(path: object, problem: Exception) -> str:
    """A file's name and the system's reason, to follow "can't read" or "can't write"."""
    name = repr(os.fspath(path)) if isinstance(path, (str, os.PathLike)) else show(path)
    return f"{name}: {getattr(problem, 'strerror', None) or problem}"


def decode(
    data: object, kind: str, most: int, error: type[StbError], *, errors: str = "strict"
) -> str:
    """Text from a string or from bytes in UTF-8, UTF-16 or UTF-32, without a byte-order mark."""
    if not isinstance(data, (str, bytes, bytearray)):
        raise error(f"{kind} must be text or bytes, not {show(data)}")
    if len(data) > most:
        raise error(f"{kind} is too large: the limit is {most:,} bytes")
    try:
        text = data if isinstance(data, str) else data.decode(json.detect_encoding(data), errors)
    except UnicodeDecodeError as problem:
        raise error(
            f"{kind} is cut short or damaged: it isn't valid {problem.encoding}. "
            "If an editor saved it, save it again as UTF-8"
        ) from None
    return text.lstrip("\ufeff")


def parse_json(
    text: str, kind: str, error: type[StbError], *, parse_float: Callable[[str], Any] | None = None
) -> Any:
    """Parse JSON, refusing repeated keys and deep nesting."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members: dict[str, Any] = {}
        for key, value in pairs:
            if key in members:
                raise error(f"{kind} gives {show(key)} twice: keep one")
            members[key] = value
        return members

    too_deep = error(f"{kind} is nested too deeply: the limit is {_DEEPEST_JSON} levels")
    if not text.strip():
        raise error(f"{kind} is empty")
    try:
        document = json.loads(text, object_pairs_hook=unique, parse_float=parse_float)
    except StbError:
        raise
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as problem:
        where = f"line {problem.lineno}, column {problem.colno}"
        raise error(f"{kind} is cut short or isn't JSON: {problem.msg} ({where})") from None
    except ValueError:
        raise error(f"{kind} holds a number with too many digits") from None
    level: list[Any] = [[document]]
    for _ in range(_DEEPEST_JSON):
        inside = chain.from_iterable([one.values() if type(one) is dict else one for one in level])
        level = [member for member in inside if type(member) in _CONTAINERS]
    if any(level):
        raise too_deep
    return document


def whole_if_whole(text: str) -> float:
    """A `parse_float`. JSON has one kind of number, and some programs write 1 back as 1.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) <= MAX_SAFE_INTEGER else number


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

    Args:
        path: The file to make or replace.
        content: Text or bytes.

    Raises:
        OptionError: If the file can't be written.
    """
    try:
        data = content.encode() if isinstance(content, str) else content
        target = Path(path)
        if target.exists() and not target.is_file():  # Never swap out a device or a pipe.
            target.write_bytes(data)
        else:
            _replace(target.resolve(), data)
    except (OSError, ValueError, TypeError) as problem:
        raise OptionError(f"can't write {_file_trouble(path, problem)}") from None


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
