"""A campaign's file, and its battles' files, as they come and go in the window."""

import shutil
import subprocess
import sys

import pytest
from organising import all_that_shows, beat, campaign_of, cells, fight, league, points, show_force

from recordsheet.campaign.file import CampaignFile
from recordsheet.engine.actions.edits import Edit
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal

pytestmark = pytest.mark.slow
KITS = {"shellshock": 'design = "Mason"', "ultracombat": 'figures = ["M4", "M4"]'}


def path_of(player):
    return player.window.campaigns.organiser.live.keeper.path


def sent_out(player, path):
    player.click("Next battle…")
    player.click("Save as a file…")
    player.give_file(path)
    return path


def played_elsewhere(path):
    live = LiveBattle.open(path)
    beat(live, live.battle.sides()[-1])
    live.close()


def test_battles_from_other_laptops_each_get_a_line(player, tmp_path):
    player.edit("speed", "2")
    stranger = player.path
    league(player).click("Pair round 1")
    one, two = (sent_out(player, tmp_path / f"{name}.battle") for name in ("one", "two"))
    assert player.sees("Waiting for 2 battles")
    old = shutil.copy(one, tmp_path / "old.battle")
    played_elsewhere(one)
    (tmp_path / "junk.battle").write_text("junk")
    player.drop(old, two, stranger, one, tmp_path / "junk.battle")
    lines = player.window.host.notice.label.text().splitlines()
    expected = ["older copy", "is not over", "was not begun from this campaign", "has been brought in.", "junk.battle"]
    assert [words in line for words, line in zip(expected, lines, strict=True)] == [True] * 5
    played_elsewhere(two)
    player.drop(*[one, two] * 4)
    assert len(player.dialogs()) == 1 and player.sees("brought in already")
    player.click("Close")
    assert points(player) == {"Ann": 3, "Cy": 3, "Bob": 0, "Dee": 0}

    shutil.copy(old, two.with_name("one.battle"))  # The campaign's own copy is now the later one.
    player.find("Battles fought").selectRow(1)
    player.click("Open the battle")
    assert player.battle.is_over and player.battle.sides() == ["Ann", "Bob"]


def test_a_laptop_without_the_campaign_says_where_to_send_the_battle(start, tmp_path, monkeypatch):
    organiser = league(start(), ["Ann", "Bob"])
    battle, campaign = sent_out(organiser, tmp_path / "away.battle"), path_of(organiser)
    organiser.close_window()
    monkeypatch.setenv("RECORDSHEET_HOME", str(tmp_path / "other"))
    player = start(battle)
    beat(player.live, "Bob")
    player.click("Bring into the campaign")
    assert player.sees("belongs to Winter league") and player.sees(str(battle))
    player.click("Find the campaign…")
    player.give_file(campaign)
    assert points(player) == {"Ann": 3, "Bob": 0}


def test_it_resumes_and_reopens_and_takes_a_battle_in_with_one_click(start, tmp_path):
    first = league(start(None), ["Ann", "Bob"])
    first.menu("File", "Save a copy to send…")
    first.give_file(tmp_path / "Copy.campaign")
    first.close_window()
    second = start(None)
    assert second.sees("Winter league") and second.sees("pair round 1")
    second.click("Next battle…")
    second.click("Play it here")
    beat(second.live, "Ann")
    second.close_window()
    third = start(None)
    third.click("Bring into the campaign")
    assert points(third) == {"Bob": 3, "Ann": 0}
    third.drop(tmp_path / "Copy.campaign")
    assert points(third) == {"Ann": 0, "Bob": 0} and third.sees("Ann v Bob is over")
    third.menu("File", "Recent", "Winter league.campaign")
    assert points(third)["Bob"] == 3
    third.menu("View", "Text size", "115%")
    assert points(third)["Bob"] == 3
    third.menu("View", "Text size", "100%")
    third.close_window()
    assert start(tmp_path / "Copy.campaign").sees("Winter league")


