"""The ROC curve, the calibration plot, and the cost of the mistakes at each threshold."""

from functools import partial

import numpy as np

from engine.analysis.scoring.calibration import Calibration, calibration
from engine.analysis.scoring.metrics import Roc, roc
from engine.analysis.scoring.mistakes import Cheapest, Prices, cheapest_threshold
from engine.messages import tr
from engine.wording.numbers import decimals, percent, short
from gui.panels.metrics.judged import confusion, judged
from gui.plots import styles
from gui.plots.axis import round_up
from gui.plots.canvas import Align, Canvas
from gui.plots.marks import Mark, Stroke
from gui.plots.plot import Plot
from gui.state.analyses import Analyses
from gui.state.session import Session

SHARES = [0, 0.5, 1]
UNIT_SQUARE = (-0.04, 1.04, -0.04, 1.04)


class RocPlot(Plot):
    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__(session, analyses, tr("ROC curve"))
        self.curve: Roc | None = None

    def prepare(self) -> None:
        self.curve = judged(self.session, self.analyses.roc, roc)
        self.across.configure(tr("false positive rate"), only=SHARES)
        self.up.configure(tr("recall"), only=SHARES)
        self.show_range(UNIT_SQUARE)

    def draw(self, canvas: Canvas) -> None:
        self.draw_grid(canvas)
        canvas.curve([0, 1], [0, 1], styles.guide_stroke())
        curve, counts = self.curve, confusion(self.session)
        if curve is None or counts is None:
            return
        canvas.curve(curve.false_positive_rates, curve.true_positive_rates, styles.run_stroke(2))
        if counts.false_positive_rate is not None and counts.recall is not None:
            canvas.mark(counts.false_positive_rate, counts.recall, styles.head_mark())
        text, align = f"ROC  AUC = {decimals(curve.auc, 3)}", Align.AlignRight | Align.AlignBottom
        canvas.text(text, canvas.rect.bottomRight(), align, self.look.text, backed=True)


class CalibrationPlot(Plot):
    legend_at = "above"

    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__(session, analyses, tr("Calibration"))
        self.bands: Calibration | None = None

    def prepare(self) -> None:
        self.bands = judged(self.session, self.analyses.calibration, calibration)
        self.across.configure(tr("predicted P(y=1)"), only=SHARES)
        self.up.configure(tr("share that is class 1"), only=SHARES)
        self.show_range(UNIT_SQUARE)

    def draw(self, canvas: Canvas) -> None:
        self.draw_grid(canvas)
        canvas.curve([0, 1], [0, 1], styles.guide_stroke(), tr("perfectly calibrated"))
        if (bands := self.bands) is None:
            return
        look, (low, high) = self.look, bands.interval
        x, y = bands.predicted, bands.observed
        canvas.segments((x, low), (x, high), Stroke(look.link, 2, alpha=0.4))
        canvas.curve(x, y, styles.run_stroke(1.2))
        canvas.marks(x, y, Mark("circle", 8 * look.weight, look.link, look.card))
        if self.pointer:
            band = int(np.abs(x - self.viewport_map.to_data(self.pointer)[0]).argmin())
            canvas.mark(x[band], y[band], styles.hover_mark(16))
            text = tr("{count:,} points\npredicted {predicted}\nobserved {observed}").format(
                count=bands.counts[band], predicted=percent(x[band]), observed=percent(y[band])
            )
            canvas.callout(text, self.pointer)


class MistakesPlot(Plot):
    legend_at = "above"

    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__(session, analyses, tr("Cost of the mistakes"))
        self.cheapest: Cheapest | None = None

    @property
    def _prices(self) -> Prices:
        return Prices(*self.session.view.metrics.mistake_prices)

    def prepare(self) -> None:
        prices, counts = self._prices, confusion(self.session)
        judge = partial(cheapest_threshold, prices=prices)
        found = judged(self.session, self.analyses.cheapest, judge, prices)
        if found is not self.cheapest:
            self.cheapest = found
            self.session.request_frame()  # The button beneath names it too, and is drawn first.
        self.across.configure(tr("threshold"), only=SHARES)
        self.up.configure(tr("total cost of mistakes"))
        # Any useful threshold beats the cheaper way of always giving one answer.
        zeros, ones = counts.class_counts if counts else (0, 0)
        guessing = sorted([zeros * prices.false_positive, ones * prices.false_negative])
        top = min(guessing[1], 1.6 * guessing[0]) or guessing[1] or 1
        top = round_up(max(top, prices.bill(counts) if counts else 0), (1, 1.5, 2, 3, 5, 7))
        self.show_range((*UNIT_SQUARE[:2], -0.04 * top, 1.04 * top))

    def draw(self, canvas: Canvas) -> None:
        self.draw_grid(canvas)
        best, counts = self.cheapest, confusion(self.session)
        if best is None or counts is None:
            return
        threshold = self.session.snapshot.problem.settings.threshold
        bill = self._prices.bill(counts)
        canvas.curve(best.thresholds, best.bills, styles.run_stroke(1.8))
        canvas.legend.append((styles.head_mark(), tr("now {cost}").format(cost=short(bill, 7))))
        if self.session.view.metrics.show_cheapest:
            least = tr("least {cost}").format(cost=short(best.bill, 7))
            canvas.mark(best.threshold, best.bill, styles.optimum_mark())
            canvas.legend.append((styles.optimum_mark(), least))
        canvas.mark(threshold, bill, styles.head_mark())
