"""Opens the scenario editor, and saves or prints what is written there."""

from functools import partial
from pathlib import Path

from recordsheet.files.disk import file_name
from recordsheet.files.games import files_for
from recordsheet.files.scripts import forces
from recordsheet.play.preparing.set_up import as_set_up
from recordsheet.play.session.live import LiveBattle
from recordsheet.ui.host import Host
from recordsheet.ui.scenario.editor import ScenarioEditor
from recordsheet.ui.widgets.dialogs import ask_to_save, present


def edit_scenario(host: Host) -> None:
    outputs = {"Save as scenario": _to_library, "Save to a file…": _to_file, "Print hand-outs…": _to_paper}
    buttons = {text: host.telling_refusals(partial(output, host)) for text, output in outputs.items()}
    present(ScenarioEditor(host, host.live, host.view.desk.redactor().unseen, buttons))


def _to_paper(host: Host, title: str) -> None:
    from recordsheet.ui.paper.print_dialog import print_handouts  # Printing is slow to load.

    print_handouts(host, title, host.live.history, host.tell)


def _to_library(host: Host, title: str) -> None:
    live = host.live
    existing = forces.saved_path(host.library, "scenarios", live.game.key, title)

    def save() -> None:
        _write(live, title, existing or forces.new_path("scenarios", title))
        host.tell(f"{title} is among your scenarios. Battle from saved forces, in the File menu, starts it.")

    if existing:
        offers = {"Replace it": host.telling_refusals(save)}
        host.view.notice.say(f"You already have {title} among your scenarios.", offers)
    else:
        save()


def _to_file(host: Host, title: str) -> None:
    def save(live: LiveBattle, path: Path) -> None:
        _write(live, title, path)
        host.tell(f"{path} holds the whole scenario, with every side's secrets, and opens on any machine.")

    chosen = host.telling_refusals(partial(save, host.live))
    ask_to_save(host, "Save the scenario", "Scenarios (*.toml)", f"{file_name(title)}.toml", chosen)


def _write(live: LiveBattle, title: str, path: Path) -> None:
    files, history = files_for(live.game.key), live.history
    forces.write_scenario(path, files, title, as_set_up(history), history.pictures, budget=live.budget)
