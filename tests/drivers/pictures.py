"""Makes the manual's pictures from the real window: .venv/bin/python tests/drivers/pictures.py [FOLDER] [light|dark]"""

import os
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

sys.path += [str(Path(__file__).parents[1] / folder) for folder in ("helpers", "campaign")]

from handset import Handset, launch
from laptop import Laptop
from lone_player import answer, play_solo, until_it_asks
from organising import call_time
from player import Player
from playwright.sync_api import sync_playwright
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from recordsheet.engine.actions.edits import Edit
from recordsheet.engine.dice.requests import Answers
from recordsheet.files.scripts.playback import Playback
from recordsheet.ui.phones import sharing
from recordsheet.ui.phones.addresses import Address
from recordsheet.ui.solo import card_panel
from recordsheet.ui.widgets import settings
from recordsheet.ui.widgets.background import Background


def wait_until(ready):
    deadline = time.monotonic() + 60
    while not ready():
        assert time.monotonic() < deadline
        QTest.qWait(20)
        time.sleep(0.02)


def play_to_attack(player, number):
    """Play the example up to one of its attacks, and leave that one waiting for its dice."""
    script = player.view.script
    attacks = [place for place, step in enumerate(script.steps) if step.__struct_config__.tag == "fire"]
    player.live.play_steps(script, 0, attacks[number - 1])
    action, _ = Playback(script).plan(script.steps[attacks[number - 1]], player.battle)
    player.view.desk.show_action(action, Answers())


def play_a_campaign(player):
    """Play a round and a half among four players, with damage marked on the sheets."""
    player.menu("Campaign", "New campaign…")
    player.type("Winter league\n")
    forces = {"Ann": "Iron Guard", "Bob": "Blue Helmets", "Cy": "Night Watch", "Dee": "Red Lancers"}
    for place, (name, force) in enumerate(forces.items(), 1):
        player.click("Add a player…")
        player.choose("Force", player.find("Force").itemText(place))
        player.type(f"{name}\t\t{force}\n")
    for number, scenarios in enumerate((["Cold Ford", "Relay Raid"], ["Relay Raid"]), 1):
        player.click(f"Pair round {number}")
        for scenario in scenarios:
            player.click("Next battle…")
            player.choose("Scenario", scenario)
            player.click("Play it here")
            first, *_, last = player.battle.units
            player.live.play(Edit(unit=first, field="armor.front", text="-30"))
            player.live.play(Edit(unit=last, field="destroyed", text="yes"))
            call_time(player.live)
            player.click("Bring into the campaign")
    player.click("Dismiss")


def main(folder=Path(__file__).parents[2] / "docs" / "pictures", scheme="light"):
    Path(folder).mkdir(exist_ok=True)
    settings.remember("scheme", scheme)

    def begin(name):
        player = Player(SimpleNamespace(waitUntil=wait_until), name)
        player.window.resize(1366, 768)
        player.view.story.hide()
        return player

    def take(player, name, widget=None):
        wait_until(lambda: not any(work.busy for work in player.window.findChildren(Background)))
        QTest.qWait(100)
        assert (widget or player.top).grab().save(str(Path(folder) / f"{name}.png"))

    player = begin("example-combat")
    player.click_unit("Prescott B")
    player.click_unit("Mason #2")
    player.click("Range")
    player.type("23\n")
    take(player, "first-shot-aim")
    player.type("5 3\n4 6 5\n")
    take(player, "first-shot-dice", player.view.side)
    player.type("23\n5 7\n")
    take(player, "first-shot-result")
    player.leave()

    player = begin("example-combat")
    play_to_attack(player, 7)
    player.show_sheet("Mason #2")
    take(player, "shellshock")
    player.menu("Library", "Match-ups…")
    take(player, "match-ups")
    player.click("Close")
    player.menu("Library", "New design", "Shellshock")
    player.type("Badger\ttr\t2\t9000\t\tgunner\t\t4 12 3\t0 1 6\n4 3\n8 6 3\t10 12 7 8 6 30 30 120\t8 12 5")
    take(player, "designer")
    player.top.accept()
    player.menu("Battle", "House rules…")
    take(player, "house-rules")
    player.leave()

    player = begin("pisky")
    play_to_attack(player, 2)
    take(player, "ultracombat")
    player.leave()

    player = begin("example-combat")
    play_a_campaign(player)
    take(player, "campaign")
    player.leave()

    card_panel.SETTLING_S = 0
    player = begin("example-combat")
    play_solo(player, "Cold Ford")
    until_it_asks(player)
    answer(player, 1)
    answer(player)
    take(player, "solo")
    player.leave()

    sharing.EVERY_ADDRESS = "127.0.0.1"
    sharing.own_addresses = lambda: [Address("192.168.1.20", "Wi-Fi")]
    player = begin("example-combat")
    player.click("Phones")
    take(player, "phones-dialog")
    player.leave()
    phone_screens(Path(folder) / "phones.png", scheme)


def phone_screens(path, scheme):
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        laptop, screens = Laptop(home, "example-combat"), []
        browser = launch(playwright)
        rebels, phone = (Handset(browser, laptop.links[side], scheme=scheme) for side in ("Rebels", "UN"))
        phone.tap_unit("Prescott B", "Firer")
        phone.tap_unit("Mason #2", "Target")
        phone.tap("12+")

        def take():
            phone.page.wait_for_timeout(2_000)  # The odds and the pictures come after the view.
            screens.append(QImage.fromData(phone.page.screenshot()))

        take()
        phone.tap("My dice")
        phone.throw(5, 3)
        phone.tap("4", "d6")
        take()
        phone.tap("Back")
        for faces in ([4, 6, 5], [23], [7]):
            phone.throw(*faces)
        rebels.throw(5)
        phone.until(lambda view: view["overview"]["latest"])
        phone.tap("Units")
        phone.tap_unit("Mason #2")
        take()
        laptop.kill()
    gap, wide, tall = 12, screens[0].width(), screens[0].height()
    whole = QImage(len(screens) * (wide + gap) + gap, tall + 2 * gap, QImage.Format.Format_RGB32)
    whole.fill("#566176")
    with QPainter(whole) as painter:
        for place, screen in enumerate(screens):
            painter.drawImage(gap + place * (wide + gap), gap, screen)
    assert whole.save(str(path))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(RECORDSHEET_HOME=home, QT_QPA_PLATFORM="offscreen", QT_LOGGING_RULES="default.warning=false")
        os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # Or the dialog may warn that this computer cannot be kept awake.
        QApplication([])
        main(*sys.argv[1:])
