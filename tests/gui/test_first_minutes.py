"""What a newcomer meets first: nothing gives the ending away, and each symbol explains itself."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from engine.analysis.diagnosis import diagnose
from engine.files.loading import example_workspace
from engine.runs.snapshot import take_snapshot
from engine.runs.training import Stop, train
from gui.state.auto_speed import auto_speed


def tip_at(widget, x):
    place = QPoint(x, widget.height() // 2)
    QApplication.sendEvent(widget, QHelpEvent(QEvent.ToolTip, place, widget.mapToGlobal(place)))
    return QToolTip.text()


def click_overlapping_points(user):
    for x, y in [(-3, -1), (-2, -3), (-1, 0), (-3, 1), (2, 2), (0, -2)]:
        user.click(x, y)
    for x, y in [(2, 3), (4, 1), (1, 4), (4, 3), (0, 0)]:
        user.click(x, y, Qt.RightButton)
    user.settle()


@pytest.mark.parametrize("example", ["overlap", "blobs", "moons", "penguins"])
def test_on_auto_the_model_moves_for_about_fifteen_seconds_and_then_hurries(example):
    run = example_workspace(example).run
    x, lowest, tick = run.problem.points.x, diagnose(run.problem).reachable_cost, 0.25
    credit, speed, seen = 1.0, 0.0, []
    while not run.ending and speed < 3_000:
        speed = auto_speed(take_snapshot(run), lowest, True)
        steps, credit = divmod(credit + speed * tick, 1)
        run = train(run, int(steps), Stop(converged=True)) if steps else run
        seen.append(1 / (1 + np.exp(-run.model.scores(x))))
    still_moving = np.flatnonzero(np.abs(np.array(seen) - seen[-1]).max(axis=1) > 0.02)
    assert 10 < still_moving[-1] * tick < len(seen) * tick < 18


def test_the_equation_and_each_figure_explain_themselves(user):
    click_overlapping_points(user)
    readout = user.bench.readout
    assert tip_at(readout, 60).count("σ is the sigmoid")
    assert tip_at(readout, readout.width() - 180).count("J is the mean loss")
    assert tip_at(readout, readout.width() - 30).count("in the right class")
    QToolTip.hideText()


def test_an_untrained_long_equation_is_one_sentence_and_training_moves_nothing(user):
    click_overlapping_points(user)
    user.session.change(degree=6, standardize=True)
    user.settle()
    readout, height = user.bench.readout, user.bench.readout.height()
    assert readout.lines == ["P(y=1) = σ(0), since all 28 weights are still 0"]
    user.train(1)
    assert "x₁²" in readout.lines[0] and readout.height() == height
