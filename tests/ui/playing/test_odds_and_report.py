import subprocess
import sys
import threading

import icepool
import pytest
from paper_checks import checked_pages
from PySide6.QtWidgets import QApplication
from reading import worded
from table import played

from recordsheet.engine.log.worded import LogReader
from recordsheet.engine.reports.report import report_on
from recordsheet.engine.reports.story import story_of
from recordsheet.files.games import files_for
from recordsheet.games import game_keys
from recordsheet.ui.dice import odds_panel

AT_230_INCHES = f"{float((2 @ icepool.d10.explode()).probability('>=', 8 + 19 - 3)):.0%}"


@pytest.fixture
def figures(qtbot):
    def once_worked_out(player):
        panel = player.panel.odds
        qtbot.waitUntil(lambda: not panel.working.busy and not panel.ranking.busy, timeout=60_000)
        player.settle()
        return [figure.text() for figure, _ in panel.figures if figure.isVisible()]

    return once_worked_out


def test_the_odds_follow_every_choice_and_shade_the_chart(player, figures):
    player.type("pb\tm2\t\t23")
    assert figures(player)[0] == "90%"
    player.click("More odds")
    player.click("Each item")
    player.click("Shade chart")
    assert player.sees("X Sabot bin") and len(player.view.sheet.canvas.shades) == 100
    player.type("0")
    assert not player.view.sheet.canvas.shades
    assert figures(player)[0] == AT_230_INCHES


def test_typing_goes_on_while_odds_are_worked_out_and_an_old_answer_is_never_shown(player, figures, qtbot, monkeypatch):
    started, release, work_out = threading.Event(), threading.Event(), odds_panel._work_out
    shown = []
    player.type("pb\tm2\t\t2")
    figures(player)
    player.panel.odds.shaded.connect(lambda: shown.append(player.panel.odds.figures[0][0].text()))
    monkeypatch.setattr(
        odds_panel, "_work_out", lambda *question: (started.set(), release.wait(30), work_out(*question))[2]
    )
    player.type("3")
    qtbot.waitUntil(started.is_set)
    player.type("0")
    assert (player.find("Range").text(), player.panel.odds.figures[0][0].text()) == ("230", "…")
    release.set()
    figures(player)
    assert shown == [AT_230_INCHES]


def test_a_blank_figure_is_named_and_a_battle_can_hide_the_odds(player, figures):
    player.edit("design.kill_points", "")
    player.press("Ctrl+F")
    player.type("pb\tm1\t\t23")
    assert figures(player) == [] and player.sees("The odds need Mason #1's kill points")
    player.menu("Battle", "House rules…")
    player.click("Hide the odds")
    player.click("Apply")
    player.type("1")
    figures(player)
    assert not player.panel.odds.isVisible()


@pytest.mark.parametrize(("example", "keys"), [("example-combat", "m1\tbu\t\t8"), ("pisky", "s22\thvy\t")])
def test_one_click_loads_the_best_shot(start, figures, example, keys):
    player = start(example)
    player.press("Ctrl+F")
    player.type(keys)
    figures(player)
    before = player.panel.odds.odds.kill
    player.click("More odds")
    player.click("Best shot")
    figures(player)
    player.click("Use shot 1")
    figures(player)
    assert player.panel.odds.odds.kill > before and not worded(player.form.draft).warnings


def test_a_match_up_plots_both_ways_beside_the_ecvs(player, qtbot):
    player.menu("Library", "Match-ups…")
    player.choose("The other", "Bison-GP")
    qtbot.waitUntil(lambda: not player.top.working.busy, timeout=60_000)
    assert player.sees("Mason (ECV 11,000) fires at Bison-GP (ECV 9,400)")
    assert [plot.accessibleName().count(":") for row in player.top.plots for plot in row] == [3, 3, 3, 1, 1, 1]
    player.click("Close")


def test_the_report_counts_the_example():
    report = report_on(played("example-combat").history)
    assert [(luck.got.attacks, luck.got.hits, luck.got.kills) for luck in report.luck.values()] == [
        (5, 3, 0),
        (6, 5, 4),
    ]
    assert report.luck["UN"].hits == pytest.approx(0.9 + 0.47 + 0.94 * 3)
    assert report.strength["UN"] == pytest.approx([4, 3, 1, 0])
    assert report.deeds["Bison", "Mason #2"].damage == 90


@pytest.mark.parametrize("game", game_keys())
def test_the_report_and_the_kit_print_cleanly(start, tmp_path, game):
    player = start(files_for(game).example)
    player.click("Play all steps")
    player.click("Report")
    player.choose("Which", "With story and sheets")
    player.click("Save as PDF…")
    player.give_file(tmp_path / "report.pdf")
    text = " ".join(" ".join(checked_pages(tmp_path / "report.pdf")).split())
    story = story_of(player.history, player.view.desk.redactor().viewer)
    assert all(entry.text in text for _, entries in story for entry in entries)
    assert all(title in text for title in ("STRENGTH", "LUCK", "WHO DID WHAT TO WHOM", "Dotted figures"))
    player.menu("File", "Paper kit…")
    player.click("Save as PDF…")
    player.give_file(tmp_path / "kit.pdf")
    blank, rules, *pieces = checked_pages(tmp_path / "kit.pdf")
    assert "mmm" not in blank and "Hide the odds: no" in " ".join(rules.split())
    assert all(unit.name in " ".join(pieces) for unit in player.battle.units.values())


def test_the_log_copies_as_text_or_as_markdown_that_keeps_names_literal(player):
    player.press("Ctrl+E")
    player.edit("name", "*Star* <b>")
    player.menu("Edit", "Copy the log as text")
    first = LogReader(player.battle).text(player.history[0])
    assert QApplication.clipboard().text() == (
        f"The example combat\n\nTurn 1\n{first}\n\nTurn 2\nMason #1 is renamed *Star* <b>.\n"
    )
    player.menu("Edit", "Copy the log as Markdown")
    assert QApplication.clipboard().text().endswith("## Turn 2\n\n- Mason \\#1 is renamed \\*Star\\* \\<b\\>.\n")


@pytest.mark.slow
def test_neither_numpy_nor_pyqtgraph_is_loaded_before_the_first_paint():
    probe = """
import os, sys
from recordsheet.cli import main
from recordsheet.ui.sheet.sheet_view import Canvas
Canvas.paintEvent = lambda *_: (print(sorted({"numpy", "pyqtgraph"} & set(sys.modules)), flush=True), os._exit(0))
main(["pisky"])
"""
    assert subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True, timeout=120).stdout == "[]\n"


def test_units_added_before_play_count_from_the_start(player):
    player.press("Ctrl+U")
    player.type("wallace\n")
    player.click("Done")
    player.press("Ctrl+E")
    assert report_on(player.history).strength["Rebels"] == [4, 4]
