"""The live equation, cost and accuracy."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.messages import tr
from engine.wording import decimals, equation, percent
from gui.look import theme
from gui.state.session import Session

WRAPPED = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextWordWrap.value


class Readout(QWidget):
    """Painted by hand: labels would ask for a new layout on every frame."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._look = session, theme.current()
        self.equation = ""
        self.is_brief = False  # keeps the equation to one line
        self.figures: list[tuple[str, str]] = []
        self._shape: object = None
        self._font = theme.font()
        self.setAccessibleName(tr("Equation, cost and accuracy"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def refresh(self) -> None:
        model, evaluation = self._session.snapshot.model, self._session.snapshot.evaluation
        figures = [
            (tr("cost J"), decimals(evaluation.cost if evaluation else None)),
            (tr("accuracy"), percent(evaluation.confusion.accuracy if evaluation else None)),
        ]
        if evaluation and evaluation.holdout_confusion:
            figures.append((tr("hold-out J"), decimals(evaluation.holdout_cost)))
            figures.append((tr("accuracy"), percent(evaluation.holdout_confusion.accuracy)))
        shown = equation(model), figures
        if shown != (self.equation, self.figures):
            self.equation, self.figures = shown
            self.setAccessibleDescription(" ".join([self.equation, *map(" ".join, figures)]))
            self.update()
        self._fit_height()

    @property
    def _room(self) -> QRect:
        return self.rect().adjusted(0, 0, -self._look.px(290), 0)

    def _fitted(self, text: str) -> str:
        if not self.is_brief:
            return text
        metrics = QFontMetrics(self._font)
        return metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, self._room.width() - 4)

    def _fit_height(self) -> None:
        """For these terms with wide weights, so that the plots above never move in training."""
        model = self._session.snapshot.model
        shape = (
            len(model.terms.features),
            model.terms.degree,
            len(self.figures),
            self.width(),
            self.is_brief,
        )
        if shape != self._shape:
            self._shape, count = shape, len(model.w)
            self._font = theme.font(0.9 if count > 9 else 1.0 if count > 2 else 1.15)
            sample = equation(replace(model, parameters=np.full(count + 1, -88.8)))
            text = QFontMetrics(self._font).boundingRect(self._room, WRAPPED, self._fitted(sample))
            self.setFixedHeight(max(text.height(), self._look.px(11) * len(self.figures)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_height()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, px = self._look, self._look.px
        middle = Qt.AlignmentFlag.AlignVCenter
        top = (self.height() - px(11) * len(self.figures)) // 2
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(look.card))
            painter.setFont(self._font)
            painter.setPen(QColor(look.text))
            painter.drawText(self._room, WRAPPED, self._fitted(self.equation))
            for index, (name, value) in enumerate(self.figures):
                anchor = self.width() - (px(52) if index % 2 else px(208))
                row = QRect(0, top + index // 2 * px(22), anchor - px(7), px(22))
                painter.setFont(theme.font())
                painter.setPen(QColor(look.muted))
                painter.drawText(row, middle | Qt.AlignmentFlag.AlignRight, name)
                painter.setFont(theme.font(1.08, bold=True))
                painter.setPen(QColor(look.text))
                painter.drawText(row.translated(anchor, 0), middle, value)
