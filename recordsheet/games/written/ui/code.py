"""The field in which a game file is typed. It colours the text, completes names and underlines mistakes."""

import re
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QFont, QKeyEvent, QSyntaxHighlighter, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from recordsheet.games.written.rules.language.definition import Definition
from recordsheet.games.written.rules.language.grammar import KEYWORDS
from recordsheet.games.written.rules.language.mistakes import Mistake
from recordsheet.games.written.ui.names import completions
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import ENTER_KEYS
from recordsheet.ui.widgets.picker import Suggestions

_FAMILIES = ["Consolas", "Menlo", "DejaVu Sans Mono", "Liberation Mono", "Courier New"]
_INDENT = " " * 4
_COMMON = r"""(?P<fence>'{3}|"{3})|(?P<note>\#.*)|(?P<words>"(?:[^"\\]|\\.)*+"|'[^']*+')|(?P<number>\b\d*d?\d+\b)"""
_IN_TOML = re.compile(rf"{_COMMON}|(?P<heading>^\s*\[\[?[^\W\d][\w. ]*\]\]?)|(?P<key>\b\w++(?=\s*=))")
_IN_RULES = re.compile(
    rf"{_COMMON}|(?P<keyword>\b(?:{'|'.join(KEYWORDS.split())})\b)|(?P<key>\b(?:unit|target|turn|die)\b)", re.IGNORECASE
)
_COLOURS = {
    "fence": "soft",
    "note": "soft",
    "words": "good",
    "number": "warning",
    "heading": "ink",
    "key": "accent text",
    "keyword": "accent text",
}
_LONGEST_COLOURED = 2_000


def _units(text: str) -> int:
    """Measure text as Qt does, in UTF-16."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class _Colours(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        in_rules, place = self.previousBlockState() == 1, 0
        while found := (_IN_RULES if in_rules else _IN_TOML).search(text, place, _LONGEST_COLOURED):
            kind, place, look = found.lastgroup or "", found.end(), QTextCharFormat()
            look.setForeground(theme.colour(_COLOURS[kind]))
            if kind in ("heading", "keyword"):
                look.setFontWeight(QFont.Weight.Bold)
            self.setFormat(_units(text[: found.start()]), _units(found[0]), look)
            in_rules ^= kind == "fence"
        self.setCurrentBlockState(int(in_rules))


class Code(QPlainTextEdit):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.setAccessibleName("Game file")
        font = QFont(_FAMILIES)
        font.setStyleHint(QFont.StyleHint.Monospace)
        font.setPixelSize(theme.px(13))
        self.setFont(font)
        self.setPlainText(text)
        self.definition: Definition | None = None
        _Colours(self.document()).rehighlight()
        self._names: Sequence[str] = ()
        self._start, self._offered = "", Suggestions(self, self._complete)
        self.cursorPositionChanged.connect(self._offered.hide)
        self.verticalScrollBar().valueChanged.connect(lambda _: self._offered.hide())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._offered.hide()
        super().focusOutEvent(event)

    def text(self) -> str:
        return self.document().toRawText().replace("\u2029", "\n")  # The plain text would lose no-break spaces.

    def _cursor_on(self, mistake: Mistake) -> QTextCursor:
        """Select a mistake's words, or else its line."""
        block = self.document().findBlockByNumber(min(max(1, mistake.line), self.blockCount()) - 1)
        line, cursor = block.text(), QTextCursor(block)
        words = mistake.words if mistake.words and mistake.words in line else line.strip()
        whole = re.search(rf"(?<!\w){re.escape(words)}(?!\w)", line)
        cursor.setPosition(block.position() + _units(line[: whole.start() if whole else line.index(words)]))
        cursor.setPosition(cursor.position() + _units(words), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def go_to(self, mistake: Mistake) -> None:
        self.setTextCursor(self._cursor_on(mistake))
        self.centerCursor()
        self.setFocus()

    def underline(self, mistakes: Sequence[Mistake]) -> None:
        look, marks = QTextCharFormat(), []
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(theme.colour("bad"))
        look.setBackground(theme.colour("new"))
        for mistake in mistakes:
            mark = QTextEdit.ExtraSelection()
            mark.cursor, mark.format = self._cursor_on(mistake), look
            marks.append(mark)
        self.setExtraSelections(marks)

    def add_at_end(self, text: str) -> None:
        """Add a paragraph, as one step for Undo."""
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.insertPlainText(("\n" if self.text().endswith("\n") else "\n\n") + text)
        self.ensureCursorVisible()

    def _before_caret(self) -> str:
        cursor = self.textCursor()
        cursor.setPosition(cursor.selectionStart())
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        return cursor.selectedText()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, is_offering, row = event.key(), self._offered.visible, self._offered.current
        is_asking = key == Qt.Key.Key_Space and bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        if self._offered.moves_by(event):
            return
        if is_offering and (key == Qt.Key.Key_Tab or (key in ENTER_KEYS and row >= 0)):
            self._complete(max(0, row))
        elif is_offering and key == Qt.Key.Key_Escape:
            self._offered.hide()
        elif key in ENTER_KEYS:
            before = self._before_caret()
            margin = before[: len(before) - len(before.lstrip())]
            self._offered.hide()
            self.insertPlainText("\n" + margin + _INDENT * before.rstrip().endswith(":"))
            self.ensureCursorVisible()
        elif key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            self._indent(inwards=key == Qt.Key.Key_Tab)
        elif is_asking:
            self._offer(asked=True)
        else:
            super().keyPressEvent(event)
            if re.fullmatch(r"[\w.]", event.text()) or (is_offering and key == Qt.Key.Key_Backspace):
                self._offer()
            elif key != Qt.Key.Key_Shift:
                self._offered.hide()

    def _indent(self, *, inwards: bool) -> None:
        """Move each selected line in or out by one step."""
        cursor, document = self.textCursor(), self.document()
        ends = cursor.selectionStart(), max(cursor.selectionStart(), cursor.selectionEnd() - 1)
        first, last = (document.findBlock(end).blockNumber() for end in ends)
        cursor.beginEditBlock()
        for block in map(document.findBlockByNumber, range(first, last + 1)):
            start = block.text()[: len(_INDENT)]
            cursor.setPosition(block.position())
            if not inwards:
                cursor.setPosition(block.position() + len(start) - len(start.lstrip()), QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(_INDENT * inwards)
        cursor.endEditBlock()

    def _offer(self, *, asked: bool = False) -> None:
        before = self._before_caret()
        self._start, self._names = completions(before, self.text(), self.definition, asked=asked)
        caret = self.cursorRect().translated(self.viewport().pos())
        self._offered.show(() if "#" in before else self._names, under=caret)

    def _complete(self, row: int) -> None:
        self._offered.hide()
        cursor = self.textCursor()
        cursor.setPosition(cursor.position() - _units(self._start), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(self._names[row])
