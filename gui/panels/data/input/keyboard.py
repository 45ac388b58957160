"""Editing the points without a mouse: a crosshair stands in for the pointer."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from gui.panels.data.input.editing import PointEditor
from gui.panels.data.predict.probe import MoveProbe
from gui.plots.interaction import ARROWS, Modifier

STRIDE = 16


class Crosshair:
    def __init__(self, editor: PointEditor) -> None:
        self._editor = editor
        self.pixel: QPointF | None = None
        self._carry = object()

    def hide(self) -> None:
        if self.pixel is not None:
            self.pixel = self._editor.plot.pointer = None
            self._editor.session.request_frame()

    def handle(self, event: QKeyEvent) -> bool:
        """Whether the key was one of the crosshair's."""
        editor, session, key = self._editor, self._editor.session, Qt.Key(event.key())
        shifted = bool(event.modifiers() & Modifier.ShiftModifier)
        rect = editor.viewport.rect
        pixel = self.pixel or rect.center()
        if key in ARROWS and shifted:
            if rect.contains(pixel + ARROWS[key] * STRIDE):
                pixel = pixel + ARROWS[key] * STRIDE
            if event.modifiers() & Modifier.ControlModifier and session.pointer.hovered is not None:
                editor.move(session.pointer.hovered, pixel, self._carry)
                self._show(pixel)
                return True
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.pixel is not None:
            if session.pointer.tool == "predict":
                MoveProbe(editor, pixel).finish()
            else:
                editor.add([pixel], session.pointer.class_for(is_other=shifted))
        elif key == Qt.Key.Key_Escape:
            self.hide()
            session.set_view(probe=False)
            return False
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._remove_hovered()
            return True
        elif key == Qt.Key.Key_N:
            self._visit_next(-1 if shifted else 1)
            return True
        else:
            return False
        self._carry = object()
        near = editor.near(pixel, STRIDE * 0.75)
        session.pointer.hover(int(session.problem.points.rows[near[0]]) if len(near) else None)
        self._show(pixel)
        return True

    def _show(self, pixel: QPointF) -> None:
        self.pixel = self._editor.plot.pointer = pixel
        self._editor.session.request_frame()

    def _hovered_index(self) -> int | None:
        session = self._editor.session
        return session.problem.points.index_of(session.pointer.hovered)

    def _remove_hovered(self) -> None:
        if (index := self._hovered_index()) is not None:
            self._editor.remove(np.array([index]))

    def _visit_next(self, direction: int) -> None:
        editor = self._editor
        points, index = editor.session.problem.points, self._hovered_index()
        if len(points):
            index = 0 if index is None else (index + direction) % len(points)
            self._carry = object()
            editor.session.pointer.hover(int(points.rows[index]))
            self._show(editor.viewport.point(*editor.position(index)))
