"""The shape of each method's result."""

from __future__ import annotations

from .terms import (
    BOOLEAN,
    INTEGER,
    NUMBER,
    STRING,
    Schema,
    array,
    either,
    maybe,
    record,
    ref,
    told,
)

_NUMBERS = array(INTEGER)
_FRACTION = maybe({"type": "string", "pattern": "^-?[0-9]+/[0-9]+$"})
_RULES, _MOVE, _CHOICE, _ROLL, _FIGURE = map(ref, ("rules", "move", "choice", "roll", "figure"))


def _score(name: str, *, may_be_null: bool = False) -> dict[str, Schema]:
    text = told(f"The digits of {name}, which JavaScript rounds past 2^53.", STRING)
    fields = {name: INTEGER, f"{name}_text": text}
    return {key: maybe(schema) for key, schema in fields.items()} if may_be_null else fields


def _with_fraction(name: str) -> dict[str, Schema]:
    return {name: NUMBER, f"{name}_fraction": _FRACTION}


_FIGURE_FIELDS = {"float": NUMBER, "fraction": _FRACTION}
_TILES_FIELDS = {"tiles": _NUMBERS, "mask": INTEGER, "reopens?": {"const": True}}
_PLACE = {"open": _NUMBERS, "mask": INTEGER, "lives?": INTEGER}
_BOARD = {"rules": _RULES} | _PLACE
_POSITION = _BOARD | _score("score") | {"dice_options": _NUMBERS, "roll": maybe(_ROLL)}
_PLAYER = {"goal": maybe(STRING), "policy?": STRING}
_START = {"starting_total": INTEGER}
_SEAT = {"name": STRING, **_score("total"), "place": INTEGER}
_PLAYING = _POSITION | {"save": STRING, "moves": array(_MOVE), "seat": INTEGER, "is_over": BOOLEAN}
_GAME = _PLAYING | {
    "round": INTEGER,
    "seats": array(record(_SEAT | _START | {"is_out": BOOLEAN, "hints_used": INTEGER})),
}
_STUDY = _BOARD | {
    "number": maybe(INTEGER),
    **dict.fromkeys(("id", "title", "lesson", "pack"), maybe(STRING)),
    "rolls": array(_ROLL),
}
_WIN_CHANCE = record({"float": NUMBER, "is_estimate": BOOLEAN})
_OPTION = {
    **dict.fromkeys(("value", "expected_score", "shut_chance"), _FIGURE),
    "win_chance": maybe(_WIN_CHANCE),
    "survival_chance": maybe(_FIGURE),
}
_DETAILS = _PLAYER | {
    "mean_rolls": _FIGURE,
    "left_open": array(record({"tile": STRING} | _FIGURE_FIELDS)),
    **dict.fromkeys(("reached", "ended"), array(record(_PLACE | _FIGURE_FIELDS))),
}
_LUCK = _PLACE | {
    "kind": {"const": "roll"},
    "roll": _ROLL,
    "luck": NUMBER,
    "win_luck": maybe(NUMBER),
}
_DECISION = _PLACE | {
    "kind": {"const": "decision"},
    "roll": maybe(_ROLL),
    **dict.fromkeys(("played", "best", "best_for_score"), _CHOICE),
    "cost": NUMBER,
    "win_cost": maybe(NUMBER),
    "is_forced": BOOLEAN,
    "reason": maybe(ref("reason")),
}
_TURN = {
    "round": INTEGER,
    "seat": INTEGER,
    **_score("score", may_be_null=True),
    **dict.fromkeys(("expected_score", "luck", "cost"), NUMBER),
    **dict.fromkeys(("win_chance", "win_luck", "win_cost"), maybe(NUMBER)),
    "is_estimate": maybe(BOOLEAN),
    "steps": array(either(record(_LUCK), record(_DECISION))),
}
_DIFFICULTY = {
    **dict.fromkeys(("solutions", "choices", "trap_depth"), INTEGER),
    "random_chance": NUMBER,
    "high_tile_fails": BOOLEAN,
    **dict.fromkeys(("splits", "trials", "level"), maybe(INTEGER)),
}
_HINT = _BOARD | _score("score") | {
    "roll": maybe(_ROLL), "goal": STRING, "best": maybe(_CHOICE),
    "reason": maybe(ref("reason")), "note": maybe(ref("reason")),
    "options": array(
        either(record(_TILES_FIELDS | _OPTION), record({"dice": INTEGER} | _OPTION))
    ),
    "rolls_again?": BOOLEAN,
}  # fmt: skip
_ODDS = {
    "rules": _RULES, **dict.fromkeys(("rounds", "elimination", "until"), maybe(INTEGER)),
    "is_simulated": BOOLEAN, "games": INTEGER, **_with_fraction("tie_chance"),
    "seats": array(
        record(_START | {"policy": STRING, **_with_fraction("share"), "standard_error": NUMBER})
    ),
}  # fmt: skip
_VERSUS_SEAT = _PLACE | _score("score") | {
    "name": STRING, "place": INTEGER, "has_ended": BOOLEAN, "points": maybe(INTEGER),
    "hints_used": INTEGER,
}  # fmt: skip
_VERSUS_GAME = _PLAYING | {"form": STRING, "seats": array(record(_VERSUS_SEAT))}


