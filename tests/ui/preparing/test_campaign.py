from reading import worded

from recordsheet.engine.actions.objectives import CallTime


def listed_forces(player):
    rows = player.find("Forces and scenarios")
    return {rows.item(row).text().split(" · ")[0]: rows.item(row) for row in range(rows.count())}


def test_a_forgotten_shot_is_inserted_from_the_log(player):
    player.click("Play all steps")
    before, entries = player.battle, len(player.history)
    player.menu("Edit", "Insert a forgotten shot")
    assert player.sees("click the entry that the forgotten shot came before")
    place = next(place for place, entry in enumerate(player.history) if entry.action["do"] == "fire")
    player.click_entry(worded(player.history[place]).text)
    player.click("Insert a shot before it")
    assert player.sees(f"Inserting a shot before entry {place + 1}")
    player.type("wallace\tbison\t1\n")
    while player.form.request:
        player.click("Roll all")
    player.click("Continue")
    assert player.sees("Will read: Wallace") and player.battle == before
    player.click("Apply correction")
    assert worded(player.history[place]).text.startswith("Wallace") and len(player.history) == entries + 2
    player.press("Ctrl+Z")
    assert player.battle == before and len(player.history) == entries


def test_both_sides_go_on_and_the_record_outlasts_a_refit(player):
    player.live.play_steps(player.view.script, 0, 13)
    player.menu("Battle", "Carry both sides on")
    assert player.sees("listed as unfinished")
    player.live.play(CallTime())
    player.menu("Battle", "Carry both sides on")
    player.click("Begin the next battle")
    assert player.battle.sides() == ["Rebels", "UN"] and len(player.history) == 0
    assert player.unit("Mason #2").is_damaged
    player.menu("File", "Battle from saved forces…")
    rebels = listed_forces(player)["Rebels"]
    assert "damaged" in rebels.text() and "The example combat · won against UN" in rebels.text()
    rebels.setSelected(True)
    player.click("Edit it")
    for button in ("The whole side", "Repair", "Re-arm", "Replace crew", "Save force", "Replace it"):
        player.click(button)
    assert player.sees("Fresh · 1 battle: 1 won")
    player.choose("Saved loadouts and forces", "UN (force)")
    player.click("Add it")
    player.click("Start a battle")
    assert [battle.result for battle in player.battle.past_battles] == ["won", "lost"]
    player.menu("File", "Battle from saved forces…")
    assert "Fresh · 1 battle: 1 won" in listed_forces(player)["Rebels"].text()
    player.click("Cancel")
