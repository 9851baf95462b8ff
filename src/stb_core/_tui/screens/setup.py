"""Choosing the players, the rules and the length of a game."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widget import Widget
from textual.widgets import Input, Static

import stb_core as stb

from ..._base.checks import whole_numbers
from ..._base.forks import LateModule
from ..._base.policy_names import level_name
from .. import wording
from ..rule_choices import SETTINGS, in_forms_words, keys_of, rules_from
from ..seated_game import (
    CPUS,
    DEFAULT_NAME,
    FOLLOWER,
    AnyGame,
    SeatedGame,
    cpu_title,
    people_named,
    seat_names,
)
from ..storage.store import Store
from ..widgets.controls import FORM_KEYS, Choice, Field, KeyButton
from .page import Page
from .real_dice import page_for

if TYPE_CHECKING:
    from stb_core import versus
else:
    versus = LateModule("stb_core.versus")

Mode = Literal["Solo", "Against the computer", "Pass and play", "Head to head", "Real dice"]

_LEVELS = {cpu: cpu_title(cpu) for cpu in (*CPUS, *map(level_name, range(11)))}
_LEVELS[FOLLOWER] += ": plays at your level"
_THROWS = {"seeded": "the app's dice", "real": "real dice, and type the faces"}
_LENGTHS: dict[str, dict[str, Any]] = {
    "1 round": {"rounds": 1},
    "3 rounds": {"rounds": 3},
    "5 rounds": {"rounds": 5},
    "first to win 2 rounds": {"ending": stb.FirstTo(2)},
    "first to win 3 rounds": {"ending": stb.FirstTo(3)},
    "elimination at 45": {"ending": stb.Elimination(45)},
    "until a total of 100": {"ending": stb.UntilTotal(100)},
}


class SetupPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        *FORM_KEYS,
        Binding("enter", "start", show=False, priority=True),
    ]

    def __init__(self, store: Store, mode: Mode) -> None:
        super().__init__(store)
        self._mode = mode

    def body(self) -> Iterable[Widget]:
        yield VerticalScroll(*self._fields(), id="fields", can_focus=False)
        yield Static(id="description", classes="paragraph")
        yield Horizontal(KeyButton("Enter", "Start", "start"), id="buttons")

    def _fields(self) -> Iterable[Field]:
        if self._mode == "Head to head":
            yield Field(
                "Game", Choice("form", {name: name.title() for name in versus.form_names()})
            )
            yield from self._seat_fields()
            yield Field("People roll", Choice("throws", _THROWS))
        else:
            yield from self._seat_fields()
            yield from self._length_fields()
        yield Field("Rules", Choice("preset", {name: name for name in stb.Rules.PRESETS}))
        for name, setting in SETTINGS.items():
            yield Field(f"  {setting.caption}", Choice(name, setting.captions))

    def _seat_fields(self) -> Iterable[Field]:
        if self._mode == "Pass and play":
            for seat in range(1, 5):
                absent = f"Player {seat}" if seat <= 2 else "type a name to join"
                yield Field(
                    f"Player {seat}", Input(placeholder=absent, compact=True, id=f"p{seat}")
                )
        if self._mode in ("Real dice", "Head to head"):
            absent = "You; or type names with commas between"
            yield Field("Players", Input(placeholder=absent, compact=True, id="people"))
            first = "normal" if self._mode == "Head to head" else "none"
            yield Field("Computer 1", Choice("cpu1", {"none": "none"} | _LEVELS, first))
            yield from _optional_cpus(2, 3)
        if self._mode == "Against the computer":
            yield Field("Computer 1", Choice("cpu1", _LEVELS, "normal"))
            yield from _optional_cpus(2, 3)

    def _length_fields(self) -> Iterable[Field]:
        is_solo = self._mode == "Solo"
        lengths = [one for one in _LENGTHS if not (is_solo and one.startswith("first"))]
        yield Field("Length", Choice("length", {length: length for length in lengths}))
        if not is_solo:
            absent = "all 0; or one a seat, people first: 0, 10"
            yield Field("Starting totals", Input(placeholder=absent, compact=True, id="totals"))

    def on_mount(self) -> None:
        self.put("heading", self._mode)
        self.query_one(KeyButton).add_class("suggested")
        self._fill_in_preset()
        self._describe_rules()

    def on_choice_changed(self, event: Choice.Changed) -> None:
        if event.choice.id == "preset":
            self._fill_in_preset()
        self._describe_rules()

    def action_start(self) -> None:
        levels = [choice.value for choice in self.query(Choice) if choice.value in _LEVELS]
        try:
            game = self._game(seat_names(self._people(), levels))
        except stb.StbError as refusal:
            self._refuse(refusal)
        else:
            if self.is_active:
                chosen = [choice.value for choice in self.query(Choice)]
                has_real_dice = self._mode == "Real dice" or "real" in chosen
                seated = SeatedGame.of(game, levels, has_real_dice=has_real_dice)
                self.app.switch_screen(page_for(self.store, seated))

    def _game(self, names: list[str]) -> AnyGame:
        if self._mode == "Head to head":
            return versus.Game(self._form(), names)
        length = _LENGTHS[self._choice("length").value]
        if len(names) == 1 and isinstance(length.get("ending"), stb.FirstTo):
            raise stb.OptionError("it takes a rival to win a round, so add a player or a computer")
        return stb.Game(self._rules(), names, **length, starting_totals=self._totals())

    def _form(self) -> versus.Form:
        return versus.form_named(self._choice("form").value, self._rules())

    def _choice(self, name: str) -> Choice:
        return self.query_one(f"#{name}", Choice)

    def _people(self) -> list[str]:
        typed = [field.value.strip() for field in self.query(Input) if field.id != "totals"]
        if self._mode in ("Real dice", "Head to head"):
            return people_named(typed[0])
        names = [name or f"Player {seat}" for seat, name in enumerate(typed[:2], start=1)]
        return names + [name for name in typed[2:] if name] or [DEFAULT_NAME]

    def _totals(self) -> list[int] | None:
        typed = "".join(field.value for field in self.query(Input) if field.id == "totals")
        return whole_numbers([typed], "the starting totals") if typed.strip() else None

    def _rules(self) -> stb.Rules:
        return rules_from({name: self._choice(name).value for name in SETTINGS})

    def _fill_in_preset(self) -> None:
        for name, key in keys_of(self._choice("preset").value).items():
            self._choice(name).value = key

    def _describe_rules(self) -> None:
        self._choice("preset").value = "custom"
        try:
            rules = self._rules()
            self._choice("preset").value = wording.preset_of(rules) or "custom"
            described = self._form() if self._mode == "Head to head" else rules
        except stb.StbError as refusal:
            self._refuse(refusal)
        else:
            self.put("description", described.describe())

    def _refuse(self, refusal: stb.StbError) -> None:
        why = in_forms_words(str(refusal))
        self.put("description", Text(f"That makes no game: {why}.", "bold #ff9d87"))


def _optional_cpus(*seats: int) -> Iterable[Field]:
    for seat in seats:
        yield Field(f"Computer {seat}", Choice(f"cpu{seat}", {"none": "none"} | _LEVELS))
