"""The manual, which ships with the program so that it needs no network."""

from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QRegularExpression, QUrl
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from recordsheet.text.keys import MODIFIER, with_local_keys
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Button
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import STRETCH, across, down

_PICTURE_WIDTH = 760


class Manual(QDialog):
    def __init__(self, parent: QWidget, page: str = "README.md") -> None:
        super().__init__(parent)
        self.setWindowTitle("Recordsheet manual")
        self._folder = Path(import_module("recordsheet.manual").__path__[0])
        self.browser = QTextBrowser()
        self.browser.setAccessibleName("Manual")
        self.browser.setFont(theme.font(14))
        self.browser.document().setDocumentMargin(16)
        self.browser.sourceChanged.connect(self._fit_pictures)
        self.browser.sourceChanged.connect(self._name_keys)
        buttons = [Button("Back", self.browser.backward), Button("Contents", lambda: self.open_page("README.md"))]
        self.setLayout(down(across(*buttons, STRETCH, Button("Close", self.reject)), (self.browser, 1), margin=8))
        fit_within(self, parent, _PICTURE_WIDTH + 80, 820)
        self.open_page(page)

    def open_page(self, name: str) -> None:
        self.browser.setSource(QUrl.fromLocalFile(self._folder / name))

    def _name_keys(self) -> None:
        document, modifier = self.browser.document(), QRegularExpression(MODIFIER.pattern)
        cursor = QTextCursor(document)
        while not (cursor := document.find(modifier, cursor, QTextDocument.FindFlag.FindCaseSensitively)).isNull():
            cursor.insertText(with_local_keys(cursor.selectedText()))

    def _fit_pictures(self) -> None:
        document = self.browser.document()
        cursor = document.find("\ufffc")
        while not cursor.isNull():
            picture = cursor.charFormat().toImageFormat()
            picture.setWidth(_PICTURE_WIDTH)
            cursor.setCharFormat(picture)
            cursor = document.find("\ufffc", QTextCursor(cursor))
