"""Lays out a result card: its headline, its dice with what each did, the sums, and what to do on the table."""

from collections.abc import Sequence

from recordsheet.engine.actions.results import Result, Thrown, Trouble
from recordsheet.engine.dice.requests import Face
from recordsheet.sheets import fonts
from recordsheet.sheets.boxes import PAD, Block, Box, beside, flow, row, stack
from recordsheet.sheets.screen import SMALL, TEXT, at, die, pill, trouble_pill, width_of, words
from recordsheet.text.words import shortened

_STRIPES = {"plain": "blue", "harm": "red", "kill": "red"}
_INSET, _BETWEEN = 14.0, 12.0
_HEADLINE = 19.0
_LONGEST_DETAIL, _LONGEST_SUMS = 200, 400
_MOST_FACES, _MOST_ROLLS, _MOST_TO_DO = 16, 8, 6


def result_card(result: Result[str], width: float, corner: float = 0, least: float = 0) -> Block:
    """Lay out a card. `corner` is the room to leave at the top right, and `least` is the least height."""
    inner, is_kill = width - _INSET - 8, result.weight == "kill"
    ink = "on colour" if is_kill else "ink"
    headline = words(result.headline, inner - corner, size=_HEADLINE, bold=True, ink=ink)
    spare = inner - corner - headline.w
    fits_beside = spare > 80 and len(fonts.wrapped(result.detail or "", spare - 2 * PAD, SMALL, False)) <= 2
    detail = Box((result.detail or "") if fits_beside else "", spare, size=SMALL, align="right", shrinks=False)
    detail.ink = ink if is_kill else "soft"
    rolls = [roll(thrown.faces, thrown.outcome, inner) for thrown in _first_and_last(result.dice)]
    used = sum(width_of(roll) + _BETWEEN for roll in rolls)
    below = stack(
        flow(
            [*rolls, *_on_the_table(result, inner, spare=inner - used if rolls else 0)], inner, gap=_BETWEEN, spacing=2
        )
    )
    if result.detail and not fits_beside:
        own_line = Box(shortened(result.detail, _LONGEST_DETAIL), inner, size=SMALL, ink="soft", shrinks=False)
        below = stack([row([own_line]), below])
    if result.sums:
        sums = Box(shortened(" ".join(result.sums), _LONGEST_SUMS), inner, size=SMALL, ink="soft", shrinks=False)
        below = stack([below, row([sums])])
    top = row([headline, detail], 34)
    height = max(least, top.height + below.height + 6)
    frame = [Box(w=width, h=height, fill="paper", border="red" if is_kill else "line", radius=7)]
    if is_kill:
        frame += [Box(w=width, h=top.height, fill="red", radius=7), Box(w=width, y=20, h=top.height - 20, fill="red")]
    else:
        frame.append(Box(w=6, h=height, fill=_STRIPES[result.weight], radius=3))
    return Block(height, [*frame, *top.moved(_INSET, 0), *below.moved(_INSET, top.height + 3)])


def _first_and_last(rolls: Sequence[Thrown[str]]) -> list[Thrown[str]]:
    """Where there are too many rolls to show, keep the roll to hit and the latest."""
    return [*rolls[:1], *rolls[1:][1 - _MOST_ROLLS :]]


def roll(thrown: Sequence[Face], outcome: str, most: float, side: float = 27) -> Block:
    """Lay out one roll's dice, each `side` across, above what they did."""
    faces = list(thrown)
    if len(faces) > _MOST_FACES:
        faces[_MOST_FACES - 1 :] = [Face(text=f"+{len(faces) - _MOST_FACES + 1}")]
    dice = flow((_labelled(face, side) for face in faces), most, gap=3)
    return stack([*dice, row([words(outcome, min(most, 300), size=SMALL)], 17)])


def _labelled(face: Face, side: float) -> Block:
    shown = row([die(face, side)], side)
    if not face.label:
        return shown
    ink = "ink" if face.hit else "soft"
    lines = [
        words(text, 90, size=SMALL, bold=face.hit, ink=ink) for text in (face.label, "hit" if face.hit else "miss")
    ]
    label = [at(width_of(shown), place * side / 2, line, side / 2) for place, line in enumerate(lines)]
    return Block(side + 2, [*shown.boxes, *label])


def _on_the_table(result: Result[str], most: float, spare: float) -> list[Block]:
    """Lay out what to do on the table: beside the dice if one thing fits in `spare`, and otherwise below."""
    if not result.on_the_table:
        return []
    lines = list(result.on_the_table)
    if len(lines) > _MOST_TO_DO:
        lines[_MOST_TO_DO - 1 :] = [f"And {len(lines) - _MOST_TO_DO + 1} more: open the entry to see them all"]
    label = trouble_pill(Trouble("On the table", "warning"))
    if len(lines) == 1 and spare > 120:
        text = row([Box(lines[0], spare, size=SMALL, bold=True, shrinks=False)], 19)
        if len(text.boxes[0].lines) <= 2:
            return [stack([label, text])]
    left = width_of(label) + 6
    to_do = [pill([words(line, most - left - 8, size=TEXT, bold=True)], "tint") for line in lines]
    return [beside((0, label), (left, stack(flow(to_do, most - left, gap=6, spacing=3))))]
