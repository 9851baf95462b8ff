"""A JavaScript module that plays some rule sets by itself, with its type declarations."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .._base.checks import items_of, show
from .._base.errors import LimitError, OptionError, RulesError
from .._base.files import FilePath, write_atomically
from .._base.public import public
from .._rules.rules import Rules
from .._studies.packs import builtin_studies
from .._studies.study import Study
from .bundling import bundle, source
from .limits import MAX_MODULE_BOXES, MAX_MODULE_BYTES

_HEADING = (
    "// Shut the Box, written by `stb export`. To change it, export again.\n"
    "// The source, with its comments, is in the Python package: stb_core/_export/javascript.\n"
)
_DECLARATION_SUFFIXES = {".mjs": ".d.mts", ".js": ".d.ts"}


@public
@dataclass(frozen=True, repr=False)
class JavaScriptModule:
    """What `export_module` makes."""

    code: str
    """An ES module with no dependencies."""
    declarations: str
    """Its types, for TypeScript and for editors."""

    def write(self, path: FilePath) -> None:
        """Write the code to a .mjs or .js file, and its types to a .d.mts or .d.ts beside it."""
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
    """A JavaScript module with a box for each rule set: moves, dice, CPUs, hints and studies."""
    from .module_data import check_fits_a_page, table_data  # It loads NumPy.

    asked = _rule_sets(rules)
    for one in asked:
        check_fits_a_page(one)
    packs = {pack: builtin_studies(pack) for pack in Study.PACKS}
    every = list(dict.fromkeys([*asked, *(one.rules for pack in packs.values() for one in pack)]))
    studies = {
        pack: [
            [every.index(one.rules), one.id, one.title, one.lesson, one.board.mask, one.rolls]
            for one in some
        ]
        for pack, some in packs.items()
    }
    tables = "".join(f"{_literal(table_data(one))},\n" for one in every)
    code = f"""{_HEADING}{bundle("box.js")}
const allBoxes = [
{tables}].map(makeBox);
export const boxes = {[every.index(one) for one in asked]}.map((place) => allBoxes[place]);
export const studies = makeStudies(allBoxes, {_literal(studies)});
export {{ StbError, dailySeed, freshSeed }};
export default boxes[0];
"""
    if (size := len(code.encode())) > MAX_MODULE_BYTES:
        raise LimitError(
            f"the module would be {size:,} bytes, but the limit is {MAX_MODULE_BYTES:,}: "
            "use fewer rule sets, dice or faces"
        )
    return JavaScriptModule(code, _declarations(asked))


def _rule_sets(rules: object) -> tuple[Rules, ...]:
    if isinstance(rules, Rules):
        return (rules,)
    listed = items_of(rules, "rules", RulesError, MAX_MODULE_BOXES, expected="Rules or a list")
    if len(listed) > MAX_MODULE_BOXES:
        raise LimitError(f"too many rule sets for one module: the limit is {MAX_MODULE_BOXES}")
    if not listed:
        raise RulesError("a module needs at least one rule set, such as Rules()")
    return listed


def _literal(data: object) -> str:
    """JSON, less the quotes that JavaScript's keys can do without."""
    if isinstance(data, dict):
        keys = (key if str(key).isalnum() else json.dumps(key) for key in data)
        pairs = zip(keys, map(_literal, data.values()), strict=True)
        return "{" + ",".join(f"{key}:{value}" for key, value in pairs) + "}"
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False)


def _declarations(asked: Iterable[Rules]) -> str:
    types = ["Box<number>" if rules.rows == 1 else "Box<string>" for rules in asked]
    return f"""{_HEADING}
{source("api.d.ts")}
/** The rule sets, in the order in which they were exported. */
export const boxes: readonly [{", ".join(types)}];

/** The first of `boxes`. */
declare const box: {types[0]};
export default box;
"""
