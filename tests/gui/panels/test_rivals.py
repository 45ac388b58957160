"""What is drawn beside the run: pins, and a guest's descent."""

import numpy as np
import pytest
from PySide6.QtGui import QFontMetricsF
from pytest import approx
from scipy.special import expit

from engine.runs.rival import Guest
from gui.look import theme
from gui.plots.canvas import Canvas
from gui.plots.legend import _shortened
from tests.gui.tables import begin, correlated, table_of


def descent(problem, steps, sign=1):
    """The textbook's loop, on standardised columns."""
    x, y = problem.split.training
    X = np.column_stack([*((row - row.mean()) / row.std() for row in x[:2]), np.ones(len(y))])
    thetas = [np.zeros(3)]
    for _ in range(steps):
        gradient = X.T @ (expit(X @ thetas[-1]) - y) / len(y)
        thetas.append(thetas[-1] - sign * problem.settings.alpha * gradient)
    return thetas, [np.mean(np.logaddexp(0, np.where(y, -X @ t, X @ t))) for t in thetas]


def names_in(plot):
    return [name for _, name in plot.legend.entries]


def test_a_right_guest_lies_on_the_run_in_every_plot_at_every_step(user, monkeypatch):
    begin(user, problem := correlated(2))
    user.session.show_guest(Guest("mine", problem, *descent(problem, 50)))
    user.train(20)
    lines, curve = {}, Canvas.curve

    def note(canvas, x, y, stroke, *rest):
        lines[canvas, stroke.width > 5, stroke.colour == theme.current().text] = np.array([x, y])
        curve(canvas, x, y, stroke, *rest)

    monkeypatch.setattr(Canvas, "curve", note)
    for step in (7, 20):
        user.session.seek(step)
        user.settle()
        assert user.session.rivals[0].step == step
        for plot in (user.plot, user.part("cost"), user.part("landscape")):
            guest, own = lines[plot.canvas, True, False], lines[plot.canvas, False, True]
            assert guest == approx(own[:, : guest.shape[1]])
    assert names_in(user.part("cost"))[:2] == ["Logit Lab", "mine"]
    assert "mine" in names_in(user.plot)
    user.session.change(degree=2)
    assert not user.session.rivals


@pytest.mark.parametrize("cost", [np.nan, np.inf, -0.5, 1e300])
def test_a_guest_may_have_any_costs_and_ends_where_it_blows_up(user, cost):
    begin(user, problem := correlated(2))
    thetas, _ = descent(problem, 9, sign=-1)
    thetas[6] = np.full(3, np.nan)
    user.session.show_guest(Guest("mine", problem, thetas, [cost] * 10))
    user.train(20)
    assert user.session.rivals[0].step == 5
    assert (user.part("cost").viewport_map.range[2] < -0.5) == (cost < 0)


def test_a_cost_near_the_largest_float_is_drawn(user):
    points = table_of([[1, -1]], [0, 1], lam=4)
    begin(user, points, points.model(np.array([9e153, 0])))
    assert 6e307 < user.session.snapshot.evaluation.cost < np.inf
    user.train(1)
    assert user.part("cost").viewport_map.range[3] > 300


@pytest.mark.parametrize("factor", [10, 1_000, -10])
def test_a_guest_whose_cost_is_a_sum_is_in_view(user, factor):
    begin(user, problem := correlated(2))
    thetas, costs = descent(problem, 9)
    user.session.show_guest(Guest("mine", problem, thetas, factor * np.array(costs)))
    user.train(9)
    *_, low, high = user.part("cost").viewport_map.range
    both = np.array([1, factor]) * costs[0]
    assert all(low < each < high for each in (np.log10(both) if factor > 0 else both))


def test_a_long_guest_is_thinned_but_exact_at_the_step_on_show():
    problem = correlated(2, standardize=False)
    thetas = np.outer(np.arange(20_000.0), [1, 2, 3])
    rival = Guest("mine", problem, thetas, np.linspace(1, 0, 20_000)).beside(problem, 12_345)
    assert len(rival.trace.rows) < 2_000
    assert rival.model.parameters.tolist() == rival.path()[-1].tolist() == thetas[12_345].tolist()


def test_racers_that_never_left_the_start_go_when_the_race_ends(user):
    begin(user, correlated(2))
    user.session.race("alpha")
    user.train(5)
    user.key("R")
    assert len(user.session.rivals) == 3
    user.session.change(degree=6, holdout=0.2)
    user.settle()
    assert not user.session.pins
    assert names_in(user.part("cost"))[:2] == ["training", "hold-out"]


def test_names_begin_with_what_tells_them_apart(user):
    begin(user, correlated(2))
    user.session.race("alpha")
    user.train(5)
    user.session.change(degree=2, holdout=0.2)
    assert all(rival.name.startswith("α = ") for rival in user.session.rivals)
    metrics = QFontMetricsF(theme.font())
    names = [f"age + height + weight + {last}" for last in ("sex", "job")]
    assert _shortened(names, metrics, metrics.horizontalAdvance("age + height")) == [
        "… sex",
        "… job",
    ]
