"""Choosing what the data plot has on its axes."""

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from engine.analysis.viewing.slices import can_group
from engine.messages import shortened, tr
from engine.problem.problem import Problem
from engine.wording.equations import probability_name
from gui.look import theme
from gui.state.framing import shown_slice
from gui.state.session import Session
from gui.widgets.basic import Choices, label, row

Upright = tuple[int | None, int | None]  # the column up the side, or else P's column of groups


def height_name(problem: Problem) -> str:
    """Of the probability, when that is up the side."""
    if problem.class_count == 2:
        return probability_name(problem.dataset.names)
    return tr("P of each class") if problem.is_softmax else tr("f of each class")


class DataAxes(QWidget):
    """Hidden on the canvas, where there is nothing to choose."""

    stacked = Signal(bool)  # whether one chooser is above the other

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: object = None
        self.across = Choices(tr("Along the bottom"), {}, self._choose_across)
        self.up = Choices(tr("Up the side"), {}, self._choose_up)
        for choices in (self.across, self.up):
            choices.setProperty("small", True)
            choices.setFont(theme.font(0.92))
            choices.setFixedHeight(theme.current().px(22))
            choices.setMaximumWidth(theme.current().px(150))
        self._both = row(spacing=4, margins=(10, 3, 4, 3))
        for arrow, choices in (("→", self.across), ("↑", self.up)):
            pair = row(label(arrow, "muted"), spacing=3)
            pair.addWidget(choices, 1)
            pair.addStretch(0)
            self._both.addLayout(pair, 1)
        self.setLayout(self._both)
        self.hide()

    def sizeHint(self) -> QSize:
        return QSize(theme.current().px(350), super().sizeHint().height())

    def refresh(self) -> None:
        problem, view = self._session.problem, self._session.slice
        names, features = problem.dataset.names, problem.terms.features
        if (features, view.axes, names, problem.is_softmax) == self._shown:
            return
        self._shown = features, view.axes, names, problem.is_softmax
        is_plain = len(features) == 1 or (not names.from_table and view.up is not None)
        self.setVisible(view.across is None or len(features) > 2 or not is_plain)
        titles = {feature.column: shortened(feature.name, 40) for feature in features}
        by_score = {None: tr("z, from all features")} if problem.class_count == 2 else {}
        self.across.set_options({**titles, **by_score})
        upright: dict[Upright, str] = {(None, None): height_name(problem)}
        for feature in features:
            if view.across and can_group(problem, feature, view.across):
                title = tr("P for each {name}").format(name=titles[feature.column])
                upright[None, feature.column] = title
        if view.across:
            upright |= {(column, None): title for column, title in titles.items()}
        across, up, groups = (feature.column if feature else None for feature in view.axes)
        self.up.set_options(upright)
        self.up.setEnabled(view.across is not None)
        self.across.show_value(across)
        self.up.show_value((up, groups))
        self._stack_if_narrow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._stack_if_narrow()

    def _stack_if_narrow(self) -> None:
        """Side by side, “bill length (mm)” would be cut to “bi…m)”."""
        px, width = theme.current().px, self.across.fontMetrics().horizontalAdvance
        longest = max(width(choices.currentText()) for choices in (self.across, self.up))
        needed = 2 * (min(longest, px(80)) + px(54))  # with its arrow and frame
        is_stacked, ways = self.width() < needed and not self.isHidden(), QBoxLayout.Direction
        self._both.setDirection(ways.TopToBottom if is_stacked else ways.LeftToRight)
        self.stacked.emit(is_stacked)

    def _choose_across(self, column: int | None) -> None:
        """Taking the other axis's feature swaps the two."""
        if column is None:
            self._session.set_view(by_score=True)
            return
        view = shown_slice(self._session.problem, self._session.view.changed(by_score=False))
        across, *others = (feature.column if feature else None for feature in view.axes)
        self._show(column, *(across if other == column else other for other in others))

    def _choose_up(self, upright: Upright) -> None:
        view, (up, groups) = self._session.slice, upright
        assert view.across
        across = view.across.column
        if up == across:
            spare = [each for each in (*view.shown, *view.fixed) if each.column != up]
            across, up = (spare[0].column, up) if spare else (across, None)
        self._show(across, up, groups)

    def _show(self, across: int, up: int | None, groups: int | None) -> None:
        axes = (across,) if up is None else (across, up)
        self._session.set_view(data_axes=axes, curves_by=groups, by_score=False)
