import io
import runpy

import pytest
from paths import PROJECT

EXAMPLES = sorted((PROJECT / "examples").glob("*.py"))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_every_example_runs(path, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", [str(path)])
    monkeypatch.setattr("sys.stdin", io.StringIO())
    runpy.run_path(str(path), run_name="__main__")
    assert len(capsys.readouterr().out.splitlines()) > 1
