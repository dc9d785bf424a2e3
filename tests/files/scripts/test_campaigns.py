from pathlib import Path
from random import Random

import pytest
from random_play import play_one

from recordsheet.engine.actions.edits import AddUnits, Edit, Refit, RemoveUnit, RenameSide
from recordsheet.engine.actions.objectives import CallTime
from recordsheet.engine.log.history import History
from recordsheet.engine.state.scenario import Scenario
from recordsheet.engine.state.score import ending_in_words, winner
from recordsheet.files.disk import home
from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN, Library
from recordsheet.files.scripts import forces
from recordsheet.files.scripts.campaigns import carry_all_on, next_battle
from recordsheet.files.scripts.opening import identify
from recordsheet.files.scripts.playback import Playback
from recordsheet.games import game_keys
from recordsheet.play.preparing.campaigns import condition, record_in_brief
from recordsheet.play.preparing.forces import name_empty_force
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


def timed_out(history):
    if not history.battle.is_over:
        history.play(CallTime(), supply=lambda request, answers: answers.given({request.key: request.default or 0}))
    return history


def saved(library):
    return {script.title: script for script in forces.saved(library, "forces").values()}


def titles(script):
    return [battle.title for battle in script.start.past_battles]


@pytest.mark.slow
@pytest.mark.parametrize("game", game_keys())
def test_the_record_grows_by_one_with_each_battle(library, game):
    history = timed_out(fought(game))
    sides, best = history.battle.sides(), winner(history.battle)
    kills = {side: sum(unit.kills for unit in history.battle.units.values() if unit.side == side) for side in sides}
    for title in ("2026-03-14 First", "Second", "Third"):
        carry_all_on(history, title, library)
        battle = next_battle(carry_all_on(history, title, library), library, history).battle
        assert (battle.sides(), battle.scenario, battle.scored, ending_in_words(battle)) == (sides, Scenario(), (), "")
        history = timed_out(History(history.game, battle))
    assert sorted(saved(library)) == sorted(sides) and any(kills.values())
    for side, other in (sides, sides[::-1]):
        first = saved(library)[side].start.past_battles[0]
        assert titles(saved(library)[side]) == ["First", "Second", "Third"]
        assert (first.date, first.opponent, first.kills) == ("2026-03-14", other, kills[side])
        assert first.result == ("won" if side == best else "lost")


def test_carrying_on_again_after_a_restart_brings_the_result_up_to_date(library, tmp_path):
    script = identify("pisky", BUILT_IN)
    live = LiveBattle.of(script)
    live.play_steps(script, 0, 8)
    carry_all_on(live.history, live.keeper.title, library)
    assert [record_in_brief(each.start.past_battles)[:22] for each in saved(library).values()] == [
        "1 battle: 1 unfinished"
    ] * 2
    live.save_as(tmp_path / "Renamed.battle")
    live.close()
    live = LiveBattle.open(tmp_path / "Renamed.battle")
    carry_all_on(timed_out(live.history), live.keeper.title, library)
    results = [battle.result for each in saved(library).values() for battle in each.start.past_battles]
    assert len(results) == 2 and "unfinished" not in results


@pytest.mark.slow
def test_an_old_battle_does_not_replace_a_force_that_has_fought_since(library):
    first = fought("shellshock")
    second = next_battle(carry_all_on(first, "First", library), library, first)
    carry_all_on(timed_out(second), "Second", library)
    for _ in range(2):
        carry_all_on(first, "First", library)
    assert (titles(saved(library)["Rebels"]), titles(saved(library)["Rebels #2"])) == (["First", "Second"], ["First"])
    assert len(saved(library)) == 4


def test_a_force_is_replaced_with_a_copy_kept_and_a_namesake_is_left_alone(library, tmp_path):
    script = read(tmp_path, UNITS)
    hill, stranger = forces.new_path("forces", "Hill"), forces.new_path("forces", "Dale")
    forces.write_force(hill, script.files, "Hill", [script.start.unit(1)], budget=500)
    forces.write_force(stranger, script.files, "Dale", [script.start.unit(3).but(name="Other")])
    were = hill.read_text(), stranger.read_text()
    carried = carry_all_on(timed_out(History(script.files.game, script.start)), "First", library)
    assert [(each.title, each.path == hill) for each in carried] == [("Hill", True), ("Dale #2", False)]
    assert (carried[0].earlier.read_text(), stranger.read_text()) == were
    assert saved(library)["Hill"].budget == 500


def test_nothing_of_the_scenario_goes_with_a_force(library, tmp_path):
    orders = (
        'turns = 4\nsides = [{ name = "Hill", briefing = "Go left" }]\nobjectives = [{ name = "Ford", points = 1 }]'
    )
    script = read(tmp_path, UNITS + orders)
    history = History(script.files.game, script.start)
    history.play(Edit(unit=1, field="piloting", text="9", mid_game=True))
    assert history.battle.unit(1).joined_at is not None
    hill, _ = carry_all_on(timed_out(history), "First", library)
    assert [(u.joined_at, u.arrives, u.reserve, u.in_play) for u in hill.force.units.values()] == [
        (None, 0, False, True)
    ] * 2
    assert not any(word in Path(hill.path).read_text() for word in ("Go left", "Ford", "turns", "arrives"))


