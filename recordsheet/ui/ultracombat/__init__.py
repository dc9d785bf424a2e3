"""Ultracombat in the window."""

from recordsheet.ui.games import GameCommand, GameScreen
from recordsheet.ui.ultracombat import status
from recordsheet.ui.ultracombat.fire_form import FireForm
from recordsheet.ui.ultracombat.order_form import OrderForm
from recordsheet.ui.ultracombat.phase_forms import CardForm, PickForm
from recordsheet.ui.ultracombat.spot_form import SpotForm
from recordsheet.ultracombat.activation import EndPhase
from recordsheet.ultracombat.sides import Arrive, Concede, with_company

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
