"""The middle of the window: the sheet, with the buttons that change how it is arranged."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from recordsheet.sheets.games import sheets_for
from recordsheet.ui.sheet.sheet_editor import SheetEditor
from recordsheet.ui.sheet.unit_sheet import Arrangement
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Button
from recordsheet.ui.widgets.layouts import across, down, holding


class SheetPane(QWidget):
    arranged = Signal()
    """The player has opened a unit, or asked for another arrangement."""

    def __init__(self, sheet: SheetEditor) -> None:
        super().__init__()
        self._sheet, sheets = sheet, sheets_for(sheet.game.key)
        self._closest: Arrangement = "in play" if sheets.in_play else "whole page"
        self._usual: Arrangement = "board" if sheets.board else self._closest
        self._layout = down(sheet)
        self.setLayout(self._layout)
        self._board = Button("Board", self.show_usual, look="small", hint="Back to every element (Esc)")
        self._page = Button("", self.switch_whole_page, look="small", hint="Every figure, as it prints (F5)")
        self._buttons = holding(across(self._board, self._page, gap=4))
        self._buttons.setParent(self)
        self.show_usual()

    def show_usual(self) -> None:
        self.arrange(self._usual)

    def open_unit(self) -> None:
        self.arranged.emit()
        if self._sheet.arrangement == "board":
            self.arrange(self._closest)

    def close_unit(self) -> None:
        """Go back to the board from a unit that was opened. The whole page stays until it is put away."""
        if self._sheet.arrangement == "in play" != self._usual:
            self.show_usual()

    def switch_whole_page(self) -> None:
        self.arranged.emit()
        self.arrange(self._usual if self._sheet.arrangement == "whole page" else "whole page")

    def arrange(self, arrangement: Arrangement) -> None:
        self._sheet.settle()
        self._board.setVisible(self._usual == "board" != arrangement)
        self._page.setText("In play" if arrangement == "whole page" else "Whole page")
        self._page.setVisible(arrangement != "whole page" or self._usual == "in play")
        self._buttons.resize(self._buttons.sizeHint())
        # The whole page has figures in its corner, so there the buttons stand above it.
        above = (
            self._buttons.height() + theme.px(6) if arrangement == "whole page" and self._closest != arrangement else 0
        )
        self._layout.setContentsMargins(0, above, 0, 0)
        self._sheet.corner = self._buttons.width() + 6
        self._sheet.arrange(arrangement)
        self._place_buttons()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_buttons()

    def _place_buttons(self) -> None:
        right = self.width() - self._sheet.verticalScrollBar().sizeHint().width() - theme.px(10)
        self._buttons.move(right - self._buttons.width(), theme.px(12 if self._sheet.arrangement == "in play" else 3))
