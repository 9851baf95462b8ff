"""Imports run one way, as docs/architecture.md lays out."""

import ast
import sys
from pathlib import Path

import pytest

import stb_core as stb

PACKAGE = Path(stb.__file__).parent
LAYERS = [
    {"_rules"},
    {"_solver"},
    {"_players"},
    {"_game", "_studies"},
    {"_export"},
    {"_gym", "_plot"},
    {"gym", "plot"},
    {"_tui"},
    {"_cli"},
]
DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}
PACKAGES_USED_BY = {
    "numba": "_solver/kernels",
    "llvmlite": "_solver/kernels",
    "numpy": ("_solver", "_players", "_studies", "_export", "_gym", "_plot"),
    "matplotlib": ("_plot", "plot"),
    "gymnasium": ("_gym", "gym"),
    "rich": ("_cli", "_tui"),
    "textual": "_tui",
    "platformdirs": "_tui",
}
ENTRY_POINTS = {"__init__.py", "__main__.py", "_api.py"}
SOURCES = sorted(
    {path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.py")} - ENTRY_POINTS
)


def imports_of(source):
    """Each imported name, as the parts of its full path."""
    folder = ["stb_core", *source.split("/")[:-1]]
    for node in ast.walk(ast.parse((PACKAGE / source).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (name.name.split(".") for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = folder[: len(folder) + 1 - node.level] if node.level else []
            module = node.module.split(".") if node.module else []
            yield from ([*base, *module, name.name] for name in node.names)


@pytest.mark.parametrize("source", SOURCES)
def test_imports_run_one_way(source):
    part = source.split("/")[0].removesuffix(".py")
    for package, *inside in imports_of(source):
        if package != "stb_core":
            assert package in sys.stdlib_module_names or source.startswith(
                PACKAGES_USED_BY[package]
            )
        elif not inside or inside[0] not in DEPTH:
            assert DEPTH[part] >= DEPTH["_export"], "only the top layers use the public names"
        elif inside[0] != part:
            assert part != "_tui", "the terminal game uses the public API alone"
            assert DEPTH[inside[0]] < DEPTH[part]
