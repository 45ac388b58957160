"""A plain editor for Python, with indentation and line numbers."""

from PySide6.QtCore import QEvent, QMimeData, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from engine.limits import MAX_TYPED_CODE
from engine.messages import InputError, tr
from gui.look import theme
from gui.panels.code.colours import Colours

INDENT = 4
Key, Move = Qt.Key, QTextCursor.MoveOperation
KEEP = QTextCursor.MoveMode.KeepAnchor
# The window has uses for these too, and would take them first.
OWN_KEYS = (
    Key.Key_Delete,
    Key.Key_Backspace,
    Key.Key_PageUp,
    Key.Key_PageDown,
    Key.Key_Y,
    Key.Key_Z,
)


class Editor(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self.setObjectName("editor")
        self.setAccessibleName(tr("Your code"))
        self.setAccessibleDescription(tr("Tab indents, and Esc leaves the editor."))
        self.setFont(theme.code_font())
        digit = self.fontMetrics().horizontalAdvance("0")
        self.setTabStopDistance(INDENT * digit)
        self.marks: dict[int, str] = {}  # a colour, by line number
        self._colours, self._margin = Colours(self.document()), Margin(self)
        self._margin.setFixedWidth(5 * digit)
        self.setViewportMargins(self._margin.width(), 0, 0, 0)
        self.updateRequest.connect(lambda *_: self._margin.update())
        self.document().contentsChanged.connect(self._margin.update)  # with our signals blocked too

    def mark(self, marks: dict[int, str]) -> None:
        if marks != self.marks:
            self.marks = marks
            self._margin.update()

    def go_to(self, line: int) -> None:
        cursor = QTextCursor(self.document().findBlockByNumber(line - 1))
        cursor.movePosition(Move.EndOfBlock)
        self.setTextCursor(cursor)
        self.verticalScrollBar().setValue(line - 2)
        self.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        area = self.viewport().geometry()
        self._margin.setGeometry(area.left() - self._margin.width(), area.top(), 0, area.height())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            is_typing = event.text() and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if is_typing or event.key() in OWN_KEYS:
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, cursor = event.key(), self.textCursor()
        before = cursor.block().text()[: cursor.positionInBlock()]
        is_in_indentation = before and not before.strip(" ") and not cursor.hasSelection()
        if key == Key.Key_Escape:
            self.window().setFocus()
        elif self.isReadOnly():
            super().keyPressEvent(event)
        elif key == Key.Key_Backtab or (key == Key.Key_Tab and cursor.hasSelection()):
            self._shift_lines(to_right=key == Key.Key_Tab)
        elif key == Key.Key_Tab:
            self.insertPlainText(" " * (INDENT - len(before) % INDENT))
        elif key in (Key.Key_Return, Key.Key_Enter):
            self.insertPlainText("\n" + _indentation_after(before))
            self.ensureCursorVisible()
        elif key == Key.Key_Backspace and is_in_indentation:
            cursor.movePosition(Move.Left, KEEP, (len(before) - 1) % INDENT + 1)
            cursor.removeSelectedText()
        elif QKeySequence(event.keyCombination()).toString() in ("Ctrl+Y", "Ctrl+Shift+Z"):
            self.redo()
        else:
            super().keyPressEvent(event)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """A file that is dropped here goes to the window, which opens it."""
        return source.hasText() and not any(url.isLocalFile() for url in source.urls())

    def insertFromMimeData(self, source: QMimeData) -> None:
        """Tabs become spaces, as Python refuses a mixture."""
        text = source.text().replace("\r\n", "\n")
        kept = self.document().characterCount() - len(self.textCursor().selectedText())
        if kept + len(text) > MAX_TYPED_CODE:
            raise InputError(tr("That is too much code to paste. Save it, and check the file."))
        self.insertPlainText(text.expandtabs(INDENT))
        self.ensureCursorVisible()

    def _shift_lines(self, to_right: bool) -> None:
        selection, document = self.textCursor(), self.document()
        start, end = selection.selectionStart(), selection.selectionEnd()
        first, last = (document.findBlock(at).blockNumber() for at in (start, max(start, end - 1)))
        selection.beginEditBlock()
        for block in map(document.findBlockByNumber, range(first, last + 1)):
            cursor = QTextCursor(block)
            if to_right:
                cursor.insertText(" " * INDENT)
            else:
                cursor.movePosition(Move.Right, KEEP, min(_depth(block.text()), INDENT))
                cursor.removeSelectedText()
        selection.endEditBlock()


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _indentation_after(line: str) -> str:
    code = line.partition("#")[0].strip()
    change = code.endswith(":") - (code.partition(" ")[0] in ("return", "break", "continue"))
    return " " * (_depth(line) + INDENT * change)


class Margin(QWidget):
    """The line numbers, and a dot where there is a verdict."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._editor = editor

    def paintEvent(self, event: QPaintEvent) -> None:
        editor, colours = self._editor, theme.current()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(editor.font())
            block, radius = editor.firstVisibleBlock(), 3.5 * colours.scale
            while block.isValid():
                top = editor.blockBoundingGeometry(block).translated(editor.contentOffset()).top()
                if top > self.height():
                    break
                box = QRectF(0, top, self.width() - 6, editor.fontMetrics().height())
                number = block.blockNumber() + 1
                painter.setPen(QColor(colours.muted))
                painter.drawText(box, Qt.AlignmentFlag.AlignRight, str(number))
                if colour := editor.marks.get(number):
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(QColor(colour))
                    painter.drawEllipse(
                        QRectF(2, box.center().y() - radius, 2 * radius, 2 * radius)
                    )
                block = block.next()
