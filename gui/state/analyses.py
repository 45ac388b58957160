"""What the panels may ask to have worked out in the background."""

from PySide6.QtCore import QObject, Signal

from engine.analysis.diagnosis import Diagnosis, diagnose
from engine.analysis.landscape import Landscape
from engine.analysis.metrics import Roc
from engine.analysis.optimum import Optimum
from engine.maths.arrays import Ints
from engine.problem.problem import Problem
from engine.worker import Worker
from gui.state.background import Background


class Analyses(QObject):
    ready = Signal()
    failed = Signal(object)

    def __init__(self, parent: QObject, threaded: bool = True) -> None:
        """Without threads every answer is there at once, as an export needs."""
        super().__init__(parent)
        # Solving can take seconds on large data, and must not hold up the pictures.
        self.workers = [Worker(self), Worker(self)] if threaded else []
        solver, painter = self.workers or (None, None)
        self._diagnosis: Background[tuple[Problem, Diagnosis | None]] = Background(
            solver, 0.06, self
        )
        self.landscapes: dict[str, Background[tuple[Problem, Landscape]]] = {
            name: Background(painter, interval, self)
            for name, interval in (("landscape", 0.08), ("other-loss", 0.08), ("surface", 0.12))
        }
        self.roc: Background[Roc | None] = Background(painter, 0.05, self)
        self.row_order: Background[Ints] = Background(painter, 0.25, self)
        self.working: Background[list[tuple[str, str]]] = Background(painter, 0.1, self)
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
        found = self._diagnosis.ask(key, lambda progress: (problem, diagnose(problem, progress)))
        if found is None or not problem.same_space(found[0]):
            return None, self._diagnosis.key == key
        related = found[0].dataset.original is problem.dataset.original
        return found[1] if related else None, self._diagnosis.key == key

    def optimum(self, problem: Problem) -> Optimum | None:
        diagnosis, _ = self.diagnosis(problem)
        return diagnosis.optimum if diagnosis else None

    def stop(self) -> None:
        for worker in self.workers:
            worker.stop()
