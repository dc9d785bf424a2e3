"""A button names its action and the step of play, so that it can never do what its player did not mean."""

import hashlib

import msgspec

from recordsheet.engine.actions.action import Action
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.owners import may_play
from recordsheet.text.errors import Refusal
from recordsheet.web.roles import Role

_MOST_REMEMBERED = 100


def name_for(*parts: object) -> str:
    return hashlib.blake2s(msgspec.json.encode(parts), digest_size=8).hexdigest()


def step_of(live: LiveBattle) -> str:
    stage = live.game_play.stage(live.battle)
    return f"{stage.title} {stage.phase} {stage.step}"


class Buttons:
    """These are the buttons that one phone has been shown. One still works after the view has moved on."""

    def __init__(self, live: LiveBattle, role: Role) -> None:
        self._live, self._role = live, role
        self._shown: dict[str, Action] = {}

    def may_play(self, action: Action) -> bool:
        live, role = self._live, self._role
        return role.kind == "referee" or (
            role.kind == "side" and may_play(live.game_play, live.battle, action, role.side)
        )

    def offer(self, action: Action) -> str:
        """Give the name of a button for this action, or nothing if it is not this role's to play."""
        if not self.may_play(action):
            return ""
        name = self._name(action)
        self._shown.pop(name, None)
        self._shown[name] = action
        if len(self._shown) > _MOST_REMEMBERED:
            del self._shown[next(iter(self._shown))]
        return name

    def pressed(self, name: str) -> Action:
        action = self._shown.get(name)
        if action is None or self._name(action) != name or not self.may_play(action):
            raise Refusal("play has moved on since that button was shown, so it has done nothing.")
        return action

    def _name(self, action: Action) -> str:
        """What the table does together belongs to one step. A unit's own action holds good for the whole turn."""
        live = self._live
        return name_for(action, step_of(live) if action.parties.table else live.game.moment(live.battle).number)
