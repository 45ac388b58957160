import csv
import io
import re

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from scipy.special import expit
from sklearn import metrics

from engine.analysis.viewing.landscape import survey
from engine.analysis.viewing.slices import Slice
from engine.column import Column
from engine.maths.features import Feature, Terms
from engine.maths.model import Model
from engine.problem.dataset import Dataset, Names
from engine.problem.problem import Problem
from engine.problem.settings import Settings
from engine.runs.run import Run
from engine.workspace import Workspace
from gui.look import theme
from gui.panels.data.model.boundary import boundary_line
from tests.gui.seeing import legend_of, pixels_of, texts_of
from tests.gui.user import LEFT, RIGHT, wait_until


def set_weights(user, *values):
    weights = user.unfold().model.weights
    for field, value in zip(
        [*weights.fields[: len(values) - 1], weights.bias], values, strict=True
    ):
        user.type(field, str(value))
    user.settle()


def probabilities(user):
    model = user.session.snapshot.model
    return expit(model.w @ user.points.x + model.b)


@pytest.fixture
def trained(user):
    user.example("Overlapping blobs")
    user.train(40)
    return user


def test_a_vertical_boundary_is_drawn_and_none_while_w_is_zero(user):
    user.click(-1, 0)
    user.settle()
    assert not len(pixels_of(user.plot, theme.LIGHT.text))
    set_weights(user, 2, 0, -4)
    line = pixels_of(user.plot, theme.LIGHT.text)
    assert line[:, 0] == pytest.approx(2, abs=0.05) and np.ptp(line[:, 1]) > 9


def test_only_the_misclassified_point_is_ringed(user):
    for x, button in ((-3, LEFT), (3, LEFT), (2, RIGHT)):
        user.click(x, x, button)
    set_weights(user, 1, 0, 0)
    reddish = [
        user.plot.grab().toImage().pixelColor(user.pixel(x, x) + QPoint(dx, 0))
        for x in (-3, 3, 2)
        for dx in (9, 10, 11)
    ]
    ringed = [any(c.green() < 150 for c in reddish[n : n + 3]) for n in (0, 3, 6)]
    assert ringed == [False, True, False]


def test_a_curved_boundary_lies_where_z_is_zero():
    circle = Model(np.array([0, 0, 1, 0, 1, -4.0]), Terms((Feature(0, "x₁"), Feature(1, "x₂")), 2))
    view = Slice(circle.terms, *circle.terms.features, None, (0.0, 0.0))
    line = boundary_line(circle, view, 0.0, (-5.0, 5.0, -5.0, 5.0))
    assert np.hypot(*line.T) == pytest.approx(2, abs=1e-3)


def test_grabbing_the_boundary_shifts_it_and_a_handle_turns_it(user):
    user.click(-4, -4)
    set_weights(user, 1, 0, 0)
    user.drag((0, 1), (1, 1), (2, 1))
    user.settle()
    assert user.session.snapshot.model.parameters == pytest.approx([1, 0, -2], abs=0.03)
    top = user.plot.viewport_map.range[3]
    user.drag((2, 0.76 * top), (3, 3), (4, 2))
    user.settle()
    half = np.sqrt(0.5)
    assert user.session.snapshot.model.w == pytest.approx([half, -half], abs=0.03)
    user.click(2, 0)
    assert len(user.points) == 2  # A click on the boundary is still a click.


def test_a_point_hovered_in_one_view_is_hovered_in_all(trained):
    trained.key("Ctrl+3")
    sigmoid = trained.part("loss")
    worst = int(sigmoid.shown_points.z.argmax())
    trained.hover(sigmoid.shown_points.z[worst], sigmoid.shown_points.f[worst], sigmoid)
    hovered = trained.session.pointer.hovered
    assert sigmoid.shown_points.z[hovered] == pytest.approx(sigmoid.shown_points.z[worst], abs=0.2)
    ring = pixels_of(trained.plot, theme.LIGHT.link)
    assert ring.mean(axis=0) == pytest.approx(trained.points.x[:, hovered], abs=0.1)


