"""From saving a student's file to its verdict on screen, against starting Python with NumPy."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.stage import Stage, blobs, spin
from tests.benchmarks.timing import best_seconds
from tests.engine.code.solutions import LOOPS, edited


def measure():
    stage = Stage()
    stage.load(blobs(100), panel="code")
    runner = stage.part("code").runner
    slips = edited(LOOPS, "(-z)", "(z)", "J / count", "J * J", "error * x", "error", "w -=", "w +=")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "lab.py")
        path.write_text("")
        runner.show_file(path)
        runner.check()
        spin(10, until=lambda: runner.report)

        def saved(code):
            before = runner.report
            path.write_text(code)
            spin(10, until=lambda: runner.report and runner.report is not before)

        def python():
            subprocess.run([sys.executable, "-c", "import numpy"], check=True)

        *ours, start = best_seconds([lambda: saved(LOOPS), lambda: saved(slips), python])
        for name, seconds in zip(("right", "wrong"), ours, strict=True):
            figures = f"{seconds / start:.1f}× ({1000 * seconds:.0f} ms against {1000 * start:.0f})"
            yield f"Save to verdict, four {name} functions", figures, "3× Python's start with NumPy"
        usual, _, _ = stage.play_and_watch(1.5)
        path.write_text(edited(LOOPS, "    J = 0", "    while True: pass"))
        fps, stall, _ = stage.play_and_watch(1.5)
        figures = f"{fps:.0f} fps, p99 {stall:.0f} ms (with no code running, {usual:.0f})"
        yield "Frames while training, during an endless loop", figures, "55 fps"
    stage.leave()
