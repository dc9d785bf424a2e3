"""The Shellshock record sheet."""

from recordsheet.games.shellshock.sheets.figure import small_figure
from recordsheet.games.shellshock.sheets.in_play import in_play
from recordsheet.games.shellshock.sheets.kit import KIT
from recordsheet.games.shellshock.sheets.paper.layouts import printed
from recordsheet.games.shellshock.sheets.roster import fighting_figures, roster_lines
from recordsheet.games.shellshock.sheets.sheet import design_pages, pages
from recordsheet.games.shellshock.sheets.state import marked_on_phones
from recordsheet.sheets.games import GameSheets

SHEETS = GameSheets(
    pages=pages,
    design_pages=design_pages,
    printed=printed,
    roster=roster_lines,
    fighting_figures=fighting_figures,
    cost_name="ECV",
    kit=KIT,
    in_play=in_play,
    marked_on_phones=lambda battle, unit: marked_on_phones(unit, counted=battle.house_rules.counted_ammo),
    figure=small_figure,
    depends_on=lambda battle: (battle.house_rules, battle.retired),
)
