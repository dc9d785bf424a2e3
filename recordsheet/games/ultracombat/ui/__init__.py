"""Ultracombat in the window."""

from recordsheet.games.ultracombat.rules.activation import EndPhase
from recordsheet.games.ultracombat.rules.sides import Arrive, Concede, with_company
from recordsheet.games.ultracombat.ui import status
from recordsheet.games.ultracombat.ui.fire_form import FireForm
from recordsheet.games.ultracombat.ui.order_form import OrderForm
from recordsheet.games.ultracombat.ui.phase_forms import CardForm, PickForm
from recordsheet.games.ultracombat.ui.spot_form import SpotForm
from recordsheet.ui.games import GameCommand, GameScreen

SCREEN = GameScreen(
    forms=(CardForm, PickForm, OrderForm, SpotForm, FireForm),
    phases=(("Cards", CardForm), ("Pick", PickForm), ("Activation", OrderForm)),
    go_to_phase=lambda _: None,
    stage=status.stage,
    form_for=status.form_for,
    card=status.card,
    set_up={"quality": ("Quality", "as designed")},
    cost=lambda elements: sum(len(element.standing) for element in elements),
    cost_name="Figures",
    group="squad",
    commands=(
        GameCommand("Battle", "End the combat phase", "Ctrl+E", lambda *_: EndPhase()),
        GameCommand("Unit", "Bring it on, with its squad", "", lambda b, unit, _: Arrive(units=with_company(b, unit))),
        GameCommand("Unit", "Its side gives up", "", lambda _, unit, __: Concede(side=unit.side)),
    ),
)
