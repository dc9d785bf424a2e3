"""Tells an element's condition in words, the worst first."""

from recordsheet.engine.actions.results import Trouble
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.morale import morale_needed, will_test
from recordsheet.text.words import counted


def troubles(battle: Battle, element: Element) -> list[Trouble]:
    if element.is_out:
        return [Trouble(element.state.title())]
    now = element.condition
    found = [Trouble(state.title()) for state in (now.vehicle, now.status) if state != "ready"]
    if not element.withdrawn and will_test(element, battle.house_rules):
        found.append(Trouble(f"Tests at {morale_needed(element).face}"))
    if element.casualties:
        found.append(Trouble(f"{element.casualties} of {len(element.figures)} down"))
    if now.injured_crew:
        found.append(Trouble("Injured crew"))
    if now.suppression:
        found.append(Trouble(f"{now.suppression} suppression", "warning"))
    if now.morale_markers:
        found.append(Trouble(counted(now.morale_markers, "morale marker"), "warning"))
    if element.gone_to_ground:
        found.append(Trouble("Gone to ground", "plain"))
    found += [Trouble(f"In {name}", "plain") for name in battle.names([element.aboard or 0])]
    return found


def left_to_do(battle: Battle, element: Element) -> str:
    if element.withdrawn:
        return "Withdrawn"
    if element.reserve:
        return "To arrive"
    if element.masked:
        return "Active" if element.id in battle.active else "Done" if element.activity.activated else "Waits"
    if element.id in battle.active and element.ap_left:
        return f"Active, {element.ap_left} AP"
    if element.activity.interrupted and element.ap_left:
        return f"Interrupted, {element.ap_left} AP"
    if element.activity.activated:
        return "Done"
    if battle.loses_activation(element):
        return "Loses its turn"
    return "Goes next" if battle.leader_of(element).id in battle.picked else f"Waits, {element.ap_left} AP"
