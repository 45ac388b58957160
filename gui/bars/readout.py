"""The live equation, cost and accuracy."""

import re

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QToolTip, QWidget

from engine.analysis.scoring.metrics import Confusion
from engine.messages import tr
from engine.problem.problem import Problem
from engine.wording.equations import (
    MOST_SPELT_OUT,
    UNBROKEN,
    equation,
    equation_of,
    equation_parts,
    more_terms,
)
from engine.wording.names import short_class_name
from engine.wording.numbers import decimals, percent
from gui.look import theme
from gui.state.session import Session
from gui.widgets.basic import Frame, button, column, label, plain_tip, row
from gui.widgets.weight_list import WeightList

MIDDLE = Qt.AlignmentFlag.AlignVCenter
LINE_HEIGHT = 20
SPARE = "−0"  # room on a line for a weight to gain a sign and a digit
PADDED = re.compile(r"^(\D{0,2}\d+\.\d*?)0+(?=·|$)")  # a weight that starts a summand


def _unpadded(part: str) -> str:
    """“z₀ = −1.50000·x + 5.00000” as “z₀ = −1.5·x + 5”."""
    score, equals, summands = part.rpartition(" = ")
    short = (PADDED.sub(lambda found: found[1].rstrip("."), each) for each in summands.split(" "))
    return score + equals + " ".join(short)


def _is_lopsided(counts: Confusion, problem: Problem) -> bool:
    """Whether guessing does well enough to flatter the accuracy. A few clicks do not count."""
    is_table = problem.dataset.names.from_table
    is_many = is_table or sum(counts.class_counts) >= 30
    return is_many and (0.55 if is_table else 0.6) <= (counts.baseline or 0) < 1


def _baseline(counts: Confusion, problem: Problem) -> tuple[str, str]:
    guess = short_class_name(problem.dataset.names, counts.commoner_class)
    return tr("always guessing “{label}”").format(label=guess), percent(counts.baseline)


def _meanings(problem: Problem) -> list[str]:
    """Of the figures on a line, in their order."""
    cost = tr("J is the mean loss of the points: how wrong the model is. Training makes it small.")
    if problem.settings.lam:
        cost = tr("J is the mean loss of the points plus the penalty. Training makes it small.")
    if problem.class_count > 2 and not problem.is_softmax:
        cost = tr(
            "J is the sum of the costs of each class against the rest. Training makes it small."
        )
    return [
        cost,
        tr("The share of the points that the model puts in the right class."),
        tr("The accuracy of ignoring the features, which the model should beat."),
    ]


class WeightsPopup(Frame):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__("card", parent)
        self.setWindowFlag(Qt.WindowType.Popup)
        self._session = session
        self.weights = WeightList(session, rows=14)
        copy = button(tr("Copy the equation"), self._copy, small=True)
        heading = row(label(tr("Weights"), bold=True), None, copy)
        self.setLayout(column(heading, self.weights, margins=(12, 10, 8, 10)))
        self.setFixedWidth(theme.current().px(380))

    def open_above(self, corner: QPoint) -> None:
        self.weights.refresh()
        self.adjustSize()
        self.move(corner - QPoint(self.width(), self.height() + 4))
        self.show()

    def _copy(self) -> None:
        snapshot = self._session.snapshot
        QApplication.clipboard().setText(equation(snapshot.model, snapshot.problem, digits=6))
        self.close()


