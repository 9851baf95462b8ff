"""Redraw docs/images/scores.png, the README's picture. Needs the extra `plot`."""

from pathlib import Path

import stb_core as stb
from stb_core import plot

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "scores.png"


def main():
    rules = stb.Rules()
    policies = {
        "Hard": stb.Hard(),
        "Normal": stb.Normal(),
        "Random": stb.RandomPolicy(),
        "Easy": stb.Easy(),
    }
    odds = {name: stb.evaluate(rules, policy) for name, policy in policies.items()}
    plot.distributions(odds, title="One turn under the standard rules").savefig(PICTURE, dpi=120)


if __name__ == "__main__":
    main()
