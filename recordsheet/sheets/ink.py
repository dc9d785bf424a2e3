"""Redraws pages to use little ink."""

from collections.abc import Iterable, Iterator

from recordsheet.sheets.pages import Page


def saving_ink(pages: Iterable[Page]) -> Iterator[Page]:
    """Give the pages in black lines, with nothing filled in. Every word and mark stays where it was."""
    for page in pages:
        for box in page:
            if box.border or box.outline:
                box.border = "ink"
            # White still hides what lies under it, as a turret does its hull.
            box.fill = "paper" if box.fill == "paper" or box.outline else ""
            box.ink = "ink"
        yield page
