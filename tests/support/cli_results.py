"""Reading what the `cli` fixture returns."""

import json
import re

COMMANDS = [
    "odds", "hint", "play", "match", "versus", "review", "rate", "compare", "mistakes",
    "cheat-sheet", "study", "simulate", "export", "engine",
]  # fmt: skip


def words(result):
    assert (result.status, result.err) == (0, "")
    return " ".join(result.out.split())


def document(result):
    return json.loads(words(result))


def assert_refused(result, message):
    """A refusal is one line, and status 2."""
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert re.search(message, result.err), result.err
