"""Choosing a test set and cross-validating, in the window."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from engine.wording.numbers import decimals, percent
from gui.documents import prompts
from gui.exporting.agreement import AgreementDialog
from gui.state import analyses, background
from tests.gui.user import wait_until


@pytest.fixture
def section(user):
    user.example("Overlapping blobs")
    return user.unfold().holdout


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setattr(prompts, "pick_file", lambda *_: tmp_path / "test.csv")
    (tmp_path / "test.csv").write_text("x1,x2,y\n4,4,1\n-4,-4,0\n-3,-4,1\n")
    return tmp_path / "test.csv"


def type_rule(user, section, text):
    section.rule.number.selectAll()
    QTest.keyClicks(section.rule.number, text)
    QTest.keyClick(section.rule.number, Qt.Key_Return)
    user.settle()


def test_a_second_file_is_held_out_in_mid_training_and_undone(user, section, table):
    count = len(user.points)
    user.train(20)
    user.choose(section.kind, "A second file…")
    user.settle()
    user.train(20)
    assert section.counts.text() == f"Training: {count}. Held out: 3."
    assert section.table_name.whole_text == "test.csv"
    assert user.bench.readout.figures[3] == ("accuracy", "66.7%")
    assert np.isnan(user.session.run.trace.holdout_costs[[0, -1]]).tolist() == [True, False]
    user.choose(section.kind, "A random share")
    assert len(user.points) == count
    user.key("Ctrl+Z")
    assert (section.kind.value, len(user.points)) == ("table", count + 3)
    user.key("Ctrl+Z")
    assert (section.kind.value, len(user.points)) == ("share", count)


def test_a_faulty_file_leaves_the_work_as_it_was(user, section, table):
    table.write_text("x1,x2,y\n4,4,1\n1,1,2\n")
    before = user.session.problem
    user.choose(section.kind, "A second file…")
    user.settle()
    assert "“y” on line 3" in user.window.notices.current.text
    assert user.session.problem is before and section.kind.value == "share"


def test_a_rule_holds_out_the_points_that_meet_it(user, section):
    user.choose(section.kind, "Rows by a rule")
    type_rule(user, section, "100")
    assert "No row has x₁ > 100" in user.window.notices.current.text
    type_rule(user, section, "1")
    user.click(4.5, -4.5)
    held_out = user.session.problem.split.held_out
    assert held_out[-1] and held_out.tolist() == (user.points.x[0] > 1).tolist()
    assert section.counts.text().startswith("Training")
    type_rule(user, section, "-100")
    assert section.counts.text().startswith("Still tested on x₁ > 1.")


def test_cross_validation_is_shown_and_costs_nothing_while_folded(user, section, monkeypatch):
    found, work = [], analyses.cross_validate
    monkeypatch.setattr(
        analyses, "cross_validate", lambda *given: found.append(work(*given)) or found[-1]
    )
    user.type(section.validation.folds, "5")
    user.settle()
    shown = section.validation.result.text()
    assert decimals(found[0].cost) in shown and percent(found[0].accuracy) in shown
    user.bench.sidebar.unfold(())
    user.click(0, 0)
    user.settle()
    assert len(found) == 1


def test_a_slow_cross_validation_can_be_stopped(user, section, monkeypatch):
    def endless(_problem, _folds, progress):
        while True:
            progress(0.5)

    monkeypatch.setattr(analyses, "cross_validate", endless)
    monkeypatch.setattr(background, "SLOW", 0.01)
    rows = section.validation
    rows.one_out.click()
    wait_until(rows.job.stop.isVisible)
    user.press(rows.job.stop)
    user.settle()
    assert rows.job.again.isVisible() and not rows.result.isVisible()


def test_the_predictions_notes_do_not_flash_up_as_a_window(user, table):
    windows = []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Show and watched.isWidgetType() and watched.isWindow():
                windows.append(type(watched))
            return False

    user.example("Overlapping blobs")
    user.train(1)
    QApplication.instance().installEventFilter(watcher := Watcher())
    user.menu("File", "Predict for a table…")
    user.settle()
    QApplication.instance().removeEventFilter(watcher)
    assert windows == [AgreementDialog]
    assert user.window.findChild(AgreementDialog).notes.isVisible()


def test_a_labelled_table_to_predict_gets_its_accuracy_and_matrix(
    user, section, table, monkeypatch
):
    monkeypatch.setattr(prompts, "file_to_write", lambda *given: given[2])
    user.train(50)
    user.menu("File", "Predict for a table…")
    user.settle()
    dialog = user.window.findChild(AgreementDialog)
    cells = [dialog.matrix.itemAtPosition(row, at).widget() for row in (2, 3) for at in (2, 3)]
    assert "66.7%" in dialog.accuracy.text() and list(map(QLabel.text, cells)) == list("1011")
    dialog.save.click()
    wait_until(table.with_name("test-predicted.csv").exists)
