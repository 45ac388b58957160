"""A separated or repeated term in the window: its own row says so, and the others stand."""

import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from engine.column import Column
from engine.problem.dataset import Names
from gui.panels.data.predict.case_pane import CasePane
from tests.engine.support import cloud, problem_of
from tests.gui.anything.truths import read
from tests.gui.tables import begin


def test_the_other_rows_and_cases_keep_their_numbers(user):
    (age, _), y = cloud(90)
    rare = y & (np.arange(90) % 9 == 0)
    names = Names((Column("age"), Column("rare"), Column("months")), "ill", from_table=True)
    problem = problem_of([age, rare, 12 * age], y, names)
    begin(user, problem, panel="weights", probe=True, band=True, values=((0, 1.0), (2, 12.0)))
    user.settle()
    sheet, (pane,) = user.part("weights").sheet, user.bench.findChildren(CasePane)
    theirs = sm.Logit(y[~rare] * 1.0, np.c_[age, np.ones(90)][~rare]).fit(disp=0)
    assert list(map(read, sheet.cells["se"][::3])) == pytest.approx(theirs.bse, rel=1e-3)
    assert sheet.flaws == {
        1: "no finite weight: only one class has it",
        2: "left out: it repeats age",
    }
    assert "without months" in sheet.sentence and "95% interval" in pane.outcome.texts[1]

    choice = pane.fields.fields[1].levels
    assert choice.currentText() == "0 (no)"
    QTest.keyClick(choice, Qt.Key_Down)
    user.settle()
    assert pane.outcome.texts[1].startswith("No interval")
