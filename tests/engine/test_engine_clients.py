"""The engine as other programs meet it: a process, driven from node, and the manual's examples."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from doctest import ELLIPSIS, OutputChecker
from pathlib import Path

import pytest
from engine_calls import respond
from paths import PROJECT

import stb_core as stb

MANUAL = (PROJECT / "docs" / "engine.md").read_text(encoding="utf-8")
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs node")


def node(*arguments):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    ended = subprocess.run(
        ["node", *arguments], capture_output=True, encoding="utf-8", timeout=120,
        env=os.environ | {"PATH": path},
    )  # fmt: skip
    assert (ended.returncode, ended.stderr) == (0, "")
    return ended.stdout


@needs_node
@pytest.mark.slow
def test_a_game_from_node():
    seen = json.loads(node(Path(__file__).with_name("drive_engine.mjs"), sys.executable))
    twin = stb.Game(stb.Rules(), ["Zoë 🎲", "CPU"], seed=2**53 - 1)
    twin.play_turn(stb.policy_named("score"))
    twin.play_turn(stb.Hard())
    assert seen == {
        "codes": [-32700, -32600],
        "save": twin.to_json(),
        "review": stb.review(twin).to_dict(),
        "score": "99959996999799989999",
        "status": 0,
    }


@needs_node
@pytest.mark.slow
def test_the_manuals_client():
    (client,) = re.findall(r"^```js\n(import \{ spawn .*?)^```", MANUAL, re.MULTILINE | re.DOTALL)
    assert node("--input-type=module", "-e", client) == "[ 3, 6 ]\n"


def test_the_manuals_exchanges():
    exchanges = re.findall(r"^--> (.*)\n<-- (.*)", MANUAL, re.MULTILINE)
    assert len(exchanges) == MANUAL.count("\n--> ") > 0
    for sent, shown in exchanges:
        got = json.dumps(respond(sent.encode()))
        assert OutputChecker().check_output(shown, got, ELLIPSIS), got
