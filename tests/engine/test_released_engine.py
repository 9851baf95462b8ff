"""A client written against a released schema keeps working."""

import json

import pytest
from engine_calls import SCHEMA
from engine_schema import STORED, schema_text
from paths import DATA

RELEASES = {
    path.stem: json.loads(path.read_text())["$defs"]
    for path in sorted(DATA.glob("engine-schema-*"))
}
NOW = SCHEMA["$defs"]
PARTS = [(release, name) for release, names in RELEASES.items() for name in names]


def promises(part, definitions, path="", within=()):
    """Each field, type and value that a schema has, and each field that it requires."""
    name = part.get("$ref", "").rpartition("/")[2]
    if name and name not in within:
        yield from promises(definitions[name], definitions, path, (*within, name))
    for option in part.get("anyOf", []) + part.get("oneOf", []):
        yield from promises(option, definitions, path, within)
    if isinstance(part.get("items"), dict):
        yield from promises(part["items"], definitions, f"{path}[]", within)
    for field, inner in part.get("properties", {}).items():
        yield "has", f"{path}.{field}"
        yield from promises(inner, definitions, f"{path}.{field}", within)
    yield from (("requires", f"{path}.{field}") for field in part.get("required", []))
    for keyword in ("type", "const", "enum"):
        values = part.get(keyword, [])
        for value in values if isinstance(values, list) else [values]:
            yield "has", f"{path}: {value}"


@pytest.mark.parametrize(
    ("release", "name"), [part for part in PARTS if part[1].endswith(("params", "result"))]
)
def test_a_method_is_only_added_to(release, name):
    then, now = (set(promises(one[name], one)) for one in (RELEASES[release], NOW))
    if name.endswith("result"):
        assert then <= now
    else:
        assert {promise for promise in then if promise[0] == "has"} <= now
        for verb, path in now - then:
            parent = path.rpartition(".")[0]
            assert verb == "has" or (parent and ("has", f"{parent}: object") not in then), path


@pytest.mark.parametrize("release", RELEASES)
def test_no_definition_is_renamed(release):
    assert RELEASES[release].keys() <= NOW.keys()


def test_the_schema_is_that_of_the_present_types():
    assert schema_text() == STORED.read_text(encoding="utf-8"), "run python tools/engine_schema.py"
