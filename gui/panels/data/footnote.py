"""Small print beneath a plot, with room of its own so that it covers no point."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from gui.look import theme
from gui.plots.canvas import Align, Canvas
from gui.plots.plot import Plot

SIZE = 0.85


class Footnote:
    def __init__(self, plot: Plot) -> None:
        self._plot, self.text = plot, ""
        self._room = QRectF()
        self._laid_out: object = None

    def prepare(self, notes: list[str]) -> None:
        plot, self.text = self._plot, "  ".join(filter(None, notes))
        if (self.text, plot.size()) == self._laid_out:
            return
        self._laid_out = self.text, plot.size()
        width, metrics = plot.width() - 8, QFontMetricsF(theme.font(SIZE))
        taken = metrics.boundingRect(
            QRectF(0, 0, width - 20, 0), Qt.TextFlag.TextWordWrap, self.text
        )
        height = round(min(taken.height() + 5, plot.height() / 3)) if self.text else 0
        self._room = QRectF(2, plot.height() - height - 2, width, height + 4)
        plot.item.layout.setContentsMargins(1, 1, 1, 1 + height)
        plot.item.layout.activate()

    def draw(self, canvas: Canvas) -> None:
        if self.text:
            align = Align.AlignLeft | Align.AlignTop
            canvas.text(self.text, self._room.topLeft(), align, size=SIZE, within=self._room)
