"""The window's peak memory with a table at the limits, and with a quarter of it. Linux only."""

import os
import subprocess
import sys
from pathlib import Path

from tests.benchmarks.timing import write_wide_table


def work_on(table):
    """Prints the peak in GB so far, after each thing that a user might do."""
    from engine.files.loading import Request
    from gui.documents import prompts
    from tests.benchmarks.stage import Stage, spin

    stage, saved, peaks = Stage(), table.with_suffix(".logitlab"), []
    session, files = stage.session, stage.window.files
    prompts.file_to_write = lambda *_: saved

    def move_a_point():
        session.edit(session.problem.with_moved(0, stage.points.x[:, 1], True))

    for name, act in (
        ("training", lambda: files.opener.open(table, request=Request(table, play=True, steps=9))),
        ("Weights", lambda: session.set_view(panel="weights")),
        ("moving a point", move_a_point),
        ("a hold-out set", lambda: session.change(holdout=0.2)),
        ("moving it again", move_a_point),
        ("saving", stage.window.teaching.save),
        ("opening it again", lambda: files.open(saved)),
    ):
        act()
        spin(600, lambda: not files.tasks.running and stage.window.driver.settled)
        kib = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
        peaks.append(f"{name} {kib * 1024 / 1e9:.2f}")
    print(", ".join(peaks), flush=True)
    stage.leave()


def measure():
    for count in (500_000, 2_000_000):
        table = write_wide_table(Path(os.environ["LOGITLAB_HOME"]), count, 30)
        peaks = subprocess.check_output([sys.executable, "-m", __name__, table], text=True)
        yield f"{count:,} × 30", f"{peaks.strip()} GB", "3 GB"


if __name__ == "__main__":
    from main import prepare_process

    prepare_process()
    work_on(Path(sys.argv[1]))
