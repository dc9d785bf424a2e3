"""This package holds the Shellshock record sheet."""

from recordsheet.games.shellshock.sheets.kit import KIT
from recordsheet.games.shellshock.sheets.sheet import design_pages, pages
from recordsheet.sheets.games import GameSheets

SHEETS = GameSheets(
    pages=pages,
    design_pages=design_pages,
    kit=KIT,
    page_mates=lambda _, unit: [unit],
    depends_on=lambda battle: (battle.house_rules, battle.retired),
)
