"""Ultracombat's element cards."""

from recordsheet.games.ultracombat.sheets.board import board, in_play
from recordsheet.games.ultracombat.sheets.figure import small_figure
from recordsheet.games.ultracombat.sheets.kit import KIT
from recordsheet.games.ultracombat.sheets.printed import printed
from recordsheet.games.ultracombat.sheets.roster import fighting_figures, roster_lines
from recordsheet.games.ultracombat.sheets.sheet import design_pages, page_mates, pages
from recordsheet.sheets.games import GameSheets

SHEETS = GameSheets(
    pages=pages,
    design_pages=design_pages,
    kit=KIT,
    page_mates=page_mates,
    in_play=in_play,
    board=board,
    figure=small_figure,
    printed=printed,
    roster=roster_lines,
    fighting_figures=fighting_figures,
)
