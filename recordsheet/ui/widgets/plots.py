"""The plots. pyqtgraph is slow to load, so this module is imported only when a plot is first shown."""

import html
from collections.abc import Mapping, Sequence

import pyqtgraph as pg
from PySide6.QtCore import QEvent, Qt

from recordsheet.engine.actions.odds import Chances, percent
from recordsheet.ui.widgets import theme

_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)
_SYMBOLS = "ostd+"
_COLOURS = ("accent text", "bad", "good", "warning")


class _Plot(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAntialiasing(True)
        self.setAcceptDrops(False)
        self.hideButtons()
        self._titles = {"left": "", "bottom": ""}

    def dress(self, left: str, bottom: str) -> None:
        self._titles = {"left": left, "bottom": bottom}
        self.setBackground(theme.colour("card"))
        for side, title in self._titles.items():
            axis = self.getAxis(side)
            axis.setPen(theme.colour("edge"))
            axis.setTextPen(theme.colour("ink"))
            axis.setStyle(tickFont=theme.font(12), tickLength=3, tickTextOffset=2)
            axis.enableAutoSIPrefix(False)
            axis.setLabel(title, color=theme.colours()["soft"], **{"font-size": f"{theme.px(12)}px"})

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and any(self.__dict__.get("_titles", {}).values()):
            self.dress(**self._titles)


class BarPlot(_Plot):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(theme.px(130))
        self._bars = pg.BarGraphItem(x=[0], height=[0], width=0.7)
        self.addItem(self._bars)
        self._figures: list[pg.TextItem] = []

    def show_chances(self, title: str, chances: Chances) -> None:
        if title != self._titles["bottom"]:
            self.dress("Chance, %", title)
        heights = [100 * chance for _, chance in chances]
        fills = [theme.colour("warning" if place else "edge") for place in range(len(chances))]
        self._bars.setOpts(x=list(range(len(chances))), height=heights, brushes=fills, pen=pg.mkPen(None))
        self.getAxis("bottom").setTicks([[(place, label) for place, (label, _) in enumerate(chances)]])
        top = 100 if max(heights) > 50 else 50
        self.getAxis("left").setTicks([[(value, str(value)) for value in (0, top // 2, top)]])
        self.getAxis("left").setWidth(theme.px(44))
        self.setRange(xRange=(-0.6, len(chances) - 0.4), yRange=(0, top * 1.3), padding=0)
        while len(self._figures) < len(chances):
            self._figures.append(figure := pg.TextItem(anchor=(0.5, 0.8)))
            figure.setFont(theme.font(12))
            self.addItem(figure)
        for place, figure in enumerate(self._figures):
            figure.setText(percent(chances[place][1])[:-1] if place < len(chances) else "", theme.colour("ink"))
            figure.setPos(place, heights[place] if place < len(chances) else 0)
        self.setAccessibleName(f"{title}: {', '.join(f'{label} {percent(chance)}' for label, chance in chances)}")


class RangePlot(_Plot):
    """A line for each round. They differ in dashes and symbols, so that colour is not needed."""

    def __init__(self) -> None:
        super().__init__()
        self.dress("Chance to destroy, %", "Range, inches")
        self._legend = self.addLegend(
            offset=(-4, 2), labelTextColor=theme.colour("ink"), labelTextSize=f"{theme.px(12)}px", verSpacing=-6
        )
        self.showGrid(y=True, alpha=0.2)

    def show_lines(self, ranges: range, lines: Mapping[str, Sequence[float]], highest: float) -> None:
        """Draw each line in steps, since a chance holds from one range up to the next."""
        self.clear()
        for place, (name, chances) in enumerate(lines.items()):
            colour = theme.colour(_COLOURS[place % len(_COLOURS)])
            pen = pg.mkPen(colour, width=2, style=_DASHES[place % len(_DASHES)])
            along = (place + 1) / (len(lines) + 1)  # Staggered, so that lines which coincide both show.
            xs = [start + part * ranges.step for start in ranges for part in (0, along, 1)]
            ys = [100 * chance for chance in chances for _ in range(3)]
            mark = {"symbol": _SYMBOLS[place % len(_SYMBOLS)], "symbolBrush": colour, "symbolPen": None}
            self.plot(xs, ys, pen=pen)
            marks = self.plot(xs[1::3], ys[1::3], pen=None, symbolSize=8, **mark)
            self._legend.addItem(marks, html.escape(name))
        self.getAxis("bottom").setTicks([[(inches, str(inches)) for inches in (*ranges, ranges.stop)]])
        self.setRange(xRange=(0, ranges.stop), yRange=(0, min(100, max(1, 125 * highest))), padding=0.03)
        self.setAccessibleName("; ".join(f"{name}: {', '.join(map(percent, line))}" for name, line in lines.items()))
