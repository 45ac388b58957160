"""The confusion matrix with its measures, and the ROC curve."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from engine.analysis.metrics import Confusion, Roc, roc
from engine.messages import tr
from engine.runs.snapshot import Snapshot
from engine.wording import decimals, percent
from gui.look import theme
from gui.plots import styles
from gui.plots.canvas import Align, Canvas
from gui.plots.marks import class_mark
from gui.plots.plot import Plot
from gui.state.analyses import Analyses
from gui.state.session import Session


def on_holdout(session: Session) -> bool:
    evaluation = session.snapshot.evaluation
    return bool(session.view.holdout_metrics and evaluation and evaluation.holdout_confusion)


def _confusion(session: Session) -> Confusion | None:
    evaluation = session.snapshot.evaluation
    return (
        None
        if evaluation is None
        else evaluation.holdout_confusion
        if on_holdout(session)
        else evaluation.confusion
    )


def _roc(snapshot: Snapshot, held: bool) -> Roc | None:
    split = snapshot.problem.split
    x, y = split.holdout if held else split.training
    return roc(snapshot.model.scores(x), y)


class ConfusionPlot(Plot):
    has_axes = False

    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__(session, analyses, tr("Confusion matrix"))

    def draw(self, canvas: Canvas) -> None:
        counts, look, rect = (
            _confusion(self.session) or Confusion(0, 0, 0, 0),
            self.look,
            canvas.rect,
        )
        measures = [
            (tr("Accuracy"), counts.accuracy),
            (tr("Precision"), counts.precision),
            (tr("Recall"), counts.recall),
            ("F1", counts.f1),
        ]
        line, side, head = look.px(19), look.px(66), look.px(40)
        width = min((rect.width() - side - 8) / 2, look.px(110))
        height = max(min((rect.height() - head - len(measures) * line - 12) / 2, width * 0.6), line)
        left = rect.center().x() - width + side / 2
        top = max(rect.center().y() - height + (head - len(measures) * line - 8) / 2, head)
        canvas.text(tr("predicted"), QPointF(left + width, top - look.px(29)))
        canvas.text(
            tr("actual"),
            QPointF(left - look.px(26), top + height),
            Align.AlignRight | Align.AlignVCenter,
        )
        cells = [
            [counts.true_negatives, counts.false_positives],
            [counts.false_negatives, counts.true_positives],
        ]
        for actual, row in enumerate(cells):
            self._draw_class(
                canvas, actual, QPointF(left + (actual + 0.5) * width, top - look.px(11)), width
            )
            self._draw_class(
                canvas, actual, QPointF(left - look.px(17), top + (actual + 0.5) * height)
            )
            for predicted, count in enumerate(row):
                cell = QRectF(left + predicted * width, top + actual * height, width, height)
                tint = look.success if actual == predicted else look.error
                inside = (cell.left() + 1, cell.right() - 1, cell.bottom() - 1, cell.top() + 1)
                canvas.box(inside, tint, 0.06 + 0.24 * count / max(sum(row), 1))
                size = 1.2 if count < 10_000 else 0.9
                canvas.text(f"{count:,}", cell.center(), colour=look.text, size=size)
        for index, (name, value) in enumerate(measures):
            down = top + 2 * height + 8 + (index + 0.5) * line
            canvas.text(
                name,
                QPointF(min(left, left + 2 * width - look.px(125)), down),
                Align.AlignLeft | Align.AlignVCenter,
            )
            right = QPointF(left + 2 * width, down)
            canvas.text(percent(value), right, Align.AlignRight | Align.AlignVCenter, look.text)
        if self.session.snapshot.problem.settings.holdout:
            held = on_holdout(self.session)
            canvas.caption(tr("hold-out") if held else tr("training"), top=True)

    def _draw_class(self, canvas: Canvas, label: int, at: QPointF, room: float = 0) -> None:
        """Its mark and its number, or where there is room its name."""
        name, px = self.session.snapshot.problem.dataset.names.classes[label], self.look.px
        metrics = QFontMetricsF(theme.font(0.92))
        text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, room - px(20)) if room else ""
        box = canvas.text(text or str(label), at + QPointF(px(7), 0), colour=self.look.text)
        canvas.mark(box.left() - px(4), at.y(), class_mark(label, px(9)))


class RocPlot(Plot):
    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__(session, analyses, tr("ROC curve"))
        self.curve: Roc | None = None

    def prepare(self) -> None:
        snapshot, held = self.session.snapshot, on_holdout(self.session)
        quick = len(snapshot.problem.points) <= 2_000
        self.curve = self.analyses.roc.ask((snapshot, held), lambda _: _roc(snapshot, held), quick)
        self.across.configure(tr("false positive rate"), only=[0, 0.5, 1])
        self.up.configure(tr("recall"), only=[0, 0.5, 1])
        self.show_range((-0.04, 1.04, -0.04, 1.04))

    def draw(self, canvas: Canvas) -> None:
        self.draw_grid(canvas)
        canvas.curve([0, 1], [0, 1], styles.guide_stroke())
        curve, counts = self.curve, _confusion(self.session)
        if curve is None or counts is None:
            return
        canvas.curve(curve.false_positive_rates, curve.true_positive_rates, styles.run_stroke(2))
        if counts.false_positive_rate is not None and counts.recall is not None:
            canvas.mark(counts.false_positive_rate, counts.recall, styles.head_mark())
        text, align = f"ROC  AUC = {decimals(curve.auc, 3)}", Align.AlignRight | Align.AlignBottom
        canvas.text(text, canvas.rect.bottomRight(), align, self.look.text, backed=True)
