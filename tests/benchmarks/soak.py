"""Memory over twenty minutes of training flat out and editing. Linux only."""

import os
from pathlib import Path
from time import perf_counter

import numpy as np

from tests.benchmarks.stage import Stage, blobs, spin

MINUTES = float(os.environ.get("LOGITLAB_SOAK_MINUTES", 20))


def resident_mib():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20


def measure():
    stage, random = Stage(), np.random.default_rng(0)
    stage.load(blobs(200))
    stage.session.play()
    started, sizes = perf_counter(), []
    while len(sizes) < 5:
        stage.paints.clear()
        # Every two seconds: a third of a second of dragging, a change of α and another panel.
        point = stage.points.x[:, random.integers(200)].clip(-4, 4)
        way = np.linspace(point, random.normal(0, 1.3, 2).clip(-4, 4), 20)
        stage.drag(*way, each=lambda: spin(0.016))
        stage.slide(stage.bench.sidebar.rate.slider, random.uniform(0.3, 0.7))
        stage.key(f"Ctrl+{random.integers(1, 6)}")
        spin(1.6)
        if perf_counter() - started > 12 * MINUTES * (len(sizes) + 1):
            sizes.append(resident_mib())
    run = stage.session.run
    yield (
        f"Memory every {MINUTES / 5:g} minutes ({run.step:,} steps, {len(run.segments):,} edits)",
        ", ".join(f"{size:.0f}" for size in sizes) + " MiB",
        "level",
    )
    stage.leave()
