"""A box to type a number in, which shows the live value the rest of the time."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLineEdit

from engine.wording.numbers import parse_number
from gui.look import theme
from gui.notices import telling_refusals
from gui.widgets.basic import named

LONG = 16  # characters, past which the type is smaller
LONGEST = 26  # characters: any float in full


class NumberField(QLineEdit):
    left = Signal()  # once the focus has gone elsewhere, and what was typed has been taken

    def __init__(
        self,
        name: str,
        entered: Callable[[float], object],
        tip: str = "",
        whole: bool = False,
        blank: tuple[str, Callable[[], object]] | None = None,
        width: int = 76,
    ) -> None:
        """`blank` gives an empty field's meaning, and what emptying it does."""
        super().__init__(placeholderText=blank[0] if blank else "", maxLength=40)
        named(self, name, tip)
        self._entered, self._whole, self._blank = entered, whole, blank
        self._shown = ""
        self._just_focused = False
        self.setAcceptDrops(False)
        self._least_width = theme.current().px(width)
        self._shared_width = 0
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.textChanged.connect(self._fit)
        self._fit("")

    def show_text(self, text: str) -> None:
        self._shown = text
        if text != self.text() and not self.hasFocus():
            self.setText(text)

    def widen_to(self, width: int) -> None:
        """To line up with other fields."""
        self._shared_width = width
        self.setFixedWidth(max(self.needed_width, width))

    def _fit(self, text: str) -> None:
        """A clipped number is another number. There is always room for a sign, to keep it still."""
        self.setFont(theme.font(0.85 if len(text) > LONG else 1.0))
        frame = 18  # the border, the padding and the cursor
        needed = self.fontMetrics().horizontalAdvance("−" + text.removeprefix("−")) + frame
        widest = self.fontMetrics().horizontalAdvance("0" * LONGEST) + frame
        self.needed_width = min(max(needed, self._least_width), widest)
        self.widen_to(self._shared_width)

    def commit(self) -> None:
        text, modified = self.text(), self.isModified()
        self.setText(self._shown)
        if not modified:
            return
        with telling_refusals(self):
            if self._blank and not text.strip():
                self._blank[1]()
            else:
                self._entered(parse_number(text, self._whole))

    def event(self, event: QEvent) -> bool:
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space:
            self.window().setFocus()  # No number holds a blank, so Space stays Play.
            self.commit()
            return False
        return super().event(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:  # A new parent brings back the first font.
            self._fit(self.text())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.setModified(self.isModified() and event.key() != Qt.Key.Key_Escape)
            self.commit()
            self.window().setFocus()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if self._just_focused:
            self._just_focused = False
            self.selectAll()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._just_focused = event.reason() == Qt.FocusReason.MouseFocusReason
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() not in (
            Qt.FocusReason.PopupFocusReason,
            Qt.FocusReason.ActiveWindowFocusReason,
        ):
            self.commit()
            self.left.emit()
        super().focusOutEvent(event)
