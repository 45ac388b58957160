"""The Points panel."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from engine.messages import tr
from gui.look import theme
from gui.panels.points.table import PointsTable
from gui.panels.points.working import Lines, working
from gui.state.analyses import Analyses
from gui.state.session import Session


class _Working(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.lines: Lines = []
        self._line = theme.current().px(16)
        self.setAccessibleName(tr("From the likelihood to the next step"))

    def show_lines(self, lines: Lines) -> None:
        if lines != self.lines:
            self.lines = lines
            self.setFixedHeight(len(lines) * self._line + 10)
            self.setAccessibleDescription("; ".join(map(" ".join, lines)))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, middle = theme.current(), Qt.AlignmentFlag.AlignVCenter
        with QPainter(self) as painter:
            painter.fillRect(0, 2, self.width(), 1, QColor(look.border))
            painter.setFont(theme.font(0.92))
            width = painter.fontMetrics().horizontalAdvance
            indent = max((width(heading) for heading, _ in self.lines), default=0) + look.px(10)
            # In a narrow panel the sums go first.
            longest = max((width(text) for _, text in self.lines), default=0)
            has_headings = indent + longest < self.width()
            for index, (heading, text) in enumerate(self.lines):
                row = QRectF(4, 8 + index * self._line, self.width(), self._line)
                painter.setPen(QColor(look.muted))
                painter.drawText(row, middle, heading * has_headings)
                painter.setPen(QColor(look.text))
                painter.drawText(row.translated(indent * has_headings, 0), middle, text)


class PointsPanel(QWidget):
    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__()
        self._session, self._analyses = session, analyses
        self.table, self.working = PointsTable(session, analyses), _Working()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(2, 0, 2, 0)
        layout.setSpacing(0)
        layout.addWidget(self.table, 1)
        layout.addWidget(self.working)

    def refresh(self) -> None:
        snapshot = self._session.snapshot
        self.table.refresh()
        quick = snapshot.problem.work <= 4_000
        part = self._session.view.working
        key = (snapshot, part, tr("Cost"))  # The last entry changes with the language.
        lines = self._analyses.working.ask(key, lambda _: working(snapshot, part), quick)
        self.working.show_lines(lines or [])
