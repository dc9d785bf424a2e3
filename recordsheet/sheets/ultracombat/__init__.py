"""Ultracombat's element cards."""

from recordsheet.sheets.games import GameSheets
from recordsheet.sheets.ultracombat.sheet import page_mates, pages

SHEETS = GameSheets(pages=pages, page_mates=page_mates)
