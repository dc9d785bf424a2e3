"""Writing a game in the window, and what the window does with game files."""

import gc
import tomllib
import weakref

import barges
import openpyxl
import pytest
from PySide6.QtCore import QPoint

from recordsheet.files.battle.file import read_battle
from recordsheet.files.disk import home
from recordsheet.games.written.files.shelf import our_games, title_at
from recordsheet.games.written.files.starting import BLANK, from_spreadsheet
from recordsheet.games.written.play.trial import Trial, read_version
from recordsheet.games.written.rules.language.reader import read_game
from recordsheet.text.errors import Refusal
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.background import Background


@pytest.fixture
def rest(qtbot):
    def wait(editor):
        work = editor.findChildren(Background)
        qtbot.waitUntil(lambda: not editor.lull.isActive() and not any(one.busy for one in work), timeout=60_000)
        return editor

    return wait


def drop_game(player, path, text):
    path.write_text(text, "utf-8")
    player.drop(path)


def on_the_sheet(editor):
    return " ".join(box.text for page in editor.sheet.canvas.pages for box in page).lower()


def select(editor, words):
    editor.code.moveCursor(editor.code.textCursor().MoveOperation.Start)
    assert editor.code.find(words)
    editor.code.setFocus()


def library_file(name):
    return home() / "library" / "games" / f"{name}.toml"


def test_the_sheet_the_mistakes_and_the_odds_follow_the_typing(player, rest):
    player.menu("Library", "New game", "From a blank")
    editor = rest(player.top)
    assert player.sees("No mistakes") and player.sees("50% to hit") and "recruit" in on_the_sheet(editor)
    select(editor, "skill = { number = 4 }")
    player.type("aim = { number = 6 }")
    rest(editor)
    assert player.sees("1 mistake") and "aim" in editor.mistakes.item(0).text()
    player.click(editor.mistakes.viewport(), editor.mistakes.visualItemRect(editor.mistakes.item(0)).center())
    cursor = editor.code.textCursor()
    assert cursor.block().text() == "if hit >= unit.skill:" and "skill" in cursor.selectedText()
    select(editor, "unit.skill")
    player.type("unit.aim")
    player.press("End")
    rest(editor)
    assert player.sees("17% to hit") and "aim" in on_the_sheet(editor)
    player.click("Close")
    player.click("Save and close")
    assert library_file("My game").read_text("utf-8") == BLANK.replace("skill", "aim").replace("= 4", "= 6")
    player.menu("Library", "Edit a game", "My game")
    assert player.top.code.text().startswith("# Everything after")
    player.click("Close")


def test_names_are_completed_and_rules_are_coloured_and_indented(player, rest):
    player.menu("Library", "New game", "From a blank")
    editor = rest(player.top)
    select(editor, "roll hit = d6")
    first = editor.code.textCursor().block().layout().formats()[0]
    assert (first.start, first.length, first.format.foreground().color()) == (0, 4, theme.colour("accent text"))
    player.press("End")
    player.type("\nif target.w\t.")
    names = player.find("Suggestions").model()
    assert [names.index(row, 0).data() for row in range(names.rowCount())] == ["left", "marked", "rows_lost", "size"]
    player.press("Down", "Down", "Return")
    player.type(" > 2:\nstop\n")
    player.press("Backtab")
    assert "d6\nif target.wounds.marked > 2:\n    stop\n\nif hit" in editor.code.text()
    player.click("Close")
    player.click("Discard the changes")


def test_a_trial_is_kept_as_an_example_that_guards_the_rules(player, rest, tmp_path):
    drop_game(player, tmp_path / "barges.toml", barges.GAME)
    player.click("Edit it")
    editor = rest(player.top)
    player.click("Aft")
    rest(editor).activateWindow()
    player.find("Dice for hits").setFocus()
    player.type("6 5")
    rest(editor)
    player.click("Keep as an example")
    example = tomllib.loads(rest(editor).code.text())["examples"][-1]
    assert example["steps"][0]["dice"] == {"hits": [6, 5]} and example["steps"][0]["guns"] == ["Fore"]
    assert example["expect"] == {"Scow": {"guns": {"Fore": {"powder": 2}}}, "Scow #2": {"plates": 0}}
    for action in ("Strike", "Drift"):
        player.choose("Action", action)
        rest(editor)
        player.click("Roll again")
        rest(editor)
        player.click("Keep as an example")
        rest(editor)
    assert player.sees("No mistakes") and editor.code.text().count("[[examples]]") == 4
    select(editor, "needs = 4")
    player.type("needs = 6")
    rest(editor)
    assert "plates is 1, and 0 was expected" in editor.mistakes.item(1).text()
    player.click("Close")
    player.click("Discard the changes")


def test_a_spreadsheet_gives_sheets_to_mark_with_no_rules(player, rest, tmp_path):
    path = tmp_path / "foot.csv"
    path.write_text("Army list\nName;Move (in);Save;Wounds;Flies;Side;Pts\nOgre;4,5;4+;7;no;a;30\nOgre;6;;2;yes;b;9\n")
    player.menu("Library", "New game", "From a spreadsheet of units…")
    player.give_file(path)
    editor = rest(player.top)
    assert player.sees("No mistakes") and "move (in)" in on_the_sheet(editor)
    player.click("Close")
    player.click("Save and close")
    player.click("Open its sheets")
    first, second = player.unit("Ogre"), player.unit("Ogre #2")
    assert [first.sheet.value(key) for key in ("move_in", "save", "flies")] == [4.5, "4+", False]
    assert (first.sheet.value("wounds").size, first.worth, second.worth) == (7, 30, 9)
    player.click(
        player.sheet.canvas,
        player.sheet.canvas.rect_of(
            next(b for b in player.sheet.live if b.toggle and "wounds" in b.toggle[0])
        ).center(),
    )
    assert player.unit("Ogre").sheet.value("wounds").marked == 1


