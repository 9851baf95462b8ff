"""Figures from an independent solver."""

import json
from fractions import Fraction

import pytest
from paths import DATA

import stb_core as stb

REFERENCE = json.loads((DATA / "reference.json").read_text())


def rules_of(row):
    return stb.Rules.preset(row["preset"]) if "preset" in row else stb.Rules(**row["rules"])


def rows(*sections):
    """A test for each row of these sections."""
    found = [row for section in sections for row in REFERENCE[section]]
    return pytest.mark.parametrize("row", found, ids=lambda row: repr(rules_of(row)))


def exactly(figure):
    return Fraction(figure["fraction"])


def close(value):
    return pytest.approx(float(value), rel=1e-12, abs=0)
