"""What the panels may ask to have worked out in the background."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QObject, Signal

from engine.analysis.calibration import Calibration
from engine.analysis.class_summaries import Summaries, comparisons, summarise_each
from engine.analysis.diagnosis import Diagnosis, diagnose
from engine.analysis.dropping import FeatureTests, feature_tests
from engine.analysis.folds import CrossValidation, cross_validate
from engine.analysis.goodness import Goodness, goodness
from engine.analysis.landscape import Landscape
from engine.analysis.metrics import Roc
from engine.analysis.mistakes import Cheapest
from engine.analysis.nesting import ModelComparison
from engine.analysis.optimum import Optimum
from engine.analysis.prediction import Extent
from engine.analysis.summary import NoSummary, Summary
from engine.analysis.validation import PenaltyCurve, penalty_curve
from engine.maths.arrays import Floats, Ints
from engine.maths.model import Model
from engine.messages import InputError, Progress
from engine.problem.problem import Problem
from engine.worker import Worker
from gui.state.background import Background

T = TypeVar("T")
MANY_CLASSES = NoSummary("many-classes", np.zeros(0))


def for_problem(problem: Problem, found: T) -> tuple[Problem, T]:
    """A result may wait long behind a hidden panel, so it must not keep the problem's arrays."""
    return problem.without_arrays(), found


def standing_in(found: tuple[Problem, T] | None, problem: Problem) -> T | None:
    """What was found for a problem, if it is near enough to this one to show meanwhile."""
    if found is None or not problem.same_space(found[0]):
        return None
    return found[1] if found[0].dataset.original is problem.dataset.original else None


class Analyses(QObject):
    ready = Signal()
    failed = Signal(object)

    def __init__(self, parent: QObject, threaded: bool = True) -> None:
        """Without threads every answer is there at once, as an export needs."""
        super().__init__(parent)
        # Solving can take seconds on large data, and must not hold up the pictures.
        self.workers = [Worker(self) for _ in range(4)] if threaded else []
        solver, painter, refitter, validator = self.workers or (None,) * 4
        self._diagnosis: Background[tuple[Problem, Diagnosis | None]] = Background(
            solver, 0.06, self
        )
        self.landscapes: dict[str, Background[tuple[Problem, Landscape]]] = {
            name: Background(painter, interval, self)
            for name, interval in (("landscape", 0.08), ("other-loss", 0.08), ("surface", 0.12))
        }
        self.roc: Background[Roc | None] = Background(painter, 0.05, self)
        self.calibration: Background[Calibration] = Background(painter, 0.05, self)
        self.cheapest: Background[Cheapest] = Background(painter, 0.05, self)
        self.summaries: Background[tuple[Problem, Summaries]] = Background(solver, 0.03, self)
        self.ratio_tests: Background[list[ModelComparison]] = Background(solver, 0.06, self)
        self.fit_checks: Background[tuple[Problem, Goodness | NoSummary]] = Background(
            solver, 0.06, self
        )
        self.influences: Background[tuple[Problem, Floats | NoSummary]] = Background(
            solver, 0.03, self
        )
        # These fit dozens of models, so they have a thread of their own.
        self.refits: Background[tuple[Problem, tuple[Model, ...]]] = Background(refitter, 0.1, self)
        self.penalty_curves: Background[tuple[Problem, PenaltyCurve | None]] = Background(
            refitter, 0.1, self
        )
        self.cross_validations: Background[tuple[Problem, CrossValidation]] = Background(
            validator, 0.1, self
        )
        self.drop_tests: Background[tuple[Problem, FeatureTests | NoSummary]] = Background(
            refitter, 0.1, self
        )
        self.extents: Background[Extent | None] = Background(painter, 0.05, self)
        self.row_order: Background[Ints] = Background(painter, 0.25, self)
        self.working: Background[tuple[list[tuple[str, str]], ...]] = Background(painter, 0.1, self)
        self.new_terms: Background[Problem | InputError] = Background(painter, 0, self)
        # An export works these out beforehand, by cost key.
        self.known_diagnoses: dict[object, Diagnosis | None] = {}
        self.all = self.findChildren(Background)
        for each in self.all:
            each.ready.connect(self.ready)
        for worker in self.workers:
            worker.failed.connect(self.failed)

    def diagnosis(self, problem: Problem) -> tuple[Diagnosis | None, bool]:
        """The newest one in this problem's terms, and whether it is for this very problem."""
        key = problem.cost_key()
        if key in self.known_diagnoses:
            return self.known_diagnoses[key], True
        found = self._diagnosis.ask(
            key, lambda progress: for_problem(problem, diagnose(problem, progress))
        )
        return standing_in(found, problem), self._diagnosis.key == key

    def summary(self, problem: Problem) -> tuple[Summary | NoSummary | None, bool]:
        """As `diagnosis`, for two classes."""
        if problem.class_count > 2:
            return MANY_CLASSES, True
        found, is_fresh = self.each_summary(problem)
        return found[0] if found else None, is_fresh

    def each_summary(self, problem: Problem) -> tuple[Summaries | None, bool]:
        """As `diagnosis`. There is one for each of the problem's comparisons."""

        def work(progress: Progress) -> tuple[Problem, Summaries]:
            return for_problem(problem, summarise_each(problem, progress))

        key = problem.cost_key()
        found = standing_in(self.summaries.ask(key, work), problem)
        is_alike = found and [each.comparison for each in found] == comparisons(problem)
        return found if is_alike else None, self.summaries.key == key

    def penalty_curve(self, problem: Problem) -> PenaltyCurve | None:
        """It is the same for every λ. During a drag the last one stands in, but not for long."""
        if problem.settings.loss != "cross-entropy":
            return None
        job, key = self.penalty_curves, problem.changed(lam=0.0).cost_key()
        found = job.ask(
            key, lambda progress: for_problem(problem, penalty_curve(problem, progress))
        )
        curve = None if job.is_late else standing_in(found, problem)
        return curve if curve and curve.penalty == problem.settings.penalty else None

    def cross_validation(self, problem: Problem, folds: int) -> CrossValidation | None:
        """As `penalty_curve`."""
        job, key = self.cross_validations, (problem.cost_key(), problem.settings.threshold, folds)
        found = job.ask(
            key, lambda progress: for_problem(problem, cross_validate(problem, folds, progress))
        )
        return None if job.is_late else standing_in(found, problem)

    def goodness(self, problem: Problem) -> Goodness | NoSummary | None:
        return self.current(self.fit_checks, problem, goodness)

    def feature_tests(self, problem: Problem) -> FeatureTests | NoSummary | None:
        return self.current(self.drop_tests, problem, feature_tests)

    @staticmethod
    def current(
        job: Background[tuple[Problem, T]], problem: Problem, work: Callable[[Problem, Progress], T]
    ) -> T | None:
        """The result of `work`. During a drag the last one stands in, but not for long."""
        key = problem.cost_key()
        found = job.ask(key, lambda progress: for_problem(problem, work(problem, progress)))
        return None if job.is_late and job.key != key else standing_in(found, problem)

    def optimum(self, problem: Problem) -> Optimum | None:
        diagnosis, _ = self.diagnosis(problem)
        return diagnosis.optimum if diagnosis else None

    def stop(self) -> None:
        for worker in self.workers:
            worker.stop()
