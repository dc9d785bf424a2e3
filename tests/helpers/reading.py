"""Words entries and drafts in full, so that a test can read them as text."""

from recordsheet.engine.actions.results import worded_result
from recordsheet.text.messages import Narrator


class Worded:
    """An entry or a draft whose messages read as text. All else is the original's."""

    def __init__(self, original):
        self.original = original

    def __getattr__(self, name):
        value, narrator = getattr(self.original, name), Narrator()
        if name in {"text", "sentence"}:
            return narrator.words(value)
        if name in {"working", "warnings"}:
            return type(value)(narrator.each(value))
        return worded_result(value, narrator) if name == "result" and value else value


def worded(entry):
    return entry if isinstance(entry, Worded) or isinstance(getattr(entry, "text", None), str) else Worded(entry)
