"""Choosing the two weights that the landscape and the surface show."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.messages import tr
from gui.look import theme
from gui.panels.terrain.slice import shown_axes, weight_title
from gui.plots.marks import class_icon
from gui.state.session import Session
from gui.widgets.basic import Choices, label, row


class _Weights(Choices):
    """Lists each weight with its term. Closed, it has room for the symbol and its class's mark."""

    def closed_text(self, room: int) -> str:
        return self.currentText().partition(":")[0].partition("[")[0]


class AxisChooser(QWidget):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self._shown: object = None
        tips = (tr("The weight along the bottom"), tr("The weight up the side"))
        self.axes = [_Weights(tip, {}, partial(self._choose, n)) for n, tip in enumerate(tips)]
        for choices in self.axes:
            choices.setProperty("small", True)
            choices.setFont(theme.font(0.88))
        across, up = self.axes
        self.setLayout(row(label("→", "muted"), across, label("↑", "muted"), up, spacing=3))

    def refresh(self) -> None:
        problem, px = self._session.snapshot.problem, theme.current().px
        terms, classes = problem.terms, problem.dataset.names.classes
        if (terms, classes) != self._shown:
            self._shown, symbols = (terms, classes), problem.parameter_names
            titles = {n: weight_title(terms, symbols, n) for n in range(len(symbols))}
            width = px(44 + 5 * len(str(terms.count)) + (18 if len(classes) > 2 else 0))
            for choices in self.axes:
                choices.set_options(titles)
                for n in titles if len(classes) > 2 else ():
                    choices.setItemIcon(n, class_icon(n // (terms.count + 1)))
                choices.setFixedSize(width, px(19))
            self.adjustSize()
        for choices, axis in zip(self.axes, shown_axes(self._session), strict=True):
            choices.show_value(axis)

    def _choose(self, which: int, parameter: int) -> None:
        axes = list(shown_axes(self._session))
        if parameter == axes[1 - which]:
            axes.reverse()
        axes[which] = parameter
        self._session.set_view(landscape_axes=tuple(axes), landscape_range=None)