class Readout(QWidget):
    """Painted by hand: labels would ask for a new layout on every frame.

    The equation gets two lines at most. Terms that do not fit are left out whole and counted, and
    a button lists them all.
    """

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._look = session, theme.current()
        self.equation = ""
        self.lines: list[str] = []
        self.is_brief = False  # keeps the equation to one line
        self.figures: list[tuple[str, str]] = []
        self._parts: list[str] = []
        self._shape: object = None
        self._painted: object = None
        self._font = theme.font()
        self._breaks: list[int] = []  # how many parts are on show by the end of each line
        self._across = 2  # figures on a line
        self._figure_widths: list[int] = []  # a name, its value, a name, its value…
        self.popup: WeightsPopup | None = None
        self.all_weights = button(tr("All weights…"), self._list_weights, small=True)
        self.all_weights.setParent(self)
        self.all_weights.hide()
        self.setAccessibleName(tr("Equation, cost and accuracy"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.WhatsThisCursor)
        self.all_weights.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def refresh(self) -> None:
        snapshot = self._session.snapshot
        evaluation = snapshot.evaluation
        counts = evaluation.confusion if evaluation else None
        figures = [
            (tr("cost J"), decimals(evaluation.cost if evaluation else None)),
            (tr("accuracy"), percent(counts.accuracy if counts else None)),
        ]
        is_lopsided = counts is not None and _is_lopsided(counts, snapshot.problem)
        if counts and is_lopsided:
            figures.append(_baseline(counts, snapshot.problem))
        self._across = len(figures)
        if evaluation and (holdout := evaluation.holdout_confusion):
            figures.append((tr("hold-out J"), decimals(evaluation.holdout_cost)))
            figures.append((tr("accuracy"), percent(holdout.accuracy)))
            if is_lopsided:
                figures.append(_baseline(holdout, snapshot.problem))
        self._parts = equation_parts(snapshot.model, snapshot.problem)
        shown = equation_of(self._parts, snapshot.problem.dataset.names), figures
        if shown != (self.equation, self.figures):
            self.equation, self.figures = shown
            self.setAccessibleDescription(" ".join([self.equation, *map(" ".join, figures)]))
        self._arrange()
        painted = self.lines, self._font, self._room, self.figures, self._figure_widths
        if painted != self._painted:
            self._painted = painted
            self.update()
        if self.popup and self.popup.isVisible():
            self.popup.weights.refresh()

    def _list_weights(self) -> None:
        self.popup = self.popup or WeightsPopup(self._session, self)
        self.popup.open_above(self.all_weights.mapToGlobal(self.all_weights.rect().topRight()))

    @property
    def _has_more_classes(self) -> bool:
        return self._session.snapshot.problem.class_count > 2

    @property
    def _room(self) -> int:
        """The width that is left for the equation."""
        taken = sum(self._figure_widths)
        if not self.all_weights.isHidden():
            taken += self.all_weights.width() + self._look.px(6)
        return self.width() - taken

    def _arrange(self) -> None:
        """Lines break afresh only when they must, so that the plots never move in training."""
        snapshot = self._session.snapshot
        shape = (
            snapshot.model.terms,
            len(self._parts),
            len(self.figures),
            self.width(),
            self.is_brief,
        )
        is_new = shape != self._shape or snapshot.step == 0
        self._shape = shape
        if self._widen_figures(is_new) or is_new or not self._fits(self._texts()):
            self._break_lines()
        # Round weights were typed, or are still 0. The lines keep room for what training adds.
        is_round = all(round(each, 3) == each for each in snapshot.model.parameters.tolist())
        lines = self._texts(is_round)
        is_long = len(lines) > 1 or not self.all_weights.isHidden()
        if is_long and not self._has_more_classes and not snapshot.model.parameters.any():
            untrained = equation_of(["0"], snapshot.problem.dataset.names)
            text = tr("{equation}, since all {count} weights are still 0")
            lines = [text.format(equation=untrained, count=snapshot.model.parameters.size)]
        self.lines = lines

    def _widen_figures(self, afresh: bool) -> bool:
        px, before = self._look.px, self._figure_widths
        widths = [0, px(76), 0, px(50), 0, px(50)][: 2 * self._across] if afresh else before.copy()
        names, values = QFontMetrics(theme.font()), QFontMetrics(theme.font(1.08, bold=True))
        for index, (name, value) in enumerate(self.figures):
            slot = index % self._across * 2
            widths[slot] = max(widths[slot], names.horizontalAdvance(name) + px(20))
            widths[slot + 1] = max(widths[slot + 1], values.horizontalAdvance(value) + px(4))
        self._figure_widths = widths
        return widths != before

    def _break_lines(self) -> None:
        count, px = len(self._parts), self._look.px
        is_brief = self.is_brief and not self._has_more_classes
        most_lines = 1 if is_brief and len(self.figures) <= self._across else 2
        sizes = (1.15, 1.0, 0.9) if count <= 3 else (1.0, 0.9)
        terms = self._session.snapshot.model.terms
        self.all_weights.adjustSize()
        self.all_weights.setVisible(self._has_more_classes and terms.count > MOST_SPELT_OUT)
        for size, lines in [*((size, 1) for size in sizes), (1.0, most_lines), (0.9, most_lines)]:
            self._font = theme.font(size)
            if self._fill(lines) == count:
                break
        else:
            self.all_weights.show()
            self._fill(most_lines)
        rows = max(len(self._breaks), len(self.figures) // self._across)
        self.setFixedHeight(rows * px(LINE_HEIGHT) + px(3))
        self.all_weights.setMaximumHeight(self.height())  # Chinese type is taller than one line.
        top = (self.height() - self.all_weights.height()) // 2
        self.all_weights.move(self._room + px(6), top)

    def _fill(self, lines: int) -> int:
        """Put as many parts on these lines as fit with room to grow. Returns how many."""
        self._breaks = []
        shown, count = 0, len(self._parts)
        while len(self._breaks) < lines and shown < count:
            is_last = len(self._breaks) == lines - 1
            first, end = shown, shown + 1
            while end <= count:
                spare = SPARE + "0" * ((end - first) // 3)
                if self._fits([self._line(first, end, is_last) + spare]):
                    shown = end
                elif not self._fits([self._line(first, end, is_last=False)]):
                    break
                end += 1
            self._breaks.append(shown)
        return shown

    def _line(self, first: int, end: int, is_last: bool, is_round: bool = False) -> str:
        parts, left_out = self._parts[first:end], len(self._parts) - end
        if is_round:
            parts = list(map(_unpadded, parts))
        if is_last and left_out:
            parts.append(more_terms(left_out))
        whole = equation_of(parts, self._session.snapshot.problem.dataset.names)
        if self._has_more_classes:
            return whole
        text = " ".join(parts) + ")" if first else whole
        return text.removesuffix(")") if left_out and not is_last else text

    def _texts(self, is_round: bool = False) -> list[str]:
        spans = list(dict.fromkeys(zip([0, *self._breaks], self._breaks, strict=False)))
        return [self._line(*span, span == spans[-1], is_round) for span in spans]

    def _fits(self, lines: list[str]) -> bool:
        width = QFontMetrics(self._font).horizontalAdvance
        return all(width(line) <= self._room for line in lines)

    def meaning_at(self, place: QPoint) -> str:
        """Of the equation or the figure there."""
        left, widths = self.width() - sum(self._figure_widths), self._figure_widths
        if place.x() < left and self._session.problem.is_softmax:
            return tr(
                "Each class k has a score zₖ. Softmax turns the scores into probabilities that "
                "sum to 1, and the highest wins."
            )
        if place.x() < left:
            text = tr("σ is the sigmoid, which turns any sum z into a probability: {formula}")
            return text.format(formula="σ(z) = 1 / (1 + exp(−z))".replace(" ", UNBROKEN))
        column = sum(place.x() >= left + sum(widths[:end]) for end in range(2, len(widths), 2))
        if column == 0 and len(self.figures) > self._across and place.y() > self.height() / 2:
            return tr("The mean loss of the held-out points, which training never sees.")
        return _meanings(self._session.problem)[column]

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), plain_tip(self.meaning_at(event.pos())), self)
            return True
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, height = self._look, self._look.px(LINE_HEIGHT)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(look.card))
            painter.setFont(self._font)
            painter.setPen(QColor(look.text))
            top = (self.height() - height * len(self.lines)) // 2
            for index, line in enumerate(self.lines):
                painter.drawText(QRect(0, top + index * height, self._room, height), MIDDLE, line)
            top = (self.height() - height * len(self.figures) // self._across) // 2
            for index, (name, value) in enumerate(self.figures):
                widths = self._figure_widths[index % self._across * 2 :]
                down = top + index // self._across * height
                left = self.width() - sum(widths)
                painter.setFont(theme.font())
                painter.setPen(QColor(look.muted))
                area = QRect(left, down, widths[0] - look.px(7), height)
                painter.drawText(area, MIDDLE | Qt.AlignmentFlag.AlignRight, name)
                is_baseline = index % self._across == 2
                painter.setFont(theme.font(1.08, bold=not is_baseline))
                painter.setPen(QColor(look.muted if is_baseline else look.text))
                painter.drawText(QRect(left + widths[0], down, widths[1], height), MIDDLE, value)
