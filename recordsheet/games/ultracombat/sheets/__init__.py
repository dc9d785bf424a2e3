"""This package holds Ultracombat's element cards."""

from recordsheet.games.ultracombat.sheets.kit import KIT
from recordsheet.games.ultracombat.sheets.sheet import design_pages, page_mates, pages
from recordsheet.sheets.games import GameSheets

SHEETS = GameSheets(pages=pages, design_pages=design_pages, kit=KIT, page_mates=page_mates)
