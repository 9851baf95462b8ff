"""A value that lives in one file, which other copies of the app may change too."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from .folder import DataFolder


class Storable(Protocol):
    def to_json(self) -> str: ...


Value = TypeVar("Value", bound=Storable)


class Record(Generic[Value]):
    def __init__(
        self, folder: DataFolder, name: str, parse: Callable[[bytes], Value], default: Value
    ) -> None:
        self._folder, self._name, self._parse, self._default = folder, name, parse, default
        self._unsaved: list[Callable[[Value], Value]] = []

    def load(self) -> Value:
        with self._folder.locked():
            return self._current()

    def update(self, change: Callable[[Value], Value]) -> bool:
        """Change what the file holds now, and say whether the change is on disk."""
        self.hold(change)
        return self.flush()

    def hold(self, change: Callable[[Value], Value]) -> None:
        """Make a change in memory, where it holds until it is written or the app ends."""
        self._unsaved.append(change)

    def flush(self) -> bool:
        """Write any changes that are held, and say whether all are now on disk."""
        if self._unsaved:
            with self._folder.locked():
                if self._folder.write(self._name, self._current().to_json()):
                    self._unsaved.clear()
        return not self._unsaved

    def _current(self) -> Value:
        stored = self._folder.read(self._name, self._parse)
        value = self._default if stored is None else stored
        for change in self._unsaved:
            value = change(value)
        return value
