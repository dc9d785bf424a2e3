"""All that the benchmark knows of the window, which it drives as a player would."""

import time

from player import Player
from PySide6.QtCore import QAbstractEventDispatcher, QEvent, QEventLoop, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from recordsheet.engine.dice.requests import Answers, Roll
from recordsheet.engine.dice.typed_dice import as_typed
from recordsheet.ui.widgets.background import Background


class Waiter:
    """This stands in for pytest-qt, of which a player needs only one method."""

    def waitUntil(self, ready):
        while not ready():
            QTest.qWait(5)


def player_at(name):
    player = Player(Waiter(), str(name))
    come_to_rest(backgrounds(player))
    return player


def backgrounds(player):
    return player.window.findChildren(Background)


def come_to_rest(work):
    """Run the event loop until nothing is left to lay out, paint or delete, and no odds are being worked out."""
    dispatcher, flags = QAbstractEventDispatcher.instance(), QEventLoop.ProcessEventsFlag
    while True:
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if dispatcher.processEvents(flags.AllEvents):
            continue
        if not any(one.busy for one in work):
            return
        dispatcher.processEvents(flags.WaitForMoreEvents)


def key_to_rest(player, *keys):
    """Give the processor's time and the clock's from a key until the whole window is at rest."""
    work = backgrounds(player)
    come_to_rest(work)
    receiver = player.window.focusWidget()
    processor, clock = time.process_time(), time.perf_counter()
    QTest.keyClick(receiver, *keys)
    come_to_rest(work)
    return time.process_time() - processor, time.perf_counter() - clock


def repaint(player):
    come_to_rest(backgrounds(player))  # So that nothing else is painted with it.
    canvas = player.sheet.canvas
    begun = time.process_time()
    canvas.repaint()
    return time.process_time() - begun


def last_die(player, attack, before_it=lambda: None):
    """Time the Enter on an attack's last roll, and then undo the attack."""
    live = player.live
    action = live.game.action(attack.action)
    replies = live.history.attempt(action, attack.answers).replies
    roll = next(reply.request for reply in reversed(replies) if isinstance(reply.request, Roll))
    player.view.desk.show_action(action, attack.answers.without(roll.keys(attack.answers)))
    player.settle()
    player.fill("Dice", as_typed(roll, attack.answers))
    before_it()
    count = len(live.history)
    taken = key_to_rest(player, Qt.Key.Key_Return)
    assert len(live.history) == count + 1 and not live.keeper.trouble
    live.undo()
    return taken


def tick(player, attack):
    """Time Ctrl+1 on this attack, which must add one barrel of the first weapon to it."""
    player.view.desk.show_action(attack, Answers())
    player.settle()
    taken = key_to_rest(player, Qt.Key.Key_1, Qt.KeyboardModifier.ControlModifier)
    assert len(player.form.advisor.action().weapons) == len(attack.weapons) + 1
    return taken


def show_odds(player):
    """Play the example through, and go back to an attack with its odds and their plot."""
    player.view.guide.play_rest()
    player.live.undo()
    player.live.undo()
    player.view.desk.show_action(player.live.game.action(player.history[9].action), Answers())
    come_to_rest(backgrounds(player))
    player.click("More odds")
    come_to_rest(backgrounds(player))
    assert player.sees("%")


def editor_of(player, text):
    """Open the game editor on this text, with the caret at the end of a line of rules."""
    player.menu("Library", "New game", "From a blank")
    editor = player.top
    editor.code.setPlainText(text)
    assert editor.code.find("far - unit.aim")
    editor.code.moveCursor(QTextCursor.MoveOperation.EndOfLine)
    return editor


def key_in_editor(editor):
    """Time a key that changes a rule: the processor and the clock until the sheet is painted, and the key alone."""
    editor.code.insertPlainText(" + ")
    come_to_rest([editor.reading])
    pages, processor, clock = editor.sheet.canvas.pages, time.process_time(), time.perf_counter()
    QTest.keyClick(editor.code, "1")
    typing = time.perf_counter() - clock
    come_to_rest([editor.reading])
    assert editor.sheet.canvas.pages is not pages and not editor.mistakes.count()
    return time.process_time() - processor, time.perf_counter() - clock, typing
