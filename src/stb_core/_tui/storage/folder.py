"""The data folder. No trouble with it stops play, or destroys what is there."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

import platformdirs
from filelock import FileLock

import stb_core as stb

from ..._base.files import once_free
from ..._base.saves import MAX_SPACED_BYTES

Value = TypeVar("Value")

_LOCK_SECONDS = 10


def default_path() -> Path:
    if chosen := os.environ.get("STB_DATA_DIR"):
        return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 (Path's can raise)
    return platformdirs.user_data_path("shut-the-box", appauthor=False)


class DataFolder:
    """Files by their names within the folder. Each problem is told to `report`, once."""

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self.path = path
        self._lock = FileLock(path / "folder.lock", timeout=_LOCK_SECONDS)
        self._report = report
        self._reported: set[str] = set()
        self._left_alone: set[str] = set()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other copies of the app from writing between a read and the write it leads to."""
        with ExitStack() as held:
            # If the folder can't be written, the write says why. A stopped copy holds no one up.
            with suppress(OSError):
                held.enter_context(self._lock)
            yield

    def names(self, pattern: str) -> list[str]:
        """The files that match, the latest written first."""
        dated = []
        with suppress(OSError):
            for file in self.path.glob(pattern):
                with suppress(OSError):
                    dated.append((file.stat().st_mtime_ns, file.relative_to(self.path).as_posix()))
        return [name for _, name in sorted(dated, reverse=True)]

    def read(self, name: str, parse: Callable[[bytes], Value]) -> Value | None:
        """The file's value, or None if it has none that this release can use."""
        file = self.path / name
        self._left_alone.discard(name)
        try:
            return parse(_content(file))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as problem:
            self._leave_alone(name, f"can't be read ({problem.strerror or problem})")
        except stb.NewerVersionError:
            self._leave_alone(name, "is from a newer release")
        except stb.StbError as refusal:
            self._set_aside(name, refusal)
        return None

    def write(self, name: str, text: str) -> bool:
        """Replace a file that has just been read, and say whether that worked."""
        if name in self._left_alone:
            return False
        file = self.path / name
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            stb.write_atomically(file, text)
        except (OSError, stb.StbError) as problem:
            reason = getattr(problem, "strerror", None) or str(problem).rpartition(": ")[2]
            self.tell(f"Can't save in {self.path} ({reason}). Play goes on, unsaved.")
            return False
        return True

    def remove(self, name: str) -> None:
        try:
            once_free(lambda: (self.path / name).unlink(missing_ok=True))
        except OSError as problem:
            self.tell(f"Can't remove {self.path / name} ({problem.strerror}).")

    def tell(self, message: str) -> None:
        if message not in self._reported:
            self._reported.add(message)
            self._report(message)

    def _leave_alone(self, name: str, trouble: str) -> None:
        self._left_alone.add(name)
        self.tell(f"{self.path / name} {trouble}. It is left as it is, and not saved to.")

    def _set_aside(self, name: str, refusal: stb.StbError) -> None:
        file = self.path / name
        spare_names = (file.with_name(f"{file.name}.damaged-{number}") for number in count(1))
        try:
            aside = next(spare for spare in spare_names if not spare.exists())
            once_free(lambda: file.rename(aside))
        except OSError:
            self._leave_alone(name, f"can't be used ({refusal})")
        else:
            self._report(f"{name} can't be used ({refusal}). It is set aside as {aside}.")


def _content(file: Path) -> bytes:
    if file.exists() and not file.is_file():  # Reading a pipe would hang.
        raise OSError("it isn't a plain file")
    with file.open("rb") as stream:
        return stream.read(MAX_SPACED_BYTES + 1)  # Every reader refuses so much.