def test_the_landscape_is_the_cost_of_each_pair_of_weights(trained):
    landscape = trained.part("landscape").landscape
    w = [landscape.across[30], landscape.up[45]]
    f = expit(w @ trained.points.x + landscape.theta[2])
    assert landscape.costs[45, 30] == pytest.approx(metrics.log_loss(trained.points.y, f))
    assert landscape.theta[2] == pytest.approx(trained.session.snapshot.model.b, rel=5e-3)


def test_a_click_in_the_landscape_sets_standardised_weights(trained):
    trained.press(trained.bench.sidebar.rate.standardize)
    trained.settle()
    trained.click(1, 2, plot=trained.part("landscape"))
    trained.settle()
    standardised = trained.session.snapshot.model.w * trained.points.x.std(axis=1)
    assert standardised == pytest.approx([1, 2], abs=0.05)


def test_hidden_panels_compute_nothing(trained):
    trained.key("Ctrl+3")
    before = trained.window.driver.analyses.landscapes["landscape"].value
    trained.train(500)
    assert trained.window.driver.analyses.landscapes["landscape"].value is before
    assert "metrics" not in trained.bench.tabbed_card.pages


def test_dragging_turns_the_surface(trained):
    trained.key("Ctrl+2")
    trained.settle()
    surface = trained.part("surface")
    before = surface.grab().toImage()
    trained.drag_pixels(surface.viewport(), [QPoint(200, 100), QPoint(260, 110)])
    trained.settle()
    assert trained.session.view.terrain.surface_angles == (-5, 32)
    assert surface.grab().toImage() != before


def test_the_surface_at_a_tiny_angle_looks_as_it_does_at_none(trained):
    trained.key("Ctrl+2")

    def picture(angles):
        trained.session.set_view(surface_angles=angles)
        trained.settle()
        return trained.part("surface").grab().toImage()

    assert picture((1e-320, 28.0)) == picture((0.0, 28.0)) != picture((-35.0, 28.0))
    assert picture((-35.0, 1e-320)) == picture((-35.0, 0.0))


def test_the_table_sorts_and_copies_numbers_that_add_up(trained):
    trained.key("Ctrl+4")
    table = trained.part("points").table
    header = table.horizontalHeader()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionPosition(6) + 15, 8))
    trained.settle()
    table.copy()
    titles, *rows = csv.reader(io.StringIO(QApplication.clipboard().text()), delimiter="\t")
    columns = dict(zip(titles, np.array(rows, float).T, strict=True))
    assert (np.diff(columns["loss"]) >= 0).all()
    f, y = probabilities(trained), trained.points.y
    assert columns["loss"].mean() == pytest.approx(metrics.log_loss(y, f))
    assert columns["∂w₁"].sum() == pytest.approx(np.mean((f - y) * trained.points.x[0]))
    assert columns["∂b"].sum() == pytest.approx(np.mean(f - y))


def test_the_likelihood_of_thousands_of_points_does_not_underflow(user):
    x = np.random.default_rng(0).normal(size=(2, 5_000))
    user.session.edit_points(user.session.problem.with_dataset(Dataset.of(x, x[0] > 0)))
    user.key("Ctrl+4")
    user.settle()
    assert user.part("points").cost.lines[0][1].endswith("7.080 × 10⁻¹⁵⁰⁶")  # 2⁻⁵⁰⁰⁰


def test_the_threshold_moves_the_metrics(trained):
    trained.key("Ctrl+5")
    trained.slide(trained.bench.tabbed_card.pages["metrics"].below.slider, 0.8)
    trained.settle()
    f, y = probabilities(trained), trained.points.y
    assert trained.session.snapshot.evaluation.confusion.recall == metrics.recall_score(y, f >= 0.8)
    assert trained.part("metrics", 1).curve.auc == pytest.approx(metrics.roc_auc_score(y, f))


