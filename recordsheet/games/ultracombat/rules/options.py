"""Ultracombat's house rules and our assumptions, in the words that players read."""

from recordsheet.engine.state.house_rules import BY_RULING, BY_TYPING, HIDE_ODDS, ONLY_A_WARNING, Assumption, HouseRule

HOUSE_RULES = (
    HouseRule("save_first", "Save before the status roll", "Body armor tries to save every hit, before any status."),
    HouseRule(
        "first_attack_one_ap", "First attack costs 1 AP", "Whatever it fires. Aim and later attacks cost as usual."
    ),
    HouseRule("twenty_only_on_miss", "A 20 costs AP only on a miss", "In a volley, any hit cancels the loss of AP."),
    HouseRule(
        "swap_spotting_bonuses", "Swap two spotting bonuses", "+6 for each extra AP, and +4 for suppression fire."
    ),
    HouseRule(
        "pinned_tests_at_once", "Pinned elements test at once", "One pinned in this phase may test, and then act."
    ),
    HouseRule("hesitant_tests", "Hesitant elements test morale", "They stay hesitant until they pass."),
    HouseRule(
        "moving_after_unloading", "Unloading is no halt", "A vehicle that sets passengers down still counts as moving."
    ),
    HIDE_ODDS,
)

_UNTICK = "Tick or untick it before you roll."

ASSUMPTIONS = (
    Assumption("Elements", "Every figure with a dotted line under it is our guess.", BY_TYPING),
    Assumption(
        "Elements", "Each step down in quality takes 2 off every skill. Melee and Morale match Firearms.", BY_TYPING
    ),
    Assumption("Elements", "A leader has 3 AP whatever his quality.", BY_TYPING),
    Assumption("Elements", "Every element on foot has hand grenades, which throw 2 dice.", BY_TYPING),
    Assumption("Elements", "An officer commands his whole side, and an NCO his squad and team.", ONLY_A_WARNING),
    Assumption("Elements", "Splitting into buddy pairs costs no AP.", BY_TYPING),
    Assumption("Elements", "Each buddy pair keeps its fireteam's status, markers, sightings and AP left.", BY_TYPING),
    Assumption("Activation", "A 20 costs the remaining AP in every test, and not only in spotting.", BY_TYPING),
    Assumption("Activation", "After a 20, an element may not spend AP that it is given in that phase.", BY_TYPING),
    Assumption("Activation", "A passed morale test clears the markers, Hesitant and Pinned.", BY_TYPING),
    Assumption(
        "Activation",
        "Otherwise Hesitant lasts to the end of the element's next activation.",
        "Turn on Hesitant elements test morale, or type over its status.",
    ),
    Assumption("Activation", "Hesitant takes 4 off Spot, Firearms and Melee, but not off Morale.", BY_RULING),
    Assumption("Activation", "A failed morale test pins the element and ends its activation.", BY_TYPING),
    Assumption(
        "Activation", "The app asks about surrender when an element fails its test.", "Use the Surrender order."
    ),
    Assumption("Activation", "When a team's leader is out of action, its elements activate alone.", BY_TYPING),
    Assumption("Activation", "Embarking costs 1 AP, and a passenger may spend his AP to move his vehicle.", BY_TYPING),
    Assumption("Activation", "Every vehicle moves 12 inches for 1 AP, as an APC does.", "Measure it your own way."),
    Assumption("Activation", "An element stays gone to ground until it moves or embarks.", "Untick it on its card."),
    Assumption("Spotting", "A passenger counts as moving when his vehicle does.", _UNTICK),
    Assumption("Spotting", "An element counts as moving until it next activates or goes to ground.", _UNTICK),
    Assumption("Spotting", "A vehicle that sets passengers down has stopped moving.", "Turn on Unloading is no halt."),
    Assumption("Spotting", "Suppression fire gives an element away until it next activates.", _UNTICK),
    Assumption("Spotting", "A 1 gives back the extra AP too.", BY_TYPING),
    Assumption("Spotting", "A sighting lasts until the players clear it.", "Use the Clear sighting order."),
    Assumption("Spotting", "Suppression fire is +6 and an extra AP is +4.", "Turn on Swap two spotting bonuses."),
    Assumption("Firing", "A 20 in a volley costs the AP, and the other dice still count.", "See House rules."),
    Assumption("Firing", "A figure with two weapons may fire both, unless one is a UGL.", "Untick one."),
    Assumption("Firing", "LMGs, HMGs, mortars and the Stryker's 30mm are suppression weapons.", BY_TYPING),
    Assumption("Firing", "An HMG and the 30mm throw 3 dice, and an AT4, a Javelin and a mortar 1.", BY_TYPING),
    Assumption("Firing", "An AT4 and a Javelin have penetration 20. The 30mm has 6, and costs 2 AP.", BY_TYPING),
    Assumption("Firing", "It is a second hand grenade that costs 4 AP, and not a second shot of a UGL.", BY_TYPING),
    Assumption("Firing", "Each suppression weapon in a volley gives a marker of its own.", BY_TYPING),
    Assumption("Firing", "A vehicle takes suppression markers from fire, as infantry do.", BY_TYPING),
    Assumption("Firing", "Melee costs 1 AP, throws a die for each figure, and counts as an attack.", BY_TYPING),
    Assumption("Vehicles", "Passengers get out of a vehicle that surrenders.", "Use the Surrender order on them."),
    Assumption("Vehicles", "Only a weapon with a penetration value can harm a vehicle.", BY_TYPING),
    Assumption("Vehicles", "There is no save where penetration beats armor by 5 or more.", BY_RULING),
    Assumption("Vehicles", "Otherwise it saves on 10 + armor − penetration or less.", BY_RULING),
    Assumption("Vehicles", "A hit rolled as a 1 is an ordinary hit.", BY_RULING),
)
