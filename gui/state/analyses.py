"""What the panels may ask to have worked out in the background."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from engine.analysis.refitting.folds import CrossValidation, cross_validate
from engine.analysis.refitting.validation import PenaltyCurve, penalty_curve
from engine.analysis.scoring.calibration import Calibration
from engine.analysis.scoring.metrics import Roc
from engine.analysis.scoring.mistakes import Cheapest
from engine.analysis.scoring.prediction import Extent
from engine.analysis.solving.diagnosis import Diagnosis, diagnose
from engine.analysis.solving.optimum import Optimum
from engine.analysis.statistics.class_summaries import Summaries, comparisons, summarise_each
from engine.analysis.statistics.dropping import FeatureTests, feature_tests
from engine.analysis.statistics.goodness import Goodness, goodness
from engine.analysis.statistics.nesting import ModelComparison
from engine.analysis.statistics.summary import NoSummary, Summary
from engine.analysis.viewing.landscape import Landscape
from engine.maths.arrays import Floats, Ints
from engine.maths.model import Model
from engine.messages import InputError, Progress
from engine.problem.problem import Problem
from engine.worker import Worker
from gui.state.background import Background

T = TypeVar("T")
Work = Callable[[Problem, Progress], T]


class Analysis(Background[tuple[Problem, T]]):
    """Work on a problem. Meanwhile the result for an earlier version of its table stands in."""

    def latest(self, problem: Problem, work: Work[T], key: object = None) -> tuple[T | None, bool]:
        """And whether it is for this very problem. `key` is by default that of its cost."""
        key = key or problem.cost_key()
        # A result may wait long behind a hidden panel, so it must not keep the problem's arrays.
        found = self.ask(key, lambda progress: (problem.without_arrays(), work(problem, progress)))
        if found is None:
            return None, self.key == key
        earlier, result = found
        is_same_table = earlier.dataset.original is problem.dataset.original
        return result if is_same_table and problem.same_space(earlier) else None, self.key == key

    def current(self, problem: Problem, work: Work[T], key: object = None) -> T | None:
        """During a drag the last result stands in, but not for long."""
        result, is_fresh = self.latest(problem, work, key)
        return result if is_fresh or not self.is_late else None


class Analyses(QObject):
    ready = Signal()
    failed = Signal(object)

    def __init__(self, parent: QObject, threaded: bool = True) -> None:
        """Without threads every answer is there at once, as an export needs."""
        super().__init__(parent)
        # Solving can take seconds on large data, and must not hold up the pictures.
        self.workers = [Worker(self) for _ in range(4)] if threaded else []
        solver, painter, refitter, validator = self.workers or (None,) * 4
        self._diagnosis = Analysis[Diagnosis | None](solver, 0.06, self)
        self.landscapes: dict[str, Background[tuple[Problem, Landscape]]] = {
            name: Background(painter, interval, self)
            for name, interval in (("landscape", 0.08), ("other-loss", 0.08), ("surface", 0.12))
        }
        self.roc = Background[Roc | None](painter, 0.05, self)
        self.calibration = Background[Calibration](painter, 0.05, self)
        self.cheapest = Background[Cheapest](painter, 0.05, self)
        self.summaries = Analysis[Summaries](solver, 0.03, self)
        self.ratio_tests = Background[list[ModelComparison]](solver, 0.06, self)
        self.fit_checks = Analysis[Goodness | NoSummary](solver, 0.06, self)
        self.influences = Analysis[Floats | NoSummary](solver, 0.03, self)
        # These fit dozens of models, so they have a thread of their own.
        self.refits = Analysis[tuple[Model, ...]](refitter, 0.1, self)
        self.penalty_curves = Analysis[PenaltyCurve | None](refitter, 0.1, self)
        self.cross_validations = Analysis[CrossValidation](validator, 0.1, self)
        self.drop_tests = Analysis[FeatureTests | NoSummary](refitter, 0.1, self)
        self.extents = Background[Extent | None](painter, 0.05, self)
        self.row_order = Background[Ints](painter, 0.25, self)
        self.working = Background[tuple[list[tuple[str, str]], ...]](painter, 0.1, self)
        self.new_terms = Background[Problem | InputError](painter, 0, self)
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
        return self._diagnosis.latest(problem, diagnose, key)

    def summary(self, problem: Problem) -> tuple[Summary | NoSummary | None, bool]:
        """As `diagnosis`, for two classes. More have none."""
        if problem.class_count > 2:
            return None, True
        found, is_fresh = self.each_summary(problem)
        return found[0] if found else None, is_fresh

    def each_summary(self, problem: Problem) -> tuple[Summaries | None, bool]:
        """As `diagnosis`. There is one for each of the problem's comparisons."""
        found, is_fresh = self.summaries.latest(problem, summarise_each)
        is_alike = found and [each.comparison for each in found] == comparisons(problem)
        return found if is_alike else None, is_fresh

    def penalty_curve(self, problem: Problem) -> PenaltyCurve | None:
        """It is the same for every λ."""
        if problem.settings.loss != "cross-entropy":
            return None
        key = problem.cost_key(lam=0.0)
        curve = self.penalty_curves.current(problem, penalty_curve, key)
        return curve if curve and curve.penalty == problem.settings.penalty else None

    def cross_validation(self, problem: Problem, folds: int) -> CrossValidation | None:
        def work(problem: Problem, progress: Progress) -> CrossValidation:
            return cross_validate(problem, folds, progress)

        key = problem.cost_key(), problem.settings.threshold, folds
        return self.cross_validations.current(problem, work, key)

    def goodness(self, problem: Problem) -> Goodness | NoSummary | None:
        return self.fit_checks.current(problem, goodness)

    def feature_tests(self, problem: Problem) -> FeatureTests | NoSummary | None:
        return self.drop_tests.current(problem, feature_tests)

    def optimum(self, problem: Problem) -> Optimum | None:
        diagnosis, _ = self.diagnosis(problem)
        return diagnosis.optimum if diagnosis else None

    def stop(self) -> None:
        for worker in self.workers:
            worker.stop()
