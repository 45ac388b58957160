"""The Code tab: typing, checking, watching, and keeping the code."""

import subprocess

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from engine.files.opening import open_saved
from engine.lessons import find_lesson
from engine.runs.run import Run
from engine.runs.training import train
from engine.workspace import Workspace
from tests.engine.code.solutions import LOOPS, edited
from tests.gui.stand_ins import Dialogs, let_copies_finish
from tests.gui.user import wait_until


@pytest.fixture
def panel(user):
    user.example("Six points on a line")
    user.key("Ctrl+7")
    user.session.set_view(speed="max")
    return user.part("code")


def write(user, code):
    editor = user.part("code").editor
    editor.setFocus()
    editor.selectAll()
    editor.insertPlainText(code)
    user.frame()


def finish(user, button=None):
    panel = user.part("code")
    if button:
        user.press(button)
    wait_until(lambda: not panel.runner.is_busy)
    user.settle()
    return panel.verdicts.toPlainText()


def test_typing_indents_and_is_no_shortcut(user, panel):
    write(user, "")
    before = user.session.view, user.session.run, user.session.pointer.tool
    for line in ("def sigmoid(z):", "for k in 0, 1, 4:", "break", "return Q + b", "plaque"):
        QTest.keyClicks(panel.editor, line)
        QTest.keyClick(panel.editor, Qt.Key_Return)
    user.key("Left", "Ctrl+Del", "Shift+Up", "Tab")
    assert user.session.code == (
        "def sigmoid(z):\n    for k in 0, 1, 4:\n        break\n        return Q + b\n    plaque"
    )
    user.key("Ctrl+Z")
    assert user.session.code.endswith("\n    return Q + b\nplaque")
    assert (user.session.view, user.session.run, user.session.pointer.tool) == before
    assert not user.session.playing and len(user.points) == 6


def test_a_slip_is_explained_and_prints_stay_text(user, panel):
    assert "“pass”" in panel.verdicts.toPlainText()
    write(user, edited(LOOPS, "return J / count", "print('<b>', J); return J"))
    assert "“pass”" not in panel.verdicts.toPlainText()
    user.key("Ctrl+Return")
    told = finish(user)
    assert "compute_cost is wrong" in told and "divide by m" in told and "<b> 1.787" in told
    assert sorted(panel.editor.marks) == [3, 6, 14, 23]
    QTest.mouseClick(panel.check, Qt.LeftButton)
    panel.refresh()
    assert panel.verdicts.toPlainText() == "Checking your code…" and not panel.editor.marks
    assert "divide by m" in finish(user)


def test_right_code_lies_on_ours_also_after_an_edit(user, panel):
    write(user, LOOPS)
    user.session.set_view(stop_at=40)
    finish(user, panel.watch)
    first = user.session.run.model.parameters
    user.session.edit(user.session.problem.with_removed(np.array([0])))
    wait_until(lambda: len(user.session.run.segments) == 1 and user.session.step == 40)
    finish(user)
    (theirs,), ours = user.session.rivals, user.session.run.model.parameters
    assert theirs.model.parameters == pytest.approx(ours) and ours != pytest.approx(first)
    user.menu("View", "Theme", "Dark")
    user.settle()
    panel = user.part("code")
    assert "exactly on ours" in panel.outcome.text()
    user.press(panel.stop)
    assert not user.session.rivals


def test_an_endless_descent_can_be_stopped(user, panel):
    write(user, edited(LOOPS, "    m = X", "    while len(w) == 1: pass\n    m = X"))
    user.press(panel.watch)
    wait_until(lambda: panel.runner.report)
    user.press(panel.stop)
    user.settle()
    assert not panel.runner.is_busy


def test_a_file_is_checked_whenever_it_is_saved(user, panel, tmp_path):
    write(user, "# mine")
    path, draft = tmp_path / "lab.py", tmp_path / "draft"
    path.write_text(edited(LOOPS, "(-z)", "(z)"))
    user.window.files.open(path)
    user.settle()
    assert "exp(z)" in panel.editor.toPlainText() and not panel.runner.report
    assert "sigmoid is wrong" in finish(user, panel.check)
    draft.write_text(LOOPS)
    draft.replace(path)
    wait_until(lambda: "sigmoid is right" in panel.verdicts.toPlainText())
    user.press(panel.close_file)
    assert panel.editor.toPlainText() == user.session.code == "# mine"


def test_code_is_work_and_opening_it_runs_nothing(user, panel, monkeypatch, tmp_path, user_folder):
    dialogs, code = Dialogs(monkeypatch), "# 我的\n" + LOOPS
    write(user, code)
    user.session.set_view(stop_at=5)
    finish(user, panel.watch)
    user.example("Palmer penguins")
    wait_until(lambda: panel.runner.is_settled)  # It runs again on the new points.
    finish(user)
    let_copies_finish(user)
    assert [open_saved(path).code for path in user_folder.glob("unsaved/*.logitlab")] == [code]
    user.menu("File", "New")
    assert dialogs.asked == ["changes"] and user.session.code == code
    saved = dialogs.use(user, tmp_path / "mine.logitlab", "Save")
    monkeypatch.setattr(subprocess, "Popen", None)
    user.menu("File", "New")
    assert user.session.code is None
    dialogs.use(user, saved, "Open…")
    assert user.part("code").editor.toPlainText() == code and panel.runner.source is None


def test_a_lessons_code_is_judged_and_is_there_on_another_day(user, new_user):
    own = "# my own"
    user.key("Ctrl+7")
    write(user, own)
    guide = user.window.guide
    guide.open(find_lesson("12"), 0)
    user.settle()
    write(user, edited(LOOPS, "J / count", "J"))
    finish(user, user.part("code").check)
    assert guide.panel.task.heading.text() == "Done"
    user.press(guide.panel.next)
    assert "compute_cost is wrong" in finish(user, user.part("code").check)
    assert guide.panel.task.heading.text() == "Your turn"
    write(user, "# unfinished")
    guide.leave()
    assert user.session.code == own
    later = new_user()
    later.window.guide.open(find_lesson("12"))
    assert (later.window.guide.attempt.index, later.session.code) == (1, "# unfinished")


def test_progress_from_before_lesson_12_had_code_to_write_is_kept(user):
    user.window.preferences.set("lessons/12-code", ["1", "7"])
    assert user.window.guide.outcomes(find_lesson("12")) == {6: "solved", 12: "solved"}


def test_watching_waits_for_settings_that_the_code_can_follow(user, panel):
    write(user, LOOPS)
    user.session.change(optimizer="adam")
    user.session.set_view(stop_at=20)
    assert "gradient_descent is right" in finish(user, panel.watch)
    assert "plain descent" in panel.outcome.text() and not user.session.rivals
    user.session.change(optimizer="gd")
    wait_until(lambda: "exactly on ours, up to step 20" in panel.outcome.text())


def test_the_end_of_watching_leaves_the_stop_of_other_work_alone(user, panel):
    write(user, LOOPS)
    finish(user, panel.watch)
    stop_at, problem = user.session.view.pace.stop_at, user.session.problem
    other = train(Run.start(problem), 1).edited(problem.changed(alpha=0.2))
    user.session.load(Workspace(other, user.session.view))
    assert stop_at and user.session.view.pace.stop_at == stop_at
