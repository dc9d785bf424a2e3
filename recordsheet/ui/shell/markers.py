"""The Unit menu's commands for the markers and the notes of the unit whose sheet is showing."""

from functools import partial

from recordsheet.engine.actions.edits import Edit
from recordsheet.engine.actions.table_rules import SetMarker
from recordsheet.engine.state.fields import shown
from recordsheet.engine.state.markers import NOTES, has_marker, marker_key, markers_offered
from recordsheet.engine.state.table_rules import TableMarker
from recordsheet.ui.battle.table_rules import NewMarkerDialog
from recordsheet.ui.host import Host
from recordsheet.ui.shell.game_files import Choices
from recordsheet.ui.widgets.dialogs import present


def marker_choices(host: Host) -> Choices:
    unit = host.view.desk.unit
    if unit is None:
        return []
    return [
        (f"Take {name} off" if is_on else f"Put {name} on", partial(_mark, host, unit.id, name, on=not is_on))
        for name in markers_offered(host.live.battle.house_rules, unit)
        for is_on in [has_marker(unit, name)]
    ]


def _mark(host: Host, unit_id: int, name: str, *, on: bool) -> None:
    host.view.desk.play(Edit(unit=unit_id, field=marker_key(name), text=shown(on)))


def new_marker(host: Host) -> None:
    unit = host.view.desk.chosen_unit()

    def made(marker: TableMarker) -> None:
        host.view.desk.play(SetMarker(name=marker.name, marker=marker))
        _mark(host, unit.id, marker.name, on=True)

    present(NewMarkerDialog(host, host.live.game.plus_makes, unit.name, made))


def write_notes(host: Host) -> None:
    view, unit = host.view, host.view.desk.chosen_unit()
    view.open_unit(unit.id)
    view.pane.arrange("in play")
    if box := next((box for box in view.sheet.live if box.field == NOTES), None):
        view.sheet.begin(box)
