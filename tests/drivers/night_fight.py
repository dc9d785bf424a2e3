"""Each game's example with the table's own rules, and the keys of one shot in it."""

from recordsheet.engine.actions.table_rules import SetModifier
from recordsheet.engine.state.table_rules import TableModifier

SHOTS = {"example-combat": "pb\tm2\t\t23\n22\n", "pisky": "nco\ts22\n19\n"}
"""Each misses."""


def keys_for_a_shot(player, example, *, at_night):
    """Count the keys and clicks of a shot, with or without a standing modifier."""
    if at_night:
        value = 1 if player.live.game.plus_makes == "harder" else -1
        player.live.play(SetModifier(name="Night", modifier=TableModifier(name="Night", value=value, always=True)))
    entries, before = len(player.history), player.keystrokes + player.clicks
    player.press("Ctrl+F")
    player.type(SHOTS[example])
    assert len(player.history) == entries + 1
    assert any("Night" in str(line) for line in player.history[-1].working) == at_night
    return player.keystrokes + player.clicks - before
