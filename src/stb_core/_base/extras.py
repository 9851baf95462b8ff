"""Optional dependencies."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from .errors import MissingExtraError


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Around the imports of an extra's packages: if one is missing, say what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"this needs {error.name}, from the extra {extra!r}: "
            f'run pip install ".[{extra}]" in a clone of shut-the-box-core'
        ) from None
