"""A forgotten shot, put in by a script and at a desk."""

import pytest
from desks import desk_at, give, replay
from reading import worded

from recordsheet.engine.dice.typed_dice import as_typed
from recordsheet.engine.state.score import tallies
from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.opening import identify
from recordsheet.files.scripts.playback import Playback
from recordsheet.games import game_keys
from recordsheet.play.desks.desk import Desk
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal

SET_UP = """
game = "shellshock"
objectives = [{ name = "Kill B", points = 3, destroy = "B" }]
units = [
    { name = "A", side = "Hill", design = "Mason", gunnery = 4 },
    { name = "B", side = "Dale", design = "Prescott-9t", gunnery = 3 },
    { name = "C", side = "Dale", design = "Prescott-9t", gunnery = 3 },
]
"""
AIM = 'do = "fire", unit = "A", target = "B", facing = "front", range = 23'
GUNS = 'weapons = [{ name = "170mm cannon", ammo = "HEP" }, "100mm grenade launcher"]'
KILL = f"{{ {AIM}, {GUNS}, dice = {{ hit = [4, 9], damage = [3, 3, 2], location = 82 }} }}"
MISS = f"{{ {AIM}, {GUNS}, dice = {{ hit = [1, 1] }} }}"


def remark(text):
    return f'{{ do = "remark", text = "{text}" }}'


def insert(step, new, more=""):
    return f'{{ do = "insert", step = {step}, with = {new}{more} }}'


@pytest.fixture
def play(tmp_path):
    def played(*steps):
        (tmp_path / "script.toml").write_text(f"{SET_UP}steps = [{', '.join(steps)}]")
        playback = Playback(identify(str(tmp_path / "script.toml"), BUILT_IN))
        playback.play_all()
        return playback

    return played


def standing(history):
    return [worded(entry).text for entry in history if entry.stands and entry.action["do"] != "correction"]


def test_a_script_that_inserts_a_shot_ends_as_one_that_never_forgot_it(play):
    end = '{ do = "end turn" }'
    late, timely = play(remark("one"), end, insert(2, KILL)), play(remark("one"), KILL, end)
    assert late.history.battle.units == timely.history.battle.units
    assert standing(late.history) == standing(timely.history)
    assert [entry.action["do"] for entry in late.entries()] == ["remark", "end turn", "fire"]
    assert tallies(late.history.battle)["Hill"].points == 3
    late.history.undo()
    assert (len(late.history), tallies(late.history.battle)["Hill"].points) == (2, 0)


def test_later_steps_find_the_right_step_and_the_inserted_one(play):
    playback = play(
        remark("one"),
        remark("two"),
        insert(1, remark("early")),
        insert(3, remark("earlier")),
        '{ do = "correct", step = 3, with = { text = "changed" } }',
        '{ do = "strike", step = 1 }',
        '{ do = "correct", step = 2, with = { text = "second" } }',
    )
    assert standing(playback.history) == ["earlier", "changed", "second"]
    assert len(playback.entries()) == 7


def test_an_inserted_shot_can_have_its_dice_corrected_and_be_struck_out(play):
    steps = [remark("one"), insert(1, KILL)]
    for change in ('{ do = "correct", step = 2, with = { dice = { hit = [1, 1] } } }', '{ do = "strike", step = 2 }'):
        assert tallies(play(*steps, change).history.battle)["Dale"].lost == 0


def test_a_later_shot_that_now_hits_takes_its_dice_from_the_insertion(play):
    later = f"{{ {AIM}, {GUNS}, dice = {{ hit = [3, 2] }} }}"
    skill = '{ do = "edit", unit = "A", field = "gunnery", value = 20 }'
    assert not play(later).history[0].facts["hit"]
    with pytest.raises(Refusal, match='"damage" needs'):
        play(later, insert(1, skill))
    playback = play(later, insert(1, skill, ", dice = { damage = [3, 3, 2], location = 82 }"))
    assert playback.entries()[0].facts["kill"]


