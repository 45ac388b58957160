"""The controls beneath the Metrics panel."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.messages import tr
from engine.wording.numbers import short
from gui.state.analyses import Analyses
from gui.state.session import Session
from gui.widgets.basic import Stretched, button, check_box, column, label, row
from gui.widgets.number_field import NumberField
from gui.widgets.slider import Slider
from gui.widgets.slow_job import SlowJob

MARGINS = (8, 0, 6, 2)


class CheckingRow(SlowJob):
    def __init__(self, _: Session, analyses: Analyses) -> None:
        super().__init__(analyses.fit_checks, tr("Checking the fit…"))


class ThresholdRow(QWidget):
    def __init__(self, session: Session, _: Analyses) -> None:
        super().__init__()
        self._session = session
        name, tip = tr("Threshold"), tr("A point is called class 1 when P(y=1) is at least this")
        self.slider = Slider(name, self._slide, tip)
        self.field = NumberField(name, lambda value: session.change(threshold=value), tip, width=56)
        self._on_holdout = check_box(
            tr("On the hold-out set"), lambda on: session.set_view(holdout_metrics=on)
        )
        self._title = label(name, "muted")
        parts = self._title, Stretched(self.slider), self.field, self._on_holdout
        self.setLayout(row(*parts, margins=MARGINS))

    def refresh(self) -> None:
        settings = self._session.problem.settings
        for each in (self._title, self.slider, self.field):  # Of more classes, the highest wins.
            each.setVisible(self._session.problem.class_count == 2)
        self.slider.show_share(settings.threshold)
        self.field.show_text(short(settings.threshold))
        self._on_holdout.setVisible(settings.holds_out)
        self._on_holdout.setChecked(self._session.view.metrics.holdout_metrics)

    def _slide(self, share: float, gesture: object) -> None:
        self._session.change(gesture, threshold=min(max(round(share, 2), 0.01), 0.99))


class PriceRows(QWidget):
    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__()
        self._session, self._analyses = session, analyses
        names = (tr("A false 1 costs"), tr("a missed 1"))
        tips = (
            tr("The cost of a false positive: calling a point class 1 when it is class 0"),
            tr("The cost of a false negative: calling a point class 0 when it is class 1"),
        )
        self.fields = [
            NumberField(name, partial(self._set_price, kind), tips[kind], width=48)
            for kind, name in enumerate(names)
        ]
        tip = tr("The threshold at which these points' mistakes cost least")
        self.take = button(tr("Use the cheapest threshold"), self._take, tip, small=True)
        self.threshold = ThresholdRow(session, analyses)
        first, second = (label(name, "muted") for name in names)
        prices = row(
            first, self.fields[0], second, self.fields[1], None, self.take, margins=MARGINS
        )
        self.setLayout(column(prices, self.threshold, spacing=0))
        self.setMinimumWidth(1)

    def refresh(self) -> None:
        options = self._session.view.metrics
        for field, price in zip(self.fields, options.mistake_prices, strict=True):
            field.show_text(short(price))
        best = self._analyses.cheapest.value if self._session.snapshot.evaluation else None
        self.take.setVisible(best is not None and options.show_cheapest)
        if best:
            self.take.setText(tr("Use {value}").format(value=short(best.threshold)))
            self.take.setEnabled(best.threshold != self._session.problem.settings.threshold)
        self.threshold.refresh()

    def _set_price(self, kind: int, price: float) -> None:
        prices = list(self._session.view.metrics.mistake_prices)
        prices[kind] = price
        self._session.set_view(mistake_prices=tuple(prices))

    def _take(self) -> None:
        if best := self._analyses.cheapest.value:
            self._session.change(threshold=best.threshold)
