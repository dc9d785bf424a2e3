"""The one registry of menu commands, their shortcuts and their tips."""

from collections.abc import Callable, Iterator
from enum import Enum
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct
from PySide6.QtGui import QKeySequence

from recordsheet.engine.state.fields import shown
from recordsheet.games import game_keys, title_of
from recordsheet.play.games import BLIP_COMMANDS
from recordsheet.ui.dice import habit
from recordsheet.ui.host import Host
from recordsheet.ui.library.match_ups import match_ups_for
from recordsheet.ui.shell import markers
from recordsheet.ui.shell.campaigns import Campaigns
from recordsheet.ui.shell.forces import Forces
from recordsheet.ui.shell.game_files import Choices
from recordsheet.ui.shell.opener import Opener
from recordsheet.ui.shell.phones import Phones
from recordsheet.ui.shell.saving import Saving
from recordsheet.ui.shell.scenarios import edit_scenario
from recordsheet.ui.shell.solo import Solo
from recordsheet.ui.shell.tools import Tools
from recordsheet.ui.shell.workshop import Workshop
from recordsheet.ui.widgets import settings, theme
from recordsheet.ui.widgets.dialogs import present

if TYPE_CHECKING:
    from recordsheet.ui.campaign.home import CampaignHome

Keys = QKeySequence.StandardKey


class Menu(Enum):
    """Each menu's label, with the id of its parent if it is a submenu."""

    FILE = "&File", ""
    EDIT = "&Edit", ""
    BATTLE = "&Battle", ""
    UNIT = "&Unit", ""
    CAMPAIGN = "&Campaign", ""
    LIBRARY = "&Library", ""
    VIEW = "&View", ""
    HELP = "&Help", ""
    NEW_BATTLE = "New battle", "FILE"
    NEW_FORCE = "New force", "FILE"
    EXAMPLES = "Examples", "FILE"
    GUIDES = "Guided examples", "HELP"
    NEW_DESIGN = "New design", "LIBRARY"
    NEW_GAME = "New game", "LIBRARY"
    EDIT_GAME = "Edit a game", "LIBRARY"
    DISPLAY = "Table display", "VIEW"
    COLOURS = "Colours", "VIEW"
    TEXT_SIZE = "Text size", "VIEW"
    TYPED_ROLLS = "A roll typed as 12", "EDIT"
    RECENT = "Recent", "FILE"
    MARKERS = "Markers", "UNIT"

    def __init__(self, label: str, parent: str) -> None:
        self.label, self.parent = label, parent


class Command(Struct, frozen=True):
    menu: Menu
    text: str
    run: Callable[[], object]
    keys: str | QKeySequence.StandardKey = ""
    tip: str = ""
    starts_group: bool = False
    is_on: Callable[[], bool] | None = None
    id: str = ""
    """Set on the commands that the window looks up, such as those that the turn bar repeats."""


