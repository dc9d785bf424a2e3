"""The manual, which ships with the program so that it needs no network."""

import re
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QRegularExpression, Qt, QUrl
from PySide6.QtGui import QImage, QResizeEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from recordsheet.text.keys import MODIFIER, with_local_keys
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Button
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import STRETCH, across, down

_MARGIN = 16
_PICTURE = "\ufffc"  # What stands for a picture in a document's text.


def manual_folder() -> Path:
    return Path(import_module("recordsheet.manual").__path__[0])


def anchor_of(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


class _Page(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Manual")
        self.setFont(theme.font(14))
        self.document().setDocumentMargin(_MARGIN)
        # A bar that came and went would change the width to which the pictures are fitted.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.sourceChanged.connect(self._space_paragraphs)
        self.sourceChanged.connect(self._fit_pictures)
        self.sourceChanged.connect(self._name_keys)
        self.sourceChanged.connect(self._go_to_heading)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_pictures()

    def _space_paragraphs(self) -> None:
        """Put a gap between paragraphs, and let a long line of code wrap rather than run off the page."""
        cursor = QTextCursor(self.document())
        while cursor.movePosition(QTextCursor.MoveOperation.NextBlock):
            paragraph = cursor.blockFormat()
            if paragraph.hasProperty(paragraph.Property.BlockCodeLanguage):
                paragraph.setNonBreakableLines(False)
            elif cursor.currentTable() is None:
                paragraph.setTopMargin(theme.px(20 if paragraph.headingLevel() else 8))
                paragraph.setBottomMargin(theme.px(8))
            cursor.setBlockFormat(paragraph)

    def _go_to_heading(self, address: QUrl) -> None:
        """Follow a link such as `units.md#forces`. Qt gives Markdown's headings no anchors."""
        cursor = QTextCursor(self.document())
        while address.hasFragment() and cursor.movePosition(QTextCursor.MoveOperation.NextBlock):
            if cursor.blockFormat().headingLevel() and anchor_of(cursor.block().text()) == address.fragment():
                top = self.document().documentLayout().blockBoundingRect(cursor.block()).top()
                self.verticalScrollBar().setValue(round(top))
                return

    def _name_keys(self) -> None:
        document, modifier = self.document(), QRegularExpression(MODIFIER.pattern)
        cursor = QTextCursor(document)
        while not (cursor := document.find(modifier, cursor, QTextDocument.FindFlag.FindCaseSensitively)).isNull():
            cursor.insertText(with_local_keys(cursor.selectedText()))

    def _fit_pictures(self) -> None:
        """Shrink each picture to the page's width. Left to itself, Qt drops pixels, which garbles small text."""
        document, room = self.document(), max(1, self.viewport().width() - 2 * _MARGIN)
        cursor = QTextCursor(document)
        while not (cursor := document.find(_PICTURE, cursor)).isNull():
            picture = cursor.charFormat().toImageFormat()
            image = QImage(str(manual_folder() / picture.name()))
            width = min(image.width(), room)
            pixels = round(width * self.devicePixelRatioF())
            fitted = image.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
            address = document.baseUrl().resolved(QUrl(picture.name()))
            document.addResource(QTextDocument.ResourceType.ImageResource, address, fitted)
            picture.setWidth(width)
            cursor.setCharFormat(picture)


class Manual(QDialog):
    def __init__(self, parent: QWidget, page: str = "README.md") -> None:
        super().__init__(parent)
        self.setWindowTitle("Recordsheet manual")
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.browser = _Page()
        buttons = [Button("Back", self.browser.backward), Button("Contents", lambda: self.open_page("contents.md"))]
        self.setLayout(down(across(*buttons, STRETCH, Button("Close", self.reject)), (self.browser, 1), margin=8))
        fit_within(self, parent, 680, 820)  # On a laptop, this leaves the roster and the dice panel in view.
        self.open_page(page)
        self.browser.setFocus()

    def open_page(self, name: str) -> None:
        self.browser.setSource(QUrl.fromLocalFile(manual_folder() / name))


def show_manual(parent: QWidget, page: str) -> None:
    """Open the manual without locking the window, so that a player can do what it says while reading."""
    manual = parent.findChild(Manual, options=Qt.FindChildOption.FindDirectChildrenOnly)
    if manual is None:
        manual = Manual(parent, page)
        manual.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    else:
        manual.open_page(page)
    manual.show()
    manual.activateWindow()
