import json

import pytest
from lone_player import card_of, play_solo, until_it_asks
from phone_client import Seated

from recordsheet.engine.actions.blips import Conceal
from recordsheet.engine.actions.handing_over import HandOver
from recordsheet.play.desks.roles import SPECTATOR
from recordsheet.ui.solo import card_panel


@pytest.fixture
def lone(player, monkeypatch):
    monkeypatch.setattr(card_panel, "SETTLING_S", 0)
    play_solo(player, "The Coal Yard")
    player.window.phones.start("127.0.0.1", 0)
    return player


def seated(player, role="Guild"):
    return Seated(player.window.phones.sharing.table, role)


def tap(phone, card, key="go on"):
    return phone.send(do="solo", card=card["name"], key=key)


def test_its_side_has_no_link_until_it_is_taken_back(lone):
    sharing = lone.window.phones.sharing
    assert [role.name for role in sharing.links()] == ["Guild", "Referee", "Spectator"]
    lone.live.play(HandOver(side="Union"))
    assert [role.name for role in sharing.links()][:2] == ["Guild", "Union"]


def test_only_the_first_answer_to_a_card_counts(lone):
    ann, bob, watcher = seated(lone), seated(lone), seated(lone, SPECTATOR)
    card = ann.view["overview"]["card"]
    assert card == bob.view["overview"]["card"] == watcher.view["overview"]["card"]
    assert "only watches" in tap(watcher, card)
    assert "not one of the answers" in tap(ann, card, "0 0")
    assert not tap(ann, card)
    assert "answered already" in tap(bob, card)
    assert card_of(lone).model == "Spark" and "answered already" in tap(bob, card)
    assert lone.sees("Spark") and len(lone.history.bookmark.solo_notes) == 1


def test_a_phone_throws_its_dice_and_undoes_its_shot(lone):
    until_it_asks(lone)
    lone.live.dealer.opponent.leave_dice_to_player(True)
    phone = seated(lone)
    for key in ("0 0", "go on"):
        card_of(lone)
        assert not tap(phone, phone.view["overview"]["card"], key)
    card_of(lone)
    assert not phone.answer(1, 1)
    card_of(lone)
    overview, entries = phone.view["overview"], len(lone.history)
    assert "misses" in overview["latest"]["result"]["headline"] and overview["latest"]["is_last"]
    assert not phone.send(do="undo", revision=overview["undo"]["revision"])
    assert card_of(lone) and len(lone.history) == entries - 1


def test_a_phone_is_told_of_its_go_and_can_take_back_the_last_answer(player, monkeypatch):
    play_solo(player, "The King's Barrow")
    player.window.phones.start("127.0.0.1", 0)
    phone = seated(player, "Raiders")
    while card_of(player):
        card = phone.view["overview"]["card"]
        assert "Recordsheet's go" in phone.view["overview"]["prompt"] and not phone.view["overview"].get("last_card")
        assert not tap(phone, card, "none")
    overview = phone.view["overview"]
    assert overview["prompt"].startswith("Your go. Play")
    back = {"name": overview["last_card"]}
    assert not tap(phone, back, "back")
    assert card_of(player).model == card["model"] and "answered already" in tap(phone, back, "back")
    assert not tap(phone, phone.view["overview"]["card"], "0 0")
    assert card_of(player).what.startswith("Fight")


def test_no_card_names_what_is_under_its_blip(lone):
    lone.live.play(Conceal(unit=lone.unit("Long Tom").id))
    assert card_of(lone).model.startswith("Blip")
    assert "Long Tom" not in json.dumps(seated(lone).view) and not lone.sees("Long Tom")


@pytest.mark.slow
def test_a_double_tap_on_a_phone_answers_one_card(table, tmp_path):
    script = tmp_path / "duel.toml"
    units = "".join(
        f'[[units]]\nname = "{name}"\nside = "{side}"\ndesign = "Cutter"\n'
        for name, side in (("Kite", "Blue"), ("Gull", "Red"), ("Tern", "Red"), ("Skua", "Red"))
    )
    script.write_text(f'game = "Cloud Fleets"\n[[sides]]\nname = "Red"\nsolo = "bold"\n{units}')
    _, join = table(script)
    phone = join("Blue", (360, 640))
    first = phone.until(lambda view: view["overview"].get("card"))["overview"]["card"]
    assert first["model"] == "Gull" and phone.sees(first["what"])
    phone.settle()
    box = phone.page.get_by_role("button", name="Done").bounding_box()
    for _ in range(2):
        phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        phone.page.wait_for_timeout(60)
    phone.until(lambda view: view["overview"].get("card", {}).get("model") == "Tern")
    phone.settle()
    assert phone.view["overview"]["card"]["model"] == "Tern"
    phone.tap("My forms")
    phone.tap("Show its card")
    phone.tap("Back")
    assert phone.until(lambda view: view["overview"].get("card") == first)


def is_in_sight(phone, name):
    box, main = (
        each.bounding_box() for each in (phone.page.get_by_role("button", name=name), phone.page.locator("main"))
    )
    return main["y"] <= box["y"] and box["y"] + box["height"] <= main["y"] + main["height"] + 1


@pytest.mark.slow
def test_an_order_with_targets_fits_a_phone_and_the_games_rules_are_at_hand(table, tmp_path):
    bands = [
        ("Walkers", "Dead", "Bone Walkers"),
        *((each, "Raiders", each) for each in ("Sellswords", "Poachers", "Cutthroats")),
    ]
    units = "".join(
        f'[[units]]\nname = "{name}"\nside = "{side}"\ndesign = "{design}"\n' for name, side, design in bands
    )
    script = tmp_path / "raid.toml"
    script.write_text(f'game = "Barrow Raiders"\n[[sides]]\nname = "Dead"\nsolo = "bold"\n{units}')
    phone = table(script)[1]("Raiders", (360, 740))
    phone.until(lambda view: view["overview"].get("card"))
    phone.settle()
    assert is_in_sight(phone, "I can't do that")
    phone.page.set_viewport_size({"width": 360, "height": 480})
    phone.settle()
    assert is_in_sight(phone, "Done, with no target") and not is_in_sight(phone, "I can't do that")
    phone.tap("Done, with no target")
    phone.tap("Back to its card")
    phone.tap("Done, with no target")
    phone.tap("End turn")
    phone.until(lambda view: view["overview"].get("card") and view["overview"]["undo"])
    phone.tap_on(phone.page.get_by_text("Undo…"))
    phone.settle()
    assert is_in_sight(phone, "Undo it")
    phone.tap("Log")
    phone.tap_on(phone.page.get_by_text("The game's rules"))
    assert phone.sees("It runs up to its move and 3 inches more.")
