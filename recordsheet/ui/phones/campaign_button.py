"""The button in a campaign's home that switches sharing on, and counts the phones that have joined."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal

from recordsheet.campaign.live import LiveCampaign
from recordsheet.files.library.library import Library
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital
from recordsheet.ui.widgets.controls import Button
from recordsheet.ui.widgets.dialogs import present
from recordsheet.web.links import campaign_links_name, recall_links

# The server and the codes are slow to load, so they wait until sharing is first switched on.
if TYPE_CHECKING:
    from recordsheet.ui.phones.campaign import CampaignSharing


class PhonesButton(Button):
    """Its owner calls `resume` once `troubled` is connected, and `stop` before the campaign is closed."""

    troubled = Signal(str)

    def __init__(self, live: LiveCampaign, library: Library) -> None:
        super().__init__("Phones…", hint="Let each player see his force and spend its funds on his phone")
        self._live, self._library = live, library
        self.sharing: CampaignSharing | None = None
        self.clicked.connect(self._show_codes)

    def resume(self) -> None:
        """Go on sharing, if the program died while it was."""
        if recall_links(campaign_links_name(self._live.campaign.id)).is_on:
            self.start()

    def start(self) -> None:
        from recordsheet.ui.phones.campaign import CampaignSharing

        if self.sharing is not None:
            return
        try:
            sharing = self.sharing = CampaignSharing(self._live, self._library)
        except Refusal as refusal:
            self.troubled.emit(capital(str(refusal)))
            return
        sharing.setParent(self)  # So that Qt frees it, and not a collector that may run on the server's thread.
        sharing.changed.connect(self._count)
        sharing.troubled.connect(self.troubled)
        sharing.announce()
        if sharing.has_moved:
            self.troubled.emit("Another program has this campaign's port, so the links have changed. Scan them again.")

    def stop(self) -> None:
        if self.sharing is not None:
            self.sharing.stop()
            self.sharing.deleteLater()
            self.sharing = None
            self._count()

    def _count(self) -> None:
        self.setText("Phones…" if self.sharing is None else f"Phones: {sum(self.sharing.table.here.values())}")

    def _show_codes(self) -> None:
        from recordsheet.ui.phones.campaign import CampaignPhonesDialog

        def stop() -> None:
            dialog.reject()
            self.stop()

        self.start()
        if self.sharing is not None:
            dialog = CampaignPhonesDialog(self.window(), self.sharing, stop)
            present(dialog)
