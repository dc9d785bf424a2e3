"""Searches all that each role is shown, at a desk and on a phone, for the hidden reserves of the others."""

import json
import re
from itertools import count

import pytest
from desks import SPECTATOR, desk_at, desk_for, give
from phone_client import alias_of
from reading import worded
from searching import as_text, everything_at, log_of
from secret_games import HIDDEN, hiding_script_for

from recordsheet.engine.actions.edits import AddUnits, Edit, Refit
from recordsheet.engine.actions.objectives import Arrive, CallTime
from recordsheet.engine.log.entries import REFEREE
from recordsheet.engine.reports.posting import summary_as_markdown
from recordsheet.engine.state.viewer import PUBLIC, SHARED, Viewer
from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts import forces
from recordsheet.files.scripts.opening import identify
from recordsheet.games.shellshock.rules.turn import EndTurn, GoToPhase
from recordsheet.play.desks import roles
from recordsheet.play.desks.desk import Desk
from recordsheet.play.preparing.set_up import as_set_up
from recordsheet.play.session.live import LiveBattle
from recordsheet.sheets.handouts import handout_pages
from recordsheet.text.errors import Refusal
from recordsheet.web import commands
from recordsheet.web.table.table import Table

pytestmark = pytest.mark.usefixtures("qapp")

SIDES = tuple(HIDDEN)
PHONES = {side: roles.Role("side", side) for side in SIDES} | {SPECTATOR: roles.SPECTATOR, REFEREE: roles.REFEREE}
_numbers = count(1)


@pytest.fixture(params=["shellshock", "ultracombat"])
def game(request):
    return request.param


def live_for(tmp_path, game, sides=SIDES):
    return desk_at(hiding_script_for(tmp_path, game, sides)).live


def id_of(live, name):
    return next(unit.id for unit in live.battle.units.values() if unit.name == name)


ALIASES = [alias_of(name) for name in ("Alpha", "Able", "Bravo", "Baker", *HIDDEN.values())]


def send(table, role, command):
    return table.carry_out((PHONES[role], "phone"), "page", next(_numbers), command)


def or_refusal(fetch, *arguments):
    try:
        found = fetch(*arguments)
    except Refusal as refusal:
        return str(refusal)
    return found.decode() if isinstance(found, bytes) else found


def of_unit(table, role, unit_id):
    """Give all that a phone can fetch, or be told, by a unit's id."""
    phone = PHONES[role]
    return [
        or_refusal(table.sheet, (phone, "phone"), unit_id, 360),
        or_refusal(table.sheet_picture, phone, unit_id, 360, False),
        or_refusal(table.figure_picture, phone, unit_id, False),
        send(table, role, commands.Mark(unit_id, "nothing", "1", "")),
    ]


def everything_on_phone(table, role):
    seat = (PHONES[role], "phone")
    shown = [table.view(seat), table.log(PHONES[role], 0), [of_unit(table, role, key) for key in ALIASES]]
    for tab in json.loads(shown[0])["tabs"]:
        send(table, role, commands.Show(tab["id"]))
        shown.append(table.view(seat))
    return as_text(shown)


def all_that_is_shown(live):
    table, laptop = Table(live, BUILT_IN), Desk(live, viewer=SHARED)
    shown = {role: everything_at(desk_for(live, role)) for role in PHONES}
    shown |= {f"{role} phone": everything_on_phone(table, role) for role in PHONES}
    shown |= {"laptop": everything_at(laptop) + as_text(laptop.shown_battle.units), "display": ""}
    referee = Desk(live)
    referee.show_unit(max(live.battle.units))
    for advisor in live.game_play.advisors:
        laptop.show_form(advisor.id)
        referee.show_form(advisor.id)
        shown["display"] += as_text([laptop.view(PUBLIC), referee.view(PUBLIC).sides, referee.view(PUBLIC).panel])
    for side in SIDES:
        for name, covered in (("hand-out", False), ("preview", True)):
            pages = handout_pages(live.history, live.battle, "", [side], covered=covered)
            shown[f"{side} {name}"] = " ".join(box.text for page in pages for box in page)
    shown["report"] = summary_as_markdown(live.history, "")
    table.leave()
    return shown


