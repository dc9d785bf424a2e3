"""Shellshock's house rules and our assumptions, in the words that players read."""

from recordsheet.engine.state.house_rules import BY_RULING, BY_TYPING, HIDE_ODDS, ONLY_A_WARNING, Assumption, HouseRule

HOUSE_RULES = (
    HouseRule("phased_combat", "Phased Combat", "Losses take effect at once, and units may fire during Movement."),
    HouseRule("single_average_die", "One average die", "One die multiplies damage, shock and penetration alike."),
    HouseRule("average_die_faces", "Faces of the three average dice", "What the app rolls for red, white and blue."),
    HouseRule("single_die_faces", "Faces of the one average die", "What the app rolls when one die serves for all."),
    HouseRule("armor_overflow", "Armor overflow", "Damage that the armor cannot take becomes internal points."),
    HouseRule("cumulative_internal", "Cumulative internal points", "Points from all attacks add up towards the kill."),
    HouseRule("counted_ammo", "Counted ammunition", "Each shot takes a round from its bin, and a bin can run dry."),
    HouseRule("half_inch_scale", "Half-inch scale", "For a small table: each inch that you measure counts as two."),
    HIDE_ODDS,
)

ASSUMPTIONS = (
    Assumption("Sheets", "Every figure with a dotted line under it is our guess.", BY_TYPING),
    Assumption("Sheets", "A pilot below MSRP has his DVs and top speed halved, rounding down.", "Use the Modifier."),
    Assumption("Sheets", "The ECV of each crew skill is rounded half up.", "Adjust the design's ECV on the sheet."),
    Assumption("Sheets", "Any seat may fire a weapon that has no seat of its own.", "Type its seat on the whole page."),
    Assumption("Sheets", "Left and right share their figures, but each has its own armor left.", BY_TYPING),
    Assumption("Sheets", "A pod, a missile or a Mark is used once.", "Click its box on the sheet to ready it again."),
    Assumption("The turn", "A reserve that comes on after the draw takes the next chit's number.", BY_TYPING),
    Assumption("The turn", "Each crewman makes one attack a turn, and each weapon fires once.", ONLY_A_WARNING),
    Assumption("The turn", "A later attack in a turn meets the armor and cells that are left.", BY_TYPING),
    Assumption("Movement", "A unit brakes by no more than its acceleration.", ONLY_A_WARNING),
    Assumption("Movement", "Wheels, hovercraft and infantry pay for inclines as treads do.", "Leave Inclines blank."),
    Assumption("Movement", "Aircraft pay nothing extra for inclines.", "Count those inches as drift, which costs 2."),
    Assumption("Movement", "Drift counts as straight distance.", BY_TYPING),
    Assumption("Movement", "A unit starts the game having gone straight for its speed.", BY_TYPING),
    Assumption("To hit", "Melee reaches 1 inch.", ONLY_A_WARNING),
    Assumption("To hit", "Spread dice count for the rocket pods only.", BY_RULING),
    Assumption(
        "To hit",
        "A spotter gives up his own attack, and adds no modifier.",
        "Use the Modifier. A second attack only gets a warning.",
    ),
    Assumption(
        "To hit",
        "A lucky shot doubles D/S/P after spread and before defences.",
        "Overrule the percentage, and type the armor that is left.",
    ),
    Assumption("Defences", "Kreigs spent on the PAM pod are gone for the turn.", "Change the number of PAM shots."),
    Assumption("Defences", "Each PAM die, in order, tries for the first missile still flying.", "Reorder the dice."),
    Assumption("Damage", "The average dice read 1 2 2 3 3 3 4 4 4 5 5 6, or 2 3 3 4 4 5 for one.", "See House rules."),
    Assumption("Damage", "Damage beyond the armor becomes internal points.", "Turn off Armor overflow."),
    Assumption(
        "Damage",
        "With no Internal % row, each tenth of the kill points is 5%, up to 45%.",
        "Type your row on the sheet.",
    ),
    Assumption("Damage", "Each attack is looked up on its own.", "Turn on Cumulative internal points."),
    Assumption("Chart", "Each item in the span takes one hit per full 10%, and at least one.", BY_RULING),
    Assumption(
        "Chart",
        "An item that survives keeps its cells open, and its hit boxes are ticked.",
        "Click the cells to cross them off.",
    ),
    Assumption("Chart", "A titanium bathtub is a higher hit number on the crew.", BY_TYPING),
    Assumption("Chart", "The ammo bonus does not help against a fuel explosion.", BY_RULING),
    Assumption("Chart", "An aircraft that loses its last engine is destroyed.", BY_RULING),
    Assumption("Chart", "A ground unit with no fuel or no engine drops to speed 0.", BY_TYPING),
)
