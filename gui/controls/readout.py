"""The live equation, cost and accuracy."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.messages import tr
from engine.terms import term_names
from engine.wording import decimals, equation_terms, percent
from gui.look import theme
from gui.state.session import Session

OPENING = "P(y=1) = σ("


class Readout(QWidget):
    """Each number has a cell of its own, so that nothing shifts as the numbers change."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._look = session, theme.current()
        self.terms: list[str] = []
        self.figures: list[tuple[str, str]] = []
        self._cells: list[QRectF] = []
        self._shape: object = None
        self._font = theme.font()
        self.setAccessibleName(tr("Equation, cost and accuracy"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def refresh(self) -> None:
        model, fit = self._session.reading.model, self._session.reading.fit
        terms = equation_terms(model, 3 if len(model.w) > 9 else 4 if len(model.w) > 2 else 5)
        terms[-1] += ")"
        figures = [
            (tr("cost J"), decimals(fit.cost if fit else None)),
            (tr("accuracy"), percent(fit.confusion.accuracy if fit else None)),
        ]
        if fit and fit.held_confusion:
            figures.append((tr("hold-out J"), decimals(fit.held_cost)))
            figures.append((tr("accuracy"), percent(fit.held_confusion.accuracy)))
        if (terms, figures) != (self.terms, self.figures):
            self.terms, self.figures = terms, figures
            self._lay_out()
            self.setAccessibleDescription(" ".join([OPENING, *terms, *map(" ".join, figures)]))
            self.update()

    @property
    def _figures_width(self) -> int:
        return self._look.px(290)

    def _lay_out(self) -> None:
        model, px = self._session.reading.model, self._look.px
        shape = (model.features, model.degree, len(self.figures), self.width())
        if shape == self._shape or len(self.terms) != len(model.parameters):
            return
        self._shape = shape
        count = len(model.w)
        self._font = theme.font(0.85 if count > 9 else 1.0 if count > 2 else 1.15)
        metrics, line = QFontMetricsF(self._font), px(15 if count > 9 else 22)
        sample = "− 0.000" if count > 9 else "− 0.0000" if count > 2 else "− 0.00000"
        names = [f"·{name}" for name in term_names(model.features, model.degree)]
        left = indent = metrics.horizontalAdvance(OPENING)
        top, self._cells = 0, []
        for name in [*names, ")"]:
            width = metrics.horizontalAdvance(f"{sample}{name} ") + px(3) * (count > 9)
            if left + width > self.width() - self._figures_width and left > indent:
                left, top = indent, top + line
            self._cells.append(QRectF(left, top, width, line))
            left += width
        self.setFixedHeight(max(top + line, px(22) * math.ceil(len(self.figures) / 2)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, px = self._look, self._look.px
        flags = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextDontClip.value
        if len(self._cells) != len(self.terms) or not self.terms:
            return
        with QPainter(self) as painter:
            painter.setFont(self._font)
            painter.setPen(QColor(look.text))
            painter.drawText(self._cells[0].translated(-self._cells[0].left(), 0), flags, OPENING)
            metrics = QFontMetricsF(self._font)
            for cell, term in zip(self._cells, self.terms, strict=True):
                # A very small or large weight is squeezed into its cell.
                squeeze = (cell.width() - 3) / metrics.horizontalAdvance(term)
                if squeeze < 1:
                    painter.translate(cell.left(), 0)
                    painter.scale(squeeze, 1)
                    painter.drawText(cell.translated(-cell.left(), 0), flags, term)
                    painter.resetTransform()
                else:
                    painter.drawText(cell, flags, term)
            right = flags | Qt.AlignmentFlag.AlignRight.value
            for index, (name, value) in enumerate(self.figures):
                anchor = self.width() - (px(52) if index % 2 else px(204))
                row = QRectF(0, index // 2 * px(22), anchor - px(7), px(22))
                painter.setFont(theme.font())
                painter.setPen(QColor(look.muted))
                painter.drawText(row, right, name)
                painter.setFont(theme.font(1.08, bold=True))
                painter.setPen(QColor(look.text))
                painter.drawText(row.translated(anchor, 0), flags, value)
