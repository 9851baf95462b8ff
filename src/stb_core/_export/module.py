"""A JavaScript module that plays some rule sets by itself, with its type declarations."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from .._base.checks import items_of, show
from .._base.errors import LimitError, OptionError, RulesError
from .._base.files import FilePath, write_atomically
from .._base.forks import LateModule
from .._base.limits import MAX_SAFE_INTEGER
from .._base.public import public
from .._rules.rules import Rules
from .._rules.table import table_of
from .bundling import bundle, declarations
from .limits import MAX_MODULE_BOARDS, MAX_MODULE_BOXES, MAX_MODULE_LINKS

if TYPE_CHECKING:
    from .._solver import sizes
else:
    sizes = LateModule(".._solver.sizes", __package__)

_HEADING = (
    "// Shut the Box, written by `stb export`. To change it, export again.\n"
    "// The source, with its comments, is the package shut-the-box-core.\n"
)
_DECLARATION_SUFFIXES = {".mjs": ".d.mts", ".js": ".d.ts"}


@public
@dataclass(frozen=True, repr=False)
class JavaScriptModule:
    """What `export_module` makes.

    Attributes:
        code: An ES module with no dependencies.
        declarations: Its types, for TypeScript and for editors.
    """

    code: str
    declarations: str

    def write(self, path: FilePath) -> None:
        """Write the code to a .mjs or .js file, and its types to a .d.mts or .d.ts beside it.

        Args:
            path: The file for the code.

        Raises:
            OptionError: If the name has another ending, or either file can't be written.
        """
        beside = declarations_path(path)
        if beside.is_dir():
            raise OptionError(f"can't write {show(str(beside))}: it is a folder")
        write_atomically(path, self.code)
        write_atomically(beside, self.declarations)

    def __repr__(self) -> str:
        return f"<JavaScriptModule of {len(self.code.encode()):,} bytes>"


def declarations_path(path: FilePath) -> Path:
    """Where TypeScript looks for a module's types."""
    try:
        return Path(path).with_suffix(_DECLARATION_SUFFIXES[Path(path).suffix.lower()])
    except (KeyError, TypeError):
        raise OptionError(f"a module's name must end in .mjs or .js, not {show(path)}") from None


def export_module(rules: Rules | Iterable[Rules]) -> JavaScriptModule:
    """The JavaScript package as one file, with a box ready for each rule set.

    Args:
        rules: One rule set or several. The module's `boxes` has them in this order, and its
            default export is the first.

    Returns:
        The module's code and its types.

    Raises:
        RulesError: If there is no rule set, or something else is given for one.
        LimitError: If there are too many rule sets, or one is too large for a page to solve.

    Example:
        >>> import stb_core as stb
        >>> stb.export_module(stb.Rules(12)).code.splitlines()[-1]
        'export default boxes[0];'
    """
    asked = _rule_sets(rules)
    for one in asked:
        _check_fits_a_page(one)
    settings = "".join(f"{json.dumps(one.to_dict(), separators=(',', ':'))},\n" for one in asked)
    code = f"""{_HEADING}{bundle("index.js")}
export const boxes = [
{settings}].map(storedBox);
export default boxes[0];
"""
    return JavaScriptModule(code, _declarations(asked))


def _check_fits_a_page(rules: Rules) -> None:
    table = table_of(rules)

    def check(size: int, limit: int, what: str, advice: str) -> None:
        if size > limit:
            raise LimitError(
                f"{rules!r} is too large for a JavaScript module: it has {what.format(size)}, "
                f"but the limit is {limit:,}. {advice}, or ask `stb engine`"
            )

    check(table.state_count, MAX_MODULE_BOARDS, "{:,} boards", "Use fewer tiles or lives")
    check(table.score(table.full), MAX_SAFE_INTEGER, "a score of {:,}", "Use another scoring")
    check(table.all_ways, MAX_SAFE_INTEGER, "dice that fall {:,} ways", "Use fewer dice or faces")
    links = "about {:,} rolls and moves over all its boards"
    check(sizes.graph_size(table), MAX_MODULE_LINKS, links, "Use fewer tiles, dice or faces")


def _rule_sets(rules: object) -> tuple[Rules, ...]:
    if isinstance(rules, Rules):
        return (rules,)
    listed = items_of(rules, "rules", RulesError, MAX_MODULE_BOXES, expected="Rules or a list")
    if len(listed) > MAX_MODULE_BOXES:
        raise LimitError(f"too many rule sets for one module: the limit is {MAX_MODULE_BOXES}")
    if not listed:
        raise RulesError("a module needs at least one rule set, such as Rules()")
    return listed


def _declarations(asked: Iterable[Rules]) -> str:
    types = ["Box<number>" if rules.rows == 1 else "Box<string>" for rules in asked]
    return f"""{_HEADING}
{declarations("types/index.d.ts")}
/** The rule sets, in the order in which they were exported. */
export const boxes: readonly [{", ".join(types)}];

/** The first of `boxes`. */
declare const box: {types[0]};
export default box;
"""
