"""A file or a plot that a command will write once its work is done."""

from __future__ import annotations

import io
import warnings
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from stat import S_ISDIR

import stb_core as stb

from .._base.checks import listing, show

_SUFFIXES = (".png", ".svg", ".pdf")
_DOTS_PER_INCH = 150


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


def check_plot(path: str | None) -> None:
    """Refuse, before the work, a plot that could not be drawn or saved."""
    if path is None:
        return
    if Path(path).suffix.lower() not in _SUFFIXES:
        raise stb.OptionError(f"can't plot to {show(path)}: end the name in {listing(_SUFFIXES)}")
    check_destination(path)
    import_module("stb_core.plot")


def save_plot(path: str, chart: str, odds: Mapping[str, object]) -> None:
    """Draw labelled odds with the function of `stb_core.plot` that `chart` names."""
    figure, picture = getattr(import_module("stb_core.plot"), chart)(odds), io.BytesIO()
    with warnings.catch_warnings():
        # A file's name may hold letters that the font lacks. They are drawn as boxes.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(picture, format=Path(path).suffix[1:].lower(), dpi=_DOTS_PER_INCH)
    stb.write_atomically(path, picture.getvalue())
