"""First paint, memory and idle processor time, each in a fresh process."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.files import write_table
from tests.paths import ROOT

# Reports at the first paint; or, given seconds, watches the last half of them.
PROBE = """
import json, os, resource, sys, time
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

seconds, real_exec = float(sys.argv.pop(1)), QApplication.exec

def report(**figures):
    # Linux counts the peak in KiB, and macOS in bytes.
    unit = 2**20 if sys.platform == "darwin" else 2**10
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
    print(json.dumps({"peak": peak, **figures}), flush=True)
    os._exit(0)

def watch():
    used, half = time.process_time(), seconds / 2
    QTimer.singleShot(int(1000 * half), lambda: report(cpu=(time.process_time() - used) / half))

def run(*_):
    # Only now, so that the program imports pyqtgraph when it really does.
    from pyqtgraph import GraphicsView
    real_paint = GraphicsView.paintEvent

    def paint(view, event):
        real_paint(view, event)
        GraphicsView.paintEvent = real_paint
        QTimer.singleShot(int(500 * seconds), watch) if seconds else report(painted=time.time())

    GraphicsView.paintEvent = paint
    real_exec()

QApplication.exec = run
"""
# Each program loads Qt itself before the probe does, which would put PySide's import hook on all.
APP = f"import main, gui.launch; gui.launch.start_qt(){PROBE}main.main()"
BARE = f"""
import pyqtgraph as pg{PROBE}
window = pg.GraphicsLayoutWidget(show=True, size=(1366, 768))
for _ in range(3):
    window.addPlot().plot([1, 3, 2])
pg.exec()
"""


def probe(program, seconds, *arguments):
    started = time.time()
    command = [sys.executable, "-c", program, str(seconds), *map(str, arguments)]
    figures = json.loads(subprocess.check_output(command, cwd=ROOT))
    return figures | {"wait": figures.get("painted", started) - started}


def measure():
    waits = [[probe(program, 0)["wait"] for program in (APP, BARE)] for _ in range(7)]
    ours, bare = map(median, zip(*waits, strict=True))
    yield "First paint", f"{ours / bare:.2f}× a bare window ({ours:.2f} s, {bare:.2f} s)", "1.35×"
    yield "Memory at start", f"{probe(APP, 2)['peak']:.0f} MiB", "145 MiB"
    table = write_table(Path(os.environ["LOGITLAB_HOME"]), 1_000_000)
    training = probe(APP, 12, table, "--play", "--speed", "max", "--steps", 10**9)
    yield "Memory with 1,000,000 points", f"{training['peak']:.0f} MiB", "600 MiB"
    for state, arguments in (("paused", []), ("converged", ["--play", "--speed", "max"])):
        idle = probe(APP, 10, "--example", "overlap", *arguments)
        yield f"Processor, {state}", f"{idle['cpu']:.2%}", "1%"
