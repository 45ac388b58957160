"""Lesson files written for the first release mean what they meant.

`quantities.jsonl` holds that release's names of quantities, then their values at the start of each
step and five steps into its "Show me". One row is corrected: the outlier example has a point
at exactly z = 0, which is class 1, and which that release's rounding counted as a mistake.
"""

import json
import tomllib
from functools import cache

import numpy as np
import pytest

from engine.lessons import read_lesson
from engine.lessons.format.quantities import measure
from engine.lessons.format.scene import demonstrated
from engine.lessons.judging.attempt import Attempt
from engine.runs.snapshot import take_snapshot
from engine.runs.training import train
from tests.engine.lessons.student import Student
from tests.paths import FIXTURES

FOLDER = FIXTURES / "lessons1"
NAMES, *ROWS = map(json.loads, (FOLDER / "quantities.jsonl").read_text("utf-8").splitlines())
lesson = cache(lambda name: read_lesson(FOLDER / name))
each_step = pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row['file']}-{row['step']}")


def quantities(run):
    snapshot = take_snapshot(run)
    return np.array([measure(name, snapshot) for name in NAMES], dtype=float)


@each_step
def test_a_step_gives_the_numbers_that_it_gave(row):
    attempt = Attempt(lesson(row["file"]), row["step"])
    runs = {"opening": attempt.opening.run}
    if attempt.task.show:
        runs["shown"] = train(demonstrated(attempt.opening, attempt.task.show).run, 5)
    for name, run in runs.items():
        then = np.array(row[name], dtype=float)  # None becomes NaN
        assert quantities(run) == pytest.approx(then, rel=1e-7, abs=1e-9, nan_ok=True)


@each_step
def test_a_step_has_its_view_and_its_task_can_be_shown(row):
    written = tomllib.loads((FOLDER / row["file"]).read_text("utf-8"))["step"][row["step"]]
    student = Student(lesson(row["file"]), row["step"] + 1)
    attempt = student.attempt
    for key, value in written.get("view", {}).items():
        assert attempt.opening.view.by_key()[key] == (
            tuple(value) if type(value) is list else value
        )
    student.be_shown()
    assert attempt.log.outcome == ("shown" if attempt.step.task else "solved")
