"""Plays at a desk with no window. Run with a game's key, it plays that game's example through the forms."""

import sys
from random import Random

from recordsheet.engine.dice.requests import Roll
from recordsheet.engine.dice.typed_dice import as_typed
from recordsheet.engine.log.entries import REFEREE
from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.opening import identify
from recordsheet.files.scripts.playback import Playback
from recordsheet.play.desks.desk import Desk
from recordsheet.play.desks.roles import LAPTOP, Role
from recordsheet.play.session.live import LiveBattle

SPECTATOR = "spectator"


def desk_at(name, played=False, steps=0):
    script = identify(str(name), BUILT_IN)
    live = LiveBattle.of(script, Random(7))
    if played or steps:
        live.play_steps(script, 0, steps or len(script.steps))
    return Desk(live)


def desk_for(live, role):
    """A role is the referee, a spectator, or the name of a side."""
    return Desk(live, {REFEREE: LAPTOP, SPECTATOR: Role("spectator")}.get(role, Role("side", role)))


def give(desk, *typed):
    """Type each of these into the dice field, and press Enter."""
    for text in typed:
        with desk.rolling():
            if text:
                desk.dice.answer(desk.dice.prompt().ticket, text)
            else:
                desk.dice.enter()


def replay(desk, entry):
    """Put an entry's choices in its form, and type its dice one roll at a time."""
    action, count = desk.live.game.action(entry.action), len(desk.live.history)
    whole = desk.live.history.attempt(action, entry.answers)
    thrown = [
        key for reply in whole.replies if isinstance(reply.request, Roll) for key in reply.request.keys(entry.answers)
    ]
    form = desk.show_action(action, entry.answers.without(thrown))
    if form is None:
        desk.play(action)
        return
    form.changed()  # From here the action is the one that the form's own controls make.
    while len(desk.live.history) == count:
        give(desk, as_typed(form.request, entry.answers) if form.request else "")


if __name__ == "__main__":
    example = files_for(sys.argv[1]).example
    scripted, desk = Playback(identify(example, BUILT_IN)), desk_at(example)
    scripted.play_all()
    for entry in scripted.history:
        replay(desk, entry)
        desk.view()
    assert desk.live.battle == scripted.history.battle != scripted.history.start
    assert not any(module.startswith("PySide6") for module in sys.modules)
    print("It ends as the script does, and Qt was never imported.")
