"""A second window for everyone at the table: whose go it is, the shot under way, the result, and both sides."""

from collections.abc import Sequence
from math import ceil

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from recordsheet.play.closing import Closing
from recordsheet.play.desks.news import what_is_wanted
from recordsheet.play.desks.view import FormView, PendingView, ThrownRoll, View
from recordsheet.play.session.solo_card import Card
from recordsheet.sheets import fonts
from recordsheet.sheets.boxes import PAD, Block, Box, beside, flow, row, stack
from recordsheet.sheets.painting import paint, side_colour
from recordsheet.sheets.result_card import result_card, roll
from recordsheet.sheets.screen import QUIET, SMALL, TEXT, at, words
from recordsheet.ui.battle.unit_card import LINE, Figures, side_heading, unit_card
from recordsheet.ui.widgets import theme

# It is laid out small and then magnified, so that on a 1080-line screen its least text is 32 pixels high.
_HEIGHT, _LEAST_WIDTH, _MARGIN = 400.0, 600.0, 10.0
_LOWEST_UNIT, _TALLEST_UNIT, _NARROWEST_COLUMN = 36.0, 72.0, 150.0
_SHOT_HEIGHT = 104.0
_CODE = 104.0
_EVENT_LINES, _LARGE_EVENT_LINES, _EVENT_SIZE = 4, 2, 17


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
        if self.code is not None and self.view is not None and self.view.closing is None:
            painter.drawImage(QRectF(self.width() / zoom - _MARGIN - _CODE, _MARGIN, _CODE, _CODE), self.code)
        painter.end()

    def boxes(self, width: float, height: float) -> list[Box]:
        view, inner = self.view, width - 2 * _MARGIN
        if view is None:
            return []
        if view.closing is not None:
            return _closing(view.closing, width - 2 * _MARGIN, height - 8).moved(_MARGIN, 4)
        whole = inner
        caption = row([Box("Scan to watch", _CODE, size=SMALL, bold=True, align="centre")], 18)
        if self.code is not None:
            inner -= _CODE + _MARGIN
        when = words(f"{view.stage.title} · {view.phase}", inner / 2, size=20, bold=True)
        prompt = Box(
            what_is_wanted(view), inner - when.w, size=14, bold=True, ink="blue ink", align="right", shrinks=False
        )
        top = row([when, prompt], 34)
        own = [view.panel] if isinstance(view.panel, FormView) and view.panel.summary else []
        shots: list[FormView | PendingView] = [*own, *view.under_way]
        # A form that is only filled in gives way to dice that are falling.
        shot = min(shots, key=lambda shot: isinstance(shot, FormView) and not shot.under_way, default=None)
        is_rolling = isinstance(shot, PendingView) or (shot is not None and shot.under_way)
        news = [_shot(shot, inner, is_rolling=is_rolling), Block(4)] if shot else []
        if view.card is not None:
            shot, is_rolling, news = None, False, [_solo_card(view.card, inner), Block(4)]
        if view.result is not None and not is_rolling:
            news.append(result_card(view.result.result, inner))
        upper = stack([top, *_events(view.events.now, inner), *news])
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
            name = side.title if len(shown) == len(units) else f"{side.title}: {len(shown)} of {len(units)} shown"
            name += " · in the lead" if view.lead and view.lead.is_of(side.name, side.standing) else ""
            heading = side_heading(side, side_colour(place), wide - 8, 22, title=name)
            boxes += Block(0, heading).moved(place * wide, 0)
            for number, unit in enumerate(shown):
                card = unit_card(
                    unit if roles else replace(unit, role=""), side_colour(place), self._figures, each - 6, tall - 3
                )
                boxes += Block(0, card).moved(place * wide + number // rows * each, 20 + number % rows * tall)
        return Block(height, boxes)


def _events(lines: Sequence[str], width: float) -> list[Block]:
    if not lines:
        return []
    # They are as large as a result's headline, unless that would take the room of the units.
    large = [part for line in lines for part in fonts.wrapped(line, width - 16 - 2 * PAD, _EVENT_SIZE, True)]
    if len(large) <= _LARGE_EVENT_LINES:
        text = stack([row([Box(line, width - 16, size=_EVENT_SIZE, bold=True)], 22) for line in large])
    else:
        text = _paragraphs(lines, width - 16, _EVENT_LINES * LINE, bold=True)
    frame = Box(w=width, h=text.height + 8, fill="new", border="caution", heavy=True, radius=7)
    return [Block(frame.h + 4, [frame, *text.moved(8, 4)])]


def _shot(form: FormView | PendingView, width: float, *, is_rolling: bool) -> Block:
    """Lay out the shot that is being made: who fires at whom, every number needed, and the dice so far."""
    inner = width - 24
    summary = row([words(form.summary, inner, size=17, bold=True)], 30)
    needs = words(f"Needs {form.needs}" if form.needs else "", inner, size=20, bold=True, ink="blue ink")
    needs.elides, needs.shrinks = False, False
    lines = flow([summary, row([needs], 30)], inner, gap=14)
    thrown = [line for line in form.trail if isinstance(line, ThrownRoll)][-3:]
    lines += flow((roll(each.faces, each.outcome, inner, side=36) for each in thrown), inner, gap=14)
    whole = stack(lines)
    height = max(_SHOT_HEIGHT if is_rolling else 0, whole.height + 4)
    frame = Box(w=width, h=height, fill="paper", border="blue ink", heavy=True, radius=7)
    return Block(height, [frame, *whole.moved(12, 2)])


def _solo_card(card: Card, width: float) -> Block:
    inner, names = width - 24, [line.label for line in card.lines if line.label]
    enemies = " · ".join(names) if len(names) > 1 else ""
    lines = [row([Box(card.model, inner, size=20, bold=True, ink="blue ink", elides=True)], 28)]
    for text, size, bold in (
        (card.what, 17, True),
        (enemies or " ".join(card.how), 14, False),
        (card.why, SMALL, False),
    ):
        wrapped = fonts.wrapped(text, inner - 2 * PAD, size, bold)[:_EVENT_LINES] if text else []
        lines += [row([Box(line, inner, size=size, bold=bold, elides=True)], size + 5) for line in wrapped]
    whole = stack(lines)
    frame = Box(w=width, h=whole.height + 8, fill="paper", border="blue ink", heavy=True, radius=7)
    return Block(frame.h, [frame, *whole.moved(12, 2)])


def _closing(closing: Closing, width: float, height: float) -> Block:
    top = stack(
        [
            row([Box(closing.headline, width, size=32, bold=True, elides=True)], 44),
            row([Box(closing.why, width, size=17, bold=True, ink="blue ink", shrinks=False)], 26),
            _paragraphs([*closing.teams, *closing.other_secrets], width, height / 5),
            Block(4),
        ]
    )
    foot = row([Box("The laptop has the report, and begins the next battle.", width, **QUIET)], 20)
    wide, room = width / max(1, len(closing.sides)), height - top.height - foot.height
    cards = Block(room)
    for place, side in enumerate(closing.sides):
        name = row([Box(side.name, wide - 22, size=17, bold=True, elides=True)], 26)
        heading = stack([name, row([Box(side.score, wide - 22, size=TEXT, bold=True, shrinks=False)], 22)])
        text = stack([heading, _paragraphs(side.secrets, wide - 22, room - heading.height - 4)])
        frame = Box(w=wide - 6, h=room, fill="paper", border=side_colour(place), heavy=True, radius=7)
        cards.boxes += Block(0, [frame, *text.moved(8, 2)]).moved(place * wide, 0)
    return stack([top, cards, foot])


def _paragraphs(texts: Sequence[str], width: float, height: float, *, bold: bool = False) -> Block:
    """Lay out as many lines of these texts as the height holds."""
    lines = [line for text in texts for line in fonts.wrapped(text, width - 2 * PAD, SMALL, bold)]
    most = max(1, int(height // LINE))
    if len(lines) > most:
        lines[most - 1 :] = ["… The rest is on the laptop."]
    boxes = [
        at(0, place * LINE, Box(line, width, size=SMALL, bold=bold, elides=True), LINE)
        for place, line in enumerate(lines)
    ]
    return Block(len(lines) * LINE, boxes)
