"""Lays out the inside of a panel: figures as tiles, tracks as rows of boxes, and a list as a table."""

import math
from collections.abc import Sequence
from itertools import groupby

from recordsheet.sheets import fonts
from recordsheet.sheets.boxes import PAD, Block, Box, beside, flow, row, rule, snug, stack
from recordsheet.sheets.cards.parts import Item, Panel, Tally, Use, Value
from recordsheet.sheets.field_boxes import FieldBoxes

CAPTION = 8.0
"""The smallest text on a card."""
_TEXT, _LARGE = 9.5, 13.0
_GAP = 3.0
_TILE, _PENCIL = 40.0, 24.0
_BOX, _CELL_BOX = 13.0, 11.0
_BOX_MARGIN = 1.5
_ROW_NUMBER = 22.0
_WIDEST_CELL, _LONGEST_CELL_TEXT, _MOST_BOXES_IN_CELL = 96.0, 80, 40
_TALLEST_BESIDE, _MOST_TILES_BESIDE = 120.0, 2


def _wide(text: str, size: float, bold: bool = False) -> float:
    return fonts.width(text, size, bold) + 2 * PAD + 0.1


def _run(boxes: int, size: float) -> float:
    """Give the width of boxes in fives."""
    return boxes * (size + _BOX_MARGIN) + _GAP * max(0, (boxes - 1) // 5)


class PanelLayout:
    """Each method gives blocks, between any two of which a page may end."""

    def __init__(self, unit_id: int, use: Use) -> None:
        self._boxes, self._use = FieldBoxes(unit_id, lambda _: False, 0), use
        self._size_in_cell = 17.0 if use in ("page", "design") else 0.0

    def rows(self, panel: Panel, width: float) -> list[Block]:
        if not panel.new_item_key:
            return self._figures(panel.figures, width)
        columns = self._columns(panel.items, width)
        rows = self._table(panel.items, columns) if columns else self._one_by_one(panel.items, width)
        if self._use in ("page", "design"):
            rows.append(row([self._boxes.adder(panel.new_item_key, "row")]))
        return rows

    def heads(self, panel: Panel, width: float) -> Block:
        """Give the heads of a panel's table, if it is one."""
        columns = self._columns(panel.items, width)
        return _heads(panel.items[0], columns) if columns else Block()

    def suits(self, panel: Panel, width: float) -> bool:
        """Say whether a list is still a table at this width, and each row of a track in rows is still one line."""
        tracks = (each for each in panel.figures if isinstance(each, Tally) and len(each.rows) > 1)
        unbroken = all(_ROW_NUMBER + _run(track.rows[0], _BOX) <= width for track in tracks)
        return unbroken and (not panel.items or bool(self._columns(panel.items, width)))

    def _figures(self, figures: Sequence[Value | Tally], width: float) -> list[Block]:
        values = [each for each in figures if isinstance(each, Value)]
        tracks = [self._track(each, width) for each in figures if isinstance(each, Tally)]
        if tracks and len(values) <= _MOST_TILES_BESIDE:
            tiles = ([self._line_of_tiles([(value, self._tile_width(value, width))], 0)] for value in values)
            return _side_by_side([*tiles, *tracks], width)
        return self._tiles(values, width) + _side_by_side(tracks, width)

    def _is_for_pencil(self, value: Value) -> bool:
        return self._use == "paper" and value.ticked is None and (value.changes or not value.text)

    def _room_for(self, value: Value, size: float) -> float:
        if value.ticked is not None:
            return size + 2 * PAD
        pencil = (_PENCIL if value.text else 3 * _PENCIL) if self._is_for_pencil(value) else 0
        return _wide(value.text, size, True) + pencil

    def _value(self, value: Value, width: float, size: float) -> Box:
        """Make a figure's box. On paper, one that changes stands aside, with a line for what it becomes."""
        if value.ticked is not None:
            box = self._boxes.tick_box(value.key, value.ticked, "ticked box", size=size, trace=value.trace)
            box.w = width
            return box
        size = size if _wide(value.text, size, True) <= width else min(size, _TEXT)
        if value.key:
            box = self._boxes.number(value.key, value.text, width, size=size, trace=value.trace)
        else:
            box = Box(value.text, width, size=size, bold=True, align="centre", derived=True, covered=value.covered)
        box.shrinks = False
        if self._is_for_pencil(value):
            box.align, box.mark = "left", "line"
        return box

    def _tile_width(self, value: Value, most: float) -> float:
        caption = min(_wide(value.title, CAPTION), 1.5 * _WIDEST_CELL)
        return min(most, max(_TILE, caption + 2, self._room_for(value, _LARGE) + 4))

    def _tiles(self, values: Sequence[Value], width: float) -> list[Block]:
        """Fill lines evenly, so that no tile is left alone on the last."""
        tiles = [(value, self._tile_width(value, width)) for value in values]
        lines = _filled(tiles, width, len(tiles))
        if lines and len(even := _filled(tiles, width, math.ceil(len(tiles) / len(lines)))) == len(lines):
            lines = even
        spares = ((width + _GAP - sum(wide + _GAP for _, wide in line)) / len(line) for line in lines)
        return [self._line_of_tiles(line, min(spare, 3 * _TILE)) for line, spare in zip(lines, spares, strict=True)]

    def _line_of_tiles(self, line: Sequence[tuple[Value, float]], spare: float) -> Block:
        """A figure that changes in play has a white tile, and the rest are tinted."""
        frames, captions, figures = [], [], []
        for value, least in line:
            wide = least + spare
            fill = "" if value.changes else "tint"
            frames += [Box(w=wide, radius=3, border="line", fill=fill, covered=value.covered), Box(w=_GAP)]
            captions += [Box(value.title, wide, size=CAPTION, ink="soft", align="centre", shrinks=False), Box(w=_GAP)]
            figures += [self._value(value, wide, _LARGE), Box(w=_GAP)]
        words = stack([Block(1.5), row(captions[:-1], 11), row(figures[:-1], 17), Block(1.5)])
        return stack([Block(1), Block(words.height, row(frames[:-1], words.height).boxes + words.boxes), Block(2)])

    def _track(self, track: Tally, width: float) -> list[Block]:
        digits = _wide("0" * len(str(track.size)), _TEXT, True) + 2
        size = self._boxes.number(track.size_key, track.size, digits)
        if self._use in ("play", "page") or (track.marked and track.rows):
            marked = self._boxes.number(track.marked_key, track.marked, digits, trace=track.trace)
            numbers = [marked, snug("marked of", size=CAPTION, ink="soft"), size]
        elif track.size and not track.rows:
            marked = Box(str(track.marked or ""), 3 * _PENCIL, mark="line")
            numbers = [size, snug("marked", size=CAPTION, ink="soft"), marked]
        else:
            numbers = [size]
        title = snug(track.title, width - sum(box.w for box in numbers), bold=True)
        title.shrinks = False
        lines, indent = [], _ROW_NUMBER if len(track.rows) > 1 else 0
        for place, ticks in enumerate(self._ticks(track, _BOX, width - indent), 1):
            if indent:
                number = Box(str(place), indent, size=CAPTION, ink="soft", align="centre")
                ticks = [
                    beside((0, row([number], _BOX + 1)), (indent, ticks[0])),
                    *(beside((indent, each)) for each in ticks[1:]),
                ]
            lines += ticks
        return [stack([row([title, *numbers], 14), *lines[:1]]), *lines[1:]]

    def _ticks(self, track: Tally, size: float, width: float) -> list[list[Block]]:
        """Give the lines that each row of a track takes, with its boxes in fives."""
        ticks = iter(self._boxes.tally(track.marked_key, sum(track.rows), track.marked, track.trace, size))
        rows = ([next(ticks) for _ in range(length)] for length in track.rows)
        return [
            flow((row(own[first : first + 5], size + 1) for first in range(0, len(own), 5)), width, _GAP)
            for own in rows
        ]

    def _columns(self, items: Sequence[Item], width: float) -> list[float]:
        """Give the widths of a list's columns, or none if it is too wide or too full to be a table."""
        if not items:
            return []
        least = [min(_WIDEST_CELL, max(_TILE, *(self._room_for(item.name, _TEXT) for item in items)))]
        wanted = [min(2 * _WIDEST_CELL, max(_wide(item.name.text, _TEXT, True) for item in items))]
        for cells in zip(*(item.cells for item in items), strict=True):
            values = [cell for cell in cells if isinstance(cell, Value)]
            tracks = [cell for cell in cells if isinstance(cell, Tally)]
            if any(len(each.text) > _LONGEST_CELL_TEXT for each in values) or any(
                each.size > _MOST_BOXES_IN_CELL or sum(each.rows) < each.size for each in tracks
            ):
                return []
            longest = max((length for track in tracks for length in track.rows), default=0)
            words = max([_wide(cells[0].title, CAPTION), *(self._room_for(each, _TEXT) for each in values)]) + 1
            least.append(
                max(
                    min(words, _WIDEST_CELL),
                    self._size_in_cell + _run(min(5, longest), _CELL_BOX) + _GAP if tracks else 0,
                )
            )
            wanted.append(max(words, self._size_in_cell + _run(longest, _CELL_BOX) + 2 * _GAP if tracks else 0))
        spare = width - sum(least)
        if spare < 0:
            return []
        short = [max(0, most - has) for most, has in zip(wanted, least, strict=True)]
        given = min(spare, sum(short))
        return [
            has + given * more / (sum(short) or 1) + (spare - given) / len(least)
            for has, more in zip(least, short, strict=True)
        ]

    def _table(self, items: Sequence[Item], columns: Sequence[float]) -> list[Block]:
        rows: list[Block] = []
        for item in items:
            cells, x = [(0.0, row([self._name(item, columns[0])], 15))], columns[0]
            for cell, wide in zip(item.cells, columns[1:], strict=True):
                cells.append((x, self._cell(cell, wide)))
                x += wide
            rows.append(stack([Block() if rows else _heads(item, columns), rule(x), beside(*cells)]))
        return rows

    def _name(self, item: Item, width: float) -> Box:
        box = self._value(item.name, width, _TEXT)
        box.align = "left"
        if item.is_lost:
            box.mark, box.ink = "strike", "soft"
        return box

    def _cell(self, cell: Value | Tally, width: float) -> Block:
        if isinstance(cell, Value):
            return row([self._value(cell, width, _TEXT)], 15)
        ticks = stack(line for own in self._ticks(cell, _CELL_BOX, width - self._size_in_cell - _GAP) for line in own)
        for box in ticks.boxes:
            box.tab_stop = True  # A cell has no number to type its marks into.
        parts = [(self._size_in_cell, stack([Block(1.5), ticks, Block(1.5)]))]
        if self._size_in_cell:
            size = self._boxes.number(cell.size_key, cell.size, self._size_in_cell, size=CAPTION, ink="soft")
            parts.insert(0, (0, row([size], 15)))
        return beside(*parts)

    def _one_by_one(self, items: Sequence[Item], width: float) -> list[Block]:
        """Give each row of a list its name, and its figures under that."""
        rows: list[Block] = []
        for place, item in enumerate(items):
            values = (self._labelled(cell, width) for cell in item.cells if isinstance(cell, Value))
            tracks = [self._track(cell, width) for cell in item.cells if isinstance(cell, Tally)]
            first, *rest = flow(values, width, 5) + _side_by_side(tracks, width)
            rows += [stack([rule(width, 3) if place else Block(), row([self._name(item, width)], 14), first]), *rest]
        return rows

    def _labelled(self, value: Value, width: float) -> Block:
        label = snug(value.title, width / 2, size=CAPTION, ink="soft")
        label.shrinks = False
        return row([label, self._value(value, min(width - label.w, max(_BOX, self._room_for(value, _TEXT))), _TEXT)])


def _filled(tiles: Sequence[tuple[Value, float]], width: float, most: int) -> list[list[tuple[Value, float]]]:
    lines: list[list[tuple[Value, float]]] = []
    used = width
    for value, wide in tiles:
        if used + wide > width or len(lines[-1]) == most:
            lines.append([])
            used = 0
        lines[-1].append((value, wide))
        used += wide + _GAP
    return lines


def _side_by_side(parts: Sequence[list[Block]], width: float) -> list[Block]:
    """Let small parts flow along a line, and give a tall one its own lines."""
    rows: list[Block] = []
    for is_small, same in groupby(parts, lambda lines: sum(line.height for line in lines) < _TALLEST_BESIDE):
        run = list(same)
        rows += flow(map(stack, run), width, 10, spacing=1) if is_small else [line for each in run for line in each]
    return rows


def _heads(item: Item, columns: Sequence[float]) -> Block:
    heads = [Box(w=columns[0])]
    for cell, wide in zip(item.cells, columns[1:], strict=True):
        heads.append(Box(cell.title, wide, size=CAPTION, ink="soft", shrinks=False))
        heads[-1].align = "centre" if isinstance(cell, Value) else "left"
    return row(heads, 11)
