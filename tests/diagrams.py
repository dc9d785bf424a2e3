"""Draws each built-in scenario's set-up beside its script: .venv/bin/python tests/diagrams.py [FOLDER]"""

import sys
import tomllib
from pathlib import Path

from layouts import LAYOUTS
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QGuiApplication, QImage, QPainter, QPen
from simulate import path_of

WIDTH, SIDE_MARGIN, END_MARGIN = 900, 42, 42
BLACK, WHITE = QColor("black"), QColor("white")
FILLS = {
    "road": QBrush(QColor("#dddddd")),
    "river": QBrush(QColor("#777777"), Qt.BrushStyle.HorPattern),
    "wood": QBrush(QColor("#555555"), Qt.BrushStyle.Dense6Pattern),
    "ruin": QBrush(QColor("#555555"), Qt.BrushStyle.DiagCrossPattern),
    "building": QBrush(QColor("#999999")),
    "cloud": QBrush(QColor("#555555"), Qt.BrushStyle.Dense7Pattern),
    "open": QBrush(WHITE),
}


class Diagram:
    def __init__(self, painter, layout):
        self.painter, self.layout = painter, layout
        self.scale = scale_of(layout)
        font = QFont()
        font.setPixelSize(19)
        painter.setFont(font)
        self.table = self.rect((0, 0, layout.width, layout.height))

    def point(self, x, y):
        return QPointF(SIDE_MARGIN + x * self.scale, END_MARGIN + y * self.scale)

    def rect(self, area):
        left, top, width, height = area
        return QRectF(self.point(left, top), self.point(left + width, top + height))

    def label(self, centre, text, *, bold=False, angle=0):
        font = QFont(self.painter.font())
        font.setBold(bold)
        self.painter.save()
        self.painter.setFont(font)
        self.painter.translate(centre)
        self.painter.rotate(angle)
        box = self.painter.boundingRect(QRectF(), Qt.AlignmentFlag.AlignCenter, text).adjusted(-3, 0, 3, 0)
        self.painter.fillRect(box, WHITE)
        self.painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
        self.painter.restore()

    def ground(self, public_places):
        for name, kind, area in self.layout.features:
            box = self.rect(area)
            self.painter.fillRect(box, WHITE)
            self.painter.fillRect(box, FILLS[kind])
            if name:
                self.painter.setPen(QPen(BLACK, 5 if name in public_places else 1))
                self.painter.drawRect(box)
                self.label(box.center(), name.replace(" ", "\n"), bold=name in public_places)
        self.painter.setPen(QPen(BLACK, 2))
        self.painter.drawRect(self.table)

    def zones(self):
        self.painter.setPen(QPen(BLACK, 3, Qt.PenStyle.DashLine))
        for side, area in self.layout.zones.items():
            box = self.rect(area)
            self.painter.drawRect(box)
            # The name goes at the zone's back edge, where there is no other ground.
            is_west = area.centre[0] < self.layout.width / 2
            x = box.left() + 22 if is_west else box.right() - 22
            self.label(QPointF(x, box.center().y()), f"{side} set-up", bold=True, angle=-90 if is_west else 90)

    def entry(self, side, when):
        x, y = self.layout.entries[side]
        at, text = self.point(x, y), f"{side}: reserves, {when}"
        inward = QPointF(0, 1) if y == 0 else QPointF(1 if x == 0 else -1, 0)
        across = QPointF(inward.y(), inward.x())
        self.painter.setPen(QPen(BLACK, 1))
        self.painter.setBrush(BLACK)
        self.painter.drawPolygon([at + across * 14, at - across * 14, at + inward * 28])
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        if y == 0:
            self.label(at + inward * 44, text)
        else:
            self.label(at - inward * 20 + QPointF(0, -60), text, angle=90 if x else -90)

    def captions(self, title):
        size = f"{self.layout.width} × {self.layout.height} inches"
        self.label(QPointF(WIDTH / 2, END_MARGIN / 2), f"{title} · {size} · north is up · a Recordsheet drawing")
        y = self.table.bottom() + 24
        kinds = list(dict.fromkeys(feature.kind for feature in self.layout.features if feature.kind != "open"))
        for place, kind in enumerate([*kinds, "objective"]):
            swatch = QRectF(SIDE_MARGIN + place * 126, y - 10, 26, 20)
            self.painter.setPen(QPen(BLACK, 1 if kind in FILLS else 5))
            self.painter.fillRect(swatch, FILLS.get(kind, WHITE))
            self.painter.drawRect(swatch)
            self.label(QPointF(swatch.right() + 8 + self.painter.fontMetrics().horizontalAdvance(kind) / 2, y), kind)
        end = QPointF(self.table.right(), y)
        start = end - QPointF(6 * self.scale, 0)
        self.painter.setPen(QPen(BLACK, 4))
        self.painter.drawLine(start, end)
        self.label(start - QPointF(22, 0), "6″")


def scale_of(layout):
    return (WIDTH - 2 * SIDE_MARGIN) / layout.width


def draw(name):
    """The script is read as plain TOML, since it cannot be opened until its picture is there."""
    script, layout = tomllib.loads(path_of(name).read_text("utf-8")), LAYOUTS[name]
    image = QImage(WIDTH, round(layout.height * scale_of(layout)) + 2 * END_MARGIN + 6, QImage.Format.Format_RGB32)
    image.fill(WHITE)
    period = "phase" if script["game"] == "ultracombat" else "turn"
    with QPainter(image) as painter:
        diagram = Diagram(painter, layout)
        # Both sides see the diagram, so the place of a secret objective looks like any other.
        diagram.ground({layout.places.get(goal["name"]) for goal in script["objectives"] if not goal.get("secret")})
        diagram.zones()
        for side, turn in {unit["side"]: unit["arrives"] for unit in script["units"] if "arrives" in unit}.items():
            diagram.entry(side, f"{period} {turn}")
        diagram.captions(script["title"])
    return image.convertToFormat(QImage.Format.Format_Grayscale8)


if __name__ == "__main__":
    app = QGuiApplication(["diagrams", "-platform", "offscreen"])
    for name in LAYOUTS:
        folder = Path(sys.argv[1]) if sys.argv[1:] else path_of(name).parent
        assert draw(name).save(str(folder / f"{name}.png"))
