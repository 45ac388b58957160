"""Changing one cell of the table: a number by typing it, a level or class by choosing it."""

from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QMenu, QWidget

from engine.messages import in_full, shortened, tr
from engine.problem.problem import Problem
from engine.wording.names import class_names
from gui.notices import Notice, tell, telling_refusals
from gui.state.session import Session
from gui.widgets.basic import add_entry, scrolling
from gui.widgets.level_choices import level_choices
from gui.widgets.number_field import NumberField


class CellEditor:
    """It holds on to the point's lasting row, because training may sort the table meanwhile."""

    def __init__(self, session: Session, viewport: QWidget) -> None:
        self._session, self._viewport = session, viewport
        self._cell: tuple[object, int, int | None] | None = None
        self.field = NumberField(tr("New value"), self._write, width=64)
        self.field.setParent(viewport)
        self.field.hide()
        self.field.left.connect(self.field.hide)
        self.menu = scrolling(QMenu(viewport))

    def open(self, problem: Problem, index: int, column: int | None, place: QRect) -> None:
        """For a point's value in one of the data's columns; or with None, for its class."""
        if self._session.points_locked:
            text = tr("This task is about the given points, so they cannot be changed.")
            tell(self._viewport, Notice(text, is_brief=True))
            return
        points = problem.points
        self.field.clearFocus()
        self._cell = problem.dataset.original, int(points.rows[index]), column
        if column is None:
            classes = {float(label): name for label, name in enumerate(class_names(problem))}
            self._offer(classes, float(points.y[index]), place)
        elif levels := level_choices(problem, column):
            self._offer(levels, float(points.x[column, index]), place)
        else:
            self.field.show_text(in_full(points.x[column, index]))
            left = max(place.right() - self.field.width(), 0)
            self.field.adjustSize()
            self.field.move(left, max(place.center().y() - self.field.height() // 2, 0))
            self.field.show()
            self.field.setFocus()
            self.field.selectAll()

    def _offer(self, choices: dict[float, str], now: float, place: QRect) -> None:
        self.menu.clear()
        for value, name in choices.items():
            add_entry(self.menu, shortened(name, 50), partial(self._choose, value), value == now)
        self.menu.popup(self._viewport.mapToGlobal(place.bottomLeft()))

    def _choose(self, value: float) -> None:
        with telling_refusals(self._viewport):
            self._write(value)

    def _write(self, value: float) -> None:
        assert self._cell is not None
        problem, (table, row, column) = self._session.problem, self._cell
        index = problem.points.index_of(row) if table is problem.dataset.original else None
        if index is None:
            return
        x, label = problem.points.x[:, index].copy(), int(problem.points.y[index])
        if value == (label if column is None else x[column]):
            return
        if column is None:
            label = int(value)
        else:
            x[column] = value
        self._session.edit_points(problem.with_moved(index, x, label))
