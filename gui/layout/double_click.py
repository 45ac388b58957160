"""Noticing a double-click on a plot, whose first click has already done something else."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QMouseEvent

from gui.panels.data.plot import DataPlot
from gui.plots.plot import Plot


class DoubleClick(QObject):
    """That first click is taken back: it may have set the weights, or gone to another step."""

    happened = Signal()

    def __init__(self, plot: Plot) -> None:
        super().__init__(plot)
        self._plot = plot
        self._before: tuple[int, int | None, bool] | None = None
        plot.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent) or event.button() != Qt.MouseButton.LeftButton:
            return False
        session = self._plot.session
        if event.type() == QEvent.Type.MouseButtonPress:
            self._before = session.revision, session.cursor, session.playing
        elif event.type() == QEvent.Type.MouseButtonDblClick and not self._edits_points(event):
            self._take_back_click()
            self.happened.emit()
            return True
        return False

    def _edits_points(self, event: QMouseEvent) -> bool:
        """There, two quick clicks are two points."""
        plot, session = self._plot, self._plot.session
        can_edit = not session.points_locked and session.pointer.tool != "predict"
        is_inside = plot.viewport_map.rect.contains(event.position())
        return isinstance(plot, DataPlot) and can_edit and is_inside

    def _take_back_click(self) -> None:
        if self._before is None:
            return
        session, (revision, cursor, was_playing) = self._plot.session, self._before
        self._before = None
        if session.revision != revision:
            session.undo()
        if session.cursor != cursor:
            session.seek(session.run.step if cursor is None else cursor)
        if was_playing and not session.playing:
            session.play()
