"""A unit's sheet, kept in step with the battle, with a ring that the keyboard moves among its figures."""

from collections.abc import Sequence
from typing import Literal

from PySide6.QtGui import QResizeEvent

from recordsheet.engine.game import Game
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.sheets.boxes import Block, Box
from recordsheet.sheets.games import sheet_in_play, sheets_for
from recordsheet.sheets.screen import Room
from recordsheet.ui.sheet.accessibility import announce_focus, install
from recordsheet.ui.sheet.canvas import PAPER, PageShape
from recordsheet.ui.sheet.sheet_view import SheetView
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.layouts import settle_layouts

Arrangement = Literal["board", "in play", "whole page"]

_MARGIN, _BETWEEN = 9.0, 3.0


class UnitSheet(SheetView):
    def __init__(self, game: Game) -> None:
        super().__init__("Record sheet")
        install()
        self.game = game
        self.battle = game.battle_type()
        self.unit_id: int | None = None
        self.read_only = False
        self.canvas.describe = self._describe
        self.arrangement: Arrangement = "whole page"
        self.corner = 0
        """The window's own buttons cover this many pixels of the top right."""
        self._laid_out: object = None

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self._show_name()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._draw()

    def zoom_by(self, factor: float | None) -> None:
        super().zoom_by(factor)
        self._draw()

    def arrange(self, arrangement: Arrangement) -> None:
        self.arrangement, self._chosen_zoom = arrangement, None
        self._draw()
        self.verticalScrollBar().setValue(0)
        if arrangement == "whole page" and len(self._units()) > 1:
            self.reveal([box for box in self.live if box.unit == self.unit_id])

    def _fit(self) -> None:
        if self.arrangement == "whole page":
            super()._fit()
        else:
            self.canvas.zoom = self._chosen_zoom or theme.scale()
            self.canvas.resize(self.canvas.wanted_size().expandedTo(self.viewport().size()))

    def _room(self) -> Room:
        zoom, size = self._chosen_zoom or theme.scale(), self.viewport().size()
        around = 2 * (_BETWEEN + (0 if self.arrangement == "board" else _MARGIN))
        width, height = max(280, size.width() / zoom - around), size.height() / zoom - around
        return Room(width, height, max(20, theme.target(0) / zoom), self.corner / zoom)

    def _show_name(self) -> None:
        """Show the unit's name in a tag once the heading has scrolled away."""
        alone = len({box.unit for box in self.live[:1] + self.live[-1:]}) == 1
        name = next((box.text[:40] for box in self.live if box.field in {"name", "design.name"}), "")
        wanted = alone and self.verticalScrollBar().value() > 45 * self.canvas.zoom
        self.canvas.show_tag(name if wanted else "", self.viewport().rect().topLeft() - self.canvas.pos())

    @property
    def live(self) -> list[Box]:
        return self.canvas.live

    def _describe(self, box: Box) -> tuple[str, str]:
        """Give a box's name and value, for a screen reader."""
        unit = self.battle.unit(box.unit)
        field = self.game.field(self.battle, unit, box.key[1])
        return f"{unit.name}, {field.label}", f"{box.text or field.text}{', crossed off' * (box.mark == 'slash')}"

    @property
    def in_use(self) -> bool:
        """Tell whether the player is working on the sheet, in which case it does not scroll to a change."""
        return self.canvas.hasFocus()

    def units_shown(self, battle: Battle, unit_id: int) -> Sequence[Unit]:
        return sheets_for(self.game.key).page_mates(battle, battle.unit(unit_id))

    def lay_out(self, battle: Battle, units: Sequence[Unit]) -> list[list[Box]]:
        return list(sheets_for(self.game.key).pages(battle, units))

    def show_unit(self, battle: Battle, unit_id: int | None, *, read_only: bool = False) -> None:
        moved_on = unit_id != self.unit_id
        self.battle, self.unit_id, self.read_only = battle, unit_id, read_only
        self.canvas.ghosts = not read_only
        settle_layouts()  # Its room may be about to change.
        self._draw()
        if moved_on and self.arrangement == "whole page" and len(self._units()) > 1:
            self.reveal([box for box in self.live if box.unit == unit_id])

    def _units(self) -> Sequence[Unit]:
        return self.units_shown(self.battle, self.unit_id) if self.unit_id else []

    def _draw(self) -> None:
        """Lay the sheet out again, if anything that it shows has changed."""
        sheets, battle, room = sheets_for(self.game.key), self.battle, self._room()
        if self.arrangement == "whole page":
            wanted: object = sheets.depends_on(battle), self._units()
        elif self.arrangement == "board":
            wanted = battle, room
        else:
            wanted = sheets.depends_on(battle), room, battle.units.get(self.unit_id or 0)
        if (self.arrangement, wanted) != self._laid_out:
            self._laid_out = self.arrangement, wanted
            if self.arrangement == "whole page":
                self.canvas.shape = PAPER
                self.show_anew(self.lay_out(battle, self._units()))
            else:
                self._fill(room)
        self._show_name()

    def _fill(self, room: Room) -> None:
        sheets, whole, margin = sheets_for(self.game.key), Block(), _MARGIN
        if self.arrangement == "board" and sheets.board is not None:
            whole, margin = sheets.board(self.battle, room), 0
        elif self.unit_id is not None:
            whole = sheet_in_play(self.game.key, self.battle, self.battle.unit(self.unit_id), room) or whole
        self.canvas.shape = PageShape(room.w, max(room.h, whole.height), margin, _BETWEEN, is_paper=False)
        self.show_anew([whole.boxes])

    def show_anew(self, pages: list[list[Box]]) -> None:
        old, ring = self.live, self.canvas.ring
        self.canvas.live = [box for page in pages for box in page if box.is_live]
        self.show_pages(pages)
        self.canvas.ring = self._same_as(ring, old)
        if not self.in_use and any(box.unit == self.unit_id for box in old):
            seen = {(box.key, box.text, box.mark) for box in old}
            mine = [box for box in self.live if box.unit == self.unit_id]
            changed = [box for box in mine if (box.key, box.text, box.mark) not in seen]
            self.reveal([box for box in changed if box.cell or box.fill] or changed)

    def _same_as(self, box: Box | None, old: list[Box]) -> Box | None:
        """Find this box in the new layout, or else the one that has taken its place."""
        if box is None or not self.live:
            return None
        twins = [other for other in self.live if other.key == box.key]
        if twins:
            return min(twins, key=lambda other: abs(other.x - box.x) + abs(other.y - box.y))
        place = next((place for place, other in enumerate(old) if other is box), 0)
        return self.live[min(place, len(self.live) - 1)]

    def go_to(self, box: Box | None) -> None:
        self.canvas.ring = box
        self.reveal([box] if box else [])
        announce_focus(self.canvas)
        self.canvas.update()

    def step(self, step: int) -> bool:
        """Move the ring to the next or the previous field, and tell whether there was one."""
        here = next(
            (p for p, box in enumerate(self.live) if box is self.canvas.ring), -1 if step > 0 else len(self.live)
        )
        onward = self.live[here + 1 :] if step > 0 else self.live[:here][::-1]
        self.go_to(next((box for box in onward if box.tab_stop), None))
        return self.canvas.ring is not None

    def move_ring(self, dx: int, dy: int) -> None:
        ring = self.canvas.ring
        if ring is None:
            self.step(1)
            return

        def distance(box: Box) -> float:
            x, y = box.x + box.w / 2 - ring.x - ring.w / 2, box.y + box.h / 2 - ring.y - ring.h / 2
            along, aside = x * dx + y * dy, abs(x * dy + y * dx)
            return along + (8 if dx else 0.5) * aside if along > 2 else float("inf")

        page = next((page for page in self.canvas.pages if any(box is ring for box in page)), [])
        nearest = min((box for box in page if box.is_live), key=distance, default=ring)
        self.go_to(nearest if distance(nearest) < float("inf") else ring)
