"""A dict that can't be changed."""

from __future__ import annotations

from typing import Any, NoReturn, TypeVar

from .public import public

Key = TypeVar("Key")
Value = TypeVar("Value")


@public
class FrozenDict(dict[Key, Value]):
    """Unlike a mapping proxy, it can be pickled, hashed and written as JSON."""

    __slots__ = ()

    def _refuse(self, *arguments: Any, **options: Any) -> NoReturn:
        """Raises a TypeError."""
        raise TypeError("this mapping can't be changed: copy it with dict() first")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)
