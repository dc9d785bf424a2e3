"""A second window for everyone at the table: whose go it is, the shot under way, the result, and both sides."""

from math import ceil

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from recordsheet.play.desks.view import FormView, PendingView, ThrownRoll, View
from recordsheet.sheets.boxes import Block, Box, beside, flow, row, stack
from recordsheet.sheets.painting import paint, side_colour
from recordsheet.sheets.result_card import result_card
from recordsheet.sheets.screen import SMALL, die, words
from recordsheet.ui.battle.unit_card import Figures, side_heading, unit_card
from recordsheet.ui.widgets import theme

# It is laid out small and then magnified, so that on a 1080-line screen its least text is 32 pixels high.
_HEIGHT, _LEAST_WIDTH, _MARGIN = 400.0, 600.0, 10.0
_LOWEST_UNIT, _TALLEST_UNIT, _NARROWEST_COLUMN = 36.0, 58.0, 150.0
_SHOT_HEIGHT = 104.0
_CODE = 104.0


class TableDisplay(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Table display")
        self.setAccessibleName("Table display")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)  # The keyboard stays with the dice.
        self.resize(1000, 620)
        self.view: View | None = None
        self._figures: Figures = lambda *_: []
        self.code: QImage | None = None

    def show_view(self, view: View, figures: Figures) -> None:
        self.view, self._figures = view, figures
        self.setAccessibleDescription(" ".join(box.text for box in self.boxes(_LEAST_WIDTH, _HEIGHT) if box.text))
        self.update()

    def show_code(self, code: QImage | None) -> None:
        self.code = code
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_F9):
            self.close()
        elif event.key() == Qt.Key.Key_F11:
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def paintEvent(self, event: QPaintEvent) -> None:
        zoom = min(self.height() / _HEIGHT, self.width() / _LEAST_WIDTH)
        painter = QPainter(self)
        painter.fillRect(self.rect(), theme.colour("window"))
        painter.scale(zoom, zoom)
        paint(painter, self.boxes(self.width() / zoom, self.height() / zoom), theme.colours())
        if self.code is not None:
            painter.drawImage(QRectF(self.width() / zoom - _MARGIN - _CODE, _MARGIN, _CODE, _CODE), self.code)
        painter.end()

    def boxes(self, width: float, height: float) -> list[Box]:
        view, inner = self.view, width - 2 * _MARGIN
        if view is None:
            return []
        whole = inner
        caption = row([Box("Scan to watch", _CODE, size=SMALL, bold=True, align="centre")], 18)
        if self.code is not None:
            inner -= _CODE + _MARGIN
        when = words(f"{view.stage.title} · {view.phase}", inner / 2, size=20, bold=True)
        prompt = Box(
            view.stage.prompt, inner - when.w, size=15, bold=True, ink="blue ink", align="right", shrinks=False
        )
        top = row([when, prompt], 34)
        own = [view.panel] if isinstance(view.panel, FormView) and view.panel.summary else []
        shots: list[FormView | PendingView] = [*own, *view.under_way]
        # A form that is only filled in gives way to dice that are falling.
        shot = min(shots, key=lambda shot: isinstance(shot, FormView) and not shot.under_way, default=None)
        news = _shot(shot, inner) if shot else None
        if news is None and view.result is not None:
            news = result_card(view.result.result, inner, least=_SHOT_HEIGHT)
        upper = stack([top, news or Block()])
        if self.code is not None:
            upper = beside((0, upper), (whole - _CODE, stack([Block(_CODE + _MARGIN - 4), caption])))
        sides = self._sides(view, whole, height - upper.height - 2 * _MARGIN, roles=not isinstance(shot, PendingView))
        return stack([upper, Block(6), sides]).moved(_MARGIN, 4)

    def _sides(self, view: View, width: float, height: float, *, roles: bool) -> Block:
        """The roles come from the laptop's own form, and would mislead beside a phone's shot."""
        boxes: list[Box] = []
        wide = width / max(1, len(view.sides))
        for place, side in enumerate(view.sides):
            units = sorted((unit for unit in side.units if not unit.summary.waiting), key=lambda unit: unit.summary.out)
            most_rows = max(1, int((height - 20) // _LOWEST_UNIT))
            columns = max(1, min(ceil(len(units) / most_rows), int(wide // _NARROWEST_COLUMN)))
            shown = units[: columns * most_rows]
            rows = max(1, ceil(len(shown) / columns))
            tall, each = min(_TALLEST_UNIT, (height - 20) / rows), wide / columns
            name = side.name if len(shown) == len(units) else f"{side.name}: {len(shown)} of {len(units)} shown"
            heading = side_heading(replace(side, name=name), side_colour(place), wide - 8, 22)
            boxes += Block(0, heading).moved(place * wide, 0)
            for number, unit in enumerate(shown):
                card = unit_card(
                    unit if roles else replace(unit, role=""), side_colour(place), self._figures, each - 6, tall - 3
                )
                boxes += Block(0, card).moved(place * wide + number // rows * each, 20 + number % rows * tall)
        return Block(height, boxes)


def _shot(form: FormView | PendingView, width: float) -> Block:
    """Lay out the shot that is being made: who fires at whom, the number needed, and the dice so far."""
    needs = words(f"Needs {form.needs}" if form.needs else "", width / 2, size=26, bold=True, ink="blue ink")
    top = row([Box(form.summary, width - needs.w - 24, size=19, bold=True, elides=True), needs], 38)
    rolls = []
    for roll in [line for line in form.trail if isinstance(line, ThrownRoll)][-3:]:
        dice = [part for face in roll.faces[:8] for part in (die(face, 36), Box(w=4))]
        rolls.append(stack([row(dice, 36), row([words(roll.outcome, 220, size=SMALL, bold=True)], 20)]))
    heading = form.asking if isinstance(form, PendingView) else form.prompt.heading if form.prompt.ticket else ""
    asking = row([words(heading, width - 24, size=17, bold=True)], 36)
    below = stack(flow([*rolls, asking], width - 24, gap=14))
    height = max(_SHOT_HEIGHT, top.height + below.height + 6)
    frame = Box(w=width, h=height, fill="paper", border="blue ink", heavy=True, radius=7)
    return Block(height, [frame, *top.moved(12, 2), *below.moved(12, top.height + 4)])
