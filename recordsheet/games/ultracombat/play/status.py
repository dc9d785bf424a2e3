"""Where an Ultracombat battle and each of its elements stand, in a few words."""

from recordsheet.engine.history import History
from recordsheet.games.ultracombat.play.fire import FireAdvisor
from recordsheet.games.ultracombat.play.orders import OrderAdvisor
from recordsheet.games.ultracombat.play.pick import PickAdvisor
from recordsheet.games.ultracombat.play.spot import SpotAdvisor
from recordsheet.games.ultracombat.rules.activation import Done, EndPhase, what_next
from recordsheet.games.ultracombat.rules.battle import Battle, moment
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.troubles import left_to_do, troubles
from recordsheet.play.games import Glance, Stage
from recordsheet.text.words import initials

_PICK, _ACTIVATION = 1, 2


def stage(battle: Battle) -> Stage:
    title, prompt = str(moment(battle)), what_next(battle)
    if battle.mid_activation:
        return Stage(title, _ACTIVATION, prompt, "End activation", Done())
    if battle.to_activate():
        return Stage(title, _PICK, prompt, "Make the picks", None)
    return Stage(title, _PICK, prompt, "End phase", EndPhase())


def likeliest_form(history: History[Battle]) -> str:
    battle = history.battle
    able = [element for element in battle.acting() if element.ap_left]
    if not able:
        is_the_start = battle.phase == 1 and not battle.active
        return PickAdvisor.title if battle.tracked or is_the_start else FireAdvisor.title
    last = history[-1].action.get("unit") if len(history) else None
    element = min(able, key=lambda element: element.id != last)
    if element.rank:
        return OrderAdvisor.title
    in_sight = any(battle.units[key].in_play for key in element.spotted if key in battle.units)
    return FireAdvisor.title if in_sight or not battle.follows_sightings else SpotAdvisor.title


def glance(battle: Battle, element: Element) -> Glance:
    if element.is_out:
        return Glance("×", troubles(battle, element)[0].text, out=True)
    return Glance(
        initials(element.name), left_to_do(battle, element), troubles(battle, element), waiting=element.reserve
    )
