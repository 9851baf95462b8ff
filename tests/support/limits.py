"""Changing the library's limits, so that a small case meets one."""

from importlib import import_module

# A limit is changed in the module that reads it.
_READERS = {
    "stb_core._analysis.match_methods": "MAX_LUCK_SLOWDOWN MAX_SIMULATION_WORK _WORK_AT_ONCE",
    "stb_core._analysis.mistakes": "MAX_JSON_MISTAKES MAX_MISTAKE_ROWS",
    "stb_core._base.files": "_MOST_FILES_LISTED_AGAIN",
    "stb_core._engine.games": "MAX_SAVE_LENGTH",
    "stb_core._game.base": "MAX_GAME_ACTIONS",
    "stb_core._game.game": "MAX_GAME_ACTIONS",
    "stb_core._match.methods": "MAX_MATCH_WORK",
    "stb_core._match.work": "MAX_ROUNDS_WON_WORK",
    "stb_core._odds.odds": "MAX_LISTED_SCORES MAX_WRITTEN_SCORES",
    "stb_core._studies.generating.climbing": "MAX_DEALS MAX_GENERATOR_WORK MAX_TRIAL_DEALS "
    "MAX_TRIAL_WORK _LAST_CHANCES _SECOND_CHANCES",
    "stb_core._studies.reasoning.reasoner": "MAX_TRIALS_COUNTED",
    "stb_core._studies.reasoning.splitting": "MAX_WAYS_TRIED",
    "stb_core._versus.solving.turns": "_SETTLED",
}


def set_limits(monkeypatch, **limits):
    for name, value in limits.items():
        readers = [module for module, names in _READERS.items() if name in names.split()]
        assert readers, f"no module is listed for {name}"
        for module in readers:
            monkeypatch.setattr(import_module(module), name, value)
