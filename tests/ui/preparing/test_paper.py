"""Printers, posting the report, and photos, through the real window."""

import pdfplumber
import pytest
from photos import photo
from PySide6.QtCore import QMarginsF
from PySide6.QtGui import QPageRanges, QPdfWriter
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QApplication, QDialog

from recordsheet.sheets.boxes import Box, row
from recordsheet.sheets.pages import HEIGHT, WIDTH
from recordsheet.sheets.paper import print_pages
from recordsheet.text.errors import Refusal
from recordsheet.ui.paper.printers import printer_for, send


def to_a_file(path):
    printer = printer_for("a4", "Title")
    printer.setOutputFileName(str(path))
    return printer, [row([Box(letter, 50)]).boxes for letter in "ABCD"]


@pytest.mark.parametrize(
    ("copies", "collate", "reverse", "ranges", "expected"),
    [
        (1, True, False, "", "ABCD"),
        (2, True, True, "", "DCBADCBA"),
        (2, False, False, "2-3", "BBCC"),
        (1, True, True, "1,3-9", "DCA"),
    ],
)
def test_a_file_gets_the_copies_order_and_range(qapp, tmp_path, copies, collate, reverse, ranges, expected):
    printer, pages = to_a_file(tmp_path / "a.pdf")
    printer.setCopyCount(copies)
    printer.setCollateCopies(collate)
    printer.setPageOrder(QPrinter.PageOrder.LastPageFirst if reverse else QPrinter.PageOrder.FirstPageFirst)
    printer.setPageRanges(QPageRanges.fromString(ranges))
    assert send(printer, pages, "a4").endswith("a.pdf.")
    with pdfplumber.open(tmp_path / "a.pdf") as pdf:
        assert "".join(page.extract_text() for page in pdf.pages) == expected


def test_a_range_with_no_page_in_it_is_refused(qapp, tmp_path):
    printer, pages = to_a_file(tmp_path / "a.pdf")
    printer.setFromTo(7, 9)
    with pytest.raises(Refusal, match="the range is 7-9, of 4 pages"):
        send(printer, pages, "a4")


def test_a_page_stays_within_what_the_printer_can_reach(qapp, tmp_path):
    class WideMargins(QPdfWriter):
        def pageLayout(self):
            layout = super().pageLayout()
            layout.setUnits(layout.Unit.Point)
            layout.setMinimumMargins(QMarginsF(20, 20, 50, 70))
            return layout

    writer = WideMargins(str(tmp_path / "a.pdf"))
    writer.setPageMargins(QMarginsF())
    print_pages(writer, [[Box(w=WIDTH, h=HEIGHT, fill="dark")]])
    with pdfplumber.open(tmp_path / "a.pdf") as pdf:
        page = pdf.pages[0]
        (frame,) = page.rects + page.curves
        assert page.width - frame["x1"] == pytest.approx(50, abs=0.5) and page.height - frame["bottom"] >= 70


def test_with_no_printer_the_preview_stays_and_says_so(player, monkeypatch):
    monkeypatch.setattr("recordsheet.ui.paper.print_dialog.has_printer", lambda: False)
    player.menu("File", "Print…")
    player.click("Print…")
    assert player.sees("No printer is installed. Use Save as PDF")
    player.click("Close")


def test_the_chosen_paper_reaches_the_printer(player, a_printer, tmp_path):
    player.menu("File", "Report…")
    player.click("Letter")
    player.click("Print…")
    player.top.printer().setOutputFileName(str(tmp_path / "a.pdf"))
    player.top.done(QDialog.DialogCode.Accepted)
    player.settle()
    with pdfplumber.open(tmp_path / "a.pdf") as pdf:
        assert (pdf.pages[0].width, pdf.pages[0].height) == (612, 792)


def test_the_first_page_is_copied_and_saved_for_posting(player, tmp_path):
    player.click("Play all steps")
    player.menu("File", "Report…")
    player.click("Copy as a picture")
    assert QApplication.clipboard().image().width() == 1400
    player.click("Copy as Markdown")
    player.click("Save as Markdown…")
    player.give_file(tmp_path / "a.md")
    assert (tmp_path / "a.md").read_text(encoding="utf-8") == QApplication.clipboard().text()
    assert "**The game is over: victory to Rebels, since UN lost every unit.**" in QApplication.clipboard().text()
    player.menu("File", "Report…")
    player.click("Save as a picture…")
    player.give_file(tmp_path / "a")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_a_dropped_photo_goes_to_the_turn_under_it_or_else_to_the_present(player, tmp_path):
    player.click("Play all steps")
    (tmp_path / "notes.jpg").write_text("no picture")
    player.drop(tmp_path / "notes.jpg", photo(tmp_path / "a.jpg"))
    assert player.sees("1 photo is added to turn 3") and player.sees("notes.jpg: this is not a picture")
    player.menu("View", "Whole log")
    log = player.view.log
    position = next(place for place, entry in enumerate(player.history) if entry.moment.number == 2)
    log.scrollTo(index := log.model().index(position, 1))
    at = log.viewport().mapTo(player.window, log.visualRect(index).center())
    player.drop(photo(tmp_path / "b.JPG", colour="green"), at=at)
    assert list(player.history.photos().values()) == [2, 3]
    player.menu("Edit", "Undo")
    assert list(player.history.photos().values()) == [3]


def test_photos_are_added_moved_and_taken_out_from_the_menu(player, tmp_path):
    player.click("Play all steps")
    player.menu("File", "Photos…")
    player.click("Add photos…")
    player.give_file(photo(tmp_path / "a.png"))
    player.click("Photos…")
    player.choose("Turn", "Turn 1")
    assert list(player.history.photos().values()) == [1]
    player.click("Take it out")
    assert player.history.photos() == {} and player.sees("There are no photos yet")
    player.click("Close")
    player.menu("Edit", "Undo")
    assert list(player.history.photos().values()) == [1]


def test_a_photo_that_is_taken_out_is_erased_when_the_window_closes(player, tmp_path):
    player.drop(photo(tmp_path / "a.jpg"))
    (picture,), path = player.history.pictures.values(), player.view.live.keeper.path
    player.menu("File", "Photos…")
    player.click("Take it out")
    player.click("Close")
    assert picture[:200] in path.read_bytes()
    player.window.close()
    assert picture[:200] not in path.read_bytes()
