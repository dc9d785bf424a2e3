"""What is drawn in place of a blip's sheet and figure, and the counters that stand for blips on the table."""

from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.sheets import kit
from recordsheet.sheets.boxes import Block, Box, row, stack
from recordsheet.sheets.pages import Page
from recordsheet.sheets.screen import QUIET, TEXT

_FEWEST_COUNTERS = 18
_DISC = 96.0
_ABOUT = "Only its own side and the referee know what this is. It shows once it is spotted, fires or is hit."


def blip_figure(width: float, height: float) -> list[Box]:
    side = min(width, height) * 0.8
    disc = Box("?", side, side, (width - side) / 2, (height - side) / 2, size=side * 0.5, bold=True, align="centre")
    disc.radius, disc.fill, disc.border, disc.ink, disc.elides = side / 2, "tint", "soft", "soft", True
    disc.fitted()
    return [disc]


def blip_card(unit: Unit, width: float) -> Block:
    name = Box(unit.name, width, size=26, bold=True, align="centre")
    side = Box(unit.side, width, align="centre", **QUIET)
    about = Box(_ABOUT, width, size=TEXT, ink="soft", align="centre", shrinks=False)
    disc = Block(_DISC, blip_figure(width, _DISC))
    return stack([Block(36), disc, row([name], 36), row([side], 22), row([about], 40)])


def blip_counters(battle: Battle) -> list[Page]:
    """They are all alike, and there are always some to spare, so the page tells nothing of the battle."""
    numbers = range(1, max(_FEWEST_COUNTERS, battle.last_blip) + 1)
    return kit.cut_outs("Blip counters", [kit.piece(str(number), "blip") for number in numbers])
