"""Rules files, in TOML or JSON."""

from __future__ import annotations

import json
import re
import tomllib
from typing import Any

from ..._base.checks import show
from ..._base.errors import RulesError
from ..._base.files import FilePath, decode, parse_json, read_bytes
from ..._base.limits import MAX_RULES_FILE_BYTES

_KIND = "the rules file"
_ASSIGNMENT = re.compile(r"(?P<key>[ \t]*[\w-]+[ \t]*=[ \t]*)(?P<value>[^#]*[^#\s])\s*(#.*)?")
_PLAIN_WORDS = re.compile(r"\w[\w \t,–-]*")
_STRING = r""""(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'"""
"""Even an unclosed string matches, or else each quote in it would start another search."""
_COMMENT = r"(?://|#)[^\n]*|/\*(?s:.*?)(?:\*/|\Z)"
_JSON_WORDS = {"true": "true", "false": "false", "null": "null", "none": "null"}
_TYPOGRAPHY = str.maketrans("\u201c\u201d\u2018\u2019\u00a0", "\"\"'' ")


def read_rules_file(path: FilePath) -> bytes:
    return read_bytes(path, MAX_RULES_FILE_BYTES, RulesError)


def parse_rules_file(data: bytes) -> Any:
    """The settings as written. The content, not the file's name, tells JSON from TOML."""
    # A comment may be in any code page. Elsewhere a replaced character is refused like any slip.
    text = decode(data, _KIND, MAX_RULES_FILE_BYTES, RulesError, errors="replace")
    text = re.sub(r"\r\n?", "\n", text.translate(_TYPOGRAPHY)).rstrip("\x1a\x00")
    text = _unfenced(text)
    if (uncommented := _without_comments(text)).lstrip().startswith("{"):
        settings = parse_json(_strict_json(uncommented), _KIND, RulesError)
    else:
        settings = _parse_toml(text)
        if not settings:
            raise RulesError(
                f'{_KIND} is empty: write settings such as tiles = 12 or preset = "1-10"'
            )
    for key, value in settings.items():
        if len(settings) == 1 and key.strip().lower() == "rules":
            return value
    return settings


def _unfenced(text: str) -> str:
    """What stands in a Markdown code fence, on the same lines, or else the whole text."""
    lines = text.split("\n")
    fences = [at for at, line in enumerate(lines) if line.lstrip().startswith(("```", "~~~"))]
    if not fences:
        return text
    if len(fences) != 2:
        problem = "a code fence that isn't closed" if len(fences) == 1 else "several code fences"
        raise RulesError(f"{_KIND} has {problem}: keep only the settings")
    start, end = fences
    for line in lines[:start] + lines[end + 1 :]:
        if re.match(r"\s*[\w-]+\s*=", line):
            raise RulesError(f"{_KIND} has {show(line)} outside its code fence: move it inside")
    return "\n" * (start + 1) + "\n".join(lines[start + 1 : end])


def _without_comments(text: str) -> str:
    """Comments become spaces, so that a refusal still names the right line and column."""
    return re.sub(
        rf"({_STRING})|{_COMMENT}", lambda found: found[1] or re.sub(".", " ", found[0]), text
    )


def _strict_json(text: str) -> str:
    """JSON from the looser objects of JavaScript and Python: bare words, 'quotes', a last comma.

    JSON5 won't do: it has no bare values, `True`, `None` or numbers as keys.
    """

    def strict(token: re.Match[str]) -> str:
        if token["comma"]:
            return " "
        if word := token["word"]:
            is_number = not token["colon"] and re.fullmatch(r"-?[0-9.]+(?:[eE][-+]?[0-9]+)?", word)
            value = word if is_number else _JSON_WORDS.get(word.lower(), json.dumps(word))
            return value + (token["colon"] or "")
        return json.dumps(token[0][1:-1]) if token[0].startswith("'") else token[0]

    tokens = rf"{_STRING}|(?P<comma>,(?=\s*+[}}\]]))|(?P<word>[\w.+-]++)(?P<colon>\s*+:)?"
    return re.sub(tokens, strict, text.rstrip().removesuffix(";"))


def _parse_toml(text: str) -> dict[str, Any]:
    # No setting's value is mistaken by quoting it, and people often leave the quotes out.
    lines = [line if len(line) > 200 else _quote_value(line) for line in text.split("\n")]
    try:
        return tomllib.loads("\n".join(lines))
    except RecursionError:
        raise RulesError(f"{_KIND} is nested too deeply: settings are plain values") from None
    except ValueError as problem:
        raise RulesError(
            f"{_KIND} is neither TOML nor a JSON object: {problem}; write lines like tiles = 12"
        ) from None


def _quote_value(line: str) -> str:
    """Also quotes what only people would write, such as d6+d8, {1: 10} or [sum, product]."""
    if not (match := _ASSIGNMENT.fullmatch(line)):
        return line
    value = match["value"]
    is_whole = all(value.count(left) == value.count(right) for left, right in ("[]", "{}"))
    if _PLAIN_WORDS.fullmatch(value) or (is_whole and value[0] not in "\"'" and not _is_toml(line)):
        return match["key"] + json.dumps(value, ensure_ascii=False)
    return line


def _is_toml(line: str) -> bool:
    try:
        tomllib.loads(line)
    except ValueError:
        return False
    return True
