"""Watches over a campaign's file, and keeps the organiser from leaving one that is not saved."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from recordsheet.campaign.file import CampaignFile
from recordsheet.campaign.live import LiveCampaign
from recordsheet.files.battle.keeper import Rescue
from recordsheet.files.disk import file_name, stamp
from recordsheet.ui.host import Host
from recordsheet.ui.widgets import settings
from recordsheet.ui.widgets.banner import Banner, Offers
from recordsheet.ui.widgets.dialogs import ask_to_save

_CHECK_EVERY_MS = 1_000
_CAMPAIGNS = "Campaigns (*.campaign)"


class Keeping(QObject):
    checked = Signal()
    """The file's place, or the trouble with it, has changed."""
    open_wanted = Signal(str)

    def __init__(self, host: Host, live: LiveCampaign) -> None:
        super().__init__(host)
        self._host, self._live = host, live
        self._remembered: Path | None = None
        self._rescue: Rescue | None = None
        self._shown, self._is_abandoned = "", False
        self._timer = QTimer(self, interval=_CHECK_EVERY_MS)
        self._timer.timeout.connect(self.check_file)
        self._timer.start()
        live.listeners.append(self._follow)

    def check_file(self) -> None:
        keeper = self._live.keeper
        before = keeper.trouble, keeper.path
        self._follow(rescue := keeper.save())
        if rescue is not None or before != (keeper.trouble, keeper.path):
            self.checked.emit()

    def _follow(self, rescue: Rescue | None) -> None:
        self._rescue, path = rescue or self._rescue, self._live.keeper.path
        if path is not None and path != self._remembered:
            old, self._remembered = self._remembered, path
            settings.add_recent(str(path.resolve()), instead_of=str(old.resolve()) if old and not stamp(old) else "")
            settings.remember_place(self._live.campaign.id, path)
            settings.remember("campaign", str(path.resolve()))

    def show_on(self, banner: Banner) -> None:
        """Show any trouble that has come, and take away any that has passed."""
        trouble, rescue = self._live.keeper.trouble, self._rescue
        if trouble and (trouble != self._shown or banner.isHidden()):
            text = f"Not saved. {trouble} You can go on meanwhile."
            banner.say(text, self._ways_to_save(), trouble=True, closes=False)
        elif self._shown and not trouble:
            banner.hide()
        if rescue is not None:
            other = {"Open the other version": lambda: self.open_wanted.emit(str(rescue.other_version))}
            banner.say(rescue.text, other if rescue.other_version else {}, trouble=True)
        self._shown, self._rescue = trouble, None

    def _ways_to_save(self) -> Offers:
        return {"Save elsewhere…": self.ask_to_save, "Try again": self._live.save}

    def may_leave(self, leave: Callable[[], object]) -> bool:
        """Tell whether the campaign is saved. If it is not, leaving is offered as a second, deliberate step."""
        self.check_file()
        if not self._live.keeper.trouble or self._is_abandoned:
            return True

        def abandon() -> None:
            self._is_abandoned = True
            leave()

        text = f"The campaign's latest entries are not saved, and leaving would lose them. {self._live.keeper.trouble}"
        self._host.notice.say(text, {**self._ways_to_save(), "Leave without saving": abandon}, trouble=True)
        return False

    def save(self) -> None:
        self._live.save()
        if not self._live.keeper.trouble:
            text = f"Every entry is saved as it happens, in {self._live.keeper.path}."
            self._host.notice.say(text, {"Save a copy to send…": self.ask_to_copy})

    def _ask(self, title: str, save: Callable[[Path], object]) -> None:
        name = f"{file_name(self._live.campaign.title)}.campaign"
        ask_to_save(self._host, title, _CAMPAIGNS, name, self._host.telling_refusals(save))

    def ask_to_save(self) -> None:
        def save(path: Path) -> None:
            self._follow(self._live.keeper.save_as(path))
            self._live.save()
            self._host.tell(f"The campaign is now kept in {path}.")

        self._ask("Save the campaign as", save)

    def ask_to_copy(self) -> None:
        def save(path: Path) -> None:
            if not self._live.keeper.is_at(path):
                CampaignFile.create(path, self._live.ledger)
            self._host.tell(f"{path} holds the whole campaign, with its battles and every player's secrets.")

        self._ask("Save a copy to send", save)

    def close(self) -> None:
        self._timer.stop()
        self._live.listeners.remove(self._follow)
        self._live.keeper.close()
        self.deleteLater()