def test_the_holdout_has_its_own_figures(trained):
    trained.type(trained.unfold().holdout.share, "25")
    held, figures = trained.session.problem.split.held_out, trained.bench.readout.figures
    expected = metrics.log_loss(trained.points.y[held], probabilities(trained)[held])
    assert held.sum() == 20
    assert figures[2] == ("hold-out J", f"{expected:.5f}")


def test_a_large_table_trains_and_edits_like_a_small_one(user):
    random = np.random.default_rng(1)
    x = random.normal(size=(2, 60_000))
    user.session.edit_points(
        user.session.problem.with_dataset(Dataset.of(x, x[0] + random.normal(size=60_000) > 0))
    )
    user.train(3)
    user.click(4.5, 4.5)
    user.settle()
    expected = metrics.log_loss(user.points.y, probabilities(user))
    assert len(user.points) == 60_001
    assert user.session.snapshot.evaluation.cost == pytest.approx(expected)
    landscape = user.part("landscape")
    assert "from a sample of 500 points" in landscape.current.notes(landscape.landscape)


def test_a_sampled_landscape_is_lowest_at_the_true_optimum(user):
    random = np.random.default_rng(2)
    x = random.normal(size=(2, 5_000))
    user.session.edit_points(
        user.session.problem.with_dataset(Dataset.of(x, x[0] + random.logistic(size=5_000) > 0))
    )
    user.train()
    landscape = user.part("landscape").landscape
    row, column = np.unravel_index(landscape.costs.argmin(), landscape.costs.shape)
    lowest, cell = [landscape.across[column], landscape.up[row]], np.diff(landscape.across)[0]
    assert lowest == pytest.approx(user.session.snapshot.model.w, abs=cell)


def test_a_repaint_between_an_edit_and_its_frame_is_safe(user):
    user.example("Squared error: two minima")
    user.session.change(features=(0, 1))
    assert not user.window.grab().isNull()


def test_an_error_while_drawing_is_reported_without_a_crash(user, qtbot, monkeypatch):
    with qtbot.capture_exceptions() as caught, monkeypatch.context() as patch:
        patch.setattr(user.plot, "draw", lambda _: 1 / 0)
        user.session.request_frame()
        wait_until(lambda: caught)
    assert caught[0][0] is ZeroDivisionError


def test_hovering_anywhere_shows_z_and_the_probability(user):
    user.click(-4, -4)
    set_weights(user, 1, 0, 0)
    user.hover(2, 3)
    shown = [text for text in texts_of(user.plot) if "z =" in text]
    z, probability = map(float, re.findall(r"= ([\d.]+)", shown[-1]))
    assert (z, probability) == pytest.approx((2, expit(2)), abs=0.03)


def test_the_fall_of_the_cost_stays_readable_on_a_long_run(trained):
    cost = trained.part("cost")
    assert not cost.scale.starts
    trained.train(1_500)
    curve = pixels_of(cost, theme.LIGHT.text)
    halfway = curve[np.abs(curve[:, 1] - 0.45) < 0.02, 0].mean()
    assert halfway > 0.1 * cost.viewport_map.range[1]
    trained.click(float(cost.place_of(100)), 0.5, plot=cost)
    assert trained.session.step == pytest.approx(100, abs=2)


def test_so_does_its_fall_after_a_late_edit(trained):
    trained.train(1_500)
    edited = trained.session.step
    set_weights(trained, -2, -2, 0)
    trained.train(1_000)
    cost = trained.part("cost")
    early = np.diff(cost.place_of(np.array([edited, edited + 50.0])))[0]
    assert early > 0.15 * cost.viewport_map.range[1]
    assert {f"{edited:,}", "+100"} <= set(cost.across.ticks.values())
    trained.click(float(cost.place_of(edited + 20)), 0.5, plot=cost)
    assert trained.session.step == pytest.approx(edited + 20, abs=1)


def test_and_so_does_that_of_noisy_mini_batches(trained):
    trained.session.change(batch=4, alpha=0.3)
    trained.key("R")
    trained.train(3_000)
    assert trained.part("cost").scale.starts == (0,)


