"""Sits at the window in the laptop's process, and does what a test asks on its standard input."""

import json
import os
import threading
import traceback

from player import Player
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QAbstractButton

from recordsheet.play.desks.roles import Role
from recordsheet.web.commands import FormCommand
from recordsheet.web.table.table import Table


class Operator(QObject):
    asked = Signal(str)

    def __init__(self, window):
        super().__init__(window)
        self.window, self.carried_out = window, []
        self.player = Player.at(window)
        self.asked.connect(self._answer)
        threading.Thread(target=self._listen, daemon=True).start()
        carry_out = Table._carry_out

        def noting(table, seat, command):
            if not isinstance(command, FormCommand):
                self.carried_out.append(type(command).__name__.lower())
            carry_out(table, seat, command)

        Table._carry_out = noting

    def _listen(self):
        while line := os.read(0, 4096):  # An order is short, and the next comes only after its answer.
            self.asked.emit(line.decode())

    def _answer(self, line):
        name, *arguments = json.loads(line)
        try:
            print(json.dumps(getattr(self, name)(*arguments)), flush=True)
        except Exception:
            print(repr(traceback.format_exc()), flush=True)

    def press(self, key):
        """Press a key, or the button with these words if it is showing. A dialog that comes up is dismissed."""
        self.player.settle()
        if " " in key:
            for button in self.window.findChildren(QAbstractButton):
                if button.text() == key and button.isVisible():
                    self.player.click(button)
                    break
        else:
            self.player.press(key)
        for dialog in self.player.dialogs():
            dialog.reject()

    def state(self):
        """Work out each side's view afresh, at a table that has nothing left over from earlier."""
        live = self.player.live
        table = Table(live, self.window.host.library)
        views = {side: json.loads(table.view((Role("side", side), ""))) for side in live.battle.sides()}
        table.leave()
        entries = sum(entry.action["do"] != "phase" for entry in live.history.all_entries)
        return {"views": views, "entries": entries, "carried_out": self.carried_out}
