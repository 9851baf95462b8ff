import pytest
from paths import DATA

import stb_core as stb

HOUSE = stb.Rules(12, scoring="digits", one_die="never", instant_win=True)
TOML = 'preset = "1-12"\nscoring = "digits"\none_die = "never"\ninstant_win = true\n'
JSON = '{"tiles": 12, "scoring": "digits",\n"one_die": "never", "instant_win": true}\n'


@pytest.fixture
def load(tmp_path):
    def load(content, name="rules.toml"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return stb.Rules.from_file(path)

    return load


@pytest.mark.parametrize("text", [TOML, JSON], ids=["toml", "json"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(load, text, encoding, newline):
    assert load(text.replace("\n", newline).encode(encoding)) == HOUSE


@pytest.mark.parametrize(
    "text",
    [
        'Tiles = "12"\nSCORING = " Digits "\none-die = "NEVER"\n"Instant Win" = "yes"',
        "  tiles = 1-12  # the big box\nscoring = digits\none_die = never\ninstant_win = True  ",
        "[rules]\ntiles = 12.0\nscoring = \u201cdigits\u201d\none_die = 'never'\ninstant_win = 1",
        '{" Preset ": "1–12", "Scoring": "DIGITS", "one-die": "never ", "instant-win": "true"}',
        "// It's the big box, {12}\n" + JSON.replace("12,", "12, /* or 10 */ # or 9\n"),
        JSON.replace("true}", "true,\n}"),
        JSON.replace("12", f"[{', '.join(map(str, range(1, 13)))},]"),
        f"```json\n{JSON}```\n",
        f"Here are the rules:\n\n```toml\n{TOML}```\nHave fun.",
        "{tiles: 12, scoring: 'digits', one-die: never, 'instant_win': True};",
        TOML.replace("digits", "\uff44\uff49\uff47\uff49\uff54\uff53"),
    ],
)
def test_spellings(load, text):
    assert load(text) == HOUSE


def test_a_comment_in_a_windows_code_page(load):
    assert load(("# R\xe8gles\n" + TOML).encode("cp1252")) == HOUSE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("scorring = 'sum'", "did you mean 'scoring'"),
        ("one_die = 'nevr'", "did you mean 'never'"),
        ("preset = 'standart'", "did you mean 'standard'"),
        ("one_die = 'never'\none-die = 'optional'", "one_die is given twice"),
        ('{"dice": 2, "dice": 3}', "gives 'dice' twice"),
        ('{"tiles": 12', "cut short"),
        ('```json\n{\n// a note\n"tiles" 12}\n```', r"line 4, column 9"),
        ("```\ntiles = 12", "isn't closed"),
        ("```\ntiles = 12\n```\n```\ntiles = 9\n```", "several code fences"),
        ("```\ntiles = 12\n```\ndice = 3", "outside its code fence"),
        ('{"scoring": "sum // or count"}', "unknown scoring 'sum // or count'"),
        ("{" + '"\\' * 30_000, "isn't JSON"),
        ("tiles: 12", "neither TOML nor a JSON object"),
        ("tiles = 9.5", "9.5"),
        ("# nothing\n", "empty"),
        ("tiles = " + "[" * 5000, "nested too deeply"),
        ("#" * 70_000, "too large"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_file_and_the_cause(load, text, message):
    with pytest.raises(stb.RulesError, match=f"rules.toml.*{message}"):
        load(text)


def test_a_missing_file(tmp_path):
    with pytest.raises(stb.RulesError, match=r"can't read .*absent\.toml"):
        stb.Rules.from_file(tmp_path / "absent.toml")


def test_the_sample_file_opens():
    rules = stb.Rules(10, scoring="digits", one_die="required", max_tiles=2, instant_win=True)
    assert stb.Rules.from_file(DATA / "rules.toml") == rules
