"""A real window, set up as the app sets it up, with a clock on its paints."""

import sys
from math import sin
from time import perf_counter

import numpy as np
from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest

from engine.problem.dataset import Dataset
from engine.problem.problem import Problem
from engine.problem.settings import Settings
from engine.runs.run import Run
from engine.view import View
from engine.workspace import Workspace
from gui.housekeeping import Housekeeper
from gui.plots.plot import Plot
from gui.preflight import start_qt
from gui.widgets.number_table import NumberTable
from tests.benchmarks.timing import dataset_of, points, problem_of
from tests.gui.tables import table_of
from tests.gui.user import User


def blobs(count, degree=1, zigzag=False, features=2, classes=2):
    """Overlapping classes, standardised. The run keeps moving: it zigzags, or it crawls.

    At α = 1/L it would reach its optimum within a second, and leave nothing new to draw.
    """
    if classes > 2:
        y = np.arange(count) % classes
        middles = np.random.default_rng(0).normal(0, 2 / features**0.5, (features, classes))
        x = np.random.default_rng(count).normal(0, 1, (features, count)) + middles[:, y]
        problem = table_of(x, y, classes=("",) * classes, standardize=True, degree=degree)
    elif features == 2:
        random = np.random.default_rng(count)
        y = np.arange(count) % 2 == 1
        x = random.normal(0, 1.3, (2, count)) + np.where(y, 0.5, -0.5)
        problem = Problem(Dataset.of(x, y), Settings(standardize=True, degree=degree))
    else:
        problem = problem_of(dataset_of(*points(count, features)), standardize=True)
    return kept_moving(problem, zigzag)


def kept_moving(problem, zigzag=False):
    safe = problem.with_safe_alpha().settings.alpha
    return problem.changed(alpha=safe * (40 if zigzag else problem.step_cost * 2e-8))


def spin(seconds, until=None):
    """Run Qt's own event loop, for this long or until something holds."""
    loop = QEventLoop()
    QTimer.singleShot(int(1000 * seconds), loop, loop.quit)
    poll = QTimer(loop, interval=2, timeout=lambda: until() and loop.quit())
    if until:
        poll.start()
    loop.exec()
    poll.stop()  # Its slot keeps it alive, and it would slow all that is timed after it.


class Stage(User):
    def __init__(self):
        keeper = Housekeeper(start_qt())
        self.paints, self.steps_shown = [], set()
        real_paint = Plot.paintEvent

        def paint(plot, event):
            real_paint(plot, event)
            self.paints.append((id(plot), perf_counter()))
            self.steps_shown.add(plot.session.snapshot.step)

        def paint_table(table, event, real=NumberTable.paintEvent):
            real(table, event)
            self.paints.append((id(table), perf_counter()))

        Plot.paintEvent, NumberTable.paintEvent = paint, paint_table
        super().__init__()
        sys.excepthook = lambda *error: sys.__excepthook__(*error) or sys.exit(1)
        self.session.replaced.connect(lambda _: keeper.return_memory_soon())
        keeper.freeze()

    def load(self, problem, **view):
        view = View.of(**{"speed": "max", "stop_at": 10**12, **view})
        self.session.load(Workspace(Run.start(problem), view))
        spin(60, lambda: self.window.driver.settled)

    def watch(self, seconds):
        """Frames a second, the 99th percentile of a 16 ms timer's gaps, and steps a second.

        A frame counts if it paints a step that no earlier one did.
        """
        self.paints.clear()
        self.steps_shown.clear()
        started, first_step = perf_counter(), self.session.step
        ticks = [started]
        timer = QTimer(interval=16, timerType=Qt.PreciseTimer)
        timer.timeout.connect(lambda: ticks.append(perf_counter()))
        timer.start()
        spin(seconds)
        timer.stop()
        elapsed = perf_counter() - started
        stall = 1000 * np.percentile(np.diff([*ticks, perf_counter()]), 99)
        return len(self.steps_shown) / elapsed, stall, (self.session.step - first_step) / elapsed

    def play_and_watch(self, seconds=2.0):
        self.session.play()
        spin(0.4)
        figures = self.watch(seconds)
        self.session.pause()
        return figures

    def drag_and_watch(self, widget, start, seconds=3.0):
        """In training. The pointer moves 120 times a second, as a mouse reports it."""

        def move():
            QTest.mouseMove(widget, start + QPoint(int(70 * sin(3 * perf_counter())), 0))

        QTest.mousePress(widget, Qt.LeftButton, pos=start)
        hand = QTimer(interval=8, timeout=move)
        hand.start()
        figures = self.play_and_watch(seconds)
        hand.stop()
        QTest.mouseRelease(widget, Qt.LeftButton, pos=start)
        return figures
