from reading import worded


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
