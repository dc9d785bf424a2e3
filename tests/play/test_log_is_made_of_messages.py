"""No name can garble a log or give a secret away, and every word of a log comes from a template or from the players."""

import ast
import json
import re
from contextlib import suppress
from pathlib import Path
from random import Random

import msgspec
import pytest
from desks import desk_at
from random_play import ACTIONS, example, play_one
from secret_games import hiding_script_for
from table import played

import recordsheet
from recordsheet.engine.actions.edits import Edit, RemoveUnit
from recordsheet.engine.actions.objectives import Arrive, CallTime, Score
from recordsheet.engine.actions.procedure import app_dice
from recordsheet.engine.log.corrections import Correction
from recordsheet.engine.log.worded import LogReader
from recordsheet.engine.state.hidden import as_known_to_all
from recordsheet.engine.state.viewer import EVERYTHING, PUBLIC, Viewer
from recordsheet.files.battle.file import write_battle
from recordsheet.games.ultracombat.rules.sides import UseCard
from recordsheet.text import messages
from recordsheet.text.errors import Refusal

VIEWERS = [EVERYTHING, PUBLIC, Viewer(side="North"), Viewer(side="South")]
NAMES = ["Alpha", "Able", "Bravo", "Baker", "Ambusher", "Bushwhacker", "Ruse", "Hold the ford", "Burn the orchard"]
AWKWARD = ["a", "Red", '"', "first", "North", "{unit}", "is", "1", "A card"]


def lines_of(history, viewer):
    reader, lines = LogReader(history.battle, viewer), []
    for entry in map(reader.entry, history):
        lines += [entry.text, *entry.working, *entry.warnings]
        if entry.result:
            result = entry.result
            lines += [result.headline, result.detail, *result.on_the_table, *(each.outcome for each in result.dice)]
    return lines


def logs_of_a_game(folder, game, names, seed):
    """Give each viewer's log after each step of a random game, in which the secrets and units have these names."""
    folder.mkdir()
    path = hiding_script_for(folder, game)
    text = path.read_text().replace("turns = 2", "turns = 9")
    called = dict(zip(NAMES, names, strict=True))
    path.write_text(re.sub(f'"({"|".join(NAMES)})"', lambda found: json.dumps(called[found[1]]), text))
    history, rng, logs = desk_at(path).live.history, Random(seed), []
    hidden = max(history.battle.units)
    steps = [
        Score(objective=1, side="North"),
        Score(objective=3, side="South"),
        Edit(unit=hidden, field="side", text="South"),
    ]
    steps += [UseCard(side="South", name=called["Ruse"])] * (game == "ultracombat")
    for step in [*steps, *[None] * 25, Arrive(units=(hidden,)), CallTime()]:
        with suppress(Refusal):
            history.play(step or ACTIONS[game](as_known_to_all(history.battle), rng), supply=app_dice(rng))
        logs.append([lines_of(history, viewer) for viewer in VIEWERS])
    return logs


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", ACTIONS)
def test_each_viewer_s_log_is_the_same_whatever_things_are_called(tmp_path, game, seed):
    # Each is as long as its awkward twin, since a card chooses a wording that fits.
    marks = [chr(0xE000 + place) * len(name) for place, name in enumerate(AWKWARD)]
    marked = json.dumps(logs_of_a_game(tmp_path / "marked", game, marks, seed), ensure_ascii=False)
    assert sum(mark in marked for mark in marks) >= 6
    for mark, name in zip(marks, AWKWARD, strict=True):
        marked = marked.replace(mark, json.dumps(name)[1:-1])
    assert json.loads(marked) == logs_of_a_game(tmp_path / "awkward", game, AWKWARD, seed)


class MarkedCopies(dict):
    """A catalogue in which every template has lost its own words, and keeps only its holes."""

    def get(self, template, default=None):
        holes = re.findall(r"\{(\w+)(?::([^}]*))?\}", template)
        return "§" + " ".join(f"{{{name}}}" for name, form in holes if "|" not in form and form != "spelled")


