"""How public values present themselves: their module, their JSON and a read-only dict."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ForwardRef, NoReturn, TypeVar

from .forks import LateModule

if TYPE_CHECKING:
    from .. import shapes as shapes
else:
    shapes = LateModule("stb_core.shapes")  # Only a tool that reads annotations needs it.

Class = TypeVar("Class", bound=type)


def public(kind: Class) -> Class:
    """Make a class report `stb_core` as its module, so no pickle or traceback holds a private path.

    Tools such as `typing.get_type_hints` look a field's type up in the class's module, so each
    annotation is told where it was written.
    """
    annotations, fields = kind.__annotations__, vars(kind).get("__dataclass_fields__", {})
    for name, annotation in annotations.items():
        text = getattr(annotation, "__forward_arg__", annotation)  # A NamedTuple has wrapped it.
        if isinstance(text, str):
            annotations[name] = ForwardRef(text, module=kind.__module__, is_class=True)
            if name in fields:
                fields[name].type = annotations[name]
    kind.__module__ = "stb_core"
    return kind


Key = TypeVar("Key")
Value = TypeVar("Value")


@public
class FrozenDict(dict[Key, Value]):
    """A dict that can't be changed.

    Unlike a mapping proxy, it can be pickled, hashed and written as JSON.
    """

    __slots__ = ()

    def _refuse(self, *arguments: Any, **options: Any) -> NoReturn:
        """Refuse to change the mapping.

        Raises:
            TypeError: Always. Copy the mapping with `dict()` first.
        """
        raise TypeError("this mapping can't be changed: copy it with dict() first")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)
