"""Where an Ultracombat battle and each of its elements stand, in a few words."""

from recordsheet.engine.history import History
from recordsheet.games.ultracombat.play.fire import FireAdvisor
from recordsheet.games.ultracombat.play.orders import OrderAdvisor
from recordsheet.games.ultracombat.play.pick import PickAdvisor
from recordsheet.games.ultracombat.play.spot import SpotAdvisor
from recordsheet.games.ultracombat.rules.activation import Done, EndPhase, what_next
from recordsheet.games.ultracombat.rules.battle import Battle, moment
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.morale import morale_modifier
from recordsheet.play.games import Chip, Glance, Stage
from recordsheet.text.words import initials, signed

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


def _condition(battle: Battle, element: Element) -> str:
    if element.vehicle is None:
        words = [f"{len(element.standing)} of {len(element.figures)} standing"]
    else:
        words = ["armor blank" if element.vehicle.armor is None else f"armor {element.vehicle.armor}"]
    if modifier := morale_modifier(element):
        words.append(f"morale {signed(modifier)}")
    words += [f"in {name}" for name in battle.names([element.aboard or 0])]
    return " · ".join(words)


def glance(battle: Battle, element: Element) -> Glance:
    condition, badge = _condition(battle, element), initials(element.name)
    if element.is_out:
        return Glance("×", element.state.capitalize(), 0, condition, out=True)
    if element.reserve:
        arrive = Chip("+", "bring it on", PickAdvisor.title, "arrive")
        return Glance(badge, "To arrive", 1, condition, chips=[arrive])
    is_active = element.id in battle.active
    may_act = is_active or not element.activity.activated
    turn = f"{element.ap_left} AP" if may_act else "Done"
    troubles = sorted({element.status, element.condition.status} - {"ready"})
    chips = [
        Chip("O", "give it an order", OrderAdvisor.title, "unit", ready=may_act),
        Chip("S", "it spots", SpotAdvisor.title, "unit", ready=may_act),
        Chip("F", "it fires", FireAdvisor.title, "unit", ready=may_act),
        Chip("T", "make it the target", FireAdvisor.title, "target"),
    ]
    status = " · ".join([f"{turn}, active" if is_active else turn, *troubles])
    return Glance(badge, status, element.strength, condition, chips=chips)
