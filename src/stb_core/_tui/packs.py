"""Where a study stands among the built-in ones."""

from __future__ import annotations

from typing import NamedTuple

import stb_core as stb


class Place(NamedTuple):
    pack: str
    number: int
    """From 1."""
    pack_size: int
    following: stb.Study | None


def place_of(study: stb.Study) -> Place | None:
    """None for a daily study."""
    for pack in stb.Study.PACKS:
        studies = stb.builtin_studies(pack)
        if study in studies:
            number = studies.index(study) + 1
            return Place(pack, number, len(studies), next(iter(studies[number:]), None))
    return None


def named(pack: str, noun: str) -> str:
    """Such as "Advanced studies". The basic pack goes without saying."""
    return (noun if pack == "basic" else f"{pack} {noun}").capitalize()
