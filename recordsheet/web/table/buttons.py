"""A button's name stands for one action in one step of play, so that it can never do what its player did not mean."""

from recordsheet.engine.actions.action import Action
from recordsheet.engine.state.record import kind_of, plain
from recordsheet.play.desks.desk import Desk
from recordsheet.play.desks.questions import digest
from recordsheet.text.errors import Refusal
from recordsheet.web.table.aliases import Aliases

_MOST_REMEMBERED = 100


class Buttons:
    """The buttons that one phone has been shown. One still works after the view has moved on."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._shown: dict[str, tuple[Action, object]] = {}

    def offer(self, action: Action, shown: object, aliases: Aliases) -> str:
        """Name a button, or give nothing if its action is not this role's. `shown` is what the player reads of it."""
        if not self._desk.moves.may_play(action):
            return ""
        parties, period = action.parties, self._period(action)
        units = sorted(map(aliases.of, parties.concerned))
        name = digest(kind_of(type(action)), units, parties.side, shown, period)
        self._shown.pop(name, None)
        self._shown[name] = action, period
        if len(self._shown) > _MOST_REMEMBERED:
            del self._shown[next(iter(self._shown))]
        return name

    def pressed(self, name: str) -> Action:
        action, period = self._shown.get(name, (None, None))
        if action is None or period != self._period(action) or not self._desk.moves.may_play(action):
            raise Refusal("play has moved on since that button was shown, so it has done nothing.")
        return action

    def _period(self, action: Action) -> object:
        """What the table does together belongs to one step. A unit's own holds for the turn, until it is played."""
        live, overview = self._desk.live, self._desk.overview()
        if action.parties.table:
            return overview.step
        return live.game.moment(live.battle).number, overview.played_this_turn.count(plain(action))
