"""Two strips above the sheet: this turn's events, and the umpire's own view of a laptop that the sides share."""

from collections.abc import Callable, Sequence

from recordsheet.play.briefing import EventNews
from recordsheet.text.words import cut_short
from recordsheet.ui.widgets.banner import Banner
from recordsheet.ui.widgets.controls import Label, set_look

_MOST_LINES, _MOST_LETTERS = 4, 480


class Events(Banner):
    def __init__(self, read_all: Callable[[], object]) -> None:
        super().__init__("Events", Label(size=15, bold=True, wrap=True))
        self._read_all = read_all
        self._lines: Sequence[str] = ()

    def show_events(self, lines: Sequence[str]) -> None:
        """Once it is dismissed, it stays away until there are other events."""
        if lines == self._lines:
            return
        self._lines = lines
        if not lines:
            self.hide()
            self.label.clear()
            return
        first = lines[:_MOST_LINES]
        shown = [cut_short(line, _MOST_LETTERS // len(first)) for line in first]
        self.say("\n".join(shown), {} if shown == list(lines) else {"Read it all": self._read_all})
        set_look(self, "look", "trouble")  # The warm colour catches the eye.


class UmpiresView(Banner):
    def __init__(self, redraw: Callable[[], object], read_notes: Callable[[], object]) -> None:
        super().__init__("Umpire's view")
        self._redraw, self._read_notes = redraw, read_notes
        self.is_on = False

    def ask(self) -> None:
        if self.is_on:
            self.cover()
        else:
            offers = {"Show every secret": self._uncover}
            self.say("The umpire's view has every secret in it. The players should look away.", offers)

    def _uncover(self) -> None:
        self.is_on = True
        self._redraw()

    def cover(self) -> None:
        self.is_on = False
        self.hide()
        self.label.clear()
        self._redraw()

    def show_events(self, news: EventNews) -> None:
        if self.is_on:
            offers = {"Notes and timetable": self._read_notes, "Cover the secrets": self.cover}
            self.say(f"Umpire's view. {news.to_come or 'No event is still to come.'}", offers, closes=False)
