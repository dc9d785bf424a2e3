"""Where an Ultracombat battle and each of its elements stand, in a few words."""

from recordsheet.engine.history import History
from recordsheet.games.ultracombat.rules.activation import Done, EndPhase, what_next
from recordsheet.games.ultracombat.rules.battle import Battle, moment
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.morale import morale_modifier
from recordsheet.games.ultracombat.ui.fire_form import FireForm
from recordsheet.games.ultracombat.ui.order_form import OrderForm
from recordsheet.games.ultracombat.ui.phase_forms import PickForm
from recordsheet.games.ultracombat.ui.spot_form import SpotForm
from recordsheet.text.words import initials, signed
from recordsheet.ui.form import Form
from recordsheet.ui.games import Card, Chip, Stage

_PICK, _ACTIVATION = 1, 2


def stage(battle: Battle) -> Stage:
    title, prompt = str(moment(battle)), what_next(battle)
    if battle.mid_activation:
        return Stage(title, _ACTIVATION, prompt, "End activation", Done())
    if battle.to_activate():
        return Stage(title, _PICK, prompt, "Make the picks", None)
    return Stage(title, _PICK, prompt, "End phase", EndPhase())


def form_for(history: History[Battle]) -> type[Form]:
    battle: Battle = history.battle
    last = history[-1].action.get("unit") if len(history) else None
    able = sorted((element for element in battle.acting() if element.ap_left), key=lambda element: element.id != last)
    if not able:
        return PickForm if battle.tracked or (battle.phase, battle.active) == (1, ()) else FireForm
    in_sight = any(battle.units[key].in_play for key in able[0].spotted if key in battle.units)
    return OrderForm if able[0].rank else FireForm if in_sight or not battle.follows_sightings else SpotForm


def _condition(battle: Battle, element: Element) -> str:
    if element.vehicle is None:
        words = [f"{len(element.standing)} of {len(element.figures)} standing"]
    else:
        words = ["armor blank" if element.vehicle.armor is None else f"armor {element.vehicle.armor}"]
    words += [f"morale {signed(morale_modifier(element))}"] if morale_modifier(element) else []
    return " · ".join([*words, *(f"in {name}" for name in battle.names([element.aboard or 0]))])


def card(battle: Battle, element: Element) -> Card:
    condition = _condition(battle, element)
    if element.is_out:
        return Card("×", element.state.capitalize(), 0, condition, out=True)
    if element.reserve:
        return Card(
            initials(element.name), "To arrive", 1, condition, chips=[Chip("+", "bring it on", PickForm, "arrive")]
        )
    is_active = element.id in battle.active
    may_act = is_active or not element.activity.activated
    troubles = {element.status, element.condition.status} - {"ready"}
    turn = f"{element.ap_left} AP, active" if is_active else f"{element.ap_left} AP" if may_act else "Done"
    chips = [
        Chip("O", "give it an order", OrderForm, "unit", ready=may_act),
        Chip("S", "it spots", SpotForm, "unit", ready=may_act),
        Chip("F", "it fires", FireForm, "unit", ready=may_act),
        Chip("T", "make it the target", FireForm, "target"),
    ]
    return Card(
        initials(element.name),
        " · ".join([turn, *sorted(troubles)]),
        element.strength,
        condition,
        chips=chips,
    )
