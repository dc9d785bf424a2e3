"""Sends pages to a printer, as the system's own dialog asks."""

from collections.abc import Iterable, Sequence

from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrinter, QPrinterInfo

from recordsheet.sheets.pages import Page
from recordsheet.sheets.paper import PAPERS, print_pages
from recordsheet.text.errors import Refusal
from recordsheet.text.words import counted


def has_printer() -> bool:
    return bool(QPrinterInfo.availablePrinterNames())


def printer_for(paper: str, title: str) -> QPrinter:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    # Only the size is set, because Qt rejects a whole layout whose margins are less than the printer's own.
    printer.setPageSize(QPageSize(PAPERS[paper]))
    printer.setDocName(title)
    return printer


def send(printer: QPrinter, pages: Iterable[Page], paper: str) -> str:
    """Print, and say where the pages went."""
    # The dialog goes back to the printer's usual paper. Any other size is one that the player chose there.
    if printer.pageLayout().pageSize().isEquivalentTo(QPrinterInfo(printer).defaultPageSize()):
        printer.setPageSize(QPageSize(PAPERS[paper]))
    printer.setFullPage(True)
    warning = print_pages(printer, _as_asked(printer, list(pages)))
    if printer.printerState() == QPrinter.PrinterState.Error:
        raise Refusal("the printer did not take the pages.")
    if printer.outputFileName():
        return f"The pages are saved as {printer.outputFileName()}. {warning}".strip()
    return f"The pages have gone to {printer.printerName()}. {warning}".strip()


def _as_asked(printer: QPrinter, pages: Sequence[Page]) -> list[Page]:
    """Qt leaves the range and the order to the program, and the copies too unless the printer makes them."""
    ranges = printer.pageRanges()
    chosen = [page for number, page in enumerate(pages, 1) if ranges.isEmpty() or ranges.contains(number)]
    if not chosen:
        raise Refusal(f"nothing is printed: the range is {ranges.toString()}, of {counted(len(pages), 'page')}.")
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        chosen.reverse()
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    if printer.collateCopies():
        return chosen * copies
    return [page for page in chosen for _ in range(copies)]
