"""A game as it is being written, and a trial of one of its actions. Neither is kept in the registry."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.odds import percent
from recordsheet.engine.actions.procedure import attempt
from recordsheet.engine.dice.requests import Answers, Roll, Throw
from recordsheet.engine.log.worded import LogReader
from recordsheet.engine.state.battle import Battle
from recordsheet.files.games import GameFiles
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.playback import Playback
from recordsheet.files.scripts.script import Script, read_script
from recordsheet.games import VERSION_MARK
from recordsheet.games.written import files
from recordsheet.games.written.files.checking import differences
from recordsheet.games.written.files.starting import inline
from recordsheet.games.written.play.forms import control_for
from recordsheet.games.written.rules.game import WrittenGame, written_game
from recordsheet.games.written.rules.language.definition import ActionDefinition, Ask, PickRows
from recordsheet.games.written.rules.language.mistakes import Mistake, Mistakes
from recordsheet.games.written.rules.language.reader import read_game
from recordsheet.play.forms.action_form import in_rows
from recordsheet.play.forms.controls import Control, OneOf, Option, Row, SomeOf, Switch, Text
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital, number, plain_dashes, quoted, shortened, unused_name

_NOWHERE = Path("trial", "trial")
_ACTION, _UNIT, _TARGET = "action", "unit", "target"


class Version(Struct, frozen=True):
    game: WrittenGame
    files: GameFiles

    def script(self, units: list[dict[str, Any]], steps: Sequence[dict[str, Any]] = ()) -> Script:
        return read_script({"units": units, "steps": list(steps)}, _NOWHERE, BUILT_IN, "trial", files=self.files)

    def failed_examples(self) -> list[Mistake]:
        found = []
        for example in self.game.definition.examples:
            try:
                wrong = [f"differs: {line}" for line in differences(self.files, example, _NOWHERE)]
            except Refusal as refusal:
                wrong = [f"cannot be played: {refusal}"]
            found += [Mistake(example.line, "", f"The example {quoted(example.title)} {line}") for line in wrong]
        return found


def read_version(text: str) -> Version | list[Mistake]:
    try:
        game = written_game(f"draft{VERSION_MARK}", read_game(text), text)
    except Mistakes as found:
        return found.mistakes
    made = files.make(game)
    own = {design.name: design for design in made.designs}  # The library does not know this version.
    return Version(game, replace(made, stock=lambda _, folder, library: files.Stock(game, folder, library, own, own)))


class Shot(Struct, frozen=True):
    """A trial that has been played."""

    lines: list[str]
    example: dict[str, Any]
    dice: dict[str, list[object]]
    before: Battle
    action: Action

    def as_example(self) -> str:
        return "[[examples]]\n" + "".join(f"{key} = {inline(value)}\n" for key, value in self.example.items())


class Trial:
    """Its choices go by name, so they outlast each edit of the game for as long as they still fit it."""

    def __init__(self, version: Version, chosen: Mapping[str, Any]) -> None:
        self.version, self._chosen = version, dict(chosen)
        definition = version.game.definition
        designs = {design.name: design.name for design in definition.designs}
        actions = sorted(definition.actions.items(), key=lambda pair: not pair[1].target)
        action = self._one_of(_ACTION, "Action", {key: rule.title for key, rule in actions})
        self.rule: ActionDefinition | None = definition.actions.get(action.value or "")
        unit = self._one_of(_UNIT, "Design", designs)
        target = self._one_of(_TARGET, "Target", designs, usual=1)
        target.shown = target.shown and bool(self.rule and self.rule.target)
        name, is_friend = unit.value or "Unit", self.rule is not None and self.rule.target == "friend"
        units: list[dict[str, Any]] = [
            {"name": name, "side": "North", "design": unit.value},
            {
                "name": unused_name(target.value or "Target", [name]),
                "side": "North" if is_friend else "South",
                "design": target.value,
            },
        ]
        self._units = [{key: value for key, value in each.items() if value} for each in units]
        self.battle = version.script(self._units).start
        self._pickers = [action, unit, target]
        self._asks = [(ask, self._control(key, ask)) for key, ask in (self.rule.ask.items() if self.rule else ())]

    def _one_of(self, key: str, label: str, options: Mapping[str, str], usual: int = 0) -> OneOf[str]:
        control = OneOf[str](
            key, label, options=[Option(*pair) for pair in options.items()], look="list", shown=bool(options)
        )
        names = list(options)
        control.set(
            self._chosen[key] if self._chosen.get(key) in names else names[usual % len(names)] if names else None
        )
        return control

    def _control(self, key: str, ask: Ask) -> Control:
        control = control_for(key, ask)
        chosen = self._chosen.get(control.id)
        if isinstance(ask, PickRows) and isinstance(control, OneOf | SomeOf):
            owner: Any = list(self.battle.units.values())[ask.owner == "target"]
            control.options = [Option(row.name, row.name) for row in owner.sheet.rows(ask.list)]
        if isinstance(control, SomeOf):
            names = frozenset(option.value for option in control.options)
            control.ticked = (names & chosen if isinstance(chosen, frozenset) else None) or names
        elif isinstance(control, OneOf):
            values = [option.value for option in control.options]
            control.set(chosen if chosen in values else next(iter(values), None))
        elif isinstance(control, Switch):
            control.on = chosen if isinstance(chosen, bool) else bool(getattr(ask, "default", False))
        elif isinstance(control, Text) and isinstance(chosen, str):
            control.text = chosen
        return control

    def with_choice(self, key: str, value: object) -> dict[str, Any]:
        """Give the choices after this one. Choosing one of several rows ticks it or clears it."""
        control = next((control for _, control in self._asks if control.id == key), None)
        return {**self._chosen, key: control.ticked ^ {value} if isinstance(control, SomeOf) else value}

    def rows(self, thrown: Mapping[str, Sequence[object]]) -> list[Row]:
        """Give its form, with a field for each roll's dice that shows what the app threw."""
        dice = [
            Text(
                f"dice.{name}",
                f"Dice for {name}",
                text=self._chosen.get(f"dice.{name}", ""),
                placeholder=" ".join(map(str, faces)),
            )
            for name, faces in thrown.items()
        ]
        return [
            Row(self._pickers[:1]),
            Row(self._pickers[1:]),
            *in_rows([control for _, control in self._asks]),
            *in_rows(dice),
        ]

    def _asked(self) -> Iterator[tuple[str, object]]:
        for ask, control in self._asks:
            if isinstance(control, SomeOf):
                yield ask.key, [option.value for option in control.options if option.value in control.ticked]
            elif isinstance(control, Switch):
                yield ask.key, control.on
            elif isinstance(control, OneOf) and control.value is not None:
                yield ask.key, control.value
            elif isinstance(control, Text) and control.text.strip():
                yield ask.key, _typed(control.text.strip())

    def play(self, seed: int) -> Shot:
        """Play it as a script's step, with the dice that were typed and then the app's."""
        assert self.rule is not None
        names = [unit["name"] for unit in self._units][: 2 if self.rule.target else 1]
        step = {"do": self.rule.key, **dict(zip((_UNIT, _TARGET), names, strict=False)), **dict(self._asked())}
        typed = {
            key.removeprefix("dice."): list(map(_typed, text.replace(",", " ").split()))
            for key, text in self._chosen.items()
            if key.startswith("dice.")
        }
        playback = Playback(self.version.script(self._units, [step | {"dice": typed}]), rng=Random(seed))
        history, before = playback.history, playback.history.battle
        playback.play_all()
        entry, unit_json = history[-1], self.version.files.unit_json
        action = history.game.action(entry.action)
        dice: dict[str, list[object]] = {}
        for reply in attempt(history.game, before, action, entry.answers).replies:
            if isinstance(roll := reply.request, Roll) and isinstance(reply.value, Throw):
                faces = zip(roll.dice, reply.value.faces, strict=True)
                dice.setdefault(roll.purpose, []).extend(_typed(die.shown(face)) for die, face in faces)
        was, now = (
            {unit.name: unit_json(unit) for unit in battle.units.values()} for battle in (before, history.battle)
        )
        example = {
            "title": shortened(f"{self.rule.title}: {' at '.join(names)}", 100),
            "units": self._units,
            "steps": [step | ({"dice": dice} if dice else {})],
            "expect": _changed(was, now) or {names[-1]: now[names[-1]]},
        }
        worded = LogReader(history.battle).entry(entry)
        return Shot([worded.text, *worded.warnings, *worded.working], example, dice, before, action)

    def odds(self, shot: Shot) -> str:
        odds = self.version.game.forecaster().odds(shot.before, shot.action, Answers())  # type: ignore[arg-type]
        if odds is None:
            return ""
        figures = [f"{percent(chance)} {name}" for name, chance in odds.headlines]
        return capital(" · ".join([*figures, f"{number(round(odds.damage, 2))} boxes on average"]))


def _typed(text: str) -> object:
    for kind in (int, float):
        with suppress(ValueError):
            return kind(plain_dashes(text)) if text[-1:].isdecimal() else text
    return text


def _changed(was: Mapping[str, Any], now: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: _changed(was[key], value) if isinstance(value, dict) else value
        for key, value in now.items()
        if value != was[key] and value is not None
    }
