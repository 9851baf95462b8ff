"""Optional dependencies."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from .errors import MissingExtraError

PACKAGES = {"gym": "gymnasium", "plot": "matplotlib", "play": "textual platformdirs"}
"""What each extra installs."""


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Around the imports of an extra's packages: if one is missing, say what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"this needs {error.name}, from the extra {extra!r}: "
            f"run {install_command(PACKAGES[extra])}"
        ) from None


def install_command(packages: str) -> str:
    """A command that adds packages to this very environment, which a bare `pip` may not reach."""
    from importlib.util import find_spec
    from pathlib import Path

    if Path(sys.prefix, "pipx_metadata.json").exists():
        return f"pipx inject {Path(sys.prefix).name} {packages}"
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    if find_spec("pip"):
        return f"{python} -m pip install {packages}"
    return f"uv pip install --python {python} {packages}"  # uv's environments have no pip.
