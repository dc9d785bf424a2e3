"""Saves the after-action report in the form that a file's name asks for."""

from pathlib import Path

from recordsheet.engine.log.history import History
from recordsheet.engine.reports.posting import summary_as_markdown
from recordsheet.engine.state.viewer import EVERYTHING, Viewer
from recordsheet.files.disk import replacing, write_text
from recordsheet.sheets.paper import write_pdf
from recordsheet.sheets.pictures import encoded
from recordsheet.sheets.reports.report import picture_warning, report_pages, report_picture
from recordsheet.text.errors import Refusal


def save_report(path: Path, history: History, title: str, paper: str = "a4", viewer: Viewer = EVERYTHING) -> str:
    """Save the report, and give a warning if any character came out as a box."""
    match path.suffix.lower():
        case ".pdf":
            with replacing(path) as partial:
                return write_pdf(partial, report_pages(history, title, viewer), paper, title)
        case ".png":
            with replacing(path) as partial:
                partial.write_bytes(encoded(report_picture(history, title, viewer), b"png"))
            return picture_warning(history, title, viewer)
        case ".md":
            write_text(path, summary_as_markdown(history, title, viewer))
            return ""
        case _:
            raise Refusal(f"{path}: a report's name must end in .pdf, .md or .png.")