def test_the_battle_that_it_grew_from_is_corrected_into_it(player):
    player.click("Play all steps")
    player.click("Start a campaign…")
    player.type("League\tAnn\tann\n")
    assert player.sees("Two players are called")
    player.press("Ctrl+A")
    player.type("Bob\n")
    assert set(points(player)) == {"Ann", "Bob"} and len(cells(player, "Battles fought")) == 1
    player.click("To the battle")
    survivor = next(unit for unit in player.battle.units.values() if unit.survives)
    player.live.play(Edit(unit=survivor.id, field="name", text="Lucky"))
    player.click("Campaign")
    player.click("Bring it in")
    assert len(cells(player, "Battles fought")) == 1
    assert "Lucky" in [unit.name for each in campaign_of(player).players.values() for unit in each.units.values()]


def test_a_failed_save_is_shown_and_holds_the_window_open(player, tmp_path, monkeypatch):
    def full(*_):
        raise Refusal("the disk is full.")

    league(player, ["Ann", "Bob"])
    monkeypatch.setattr(CampaignFile, "save", full)
    player.click("Pair round 1")
    assert player.sees("Not saved. the disk is full.")
    assert not player.window.close() and player.sees("leaving would lose them")
    player.click("Save elsewhere…")
    monkeypatch.delattr(CampaignFile, "save")
    player.give_file(tmp_path / "Safe.campaign")
    assert not player.sees("Not saved") and CampaignFile.open(tmp_path / "Safe.campaign").history.campaign.rounds


def test_a_file_that_is_no_campaign_leaves_the_open_one(player, tmp_path):
    fight(league(player, ["Ann", "Bob"]))
    (tmp_path / "bad.campaign").write_text("junk")
    player.drop(tmp_path / "bad.campaign")
    assert player.sees("bad.campaign") and points(player)["Ann"] == 3


@pytest.mark.parametrize("game", ["shellshock", "ultracombat"])
def test_the_home_shows_no_hidden_reserve_until_it_is_asked_to(start, tmp_path, monkeypatch, game):
    def shown(hiding):
        folder = tmp_path / str(len(hiding))
        folder.mkdir()
        monkeypatch.setenv("RECORDSHEET_HOME", str(folder))
        reserve = f', {{ name = "Ambusher", side = "North", {KITS[game]}, arrives = 1, hidden = true }}' * len(hiding)
        units = f'[{{ name = "Able", side = "North", {KITS[game]} }}{reserve}]'
        (folder / "north.toml").write_text(f'game = "{game}"\ntitle = "North"\nunits = {units}')
        player = league(start(), [], game.title())
        player.drop(folder / "north.toml")
        seen = all_that_shows(player)
        player.type("Ann\n")
        for button in ("Overview", "Log", "Forces", "Accounts", "Battles", "Edit by hand…", "Done", "Overview"):
            player.click(button)
            seen += all_that_shows(player)
        player.click("Next battle…")
        seen += all_that_shows(player)
        player.click("Cancel")
        show_force(player, "Ann")
        player.click("More")
        player.choose_from_popup("Show any hidden reserves")
        assert any("(hidden)" in row[0] for row in cells(player, "Units")) == bool(hiding)
        return seen

    assert shown(("North",)) == shown(())


def test_the_window_starts_without_the_campaigns_code():
    code = "import sys, recordsheet.cli, recordsheet.ui.shell.window\n"
    code += "print([m for m in sys.modules if '.campaign.' in m + '.'])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_phones_stay_joined_while_a_battle_is_played(player):
    league(player, ["Ann", "Bob"]).click("Phones…")
    player.press("Esc")
    phones = player.window.campaigns.organiser.phones
    sharing = phones.sharing
    fight(player)
    assert sharing is not None and phones.sharing is sharing and player.find("Phones: 0") is phones
    player.close_window()
    assert not player.window.isVisible() and player.window.campaigns.organiser is None
