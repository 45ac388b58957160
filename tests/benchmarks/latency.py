"""From an input event to the end of the data plot's next paint."""

from statistics import median
from time import perf_counter

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from tests.benchmarks.stage import Stage, blobs, spin

LEFT = Qt.LeftButton
TRIES = 9


def measure():
    stage = Stage()
    session, view = stage.session, stage.plot.viewport()

    def to_paint(act, is_shown=lambda: True):
        times = []
        for attempt in range(TRIES):
            spin(0.05 + attempt / 500)  # Lands at different moments of a frame.
            stage.paints.clear()
            started = perf_counter()
            act(attempt)
            while not times[attempt:]:
                spin(5, lambda: any(plot == id(stage.plot) for plot, _ in stage.paints))
                if is_shown():
                    times.append(max(t for _, t in stage.paints) - started)
                stage.paints.clear()
        return 1000 * median(times)

    def key(sequence):
        return lambda _: QTest.keySequence(stage.plot, QKeySequence(sequence))

    def while_held(tool):
        session.pointer.choose(tool)
        start = stage.pixel(*stage.points.x[:, stage.points.x[0].argmin()].clip(-4, 4))
        QTest.mousePress(view, LEFT, pos=start)
        taken = to_paint(lambda n: QTest.mouseMove(view, start + QPoint(20 + 12 * n, 0)))
        QTest.mouseRelease(view, LEFT, pos=start)
        session.pointer.choose("point")
        return taken

    for count, goal in ((100, 33), (10_000, 33), (1_000_000, 100)):
        stage.load(blobs(count))
        session.play()
        spin(0.5)
        session.pause()
        figures = {}
        figures["scrub"] = to_paint(
            lambda n: stage.slide(stage.bench.timeline.slider, (n + 1) / 11),
            is_shown=lambda: session.snapshot.step == session.step,
        )
        session.seek(session.run.step)
        figures["click"] = to_paint(lambda n: stage.click(4.5, n / 2 - 2))
        figures["undo"] = to_paint(key("Ctrl+Z"))
        figures["drag"], figures["brush"] = while_held("point"), while_held("brush")
        text = ", ".join(f"{name} {taken:.0f}" for name, taken in figures.items())
        yield f"{count:,} points", f"{text} ms", f"{goal} ms"
    stage.leave()
