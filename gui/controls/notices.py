"""Messages and progress, in a strip that interrupts nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from engine.messages import tr
from gui.controls.widgets import Frame, button, icon_button, label, row, set_tone
from gui.look import theme
from gui.look.icons import icon


@dataclass(frozen=True, eq=False)
class Notice:
    text: str
    tone: Literal["info", "success", "warning", "error"] = "info"
    buttons: tuple[tuple[str, Callable[[], object]], ...] = ()
    progress: Callable[[], float] | None = None
    is_brief: bool = False


class Notices(QObject):
    """The newest is on show. A success, or a brief one, goes away by itself."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.stack: list[Notice] = []

    @property
    def current(self) -> Notice | None:
        return self.stack[-1] if self.stack else None

    def post(self, notice: Notice) -> Notice:
        self.clear_messages()
        self.stack.append(notice)
        if notice.tone == "success" or notice.is_brief:
            QTimer.singleShot(6_000, self, lambda: self.dismiss(notice))
        self.changed.emit()
        return notice

    def show_error(self, text: str) -> None:
        if not self.current or self.current.text != text:
            self.post(Notice(text, "error"))

    def clear_messages(self) -> None:
        """Offers and running jobs stay."""
        self.stack = [each for each in self.stack if each.buttons]
        self.changed.emit()

    def dismiss(self, notice: Notice | None) -> None:
        if notice in self.stack:
            self.stack.remove(notice)
            self.changed.emit()


class NoticeBar(Frame):
    """Floats over the foot of its parent, so that the plots beneath do not move."""

    def __init__(self, notices: Notices, parent: QWidget) -> None:
        super().__init__("note", parent)
        self._notices = notices
        self._icon, self.message = label(), label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.message.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(160)
        self.buttons = [button("", partial(self._press, n), small=True) for n in range(2)]
        self._close = icon_button("close", tr("Dismiss"), lambda: notices.dismiss(notices.current))
        layout = row(
            self._icon,
            self.message,
            self._bar,
            *self.buttons,
            self._close,
            margins=(10, 4, 5, 4),
            spacing=8,
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._poll = QTimer(self, interval=100)
        self._poll.timeout.connect(self._show_progress)
        notices.changed.connect(self._show)
        parent.installEventFilter(self)
        self._show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _show(self) -> None:
        notice, look = self._notices.current, theme.current()
        self.setVisible(notice is not None)
        (self._poll.start if notice and notice.progress else self._poll.stop)()
        if notice is None:
            return
        set_tone(self, notice.tone)
        pictures = {"info": ("info", look.link), "success": ("check", look.success)}
        self._icon.setPixmap(
            icon(*pictures.get(notice.tone, ("warning", look.warning))).pixmap(look.px(18))
        )
        self.message.setText(notice.text if len(notice.text) < 900 else f"{notice.text[:900]}…")
        self._bar.setVisible(notice.progress is not None)
        self._close.setVisible(notice.progress is None)
        for index, each in enumerate(self.buttons):
            each.setVisible(index < len(notice.buttons))
            each.setText(notice.buttons[index][0] if index < len(notice.buttons) else "")
            each.setAccessibleName(each.text())
        self._show_progress()
        self._place()
        self.raise_()

    def _place(self) -> None:
        parent, layout = self.parentWidget(), self.layout()
        assert parent is not None and layout is not None
        layout.invalidate()
        words = max(
            map(self.message.fontMetrics().horizontalAdvance, self.message.text().split("\n"))
        )
        wanted = layout.sizeHint().width() - self.message.sizeHint().width() + words + 12
        width = min(wanted, parent.width() - 40)
        height = max(layout.heightForWidth(width), theme.current().px(32))
        self.setGeometry((parent.width() - width) // 2, parent.height() - height - 2, width, height)

    def _show_progress(self) -> None:
        if (notice := self._notices.current) and notice.progress:
            self._bar.setValue(round(100 * notice.progress()))

    def _press(self, index: int) -> None:
        if notice := self._notices.current:
            self._notices.dismiss(notice)
            notice.buttons[index][1]()
