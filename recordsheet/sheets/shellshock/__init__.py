"""The Shellshock record sheet."""

from recordsheet.sheets.games import GameSheets
from recordsheet.sheets.shellshock.kit import KIT
from recordsheet.sheets.shellshock.sheet import design_pages, pages

SHEETS = GameSheets(
    pages=pages,
    design_pages=design_pages,
    kit=KIT,
    page_mates=lambda _, unit: [unit],
    depends_on=lambda battle: (battle.house_rules, battle.retired),
)
