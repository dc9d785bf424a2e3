"""Shows the story page, to print, copy or save."""

from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from recordsheet.campaign.story import Story
from recordsheet.files.disk import file_name
from recordsheet.sheets.campaign.page import save_story, story_pages, story_picture
from recordsheet.text.errors import Refusal
from recordsheet.ui.paper.print_dialog import PrintDialog, Tell
from recordsheet.ui.widgets.controls import Button, Label
from recordsheet.ui.widgets.dialogs import ask_to_save, present


def show_story(parent: QWidget, story: Story, tell: Tell) -> None:
    pages, said = story_pages(story), Label(tone="soft", wrap=True)

    def copy() -> None:
        QGuiApplication.clipboard().setImage(story_picture(story))
        said.setText("The picture is copied, ready to paste.")

    def save(path: Path) -> None:
        try:
            warning = save_story(path, story)
            tell(f"The story is saved as {path}. {warning}".strip(), bool(warning))
        except Refusal as refusal:
            tell(str(refusal), True)

    def ask() -> None:
        dialog.accept()
        ask_to_save(parent, "Save the story", "PNG (*.png)", f"{file_name(story.title)}.png", save)

    posting = [Label("For posting", tone="soft"), Button("Copy as a picture", copy), Button("Save as a picture…", ask)]
    dialog = PrintDialog(parent, story.title, [], lambda: pages, tell, readable=True, extras=[*posting, said])
    present(dialog)
