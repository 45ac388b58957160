"""The deviance of a table that counts successes is over its rows, as in R."""

import numpy as np
import statsmodels.api as sm
from pytest import approx

from engine.analysis.statistics.summarising import summarise
from engine.files.opening import open_saved
from engine.files.saving import save
from engine.problem.importing import problem_from_table
from engine.tables import ColumnChoice, parse_text, select
from engine.workspace import Workspace
from tests.engine.support import start

# Dose, trials and successes. Two rows share a dose, and still count as two.
ROWS = [(1, 20, 2), (2, 25, 7), (2, 10, 0), (4, 20, 14), (5, 6, 6)]


def grouped():
    text = "dose,n,dead\n" + "".join(f"{x},{n},{k}\n" for x, n, k in ROWS)
    return problem_from_table(select(parse_text(text), ColumnChoice(y="dead", trials="n")))


def is_as_in_statsmodels(problem, rows):
    x, n, k = np.transpose(rows)
    theirs = sm.GLM(np.c_[k, n - k], sm.add_constant(x), sm.families.Binomial()).fit()
    ours = summarise(problem)
    expected = theirs.deviance, theirs.df_resid, theirs.null_deviance, len(rows) - 1
    return (*ours.deviance, *ours.null_deviance) == approx(expected)


def test_the_deviance_is_over_the_rows():
    assert is_as_in_statsmodels(grouped(), ROWS)


def test_edits_change_the_rows_and_a_saved_file_keeps_them(tmp_path):
    problem = grouped().with_moved(0, np.array([3.0]), True).with_added(np.array([[6.0]]), False)
    problem = problem.with_removed(np.array([20])).with_moved(44, np.array([2.0]), True)
    rows = [(1, 19, 1), (2, 24, 6), (2, 10, 1), (4, 20, 14), (5, 6, 6), (3, 1, 1), (6, 1, 0)]
    save(Workspace(start(problem)), tmp_path / "a.logitlab")
    swapped = problem.with_dataset(problem.dataset.with_classes_swapped())
    for each in (problem, open_saved(tmp_path / "a.logitlab").run.problem, swapped):
        assert is_as_in_statsmodels(each, rows)
