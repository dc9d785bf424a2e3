"""The table's own modifiers and markers, and a unit's notes, as scripts play them in each game."""

import pdfplumber
import pytest
from table import Table

from recordsheet.engine.actions.odds import ranked
from recordsheet.engine.actions.table_rules import SetMarker, SetModifier
from recordsheet.engine.dice.requests import Answers
from recordsheet.engine.state.markers import marker_labels, marker_names
from recordsheet.engine.state.table_rules import TableMarker, TableModifier
from recordsheet.files.games import files_for
from recordsheet.files.library.club_rules import new_battle, save_default
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts import forces
from recordsheet.files.scripts.opening import identify
from recordsheet.files.writing import write_toml
from recordsheet.games import game_keys
from recordsheet.games.shellshock.rules.aim import aim
from recordsheet.games.shellshock.rules.campaign import repaired
from recordsheet.sheets.games import pages_of
from recordsheet.sheets.paper import write_pdf
from recordsheet.text.errors import Refusal

RULES = {
    "modifiers": [{"name": "Fog", "value": -2, "always": True}, {"name": "Tracer {1}", "value": 3}],
    "markers": [{"name": "Dust", "firing": -1, "targeted": -4, "lasts": 2, "reminder": "Move the cloud."}],
}
SKIRMISH = """
[game]
name = "Slings"
plus_makes = "harder"
out = "health.left == 0"
[sheet]
health = { track = 3 }
[actions.sling]
target = "enemy"
rules = '''
roll hit = d6
if hit >= 3 + modifier:
    mark 1 on target.health
'''
[actions.shove]
target = "enemy"
rules = "mark 1 on target.health"
"""


def teams(**rules):
    units = [{"name": name, "side": name, "figures": ["M4"] * 3, "firearms": 12} for name in ("Ash", "Birch")]
    return Table("ultracombat", units, **(RULES | rules))


def fire(table, **keys):
    return table.step("fire", unit="Ash", target="Birch", weapons=["M4"], dice={"hit": [19]}, **keys)


def needs(table, position=-1):
    return table.history[position].facts["needs"]


@pytest.mark.parametrize(
    ("keys", "number"),
    [
        ({}, 10),
        ({"modifiers": [" tracer {1} "]}, 13),
        ({"without": ["FOG"]}, 12),
        ({"modifiers": ["Cover", "Tracer {1}"], "modifier": 1}, 8),
        ({"modifiers": ["gone_to_ground"]}, 6),
    ],
)
def test_the_tables_ticks_count_beside_ultracombats_own(keys, number):
    fire(table := teams(), **keys)
    assert needs(table) == number


def test_markers_count_at_both_ends_and_are_named_with_the_reminder():
    table = teams()
    for name in ("Ash", "Birch"):
        table.step("mark", unit=name, marker="dust")
    entry = fire(table, modifiers=["Tracer {1}"])
    assert "− Fog 2 + Tracer {1} 3 − Dust on firer 1 − Dust on target 4" in " ".join(entry.working)
    assert (needs(table), entry.working[-1]) == (8, "Dust on Ash: Move the cloud.")
    fire(table, without=["Dust"])
    assert needs(table) == 10


def test_a_marker_runs_out_and_a_plain_label_stays():
    table = teams()
    for marker in ("Dust", "Lost radio"):
        table.step("mark", unit="Ash", marker=marker)
    table.step("end phase")
    assert marker_names(table["Ash"]) == ["Dust", "Lost radio"]
    assert "Take Dust off Ash" in table.step("end phase").result.on_the_table
    assert marker_names(table["Ash"]) == ["Lost radio"]
    table.step("unmark", unit="Ash", marker="LOST RADIO")
    assert not table["Ash"].markers


def test_mistakes_are_named():
    with pytest.raises(Refusal, match=r'modifiers: there is no modifier called "Fogg".*Fog'):
        fire(teams(), modifiers=["Fogg"])
    with pytest.raises(Refusal, match=r"markers: .*Dust"):
        teams(markers=[{"name": "Dust"}, {"name": "dust"}])


def test_a_later_change_does_not_reach_a_past_shot_even_when_it_is_played_again():
    table = teams()
    table.step("remark", text="Dawn")
    fire(table, modifiers=["Tracer {1}"])
    table.history.play(SetModifier(name="Fog", modifier=TableModifier(name="Fog", value=-7, always=True)))
    table.history.play(SetModifier(name="Tracer {1}", modifier=None))
    fire(table)
    table.step("strike", step=1)
    assert (needs(table, 1), needs(table, 4), table.history[1].warnings) == (13, 5, ())


