"""What is being fitted: features, terms, loss, penalty, and the weights themselves."""

from functools import partial

from engine.limits import MAX_DEGREE
from engine.maths.cost import PENALTIES
from engine.messages import tr
from engine.problem.choosing import with_choices, with_kind_of_penalty
from engine.wording.names import loss_titles, scikit_learn_equivalent
from engine.wording.numbers import short
from gui.notices import Notice, tell, telling_refusals
from gui.settings.features import has_columns_to_choose
from gui.settings.section import Section, titled
from gui.settings.term_changes import TermChanges
from gui.state.session import Session
from gui.widgets.basic import Choices, Stretched, button, holder, label, row, say
from gui.widgets.number_field import NumberField
from gui.widgets.slider import LogScale, Slider
from gui.widgets.weight_list import WeightList

LAMBDAS = LogScale(1e-4, 200)


class ModelSection(Section):
    def __init__(self, session: Session, changes: TermChanges) -> None:
        super().__init__(session)
        features = {1: tr("One"), 2: tr("Two")}
        degrees = {n: str(n) for n in range(1, MAX_DEGREE + 1)} | {1: tr("1 (straight)")}
        self.features = Choices(
            tr("Features"),
            features,
            lambda n: session.change(features=(0, 1)[:n]),
            tr("With one feature you see the S-curve itself. No data is lost."),
        )
        self.degree = Choices(
            tr("Degree"),
            degrees,
            lambda degree: changes.make(partial(with_choices, degree=degree)),
            tr("Powers and products of the features let the boundary curve."),
        )
        self.loss = Choices(
            tr("Loss"),
            loss_titles(),
            lambda name: session.change(loss=name),
            tr("How a wrong probability is scored"),
        )
        name, tip = tr("Penalty λ"), tr("Regularisation keeps the weights small.")
        self.penalty = self.parts["penalty"] = Choices(
            tr("L1 or L2"),
            {kind: kind.upper() for kind in PENALTIES},
            self._choose_penalty,
            tr("L2 shrinks every weight. L1 takes the least useful ones to exactly 0."),
        )
        self.lam = NumberField(name, lambda lam: session.change(lam=lam), tip)
        self.lam_slider = Slider(name, self._slide_lambda, tip)
        self.equivalent = label(tone="muted", wrap=True)
        self._one_or_two = holder(row(titled(self.features, stretch=True)))
        self.add("features", self._one_or_two)
        self.add("degree", titled(self.degree, stretch=True))
        self.add("loss", titled(self.loss, stretch=True))
        strength = row(self.penalty, Stretched(self.lam_slider))
        self.add("lambda", titled(self.lam), strength, self.equivalent)

        self.weights = WeightList(session, rows=6)
        zero = button(tr("Set to zeros"), self._zero, small=True)
        self.add("weights", self.weights, row(None, zero))

    def refresh(self) -> None:
        problem = self.session.problem
        settings = problem.settings
        self._one_or_two.setHidden(has_columns_to_choose(problem))
        self.features.show_value(len(settings.features))
        self.degree.show_value(settings.degree)
        self.loss.show_value(settings.loss)
        for control in (self.loss, self.penalty):  # More classes have cross-entropy and L2 alone.
            control.setEnabled(problem.class_count == 2)
        self.penalty.show_value(settings.penalty)
        self.lam.show_text(short(settings.lam))
        self.lam_slider.show_share(LAMBDAS.share(settings.lam))
        say(self.equivalent, scikit_learn_equivalent(settings))
        self.weights.refresh()

    def _zero(self) -> None:
        self.session.set_model(self.session.problem.model())

    def _choose_penalty(self, kind: str) -> None:
        before = self.session.problem
        with telling_refusals(self):
            self.session.edit(with_kind_of_penalty(before, kind))
        self.refresh()
        if self.session.problem.settings.optimizer != before.settings.optimizer:
            text = tr("L1 works with plain descent or Newton, so the method is now plain descent.")
            tell(self, Notice(text, is_brief=True))

    def _slide_lambda(self, share: float, gesture: object) -> None:
        self.session.change(gesture, lam=LAMBDAS.value(share) if share > 0.01 else 0.0)
