"""Shows the after-action report, and copies or saves its first page for posting."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from recordsheet.engine.log.history import History
from recordsheet.engine.reports.posting import summary_as_markdown
from recordsheet.files.disk import file_name
from recordsheet.play.desks.redactor import Redactor
from recordsheet.sheets.games import pages_of
from recordsheet.sheets.pages import Page
from recordsheet.sheets.reports.report import report_pages, report_picture
from recordsheet.sheets.reports.report_files import save_report
from recordsheet.text.errors import Refusal
from recordsheet.ui.paper.print_dialog import PrintDialog, Tell
from recordsheet.ui.widgets.controls import Button, Label, Options
from recordsheet.ui.widgets.dialogs import ask_to_save, present


def show_report(parent: QWidget, history: History, title: str, redactor: Redactor, tell: Tell) -> None:
    report = report_pages(history, title, redactor.viewer)
    which = Options("Which", {"story": "With the story", "first": "The first page", "sheets": "With story and sheets"})
    said = Label(tone="soft", wrap=True)

    def pages() -> list[Page]:
        if which.value() == "sheets":
            battle = redactor.battle(history.battle)
            return [*report, *pages_of(history.game.key, battle, list(battle.units.values()))]
        return report[:1] if which.value() == "first" else report

    def copy_picture() -> None:
        QGuiApplication.clipboard().setImage(report_picture(history, title, redactor.viewer))
        said.setText("The picture is copied, ready to paste.")

    def copy_markdown() -> None:
        QGuiApplication.clipboard().setText(summary_as_markdown(history, title, redactor.viewer))
        said.setText("The Markdown is copied, ready to paste.")

    def save(path: Path) -> None:
        try:
            warning = save_report(path, history, title, viewer=redactor.viewer)
            tell(f"The report is saved as {path}. {warning}".strip(), bool(warning))
        except Refusal as refusal:
            tell(str(refusal), True)

    def asking(kind: str, suffix: str) -> Callable[[], None]:
        def ask() -> None:
            dialog.accept()
            ask_to_save(parent, "Save the report", f"{kind} (*{suffix})", f"{file_name(title)} report{suffix}", save)

        return ask

    posting = [
        Label("The first page, for posting", tone="soft"),
        Button("Copy as a picture", copy_picture),
        Button("Copy as Markdown", copy_markdown),
        Button("Save as a picture…", asking("PNG", ".png")),
        Button("Save as Markdown…", asking("Markdown", ".md")),
        said,
    ]
    dialog = PrintDialog(parent, f"{title} report", [which], pages, tell, readable=True, extras=posting)
    present(dialog)