def test_a_renamed_marker_stays_on_its_units():
    table = teams()
    table.step("mark", unit="Ash", marker="Dust")
    table.history.play(SetMarker(name="Dust", marker=TableMarker(name="Sand", firing=-5)))
    fire(table)
    assert (marker_names(table["Ash"]), needs(table)) == (["Sand"], 5)


def test_the_odds_and_the_best_shot_count_them():
    table = teams()
    table.step("mark", unit="Birch", marker="Dust")
    attack, _ = table.plan("fire", unit="Ash", target="Birch", weapons=["M4"], modifiers=["Tracer {1}"])
    bare = teams(modifiers=[])
    typed, _ = bare.plan("fire", unit="Ash", target="Birch", weapons=["M4"], modifier=-3)
    forecaster = table.history.game.forecaster()
    assert forecaster.odds(table.battle, attack, Answers()).hit == pytest.approx(9 / 20)
    best, by_hand = (
        ranked(forecaster, *each, by_damage=False) for each in ((table.battle, attack), (bare.battle, typed))
    )
    assert [each.odds for each in best] == [each.odds for each in by_hand] != []


def test_allies_win_a_fight_in_the_fog_when_the_enemy_withdraws(cli, tmp_path):
    (path := tmp_path / "fog.toml").write_text(
        """
        game = "ultracombat"
        modifiers = [{ name = "Fog", value = -2, always = true }, { name = "Lamp", value = 1 }]
        markers = [{ name = "Dust", targeted = -4, lasts = 1 }]
        sides = [{ name = "A", team = "Pact" }, { name = "B", team = "Pact" }]
        units = [
            { name = "Ash", side = "A", firearms = 12, figures = ["M4"], notes = "Has the map.", markers = ["Wet"] },
            { name = "Birch", side = "B", figures = ["M4"] },
            { name = "Cedar", side = "C", figures = ["M4"] },
        ]
        steps = [
            { do = "mark", unit = "Cedar", marker = "Dust" },
            { do = "fire", unit = "Ash", target = "Cedar", weapons = ["M4"], modifiers = ["Lamp"], dice = {hit = [8]} },
            { do = "end phase" },
            { do = "withdraw", unit = "Cedar" },
        ]
        """
    )
    played = cli("play", path, "--json").json
    assert (played["steps"][1]["needs"], played["winner"]) == (7, "Pact")
    assert [unit["markers"] for unit in played["units"].values()] == [["Wet"], [], []]


def tanks():
    design = BUILT_IN.designs("shellshock")[identify("example-combat", BUILT_IN).start.unit(1).design.name]
    units = [{"name": name, "side": name, "design": design.name} for name in ("Ash", "Birch")]
    markers = [{"name": "Blind", "firing": 3}]
    table = Table("shellshock", units, markers=markers, modifiers=[{"name": "Fog", "value": 2, "always": True}])
    return table, next(item for item in table["Ash"].design.equipment if item.role == "other")


def shellshock_needs(table, **keys):
    weapons = [table["Ash"].design.weapons[0].name]
    attack, _ = table.plan("fire", unit="Ash", target="Birch", facing="front", range=5, weapons=weapons, **keys)
    return aim(attack, table.battle)[0].needs


def test_a_lost_chart_item_marks_its_unit_only_if_players_say_so_and_until_it_is_repaired():
    table, item = tanks()
    usual = shellshock_needs(table, without=["Fog"])
    assert shellshock_needs(table) == usual + 2
    table.edit("Birch", f"hits.{item.id}", item.hits)
    table.edit("Ash", f"design.equipment.{item.id}.marker", "Blind")
    table.step("hold fire", unit="Birch")
    table.edit("Ash", f"hits.{item.id}", item.hits)
    assert (marker_labels(table["Ash"]), marker_names(table["Birch"])) == (["Blind (next turn)"], [])
    assert shellshock_needs(table) == usual + 2
    table.step("end turn")
    assert shellshock_needs(table) == usual + 5
    assert "stays on until" in table.step("unmark", unit="Ash", marker="Blind").text
    assert marker_names(table["Ash"].carried_on()) == ["Blind"]
    assert marker_names(repaired(table["Ash"])) == []


