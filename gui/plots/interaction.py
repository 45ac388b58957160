"""What the mouse, the trackpad and the keys do to a plot."""

import math
import sys
from collections.abc import Callable

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QNativeGestureEvent, QWheelEvent

from engine.messages import InputError
from gui.look import theme
from gui.plots.viewport import Viewport
from gui.state.session import Session

Button = Qt.MouseButton
Modifier = Qt.KeyboardModifier
ARROWS = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}
# After one of these, the release of a held button goes to a menu or to another window.
INTERRUPTIONS = {
    QEvent.Type.FocusOut,
    QEvent.Type.Hide,
    QEvent.Type.WindowBlocked,
    QEvent.Type.WindowDeactivate,
}


class Drag:
    """What a held mouse button is doing."""

    def move(self, pixel: QPointF) -> None:
        """The pointer moved."""

    def finish(self) -> None:
        """The button was let go."""


class Nudge(Drag):
    """Reports how far the pointer has come since its last move."""

    def __init__(self, pixel: QPointF, moved_by: Callable[[QPointF], None]) -> None:
        self._last, self._moved_by = pixel, moved_by

    def move(self, pixel: QPointF) -> None:
        self._moved_by(pixel - self._last)
        self._last = pixel


class InteractiveView(pg.GraphicsView):  # type: ignore[misc]
    """Turns events into drags, zooms and pans.

    It does without pyqtgraph's own click signal, which loses a click that slips, and reports every
    second fast one as a double click.
    """

    zoomable = False
    drag: Drag | None = None

    def __init__(self, session: Session) -> None:
        super().__init__(background=theme.current().card)
        self.session = session
        self.pointer: QPointF | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if self.zoomable else Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)

    @property
    def viewport_map(self) -> Viewport:
        raise NotImplementedError

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        raise NotImplementedError

    def pan(self, pixels: QPointF) -> None:
        raise NotImplementedError

    def press(self, pixel: QPointF, event: QMouseEvent) -> Drag | None:
        return None

    def pointer_moved(self) -> None:
        """`pointer` has changed."""

    def event(self, event: QEvent) -> bool:
        if self.drag and event.type() in INTERRUPTIONS:
            self._finish_drag()
        return bool(super().event(event))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and self.zoomable:
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom(math.exp(-event.value()), event.position())
            return True
        try:
            return bool(super().viewportEvent(event))
        except InputError as refusal:
            # The gesture ends here, and the window says why, as it does for any other refusal.
            self._finish_drag()
            sys.excepthook(InputError, refusal, None)
            return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._finish_drag()
        pixel, button = event.position(), event.button()
        if not self.viewport_map.rect.contains(pixel):
            return
        # Qt reports a Mac's ⌘ as Control.
        with_control = button == Button.LeftButton and event.modifiers() & Modifier.ControlModifier
        if self.zoomable and (with_control or button == Button.MiddleButton):
            self.drag = Nudge(pixel, self.pan)
        elif button in (Button.LeftButton, Button.RightButton):
            self.drag = self.press(pixel, event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel = event.position()
        self.pointer = pixel if self.viewport_map.rect.contains(pixel) else None
        if event.buttons() == Button.NoButton:
            self._finish_drag()
        if self.drag:
            self.drag.move(pixel)
        else:
            self.pointer_moved()
        self.session.request_frame()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._finish_drag()

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer = None
        self.pointer_moved()
        self.session.request_frame()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Two fingers pan and a wheel zooms. Windows sends a pinch as Control and the wheel."""
        if not self.zoomable:
            return
        turn, is_touch = event.angleDelta(), event.phase() != Qt.ScrollPhase.NoScrollPhase
        if (is_touch or turn.x()) and not event.modifiers() & Modifier.ControlModifier:
            self.pan(QPointF(turn / 3 if event.pixelDelta().isNull() else event.pixelDelta()))
        else:
            self.zoom(0.9987 ** turn.y(), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if self.zoomable and key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom(1.25 if key == Qt.Key.Key_Minus else 0.8)
        elif self.zoomable and key in ARROWS and event.modifiers() & Modifier.ControlModifier:
            self.pan(ARROWS[key] * -30)
        else:
            event.ignore()

    def _finish_drag(self) -> None:
        drag, self.drag = self.drag, None
        if drag:
            drag.finish()
