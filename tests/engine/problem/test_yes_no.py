"""A table's column of 0 and 1 is a yes or no."""

import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

from engine.analysis.statistics.summarising import summarise
from engine.analysis.viewing.slices import slice_of
from engine.column import Column
from engine.files.opening import open_saved
from engine.files.saving import save
from engine.lessons.authoring.capture import captured
from engine.lessons.format.data import Datasets
from engine.lessons.format.schema import Data
from engine.problem.dataset import Names
from engine.view import View
from engine.wording.effects import effect_in_words
from engine.workspace import Workspace
from tests.engine.support import cloud, problem_of, start

NAMES = Names((Column("age"), Column("smoker"), Column("male")), "ill", from_table=True)


def patients(**settings):
    (age, _), y = cloud()
    return problem_of([age, np.arange(60) % 3 == 0, np.arange(60) % 5 > 0], y, NAMES, **settings)


@pytest.mark.parametrize("degree", [2, 3, 6])
def test_it_has_products_but_no_powers(degree):
    problem = patients(degree=degree)
    every = PolynomialFeatures(degree, include_bias=False).fit(problem.points.x.T)
    expected = every.transform(problem.points.x.T).T[every.powers_[:, 1:].max(axis=1) < 2]
    assert problem.terms.expand(problem.points.x)[:-1] == pytest.approx(expected)


def test_it_is_worded_and_predicted_as_a_choice():
    problem = patients()
    assert effect_in_words(problem, summarise(problem), 1).startswith(
        "Having smoker = 1 rather than 0 multiplies"
    )
    assert slice_of(problem).at[1:] == slice_of(problem, values=[(1, 0.39)]).at[1:] == (0, 1)


def test_another_value_makes_it_a_number():
    problem = patients(degree=2).with_moved(0, np.array([1, 0.5, 1]), True)
    assert "smoker²" in problem.terms.names and "male²" not in problem.terms.names


def test_saved_files_and_lessons_keep_their_terms(tmp_path):
    problem = patients(degree=2)
    save(Workspace(start(problem)), tmp_path / "a.logitlab")
    assert open_saved(tmp_path / "a.logitlab").run.problem.terms == problem.terms
    _, data = captured(problem, problem.model(), View())
    earlier = Data(columns=data.columns, rows=data.rows)
    for each, count in ((data, 7), (earlier, 9)):
        shown = Datasets({"a": each}).problem("a").changed(features=(0, 1, 2), degree=2)
        assert shown.terms.count == count
