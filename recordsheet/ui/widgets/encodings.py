"""Lets the player say which encoding a text file is in."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from recordsheet.files.text import CODE_PAGES, WrongEncoding, read_text
from recordsheet.text.errors import Refusal
from recordsheet.ui.widgets.controls import Button, Label, Options
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import STRETCH, across, down

ENCODINGS = {
    "": "Detect the encoding",
    "utf-8": "Unicode (utf-8)",
    "utf-16": "Unicode (utf-16)",
    **{name: f"{region} ({name})" for name, region in CODE_PAGES.items()},
    "mac-roman": "Old Mac (mac-roman)",
    "cp850": "Western DOS (cp850)",
    "iso-8859-2": "Central European (iso-8859-2)",
    "koi8-r": "Cyrillic (koi8-r)",
    "cp1255": "Hebrew (cp1255)",
    "cp1256": "Arabic (cp1256)",
    "cp1258": "Vietnamese (cp1258)",
    "cp874": "Thai (cp874)",
}
_LINES_SHOWN = 30


def encoding_is_in_doubt(path: Path) -> bool:
    try:
        return bool(read_text(path).notices)
    except Refusal as refusal:
        return isinstance(refusal, WrongEncoding)


class EncodingDialog(QDialog):
    """Shows the lines that depend on the encoding, so that the player can pick the one in which they look right."""

    def __init__(self, parent: QWidget, path: Path, chosen: Callable[[str], object]) -> None:
        """`chosen` is given a blank if the player keeps the encoding that was detected."""
        super().__init__(parent)
        self.setWindowTitle("Encoding")
        self._path, self._chosen = path, chosen
        question = Label(f"{path.name} is not UTF-8. Choose the encoding in which these lines look right.", wrap=True)
        self.encoding = Options("Encoding", ENCODINGS)
        self.lines = QPlainTextEdit()
        self.lines.setAccessibleName("Lines of the file")
        self.lines.setReadOnly(True)
        self._open = Button("Open it", self._take, look="primary")
        self._open.setDefault(True)
        buttons = across(STRETCH, self._open, Button("Cancel", self.reject))
        self.setLayout(down(question, self.encoding, (self.lines, 1), buttons, margin=12))
        fit_within(self, parent, 520, 340)
        self.encoding.activated.connect(self._show)
        self._show()

    def _show(self) -> None:
        try:
            lines = read_text(self._path, self.encoding.value() or None).text.splitlines()
        except Refusal as refusal:
            self.lines.setPlainText(f"{self._path.name}: {refusal}")
            self._open.setEnabled(False)
        else:
            self.lines.setPlainText("\n".join([line[:200] for line in lines if not line.isascii()][:_LINES_SHOWN]))
            self._open.setEnabled(True)

    def _take(self) -> None:
        self.accept()
        self._chosen(self.encoding.value())
