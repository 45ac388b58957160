"""Messages and progress that interrupt nothing, and how long each of them lasts."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from engine.messages import InputError

BRIEF_MS = 6_000


@dataclass(frozen=True, eq=False)
class Notice:
    text: str
    tone: Literal["info", "success", "warning", "error"] = "info"
    buttons: tuple[tuple[str, Callable[[], object]], ...] = ()
    progress: Callable[[], float] | None = None
    is_brief: bool = False
    topic: str | None = None  # names a lasting cause; whoever ends that withdraws the notice
    closed: Callable[[], object] | None = None  # called if the user closes it

    @property
    def is_lasting(self) -> bool:
        return bool(self.buttons or self.topic)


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
        if not notice.is_lasting:
            self.clear_messages()
        self.stack.append(notice)
        if notice.tone == "success" or notice.is_brief:
            QTimer.singleShot(BRIEF_MS, self, lambda: self.dismiss(notice))
        self.changed.emit()
        return notice

    def show_error(self, text: str) -> None:
        if not self.current or self.current.text != text:
            self.post(Notice(text, "error"))

    def clear_messages(self) -> None:
        """Offers, running jobs and lasting troubles stay."""
        self._remove(lambda each: not each.is_lasting)

    def clear_errors(self) -> None:
        """A refusal is over once the user has done something else."""
        self._remove(lambda each: each.tone == "error" and not each.is_lasting)

    def withdraw(self, topic: str) -> None:
        self._remove(lambda each: each.topic == topic)

    def dismiss(self, notice: Notice | None) -> None:
        self._remove(lambda each: each is notice)

    def _remove(self, goes: Callable[[Notice], bool]) -> None:
        staying = [each for each in self.stack if not goes(each)]
        if staying != self.stack:
            self.stack = staying
            self.changed.emit()


def tell(widget: QWidget, notice: Notice) -> None:
    """For a control that was given no `Notices`."""
    while parent := widget.parentWidget():  # A pop-up is a window of its own.
        widget = parent
    if notices := widget.findChild(Notices):
        notices.post(notice)


@contextmanager
def telling_refusals(widget: QWidget) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        tell(widget, Notice(str(error), "error", is_brief=True))
