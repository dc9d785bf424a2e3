"""Ultracombat as the engine sees it."""

from recordsheet.engine.actions import objectives
from recordsheet.engine.actions.odds import Forecaster
from recordsheet.engine.game import Game
from recordsheet.games.ultracombat.rules import activation, attack, campaign, options, orders, pairs, sides, spotting
from recordsheet.games.ultracombat.rules.aim import Attack, OffTableStrike
from recordsheet.games.ultracombat.rules.battle import Battle, moment
from recordsheet.games.ultracombat.rules.fields import element_fields, oddities
from recordsheet.games.ultracombat.rules.troubles import troubles


def _forecaster() -> Forecaster[Battle]:
    # The odds need numpy, which is slow to import.
    from recordsheet.games.ultracombat.rules.chances.best_shot import FORECASTER

    return FORECASTER


ULTRACOMBAT = Game(
    key="ultracombat",
    title="Ultracombat",
    rules=3,
    battle_type=Battle,
    attack=Attack,
    actions={
        objectives.CallTime: objectives.calling_time(activation.end_phase),
        Attack: attack.resolve,
        OffTableStrike: attack.strike,
        activation.Done: activation.done,
        activation.EndPhase: activation.end_phase,
        activation.MoraleTest: activation.morale_test,
        activation.Resume: activation.resume,
        activation.Pick: activation.pick,
        orders.Order: orders.carry_out,
        orders.Orders: orders.carry_out_each,
        pairs.SplitIntoPairs: pairs.split_into_pairs,
        sides.Concede: sides.concede,
        sides.UseCard: sides.use_card,
        spotting.Spot: spotting.try_to_spot,
    },
    plus_makes="easier",
    own_field=element_fields.field,
    after_edit=element_fields.after_edit,
    troubles=troubles,
    summary=element_fields.summary,
    oddities=oddities.oddities,
    between_battles=campaign.Campaigning(),
    has_cards=True,
    worth_name="models",
    moment=moment,
    forecaster=_forecaster,
    house_rules=options.HOUSE_RULES,
    assumptions=options.ASSUMPTIONS,
)
