"""Makes the manual's pictures from the real window: .venv/bin/python tests/pictures.py [FOLDER] [light|dark]"""

import os
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

from player import Player
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from recordsheet.ui.widgets import settings
from recordsheet.ui.widgets.background import Background


def wait_until(ready):
    deadline = time.monotonic() + 60
    while not ready():
        assert time.monotonic() < deadline
        QTest.qWait(20)
        time.sleep(0.02)


def main(folder=Path(__file__).parents[1] / "docs" / "pictures", scheme="light"):
    Path(folder).mkdir(exist_ok=True)
    settings.remember("scheme", scheme)

    def begin(name):
        player = Player(SimpleNamespace(waitUntil=wait_until), name)
        player.window.resize(1560, 1000)
        player.view.story.hide()
        return player

    def take(player, name, widget=None):
        wait_until(lambda: not any(work.busy for work in player.window.findChildren(Background)))
        QTest.qWait(100)
        assert (widget or player.top).grab().save(str(Path(folder) / f"{name}.png"))

    player = begin("example-combat")
    player.view.guide.start()
    while len(player.history) < 9:
        player.click("Next")
    player.click("Take over")
    player.press("Ctrl+F")
    player.type("pb\tm2\t\t23\n53\n465\n23\n5 7")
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
    player.view.guide.start()
    while len(player.history) < 21 or not player.sees("Step 22"):
        player.click("Next")
    player.click("Take over")
    player.fill("Dice", "6 17 16 14 2\n13\n6")
    take(player, "ultracombat")
    player.leave()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(RECORDSHEET_HOME=home, QT_QPA_PLATFORM="offscreen", QT_LOGGING_RULES="default.warning=false")
        QApplication([])
        main(*sys.argv[1:])