def test_an_inserted_unit_leaves_later_ones_their_ids(play):
    def add(name):
        return f'{{ do = "add", units = [{{ name = "{name}", side = "Hill", design = "Wallace" }}] }}'

    edit = '{ do = "edit", unit = "Late", field = "kills", value = 2 }'
    units = play(add("Late"), edit, insert(1, add("Early"))).history.battle.units.values()
    assert {unit.name: unit.kills for unit in units if unit.id > 3} == {"Late": 2, "Early": 0}


def test_dice_that_an_insertion_did_not_need_are_reported_with_its_step(play):
    entry = play(remark("one"), insert(1, MISS, ", dice = { slip = [4] }")).entries()[1]
    assert "These slip dice were not needed: 4." in worded(entry).warnings


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (insert(2, MISS), "only an earlier step"),
        (insert(1, MISS.replace('"B"', '"Z"')), 'with: target: .*"Z"'),
        (insert(1, f"{{ {AIM}, {GUNS} }}"), 'with: dice: "hit" needs'),
        (insert(1, '{ do = "strike", step = 1 }'), "a correction cannot be inserted"),
        (insert(1, '{ text = "x" }'), '"do" is missing'),
    ],
)
def test_a_faulty_insertion_is_refused_by_name(play, step, words):
    with pytest.raises(Refusal, match=f"step 2: .*{words}"):
        play(remark("one"), step)


def forgetting_a_shot(game):
    """Play the example up to its first shot that does damage, leave that out, and play the entry after it."""
    scripted = Playback(identify(files_for(game).example, BUILT_IN))
    scripted.play_all()
    history, desk = scripted.history, desk_at(files_for(game).example)
    place = next(place for place, entry in enumerate(history) if entry.facts.get("damage"))
    desk.live.play_steps(scripted.script, 0, place)
    replay(desk, history[place + 1])
    return desk, history, place


@pytest.mark.parametrize("game", game_keys())
def test_a_shot_is_inserted_across_a_restart_and_undone_in_one_step(game):
    desk, scripted, place = forgetting_a_shot(game)
    forgotten, before = scripted[place], desk.live.battle
    desk.panel.look_back(place)
    desk.panel.insert_shot()
    desk.live.save()
    assert desk.view().panel.correcting == f"Inserting a shot before entry {place + 1}"
    with desk.choosing() as form:
        form.use(desk.live.game.action(forgotten.action))
    give(desk, as_typed(desk.dice.request, forgotten.answers))

    def restarted():
        desk.live.close()
        return Desk(LiveBattle.open(desk.live.keeper.path))

    desk = restarted()
    assert desk.view().panel.correcting.startswith("Inserting") and desk.form.under_way
    while desk.dice.request:
        give(desk, as_typed(desk.dice.request, forgotten.answers))
    give(desk, "")
    desk = restarted()
    assert str(forgotten.text) in desk.view().panel.text and desk.live.battle == before
    give(desk, "")
    assert desk.live.battle == scripted.battle_after(place + 2) != before
    assert worded(desk.live.history[place]).text == str(forgotten.text) and not desk.panel.in_the_past
    desk.live.undo()
    assert desk.live.battle == before and len(desk.live.history) == place + 1


@pytest.mark.parametrize("game", game_keys())
def test_an_insertion_can_be_begun_before_any_entry_and_cancelled(game):
    desk = desk_at(files_for(game).example, played=True)
    before = desk.live.battle
    for place in range(len(desk.live.history)):
        desk.panel.look_back(place)
        desk.panel.insert_shot()
        assert desk.view().panel.title == "Fire"
        desk.cancel()
    assert desk.live.battle is before and not desk.panel.in_the_past and not desk.live.history.bookmark.pending
    with pytest.raises(Refusal, match="click the entry"):
        desk.panel.insert_shot()
