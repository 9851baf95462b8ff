"""The player's preferences."""

from __future__ import annotations

import reprlib
from dataclasses import asdict, dataclass

import stb_core as stb

from .documents import read_document, write_document

_FORMAT = "stb-play-settings"

CHOICES = {
    "ways": {"list": "list every way", "count": "say how many ways", "none": "show nothing"},
    "hints": {"exact": "exact", "high-tile": "high-tile rule of thumb"},
    "pace": {"slow": "slow", "normal": "normal", "fast": "fast", "instant": "instant"},
    "sound": {"off": "off", "on": "terminal bell"},
}
"""Each setting's stored values, with what the screen calls them."""

_SECONDS_A_STEP = {"slow": 1.4, "normal": 0.7, "fast": 0.3, "instant": 0.0}


@dataclass(frozen=True)
class Settings:
    ways: str = "list"
    hints: str = "exact"
    pace: str = "normal"
    sound: str = "off"

    @property
    def seconds_a_step(self) -> float:
        return _SECONDS_A_STEP[self.pace]

    @classmethod
    def from_json(cls, data: bytes) -> Settings:
        chosen = {}
        for name, value in read_document(data, _FORMAT).items():
            if name in CHOICES:
                chosen[name] = value.strip().lower() if isinstance(value, str) else ""
                if chosen[name] not in CHOICES[name]:
                    allowed = ", ".join(CHOICES[name])
                    raise stb.SaveError(f"{name} is {reprlib.repr(value)}, not one of {allowed}")
            elif name not in ("format", "version"):
                raise stb.SaveError(f"{reprlib.repr(name)} is not one of {', '.join(CHOICES)}")
        return cls(**chosen)

    def to_json(self) -> str:
        return write_document(_FORMAT, asdict(self))
