"""A field for each feature that the slice holds still, or that the probe needs."""

import math

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QScrollArea, QSizePolicy, QWidget

from engine.analysis.viewing.usual_values import choices_of, nearest_real, rounded
from engine.limits import MAX_COORDINATE
from engine.maths.features import Feature
from engine.messages import shortened
from engine.problem.dataset import out_of_range
from engine.problem.terms import require_scorable
from engine.wording.numbers import short
from gui.look import theme
from gui.state.framing import range_with
from gui.state.session import Session
from gui.widgets.basic import Choices, ShortLabel, holder, row
from gui.widgets.number_field import NumberField
from gui.widgets.slider import Slider

ROW_HEIGHT, LEAST_WIDTH = 25, 215
MOST_ROWS, SCROLLED_ROWS = 4, 3


class ValueField(QWidget):
    def __init__(self, session: Session, feature: Feature) -> None:
        super().__init__()
        self._session, self.feature, px = session, feature, theme.current().px
        self.name = name = ShortLabel(feature.name, "muted")
        name.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        name.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.choices = choices_of(session.problem, feature)
        if self.choices:
            levels = {value: shortened(level, 40) for value, level in self.choices.items()}
            self.levels = Choices(feature.name, levels, self._set)
            self.levels.setProperty("small", True)
            self.levels.setFixedHeight(px(ROW_HEIGHT - 3))
            control: QWidget = self.levels
        else:
            self.slider = Slider(feature.name, self._slide)
            self.slider.setMinimumWidth(px(22))
            self.number = NumberField(feature.name, self._set, width=60)
            self.number.setFixedHeight(px(ROW_HEIGHT - 3))
            control = holder(row(self.slider, self.number, spacing=0))
        layout = row(name, control, spacing=4)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFixedHeight(px(ROW_HEIGHT))

    def show_value(self, value: float) -> None:
        if self.choices:
            self.levels.show_value(value)
        else:
            low, high = self._bounds()
            self.slider.show_share((value - low) / (high - low) if high > low else 0.5)
            self.number.show_text(short(value, 12))

    def _bounds(self) -> list[float]:
        points = self._session.problem.points
        return points.bounds[self.feature.column].tolist() if len(points) else [0.0, 0.0]

    def _slide(self, share: float, _gesture: object) -> None:
        low, high = self._bounds()
        value = min(max(rounded(low + share * (high - low), (high - low) / 50), low), high)
        self._set(nearest_real(self._session.problem, self.feature.column, value))

    def _set(self, value: float) -> None:
        if abs(value) > MAX_COORDINATE:
            raise out_of_range()
        session = self._session
        problem, case = session.problem, session.slice.with_value(self.feature.column, value).at
        require_scorable(np.array(case)[:, None], problem.settings, problem.dataset.names)
        values = dict(session.view.data.values) | {self.feature.column: value}
        probe = session.view.data.probe or session.pointer.is_predicting
        data_range = range_with(session.problem, session.view, self.feature.column, value)
        session.set_view(values=tuple(values.items()), probe=probe, data_range=data_range)


class CaseFields(QScrollArea):
    """In a few rows, which scroll if there are more."""

    def __init__(self, session: Session) -> None:
        super().__init__(widgetResizable=True)
        self._session = session
        self.fields: list[ValueField] = []
        self._columns = 0
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(0)
        self._grid.setHorizontalSpacing(6)
        self.setWidget(holder(self._grid, "scrolled"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_values(self, features: list[Feature], case: tuple[float, ...]) -> None:
        wanted = [(each, bool(choices_of(self._session.problem, each))) for each in features]
        old = {(field.feature, bool(field.choices)): field for field in self.fields}
        if wanted != list(old):
            self.fields = [
                old.pop(each) if each in old else ValueField(self._session, each[0])
                for each in wanted
            ]
            for field in old.values():
                self._grid.removeWidget(field)
                field.hide()
                field.deleteLater()
            self._arrange(again=True)
        for field in self.fields:
            field.show_value(case[field.feature.column])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _arrange(self, again: bool = False) -> None:
        px = theme.current().px
        columns = max(self.width() // px(LEAST_WIDTH), 1)
        # The names take the room that they need, up to nearly half.
        widths = [self.fontMetrics().horizontalAdvance(each.feature.name) for each in self.fields]
        is_cut = max(widths, default=0) + px(10) > 0.45 * self.width() / columns
        if is_cut and len(self.fields) <= columns:  # One more row costs less than a cut name.
            columns = max(columns - 1, 1)
        for index, field in enumerate(self.fields):
            needed = max(widths[index % columns :: columns]) + px(10)
            field.name.setFixedWidth(min(needed, int(0.45 * self.width() / columns)))
        if columns == self._columns and not again:
            return
        for column in range(max(columns, self._columns)):
            self._grid.setColumnStretch(column, int(column < columns))
        self._columns = columns
        for index, field in enumerate(self.fields):
            self._grid.removeWidget(field)
            self._grid.addWidget(field, *divmod(index, columns))
            field.show()  # A layout would show it only after this frame.
        rows = math.ceil(len(self.fields) / columns)
        self.setFixedHeight((rows if rows <= MOST_ROWS else SCROLLED_ROWS) * px(ROW_HEIGHT))
        self.verticalScrollBar().setSingleStep(px(ROW_HEIGHT))
