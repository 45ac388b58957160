"""A real window, set up as the app sets it up, with a clock on its paints."""

import sys
from time import perf_counter

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer

from engine.problem.dataset import Dataset
from engine.problem.problem import Problem
from engine.problem.settings import Settings
from engine.runs.run import Run
from engine.workspace import View, Workspace
from gui.housekeeping import Housekeeper
from gui.plots.plot import Plot
from gui.preflight import start_qt
from tests.window.user import User


def blobs(count, degree=1, zigzag=False):
    """Overlapping classes, standardised, at α = 1/L or at an α that never settles."""
    random = np.random.default_rng(count)
    y = np.arange(count) % 2 == 1
    x = random.normal(0, 1.3, (2, count)) + np.where(y, 0.5, -0.5)
    problem = Problem(Dataset.of(x, y), Settings(standardize=True, degree=degree)).with_safe_alpha()
    return problem.changed(alpha=problem.settings.alpha * 40) if zigzag else problem


def spin(seconds, until=None):
    """Run Qt's own event loop, for this long or until something holds."""
    loop = QEventLoop()
    QTimer.singleShot(int(1000 * seconds), loop, loop.quit)
    if until:
        poll = QTimer(loop, interval=2, timeout=lambda: until() and loop.quit())
        poll.start()
    loop.exec()


class Stage(User):
    def __init__(self):
        keeper = Housekeeper(start_qt())
        self.paints = []
        real_paint = Plot.paintEvent

        def paint(plot, event):
            real_paint(plot, event)
            self.paints.append((id(plot), perf_counter()))

        Plot.paintEvent = paint
        super().__init__()
        sys.excepthook = lambda *error: sys.__excepthook__(*error) or sys.exit(1)
        keeper.freeze()

    def load(self, problem, **view):
        view = View(**{"speed": "max", "stop_at": 10**12, **view})
        self.session.load(Workspace(Run.start(problem), view))
        spin(60, lambda: self.window.driver.settled)

    def watch(self, seconds):
        """Frames a second, the 99th percentile of a 16 ms timer's gaps, and steps a second."""
        self.paints.clear()
        started, first_step = perf_counter(), self.session.step
        ticks = [started]
        timer = QTimer(interval=16, timerType=Qt.PreciseTimer)
        timer.timeout.connect(lambda: ticks.append(perf_counter()))
        timer.start()
        spin(seconds)
        timer.stop()
        elapsed = perf_counter() - started
        _, counts = np.unique([plot for plot, _ in self.paints], return_counts=True)
        stall = 1000 * np.percentile(np.diff([*ticks, perf_counter()]), 99)
        return counts.max(initial=0) / elapsed, stall, (self.session.step - first_step) / elapsed

    def play_and_watch(self, seconds=2.0):
        self.session.play()
        spin(0.4)
        figures = self.watch(seconds)
        self.session.pause()
        return figures
