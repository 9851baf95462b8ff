import gc
from importlib import import_module
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from stb_core._cli.main import main

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")

# By default the collector walks all of numba's and Textual's objects again and again.
gc.set_threshold(50_000, 20, 20)

# Each core has a worker already, and BLAS's threads spin while they wait for one. BLAS reads this
# as it loads, so the processes that tests start keep the usual number.
with pytest.MonkeyPatch.context() as patch:
    patch.setenv("OPENBLAS_NUM_THREADS", "1")
    import_module("numpy")


@pytest.fixture
def cli(capsys):
    """Runs `stb` in this process, and returns its status, out and err."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
