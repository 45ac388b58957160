"""The two settings that a newcomer sees: α and Standardise."""

import math

from engine.messages import tr
from engine.wording.numbers import short
from gui.look import theme
from gui.settings.section import Section
from gui.state.session import Session
from gui.widgets.basic import ShortLabel, check_box, row
from gui.widgets.number_field import NumberField
from gui.widgets.slider import LogScale, Slider


class RateSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        name = tr("Learning rate α")
        tip = tr(
            "How far each step goes. Up to the mark, every step of plain descent is sure to lower "
            "the cost; beyond it, a step may overshoot."
        )
        self._scale = LogScale(1e-4, 100)
        self.field = NumberField(name, lambda alpha: session.change(alpha=alpha), tip)
        self.slider = Slider(name, self._slide, tip)
        self.slider.setFixedHeight(theme.current().px(34))
        self.standardize = check_box(
            tr("Standardise"),
            lambda on: session.change(standardize=on),
            tr(
                "Train as if every feature had mean 0 and standard deviation 1, so that one α "
                "suits them all. The equation stays in the data's units."
            ),
        )
        self.add("alpha", row(ShortLabel(name, bold=True), self.field), self.slider)
        self.add("standardize", self.standardize)

    def refresh(self) -> None:
        settings, evaluation = self.session.problem.settings, self.session.snapshot.evaluation
        bound = 2 / evaluation.steepest_curvature if evaluation else None
        if not self.slider.is_dragged:
            # Raw columns can need a far smaller α than the usual range offers.
            least = max(min(1e-4, settings.alpha, (bound or 1) / 20), 1e-290)
            self._scale = LogScale(10.0 ** math.floor(math.log10(least)), 100)
        plain = settings.optimizer == "gd" and settings.loss == "cross-entropy"
        applies = bound and plain and evaluation and evaluation.batch is None
        limit = self._scale.share(bound) if bound and applies else None
        self.slider.show_limit(limit, tr("safe up to here"))
        self.slider.show_share(self._scale.share(settings.alpha))
        self.field.show_text(short(settings.alpha, 5))
        self.parts["alpha"].setEnabled(settings.first_order)
        self.standardize.setChecked(settings.standardize)

    def _slide(self, share: float, gesture: object) -> None:
        self.session.change(gesture, alpha=self._scale.value(share))
