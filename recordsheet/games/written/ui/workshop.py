"""What the window does with game files. The editor is slow to load, so it waits until it is opened."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from recordsheet.engine.actions.procedure import app_dice
from recordsheet.engine.log.worded import LogReader
from recordsheet.files.battle.keeper import Keeper
from recordsheet.files.disk import files_in
from recordsheet.files.earlier import kept_notice
from recordsheet.files.text import read_text
from recordsheet.games.written.files import shelf
from recordsheet.games.written.files.drafts import GameDraft, Typed, abandoned_drafts
from recordsheet.games.written.files.updating import bringing_up_to_date
from recordsheet.games.written.rules.language.mistakes import Mistakes
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal, at
from recordsheet.text.words import counted, fold, quoted
from recordsheet.ui.host import Host
from recordsheet.ui.shell.game_files import Choices
from recordsheet.ui.widgets.banner import Offers
from recordsheet.ui.widgets.dialogs import ask_to_open, present


class GameWorkshop:
    def __init__(self, host: Host, new_battle: Callable[[str], object], open_sheets: Callable[[Path], object]) -> None:
        self._host, self._new_battle, self._open_sheets = host, new_battle, open_sheets
        self._offered: tuple[LiveBattle, str] | None = None

    def games(self, take: Callable[[str], object]) -> Choices:
        """List the library's games, each with a command that hands its key to `take`."""

        def read(path: Path) -> None:
            try:
                key = shelf.key_of_file(path)
            except Refusal:
                self._edit(path, "This game cannot be played until its mistakes are mended.")
            else:
                take(key)

        return sorted(
            ((shelf.title_at(path), partial(read, path)) for path in shelf.library_games().values()), key=_title
        )

    def starts(self) -> Choices:
        ours: Choices = [(f"From {shelf.title_at(path)}", partial(self._copy, path)) for path in shelf.our_games()]
        ask = partial(
            ask_to_open,
            self._host,
            "A spreadsheet of units",
            "Tables (*.xlsx *.csv *.tsv *.txt)",
            self._host.telling_refusals(self._from_table),
        )
        return [("From a blank", self._blank), ("From a spreadsheet of units…", ask), *ours]

    def own_games(self) -> Choices:
        paths = files_in(shelf.own_folder(), ".toml")
        return sorted(((shelf.title_at(path), partial(self._edit, path)) for path in paths), key=_title)

    def _blank(self) -> None:
        from recordsheet.games.written.files.starting import BLANK

        self._open(Typed(BLANK))

    def _copy(self, path: Path) -> None:
        from recordsheet.games.written.files.starting import copy_of

        self._open(Typed(copy_of(path)))

    def _from_table(self, path: Path) -> None:
        from recordsheet.games.written.files.starting import from_spreadsheet

        text, notices = from_spreadsheet(path)
        self._open(Typed(text), " ".join(notices), GameDraft())

    def _edit(self, path: Path, notice: str = "") -> None:
        with at(str(path)):
            source = read_text(path)
        is_own = path.parent == shelf.own_folder()
        self._open(Typed(source.text, str(path) if is_own else ""), " ".join([notice, *source.notices]).strip())

    def _open(self, typed: Typed, notice: str = "", draft: GameDraft | None = None) -> None:
        from recordsheet.games.written.ui.editor import GameEditor

        editor = GameEditor(self._host, typed, draft)
        editor.saved.connect(self._announce)
        if notice:
            editor.banner.say(notice)
        present(editor)

    def add(self, path: Path, encoding: str | None) -> None:
        """Put a game file in the library. One with mistakes opens in the editor, which shows them."""
        with at(str(path)):
            source = read_text(path, encoding)
        text, title = source.text, shelf.title_in(source.text)
        try:
            shelf.key_of_text(text)
        except Mistakes:
            self._edit(path, f"{path.name} has mistakes. Mend them, and then save it to your library.")
            return

        def save(replacing: Path | None) -> None:
            saved, copy = shelf.save_game(text, replacing)
            self._announce(saved, " ".join([kept_notice(saved, copy), *source.notices]))

        if (namesake := shelf.own_namesake(title)) is None:
            save(None)
        elif read_text(namesake).text == text:
            self._announce(namesake)
        else:
            offers = {"Replace it": self._host.telling_refusals(partial(save, namesake))}
            self._host.notice.say(f"Your library has another version of {title}.", offers)

    def _announce(self, path: Path, more: str = "") -> None:
        self._host.library.read_again()
        safely = self._host.telling_refusals
        offers = {
            "New battle": safely(lambda: self._new_battle(shelf.key_of_file(path))),
            "Open its sheets": safely(lambda: self._open_sheets(path)),
            "Edit it": safely(partial(self._edit, path)),
        }
        self._host.notice.say(f"{shelf.title_at(path)} is in your library. {more}".strip(), offers)
        if self._host.live.game.key in shelf.GAMES:
            self.offer_update()

    def offer_draft(self) -> None:
        """Offer a game that was being typed when the program was cut off."""
        for draft, typed in abandoned_drafts():
            settle = self._host.telling_refusals(self._settle_draft)
            game = f"The game {quoted(title)}" if (title := shelf.title_in(typed.text)) else "A game"
            self._host.notice.say(
                f"{game} was left open, with changes that are not in your library.",
                {"Go on with it": partial(settle, draft, keep=True), "Discard it": partial(settle, draft, keep=False)},
            )
            return

    def _settle_draft(self, draft: GameDraft, *, keep: bool) -> None:
        self._host.notice.hide()
        typed = draft.read()
        if keep:
            self._open(typed, draft=draft)
        else:
            draft.discard()

    def offer_update(self) -> None:
        """Offer, once for each version, to bring the open battle up to date with its game file."""
        live = self._host.live
        if (key := shelf.other_version(live.game.key)) and self._offered != (live, key):
            self._offered = live, key
            offers: Offers = {"Bring it up to date": self._host.telling_refusals(partial(self._update, key))}
            text = f"The game file of {live.game.title} differs from this battle's own copy, by which it is played."
            self._host.notice.say(text, offers)

    def _update(self, key: str, *, rolling: bool = False) -> None:
        host, old = self._host, self._host.live
        host.view.sheet.settle()
        old.check_file()
        if old.keeper.trouble:
            raise Refusal(f"save this battle first. {old.keeper.trouble}")
        self._offered = None  # After a refusal, it is offered again.
        correction = bringing_up_to_date(old.history, key)
        if correction.work_out(app_dice(old.rng) if rolling else None) is not None:
            offers = {"Let the app roll": host.telling_refusals(partial(self._update, key, rolling=True))}
            text = f"By the new rules, entry {len(correction.done) + 1} needs dice or a choice that it does not have."
            host.notice.say(f"{text} You can correct what the app gives it afterwards.", offers)
            return
        correction.commit()
        live = LiveBattle(Keeper(correction.history, old.keeper.title), old.rng)
        live.is_force = old.is_force
        if (path := old.keeper.path) is not None:
            old.keeper.hand_over()
            try:
                live.save_as(path)
            except Refusal:
                host.show_battle(LiveBattle.open(path, old.rng))
                raise
        host.show_battle(live)
        lapsed = sum(entry.lapsed for entry in correction.done)
        told = LogReader(live.battle).text(live.history[-1])
        host.tell(
            f"{told} {counted(lapsed, 'entry no longer applies', 'entries no longer apply')}." if lapsed else told
        )


def _title(choice: tuple[str, object]) -> str:
    return fold(choice[0])
