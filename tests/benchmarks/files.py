"""Reading, saving and exporting, through `fit` and through the window."""

import csv
import os
import subprocess
import sys
from pathlib import Path
from time import perf_counter

import numpy as np

from engine.files.loading import Request
from engine.tables import read_table, select
from tests.benchmarks.timing import write_wide_table

EXPORTS = {
    "PNG": ("--plot", "plot.png"),
    "SVG": ("--plot", "plot.svg"),
    "GIF": ("--plot", "run.gif"),
    "points": ("--predictions", "points.csv"),
    "history": ("--history", "history.csv"),
    "script": ("--script", "run.py"),
}
STEPS = 100


def write_table(folder, rows):
    random = np.random.default_rng(rows)
    x = random.normal([50, 3_000], [12, 800], (rows, 2))
    y = random.random(rows) < 1 / (1 + np.exp((50 - x[:, 0]) / 8))
    path = folder / f"{rows}.csv"
    np.savetxt(path, np.c_[x, y], "%.4f,%.2f,%d", header="age,income,bought", comments="")
    return path


def timed(work):
    started = perf_counter()
    work()
    return perf_counter() - started


def bare_pass(path):
    with path.open(newline="") as file:
        for _ in csv.reader(file):
            pass


def listed(seconds):
    return ", ".join(f"{name} {taken:.2f}" for name, taken in seconds.items()) + " s"


def through_fit(table):
    def run(*options):
        command = [sys.executable, "main.py", "fit", table, "--steps", str(STEPS), *options]
        return timed(lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL))

    alone = run()
    extra = {
        name: run(flag, table.with_name(file)) - alone for name, (flag, file) in EXPORTS.items()
    }
    extra["predicting as many"] = (
        run("--predict", table, "--predictions", table.with_name("new.csv")) - alone
    )
    return f"{alone:.2f} s; added by " + listed({name: max(s, 0) for name, s in extra.items()})


def through_window(stage, table):
    from PySide6.QtWidgets import QDialog

    from gui.documents import prompts
    from tests.benchmarks.stage import spin

    files, exports, seconds = stage.window.files, stage.window.exports, {}

    def time_task(name, command, file=""):
        prompts.file_to_write = lambda *_: table.parent / file
        seconds[name] = timed(lambda: (command(), spin(300, lambda: not files.tasks.running)))
        spin(60, lambda: stage.window.driver.settled)

    # Asking to play leaves out the preview.
    time_task(
        "import", lambda: files.opener.open(table, request=Request(table, play=True, steps=1))
    )
    stage.train(STEPS)
    time_task("save", stage.window.teaching.save, "work.logitlab")
    time_task("open", lambda: files.open(table.with_name("work.logitlab")))
    commands = [lambda: exports.picture("all")] * 2
    commands += [exports.animation, exports.points, exports.history, exports.script]
    for (name, (_, file)), command in zip(EXPORTS.items(), commands, strict=True):
        time_task(name, command, file)
    prompts.pick_file = lambda *_: table
    time_task("predicting as many", exports.predict, "new.csv")
    for dialog in stage.window.findChildren(QDialog):
        dialog.close()  # The table's matrix, which would take the next table's keys.
    stage.activate()
    return listed(seconds)


def measure():
    from tests.benchmarks.stage import Stage

    folder = Path(os.environ["LOGITLAB_HOME"])
    small, medium, large = (write_table(folder, rows) for rows in (100, 100_000, 1_000_000))
    works = (
        lambda: select(read_table(large)),
        lambda: bare_pass(large),
        lambda: select(read_table(medium)),
    )
    ours, bare, tenth = np.min([[timed(work) for work in works] for _ in range(3)], axis=0)
    yield (
        "Reading 1,000,000 rows",
        f"{ours / bare:.1f}× a bare csv.reader pass ({ours:.2f} s)",
        "4×",
    )
    yield "Ten times the rows", f"{ours / tenth:.1f}× as long", "about 10×"
    stage = Stage()
    wide = write_wide_table(folder, 100_000, 20)
    for rows, table in (("100 × 2", small), ("100,000 × 20", wide), ("1,000,000 × 2", large)):
        yield f"`fit`, {rows}, {STEPS} steps", through_fit(table), "–"
        yield f"Window, {rows}", through_window(stage, table), "–"
    stage.leave()
