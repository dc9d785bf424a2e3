"""What the menus do with forces: building them, and beginning battles with them."""

from recordsheet.engine.log.history import History
from recordsheet.files.games import files_for
from recordsheet.files.library.club_rules import new_battle
from recordsheet.files.scripts.forces import named_start, unused_force_name
from recordsheet.files.scripts.script import Script
from recordsheet.play.preparing.forces import begin_force, warnings_for
from recordsheet.play.session.live import LiveBattle
from recordsheet.ui.host import Host
from recordsheet.ui.library.force_panel import ForcePanel
from recordsheet.ui.library.forces_dialog import ForcesDialog
from recordsheet.ui.shell.saving import Saving
from recordsheet.ui.shell.tools import Tools
from recordsheet.ui.widgets.dialogs import present


class Forces:
    def __init__(self, host: Host, saving: Saving, tools: Tools) -> None:
        self._host, self._saving, self._tools = host, saving, tools

    def begin_battle(self, history: History, title: str) -> None:
        def go() -> None:
            self._host.show_battle(LiveBattle.new(history, title, self._host.live.rng))
            if history.battle.units:
                self._host.live.save()
                seen = self._host.view.desk.redactor().without_unseen(history.battle)
                if unready := warnings_for(self._host.live.game_play, seen.units.values()):
                    self._host.tell(" ".join(unready))
            else:
                self._host.view.story.say("A new battle, with no units yet.", {"Add units…": self._tools.add_units})

        self._saving.when_safe(go)

    def battle_from_forces(self) -> None:
        present(ForcesDialog(self._host, self._host.library, self.begin_battle, self._edit_force))

    def new_force(self, game: str) -> None:
        rules = files_for(game).game
        history, name = History(rules, new_battle(rules)), unused_force_name(self._host.library)
        self._saving.when_safe(lambda: self._build(begin_force(history, name, self._host.live.rng)))

    def _edit_force(self, script: Script) -> None:
        history = script.history_from(named_start(script))
        self._saving.when_safe(lambda: self._build(begin_force(history, script.title, self._host.live.rng), script))

    def _build(self, force: LiveBattle, script: Script | None = None) -> None:
        self._host.show_battle(force, script)
        self.show_panel()

    def show_panel(self) -> None:
        view = self._host.view
        view.live.is_force = view.live.is_force or len(view.live.battle.sides()) == 1
        panel = ForcePanel(view.desk, self._host.library, view.notice, view.run)
        view.drawn.connect(panel.show_force)
        panel.units_wanted.connect(self._tools.add_units)
        panel.started.connect(self.begin_battle)
        panel.left.connect(lambda: self._saving.when_safe(self._back_to_play))
        view.show_beside(panel)

    def _back_to_play(self) -> None:
        playing = self._host.battles.back_to_play()
        if playing is self._host.live:
            self._host.view.show_beside(None)
        else:
            self._host.show_battle(playing)
