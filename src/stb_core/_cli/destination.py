"""A file that a command will write once its work is done."""

from __future__ import annotations

from pathlib import Path

import stb_core as stb

from .._rules.checks import show


def check_destination(path: str) -> None:
    """Refuse a mistyped path before the work rather than after it."""
    target = Path(path)
    try:
        if target.is_dir():
            raise stb.OptionError(f"can't write {show(path)}: it is a folder, so add a file name")
        if not target.parent.is_dir():
            raise stb.OptionError(f"can't write {show(path)}: make its folder first")
    except OSError as problem:
        raise stb.OptionError(f"can't write {show(path)}: {problem.strerror}") from None
