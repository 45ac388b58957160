"""The import preview's picture: how the classes are spread over one column."""

import numpy as np
from PySide6.QtWidgets import QWidget

from engine.maths.arrays import Codes, Floats
from engine.messages import shortened, tr
from engine.tables import Selection
from engine.wording.numbers import short
from gui.plots.canvas import Canvas
from gui.plots.marks import class_mark
from gui.plots.plot import Plot
from gui.state.analyses import Analyses
from gui.state.session import Session

MOST_BARS = 20
MOST_NAMED_NUMBERS = 8


class ClassBars(Plot):
    legend_at = "above"

    def __init__(self, parent: QWidget) -> None:
        # A plot wants a session, though this one shows none.
        super().__init__(Session(parent=parent), Analyses(parent, threaded=False), tr("Preview"))
        self.title = self._label_name = ""
        self.edges, self.counts = np.array([0.0, 1.0]), np.zeros((2, 1))
        self._ticks: dict[float, str] | None = None
        self._class_names: tuple[str, ...] = ("", "")

    def show_column(self, selection: Selection, column: int) -> None:
        known = ~np.isnan(selection.x[column])
        values, y = selection.x[column][known], selection.y[known]
        names = selection.levels[column]
        # A sample says quickly whether the values may be few.
        if not names and len(np.unique(values[:1000])) <= MOST_NAMED_NUMBERS:
            distinct, codes = np.unique(values, return_inverse=True)
            if len(distinct) <= MOST_NAMED_NUMBERS:
                names, values = tuple(map(short, distinct.tolist())), codes.astype(float)
        self.edges = np.linspace(-0.5, len(names) - 0.5, len(names) + 1) if names else _bins(values)
        self.counts = _count(values, y, self.edges, len(selection.class_names))
        longest = max(4, 44 // max(1, len(names)))
        self._ticks = {float(at): shortened(name, longest) for at, name in enumerate(names)} or None
        self.title, self._class_names = selection.names[column], selection.class_names
        self._label_name = selection.label_name
        self.refresh()

    def prepare(self) -> None:
        self.across.configure(self.title, only=self._ticks)
        self.up.configure(tr("points"), least_spacing=1)
        self.legend_rows = 1 if len(self.counts) == 2 else 1 + len(self.counts) // 4
        margin = 0.03 * (self.edges[-1] - self.edges[0])
        top = 1.05 * max(1.0, self.counts.sum(axis=0).max())
        self.show_range((self.edges[0] - margin, self.edges[-1] + margin, 0, top))

    def draw(self, canvas: Canvas) -> None:
        self.draw_grid(canvas)
        canvas.heading = tr("Colour: {name}").format(name=self._label_name)
        gap = (0.15 if self._ticks else 0.04) * (self.edges[1] - self.edges[0])
        # Class 1 is below, where its share can be compared from bar to bar.
        tops = self.counts[::-1].cumsum(axis=0)[::-1]
        x = np.column_stack([self.edges[:-1] + gap, self.edges[1:] - gap]).repeat(2)
        for top, foot, colour in zip(tops, tops - self.counts, self.look.classes, strict=False):
            # One outline for each class, which goes round each bar and back along their feet.
            y = np.column_stack([foot, top, top, foot]).ravel()
            canvas.area([*x, *x[::-1]], [*y, *foot.repeat(4)[::-1]], colour, 0.85)
        for label, name in enumerate(self._class_names if self.title else ()):
            canvas.legend.append((class_mark(label, self.look.px(11)), shortened(name, 20)))


def _bins(values: Floats) -> Floats:
    """Whole numbers get bars of a whole width, or some bars would hold more of them than others."""
    low, high = float(values.min()), float(values.max())
    count = int(np.clip(np.sqrt(len(values)), 5, MOST_BARS))
    if (values % 1 == 0).all() and high - low < 1e6:
        width = np.ceil((high - low + 1) / count)
        count = int((high - low) // width) + 1
        low, high = low - 0.5, low - 0.5 + count * width
    return np.linspace(low, high, count + 1)


def _count(values: Floats, y: Codes, edges: Floats, classes: int) -> Floats:
    return np.array([np.histogram(values[y == label], edges)[0] for label in range(classes)], float)
