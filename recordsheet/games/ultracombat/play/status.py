"""Where an Ultracombat battle and each of its elements stand, in a few words."""

from recordsheet.engine.actions.action import Action
from recordsheet.engine.log.history import History
from recordsheet.games.ultracombat.play.cards import CardAdvisor, has_cards_to_draw
from recordsheet.games.ultracombat.play.fire import FireAdvisor
from recordsheet.games.ultracombat.play.memory import this_activation
from recordsheet.games.ultracombat.play.orders import OrderAdvisor
from recordsheet.games.ultracombat.play.pick import PickAdvisor
from recordsheet.games.ultracombat.play.spot import SpotAdvisor
from recordsheet.games.ultracombat.rules.activation import Done, EndPhase, what_next
from recordsheet.games.ultracombat.rules.battle import Battle, moment
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.fire_limits import free_targets
from recordsheet.games.ultracombat.rules.orders import Order, Orders
from recordsheet.games.ultracombat.rules.troubles import left_to_do, troubles
from recordsheet.play.desks.badges import initials_of
from recordsheet.play.games import WITHDRAWN, Stage, UnitSummary

_PICK, _ACTIVATION = 1, 2


def _has_a_free_shot(battle: Battle) -> bool:
    return any(free_targets(battle, element) for element in battle.acting())


def stage(battle: Battle) -> Stage:
    title, prompt = str(moment(battle)), what_next(battle)
    active = [battle.units[key].public_name for key in battle.active if key in battle.units]
    step = f"{sum(element.activity.activated for element in battle.units.values())} {active}"
    if battle.mid_activation or _has_a_free_shot(battle):
        return Stage(title, _ACTIVATION, prompt, "End activation", Done(), step)
    if battle.to_activate():
        return Stage(title, _PICK, prompt, "Make the picks", None, step)
    return Stage(title, _PICK, prompt, "End phase", EndPhase(), step)


def waits_for(battle: Battle) -> list[str]:
    if battle.mid_activation or _has_a_free_shot(battle):
        return [element.side for element in battle.acting()]
    return [element.side for element in battle.to_activate()]


def sides_for(battle: Battle, action: Action) -> list[str] | None:
    """An activation is ended by the side that has it."""
    if isinstance(action, Done) and battle.acting():
        return [element.side for element in battle.acting()]
    return None


def likeliest_form(history: History[Battle]) -> str:
    battle = history.battle
    if has_cards_to_draw(history):
        return CardAdvisor.id
    if any(element.is_blip for element in battle.acting()):
        return OrderAdvisor.id  # Any choice would tell what it is.
    last = next(this_activation(history), None)
    # Orders come in runs, and the click that follows one must not land on another form.
    if isinstance(last, Order | Orders) and battle.acting():
        return OrderAdvisor.id
    able = [element for element in battle.acting() if element.ap_left]
    if not able:
        if _has_a_free_shot(battle):
            return FireAdvisor.id
        # The next pick waits to be asked for, since its button would be where Roll all has just been clicked.
        if battle.tracked and battle.acting() and last is not None:
            return OrderAdvisor.id
        is_the_start = not battle.active and (battle.phase == 1 or battle.scenario.turns > 0)
        return PickAdvisor.id if battle.tracked or is_the_start else FireAdvisor.id
    element = min(able, key=lambda element: last is None or element.id != last.unit)
    if element.rank:
        return OrderAdvisor.id
    in_sight = any(battle.units[key].in_play for key in element.spotted if key in battle.units)
    return FireAdvisor.id if in_sight or not battle.follows_sightings else SpotAdvisor.id


def unit_summary(battle: Battle, element: Element) -> UnitSummary:
    if element.is_out:
        return UnitSummary("×", troubles(battle, element)[0].text, out=True)
    if element.withdrawn:
        return WITHDRAWN
    return UnitSummary(
        initials_of(battle, element), left_to_do(battle, element), troubles(battle, element), waiting=element.reserve
    )
