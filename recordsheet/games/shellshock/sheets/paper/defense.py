"""Lays out Defense on paper: the damage figure among its four armor tracks, and the numbers to beat."""

import math
from collections.abc import Iterator
from itertools import count

from recordsheet.games.shellshock.rules.design import CLASSES, FACINGS, Facing, class_name
from recordsheet.games.shellshock.sheets import state
from recordsheet.games.shellshock.sheets.figure import body
from recordsheet.games.shellshock.sheets.paper.pen import LEAST_SIZE, Pen, line, width_of
from recordsheet.sheets.boxes import Block, Box, beside, flow, stack
from recordsheet.sheets.pages import Section
from recordsheet.text.words import signed

_GROUP = 5
_BOX = 7.4
_GROUP_WIDTH = _GROUP * _BOX + 3
_MOST_ON_A_PAGE, _MOST_ON_A_HALF = 150, 30
_SHORT_NAMES = ("Ballistic", "Indirect", "Energy", "Missile", "Physical", "S. Arms")


def box_worth(armor: int, most_boxes: int) -> int:
    """Give the least of 1, 2, 5, 10, 20 and so on that fits this armor into so many boxes."""
    worths: Iterator[int] = (step * 10**power for power in count() for step in (1, 2, 5))
    return next(worth for worth in worths if worth * most_boxes >= armor)


def defense(pen: Pen, width: float) -> Section:
    rows = [_figure(pen, width), Block(3), *_numbers(pen, width), *flow(_others(pen), width, gap=6)]
    return Section("Defense", "blue", rows, "Defense Values include Piloting")


def _figure(pen: Pen, width: float) -> Block:
    unit = pen.unit
    most = _MOST_ON_A_PAGE if pen.roomy else _MOST_ON_A_HALF
    # One worth serves every facing, so that a player learns it once.
    worth = box_worth(max(unit.design.face(facing).armor or 0 for facing in FACINGS), most)
    middle = 96.0 if pen.roomy else 56.0
    flank = (width - middle) / 2
    left, right = (_track(pen, facing, worth, most, flank) for facing in FACINGS[1:3])
    tall = max(left.height, right.height, 56.0 if pen.roomy else 40.0)
    wide = min(tall * 0.72, middle - 12)
    outline = Block(tall, body(unit, (middle - wide) / 2, 1, wide, tall - 2))
    sides = beside((flank - _extent(left), left), (flank, outline), (flank + middle, right))
    front, rear = _track(pen, "front", worth, most, width), _track(pen, "rear", worth, most, width)
    return stack([_centred(front, width), Block(2), sides, _centred(rear, width)])


def _extent(block: Block) -> float:
    return max(box.x + box.w for box in block.boxes)


def _centred(block: Block, width: float) -> Block:
    return beside(((width - _extent(block)) / 2, block))


def _track(pen: Pen, facing: Facing, worth: int, most: int, width: float) -> Block:
    """Lay out a facing's boxes. The line keeps the exact armor, which boxes worth more than 1 cannot."""
    armor = state.armor(pen.unit, facing)
    full, left = armor.full, armor.left
    if full is None or left is None:
        boxes, crossed = most // 3, 0
    else:
        boxes = math.ceil(full / worth)
        crossed = (full - left) // worth if left else boxes
    name = [
        pen.label(f"{facing.title()} armor" if pen.roomy else facing.title(), bold=True),
        pen.figure(full, armor.full_key),
    ]
    scale = [pen.label("1 box ="), pen.words(None if full is None else worth)]
    exact = [pen.label("now"), pen.blank(64 if pen.roomy else 56, None if left == full else left)]
    words = flow([line(name, 11), line(scale, 11), line(exact, 11)], width, gap=3)
    groups = [_group(min(_GROUP, boxes - first), crossed - first) for first in range(0, boxes, _GROUP)]
    if full is not None:
        lefts = [max(0, full - place * _GROUP * worth) for place in range(1, len(groups) + 1)]
        groups = [_numbered(pen, group, number, full) for group, number in zip(groups, lefts, strict=True)]
    return stack([*words, Block(1.5), *flow(groups, width, gap=_GROUP_WIDTH - _GROUP * _BOX, spacing=1.2)])


def _numbered(pen: Pen, group: Block, left: int, full: int) -> Block:
    """Follow a group with the armor that is left once it is crossed off. All are as wide, so that they line up."""
    number = pen.label(str(left), pen.label(str(full), size=LEAST_SIZE).w, size=LEAST_SIZE, ink="soft")
    words = line([number])
    return Block(_BOX, [*group.boxes, *words.moved(_extent(group) - 1, (_BOX - words.height) / 2)])


def _group(boxes: int, crossed: int) -> Block:
    group = [Box(w=_BOX, h=_BOX, x=place * _BOX, size=9.37, mark="box") for place in range(boxes)]
    for box in group[: max(0, crossed)]:
        box.mark = "crossed box"
    return Block(_BOX, group)


def _numbers(pen: Pen, width: float) -> list[Block]:
    names = [*map(class_name, CLASSES), "Penetration"] if pen.roomy else [*_SHORT_NAMES, "Pen."]
    first = 40.0 if pen.roomy else 25.0
    heads = [pen.label(name, align="centre") for name in names]
    spare = (width - first - width_of(heads)) / len(heads)
    for head in heads:
        head.w += spare
    rows = [line([pen.label("DV", first), *heads])]
    for facing, name in state.DEFENSE_ROWS.items():
        figures = [pen.figure(value, key) for key, value in state.defense_values(pen.unit, facing)]
        for figure, head in zip(figures, heads, strict=True):
            figure.w = head.w
        rows.append(line([pen.label(name, first, bold=True), *figures]))
    return rows


def _others(pen: Pen) -> list[Block]:
    design = pen.unit.design
    parts = [
        pen.labelled("Shock Threshold", design.shock, "design.shock"),
        pen.labelled("Ammo roll", signed(design.ammo_bonus), "design.ammo_bonus"),
    ]
    if design.pam:
        parts.append(pen.labelled("PAM pod", design.pam, "design.pam"))
    if design.marks:
        label = pen.label("Mark pods used", assumed=pen.is_guess("design.marks"))
        parts.append(line([label, *pen.tally(design.marks, pen.unit.marks_used)]))
    return parts
