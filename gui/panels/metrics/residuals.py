"""Does the optimum fit? Its residuals, and beside them the tests that sum them up."""

import re

import numpy as np
from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from engine.analysis.statistics.goodness import Goodness
from engine.analysis.statistics.summary import NoSummary
from engine.messages import shortened, tr
from engine.problem.terms import level_name
from engine.wording.checks import fit_test_meaning, fit_test_result, fit_verdict, why_no_checks
from engine.wording.coefficients import figure
from engine.wording.numbers import decimals, percent
from gui.look import theme
from gui.panels.metrics.curves import SHARES, UNIT_SQUARE
from gui.plots import styles
from gui.plots.axis import round_up
from gui.plots.canvas import Canvas
from gui.plots.cloud import MOST_SHAPES, draw_dots, mark_size
from gui.plots.marks import Mark
from gui.plots.plot import Plot
from gui.state.analyses import Analyses
from gui.state.session import Session
from gui.widgets.widget_panel import WidgetPanel

USUAL = 2  # Chance keeps about 95% of the residuals within this.
MOST_NAMED = 5
WRAPPED = Qt.AlignmentFlag.AlignTop.value | Qt.TextFlag.TextWordWrap.value


class ResidualPlot(Plot):
    legend_at = "above"

    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__(session, analyses, tr("Residuals"))
        self.found: Goodness | None = None
        self._reach = 3.0

    def prepare(self) -> None:
        found = self.analyses.goodness(self.session.problem)
        if not isinstance(found, Goodness):
            self.found = None
        elif found is not self.found:
            largest = float(np.nan_to_num(np.abs(found.residuals)).max())
            self.found, self._reach = found, round_up(np.clip(largest, 3, 1e20), (1, 2, 3, 5, 7))
        has_rows = self.found and self.found.cases is not None
        self.across.configure(tr("P(y=1) at the optimum"), only=SHARES)
        self.up.configure(tr("standardised residual") if has_rows else tr("residual of the group"))
        self.show_range((*UNIT_SQUARE[:2], -1.08 * self._reach, 1.08 * self._reach))

    def draw(self, canvas: Canvas) -> None:
        canvas.box((*UNIT_SQUARE[:2], -USUAL, USUAL), self.look.success, 0.1)
        self.draw_grid(canvas)
        canvas.level(0, styles.guide_stroke())
        if (found := self.found) is None:
            return
        canvas.heading = tr("Chance keeps 95% in the band")
        canvas.keep("residuals", found, lambda: self._draw_residuals(canvas, found))
        if self.pointer and np.isfinite(found.residuals).any():
            across, down = canvas.viewport.to_pixels(found.predicted, found.residuals)
            row = int(np.nanargmin(np.hypot(across - self.pointer.x(), down - self.pointer.y())))
            canvas.mark(found.predicted[row], found.residuals[row], styles.hover_mark(16))
            canvas.callout("\n".join(self._describe(found, row)), self.pointer)

    def hideEvent(self, event: QEvent) -> None:
        super().hideEvent(event)
        self.analyses.fit_checks.cancel()

    def _draw_residuals(self, canvas: Canvas, found: Goodness) -> None:
        known, look = np.isfinite(found.residuals), self.look
        x, y = found.predicted[known], found.residuals[known]
        if len(x) > MOST_SHAPES:
            draw_dots(canvas, x, y, np.zeros(len(x), dtype=bool), still=True)
            return
        size = 0.8 * mark_size(len(x))
        marks = [Mark("circle", size, colour, look.card) for colour in (look.link, look.error)]
        canvas.marks(x, y, marks, (np.abs(y) > USUAL).astype(np.intp), still=True)

    def _describe(self, found: Goodness, row: int) -> list[str]:
        problem, lines = self.session.problem, []
        if found.cases is not None:
            for feature in problem.terms.features[:MOST_NAMED]:
                value = level_name(
                    problem.dataset.names, feature.column, found.cases[feature.column, row]
                )
                lines.append(f"{shortened(feature.name, 20)} = {shortened(value, 20)}")
        counts = tr("observed {observed:,} of {trials:,}\nexpected {expected} ({share})").format(
            observed=found.observed[row],
            trials=found.trials[row],
            expected=figure(found.expected[1, row], 5),
            share=percent(found.predicted[row]),
        )
        residual = tr("residual {value}").format(value=decimals(found.residuals[row], 3))
        return [*lines, counts, residual]


class FitVerdict(WidgetPanel):
    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__()
        self._session, self._analyses = session, analyses
        self.paragraphs: list[tuple[str, str]] = []  # each with the name of its colour
        self.setAccessibleName(tr("Does the model fit?"))
        self.setMinimumSize(150, 100)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(600, 480)  # A plot's, so that the two share the room evenly.

    def refresh(self) -> None:
        problem, paragraphs = self._session.problem, []
        found = self._analyses.goodness(problem)
        if isinstance(found, NoSummary):
            paragraphs.append((why_no_checks(found, problem.terms), "warning"))
        elif found:
            verdict, is_good = fit_verdict(found)
            paragraphs.append((verdict, "success" if is_good else "warning"))
            for test in found.tests:
                meaning = fit_test_meaning(test, len(found.trials))
                result = re.sub(
                    " ([=<]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", fit_test_result(test)
                )
                paragraphs += [(result, "text"), (meaning, "muted")]
            if problem.settings.holds_out:
                paragraphs.append((tr("On the training points."), "muted"))
        if paragraphs != self.paragraphs:
            self.paragraphs = paragraphs
            self.setAccessibleDescription(" ".join(text for text, _ in paragraphs))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look = theme.current()
        room = QRectF(self.rect()).adjusted(look.px(8), look.px(8), -look.px(6), 0)
        # The type shrinks until nothing is cut off.
        for size in np.arange(1.3 if self.exporting else 0.95, 0.4, -0.05).tolist():
            boxes = self._boxes(room, size)
            if not boxes or boxes[-1].bottom() <= room.bottom():
                break
        with QPainter(self) as painter:
            for (text, colour), box in zip(self.paragraphs, boxes, strict=True):
                painter.setFont(theme.font(size, bold=colour == "text"))
                painter.setPen(QColor(getattr(look, colour)))
                painter.drawText(box, WRAPPED, text)

    def _boxes(self, room: QRectF, size: float) -> list[QRectF]:
        boxes: list[QRectF] = []
        for text, colour in self.paragraphs:
            metrics = QFontMetricsF(theme.font(size, bold=colour == "text"))
            gap = metrics.height() * (0.8 if colour == "text" else 0.15)
            top = boxes[-1].bottom() + gap if boxes else room.top()
            height = metrics.boundingRect(room, WRAPPED, text).height()
            boxes.append(QRectF(room.left(), top, room.width(), height))
        return boxes
