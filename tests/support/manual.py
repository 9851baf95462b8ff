"""What the manual lists."""

import re

from paths import PROJECT


def codes_in_the_manual(heading):
    page = (PROJECT / "docs" / "reasons.md").read_text(encoding="utf-8")
    section = page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return set(re.findall(r"^\| `([a-z-]+)` \|", section, re.M))
