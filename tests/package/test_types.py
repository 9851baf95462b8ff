"""Users' type checkers, and the tools that read annotations, see the library as it is."""

import ast
import inspect
import runpy
import subprocess
import sys
import typing
from pathlib import Path

import numpy as np
import pytest
from api_reference import home, is_alias, members
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

import stb_core as stb
from stb_core import gym, plot, versus

PROGRAM = Path(__file__).with_name("typed_program.py")
PUBLIC = [getattr(stb, name) for name in stb.__all__]


@pytest.mark.slow
def test_a_typed_program_runs_and_passes_strict_mypy_and_its_slips_do_not(tmp_path):
    runpy.run_path(str(PROGRAM))
    command = [sys.executable, "-m", "mypy", "--strict", PROGRAM]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout


def annotations_of(thing):
    """Of a function's signature, or of a class's public fields and methods, as written."""
    if not inspect.isclass(thing):
        return [(thing.__module__, text) for text in thing.__annotations__.values()]
    found = [
        (home(thing), getattr(annotation, "__forward_arg__", annotation))
        for name, annotation in inspect.get_annotations(thing).items()
        if not name.startswith("_")
    ]
    for name, _ in members(thing):
        member = inspect.getattr_static(thing, name.partition("(")[0].rpartition(".")[2], None)
        for holder in ("fget", "func", "__func__"):
            member = getattr(member, holder, member)
        if inspect.isfunction(member):
            found += annotations_of(member)
    return found


@pytest.mark.slow
def test_every_type_that_a_signature_names_is_public():
    package = Path(stb.__file__).parent
    ours = {
        node.name if isinstance(node, ast.ClassDef) else node.target.id
        for source in package.rglob("*.py")
        for node in ast.parse(source.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ClassDef)
        or (isinstance(node, ast.AnnAssign) and ast.unparse(node.annotation) == "TypeAlias")
    }
    named = {
        node.id
        for thing in PUBLIC
        if not is_alias(thing)
        for module, text in annotations_of(thing)
        for node in ast.walk(ast.parse(str(text)))
        if isinstance(node, ast.Name)
        and not isinstance(vars(sys.modules[module]).get(node.id), typing.TypeVar)
    }
    assert {"Board", "Progress"} < named & ours
    assert (named & ours) - set(stb.__all__) == set()


def annotated_parts(thing):
    """A class or a function, and each method and property that it has from this library."""
    yield thing
    for _, member in inspect.getmembers_static(thing) if inspect.isclass(thing) else ():
        for holder in ("fget", "func", "__func__"):
            member = getattr(member, holder, member)
        is_ours = inspect.isfunction(member) and "gymnasium" not in str(member.__module__)
        if is_ours and (member.__name__.endswith("__") or not member.__name__.startswith("_")):
            yield member


@pytest.mark.parametrize("module", [stb, versus, gym, plot])
def test_every_annotation_can_be_evaluated(module):
    things = [thing for name in module.__all__ if not is_alias(thing := getattr(module, name))]
    # The base class of environments names EnvSpec, which Gymnasium imports for type checkers alone.
    lacking = {"EnvSpec": EnvSpec} if module is gym else None
    for part in (part for thing in things for part in annotated_parts(thing)):
        hints = typing.get_type_hints(part, localns=lacking if inspect.isclass(part) else None)
        assert hints.keys() >= inspect.get_annotations(part).keys()


def test_fields_can_be_read_by_annotation():
    assert typing.get_type_hints(stb.Standings)["ending"] == stb.Ending | None
    assert typing.get_type_hints(stb.Action)["board"] is stb.Board
    assert typing.get_type_hints(stb.Board)["rules"] is stb.Rules
    assert typing.get_type_hints(stb.StudyBatch)["solutions"] == NDArray[np.int64]
