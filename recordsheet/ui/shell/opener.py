"""Starting and opening battles, and what the window offers when that goes wrong."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random

from msgspec.structs import replace

from recordsheet.engine.log.history import History
from recordsheet.files.battle.file import read_battle
from recordsheet.files.battle.keeper import OpenElsewhere
from recordsheet.files.battle.restoring import Damaged
from recordsheet.files.games import files_for
from recordsheet.files.library.club_rules import new_battle
from recordsheet.files.scripts.forces import with_table_rules
from recordsheet.files.scripts.opening import DesignFile, holds_a_game, identify
from recordsheet.files.scripts.script import Script
from recordsheet.games import DEFAULT_GAME, game_keys, title_of
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal
from recordsheet.text.words import counted
from recordsheet.ui.host import Host
from recordsheet.ui.library.scenarios_dialog import ScenariosDialog
from recordsheet.ui.shell.campaigns import Campaigns, is_a_campaign
from recordsheet.ui.shell.forces import Forces
from recordsheet.ui.shell.game_files import WrittenGames
from recordsheet.ui.shell.saving import Saving
from recordsheet.ui.shell.tools import Tools
from recordsheet.ui.shell.workshop import TABLE_SUFFIXES, Workshop
from recordsheet.ui.widgets import settings
from recordsheet.ui.widgets.dialogs import ask_to_open, present
from recordsheet.ui.widgets.encodings import EncodingDialog, encoding_is_in_doubt


class Opener:
    def __init__(
        self,
        host: Host,
        saving: Saving,
        tools: Tools,
        workshop: Workshop,
        forces: Forces,
        campaigns: Campaigns,
        rng: Random | None,
    ) -> None:
        self._host, self._saving, self._tools, self._workshop, self._forces = host, saving, tools, workshop, forces
        self._campaigns, self._rng = campaigns, rng
        self.written = WrittenGames(host, self.new_battle, self._open_designs)

    def start(self, name: str | None) -> None:
        """Open the named file, or else the last battle. Raise a refusal if a named file cannot be opened."""
        if name is None or is_a_campaign(name):
            self._resume()
            with self._reporting_errors():
                self._campaigns.open(Path(name)) if name else self._campaigns.resume()
        else:
            self._start_with(name)
        if self._host.notice.isHidden():
            with self._reporting_errors():
                self.written.offer_draft()
                self._workshop.offer_draft()

    def _start_with(self, name: str) -> None:
        try:
            self._open(name)
        except Refusal as refusal:
            if not self._recovery_offers(refusal, name):
                raise
            self._open_first_example()
            self._report(refusal, name)

    def _resume(self) -> None:
        last = settings.recall("last")
        if not (last and isinstance(last, str)):
            self._open(files_for(DEFAULT_GAME).example)
            self._welcome()
            return
        # If this battle brings the program down, the next start must not try it again.
        settings.remember("last", "")
        with self._reporting_errors(last):
            self._open(last)

    @contextmanager
    def _reporting_errors(self, name: str = "") -> Iterator[None]:
        """Report any error in the window, so that a bad file in the data folder cannot stop the start."""
        try:
            yield
        except Exception as error:
            if name:
                self._open_first_example()
            if isinstance(error, OpenElsewhere):
                settings.remember("last", name)
            if isinstance(error, Refusal):
                self._report(error, name)
            else:
                self._host.report_error(error)

    def _open_first_example(self) -> None:
        self._open(files_for(DEFAULT_GAME).example, remember=False)

    def open(self, name: str, encoding: str | None = None) -> None:
        if Path(name).suffix.lower() in TABLE_SUFFIXES:
            self._workshop.import_table(Path(name))
            return
        if is_a_campaign(name):
            self._campaigns.open(Path(name))
            return

        def go() -> None:
            try:
                self._open(name, encoding)
            except Refusal as refusal:
                self._report(refusal, name)

        self._saving.when_safe(go)

    def open_example(self, game: str, *, guided: bool = False) -> None:
        def go() -> None:
            self._open(files_for(game).example)
            if guided and self._host.view.guide:
                self._host.view.guide.start()

        self._saving.when_safe(go)

    def new_battle(self, game: str) -> None:
        rules = files_for(game).game
        self._forces.begin_battle(History(rules, new_battle(rules)), f"{rules.title} battle")

    def choose_scenario(self) -> None:
        present(
            ScenariosDialog(
                self._host, self._host.library, lambda script: self._saving.when_safe(partial(self._set_up, script))
            )
        )

    def _set_up(self, script: Script) -> None:
        """Start a scenario as a plain battle, leaving aside any steps that it has for the guide."""
        rules = with_table_rules(script.start.house_rules, new_battle(script.files.game).house_rules)
        script = replace(script, start=script.start.but(house_rules=rules))
        self._host.show_battle(LiveBattle.of(script, self._rng))
        self._host.live.save()
        offers = {"Read the briefings": self._tools.briefing}
        self._host.notice.say(f"{script.title} is ready. The briefing shows how to set the table.", offers)

    def ask_to_open(self) -> None:
        kinds = "Battles, campaigns, scripts, designs and games (*.battle *.campaign *.toml)"
        ask_to_open(self._host, "Open", kinds, lambda path: self.open(str(path)))

    def _ask_for_encoding(self, name: str, shown: Path | None = None) -> None:
        """Ask for a file's encoding, showing its own lines or those of `shown`, a design that it names."""
        present(EncodingDialog(self._host, shown or Path(name), partial(self.open, name)))

    def _open(self, name: str, encoding: str | None = None, *, remember: bool = True) -> None:
        """Open a file. The encoding is None until the player has been asked, and blank if he kept the detected one."""
        if holds_a_game(Path(name)):
            if self._host.is_empty:
                self._resume()
            self.written.workshop.add(Path(name), encoding or None)
            return
        found = identify(name, self._host.library, encoding or None)
        in_doubt = encoding is None and not isinstance(found, Path) and encoding_is_in_doubt(Path(name))
        if isinstance(found, Path):
            self._open_battle(found)
        elif isinstance(found, DesignFile):
            if self._host.is_empty:
                self._resume()
            if in_doubt:  # The designer would save any misread letters over the file.
                self._ask_for_encoding(name)
                return
            self._workshop.design(found.files.game.key, found.design, found.path)
            remember = False
        else:
            self._open_script(found)
        if remember and Path(name).is_file():
            settings.remember("last", str(Path(name).resolve()))
            settings.add_recent(str(Path(name).resolve()))
        elif remember:
            settings.remember("last", name)
        if isinstance(found, Script) and (in_doubt or found.folder.doubtful):
            shown = None if in_doubt else found.folder.doubtful[0]
            self._host.notice.say(" ".join(found.notices), self._encoding_offer(name, shown))
        elif not isinstance(found, Path) and found.notices:
            self._host.tell(" ".join(found.notices))

    def _open_designs(self, game_file: Path) -> None:
        """Open one unit of each of a game file's designs, to print or to mark."""
        script = identify(str(game_file), self._host.library)
        assert isinstance(script, Script)
        self._saving.when_safe(lambda: self._host.show_battle(LiveBattle.of(script, self._rng)))

    def _open_battle(self, path: Path) -> None:
        shown, waiting = self._host.battles.shown, self._host.battles.waiting
        if waiting is not None and waiting.keeper.is_at(path):
            self._host.show_battle(waiting)
        elif shown is None or not shown.keeper.is_at(path):
            self._host.show_battle(LiveBattle.open(path, self._rng))
        elif self._host.cover is not None:
            self._campaigns.go_back()

    def _open_script(self, script: Script) -> None:
        self._host.show_battle(LiveBattle.of(script, self._rng), script)
        view = self._host.view
        if view.guide is not None:
            text = script.say or f"{script.title} is set up. It has {counted(len(script.steps), 'step')}."
            view.story.say(text, {"Step through it": view.guide.start, "Play all steps": view.guide.play_rest})
        elif len(script.start.sides()) < 2:
            self._forces.show_panel()

    def _welcome(self) -> None:
        view = self._host.view
        assert view.guide is not None
        offers: dict[str, Callable[[], object]] = {"Step through it": view.guide.start}
        offers |= {f"{title_of(game)} example": partial(self.open_example, game) for game in game_keys()[1:]}
        offers |= {"Play a scenario…": self._host.telling_refusals(self.choose_scenario)}
        offers |= {"New battle": self._host.telling_refusals(partial(self.new_battle, DEFAULT_GAME))}
        text = f"Welcome. This is {title_of(DEFAULT_GAME)}'s example combat, ready to play: pick a shot on the right."
        view.story.say(text, offers | {"Open…": self.ask_to_open})

    def _recovery_offers(self, refusal: Refusal, name: str) -> dict[str, Callable[[], object]]:
        title, begin = Path(name).stem, self._forces.begin_battle
        if isinstance(refusal, Damaged) and refusal.rescued is not None:
            return {"Open what can be read": partial(begin, refusal.rescued, f"{title} rescued")}
        if isinstance(refusal, OpenElsewhere):
            return {"Open a copy": self._host.telling_refusals(lambda: begin(read_battle(Path(name)), f"{title} copy"))}
        return self._encoding_offer(name) if name.lower().endswith(".toml") and encoding_is_in_doubt(Path(name)) else {}

    def _encoding_offer(self, name: str, shown: Path | None = None) -> dict[str, Callable[[], object]]:
        return {"Choose its encoding…": partial(self._ask_for_encoding, name, shown)}

    def _report(self, refusal: Refusal, name: str) -> None:
        if name in settings.recent() and not os.path.lexists(name):
            settings.forget_recent(name)
            text = f"{name} is no longer there. If you moved it, or it is on a drive that is unplugged, open it again."
            self._host.notice.say(text, {"Open…": self.ask_to_open}, trouble=True)
            return
        self._host.notice.say(str(refusal), self._recovery_offers(refusal, name), trouble=True)
