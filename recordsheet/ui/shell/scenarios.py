"""Opens the scenario editor, and saves or prints what is written there."""

from functools import partial
from pathlib import Path

from recordsheet.files.disk import file_name
from recordsheet.files.games import files_for
from recordsheet.files.scripts import forces
from recordsheet.play.preparing.set_up import as_set_up
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital
from recordsheet.ui.host import Host
from recordsheet.ui.scenario.editor import ScenarioEditor
from recordsheet.ui.widgets.banner import Banner
from recordsheet.ui.widgets.dialogs import ask_to_save, present


def edit_scenario(host: Host) -> None:
    outputs = {"Save as scenario": _to_library, "Save to a file…": _to_file, "Print hand-outs…": _to_paper}
    buttons = {text: partial(output, host) for text, output in outputs.items()}
    present(ScenarioEditor(host, host.live, host.view.desk.redactor().unseen, buttons))


def _to_paper(host: Host, title: str, notice: Banner) -> None:
    from recordsheet.ui.paper.print_dialog import print_handouts  # Printing is slow to load.

    print_handouts(host, title, host.live.history, lambda text, trouble: notice.say(text, trouble=trouble))


def _to_library(host: Host, title: str, notice: Banner) -> None:
    live = host.live
    existing = forces.saved_path(host.library, "scenarios", live.game.key, title)
    done = f"{title} is among your scenarios. To start it, choose File, New battle, Play a scenario."
    save = partial(_write, live, title, notice, done, existing or forces.new_path("scenarios", title))
    if existing:
        notice.say(f"You already have {title} among your scenarios.", {"Replace it": save})
    else:
        save()


def _to_file(host: Host, title: str, notice: Banner) -> None:
    def save(live: LiveBattle, path: Path) -> None:
        done = f"{path} holds the whole scenario, with every side's secrets, and opens on any machine."
        _write(live, title, notice, done, path)

    chosen = partial(save, host.live)
    ask_to_save(host, "Save the scenario", "Scenarios (*.toml)", f"{file_name(title)}.toml", chosen)


def _write(live: LiveBattle, title: str, notice: Banner, done: str, path: Path) -> None:
    files, history = files_for(live.game.key), live.history
    try:
        forces.write_scenario(path, files, title, as_set_up(history), history.pictures, budget=live.budget)
    except Refusal as refusal:
        notice.refuse(capital(str(refusal)))
    else:
        notice.say(done)
