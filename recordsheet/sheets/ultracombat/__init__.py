"""Ultracombat's element cards."""

from recordsheet.sheets.games import GameSheets
from recordsheet.sheets.ultracombat.kit import KIT
from recordsheet.sheets.ultracombat.sheet import design_pages, page_mates, pages

SHEETS = GameSheets(pages=pages, design_pages=design_pages, kit=KIT, page_mates=page_mates)
