"""How long the search for a ten-line cheat sheet takes, and what the sheet loses."""

import time

import stb_core as stb

RULE_SETS = {
    "standard": stb.Rules(),
    "1-12": stb.Rules(12),
    "double-shutter": stb.Rules.preset("double-shutter"),
    "16 tiles, 3 dice": stb.Rules(16, dice=3),
}

if __name__ == "__main__":
    print(f"{'Rules':18}{'CPU seconds':>12}{'Loss':>8}{'HighTile':>10}")
    for name, rules in RULE_SETS.items():
        started = time.process_time()
        sheet = stb.cheat_sheet(rules)
        seconds = time.process_time() - started
        high_tile = stb.evaluate(rules, stb.HighTile()).mean - sheet.best_value
        print(f"{name:18}{seconds:12.1f}{sheet.loss:8.3f}{high_tile:10.3f}")
