"""Switches sharing on and off, and keeps it with the battle that it belongs to."""

from typing import TYPE_CHECKING

from recordsheet.play.desks.roles import SPECTATOR
from recordsheet.text.errors import Refusal
from recordsheet.ui.host import Host
from recordsheet.ui.shell.tools import Tools
from recordsheet.ui.widgets.dialogs import present
from recordsheet.web.links import recall_links

# The server and the codes are slow to load, so they wait until sharing is first switched on.
if TYPE_CHECKING:
    from recordsheet.ui.phones.sharing import BattleSharing


class Phones:
    def __init__(self, host: Host, tools: Tools) -> None:
        self._host, self._tools = host, tools
        self.sharing: BattleSharing | None = None
        self._is_on_the_display = False
        host.replaced.connect(self._follow_new_battle)

    def start(self, address: str | None = None, port: int | None = None) -> "BattleSharing":
        from recordsheet.ui.phones.sharing import BattleSharing

        if self.sharing is not None and (address, port) == (None, None):
            return self.sharing
        self.stop()
        host = self._host
        sharing = self.sharing = BattleSharing(host.live, host.library, address, port)
        sharing.setParent(host)  # So that Qt frees it, and not a collector that may run on the server's thread.
        sharing.changed.connect(self._show)
        sharing.nobody_joined.connect(self._advise)
        sharing.troubled.connect(lambda text: host.tell(text, trouble=True))
        sharing.announce()
        if sharing.has_moved:
            host.tell("Another program has this battle's port, so the links have changed. Scan them again.", True)
        return sharing

    def stop(self) -> None:
        if self.sharing is not None:
            self.sharing.stop()
            self.sharing.deleteLater()
            self.sharing, self._is_on_the_display = None, False
            self._show()

    def show_codes(self) -> None:
        from recordsheet.ui.phones.dialog import PhonesDialog

        if self._host.live.is_force:
            raise Refusal("phones join a battle, and this is a force. Go back to the battle first.")

        def stop() -> None:
            dialog.reject()
            self.stop()

        def show_at_the_table() -> None:
            dialog.accept()  # It would cover the display.
            if not self.is_on_the_display():
                self.switch_display_code()

        dialog = PhonesDialog(self._host, self.start(), stop, show_at_the_table)
        present(dialog)

    def switch_display_code(self) -> None:
        self.start()
        self._is_on_the_display = not self.is_on_the_display()
        self._show()
        if self._is_on_the_display and not (self._tools.display and self._tools.display.isVisible()):
            self._tools.table_display(None)

    def is_on_the_display(self) -> bool:
        return self._is_on_the_display and self._tools.display is not None and self._tools.display.isVisible()

    def _follow_new_battle(self) -> None:
        live = self._host.live
        self._host.view.bar.phones_wanted.connect(self._host.telling_refusals(self.show_codes))
        if self.sharing is not None and self.sharing.live not in self._host.battles:
            self.stop()
        table = live.history.bookmark.table
        if self.sharing is None and table and recall_links(table).is_on:
            self._host.tell("Phones were switched on when the program stopped, so they can play on.")
            self._host.telling_refusals(self.start)()
        self._show()

    def _show(self) -> None:
        sharing = self.sharing
        here = {} if sharing is None else sharing.table.here
        asleep = sum(not count for role, count in here.items() if role != SPECTATOR)
        self._host.view.bar.show_phones(None if sharing is None else sum(here.values()), asleep)
        code = None
        if sharing is not None and self._is_on_the_display:
            from recordsheet.ui.phones.codes import code_for

            code = code_for(sharing.links()[SPECTATOR])
        self._tools.show_code(code)

    def _advise(self) -> None:
        from recordsheet.ui.phones.dialog import ADVICE

        self._host.view.notice.say(ADVICE, {"Phones": self._host.telling_refusals(self.show_codes)})
