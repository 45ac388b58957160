"""Frames that show a new step, and stalls, while the window trains flat out."""

from typing import get_args

from PySide6.QtCore import QPoint

from engine.files.loading import example_workspace
from engine.view import PanelName
from gui.layout.catalogue import panel_kinds
from tests.benchmarks.stage import Stage, blobs, kept_moving

VIEWS = {name: {"panel": name} for name in get_args(PanelName)}
VIEWS["four views"] = {"lower_panel": "surface"}
# What `blobs` is given, and the goal.
CASES = {
    "6 × 2": ({"count": 6}, 55),
    "100 × 2, degree 6": ({"count": 100, "degree": 6}, 55),
    "100 × 2, zigzag": ({"count": 100, "zigzag": True}, 55),
    "10,000 × 2": ({"count": 10_000}, 55),
    "10,000 × 20": ({"count": 10_000, "features": 20}, 55),
    "100,000 × 2": ({"count": 100_000}, 55),
    "100,000 × 20": ({"count": 100_000, "features": 20}, 55),
    "1,000 × 200": ({"count": 1_000, "features": 200}, 55),
    "1,000,000 × 2": ({"count": 1_000_000}, 55),
    "100 × 2, five classes, degree 3": ({"count": 100, "classes": 5, "degree": 3}, 55),
    "10,000 × 2, five classes": ({"count": 10_000, "classes": 5}, 55),
    "100,000 × 2, five classes": ({"count": 100_000, "classes": 5}, 55),
    "the digits": (None, 55),
}
# Views whose figure is always listed, beside a goal of their own.
OWN_GOALS = {"1,000,000 × 2": {"four views": 50}, "1,000 × 200": {"weights": 55, "points": 55}}


def measure():
    stage = Stage()
    for name, (shape, goal) in CASES.items():
        problem = blobs(**shape) if shape else kept_moving(example_workspace("digits").run.problem)
        rates, stalls = {}, []
        for panel, view in VIEWS.items():
            if not panel_kinds()[view.get("panel", "surface")].part_count(problem):
                continue
            stage.load(problem, **view)
            rates[panel], stall, _ = stage.play_and_watch(1.5)
            stalls.append(stall)
        own = OWN_GOALS.get(name, {})
        short = [
            f"{panel} {rate:.0f}" for panel, rate in rates.items() if rate < goal or panel in own
        ]
        figures = f"{min(rates.values()):.0f} to {max(rates.values()):.0f} fps"
        figures += f" ({', '.join(short)})" if short else ""
        goals = [f"{goal} fps", *(f"{panel} {rate}" for panel, rate in own.items())]
        yield name, f"{figures}, p99 {max(stalls):.0f} ms", ", ".join(goals)
    yield from while_dragging(stage)
    stage.leave()


def while_dragging(stage):
    sidebar = stage.unfold()
    for count, degree, what, panel in (
        (100, 1, "a point", "landscape"),
        (100, 1, "a point", "weights"),
        (10_000, 1, "a point", "weights"),
        (100, 1, "a point", "lambda"),
        (100, 6, "a point", "landscape"),
        (100, 6, "λ", "landscape"),
    ):
        stage.load(blobs(count, degree), panel=panel)
        widget, start = stage.plot.viewport(), stage.pixel(*stage.points.x[:, 0])
        if what == "λ":
            widget, start = sidebar.model.lam_slider, QPoint(100, 10)
        fps, stall, _ = stage.drag_and_watch(widget, start)
        name = f"{count:,} × 2, degree {degree}, dragging {what}, {panel}"
        yield (
            name,
            f"{fps:.0f} fps, p99 {stall:.0f} ms",
            "58 fps" if panel == "lambda" else "55 fps",
        )