def test_a_chart_items_marker_goes_through_a_design_file_and_a_spreadsheet(cli, tmp_path):
    table, item = tanks()
    table.edit("Ash", f"design.equipment.{item.id}.marker", "Blind")
    write_toml(tmp_path / "a.toml", {"game": "shellshock", **table.script.files.design_table(table["Ash"].design)})
    assert cli("export", tmp_path / "a.toml", "-o", tmp_path / "a.csv").status == 0
    assert cli("import", tmp_path / "a.csv", "-o", tmp_path / "out").status == 0
    design = identify(str(next((tmp_path / "out").glob("*.toml"))), BUILT_IN).design
    assert {each.letter: each.marker for each in design.equipment if each.marker} == {item.letter: "Blind"}


def slings(tmp_path, text=SKIRMISH, **unit):
    (path := tmp_path / "slings.toml").write_text(text)
    units = [{"name": name, "side": name, **unit} for name in ("Ash", "Birch")]
    return Table(str(path), units, modifiers=[{"name": "Fog", "value": 2, "always": True}])


def chance(table, **keys):
    action, _ = table.plan("sling", unit="Ash", target="Birch", **keys)
    return table.history.game.forecaster().odds(table.battle, action, Answers()).hit


def test_a_game_files_rules_get_the_sum_only_where_they_use_it(tmp_path):
    table = slings(tmp_path)
    assert (chance(table), chance(table, without=["Fog"])) == pytest.approx((2 / 6, 4 / 6))
    entry = table.step("sling", unit="Ash", target="Birch", dice={"hit": [4]})
    assert "The table's modifiers: Fog 2 harder." in entry.working
    assert not table.history[-1].facts["hit"]
    with pytest.raises(Refusal, match='"without" is not a known key'):
        table.step("shove", unit="Ash", target="Birch", without=["Fog"])


def test_a_game_file_keeps_its_own_modifier_and_notes(tmp_path):
    text = SKIRMISH.replace("[sheet]", "[sheet]\nnotes = { number = 0 }").replace(
        "rules = '''", "ask = { modifier = { number = 0 } }\nrules = '''"
    )
    table = slings(tmp_path, text, notes=4)
    assert chance(table, modifier=-1) == pytest.approx(3 / 6)
    table.edit("Ash", "notes", 5)
    assert (table.script.files.unit_json(table["Ash"])["notes"], table["Ash"].notes) == (5, "")


@pytest.fixture(params=[*game_keys(), "game file"])
def noted(request, tmp_path):
    """A table of each game, whose first unit has a marker and notes."""
    if request.param == "game file":
        table = slings(tmp_path)
    else:
        script = identify(files_for(request.param).example, BUILT_IN)
        table = Table(request.param, **script.files.force_table(list(script.start.units.values())))
    table.history.play(SetModifier(name="Rain", modifier=TableModifier(name="Rain", value=1)))
    table.history.play(SetMarker(name="Dust", marker=TableMarker(name="Dust", lasts=1, reminder="Cough.")))
    table.step("mark", unit=table.battle.unit(1).name, marker="Dust")
    table.edit(table.battle.unit(1).name, "notes", "Mascot <b>aboard")
    return table


def test_a_scenario_and_the_clubs_default_keep_them(noted, tmp_path):
    forces.write_scenario(tmp_path / "a.toml", noted.script.files, "A", noted.battle, {})
    again = identify(str(tmp_path / "a.toml"), BUILT_IN).start
    assert again.house_rules == noted.battle.house_rules
    assert (again.unit(1).notes, marker_names(again.unit(1))) == ("Mascot <b>aboard", ["Dust"])
    assert (again.unit(1).carried_on().notes, again.unit(1).carried_on().markers) == ("Mascot <b>aboard", ())
    save_default(noted.history.game, noted.battle.house_rules)
    assert new_battle(noted.history.game).house_rules == noted.battle.house_rules


@pytest.mark.parametrize("layout", ["page", "half", "roster"])
def test_they_are_on_paper(noted, layout, qapp, tmp_path):
    pages = pages_of(noted.history.game.key, noted.battle, [noted.battle.unit(1)], layout=layout)
    write_pdf(tmp_path / "a.pdf", pages, "a4")
    with pdfplumber.open(tmp_path / "a.pdf") as pdf:
        text = " ".join(page.extract_text() for page in pdf.pages)
    assert "Markers: Dust." in text
    assert "Mascot <b>aboard" in text


def test_a_marker_runs_out_in_every_game(noted):
    entry = noted.step("end phase" if noted.history.game.key == "ultracombat" else "end turn")
    assert f"Take Dust off {noted.battle.unit(1).name}" in entry.result.on_the_table
    assert not noted.battle.unit(1).markers