def who_sees(live, name):
    return {role for role, text in all_that_is_shown(live).items() if name in text}


def own(side):
    return {side, f"{side} phone", f"{side} hand-out", REFEREE, f"{REFEREE} phone"}


def play_a_turn(live):
    desk = Desk(live, viewer=SHARED)
    if live.game.key == "shellshock":
        desk.show_form("initiative").go_on()
        while desk.form.under_way:
            give(desk, "")
        desk.begin("fire", target="Bravo", range=3).go_on()
    else:
        desk.show_form("pick").go_on()
    while desk.form.under_way:
        give(desk, "")
    desk.play(live.game_play.ends_turn[0]())
    while desk.form.under_way:
        give(desk, "")
    desk.leave()


@pytest.mark.slow
def test_only_its_own_side_and_the_referee_see_it_until_it_comes_on(tmp_path, game):
    live = live_for(tmp_path, game)
    south = id_of(live, HIDDEN["South"])
    live.play(Edit(unit=south, field="kills", text="3"), PHONES["South"].by)
    live.play(Refit(refit=next(iter(live.game.between_battles.refits())), units=(id_of(live, "Bravo"), south)))
    live.play(AddUnits(units=forces.joined(live.battle, [live.battle.unit(1), live.battle.unit(south)])))
    play_a_turn(live)
    shown = all_that_is_shown(live)
    for side, name in HIDDEN.items():
        assert {role for role, text in shown.items() if name in text} == own(side)
    covered = [line.text for line in log_of(desk_for(live, "North"))[:3]]
    assert covered[0] == "The scenario is set." and covered[1].endswith(": Bravo.")
    assert covered[2] == "Alpha #2 joins the battle for North."
    assert desk_for(live, "North").overview().log_line(0).by == "the laptop"
    for role in ("South", REFEREE):
        assert desk_for(live, role).view().unit(HIDDEN["South"]).summary.status.startswith("Hidden")
    assert re.search(
        r"Hidden in reserve: Ambusher \(from \w[\w ]+ 1\)", desk_for(live, "North").view().briefings[0].text
    )

    live.play(Arrive(units=(id_of(live, HIDDEN["North"]),)))
    assert who_sees(live, HIDDEN["North"]) >= {"South", "South phone", "laptop", "display", "report"}


@pytest.mark.slow
def test_to_everybody_else_the_battle_is_just_as_it_would_be_without_it(tmp_path, game):
    def frames(sides):
        live = live_for(tmp_path, game, sides)
        before = all_that_is_shown(live)
        play_a_turn(live)
        return before, all_that_is_shown(live)

    for hiding, plain in zip(frames(["South"]), frames([]), strict=True):
        assert {role for role in plain if hiding[role] != plain[role]} == own("South")


def test_its_id_reads_on_a_phone_as_one_that_is_not_in_the_battle(tmp_path, game):
    live = live_for(tmp_path, game)
    table, key = Table(live, BUILT_IN), alias_of(HIDDEN["South"])
    for role in ("North", SPECTATOR):
        assert of_unit(table, role, key) == of_unit(table, role, 999)
    assert of_unit(table, "South", key) != of_unit(table, "South", 999)


def test_its_own_phone_brings_it_on_from_the_form(tmp_path, game):
    live = live_for(tmp_path, game)
    table = Table(live, BUILT_IN)
    if game == "ultracombat":
        send(table, "South", commands.Show("pick"))
    form = json.loads(table.view((PHONES["South"], "phone")))["form"]
    (offer,) = [each for row in form["rows"] for each in row["controls"] if each["label"].startswith("Bring on")]
    assert send(table, "South", commands.Press(offer["id"])) == ""
    assert desk_for(live, "North").view().unit(HIDDEN["South"]).summary.waiting is False


