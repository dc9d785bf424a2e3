"""Shows a code and a link for each role, and who has joined."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QGuiApplication, QPixmap
from PySide6.QtWidgets import QComboBox, QDialog, QLabel, QWidget

from recordsheet.play.desks.roles import REFEREE, Role
from recordsheet.text.words import counted
from recordsheet.ui.phones.codes import code_for
from recordsheet.ui.phones.sharing import Sharing
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Button, Label
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import across, clear_layout, down, holding, scrolling

ADVICE = (
    "Nobody has joined yet. The phones must be on the same Wi-Fi as the laptop. Club Wi-Fi often keeps devices apart, "
    "and one phone's hotspot gets round that. Click Phones for more advice."
)
_TIPS = (
    "• Put the phones on the laptop's Wi-Fi, switch off any VPN, and let Recordsheet through the laptop's firewall.\n"
    "• Android may use mobile data when the Wi-Fi has no internet. Choose to stay on it, or turn mobile data off.\n"
    "• Club Wi-Fi often keeps devices apart. Join one phone's hotspot from the laptop and the other phones, and click "
    "Look again.\n"
    "• An iPhone's hotspot may give only a long IPv6 address. If its codes do not open, use another phone's hotspot."
)
_MAY_SLEEP = "Recordsheet cannot keep this laptop awake. Turn off its sleep, or the phones will be cut off."
_NO_NETWORK = "This laptop is on no network, so no phone can reach it. Join a Wi-Fi network or a phone's hotspot."
_CODE = 190
_MOST_SIDES = 12


class PhonesDialog(QDialog):
    how = "Each player scans his own code with the phone's camera. Anyone who has a link can play as that role."
    may = {"side": "Plays this side", "referee": "Sees every secret, and plays any side", "spectator": "Only watches"}

    def __init__(
        self,
        parent: QWidget,
        sharing: Sharing,
        stop: Callable[[], object],
        show_at_the_table: Callable[[], object] | None = None,
        *,
        beside: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Phones")
        fit_within(self, parent, 960, 620)
        self._sharing, self._shows_referee, self._shows_tips = sharing, False, False
        self._links: dict[Role, str] = {}
        self._joined: dict[Role, Label] = {}
        self._rows, self._advice = down(gap=8), Label(tone="warning", wrap=True)
        self._addresses = QComboBox()
        self._addresses.setAccessibleName("Address")
        self._addresses.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._addresses.activated.connect(lambda _: sharing.choose_address(self._addresses.currentData()))
        look_again = Button("Look again", self._list_addresses, hint="After the laptop has joined another network")
        self._tips = Label(wrap=True)
        tips = Button("A phone cannot join?", self._switch_tips, look="link")
        where = across(Label("The laptop's address"), self._addresses, look_again, None, tips)
        for part in (self._addresses, look_again):
            part.setEnabled(not sharing.is_fixed)
        close = Button("Close", self.accept, look="primary", hint="Sharing stays on")
        buttons = across(
            Button("New links", sharing.renew, hint="End these links. Every phone must scan again."),
            *([Button("Spectators' code on the table display", show_at_the_table)] if show_at_the_table else []),
            None,
            Button("Stop sharing", stop),
            close,
        )
        cards = scrolling(holding(down(self._rows, None, margin=4)))
        cards_and_list = across(*([(beside, 1)] if beside else []), (cards, 1), gap=8)
        how = Label(self.how, wrap=True)
        self.setLayout(down(how, (cards_and_list, 1), self._advice, self._tips, where, buttons, gap=8, margin=12))
        close.setFocus()  # A stray Enter must not end the links.
        self._list_addresses()
        sharing.changed.connect(self._draw)

    def _list_addresses(self) -> None:
        found, now = self._sharing.look_again(), self._sharing.address
        self._has_no_network = all(address.is_this_laptop_only for address in found)
        self._addresses.clear()
        for address in found:
            self._addresses.addItem(f"{address.number} ({address.network})", address.number)
        if self._addresses.findData(now) < 0:
            self._addresses.addItem(now, now)
        self._addresses.setCurrentIndex(self._addresses.findData(now))
        self._draw()

    def _draw(self) -> None:
        sharing = self._sharing
        if sharing.links() != self._links:
            self._links = sharing.links()
            self._lay_out_cards()
        for role, label in self._joined.items():
            if count := sharing.table.here.get(role):
                label.say(f"{counted(count, 'phone')} joined", "good")
            elif count == 0:
                label.say("Asleep, or out of reach", "warning")
            else:
                label.say("Nobody yet", "soft")
        self._advice.say(_NO_NETWORK if self._has_no_network else _MAY_SLEEP if sharing.may_fall_asleep else "")
        self._tips.say(_TIPS if self._shows_tips or sharing.has_waited_in_vain else "")

    def _switch_tips(self) -> None:
        self._shows_tips, self._sharing.has_waited_in_vain = not self._tips.text(), False
        self._draw()

    def _roles_shown(self) -> list[Role]:
        return [role for place, role in enumerate(self._links) if place < _MOST_SIDES or not role.side]

    def _lay_out_again(self) -> None:
        self._links = {}
        self._draw()

    def _lay_out_cards(self) -> None:
        clear_layout(self._rows)
        roles = self._roles_shown()
        self._joined = {role: Label(bold=True) for role in roles}
        in_a_row = max(1, (self.width() - theme.px(50)) // theme.px(_CODE + 32))
        for first in range(0, len(roles), in_a_row):
            cards = [(self._card(role), 1) for role in roles[first : first + in_a_row]]
            self._rows.addWidget(holding(across(*cards, gap=8)))

    def _card(self, role: Role) -> QWidget:
        link, name = self._links[role], self._sharing.name_of(role)
        parts: list[QWidget] = [
            Label(name, size=17, bold=True, wrap=True),
            Label(self.may[role.kind], tone="soft", size=12, wrap=True),
        ]
        # The referee's link shows every secret, so it is not left where any camera may catch it.
        if role == REFEREE and not self._shows_referee:
            cover = Button("Show the referee's code", self._uncover_referee)
            return holding(down(*parts, None, cover, None, self._joined[role], gap=4, margin=8), "card")
        written = Label(re.sub(r"(/(?!/)|:(?=\w*[:\]]))", "\\1\u200b", link), wrap=True)  # It may break at these.
        typewriter = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        typewriter.setPixelSize(theme.px(12))
        written.setFont(typewriter)  # Somebody may have to copy it, and tell an l from an I.
        written.setAccessibleName(f"Link for {name}")
        copy = Button("Copy the link", partial(QGuiApplication.clipboard().setText, link), look="link")
        copy.setAccessibleName(f"Copy the link for {name}")
        return holding(
            down(*parts, None, self._code(link, name), written, copy, self._joined[role], gap=4, margin=8), "card"
        )

    def _code(self, link: str, name: str) -> QLabel:
        code, ratio = code_for(link), self.devicePixelRatioF()
        side = code.width() * max(2, round(theme.px(_CODE) * ratio / code.width()))
        picture = QPixmap.fromImage(code.scaled(side, side))
        picture.setDevicePixelRatio(ratio)
        label = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        label.setAccessibleName(f"Code for {name}")
        label.setPixmap(picture)
        return label

    def _uncover_referee(self) -> None:
        self._shows_referee = True
        self._lay_out_again()