def test_any_headings_of_a_workbook_become_figures(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Who", "2nd", "if", "Größe", "Armor", "armour", "", 'a "b"', "game", "%"])
    book.active.append(['X "\\', 1, 2.5, "007", True, 3, 4, "<b>", 1, 2])
    book.save(tmp_path / "a.xlsx")
    (design,) = read_game(from_spreadsheet(tmp_path / "a.xlsx")[0]).designs
    assert [design.name, *design.values.values()] == ['X "\\', 1, 2.5, "007", True, 3, 4, "<b>", 1, 2]
    (tmp_path / "a.csv").write_text("Name,Move\n")
    with pytest.raises(Refusal, match="a row for each unit"):
        from_spreadsheet(tmp_path / "a.csv")


def test_typing_that_was_cut_off_is_offered_at_the_next_start(start, rest):
    player = start()
    player.menu("Library", "New game", "From a blank")
    editor = player.top
    player.type("# Mine\n[")
    editor._draft.leave()  # As the end of its process would.
    editor.hide()
    again = start()
    again.click("Go on with it")
    assert again.top.code.text() == "# Mine\n[" + BLANK
    again.click("Close")
    again.click("Discard the changes")
    assert not start().sees("was left open")


def test_a_dropped_game_joins_the_library_and_one_with_mistakes_opens_in_the_editor(player, rest, tmp_path):
    drop_game(player, tmp_path / "barges.toml", barges.GAME)
    assert library_file("Barges").read_text("utf-8") == barges.GAME
    player.menu("File", "New battle", "Barges")
    assert player.live.game.title == "Barges"
    drop_game(player, tmp_path / "barges.toml", barges.GAME.replace("[sheet]", "[sheet"))
    rest(player.top)
    assert player.sees("1 mistake") and library_file("Barges").read_text("utf-8") == barges.GAME
    player.click("Close")


@pytest.mark.parametrize("needs_dice", [False, True])
def test_a_battle_is_brought_up_to_date_in_its_own_file(start, tmp_path, needs_dice):
    player = start(barges.script(tmp_path, barges.shot([4, 2, 3])))
    player.click("Play all steps")
    path, changed = player.path, barges.GAME.replace("needs = 4", "needs = 2")
    assert player.unit("Pike").sheet.value("hull").marked == 0
    if needs_dice:
        changed = changed.replace("needs = 2", "roll luck = d6\nneeds = 2")
    drop_game(player, tmp_path / "barges.toml", changed)
    player.click("Bring it up to date")
    if needs_dice:
        player.click("Let the app roll")
    assert player.sees("is brought up to date") and player.path == path
    assert player.unit("Pike").sheet.value("hull").marked == 1
    player.menu("Edit", "Undo")
    assert player.unit("Pike").sheet.value("hull").marked == 0
    player.menu("Edit", "Redo")
    assert not player.live.keeper.trouble and read_battle(path).game.text == changed
    assert read_battle(path).battle == player.battle


@pytest.mark.parametrize("path", our_games(), ids=lambda path: path.stem)
def test_each_of_our_games_is_a_start_and_each_of_its_trials_can_be_kept(player, rest, path):
    player.menu("Library", "New game", f"From {title_at(path)}")
    editor = rest(player.top)
    before, actions = editor.code.text().count("[[examples]]"), editor.code.definition.actions.values()
    for action in actions:
        player.choose("Action", action.title)
        rest(editor)
        player.click("Keep as an example")
        rest(editor)
    assert player.sees("No mistakes") and editor.code.text().count("[[examples]]") == before + len(actions)
    player.click("Close")
    player.click("Save and close")
    player.menu("Library", "New design", f"My {title_at(path)}")
    assert player.top.windowTitle() == "Designer"
    player.click("Close")


def test_an_offered_name_is_taken_by_a_click_and_the_list_closes_when_the_caret_leaves(player, rest):
    player.menu("Library", "New game", "From a blank")
    editor = rest(player.top)
    select(editor, "unit.skill")
    player.type("unit.w")
    names = player.find("Suggestions")
    player.click(names.viewport(), names.visualRect(names.model().index(0, 0)).center())
    assert "if hit >= unit.wounds:" in editor.code.text() and not names.isVisible()
    for leave in (lambda: player.click(editor.code.viewport(), QPoint(9, 9)), editor.mistakes.setFocus):
        select(editor, "hit >= unit")
        player.press("Right", "Right", "Ctrl+Space")
        assert names.isVisible()
        leave()
        assert not names.isVisible()
    player.click("Close")
    player.click("Discard the changes")


def test_a_version_that_has_been_typed_over_is_forgotten():
    def tried():
        version = read_version(BLANK)
        trial = Trial(version, {})
        trial.odds(trial.play(1))
        return [weakref.ref(kind) for kind in (version.game.battle_type, version.files.set_up_type)]

    first, *_ = [tried() for _ in range(12)]
    gc.collect()
    assert [kind() for kind in first] == [None, None]
