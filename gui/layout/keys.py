"""Space and the arrows train the model, except on a control that was reached with Tab."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QSlider,
    QTabBar,
    QWidget,
)

SIDEWAYS = (Qt.Key.Key_Left, Qt.Key.Key_Right)
CLAIMS: dict[type[QWidget], tuple[Qt.Key, ...]] = {
    QAbstractButton: (Qt.Key.Key_Space,),
    QComboBox: (Qt.Key.Key_Space,),
    QSlider: SIDEWAYS,
    QTabBar: SIDEWAYS,
    QAbstractItemView: SIDEWAYS,
}


class KeyClaims(QObject):
    """Watches only the widget that has the focus: a filter on every event would slow the frames."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow)

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if new and isinstance(new, tuple(CLAIMS)):
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            for kind, keys in CLAIMS.items():
                if isinstance(watched, kind) and event.key() in keys:
                    event.accept()
                    return True
        return False
