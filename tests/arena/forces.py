"""Sets a shipped scenario up with the same force at both ends."""

from functools import cache

from simulate import script_of

from recordsheet.files.scripts.forces import joined

SCENARIOS = {
    "shellshock": ("cold-ford", "relay-raid"),
    "ultracombat": ("market-square", "pump-house"),
    "cloud-fleets": ("high-beacon",),
    "barrow-raiders": ("kings-barrow",),
    "marshals": ("four-ways",),
    "furnace-giants": ("coal-yard",),
}


def fixture(game, seed):
    """Give a seed's scenario, which of its two forces is used, and the end of the first player.

    Any eight seeds in a row play every one of these equally often.
    """
    names = SCENARIOS[game]
    return names[seed // 4 % len(names)], seed // 2 % 2, seed % 2


@cache
def mirrored(name, force, sizes=None):
    """Give a scenario's script, and its battle with one side's force at each end, repeated to fill any `sizes`."""
    script = script_of(name)
    start, battle = script.start, script.start.but(units={}, from_the_top=True)
    forces = {side: [unit for unit in start.units.values() if unit.side == side] for side in start.sides()}
    units = list(forces.values())[force]
    for side, size in zip(forces, sizes or [len(units)] * 2, strict=True):
        for done in range(0, size, len(units)):
            copy = [unit.on_hand() if sizes else unit for unit in units[: size - done]]
            battle = battle.with_units(joined(battle, copy, side))

    def counterpart(key):
        """The unit to destroy is the one at the same place in the new force."""
        target = start.unit(key)
        now = [unit.id for unit in battle.units.values() if unit.side == target.side]
        return now[forces[target.side].index(target) % len(now)]

    goals = tuple(goal.but(destroy=goal.destroy and counterpart(goal.destroy)) for goal in start.scenario.objectives)
    return script, battle.but(scenario=start.scenario.but(objectives=goals))
