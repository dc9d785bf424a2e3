"""What an organiser does in the window, for the tests of the campaign's home."""

from PySide6.QtWidgets import QAbstractItemView, QLabel

from recordsheet.engine.actions.edits import Edit
from recordsheet.engine.actions.objectives import CallTime
from recordsheet.engine.log.entries import REFEREE

NAMES = ("Ann", "Bob", "Cy", "Dee")


def campaign_of(player):
    return player.window.campaigns.organiser.live.campaign


def member(player, name):
    return next(each for each in campaign_of(player).players.values() if each.name == name)


def league(player, names=NAMES, game="Shellshock"):
    player.menu("Campaign", "New campaign…")
    player.choose("Game", game)
    player.type("Winter league\n")
    for place, name in enumerate(names):
        player.click("Add a player…")
        player.choose("Force", player.find("Force").itemText(1 + place % 2))
        player.type(f"{name}\n")
    return player


def cells(player, name):
    return [[str(cell) for cell in row.cells] for row in player.find(name, QAbstractItemView).rows]


def points(player):
    return {row[1]: int(row[-1]) for row in cells(player, "Standings")}


def show_force(player, name):
    players = player.find("Players")
    index = players.model().index([glance.name for glance in players.glances].index(name), 0)
    player.click(players.viewport(), players.visualRect(index).center())


def beat(live, side):
    """Wrecks a side's last unit, dents the first of each other side, and calls time."""
    for each in live.battle.sides():
        first, *_, last = [unit for unit in live.battle.units.values() if unit.side == each] * 2
        field, text = ("destroyed", "yes") if each == side else ("armor.front", "-20")
        live.play(Edit(unit=(last if each == side else first).id, field=field, text=text))
    call_time(live)


def call_time(live):
    """Ends the game, with the usual answer to each question."""
    with live.transaction(REFEREE):
        live.history.play(CallTime(), supply=lambda ask, answers: answers.given({ask.key: ask.default or 0}))


def fight(player, loser=-1):
    player.click("Next battle…")
    player.click("Play it here")
    beat(player.live, player.battle.sides()[loser])
    player.settle()
    player.click("Bring into the campaign")


def all_that_shows(player):
    widgets = [each for each in player.top.findChildren(QLabel) if each.isVisible()]
    shown = [label.text() for label in widgets]
    for view in player.top.findChildren(QAbstractItemView):
        if view.isVisible() and view.accessibleName():
            shown.append(repr(getattr(view, "glances", None) and [(g.force, g.funds, g.to_do) for g in view.glances]))
            shown += [str(row.cells) for row in getattr(view, "rows", ())]
    return shown
