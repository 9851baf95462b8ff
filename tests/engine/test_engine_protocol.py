import json
import random
import re

import pytest
from engine_calls import SCHEMA, request, respond, served, validator
from fuzzing import with_odd_value
from jsonschema import Draft202012Validator

import stb_core as stb

MAX_BATCH, MAX_LINE_BYTES = 1_000, 16_777_216
GOOD = json.dumps(request("choose", policy="easy", open=[3], roll=3)).encode()
CHOSEN = {"jsonrpc": "2.0", "id": 1, "result": {"tiles": [3], "mask": 4}}


@pytest.mark.parametrize(
    ("line", "id_", "code", "message"),
    [
        (b"hello", None, -32700, "isn't JSON"),
        (GOOD[:-1], None, -32700, "cut short"),
        (b'"\xff"', None, -32700, "isn't UTF-8"),
        (b"[" * 100_000, None, -32700, "nested too deeply"),
        (b"9" * 5_000, None, -32700, "too many digits"),
        (b'{"id": 1, "id": 2}', None, -32700, "twice"),
        (b"7", None, -32600, "a request is an object"),
        (b"[]", None, -32600, "a batch holds 1 to"),
        (json.dumps([1] * (MAX_BATCH + 1)).encode(), None, -32600, "1 to 1,000"),
        (b'{"id": 4, "method": "about"}', 4, -32600, '"jsonrpc": "2.0"'),
        (b'{"jsonrpc": "2.0", "method": 1}', None, -32600, "method must be a string"),
        (b'{"jsonrpc": "2.0", "id": NaN, "method": "about"}', None, -32600, "id must be"),
        (b'{"jsonrpc": "2.0", "id": true, "method": "about"}', None, -32600, "id must be"),
        (b'{"jsonrpc": "2.0", "id": 4, "method": "hint", "params": 1}', 4, -32600, "an object"),
        (b'{"jsonrpc": "2.0", "id": 4, "method": "hint", "roll": 8}', 4, -32600, "no member"),
        (b'{"jsonrpc": "2.0", "id": 4, "method": "hint", "parms": {}}', 4, -32600, "no member"),
        (b'{"jsonrpc": "2.0", "id": 4, "method": "odds", "parameters": {}}', 4, -32600, "inside"),
        (b'{"jsonrpc": "2.0", "id": "a", "method": "hnit"}', "a", -32601, "did you mean 'hint'"),
        (b'{"jsonrpc": "2.0", "id": 4, "method": "newGame"}', 4, -32601, "mean 'new_game'"),
        (b'{"jsonrpc": "2.0", "id": 4, "method": "hint", "params": [1]}', 4, -32602, "by name"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_line_gets_its_error_and_the_engine_goes_on(line, id_, code, message):
    refused, answered = served(line + b"\n" + GOOD + b"\n")
    validator("response").validate(refused)
    assert (refused["id"], refused["error"]["code"], answered) == (id_, code, CHOSEN)
    assert message in refused["error"]["message"]


def test_the_longest_line_and_longer_ones():
    longest = GOOD.ljust(MAX_LINE_BYTES)
    lines = [longest, longest + b" ", longest + b" " * 200_000 + GOOD, GOOD, longest + b" "]
    found = served(b"\n".join(lines))
    assert [response.get("error", {}).get("code") for response in found] == [
        None, -32600, -32600, None, -32600,
    ]  # fmt: skip
    assert "the limit is 16,777,216 bytes" in found[1]["error"]["message"]


def test_lines_as_other_programs_write_them():
    assert served(b"\xef\xbb\xbf" + GOOD + b"\r\n\r\n\n" + GOOD) == [CHOSEN, CHOSEN]


@pytest.mark.parametrize("method", ["about", "describe", "choose"])
@pytest.mark.parametrize(
    "members",
    [
        {}, {"params": {}}, {"params": []}, {"params": None}, {"params": [1]}, {"params": {"a": 1}},
        {"traceparent": "00-4bf9-01", "tracestate": "a=1"}, {"params": {}, "_meta": {"a": 1}},
    ],
    ids=str,
)  # fmt: skip
def test_the_schema_admits_the_envelopes_that_the_engine_answers(method, members):
    message = {"jsonrpc": "2.0", "id": 1, "method": method} | members
    is_right = method != "choose" and not members.get("params")
    assert ("result" in respond(message)) == is_right
    assert Draft202012Validator(SCHEMA).is_valid(message) == is_right


def test_the_root_of_the_schema_leads_to_every_definition():
    root = dict(SCHEMA)
    definitions, reached, parts = root.pop("$defs"), set(), [root]
    for part in parts:
        found = set(re.findall(r'"#/\$defs/([\w.]+)"', json.dumps(part))) - reached
        reached |= found
        parts += [definitions[name] for name in found]
    assert reached == definitions.keys()


def test_a_save_from_a_later_release_is_a_save_error():
    save = json.loads(stb.Game(stb.Rules()).to_json()) | {"version": 99}
    with pytest.raises(stb.NewerVersionError):
        stb.Game.from_json(json.dumps(save))
    data = respond(request("review", save=save))["error"]["data"]
    assert (data["type"], data["code"]) == ("SaveError", "save-too-new")


def test_batches_and_notifications():
    notification = {"jsonrpc": "2.0", "method": "absent"}
    assert respond(notification) is respond([notification] * 2) is None
    chosen, refused = respond([notification, json.loads(GOOD), 5])
    assert (chosen, refused["error"]["code"]) == (CHOSEN, -32600)


@pytest.mark.parametrize("id_", [0, -1.5, "", "é\u2028\n", None, 2**70])
def test_the_id_comes_back(id_):
    assert served(json.dumps(json.loads(GOOD) | {"id": id_}).encode()) == [CHOSEN | {"id": id_}]


def test_a_failure_inside_a_method_is_an_internal_error():
    error = respond(GOOD, {"choose": lambda params: 1 / 0})["error"]
    assert (error["code"], error["data"]) == (-32603, {"type": "ZeroDivisionError"})


ODD_VALUES = [
    None, True, -1, 0, 1, 2, 10**30, 2.5, 1e300, float("nan"), "", "1", "none", "\ud800", [], [0],
    [[1]], [None, {}], {}, {"mask": 1}, {"1": 1},
]  # fmt: skip


@pytest.mark.slow
def test_odd_parameters_get_a_result_or_a_refusal():
    chance = random.Random(1)
    board = {"rules": {"tiles": 4, "dice": [3, 3], "lives": 1}, "open": [1, 2, 3], "lives": 1}
    standings = {"totals": [3, 0], "seat": 1, "rounds_left": 0, "out": []}
    save = stb.Game(stb.Rules(4), 2, seed=1).to_json()
    actions = [
        {"action": "enter_roll", "roll": [1, 2]}, {"action": "hint", "goal": "shut"},
        {"action": "shut", "tiles": [3], "mask": 4}, {"action": "roll", "dice": 2},
        {"action": "play_turn", "policy": "easy"},
    ]  # fmt: skip
    samples = [
        request("hint", **board, roll=[1, 2], standings=standings, rivals={"0": "easy"}),
        request("choose", **board, mask=7, roll=3, policy="normal"),
        request("pick", rules="standard", shut=[4], roll="1+2", tiles=[1]),
        request("odds", **board, goal="at-most:3", policy="easy", details=True, exact=True),
        request(
            "win_chances", rules={"tiles": 2}, policies=["easy"] * 2, rounds=1, games=2, seed=1
        ),
        request("stakes", rules={"tiles": 2}, seats=2, shut_pays=2),
        request("new_game", players=["A"], until=9, seed=1),
        request("new_game", day="2026-01-31", rounds=2),
        request("play", save=save, actions=actions),
        request("review", save=json.loads(save), rivals={"0": "easy"}),
        request("list_studies", pack="basic"),
        request("show_study", id=stb.builtin_studies()[0].id),
        request("study_hint", **board, rolls=[3, [1, 2]], played=[{"tiles": [3]}]),
        request("generate_study", rules={"tiles": 6}, level=1, seed=1),
    ]
    for sample in samples:
        assert "result" in respond(sample), sample
        for _ in range(40):
            odd = sample | {"params": with_odd_value(sample["params"], ODD_VALUES, chance)}
            response = respond(odd)
            assert response.get("error", {}).get("code") in (None, -32600, -32602), (odd, response)
