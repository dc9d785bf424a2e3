"""Adds photos of the table to a battle, and lets the players move one to another turn or take it out."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.photos import add_photo, move_photo, remove_photo
from recordsheet.sheets.pictures import decoded, prepared
from recordsheet.text.errors import Refusal, at
from recordsheet.text.words import counted
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Button, Label, Options, captioned
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import STRETCH, across, down

_THUMBNAIL = QSize(160, 110)


def add_photos(live: LiveBattle, paths: Sequence[Path], turn: int) -> tuple[str, bool]:
    """Add those that can be read. Say how it went, and whether that is trouble."""
    refusals = []
    for path in paths:
        try:
            picture = prepared(path)
            with at(str(path)):
                add_photo(live, picture, turn)
        except Refusal as refusal:
            refusals.append(str(refusal))
    added, period = len(paths) - len(refusals), live.game.moment(live.battle).period
    news = [f"{counted(added, 'photo is', 'photos are')} added to {period} {turn}, for the report."] if added else []
    more = [f"{counted(len(refusals) - 2, 'more file')} could not be added."] if len(refusals) > 2 else []
    return " ".join([*news, *refusals[:2], *more]), bool(refusals)


class PhotosDialog(QDialog):
    def __init__(self, parent: QWidget, live: LiveBattle, ask_to_add: Callable[[], object]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Photos")
        self._live, self._ask_to_add = live, ask_to_add
        self._names: list[str] = []
        self._icons: dict[str, QIcon] = {}
        now = live.game.moment(live.battle)
        self._turns = {number: now.but(number=number).turn for number in range(1, now.number + 1)}
        self.list = QListWidget()
        self.list.setAccessibleName("Photos")
        self.list.setIconSize(_THUMBNAIL * theme.px(100) / 100)
        self.turn = Options(now.period.title(), self._turns)
        self._remove = Button("Take it out", self._take_out, hint="Undo brings it back, until the battle is closed")
        self._hint = Label("There are no photos yet. You can also drop them on the window.", tone="soft", wrap=True)
        add = Button("Add photos…", self._add, look="primary")
        side = down(add, captioned(self.turn), self._remove, STRETCH, Button("Close", self.accept), gap=8)
        self.setLayout(across((down(self._hint, (self.list, 1)), 1), side, gap=12, margin=12))
        fit_within(self, parent, 620, 520)
        self.list.currentRowChanged.connect(self._show_chosen)
        self.turn.activated.connect(self._move)
        self._show()

    def _show(self, chosen: str = "") -> None:
        history = self._live.history
        photos = history.photos()
        self.list.clear()
        self._names = list(photos)
        for row, (name, turn) in enumerate(photos.items()):
            damage = "" if name in history.pictures else ": damaged in the battle's file"
            self.list.addItem(self._turns.get(turn, "") + damage)
            index = self.list.model().index(row, 0)
            self.list.model().setData(index, self._icon(name), Qt.ItemDataRole.DecorationRole)
        self._hint.setVisible(not photos)
        self.list.setCurrentRow(self._names.index(chosen) if chosen in photos else len(photos) - 1)
        self._show_chosen()

    def _icon(self, name: str) -> QIcon:
        if name not in self._icons:
            image = decoded(self._live.history.pictures.get(name, b""))
            if not image.isNull():
                smoothly = Qt.TransformationMode.SmoothTransformation
                image = image.scaled(self.list.iconSize() * 2, Qt.AspectRatioMode.KeepAspectRatio, smoothly)
            self._icons[name] = QIcon(QPixmap.fromImage(image))
        return self._icons[name]

    def _chosen(self) -> str:
        row = self.list.currentRow()
        return self._names[row] if 0 <= row < len(self._names) else ""

    def _show_chosen(self) -> None:
        for control in (self.turn, self._remove):
            control.setEnabled(bool(self._chosen()))
        self.turn.set_value(self._live.history.photos().get(self._chosen()))

    def _move(self) -> None:
        name = self._chosen()
        if self.turn.value() != self._live.history.photos()[name]:
            move_photo(self._live, name, self.turn.value())
            self._show(name)

    def _take_out(self) -> None:
        remove_photo(self._live, self._chosen())
        self._show()

    def _add(self) -> None:
        self.accept()  # No dialog opens on top of another.
        self._ask_to_add()
