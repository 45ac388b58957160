"""The foot of a slide: the equation, how it decides a class, and how well it does."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from engine.messages import shortened, tr
from engine.problem.dataset import Names
from engine.runs.snapshot import Snapshot
from engine.wording.equations import UNBROKEN, equation_of, equation_parts, more_terms
from engine.wording.names import class_name
from engine.wording.numbers import decimals, percent, short
from gui.look import theme

WRAPPED = Qt.TextFlag.TextWordWrap.value
MOST_LINES = 6  # of the equation
LONGEST_UNBROKEN = 120  # characters


class Footer:
    def __init__(self, last: Snapshot, width: int) -> None:
        """Its height suits the last step's terms, and stays for every frame of an animation."""
        model, self._width = last.model, width
        self._font = theme.font(1.0 if model.parameters.size <= 6 else 0.8)
        widest = replace(model, parameters=-np.abs(model.parameters) - 10)
        whole = _joined(equation_parts(widest, last.problem), last.problem.dataset.names)
        most = MOST_LINES * QFontMetrics(self._font).lineSpacing()
        self._equation_height = min(self._height_of(whole), most)
        self._line = theme.current().px(19)
        self.height = self._equation_height + self._line

    def draw(self, painter: QPainter, snapshot: Snapshot, bottom_left: QPoint) -> None:
        look, left, bottom = theme.current(), bottom_left.x(), bottom_left.y()
        painter.setPen(QColor(look.text))
        painter.setFont(self._font)
        area = QRect(left, bottom - self.height, self._width, self._equation_height)
        painter.drawText(area, WRAPPED, self._equation(snapshot))

        figures, rule = _figures(snapshot), _rule(snapshot)
        area = QRect(left, bottom - self._line, self._width, self._line)
        for size in (1.0, 0.85, 0.7, 0.55):
            painter.setFont(theme.font(size))
            if painter.fontMetrics().horizontalAdvance(f"{rule}    {figures}") <= self._width:
                break
        align = Qt.AlignmentFlag
        painter.drawText(area, align.AlignRight | align.AlignBottom, figures)
        painter.setPen(QColor(look.muted))
        painter.drawText(area, align.AlignBottom, rule)

    def _equation(self, snapshot: Snapshot) -> str:
        """Parts that there is no room for are left out whole, and counted."""
        parts = equation_parts(snapshot.model, snapshot.problem)
        names = snapshot.problem.dataset.names
        text, shown = _joined(parts, names), len(parts)
        while shown and self._height_of(text) > self._equation_height:
            shown -= 1
            text = _joined([*parts[:shown], more_terms(len(parts) - shown)], names)
        return text

    def _height_of(self, text: str) -> int:
        room = QRect(0, 0, self._width, 0)
        return QFontMetrics(self._font).boundingRect(room, WRAPPED, text).height()


def _joined(parts: list[str], names: Names) -> str:
    """With more than two classes, a line breaks between their equations."""
    is_short = len(names.classes) > 2 and max(map(len, parts)) <= LONGEST_UNBROKEN
    return equation_of(
        [each.replace(" ", UNBROKEN) for each in parts] if is_short else parts, names
    )


def _rule(snapshot: Snapshot) -> str:
    names, threshold = snapshot.problem.dataset.names, snapshot.problem.settings.threshold
    if len(names.classes) > 2:
        return tr("The class with the highest z wins")
    zero, one = (shortened(class_name(names, label), 24) for label in (0, 1))
    text = tr("“{one}” when P ≥ {threshold}, else “{zero}”")
    return text.format(one=one, zero=zero, threshold=short(threshold))


def _figures(snapshot: Snapshot) -> str:
    evaluation = snapshot.evaluation
    return tr("step {step:,}    J = {cost}    accuracy {accuracy}").format(
        step=snapshot.step,
        cost=decimals(evaluation.cost if evaluation else None),
        accuracy=percent(evaluation.confusion.accuracy if evaluation else None),
    )
