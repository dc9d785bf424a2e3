"""Keeps track of the battle or force that is shown, and of the battle that waits while a force is built."""

from recordsheet.play.session.live import LiveBattle


class OpenBattles:
    def __init__(self) -> None:
        self.shown: LiveBattle | None = None
        self.waiting: LiveBattle | None = None
        """The battle that was left in order to build a force."""

    def __contains__(self, live: LiveBattle) -> bool:
        return live in (self.shown, self.waiting)

    def show(self, live: LiveBattle) -> None:
        """Switch to a battle or a force, and close the others. The battle that is left for a force stays open."""
        before = (self.shown, self.waiting)
        if not live.is_force or live is self.waiting:
            self.waiting = None
        elif self.waiting is None and live is not self.shown:
            self.waiting = self.shown
        self.shown = live
        for old in before:
            if old is not None and old not in self:
                old.close()

    def back_to_play(self) -> LiveBattle:
        """Give the battle to play on with. That is the waiting one, unless the force now has two sides."""
        assert self.shown is not None
        if self.waiting is not None and len(self.shown.battle.sides()) < 2:
            return self.waiting
        self.shown.is_force = False
        self.show(self.shown)
        return self.shown

    def close(self) -> None:
        for live in filter(None, (self.shown, self.waiting)):
            live.close()