class Commands(Struct, frozen=True):
    host: Host
    opener: Opener
    saving: Saving
    tools: Tools
    workshop: Workshop
    forces: Forces
    phones: Phones
    campaigns: Campaigns
    solo: Solo

    def all(self) -> list[Command | Menu]:
        """List the commands for the screen that is showing, and the submenus that are filled as they open."""
        if self.host.cover is not None:
            return [*self._opening(), *self._campaign(), self._quit(), *self._library(), *self._help_and_looks()]
        for_a_battle = [*self._file(), self._quit(), *self._play(), *self._view()]
        return [*self._opening(), *for_a_battle, *self._campaign(), *self._library(), *self._help_and_looks()]

    def listed_late(self) -> dict[Menu, Callable[[], Choices]]:
        """Give the submenus that list game files, each with what makes its list as it opens."""
        written = self.opener.written
        return {
            Menu.NEW_BATTLE: lambda: written.workshop.games(self.opener.new_battle),
            Menu.NEW_FORCE: lambda: written.workshop.games(self.forces.new_force),
            Menu.NEW_DESIGN: lambda: written.workshop.games(self.workshop.design),
            Menu.MARKERS: partial(markers.marker_choices, self.host),
            Menu.NEW_GAME: lambda: written.workshop.starts(),
            Menu.EDIT_GAME: lambda: written.workshop.own_games(),
        }

    def _opening(self) -> Iterator[Command | Menu]:
        opener = self.opener
        for place, game in enumerate(game_keys()):
            yield Command(Menu.NEW_BATTLE, title_of(game), partial(opener.new_battle, game), "" if place else Keys.New)
            yield Command(Menu.NEW_FORCE, title_of(game), partial(self.forces.new_force, game))
        yield Command(Menu.NEW_BATTLE, "Play a scenario…", opener.choose_scenario, starts_group=True, id="scenario")
        yield Command(Menu.FILE, "Battle from saved forces…", self.forces.battle_from_forces, "Ctrl+B")
        yield Command(Menu.FILE, "Play solo…", self.solo.set_up, tip="Recordsheet plays the other side")
        yield Command(Menu.FILE, "Open…", opener.ask_to_open, Keys.Open, "A battle, a campaign, a design or a game")
        yield Menu.RECENT
        for game in game_keys():
            yield Command(Menu.EXAMPLES, f"{title_of(game)} example", partial(opener.open_example, game))
            yield Command(Menu.GUIDES, title_of(game), partial(opener.open_example, game, guided=True))

    def _file(self) -> Iterator[Command]:
        saving, tools = self.saving, self.tools
        yield Command(
            Menu.FILE, "Save", saving.save, Keys.Save, "Every entry is saved as it happens", starts_group=True
        )
        yield Command(Menu.FILE, "Save as…", saving.ask_to_save, "Ctrl+Shift+S", "Give the battle a name and a place")
        yield Command(
            Menu.FILE, "Print…", tools.print_sheets, Keys.Print, "To a printer or a PDF", starts_group=True, id="print"
        )
        yield Command(Menu.FILE, "Report…", tools.report, "Ctrl+Shift+R", "The result, the story and luck", id="report")
        yield Command(Menu.FILE, "Photos…", tools.photos, tip="Add photos of the table to the report, or take them out")
        yield Command(
            Menu.FILE, "Paper kit…", tools.paper_kit, tip="Blank sheets, a rules reference, chits and markers"
        )

    def _quit(self) -> Command:
        return Command(Menu.FILE, "Quit", self.host.window().close, "Ctrl+Q", starts_group=True)

    def _play(self) -> Iterator[Command]:
        view, tools = self.host.view, self.tools
        yield Command(Menu.EDIT, "Undo", self.solo.undo, Keys.Undo, id="undo")
        yield Command(Menu.EDIT, "Redo", view.live.redo, Keys.Redo, id="redo")
        yield Command(Menu.EDIT, "Correct the last entry", view.desk.panel.correct_last, "Ctrl+K", starts_group=True)
        yield Command(Menu.EDIT, "Insert a forgotten shot", view.insert_shot, tip="Before the entry open in the log")
        yield Command(Menu.EDIT, "Copy the log as text", partial(tools.copy_log, markdown=False), starts_group=True)
        yield Command(Menu.EDIT, "Copy the log as Markdown", partial(tools.copy_log, markdown=True))
        for form in view.live.game_play.advisors:
            yield Command(Menu.BATTLE, form.title, partial(view.show_form, form.id), form.shortcut)
        yield Command(
            Menu.BATTLE, "Roll all", tools.roll_all, "Ctrl+R", "Let the app roll all that is left", starts_group=True
        )
        yield Command(Menu.BATTLE, "Next phase", partial(view.go_on, view.desk.next_phase), "F8")
        yield Command(Menu.UNIT, "Add units…", tools.add_units, "Ctrl+U", "From the library or a design file")
        yield Command(Menu.UNIT, "Rename", tools.rename_unit)
        yield Command(Menu.MARKERS, "New marker…", partial(markers.new_marker, self.host), starts_group=True)
        yield Command(Menu.UNIT, "Notes", partial(markers.write_notes, self.host), tip="On its sheet, and on paper")
        yield Command(Menu.UNIT, "Remove", tools.remove_unit, tip="Undo brings it back")
        yield Command(Menu.UNIT, "Save it to the library", partial(tools.save_to_library, whole_page=False))
        if view.live.game_play.group:
            text = f"Save its {view.live.game_play.group} to the library"
            yield Command(Menu.UNIT, text, partial(tools.save_to_library, whole_page=True))
        for command in (*view.live.game_play.commands, *BLIP_COMMANDS):
            yield Command(Menu[command.menu.upper()], command.text, partial(view.desk.run, command), command.shortcut)
        yield Command(Menu.BATTLE, "Scenario…", partial(edit_scenario, self.host), starts_group=True)
        yield Command(
            Menu.BATTLE, "Briefing…", tools.briefing, "Ctrl+Shift+B", "The scenario, and each side's own orders"
        )
        yield Command(Menu.BATTLE, "Hidden reserves…", view.reserves.ask, tip="Let one side see its reserves and blips")
        yield Command(Menu.BATTLE, "Umpire's view…", view.umpire.ask, tip="Every secret, on this screen alone")
        yield Command(
            Menu.BATTLE,
            "Keep each side's secrets",
            tools.switch_secrets,
            tip="Switch it off to play both sides yourself",
            is_on=settings.keeps_secrets,
        )
        yield Command(Menu.BATTLE, "Who plays…", self.solo.choose_sides, tip="Hand a side to Recordsheet, or take it")
        yield Command(Menu.BATTLE, "Phones…", self.phones.show_codes, tip="Let the players join from their phones")
        yield Command(Menu.BATTLE, "House rules…", tools.house_rules, starts_group=True)
        yield Command(Menu.BATTLE, "Modifiers and markers…", partial(tools.house_rules, "Modifiers and markers"))
        yield Command(Menu.BATTLE, "Assumptions…", partial(tools.house_rules, "Assumptions"))
        yield Command(Menu.BATTLE, "Forces and budget", self.forces.show_panel, starts_group=True)
        yield Command(Menu.UNIT, "Next sheet", partial(view.step_unit, 1), "Ctrl+PgDown", starts_group=True)
        yield Command(Menu.UNIT, "Previous sheet", partial(view.step_unit, -1), "Ctrl+PgUp")

    def _library(self) -> Iterator[Command | Menu]:
        workshop, host = self.workshop, self.host
        yield Command(
            Menu.LIBRARY, "Browse…", workshop.show_library, "Ctrl+Shift+L", "Search, compare, copy and edit designs"
        )
        for game in game_keys():
            yield Command(Menu.NEW_DESIGN, title_of(game), partial(workshop.design, game))
        if match_ups := match_ups_for(host.live.game.key):
            yield Command(Menu.LIBRARY, "Match-ups…", lambda: present(match_ups(host, host.library, [])))
        yield from (Menu.NEW_GAME, Menu.EDIT_GAME)
        yield Command(Menu.LIBRARY, "Import a spreadsheet…", workshop.ask_to_import, starts_group=True)
        yield Command(Menu.LIBRARY, "Export my designs…", workshop.export_own)
        yield Command(Menu.LIBRARY, "Save a spreadsheet template…", workshop.save_template)

    def _campaign(self) -> Iterator[Command]:
        campaigns, home = self.campaigns, self.campaigns.home
        if home is not None:
            yield from _at_home(home)
        else:
            has_one = self.host.live.history.bookmark.fixture is not None
            text = "Bring this battle into its campaign" if has_one else "Start a campaign from this battle…"
            yield Command(Menu.CAMPAIGN, "Go to the campaign", campaigns.go_home, "Ctrl+Shift+C", id="home")
            yield Command(Menu.CAMPAIGN, text, campaigns.carry_on, id="carry on")
        yield Command(Menu.CAMPAIGN, "New campaign…", campaigns.new, starts_group=True)
        yield Command(Menu.CAMPAIGN, "Open a campaign…", campaigns.ask_to_open)

    def _view(self) -> Iterator[Command]:
        view = self.host.view
        yield Command(Menu.VIEW, "Whole page", view.pane.switch_whole_page, "F5", "Every figure, as it prints")
        yield Command(Menu.VIEW, "Whole log", view.switch_log, "F7")
        yield Command(Menu.VIEW, "Zoom in", partial(view.sheet.zoom_by, 1.15), Keys.ZoomIn, starts_group=True)
        yield Command(Menu.VIEW, "Zoom out", partial(view.sheet.zoom_by, 1 / 1.15), Keys.ZoomOut)
        yield Command(Menu.VIEW, "Fit the sheet", partial(view.sheet.zoom_by, None), "Ctrl+0")
        yield Command(Menu.VIEW, "Next pane", view.next_pane, "F6", "Roster, sheet, log, dice", starts_group=True)
        yield Command(
            Menu.VIEW, "Float or dock the dice panel", lambda: view.dock.setFloating(not view.dock.isFloating())
        )
        yield Command(Menu.DISPLAY, "In a window", partial(self.tools.table_display, None), "F9")
        for number, screen in enumerate(self.host.screen().virtualSiblings(), 1):
            yield Command(Menu.DISPLAY, f"Full screen on monitor {number}", partial(self.tools.table_display, screen))
        yield Command(
            Menu.DISPLAY,
            "Show the spectators' code",
            self.phones.switch_display_code,
            starts_group=True,
            is_on=self.phones.is_on_the_display,
        )

    def _help_and_looks(self) -> Iterator[Command]:
        page = "README.md" if self.host.cover is None else "campaigns.md"
        yield Command(Menu.HELP, "Manual", partial(self.tools.manual, page), "F1")
        yield Command(Menu.HELP, "About and credits", partial(self.tools.manual, "credits.md"))
        for scheme in theme.SCHEMES:
            yield self._setting(Menu.COLOURS, scheme.title(), "scheme", scheme, theme.scheme)
        for meaning, text in habit.MEANINGS.items():
            yield self._habit(meaning, text)
        for size in theme.TEXT_SIZES:
            yield self._setting(Menu.TEXT_SIZE, f"{size}%", "text_size", size, theme.text_size)
        yield Command(
            Menu.VIEW,
            "Big controls for touch",
            lambda: self._restyle("touch", shown(not theme.for_touch())),
            is_on=theme.for_touch,
        )

    def _habit(self, meaning: str, text: str) -> Command:
        chosen = partial(habit.remember, meaning)
        return Command(Menu.TYPED_ROLLS, text, chosen, is_on=lambda: habit.recall() == meaning)

    def _setting(self, menu: Menu, text: str, key: str, value: object, now: Callable[[], object]) -> Command:
        return Command(menu, text, partial(self._restyle, key, value), is_on=lambda: now() == value)

    def _restyle(self, setting: str, value: object) -> None:
        was_at_home = self.host.cover is not None
        self.tools.restyle(setting, value)
        if was_at_home:
            self.campaigns.show_home()