def words_in(text):
    return set(re.findall(r"[^\W\d_]+", text.lower()))


def texts_in(value):
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from texts_in(part)
    elif isinstance(value, str):
        yield value


def histories(game):
    yield played({"shellshock": "example-combat", "ultracombat": "pisky"}[game]).history
    for seed in range(4):
        history, rng = example(game), Random(seed)
        for _ in range(60):
            with suppress(Refusal):
                play_one(history, rng)
        correction = Correction.striking(history, 3)
        correction.work_out(app_dice(rng))
        correction.commit()
        yield history


@pytest.mark.parametrize("game", ACTIONS)
def test_no_line_of_a_log_escapes_the_catalogue(game, monkeypatch):
    for history in histories(game):
        typed = [
            entry.action.get(key, "")
            for entry in history
            for key in ("text", "name")
            if entry.action["do"] != "correction"
        ]
        data = words_in(" ".join(texts_in(json.loads(msgspec.json.encode([history.start, history.battle, typed])))))
        with monkeypatch.context() as patch:
            patch.setattr(messages, "CATALOGUE", MarkedCopies())
            lines = [line for line in lines_of(history, EVERYTHING) if line]
        assert [line for line in lines if "§" not in line] == []
        assert {line for line in lines if words_in(line) - data} == set()


@pytest.mark.slow
def test_no_template_is_pieced_together():
    """A template that is built as the program runs could be in no catalogue."""
    built = []
    for path in Path(recordsheet.__file__).parent.rglob("*.py"):
        for call in (node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)):
            is_method = isinstance(call.func, ast.Attribute) and call.func.attr in {"warn", "explain", "conclude"}
            if (is_method or getattr(call.func, "id", "") == "say") and call.args:
                parts = [call.args[0], *(keyword.value for keyword in call.keywords)]
                built += [f"{path.name}:{call.lineno}" for part in parts if isinstance(part, ast.JoinedStr)]
    assert built == []


@pytest.fixture
def history(tmp_path):
    return desk_at(hiding_script_for(tmp_path, "ultracombat")).live.history


def test_a_renamed_unit_is_renamed_in_the_log(history):
    history.play(Edit(unit=1, field="suppression", text="1"))
    history.play(Edit(unit=1, field="name", text="Omega"))
    first, second = (LogReader(history.battle).text(entry) for entry in history)
    assert first.startswith("Omega: ") and second == "Alpha is renamed Omega."


def test_a_struck_arrival_and_a_removal_leave_no_hidden_name(history):
    history.play(Arrive(units=(6,)))
    Correction.striking(history, 0).commit()
    assert "Bushwhacker" not in " ".join(lines_of(history, PUBLIC))
    history.play(RemoveUnit(unit=6))
    assert "Bushwhacker" not in " ".join(lines_of(history, PUBLIC))
    assert "Bushwhacker is removed from the battle." in lines_of(history, Viewer(side="South"))


def test_play_prints_what_each_role_may_see(history, tmp_path, cli):
    history.play(UseCard(side="South", name="Ruse"))
    history.play(Edit(unit=6, field="suppression", text="1"))
    history.play(Score(objective=3, side="South"))
    write_battle(path := tmp_path / "ford.battle", history)
    for role, knows in [
        ([], False),
        (["--as", "spectator"], False),
        (["--as", "North"], False),
        (["--as", "South"], True),
        (["--as", "Referee"], True),
    ]:
        log = cli("play", path, *role).out
        assert ("Ruse" in log, "Bushwhacker" in log) == (knows, knows)
    north, whole = cli("play", path, "--json", "--as", "North").json, cli("play", path, "--json").json
    assert "Bushwhacker" not in str(north) and "Ruse" not in str(north) and "Ambusher" in north["units"]
    assert (north["sides"]["South"]["points"], whole["sides"]["South"]["points"]) == (0, 419)
    assert "Bushwhacker" in whole["units"] and "Ruse" in str(whole)
    assert 'there is no role called "Sout". The nearest is "South".' in cli("play", path, "--as", "Sout").err
