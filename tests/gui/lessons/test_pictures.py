"""The built-in lessons show what their words speak of."""

import math

import numpy as np
import pytest

from gui.look import theme
from gui.plots.canvas import Canvas
from tests.gui.lessons.test_player import begin, choose
from tests.gui.seeing import legend_of, pixels_of, texts_of


@pytest.fixture
def lines(monkeypatch):
    """The newest curve of each name."""
    seen, draw = {}, Canvas.curve

    def curve(canvas, x, y, stroke, name="", still=False):
        seen[name] = np.array(x), np.array(y)
        draw(canvas, x, y, stroke, name, still)

    monkeypatch.setattr(Canvas, "curve", curve)
    return seen


def assert_tangent(line, function, at, h=1e-6):
    slope = (function(at + h) - function(at - h)) / (2 * h)
    assert line[1] == pytest.approx(function(at) + slope * (line[0] - at), abs=1e-6)


def sigma(z):
    return 1 / (1 + math.exp(-z))


def test_the_marked_point_has_a_tangent_on_each_curve(user, lines):
    begin(user, 5, 2)
    assert_tangent(lines["slope ∂f/∂z"], sigma, 0)
    assert_tangent(lines["slope ∂ℓ/∂f"], lambda f: -math.log(f), 0.5)


@pytest.mark.parametrize("by_score", [False, True])
@pytest.mark.parametrize(
    ("name", "loss"),
    [("cross-entropy", lambda f: -math.log(1 - f)), ("squared", lambda f: f * f / 2)],
)
def test_so_has_a_point_under_the_mouse(user, lines, name, loss, by_score):
    user.example("Six points on a line")
    user.session.change(loss=name)
    user.session.set_view(panel="loss", loss_by_score=by_score)
    user.train(30)
    user.session.pointer.hover(2)
    user.settle()
    w, b = user.session.snapshot.model.parameters
    if by_score:
        assert_tangent(lines["slope ∂ℓ/∂z"], lambda z: loss(sigma(z)), 2 * w + b)
    else:
        assert_tangent(lines["slope ∂ℓ/∂f"], loss, sigma(2 * w + b))


def test_the_student_whom_the_line_fails_is_ringed(user):
    guide = begin(user, 1)
    assert legend_of(user.plot) == ["least-squares line"]
    guide.show_me()
    user.settle()
    assert legend_of(user.plot) == ["least-squares line", "the line's mistakes"]
    x, y = pixels_of(user.plot, theme.current().pins[1]).T
    ringed = x[(abs(y - 1) < 0.05) & (x < 10)]
    assert ringed.min() < 5 < ringed.max() < 6


def test_the_curve_of_entropy_stands_beside_the_labels_own(user):
    begin(user, 3, 6)
    choose(user)
    plot = user.part("entropy")
    assert legend_of(plot) == ["labels: q = 0.6, H = 0.673", "cost J"]
    p, height = pixels_of(plot, theme.current().muted).T
    p, height = (each[(p > 0.25) & (p < 0.75) & (height < 0.8)] for each in (p, height))
    assert len(p) and height == pytest.approx(-p * np.log(p) - (1 - p) * np.log(1 - p), abs=0.01)


def test_the_admitted_are_counted_and_not_crossed_out(user):
    begin(user, 10)
    texts = texts_of(user.plot)
    downward = [texts[each].top() for each in ("1: admitted", "1,198", "1,493", "0: rejected")]
    assert downward == sorted(downward) and legend_of(user.plot) == ["observed share"]


def test_the_useful_threshold_gets_no_warning_and_each_cell_has_its_name(user):
    begin(user, 11, 3)
    choose(user)
    user.session.change(threshold=0.1)
    user.settle()
    matrix = user.part("metrics")
    assert matrix.measures["Accuracy"] == 0.82 and not matrix.verdict
    texts = texts_of(matrix)
    cells = {"true negative": 72, "false positive": 18, "false negative": 0, "true positive": 10}
    for name, count in cells.items():
        assert (texts[name].center() - texts[str(count)].center()).manhattanLength() < 20
    user.session.change(threshold=0.99)
    user.settle()
    assert matrix.verdict


def test_no_button_offers_another_threshold_than_the_answer(user):
    begin(user, 11, 4)
    assert not user.bench.tabbed_card.pages["mistakes"].below.take.isVisible()
    assert legend_of(user.part("mistakes", 1)) == ["now 65"]
