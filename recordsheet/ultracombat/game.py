"""Ultracombat as the engine sees it."""

from recordsheet.engine import edits
from recordsheet.engine.game import Game
from recordsheet.ultracombat import activation, element_fields, fire, options, orders, sides, spotting
from recordsheet.ultracombat.aim import Attack
from recordsheet.ultracombat.battle import Battle, moment

ULTRACOMBAT = Game(
    key="ultracombat",
    title="Ultracombat",
    battle_type=Battle,
    procedures={
        **edits.PROCEDURES,
        Attack: fire.resolve,
        activation.Done: activation.done,
        activation.EndPhase: activation.end_phase,
        activation.Pick: activation.pick,
        orders.Order: orders.carry_out,
        sides.AddUnits: sides.add,
        sides.Arrive: sides.arrive,
        sides.Concede: sides.concede,
        sides.UseCard: sides.use_card,
        spotting.Spot: spotting.try_to_spot,
    },
    field=element_fields.field,
    after_edit=element_fields.after_edit,
    summary=element_fields.summary,
    moment=moment,
    house_rules=options.HOUSE_RULES,
    assumptions=options.ASSUMPTIONS,
)
