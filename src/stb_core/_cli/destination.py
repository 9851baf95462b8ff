"""A file that a command will write once its work is done."""

from __future__ import annotations

from pathlib import Path
from stat import S_ISDIR

import stb_core as stb

from .._base.checks import show


def check_destination(path: str) -> None:
    """Refuse a mistyped path before the work rather than after it."""
    target = Path(path)
    try:
        if _is_folder(target):
            raise stb.OptionError(f"can't write {show(path)}: it is a folder, so add a file name")
        if not _is_folder(target.parent):
            raise stb.OptionError(f"can't write {show(path)}: make its folder first")
    except OSError as problem:
        raise stb.OptionError(f"can't write {show(path)}: {problem.strerror}") from None


def _is_folder(path: Path) -> bool:
    """From Python 3.14, `Path.is_dir` hides a name that is too long or a folder that is closed."""
    try:
        return S_ISDIR(path.stat().st_mode)
    except (FileNotFoundError, NotADirectoryError):
        return False