def _outcomes(hint: str) -> dict[str, Schema]:
    outcome = either(
        record({"events": array(ref("event"))}),
        record({"undone": ref("event")}),
        record({"hint": ref(f"{hint}.result")}),
    )
    return {"outcomes": told("One for each action.", array(outcome))}


SHARED: dict[str, Schema] = {
    "figure": told("A number and, where it is exact, its fraction.", record(_FIGURE_FIELDS)),
    "move": record(_TILES_FIELDS),
    "choice": told("A move, or a number of dice.", either(_MOVE, record({"dice": INTEGER}))),
    "roll": told("The faces, or their total.", either(_NUMBERS, INTEGER)),
    "reason": told(
        "Why one choice beats another. The manual lists each code with its facts.",
        record({"code": STRING, "facts": {"type": "object"}, "text": STRING}),
    ),
    "event": told(
        "A roll or, if it has a move, the move played for that roll.",
        record({
            "round": INTEGER, "seat": INTEGER, "roll": _NUMBERS, "move": maybe(_MOVE),
            **dict.fromkeys(("is_entered", "ends_turn", "earns_life", "spends_life"), BOOLEAN),
            "gives_up": BOOLEAN, "text": STRING,
        }),
    ),
    "studyStep": record({
        "kind": STRING, "text": STRING, "roll": maybe(_ROLL), "tiles": _NUMBERS,
        "steps": array(ref("studyStep")),
    }),
}  # fmt: skip

RESULTS: dict[str, Schema] = {
    "about": record({
        "version": STRING, "protocol": INTEGER,
        **dict.fromkeys(("methods", "presets", "policies"), array(STRING)),
    }),
    "schema": {"type": "object"},
    "describe": record({
        "rules": _RULES, "description": STRING,
        "tiles": array(record({"number": INTEGER, "label": STRING})),
    }),
    "moves": record(_POSITION | {"moves": maybe(array(_MOVE))}),
    "pick": record({
        "is_legal": BOOLEAN, "remaining": INTEGER, "move": maybe(_MOVE),
        "completions": array(_MOVE), "next_tiles": _NUMBERS, "next_labels": array(STRING),
        "equation": STRING, "reason": maybe(STRING), "code": maybe(STRING),
        "facts": {"type": "object"},
    }),
    "choose": _CHOICE,
    "hint": record(_HINT),
    "odds": record(_BOARD | {
        "exact": BOOLEAN,
        **dict.fromkeys(("shut", "score", "at_most?"), record(_PLAYER | _FIGURE_FIELDS)),
        "distribution": record(
            _PLAYER
            | {"scores": array(record(_score("score") | _FIGURE_FIELDS)), "deviation": NUMBER}
        ),
        "details?": record(_DETAILS),
    }),
    "win_chances": record(_ODDS),
    "handicap": ref("win_chances.result"),
    "stakes": record({
        "rules": _RULES, "shut_pays": NUMBER,
        "seats": array(record(_START | _with_fraction("gain"))),
    }),
    "new_game": record(_GAME),
    "play": record(_GAME | _outcomes("hint")),
    "review": record({
        "rules": _RULES, "is_over": BOOLEAN, "turns": array(record(_TURN)),
        "note": maybe(ref("reason")),
        "seats": array(record(_SEAT | {"luck": NUMBER, "cost": NUMBER})),
    }),
    "level_of": record({"level": NUMBER}),
    "cpu_for": record({"level": NUMBER, "policy": STRING}),
    "rate": record({
        "level": NUMBER, "standard_error": NUMBER, "turns": INTEGER,
        "costliest": array(record(_PLACE | {
            "game": INTEGER, "round": INTEGER, "roll": maybe(_ROLL), "played": _CHOICE,
            "best": _CHOICE, "cost": NUMBER, "reason": ref("reason"),
        })),
    }),
    "list_studies": array(ref("show_study.result")),
    "show_study": record(_STUDY),
    "solve_study": record(_STUDY | _score("best_score") | {
        "solvable": BOOLEAN, "solutions": INTEGER, "moves": array(_MOVE),
        "difficulty": record(_DIFFICULTY),
    }),
    "explain_study": record(_STUDY | {"steps": array(ref("studyStep")), "moves": array(_MOVE)}),
    "generate_study": record(
        _STUDY | {"level": maybe(INTEGER), "seed": INTEGER, "trials": maybe(INTEGER)}
    ),
    "play_study": record(_POSITION | {
        "moves": array(_MOVE), "rolls_left": array(_ROLL), "is_won": BOOLEAN, "is_lost": BOOLEAN,
    }),
    "study_hint": record({
        "move": maybe(_MOVE), "take_back": maybe(INTEGER), "reason": maybe(STRING),
    }),
    "solve_versus": record(
        {"form": STRING, "rules": _RULES, "shares": array(NUMBER), "error_bound": NUMBER}
    ),
    "versus_odds": record(_ODDS | {"form": STRING}),
    "versus_hint": record(_HINT | {
        "form": STRING, "boards": array(record(_PLACE)), "seat": INTEGER, "ended": _NUMBERS,
        "win_chance": _WIN_CHANCE,
    }),
    "new_versus": record(_VERSUS_GAME),
    "play_versus": record(_VERSUS_GAME | _outcomes("versus_hint")),
    "review_versus": ref("review.result"),
}  # fmt: skip
