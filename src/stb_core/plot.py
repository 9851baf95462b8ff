"""Pictures of odds, from the extra `plot`. Each function returns a matplotlib Figure."""

from ._base.extras import needing_extra as _needing_extra

with _needing_extra("plot"):
    import matplotlib as _matplotlib  # noqa: F401

from ._plot.rule_sets import comparison
from ._plot.scores import distributions

__all__ = ["comparison", "distributions"]
