"""A mark lies on the side of the boundary that its ring, or its lack of one, says."""

import numpy as np
import pytest

from engine.maths.model import Model
from engine.problem.examples import load_example
from gui.plots.canvas import Canvas
from tests.gui.tables import begin, table_of


@pytest.mark.parametrize("are_stacked", [True, False])
def test_no_mark_is_moved_across_the_boundary(user, are_stacked):
    random = np.random.default_rng(0)
    x = random.integers(0, 2, (2, 200)) + np.outer([0, not are_stacked], random.random(200))
    begin(user, problem := table_of(x, random.random(200) < 0.5))
    assert bool(user.plot.editor.placement.stacks) == are_stacked
    for w, b in [((2, 1), -1.85), ((2, 1), -2.05), ((-3, 0.1), 0.01), ((1, -1), 0)]:
        user.session.set_model(Model(np.array([*w, b], float), problem.terms))
        user.settle()
        drawn = np.array(user.plot.editor.positions())
        assert ((w @ drawn + b >= 0) == (w @ x + b >= 0)).all()
        assert np.unique(drawn, axis=1).shape[1] == (8 if are_stacked else 200)
        assert 0 in user.plot.editor.near(user.plot.viewport_map.point(*drawn[:, 0]))


@pytest.mark.parametrize(("count", "third"), [(3_000, 0), (200, 1), (12_000, 1)])
def test_nor_among_many_points_or_on_a_slice(user, count, third):
    random = np.random.default_rng(0)
    x = np.vstack([random.integers(0, 2, (2, count)), random.random((third, count))])
    x[1] += (not third) * random.random(count)
    begin(user, problem := table_of(x, random.random(count) < 0.5))
    user.session.set_view(data_axes=(0, 1))
    user.session.set_model(Model(np.array([2, 1, *[0] * third, -1.85]), problem.terms))
    user.settle()
    drawn = np.array(user.plot.editor.positions())
    assert (((2, 1) @ drawn >= 1.85) == ((2, 1) @ x[:2] >= 1.85)).all()
    assert np.unique(drawn, axis=1).shape[1] > 0.9 * count


def test_the_rings_are_as_many_as_the_mistakes_counted(user, monkeypatch):
    problem, _ = load_example("iris")
    begin(user, problem, Model(np.array([0, 10, -18.0]), problem.terms))
    counts = {}
    monkeypatch.setattr(
        Canvas, "marks", lambda _, x, *a, name="", **k: counts.update({name: len(x)})
    )
    user.frame()
    assert counts["misclassified"] == user.session.snapshot.evaluation.confusion.mistakes == 6
