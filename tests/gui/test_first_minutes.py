"""What a newcomer meets first: nothing gives the ending away, and each symbol explains itself."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QMessageBox, QToolButton, QToolTip

from engine.analysis.solving.diagnosis import diagnose
from engine.files.loading import example_workspace
from engine.runs.snapshot import take_snapshot
from engine.runs.training import Stop, train
from gui.panels.data.predict.case_pane import CasePane
from gui.plots.marks import Ramp
from gui.state.auto_speed import auto_speed
from tests.gui.seeing import legend_of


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


def plots_with_optimum(user):
    plots = user.plot, user.part("cost"), user.part("landscape")
    return sum(any(name.startswith("optimum") for name in legend_of(plot)) for plot in plots)


def test_on_drawn_points_the_optimum_waits_for_the_run(user):
    click_overlapping_points(user)
    assert plots_with_optimum(user) == 0
    user.train(10)
    assert plots_with_optimum(user) == 0
    user.train()
    assert plots_with_optimum(user) == 3
    user.key("R")
    user.settle()
    assert plots_with_optimum(user) == 0


def test_the_optimum_can_be_peeked_at_and_put_away(user):
    click_overlapping_points(user)
    for shown in (3, 0):
        user.key("G")
        assert plots_with_optimum(user) == shown
    user.train()
    assert user.bench.commands.switches["show_optimum"].isChecked()
    user.key("G")
    assert plots_with_optimum(user) == 0


def test_the_shading_has_a_key_once_there_is_any(user):
    click_overlapping_points(user)
    assert not user.plot.legend.entries
    user.train(1)
    sample, name = user.plot.legend.entries[0]
    assert isinstance(sample, Ramp) and name == "P(y=1)"


def test_a_table_shows_its_optimum_and_no_sliders_until_a_case_is_asked_for(user):
    user.example("Palmer penguins")
    pane = user.bench.data_card.findChild(CasePane)
    assert plots_with_optimum(user) == 3 and not pane.isVisible()
    user.click(43, 196)
    user.settle()
    assert pane.isVisible() and pane.working.isVisible()
    user.key("Esc")
    assert not pane.isVisible()
    user.key("Q")
    assert pane.isVisible()


def open_exam_scores(user, tmp_path):
    random = np.random.default_rng(0)
    scores = random.uniform(30, 100, (100, 2))
    admitted = scores.sum(axis=1) + random.normal(0, 7, 100) > 125
    np.savetxt(path := tmp_path / "exams.txt", np.c_[scores, admitted], "%.14g", ",")
    user.window.files.open(path)
    user.settle()


def test_after_training_on_exam_scores_every_gradient_column_is_in_view(user, tmp_path):
    open_exam_scores(user, tmp_path)
    user.key("Ctrl+4")
    user.train()
    assert user.part("points").table.horizontalScrollBar().maximum() == 0


def test_one_click_starts_a_table_again_with_the_textbooks_settings(user, tmp_path):
    open_exam_scores(user, tmp_path)
    user.train(5)
    user.press(user.bench.notice_bar.buttons[0])
    assert user.session.step == 0 and user.window.notices.current is None
    user.train(1)
    x, y = user.points.x, user.points.y
    assert user.session.run.model.w == pytest.approx(-0.1 * x @ (0.5 - y) / 100)


@pytest.mark.parametrize("is_taken", [True, False])
def test_a_tables_notes_and_the_offer_are_on_show_together(user, tmp_path, is_taken):
    path = tmp_path / "gaps.csv"
    path.write_text("hours,passed\n1,0\n2,1\n,1\n3,0\n4,1\n")
    user.window.files.open(path)
    user.settle()
    bar, notices = user.bench.notice_bar, user.window.notices
    notes, offer = bar.message.text().rsplit("\n", 1)
    assert "left out" in notes and "Standardised" in offer
    user.press(bar.buttons[0] if is_taken else bar.close_button)
    assert user.session.problem.settings.standardize != is_taken
    assert [each.text for each in notices.stack] == [notes] * is_taken


def test_the_offer_of_the_textbooks_settings_goes_with_an_edit(user, tmp_path):
    open_exam_scores(user, tmp_path)
    user.session.change(alpha=1.0)
    assert user.window.notices.current is None


def test_leaving_a_table_does_not_sound_like_overwriting_it(user, tmp_path, monkeypatch):
    open_exam_scores(user, tmp_path)
    user.session.change(alpha=1.0)
    asked = []
    monkeypatch.setattr(QMessageBox, "exec", lambda box: asked.append(box.text()))
    user.key("Ctrl+N")
    assert asked == ["Save your work in a new file? “exams.txt” itself stays as it is."]


@pytest.mark.parametrize("looking_back", [False, True])
def test_typing_a_step_trains_to_it_exactly_even_past_convergence(user, looking_back):
    click_overlapping_points(user)
    user.type(user.bench.timeline.field, "20")
    user.settle()
    if looking_back:
        user.key("Left")
    user.type(user.bench.timeline.field, "5000")
    user.settle()
    session = user.session
    assert (session.step, session.playing, len(session.run.segments)) == (5000, False, 1)
    assert session.view.pace.speed == "auto" and session.stop_at is None


def test_the_way_to_a_distant_step_can_be_paused(user):
    click_overlapping_points(user)
    user.type(user.bench.timeline.field, "9000000")
    assert user.bench.status.state.text() == "Training to step 9,000,000…"
    user.key("Space")
    user.settle()
    assert user.session.step < 9_000_000 and user.session.stop_at is None


def test_on_a_laptop_every_tool_has_its_word(user):
    buttons = user.bench.toolbar.parts["tools"].findChildren(QToolButton)
    worded = {b.text() for b in buttons if b.toolButtonStyle() == Qt.ToolButtonTextBesideIcon}
    assert {"Point", "Brush", "Erase", "Predict"} <= worded
