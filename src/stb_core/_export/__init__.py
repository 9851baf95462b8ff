"""Results for programs in other languages. docs/other-languages.md specifies each format."""

from .conformance import conformance_vectors
from .rows import export_csv
from .strategy import export_strategy, strategy_schema

__all__ = ["conformance_vectors", "export_csv", "export_strategy", "strategy_schema"]
