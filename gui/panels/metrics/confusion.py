"""The confusion matrix with its measures."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from engine.analysis.scoring.metrics import Confusion
from engine.messages import tr
from engine.wording.names import short_class_name
from engine.wording.numbers import percent
from gui.look import theme
from gui.panels.metrics.class_matrix import ClassMatrix
from gui.panels.metrics.judged import confusion, on_holdout
from gui.plots.canvas import LEFT, RIGHT, Canvas
from gui.plots.marks import class_mark
from gui.plots.plot import Plot
from gui.state.analyses import Analyses
from gui.state.session import Session

NAME_SIZE = 0.8  # of a cell's name
TWO_LINES = 34  # the height of a cell that has its name beneath its count


class ConfusionPlot(Plot):
    has_axes = False

    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__(session, analyses, tr("Confusion matrix"))
        self.measures: dict[str, float | None] = {}
        self.counts = Confusion.empty(2)
        self.verdict = ""

    def draw(self, canvas: Canvas) -> None:
        problem = self.session.snapshot.problem
        self.counts = counts = confusion(self.session) or Confusion.empty(problem.class_count)
        guess = short_class_name(problem.dataset.names, counts.commoner_class)
        self.measures = {
            tr("Accuracy"): counts.accuracy,
            tr("Always {label}").format(label=guess): counts.baseline,
        }
        has_choice = np.count_nonzero(counts.class_counts) > 1
        is_poor = has_choice and not counts.beats_guessing(problem.settings.threshold)
        is_begun = self.session.snapshot.model.parameters.any()
        self.verdict = tr("No better than always guessing") if is_poor and is_begun else ""
        (self._draw_two if problem.class_count == 2 else self._draw_more)(canvas, counts)
        if problem.settings.holds_out:
            canvas.caption(tr("hold-out") if on_holdout(self.session) else tr("training"), top=True)

    def _draw_more(self, canvas: Canvas, counts: Confusion) -> None:
        names, line = self.session.snapshot.problem.dataset.names, self.look.px(22)
        parts = [f"{name}: {percent(value)}" for name, value in self.measures.items()]
        foot = QPointF(canvas.rect.center().x(), canvas.rect.bottom() - line / 2)
        colour = self.look.warning if self.verdict else self.look.text
        canvas.text("      ".join(filter(None, [*parts, self.verdict])), foot, colour=colour)
        room = canvas.rect.adjusted(4, 0, -4, -line)
        ClassMatrix(canvas, counts, names, room).draw(self.pointer)

    def _draw_two(self, canvas: Canvas, counts: Confusion) -> None:
        px, rect = self.look.px, canvas.rect
        self.measures |= {
            tr("Recall"): counts.recall,
            tr("Specificity"): counts.specificity,
            tr("Precision"): counts.precision,
            "F1": counts.f1,
        }
        advance = QFontMetricsF(theme.font(0.92)).horizontalAdvance
        widths = [advance(name) + px(50) for name in self.measures]
        needs = [max(widths[::2]), max(widths[1::2])]
        needs = needs if rect.width() > sum(needs) + px(6) else [max(widths)]
        across = len(needs)
        classes = self.session.snapshot.problem.dataset.names.classes
        side = min(max(px(66), *(advance(name) + px(24) for name in classes)), px(96))
        line, head = float(px(19)), px(40)
        beneath = (len(self.measures) // across + 1) * line + 8
        line = min(line, (rect.height() - head - 2 * px(18) - 8) / (beneath // line))
        width = min((rect.width() - side - 8) / 2, px(110))
        height = max(min((rect.height() - head - beneath) / 2, width * 0.6), px(18))
        left = rect.center().x() - width + side / 2
        top = max(rect.center().y() - height + (head - beneath) / 2, head)
        self._draw_matrix(canvas, counts, QRectF(left, top, width, height), side)

        span = max(min(2 * width + side, rect.width() - 8), sum(needs))
        first = QRectF(
            rect.center().x() - span / 2, top + 2 * height + 8, span * needs[0] / sum(needs), line
        )
        for index, (name, value) in enumerate(self.measures.items()):
            cell = first.translated(index % across * first.width(), index // across * line)
            cell.setWidth(span * needs[index % across] / sum(needs))
            gap = px(5) * (across - 1)
            cell.adjust(gap * (index % across), 0, -gap * (1 - index % across), 0)
            colour = self.look.warning if self.verdict and index == 0 else self.look.text
            canvas.text(name, QPointF(cell.left(), cell.center().y()), LEFT)
            canvas.text(percent(value), QPointF(cell.right(), cell.center().y()), RIGHT, colour)
        if self.verdict:
            down = first.top() + (math.ceil(len(self.measures) / across) + 0.5) * line
            canvas.text(self.verdict, QPointF(rect.center().x(), down), colour=self.look.warning)

    def _draw_matrix(self, canvas: Canvas, counts: Confusion, first: QRectF, side: float) -> None:
        look = self.look
        left, top, width, height = first.x(), first.y(), first.width(), first.height()
        canvas.text(tr("predicted"), QPointF(left + width, top - look.px(29)))
        canvas.text(tr("actual"), QPointF(left - side / 2, top - look.px(11)))
        names = self._cell_names(first)
        for actual, row in enumerate(counts.counts):
            above = QPointF(left + (actual + 0.5) * width, top - look.px(11))
            beside = QPointF(left - side / 2, top + (actual + 0.5) * height)
            self._draw_class(canvas, actual, above, width)
            self._draw_class(canvas, actual, beside, side)
            for predicted, count in enumerate(row):
                cell = first.translated(predicted * width, actual * height)
                tint = look.success if actual == predicted else look.error
                inside = (cell.left() + 1, cell.right() - 1, cell.bottom() - 1, cell.top() + 1)
                canvas.box(inside, tint, 0.06 + 0.24 * count / max(sum(row), 1))
                self._draw_cell(canvas, cell, names[2 * actual + predicted], count)

    def _cell_names(self, cell: QRectF) -> list[str]:
        """Row by row; in letters where the words have no room."""
        names = [
            tr("true negative"),
            tr("false positive"),
            tr("false negative"),
            tr("true positive"),
        ]
        widest = theme.widest(names, NAME_SIZE)
        has_room = widest + 6 < cell.width() and cell.height() >= self.look.px(TWO_LINES)
        return names if has_room else ["TN", "FP", "FN", "TP"]

    def _draw_cell(self, canvas: Canvas, cell: QRectF, name: str, count: int) -> None:
        look, text, size = self.look, f"{count:,}", 1.2 if count < 10_000 else 0.9
        if cell.height() >= look.px(TWO_LINES):
            canvas.text(text, cell.center() - QPointF(0, look.px(6)), colour=look.text, size=size)
            canvas.text(name, cell.center() + QPointF(0, look.px(9)), size=NAME_SIZE)
            return
        named = f"{name}  {text}"
        fits = theme.widest([named], size) + 4 < cell.width()
        canvas.text(named if fits else text, cell.center(), colour=look.text, size=size)

    def _draw_class(self, canvas: Canvas, label: int, at: QPointF, room: float) -> None:
        """Its mark and its number, or where there is room its name."""
        name, px = self.session.snapshot.problem.dataset.names.classes[label], self.look.px
        metrics = QFontMetricsF(theme.font(0.92))
        text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, room - px(20))
        box = canvas.text(text or str(label), at + QPointF(px(7), 0), colour=self.look.text)
        canvas.mark(box.left() - px(4), at.y(), class_mark(label, px(9)))
