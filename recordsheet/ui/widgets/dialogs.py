"""Opening dialogs without stopping the event loop, and asking for a file."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from recordsheet.files.earlier import EARLIER, is_worth_keeping
from recordsheet.files.outputs import make_way, refuse_other_ending
from recordsheet.text.errors import Refusal
from recordsheet.ui.widgets import settings, theme
from recordsheet.ui.widgets.controls import Button, Label
from recordsheet.ui.widgets.layouts import STRETCH, across, down


def present(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    QDialog.open(dialog)  # QPrintDialog hides this form of it.


def present_after_the_others(dialog: QDialog, window: QWidget) -> None:
    """Bring back a dialog that hid itself for others, once the last of those has closed."""
    if other := next((each for each in window.findChildren(QDialog) if each.isVisible()), None):
        again = partial(present_after_the_others, dialog, window)
        other.finished.connect(lambda _: QTimer.singleShot(0, dialog, again))  # By then its successor is open.
    else:
        present(dialog)


def fit_within(dialog: QDialog, parent: QWidget, width: int, height: int) -> None:
    """Resize a dialog to this size at the player's text size, or to as much of it as the window has room for."""
    room = parent if parent.isVisible() else parent.window()  # As the program starts, nothing is laid out yet.
    dialog.resize(min(theme.px(width), room.width()), min(theme.px(height), room.height() - 30))


def _file_dialog(parent: QWidget, title: str, kinds: str, chosen: Callable[[Path], object]) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(settings.recall("folder", Path.home())), kinds)

    def take() -> None:
        path = Path(dialog.selectedFiles()[0])
        settings.remember("folder", str(path.parent))
        chosen(path)

    dialog.accepted.connect(take)
    return dialog


def ask_to_open(parent: QWidget, title: str, kinds: str, chosen: Callable[[Path], object]) -> QFileDialog:
    dialog = _file_dialog(parent, title, f"{kinds};;All files (*)", chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    present(dialog)
    return dialog


def ask_to_open_several(parent: QWidget, title: str, kinds: str, chosen: Callable[[list[Path]], object]) -> None:
    def take_all(_: Path) -> None:
        chosen([Path(name) for name in dialog.selectedFiles()])

    dialog = _file_dialog(parent, title, f"{kinds};;All files (*)", take_all)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    present(dialog)


def ask_to_save(parent: QWidget, title: str, kinds: str, name: str, chosen: Callable[[Path], object]) -> None:
    """Ask for a file to write. A player's file that is there is copied into `earlier` before `chosen` is called."""

    def take(path: Path) -> None:
        try:
            refuse_other_ending(path, _suffixes(kinds))
            # Qt adds the suffix only to a name with no dot in it, which leaves out "Red vs. Blue".
            if path.suffix.lower() not in _suffixes(kinds):
                path = path.with_name(path.name.rstrip(".") + _suffixes(dialog.selectedNameFilter() or kinds)[0])
            is_kept = is_worth_keeping(path)
        except Refusal as refusal:
            offer_another(refusal)
            return
        if os.path.lexists(path):
            promise = f' The old file will be kept in the folder "{EARLIER}" beside it.' if is_kept else ""
            question = f"{path.name} is already there. Replace it?{promise}"
            _ask(parent, title, question, "Replace it", partial(replace, path))
        else:
            chosen(path)

    def replace(path: Path) -> None:
        try:
            make_way(path)
        except Refusal as refusal:
            offer_another(refusal)
        else:
            chosen(path)

    def offer_another(refusal: Refusal) -> None:
        _ask(
            parent,
            title,
            str(refusal),
            "Choose another name…",
            partial(ask_to_save, parent, title, kinds, name, chosen),
        )

    dialog = _file_dialog(parent, title, kinds, take)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(_suffixes(kind)[0]))
    dialog.selectFile(name)
    present(dialog)


def _suffixes(kinds: str) -> list[str]:
    return re.findall(r"\*(\.\w+)", kinds)


def _ask(parent: QWidget, title: str, question: str, answer: str, go_on: Callable[[], object]) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    cancel = Button("Cancel", dialog.reject)
    buttons = across(STRETCH, Button(answer, dialog.accept), cancel)
    dialog.setLayout(down(Label(question, wrap=True), buttons, gap=12, margin=12))
    dialog.setMinimumWidth(theme.px(360))
    dialog.accepted.connect(go_on)
    cancel.setFocus()
    present(dialog)
