"""What each kind of machine installs, and the advice when a package is missing."""

import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from paths import PROJECT

import stb_core as stb
from stb_core._base.errors import PACKAGES, needing_extra

METADATA = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]


@pytest.mark.parametrize(
    ("platform", "machine", "python", "newest"),
    [
        ("linux", "x86_64", "3.14", ["0.68.1"]),
        ("win32", "AMD64", "3.11", ["0.68.1"]),
        ("darwin", "arm64", "3.14", ["0.68.1"]),
        ("darwin", "x86_64", "3.13", ["0.62.1"]),
        ("darwin", "x86_64", "3.14", []),
        ("emscripten", "wasm32", "3.13", []),
    ],
)
def test_each_machine_gets_a_numba_that_has_a_wheel(platform, machine, python, newest):
    host = {"sys_platform": platform, "platform_machine": machine, "python_version": python}
    assert newest == [
        max(needed.specifier.filter(["0.62.1", "0.63.0", "0.68.1"]))
        for needed in map(Requirement, METADATA["dependencies"])
        if needed.name == "numba" and needed.marker.evaluate(host)
    ]


def test_the_advice_names_the_packages_of_each_extra():
    assert {
        extra: " ".join(Requirement(line).name for line in lines)
        for extra, lines in METADATA["optional-dependencies"].items()
        if extra != "dev"
    } == PACKAGES


@pytest.mark.parametrize(
    ("installer", "command"),
    [
        ("pip", '"/my apps/python" -m pip install'),
        ("pipx", "pipx inject shut-the-box-core"),
        ("uv", 'uv pip install --python "/my apps/python"'),
    ],
)
def test_the_advice_suits_the_installer(installer, command, tmp_path, monkeypatch):
    (prefix := tmp_path / "shut-the-box-core").mkdir()
    if installer == "pipx":
        (prefix / "pipx_metadata.json").touch()
    monkeypatch.setattr(sys, "prefix", str(prefix))
    monkeypatch.setattr(sys, "executable", "/my apps/python")
    monkeypatch.setattr("importlib.util.find_spec", lambda name: installer != "uv" or None)
    with pytest.raises(stb.MissingExtraError) as refusal, needing_extra("play"):
        raise ModuleNotFoundError(name="textual")
    assert str(refusal.value).endswith(f"run {command} textual platformdirs filelock")
