"""Where the window opens."""

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtWidgets import QWidget

USUAL_SIZE = QSize(1366, 768)
# Room for a title bar and borders, whose true size is not known until the window is shown.
FRAME = QSize(16, 48)


def take_place(window: QWidget, remembered: QByteArray) -> None:
    if not window.restoreGeometry(remembered):
        take_default_place(window)
    elif not window.isMaximized():
        window.resize(window.size().boundedTo(window.screen().availableSize() - FRAME))


def take_default_place(window: QWidget) -> None:
    """A small screen is filled, and only the window manager knows how to fill it exactly."""
    size = USUAL_SIZE.boundedTo(window.screen().availableSize() - FRAME)
    window.resize(size)
    if size != USUAL_SIZE:
        window.setWindowState(Qt.WindowState.WindowMaximized)
