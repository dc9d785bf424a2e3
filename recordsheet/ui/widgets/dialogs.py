"""Opening dialogs without stopping the event loop, and asking for a file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from recordsheet.ui.widgets import settings, theme


def present(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    QDialog.open(dialog)  # QPrintDialog hides this form of it.


def fit_within(dialog: QDialog, parent: QWidget, width: int, height: int) -> None:
    """This size at the player's text size, or as much of it as the window has room for."""
    dialog.resize(min(theme.px(width), parent.width()), min(theme.px(height), parent.height() - 30))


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
    dialog = _file_dialog(parent, title, kinds, chosen)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(kind.rstrip(")").rpartition(".")[2]))
    dialog.selectFile(name)
    present(dialog)
