"""Gathers all that a desk shows as one text, to be searched for secrets."""

import msgspec
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit

from recordsheet.engine.reports.posting import story_as_text, summary_as_markdown


def as_text(shown):
    return msgspec.json.encode(shown, enc_hook=str).decode()


def log_of(desk):
    return [desk.overview().log_line(position) for position in range(len(desk.live.history))]


def everything_at(desk):
    """Give the view in every form, the log, every past entry, and the story, as one text."""
    history, shown = desk.live.history, [desk.view(), log_of(desk)]
    was = desk.view().form
    for advisor in desk.live.game_play.advisors:
        desk.show_form(advisor.id)
        shown.append(desk.view())
    for position in range(len(history)):
        desk.panel.look_back(position)
        shown.append(desk.view())
    desk.show_form(was)
    shown.append(story_as_text(history, "", markdown=False, viewer=desk.viewer))
    shown.append(summary_as_markdown(history, "", desk.viewer))
    return as_text(shown)


def words_in(widget):
    found = (each for kind in (QLabel, QLineEdit, QAbstractButton) for each in widget.findChildren(kind))
    texts = [each.text() for each in found if each.isVisible()]
    return " ".join(texts + [box.itemText(at) for box in widget.findChildren(QComboBox) for at in range(box.count())])


def roster(player):
    return [unit.name for side in player.view.view.sides for unit in side.units]
