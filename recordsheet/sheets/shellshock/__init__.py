"""The Shellshock record sheet."""

from recordsheet.sheets.games import GameSheets
from recordsheet.sheets.shellshock.sheet import sheet

SHEETS = GameSheets(
    pages=lambda battle, units: (page for unit in units for page in sheet(unit, battle.house_rules)),
    page_mates=lambda _, unit: [unit],
)
