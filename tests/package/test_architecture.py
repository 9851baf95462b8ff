"""Imports run as docs/architecture.md lays out. The contracts are in pyproject.toml."""

import pytest
from importlinter.cli import lint_imports
from paths import PROJECT


@pytest.mark.slow
def test_the_import_contracts_are_kept():
    assert lint_imports(str(PROJECT / "pyproject.toml"), no_cache=True) == 0
