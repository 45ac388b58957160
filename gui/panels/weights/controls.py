"""The controls around the Weights panel."""

from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from engine.messages import shortened, tr
from engine.problem.choosing import with_penalty
from engine.wording.names import class_names
from engine.wording.numbers import short
from gui.look import theme
from gui.state.analyses import Analyses
from gui.state.preferences import Preferences
from gui.state.session import Session
from gui.widgets.basic import Choices, ShortLabel, button, column, holder, label, named, row
from gui.widgets.slow_job import SlowJob


class StatisticsSwitch(QCheckBox):
    def __init__(self, session: Session) -> None:
        super().__init__(tr("Statistics"))
        self._session = session
        named(self, self.text(), tr("Show standard errors, p-values, AIC and tests"))
        self.setFont(theme.font(0.88))
        self.clicked.connect(self._choose)

    def refresh(self) -> None:
        self.setChecked(self._session.view.weights.statistics)

    def _choose(self, shown: bool) -> None:
        Preferences().statistics = shown
        self._session.set_view(statistics=shown)


class SolvingRow(QWidget):
    """Under softmax, the reference class is chosen here."""

    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__()
        self._session = session
        self.job = SlowJob(analyses.summaries, tr("Finding the optimum…"))
        name = tr("Reference class")
        tip = tr("Only differences between classes matter, so each is compared with this one")
        self.reference = Choices(name, {}, lambda k: session.change(reference_class=k), tip)
        self.reference.setProperty("small", True)
        self.reference.setMinimumContentsLength(12)
        self._choice = holder(row(label(name, "muted"), self.reference, None, margins=(8, 0, 6, 2)))
        self._choice.hide()
        self.setLayout(column(self.job, self._choice, spacing=0))

    def refresh(self) -> None:
        problem = self._session.problem
        self.job.refresh()
        self._choice.setVisible(problem.is_softmax)
        if problem.is_softmax:
            names = class_names(problem)
            self.reference.set_options({n: shortened(name, 40) for n, name in enumerate(names)})
            self.reference.show_value(problem.settings.reference_class)


class RefittingRow(SlowJob):
    def __init__(self, _: Session, analyses: Analyses) -> None:
        super().__init__(analyses.drop_tests, tr("Refitting without each feature…"))


class PenaltyRow(QWidget):
    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__()
        self._session, self._analyses = session, analyses
        self.job = SlowJob(analyses.penalty_curves, tr("Cross-validating…"))
        self.note = ShortLabel(tone="muted")
        tip = tr("The λ that does best on points that the fit has not seen")
        self.take = button(tr("Use the best λ"), self._take, tip, small=True)
        self._result = holder(row(self.note, self.take, margins=(8, 0, 6, 2)))
        self.take.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setLayout(column(self.job, self._result, spacing=0))
        self.setFixedHeight(self._result.sizeHint().height())

    def refresh(self) -> None:
        problem = self._session.problem
        curve = self._analyses.penalty_curve(problem)
        self.job.refresh()
        self._result.setVisible(self.job.isHidden())
        self.take.setVisible(curve is not None)
        if curve:
            best = float(curve.lambdas[curve.best])
            self.take.setText(tr("Use {value}").format(value=f"λ = {short(best)}"))
            self.take.setEnabled(best != problem.settings.lam)
            note = tr("{folds}-fold cross-validation. Click a plot to set λ.").format(
                folds=curve.folds
            )
        elif problem.settings.loss == "squared":
            note = tr("This curve is for cross-entropy, not for squared error.")
        elif min(problem.split.class_counts) < 2:
            note = tr("Cross-validation needs two training points of each class.")
        else:
            note = ""
        self.note.show_text(note)

    def _take(self) -> None:
        problem = self._session.problem
        if curve := self._analyses.penalty_curve(problem):
            self._session.edit(with_penalty(problem, float(curve.lambdas[curve.best])))
