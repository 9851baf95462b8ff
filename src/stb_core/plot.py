"""Pictures of odds, from the extra `plot`. Each function returns a matplotlib Figure."""

from ._base.errors import needing_extra as _needing_extra

with _needing_extra("plot"):
    import matplotlib as _matplotlib  # noqa: F401

    from ._plot.charts import comparison, distributions

__all__ = ["comparison", "distributions"]