def test_a_side_that_asks_at_the_laptop_sees_its_own_and_no_other_secret(tmp_path, game):
    desk = Desk(live_for(tmp_path, game), viewer=SHARED)
    desk.show_form("initiative" if game == "shellshock" else "pick")
    assert "Bring on B" not in as_text(desk.view())
    desk.viewer = Viewer(may_ask=True, reserves_of="South")
    assert f"Bring on {HIDDEN['South']}" in as_text(desk.view())
    assert HIDDEN["South"] not in as_text(desk.view(PUBLIC))
    assert not any(secret in everything_at(desk) for secret in (HIDDEN["North"], "Fog comes", "Burn the orchard"))


def test_a_correction_does_not_name_it(tmp_path, game):
    desk = Desk(live_for(tmp_path, game), viewer=SHARED)
    desk.live.play(Edit(unit=id_of(desk.live, HIDDEN["South"]), field="kills", text="3"))
    desk.panel.correct(0, "strike")
    assert HIDDEN["South"] not in as_text(desk.view())
    desk.dice.go_on()
    assert desk.live.history[0].struck and HIDDEN["South"] not in everything_at(desk)


def test_the_end_of_the_game_shows_it(tmp_path, game):
    desk = Desk(live_for(tmp_path, game), viewer=SHARED)
    desk.play(CallTime())
    while not desk.live.battle.is_over:
        assert HIDDEN["South"] not in as_text(desk.view())
        give(desk, "")
    assert who_sees(desk.live, HIDDEN["South"]) >= {"North", "North phone", "laptop", "display", "report"}


def test_it_travels_in_a_battle_and_a_scenario_and_a_force(tmp_path, game):
    def hidden_in(battle):
        return [unit.name for unit in battle.units.values() if unit.is_hidden]

    live, files = live_for(tmp_path, game), files_for(game)
    play_a_turn(live)
    live.play(Arrive(units=(id_of(live, HIDDEN["North"]),)))
    live.save_as(tmp_path / "kept.battle")
    live.close()
    again = LiveBattle.open(tmp_path / "kept.battle")
    assert hidden_in(again.battle) == [HIDDEN["South"]]
    forces.write_scenario(tmp_path / "scenario.toml", files, "Again", as_set_up(again.history), {})
    forces.write_force(tmp_path / "force.toml", files, "Force", list(again.battle.units.values()))
    again.close()
    assert hidden_in(identify(str(tmp_path / "scenario.toml"), BUILT_IN).start) == list(HIDDEN.values())
    assert "hidden = true" in (tmp_path / "force.toml").read_text()


def test_a_unit_with_no_turn_of_arrival_cannot_be_hidden(tmp_path, game):
    path = hiding_script_for(tmp_path, game)
    path.write_text(path.read_text().replace("arrives = 1\n", ""))
    with pytest.raises(Refusal, match=r"Ambusher.*hidden: only a reserve can be hidden"):
        identify(str(path), BUILT_IN)


def test_typing_its_name_on_a_sheet_does_not_find_it(tmp_path):
    def refusal(sides):
        with pytest.raises(Refusal) as refused:
            live_for(tmp_path, "ultracombat", sides).play(Edit(unit=1, field="spotted", text=HIDDEN["South"]))
        return str(refused.value)

    assert "there is no enemy called" in refusal([]) and refusal(["South"]) == refusal([])


def test_its_losses_are_not_told_as_the_turn_ends(tmp_path):
    live = live_for(tmp_path, "shellshock")
    live.play(GoToPhase(phase="combat"))
    for name in ("Baker", HIDDEN["South"]):
        live.play(Edit(unit=id_of(live, name), field="destroyed", text="yes"))
    shown = everything_at(desk_for(live, "North"))
    assert "Baker" in " ".join(worded(live.attempt(EndTurn())).working) and HIDDEN["South"] not in shown


def test_a_unit_may_take_a_hidden_reserve_s_name_and_so_learns_nothing_of_it(tmp_path):
    desk = desk_at(hiding_script_for(tmp_path, "shellshock"))
    desk.play(Edit(unit=1, field="name", text=HIDDEN["South"]))
    names = [unit.name for unit in desk.live.battle.units.values()]
    assert names[0] == "Bushwhacker" and names[-1] == "Bushwhacker #2" and not worded(desk.live.history[-1]).warnings
