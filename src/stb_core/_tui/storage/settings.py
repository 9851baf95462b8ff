"""The player's preferences."""

from __future__ import annotations

from dataclasses import asdict, dataclass

import stb_core as stb

from ..._base.checks import show
from ..._base.saves import unwrap, wrap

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
class PlaySettings:
    ways: str = "list"
    hints: str = "exact"
    pace: str = "normal"
    sound: str = "off"

    @property
    def seconds_a_step(self) -> float:
        return _SECONDS_A_STEP[self.pace]

    @classmethod
    def from_json(cls, data: bytes) -> PlaySettings:
        chosen = {}
        for name, value in unwrap(data, _FORMAT, 1).items():
            if name in CHOICES:
                chosen[name] = value.strip().lower() if isinstance(value, str) else ""
                if chosen[name] not in CHOICES[name]:
                    allowed = ", ".join(CHOICES[name])
                    raise stb.SaveError(f"{name} is {show(value)}, not one of {allowed}")
            elif name not in ("format", "version"):
                raise stb.SaveError(f"{show(name)} is not one of {', '.join(CHOICES)}")
        return cls(**chosen)

    def to_json(self) -> str:
        return wrap(_FORMAT, 1, asdict(self))