def test_the_legend_keeps_off_the_end_of_a_short_run(user):
    user.example("Overlapping blobs")
    user.session.change(optimizer="newton")
    user.train()
    assert user.part("cost").legend_at == "corner"


def test_a_slight_fall_is_not_drawn_flat(user):
    user.example("Berkeley admissions")
    user.train()
    bottom, top = user.part("cost").viewport_map.range[2:]
    assert np.ptp(user.session.run.trace.costs) > 0.4 * (top - bottom)


def test_the_loss_can_be_plotted_against_z(trained):
    trained.key("Ctrl+3")
    trained.menu("View", "Plot each loss against z")
    trained.settle()
    z, loss = pixels_of(trained.part("loss", 1), theme.LIGHT.classes[1]).T
    far = (z < -3) & (loss < 4.5)  # Higher up, the legend has the same colour.
    assert far.any() and loss[far] == pytest.approx(np.logaddexp(0, -z[far]), abs=0.15)


def test_in_four_views_the_landscape_frames_the_path_and_its_arrow(user):
    for x, y in ((1, 1), (2, 0.5), (0.5, 2), (3, 2), (0.2, 0.4)):
        user.click(x, y, RIGHT)
        user.click(-x, -y)
    user.session.set_view(lower_panel="surface")
    for steps in (100, 1_000, 10_000):
        user.train(steps)
        plot = user.part("landscape")
        path, (_, _, bottom, top) = plot.current.path, plot.viewport_map.range
        assert bottom < path[:, 1].min() and top - bottom < 2.5 * np.ptp(path, axis=0).max()
        assert "downhill" in legend_of(plot)
        assert pixels_of(plot, theme.LIGHT.error)[:, 1].max() < top


def test_contours_are_smooth_and_lie_at_their_levels(trained):
    problem, theta = trained.session.problem, np.zeros(3)
    landscape = survey(problem, theta, (0, 1), (-3.0, 6.0, -3.0, 6.0), 40)
    w = landscape.contours[~np.isnan(landscape.contours[:, 0])]
    signs = 1 - 2.0 * trained.points.y
    costs = np.logaddexp(0, signs * (w @ trained.points.x)).mean(axis=1)
    assert np.abs(costs[:, None] - landscape.levels).min(axis=1).max() < 1e-3


def test_the_landscape_names_two_of_two_hundred_weights(user):
    random = np.random.default_rng(3)
    x = random.normal(size=(200, 900))
    names = Names(tuple(Column(f"gene {n + 1}") for n in range(200)), from_table=True)
    dataset = Dataset.of(x, x[0] + random.logistic(size=900) > 0, names)
    user.session.load(Workspace(Run.start(Problem(dataset, Settings(features=tuple(range(200)))))))
    user.train(5)
    user.choose(user.bench.tabbed_card.axis_chooser.axes[1], "w₂₀₀: gene 200")
    user.settle()
    plot = user.part("landscape")
    assert (plot.across.labelText, plot.up.labelText) == ("w₁: gene 1", "w₂₀₀: gene 200")
    assert plot.current.path[-1] == pytest.approx(user.session.snapshot.model.w[[0, 199]])
    assert len(plot.current.fixed_values(plot.landscape)) == 8


def test_a_wild_rival_does_not_shrink_the_run_on_show(trained):
    trained.session.change(alpha=400.0)
    trained.train(30)
    trained.session.pin()
    trained.session.reset(trained.session.problem.changed(alpha=0.1))
    trained.train(30)
    assert trained.session.pins[0].run.trace.costs.max() > 10
    assert trained.part("cost").viewport_map.range[3] < 3.2
    assert np.abs(trained.part("landscape").viewport_map.range).max() < 8


def test_the_legend_leaves_the_end_of_a_slow_run_clear(user):
    user.example("Overlapping blobs")
    user.session.change(alpha=1e-4)
    user.train(50)
    cost = user.part("cost")
    head = cost.viewport_map.point(50, user.session.snapshot.evaluation.cost)
    assert not cost.legend.geometry().adjusted(-8, -8, 8, 8).contains(head)
