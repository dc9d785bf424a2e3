"""Keeps which sides are ready for a step that they take together, such as the end of a turn."""

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.objectives import CallTime
from recordsheet.engine.log.history import History
from recordsheet.engine.log.pending import Ready
from recordsheet.engine.state.record import plain
from recordsheet.play.games import GamePlay


def step_of(history: History, play: GamePlay) -> str:
    """Name the step of play, such as one phase or one activation."""
    stage = play.stage(history.battle)
    return f"{stage.title} {stage.phase} {stage.step}"


class Readiness:
    """Being ready holds nobody up. It lasts until the step ends, or the side takes it back or plays on."""

    def __init__(self, history: History, play: GamePlay) -> None:
        self._history, self._play = history, play

    def is_needed_for(self, action: Action) -> bool:
        return isinstance(action, self._play.ends_turn) or any(action == phase.action for phase in self._play.phases)

    def actions(self) -> list[Action]:
        """List the steps that some side is ready for."""
        return list(dict.fromkeys(self._history.game.action(each.action) for each in self._history.bookmark.ready))

    def sides_ready_for(self, action: Action) -> dict[str, str]:
        """Give each such side, with whoever spoke for it."""
        return {each.side: each.by for each in self._history.bookmark.ready if each.action == plain(action)}

    def awaited(self, action: Action) -> list[str]:
        """List the sides that have yet to say so. While two others fight on, nobody waits for a side that is out."""
        battle, ready = self._history.battle, self.sides_ready_for(action)
        standing = battle.standing_sides()
        return [side for side in battle.sides() if side not in ready and (side in standing or len(standing) < 2)]

    def add(self, side: str, by: str, action: Action) -> None:
        self.withdraw(side, action)
        self._history.bookmark.ready.append(Ready(side=side, by=by, action=plain(action), step=self._step(action)))

    def withdraw(self, side: str, action: Action | None = None) -> None:
        """Take back a side's word on this step, or with None on every step."""
        bookmark = self._history.bookmark
        bookmark.ready = [
            each for each in bookmark.ready if each.side != side or (action and each.action != plain(action))
        ]

    def take(self, action: Action) -> dict[str, str]:
        """Use up the sides' words on a step that has now begun, and give them."""
        ready = self.sides_ready_for(action)
        for side in ready:
            self.withdraw(side)
        return ready

    def drop_stale(self) -> None:
        bookmark, game = self._history.bookmark, self._history.game
        bookmark.ready = [each for each in bookmark.ready if each.step == self._step(game.action(each.action))]

    def _step(self, action: Action) -> str:
        """A side that calls time means the battle as it stands, so any further entry lets it think again."""
        if isinstance(action, CallTime) or self._history.battle.is_over:
            return f"revision {self._history.bookmark.cursor}"
        return step_of(self._history, self._play)
