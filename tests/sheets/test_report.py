import pdfplumber
import pytest
from crowds import crowd
from paper_checks import checked_pages
from photos import photo
from PySide6.QtGui import QImage
from table import played

from recordsheet.engine.actions.edits import Edit, Remark, RemoveUnit, RenameSide
from recordsheet.engine.actions.photos import PlacePhoto
from recordsheet.engine.log.corrections import Correction
from recordsheet.engine.log.history import History
from recordsheet.engine.reports.posting import story_as_text, summary_as_markdown
from recordsheet.engine.reports.report import report_on
from recordsheet.files.battle.file import write_battle
from recordsheet.sheets.pictures import prepared
from recordsheet.sheets.reports.report_files import save_report

pytestmark = pytest.mark.usefixtures("qapp")


def fates(history):
    return {fate.unit.name: fate.text for force in report_on(history).forces for fate in force.fates}


def replayed(history, start):
    """The example's actions and dice again, after whatever has been played in `start`."""
    for entry in history:
        start.play(history.game.action(entry.action), entry.answers)
    return start


@pytest.mark.slow
def test_the_first_page_stands_alone(cli, tmp_path):
    assert cli("report", "example-combat", "-o", tmp_path / "a.pdf").status == 0
    first, *rest = (" ".join(page.split()) for page in checked_pages(tmp_path / "a.pdf"))
    assert len(rest) <= 2 and "Dice: 5 3 (" in rest[0]
    for words in (
        "The game is over: victory to Rebels, since UN lost every unit.",
        "UN 0 of 4 left",
        "Bison Wrecked in turn 3, by Wallace",
        "Wallace Unharmed",
        "Turn 1, the first loss",
        "Turn 3, the last blow",
        "Dice: 4 9 (",
        "UN Unlucky, with 3 hits in 5 attacks where 4.2 were expected.",
    ):
        assert words in first


def test_the_command_writes_a_picture_and_markdown_and_refuses_another_kind(cli, tmp_path):
    for name in ("a.PNG", "a.md"):
        assert cli("report", "pisky", "-o", tmp_path / name).status == 0
    assert QImage(str(tmp_path / "a.PNG")).width() == 1400
    text = (tmp_path / "a.md").read_text(encoding="utf-8")
    assert "## US: 7 of 8 left\n\n- Sierra 2.0: Mission Kill in phase 1, by HVY\n" in text
    refused = cli("report", "pisky", "-o", tmp_path / "a.docx")
    assert refused.status == 2 and "must end in .pdf, .md or .png" in refused.err
    assert "folder does not exist" in cli("report", "pisky", "-o", tmp_path / "none" / "a.png").err


def test_the_story_leaves_out_set_up_corrections_and_what_was_struck():
    example = played("example-combat").history
    history = History(example.game, example.start)
    history.play(Edit(unit=1, field="name", text="Old Faithful"))
    history.play(Remark(text="We played on the kitchen table."))
    replayed(example, history)
    last_shot = max(place for place, entry in enumerate(history) if entry.action["do"] == "fire")
    Correction.striking(history, last_shot).commit()
    story = story_as_text(history, "Title", markdown=False)
    assert "kitchen table" in story and "Old Faithful's commander hits Bulldog" in story
    assert not any(words in story for words in ("renamed", "Correction", "Scythe"))
    assert not fates(history)["Bison"].startswith("Wrecked")
    assert "Scythe" not in summary_as_markdown(history, "Title")


def test_a_renamed_side_counts_once_and_a_removed_unit_is_still_told_of():
    history = played("example-combat").history
    history.play(RenameSide(side="UN", name="*Blue*"))
    history.play(RemoveUnit(unit=1))
    report = report_on(history)
    assert set(report.luck) == set(report.strength) == {"Rebels", "*Blue*"}
    assert fates(history)["Mason #1"] == "Removed in turn 3"
    assert "## \\*Blue\\*: 0 of 4 left" in summary_as_markdown(history, "Title")


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("sides", [2, 6])
def test_the_first_page_holds_a_crowd_with_long_names(tmp_path, paper, sides):
    example = played("example-combat").history
    names = ("Тяжёлый танк прорыва ", "Βαρύ άρμα μάχης ", "重戦車")
    known = ["Rebels", "UN", *(f"{names[0] * 8}{side}" for side in range(4))]
    model = crowd(1).unit(1)
    extra = [model.but(id=key, name="", side=known[key % sides]) for key in range(8, 100)]
    units = [unit.but(name=f"{names[unit.id % 3] * 8}{unit.id}") for unit in (*example.start.units.values(), *extra)]
    history = History(example.game, example.start.with_units(units[:7]))
    replayed(example, history)
    history = History(
        history.game, history.start.with_units(units), history.all_entries, history.revisions, history.bookmark
    )
    save_report(tmp_path / "a.pdf", history, "A long title " * 15, paper)
    first = checked_pages(tmp_path / "a.pdf")[0]
    assert "more units" in first and "LUCK" in first and ("more sides" in first) == (sides == 6)


@pytest.mark.slow
def test_photos_are_shown_with_their_turn_and_a_damaged_one_is_named(cli, tmp_path):
    history = played("example-combat").history
    history.play(PlacePhoto(picture=history.keep_picture(prepared(photo(tmp_path / "a.jpg"))), turn=1))
    history.play(PlacePhoto(picture="lost", turn=3))
    write_battle(tmp_path / "a.battle", history)
    assert "a photo of turn 3 is damaged" in cli("report", tmp_path / "a.battle", "-o", tmp_path / "a.pdf").err
    with pdfplumber.open(tmp_path / "a.pdf") as pdf:
        (image,) = pdf.pages[1].images
        assert pdf.pages[1].search("TURN 1")[0]["top"] < image["top"] < pdf.pages[1].search("TURN 2")[0]["top"]
        assert image["width"] == pytest.approx(2 * image["height"], abs=0.5)
        assert any("This photo was damaged" in page.extract_text() for page in pdf.pages)
