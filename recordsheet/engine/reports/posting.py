"""Writes a report's first page, and its story, as text for a forum."""

import re

from recordsheet.engine.log.history import History
from recordsheet.engine.reports.report import report_on
from recordsheet.engine.reports.story import dice_of, story_of
from recordsheet.engine.state.viewer import EVERYTHING, Viewer
from recordsheet.text.words import counted

_MOST_LISTED = 20
"""A post stays short by naming only so many units of each side."""


def _literal(text: str) -> str:
    """Keep a player's words from being read as Markdown."""
    return re.sub(r"([\\`*_\[\]<>#|~&!]|^[-+=]|(?<=\d)[.)](?= ))", r"\\\1", " ".join(text.split()))


def summary_as_markdown(history: History, title: str, viewer: Viewer = EVERYTHING) -> str:
    report = report_on(history, viewer)
    lines = [f"# {_literal(title)}", "", f"{_literal(history.game.title)}, {report.length}.", ""]
    lines.append(f"**{_literal(report.result)}**")
    lines += ["", *(f"- {_literal(line)}" for line in report.score[:_MOST_LISTED])]
    for force in report.forces:
        lines += ["", f"## {_literal(force.heading)}: {force.left}", ""]
        lines += [f"- {_literal(fate.name)}: {_literal(fate.text)}" for fate in force.fates[:_MOST_LISTED]]
        if rest := force.fates[_MOST_LISTED:]:
            lines.append(f"- And {counted(len(rest), 'more unit')}")
    if report.objectives:
        lines += ["", "## Objectives", "", *(f"- {_literal(line)}" for line in report.objectives)]
    if report.moments:
        lines += ["", "## The moments that mattered", ""]
        for place, moment in enumerate(report.moments, 1):
            told = _literal(f"{moment.entry.text} {dice_of(moment.entry)}")
            lines.append(f"{place}. **{moment.occasion}.** {told}")
    if report.luck:
        lines += ["", "## Luck", ""]
        lines += [f"- {_literal(side)}: {luck.in_words}." for side, luck in report.luck.items()]
    return "\n".join([*lines, ""])


def story_as_text(history: History, title: str, *, markdown: bool, viewer: Viewer = EVERYTHING) -> str:
    plain = _literal if markdown else str
    title_mark, turn_mark, bullet = ("# ", "## ", "- ") if markdown else ("", "", "")
    lines = [title_mark + plain(title)]
    for turn, entries in story_of(history, viewer):
        lines += ["", turn_mark + turn]
        if markdown:
            lines.append("")
        lines += [bullet + plain(entry.text) for entry in entries]
    return "\n".join([*lines, ""])
