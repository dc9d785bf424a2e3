"""Starting, opening and saving battles, and what the window offers when that goes wrong."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from recordsheet.engine.history import History
from recordsheet.files.battle.file import read_battle
from recordsheet.files.battle.keeper import OpenElsewhere
from recordsheet.files.battle.restoring import Damaged
from recordsheet.files.disk import file_name
from recordsheet.files.games import files_for
from recordsheet.files.scripts.opening import DesignFile, identify
from recordsheet.files.scripts.script import Script
from recordsheet.games import DEFAULT_GAME, game_keys, title_of
from recordsheet.text.errors import Refusal
from recordsheet.text.words import counted
from recordsheet.ui.open_battle import OpenBattle
from recordsheet.ui.shell.workshop import TABLE_SUFFIXES
from recordsheet.ui.widgets import settings
from recordsheet.ui.widgets.dialogs import ask_to_open, ask_to_save

if TYPE_CHECKING:
    from recordsheet.ui.shell.window import Window


class Opener:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self._abandoned: OpenBattle | None = None

    def start(self, name: str | None) -> None:
        """A file that was asked for by name must open, or be refused. Otherwise it goes back to the last battle."""
        if name is None:
            self._resume()
        else:
            self._start_with(name)
        if self._window.view.notice.isHidden():
            with self._never_stopping():
                self._window.workshop.offer_draft()

    def _start_with(self, name: str) -> None:
        try:
            self._open(name)
        except Refusal as refusal:
            if not self._ways_on(refusal, name):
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
        with self._never_stopping(last):
            self._open(last)

    @contextmanager
    def _never_stopping(self, name: str = "") -> Iterator[None]:
        """Nothing in the data folder may keep the window shut, however it came to be there."""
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
                self._window.report_error(None, error, None)

    def _open_first_example(self) -> None:
        self._open(files_for(DEFAULT_GAME).example, remember=False)

    def open(self, name: str) -> None:
        if Path(name).suffix.lower() in TABLE_SUFFIXES:
            self._window.guarded(self._window.workshop.import_table)(Path(name))
            return

        def go() -> None:
            try:
                self._open(name)
            except Refusal as refusal:
                self._report(refusal, name)

        self.when_safe(go)

    def open_example(self, game: str, *, guided: bool = False) -> None:
        def go() -> None:
            self._open(files_for(game).example)
            if guided and self._window.view.guide:
                self._window.view.guide.start()

        self.when_safe(go)

    def new_battle(self, game: str) -> None:
        from recordsheet.files.library.club_rules import new_battle

        rules = files_for(game).game
        self.begin(History(rules, new_battle(rules)), f"{rules.title} battle")

    def begin(self, history: History, title: str) -> None:
        def go() -> None:
            self._window.show_battle(OpenBattle(history, title))
            if history.battle.units:
                self._window.view.opened.save()
            else:
                self._window.view.story.say(
                    "A new battle, with no units yet.", {"Add units…": self._window.tools.add_units}
                )

        self.when_safe(go)

    def ask_to_open(self) -> None:
        ask_to_open(
            self._window, "Open", "Battles, scripts and designs (*.battle *.toml)", lambda path: self.open(str(path))
        )

    def save(self) -> None:
        view = self._window.view
        view.opened.save()
        if not view.opened.trouble and view.trouble.isHidden():
            view.notice.say(
                f"Every entry is saved as it happens, in {view.opened.path}.", {"Save as…": self.ask_to_save}
            )

    def ask_to_save(self) -> None:
        opened = self._window.view.opened
        name = f"{file_name(opened.title)}.battle"
        ask_to_save(
            self._window, "Save the battle as", "Battles (*.battle)", name, self._window.guarded(opened.save_as)
        )

    def when_safe(self, leave: Callable[[], object]) -> None:
        if self.may_leave(leave):
            leave()

    def may_leave(self, leave: Callable[[], object]) -> bool:
        """Whether this battle is saved. If it is not, leaving is offered as a second, deliberate step."""
        view = self._window.view
        view.sheet.settle()
        view.opened.check_file()
        if not view.opened.trouble or view.opened is self._abandoned:
            self._abandoned = None
            return True

        def abandon() -> None:
            self._abandoned = view.opened
            leave()

        offers = {"Save elsewhere…": self.ask_to_save, "Leave without saving": abandon}
        view.trouble.say(
            f"This battle's latest entries are not saved, and leaving now would lose them. {view.opened.trouble}",
            offers | {"Try again": view.opened.save},
            trouble=True,
            closes=False,
        )
        return False

    def _open(self, name: str, *, remember: bool = True) -> None:
        found = identify(name, self._window.library)
        if isinstance(found, Path):
            if not self._window.is_showing(found):
                self._window.show_battle(OpenBattle.from_file(found))
        elif isinstance(found, DesignFile):
            if self._window.centralWidget() is None:
                self._resume()
            self._window.workshop.design(found.files.game.key, found.design, found.path)
            remember = False
        else:
            self._window.show_battle(OpenBattle(History(found.files.game, found.start), found.title), found)
            self._offer_steps(found)
            if not found.steps and len(found.start.sides()) < 2:
                self._window.workshop.show_force_panel()
        if remember:
            whole = str(Path(name).resolve()) if Path(name).is_file() else name
            settings.remember("last", whole)
            if Path(name).is_file():
                settings.add_recent(whole)
        if not isinstance(found, Path) and found.notices:
            self._window.view.tell(" ".join(found.notices))

    def _offer_steps(self, script: Script) -> None:
        view = self._window.view
        if view.guide is not None:
            text = script.say or f"{script.title} is set up. It has {counted(len(script.steps), 'step')}."
            view.story.say(text, {"Step through it": view.guide.start, "Play all steps": view.guide.play_rest})

    def _welcome(self) -> None:
        view = self._window.view
        assert view.guide is not None
        offers: dict[str, Callable[[], object]] = {"Step through it": view.guide.start}
        offers |= {f"{title_of(game)} example": partial(self.open_example, game) for game in game_keys()[1:]}
        offers |= {"New battle": partial(self.new_battle, DEFAULT_GAME), "Open…": self.ask_to_open}
        view.story.say("Welcome. This is Shellshock's example combat, ready to play: pick a shot on the right.", offers)

    def _ways_on(self, refusal: Refusal, name: str) -> dict[str, Callable[[], object]]:
        title = Path(name).stem
        if isinstance(refusal, Damaged) and refusal.rescued is not None:
            return {"Open what can be read": partial(self.begin, refusal.rescued, f"{title} rescued")}
        if isinstance(refusal, OpenElsewhere):
            return {"Open a copy": self._window.guarded(lambda: self.begin(read_battle(Path(name)), f"{title} copy"))}
        return {}

    def _report(self, refusal: Refusal, name: str) -> None:
        self._window.view.notice.say(str(refusal), self._ways_on(refusal, name), trouble=True)
