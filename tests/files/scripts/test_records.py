import pytest
from clubs import timed_out

from recordsheet.campaign.live import LiveCampaign
from recordsheet.engine.actions.edits import AddUnits, Edit, Refit, RemoveUnit, RenameSide
from recordsheet.engine.log.history import History
from recordsheet.engine.state.scenario import Scenario
from recordsheet.engine.state.score import winner
from recordsheet.files.disk import home
from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN, Library
from recordsheet.files.scripts import forces
from recordsheet.files.scripts.opening import identify
from recordsheet.files.scripts.playback import Playback
from recordsheet.games import game_keys
from recordsheet.play.preparing.forces import name_empty_force
from recordsheet.play.preparing.records import condition
from recordsheet.play.preparing.set_up import as_set_up
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal

UNITS = """
game = "shellshock"
units = [
    { name = "A", side = "Hill", design = "Mason" },
    { name = "Late", side = "Hill", design = "Wallace", arrives = 3 },
    { name = "B", side = "Dale", design = "Bison-GP" },
]
"""


@pytest.fixture
def library():
    return Library(home() / "library")


def read(tmp_path, text):
    (tmp_path / "script.toml").write_text(text)
    return identify(str(tmp_path / "script.toml"), BUILT_IN)


def fought(game):
    playback = Playback(identify(files_for(game).example, BUILT_IN))
    playback.play_all(but_last=6 if game == "shellshock" else 0)  # Its last turn would wipe a side out.
    return playback.history


def saved(library):
    return {script.title: script for script in forces.saved(library, "forces").values()}


def carried_on(history):
    """Gives each side's force, by its name, in a campaign that grows from this battle."""
    campaign = LiveCampaign.from_battle(timed_out(history), "First", "League").campaign
    return {player.force: campaign.force_of(key) for key, player in campaign.players.items()}


@pytest.mark.parametrize("game", game_keys())
def test_the_record_has_the_battle_that_a_campaign_grew_from(game):
    history = timed_out(fought(game))
    sides, best = history.battle.sides(), winner(history.battle)
    kills = {side: sum(unit.kills for unit in history.battle.units.values() if unit.side == side) for side in sides}
    assert any(kills.values())
    for side, other in (sides, sides[::-1]):
        (first,) = carried_on(history)[side].past_battles
        assert (first.title, first.opponent, first.kills) == ("First", other, kills[side])
        assert first.result == ("won" if side == best else "lost")


def test_nothing_of_the_scenario_goes_with_a_force(tmp_path):
    orders = (
        'turns = 4\nsides = [{ name = "Hill", briefing = "Go left" }]\nobjectives = [{ name = "Ford", points = 1 }]'
    )
    script = read(tmp_path, UNITS + orders)
    history = History(script.files.game, script.start)
    history.play(Edit(unit=1, field="piloting", text="9", mid_game=True))
    assert history.battle.unit(1).joined_at is not None
    hill = carried_on(history)["Hill"]
    assert [(u.joined_at, u.arrives, u.reserve, u.in_play) for u in hill.units.values()] == [(None, 0, False, True)] * 2
    assert hill.scenario == Scenario()


def test_a_side_that_is_wiped_out_keeps_its_record_under_a_new_name(library, tmp_path):
    script = read(tmp_path, UNITS)
    history = History(script.files.game, script.start)
    history.play(Edit(unit=3, field="destroyed", text="yes"))
    record = carried_on(history)["Dale"].past_battles
    forces.write_force(forces.new_path("forces", "Dale"), script.files, "Dale", [], battles=record)
    dale = saved(library)["Dale"]
    (battle,) = dale.start.record_of("Dale")
    assert (dale.start.units, battle.result, battle.losses) == ({}, "lost", 1)
    live = LiveBattle.of(dale)
    name_empty_force(live, "New Dale")
    assert len(live.battle.record_of("New Dale")) == 1


@pytest.mark.parametrize("game", game_keys())
def test_a_refit_makes_a_force_fresh_and_leaves_its_record(game):
    history = fought(game)
    side, worn = next(each for each in carried_on(history).items() if "damaged" in condition_of(each[1]))
    refitting = History(history.game, worn)
    for refit in history.game.between_battles.refits():
        refitting.play(Refit(refit=refit, units=tuple(refitting.battle.units)))
    refitting.play(RenameSide(side=side, name="Veterans"))
    assert condition_of(refitting.battle) == "Fresh"
    assert [battle.title for battle in refitting.battle.record_of("Veterans")] == ["First"]


def condition_of(force):
    return condition(list(force.units.values()))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('result = "won"', "side: this is needed"),
        ('result = "won", side = "Moor"', '"Moor"'),
        ('result = "routed", side = "Hill"', '"routed" is not drawn'),
    ],
)
def test_a_faulty_record_is_refused_by_name(tmp_path, keys, words):
    with pytest.raises(Refusal, match=f"battles: .*{words}"):
        read(tmp_path, f'{UNITS}battles = [{{ title = "Ford", {keys} }}]')


def test_a_date_may_be_typed_without_quotes(tmp_path):
    force = read(tmp_path, f'{UNITS}battles = [{{ title = "Ford", result = "won", side = "Hill", date = 2026-03-14 }}]')
    assert force.start.past_battles[0].date == "2026-03-14"


def test_only_a_unit_that_belonged_to_the_force_comes_back_from_being_removed(tmp_path):
    script = read(tmp_path, UNITS)
    history = History(script.files.game, script.start)
    history.play(AddUnits(units=forces.joined(history.battle, [script.start.unit(1).but(name="Mistake")])))
    for action in (RemoveUnit(unit=4), RemoveUnit(unit=2), RenameSide(side="Hill", name="Fell")):
        history.play(action)
    assert [unit.name for unit in carried_on(history)["Fell"].units.values()] == ["A", "Late"]


def test_a_scenario_saved_in_mid_game_has_a_removed_unit_and_a_latecomer_as_they_began():
    history = fought("shellshock")
    late = forces.joined(history.battle, [history.start.unit(1)])
    history.play(AddUnits(units=late))
    history.play(Edit(unit=late[0].id, field="armor.front", text="-20"))
    history.play(Edit(unit=late[0].id, field="kills", text="2"))
    history.play(RemoveUnit(unit=2))
    assert list(as_set_up(history).units.values()) == [*history.start.units.values(), *late]
