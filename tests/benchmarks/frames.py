"""Frames, stalls and steps while the window trains flat out."""

from math import sin
from time import perf_counter

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest

from engine.cli.fit import fit
from engine.messages import no_progress
from engine.runs.run import Run
from tests.benchmarks.stage import Stage, blobs, spin

VIEWS = {name: {"panel": name} for name in ("landscape", "surface", "loss", "points", "metrics")}
VIEWS["four views"] = {"lower_panel": "surface"}


def steps_a_second_in_fit(problem, steps):
    """Over the same steps as the window made, since late ones can cost more than early ones."""
    started = perf_counter()
    fit(Run.start(problem), steps, no_progress)
    return steps / (perf_counter() - started)


def measure():
    stage = Stage()
    for count in (6, 100, 10_000, 1_000_000):
        for degree, zigzag in ((1, False), (6, False), (1, True)):
            problem, figures, made = blobs(count, degree, zigzag), {}, {}
            for name, view in VIEWS.items():
                stage.load(problem, **view)
                figures[name] = stage.play_and_watch(3)
                made[name] = stage.session.step
            spin(60, lambda: stage.window.driver.settled)
            rate = figures["landscape"][2]
            share = rate / steps_a_second_in_fit(problem, made["landscape"])
            slowest = min(figures, key=lambda name: figures[name][0])
            stalled = max(figures, key=lambda name: figures[name][1])
            yield (
                f"{count:,} points, degree {degree}" + ", zigzag" * zigzag,
                f"{figures[slowest][0]:.0f} fps ({slowest}), "
                f"p99 {figures[stalled][1]:.0f} ms ({stalled}), {share:.0%} of fit's steps",
                "55 fps, 33 ms, 40%",
            )
    yield from while_editing(stage)
    stage.leave()


def while_editing(stage):
    """The pointer moves 120 times a second, as a mouse reports it."""
    sidebar = stage.unfold()
    for count, degree, what in (
        (100, 1, "a point"),
        (10_000, 1, "a point"),
        (100, 6, "a point"),
        (100, 6, "λ"),
    ):
        stage.load(blobs(count, degree))
        widget, start = stage.plot.viewport(), stage.pixel(*stage.points.x[:, 0])
        if what == "λ":
            widget, start = sidebar.model.lam_slider, QPoint(100, 10)

        def move(widget=widget, start=start):
            QTest.mouseMove(widget, start + QPoint(int(70 * sin(3 * perf_counter())), 0))

        QTest.mousePress(widget, Qt.LeftButton, pos=start)
        hand = QTimer(interval=8, timeout=move)
        hand.start()
        fps, stall, _ = stage.play_and_watch(4)
        hand.stop()
        QTest.mouseRelease(widget, Qt.LeftButton, pos=start)
        name = f"{count:,} points, degree {degree}, dragging {what}"
        yield name, f"{fps:.0f} fps, p99 {stall:.0f} ms", "55 fps, 33 ms"
