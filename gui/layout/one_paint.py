"""One paint of the window for a frame, in place of one for each plot."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QCoreApplication, QEvent, QObject
from PySide6.QtWidgets import QWidget

PAINT_ASKED = QEvent.Type.UpdateRequest


class _PaintCatcher(QObject):
    has_caught = False

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        is_asked = event.type() == PAINT_ASKED
        self.has_caught |= is_asked
        return is_asked


@contextmanager
def one_paint(window: QWidget) -> Iterator[None]:
    """A changed scene has its window painted and sent to the screen at once, at 0.6 ms a time.

    Within this block that waits. Qt keeps all that was to be painted, and is asked again after it.
    """
    catcher = _PaintCatcher()
    window.installEventFilter(catcher)
    try:
        yield
    finally:
        window.removeEventFilter(catcher)
        if catcher.has_caught:
            QCoreApplication.postEvent(window, QEvent(PAINT_ASKED))