def _at_home(home: "CampaignHome") -> Iterator[Command]:
    organiser = home.organiser
    keeping, battles = organiser.keeping, organiser.battles
    yield Command(Menu.FILE, "Save", keeping.save, Keys.Save, "Every entry is saved as it happens", starts_group=True)
    yield Command(Menu.FILE, "Save as…", keeping.ask_to_save, "Ctrl+Shift+S", "Keep the campaign in another place")
    yield Command(Menu.FILE, "Save a copy to send…", keeping.ask_to_copy, tip="Or to keep as a backup")
    yield Command(Menu.FILE, "Story page…", organiser.post_story, Keys.Print, "To print or post", starts_group=True)
    yield Command(Menu.EDIT, "Undo", home.undo, Keys.Undo, id="undo")
    yield Command(Menu.EDIT, "Redo", home.redo, Keys.Redo, id="redo")
    yield Command(Menu.CAMPAIGN, "Add a player…", organiser.add_player, "Ctrl+U")
    yield Command(Menu.CAMPAIGN, "Pair the next round", organiser.pair_round, "F8")
    yield Command(Menu.CAMPAIGN, "Change the pairings…", organiser.change_pairings)
    yield Command(Menu.CAMPAIGN, "Next battle…", battles.plan, "Ctrl+Shift+B")
    yield Command(Menu.CAMPAIGN, "Bring in battles…", battles.ask_for_files, "Ctrl+I")
    yield Command(Menu.CAMPAIGN, "House rules…", organiser.house_rules, starts_group=True)
    yield Command(Menu.CAMPAIGN, "Rates…", organiser.rates)
    yield Command(Menu.CAMPAIGN, "Rename the campaign…", organiser.retitle)
    yield Command(Menu.CAMPAIGN, "End the campaign", organiser.end)
    yield Command(Menu.CAMPAIGN, "Phones…", organiser.phones.click)
    yield Command(Menu.CAMPAIGN, "Go to the battle", organiser.doors.go_back, "Ctrl+Shift+C", starts_group=True)
    for number, page in enumerate(home.PAGES, 1):
        yield Command(Menu.VIEW, page, partial(home.show_page, page), f"Ctrl+{number}")