def test_a_side_that_is_wiped_out_keeps_its_record_under_a_new_name(library, tmp_path):
    script = read(tmp_path, UNITS)
    history = History(script.files.game, script.start)
    history.play(Edit(unit=3, field="destroyed", text="yes"))
    carry_all_on(timed_out(history), "First", library)
    dale = saved(library)["Dale"]
    (battle,) = dale.start.record_of("Dale")
    assert (dale.start.units, battle.result, battle.losses) == ({}, "lost", 1)
    live = LiveBattle.of(dale)
    name_empty_force(live, "New Dale")
    assert len(live.battle.record_of("New Dale")) == 1


@pytest.mark.parametrize("game", game_keys())
def test_a_refit_makes_a_force_fresh_and_leaves_its_record(library, game):
    history = fought(game)
    worn = [each for each in carry_all_on(history, "First", library) if "damaged" in condition_of(each.force)]
    refitting = History(history.game, saved(library)[worn[0].title].start)
    for refit in history.game.between_battles.refits():
        refitting.play(Refit(refit=refit, units=tuple(refitting.battle.units)))
    refitting.play(RenameSide(side=worn[0].title, name="Veterans"))
    assert condition_of(refitting.battle) == "Fresh"
    assert [battle.title for battle in refitting.battle.record_of("Veterans")] == ["First"]


def condition_of(force):
    return condition(list(force.units.values()))


def test_a_battle_that_has_not_begun_is_not_carried_on(library, tmp_path):
    script = read(tmp_path, UNITS)
    with pytest.raises(Refusal, match="no battle has been fought"):
        carry_all_on(History(script.files.game, script.start), "First", library)
    assert saved(library) == {}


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


def refit(library, title):
    (path,) = [path for path, script in forces.saved(library, "forces").items() if script.title == title]
    script = saved(library)[title]
    units = [unit.undamaged().but(name=f"New {unit.name}") for unit in script.start.units.values()]
    forces.write_force(path, script.files, title, units, battles=script.start.past_battles)
    return saved(library)[title].start.units


@pytest.mark.slow
@pytest.mark.parametrize("game", game_keys())
def test_carrying_on_again_keeps_a_refit_that_was_made_since(library, game):
    history = timed_out(fought(game))
    side = carry_all_on(history, "First", library)[0].title
    refitted = refit(library, side)
    carry_all_on(history, "Renamed", library)
    assert (saved(library)[side].start.units, titles(saved(library)[side])) == (refitted, ["Renamed"])

    survivor = next(unit for unit in history.battle.units.values() if unit.side == side and unit.survives)
    for kills in (7, 8):
        history.play(Edit(unit=survivor.id, field="kills", text=str(kills)))
        carry_all_on(history, "First", library)
        assert saved(library)[side].start.units == refitted and len(saved(library)) == 3
        assert kills in [unit.kills for unit in saved(library)[f"{side} #2"].start.units.values()]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", game_keys())
def test_a_force_that_nobody_refitted_follows_its_battle_however_that_goes(library, game, seed):
    history, rng = fought(game), Random(seed)
    for _ in range(4):
        carried = carry_all_on(history, "First", library)
        assert sorted(saved(library)) == sorted(each.title for each in carried) == sorted(history.battle.sides())
        for _ in range(8):
            play_one(history, rng)


def test_only_a_unit_that_belonged_to_the_force_comes_back_from_being_removed(library, tmp_path):
    script = read(tmp_path, UNITS)
    history = History(script.files.game, script.start)
    history.play(AddUnits(units=forces.joined(history.battle, [script.start.unit(1).but(name="Mistake")])))
    for action in (RemoveUnit(unit=4), RemoveUnit(unit=2), RenameSide(side="Hill", name="Fell")):
        history.play(action)
    fell, _ = carry_all_on(timed_out(history), "First", library)
    assert ([unit.name for unit in fell.force.units.values()], fell.recalled) == (["A", "Late"], ("Late",))


def test_a_scenario_saved_in_mid_game_has_a_removed_unit_and_a_latecomer_as_they_began():
    history = fought("shellshock")
    late = forces.joined(history.battle, [history.start.unit(1)])
    history.play(AddUnits(units=late))
    history.play(Edit(unit=late[0].id, field="armor.front", text="-20"))
    history.play(Edit(unit=late[0].id, field="kills", text="2"))
    history.play(RemoveUnit(unit=2))
    assert list(as_set_up(history).units.values()) == [*history.start.units.values(), *late]
