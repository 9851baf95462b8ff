"""Rules files, in TOML or JSON."""

from __future__ import annotations

import re
import tomllib
from typing import Any

from .documents import FilePath, decode, parse_json, read_bytes
from .errors import RulesError
from .limits import MAX_RULES_FILE_BYTES

_KIND = "the rules file"
_BARE_VALUE = re.compile(
    r"^(?P<key>[ \t]*[\w-]+[ \t]*=[ \t]*)(?P<word>\w[\w \t,–-]*?)(?P<rest>[ \t]*(#.*)?)$",
    re.MULTILINE,
)
_TYPOGRAPHY = str.maketrans("\u201c\u201d\u2018\u2019\u00a0", "\"\"'' ")


def read_rules_file(path: FilePath) -> bytes:
    return read_bytes(path, MAX_RULES_FILE_BYTES, RulesError)


def parse_rules_file(data: bytes) -> Any:
    """The settings as written. The content, not the file's name, tells JSON from TOML."""
    text = decode(data, _KIND, MAX_RULES_FILE_BYTES, RulesError).translate(_TYPOGRAPHY)
    text = re.sub(r"\r\n?", "\n", text).rstrip("\x1a\x00")
    if text.lstrip().startswith("{"):
        settings = parse_json(text, _KIND, RulesError)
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
    return _BARE_VALUE.sub(r'\g<key>"\g<word>"\g<rest>', line)
