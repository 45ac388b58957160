"""The data plot on tables: axes, slices, overlapping points, uncertainty and the probe."""

import re

import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtCore import QPointF
from scipy.special import expit

from engine.column import Column
from engine.files.loading import example_workspace
from engine.maths.model import Model
from engine.problem.dataset import Dataset, Names
from engine.problem.problem import Problem
from engine.problem.settings import Settings
from engine.runs.run import Run
from engine.view import View
from engine.workspace import Workspace
from gui.exporting.slides import Slide
from gui.look import theme
from gui.plots.items import Area, Spot
from tests.gui.seeing import legend_of, pixels_of, texts_of
from tests.gui.user import RIGHT

AGE, FARE, SEX, DECK = range(4)


def open_passengers(user, *features, count=200):
    random = np.random.default_rng(3)
    age, fare = random.uniform(1, 80, count).round(), random.uniform(5, 500, count).round()
    sex, deck = random.random(count) < 0.7, random.choice(3, count)
    y = random.random(count) < expit(fare / 150 - age / 30 - 1.5 * sex + 0.5)
    columns = Column("age"), Column("fare"), Column("sex", ("f", "m"))
    names = Names((*columns, Column("deck", ("A", "B", "C"))), "lived", ("no", "yes"), "", True)
    dataset = Dataset.of(np.array([age, fare, sex, deck]), y, names)
    problem = Problem(dataset, Settings(features=features, optimizer="newton"))
    user.session.replace_work(Workspace(Run.start(problem), View.of(data_range=None)))
    user.settle()


def pane_of(user):
    return user.bench.data_card.pages["data"].below


def field(user, name):
    return next(each for each in pane_of(user).fields.fields if each.feature.name == name)


def axis_titles(user):
    return user.plot.across.labelText, user.plot.up.labelText


def set_weights(user, *parameters):
    user.session.set_model(Model(np.array(parameters, float), user.session.problem.terms))
    user.settle()


def fitted_by_statsmodels(user, *columns):
    x = sm.add_constant(user.points.x[list(columns)].T, prepend=False)
    return sm.Logit(user.points.y == 1, x).fit(disp=False)


def test_the_boundary_is_the_slice_at_the_values_in_the_fields(user):
    open_passengers(user, AGE, FARE, SEX)
    user.key("P")
    user.choose(user.bench.data_axes.up, "sex")
    user.choose(user.bench.data_axes.up, "fare")
    set_weights(user, 1, 0, -20, -30)
    assert field(user, "sex").levels.currentText() == "m"
    assert np.median(pixels_of(user.plot, theme.current().text)[:, 0]) == pytest.approx(50, abs=1)
    user.choose(field(user, "sex").levels, "f")
    assert np.median(pixels_of(user.plot, theme.current().text)[:, 0]) == pytest.approx(30, abs=1)
    assert "misclassified by the full model" in legend_of(user.plot)


def test_the_axes_follow_ticking_undo_and_the_timeline(user):
    open_passengers(user, AGE, FARE)
    user.train(2)
    user.key("K")
    user.session.change(features=(FARE, SEX))
    user.train(2)

    def assert_shows(across, up):
        user.settle()
        assert axis_titles(user) == (across, up)
        left, right, *_ = user.plot.viewport_map.range
        values = user.points.x[["age", "fare"].index(across)]
        assert left < values.min() < values.max() < right < 1.2 * values.max()

    assert_shows("fare", "P(lived=yes)")
    assert "pinned run" in user.plot.footnote.text
    user.session.seek(1)
    assert_shows("age", "fare")
    user.session.seek(4)
    assert_shows("fare", "P(lived=yes)")
    user.key("Ctrl+Z")
    assert_shows("age", "fare")


def test_each_level_has_its_own_curve(user):
    open_passengers(user, AGE, SEX)
    user.session.set_view(show_optimum=False)
    set_weights(user, 0.1, -2, -3)
    assert legend_of(user.plot)[:2] == ["sex = f", "m"]
    for level, colour in enumerate(theme.current().pins[n] for n in (5, 4)):
        age, p = pixels_of(user.plot, colour).T
        assert len(age) > 100
        assert p == pytest.approx(expit(0.1 * age - 2 * level - 3), abs=0.015)


def test_a_new_point_takes_the_slice_and_a_real_level_and_a_drag_changes_only_the_axes(user):
    open_passengers(user, AGE, FARE, SEX, DECK, count=30)
    user.key("P")
    user.choose(user.bench.data_axes.across, "age")
    user.choose(user.bench.data_axes.up, "deck")
    assert list(user.plot.up.ticks.values()) == ["A", "B", "C"]
    user.type(field(user, "fare").number, "123")
    user.click(40, 1.45, RIGHT)
    assert user.points.x[:, -1] == pytest.approx([40, 123, 1, 1], abs=0.3)
    before = user.points.x[:, 0].copy()
    start = [each[0] for each in user.plot.editor.positions()]
    user.drag(start, (30, 0.9), (20, 2.2))
    assert user.points.x[:, 0] == pytest.approx([20, before[FARE], before[SEX], 2], abs=0.3)


def test_with_z_across_every_point_stands_at_its_own_score(user):
    open_passengers(user, AGE, FARE, SEX)
    set_weights(user, 0.2, -0.01, 3, -1)
    user.key("Z")
    z = user.points.x[:3].T @ [0.2, -0.01, 3] - 1
    assert user.plot.editor.positions()[0] == pytest.approx(z)
    assert user.plot.viewport_map.range[1] > z.max() > 6
    user.key("P")
    user.click(0.5, 0.3)
    assert len(user.points) == 200


def test_points_that_coincide_are_counted_and_their_share_is_drawn(user):
    user.session.replace_work(example_workspace("berkeley"))
    user.session.change(features=(0, 1))
    user.settle()
    assert list(user.plot.across.ticks.values()) == list("ABCDEF")
    assert {"512", "313", "89", "19", "24", "317"} <= set(texts_of(user.plot))
    bars = [
        item for item in user.plot.scene().items() if isinstance(item, Area) and item.isVisible()
    ]
    heights = np.concatenate([bar.yData for bar in bars])
    assert all(np.isclose(heights, share).any() for share in (512 / 825, 89 / 108, 24 / 341))


def test_the_band_is_the_interval_that_statsmodels_gives(user):
    open_passengers(user, FARE)
    user.key("U")
    user.settle()
    areas = [
        item for item in user.plot.scene().items() if isinstance(item, Area) and item.isVisible()
    ]
    band = max(areas, key=lambda area: len(area.xData))
    count = (len(band.xData) - 2) // 2
    fares = sm.add_constant(band.xData[:count], prepend=False)
    low, high = fitted_by_statsmodels(user, FARE).get_prediction(fares).conf_int().T
    assert band.yData[: 2 * count] == pytest.approx([*low, *high[::-1]], abs=1e-6)


def test_the_band_around_a_boundary_covers_the_places_that_could_go_either_way(user):
    open_passengers(user, AGE, FARE)
    user.key("U", "Shift+U")
    user.settle()
    assert {"95% band", "resampled"} <= set(legend_of(user.plot))
    band = next(i for i in user.plot.scene().items() if isinstance(i, Area) and i.isVisible())
    places = np.random.default_rng(0).uniform([1, 5], [80, 500], (300, 2))
    fit = fitted_by_statsmodels(user, AGE, FARE)
    low, high = fit.get_prediction(sm.add_constant(places, prepend=False)).conf_int().T
    is_clear = np.minimum(abs(low - 0.5), abs(high - 0.5)) > 0.003
    is_inside = np.array([band.getPath().contains(QPointF(*place)) for place in places])
    assert is_inside.any()
    assert (is_inside == ((low < 0.5) & (high > 0.5)))[is_clear].all()


def test_without_standard_errors_the_plot_says_why_it_has_no_band(user):
    open_passengers(user, AGE, FARE)
    user.session.change(lam=1.0)
    user.key("U")
    user.settle()
    assert "95% band" not in legend_of(user.plot)
    assert any("penalty" in text for text in texts_of(user.plot))


def test_a_table_opens_with_predict_so_that_a_click_adds_nothing(user):
    open_passengers(user, AGE, FARE)
    size = user.plot.size()
    user.drag((20, 100), (30, 200), (60, 300), each=user.frame)
    assert user.plot.size() == size  # until the button is let go
    user.settle()
    assert len(user.points) == 200 and user.session.step == 0
    assert float(field(user, "age").number.text()) == pytest.approx(60, abs=0.5)
    assert float(field(user, "fare").number.text()) == pytest.approx(300, abs=3)
    assert pane_of(user).outcome.isVisible()
    user.key("Ctrl+Z")
    assert user.session.pointer.tool == "point" and not pane_of(user).isVisible()


def test_the_probe_works_a_typed_case_out_so_that_it_can_be_redone(user):
    open_passengers(user, AGE, FARE, SEX)
    user.key("Q")
    user.type(field(user, "age").number, "30")
    user.type(field(user, "fare").number, "400")
    user.choose(field(user, "sex").levels, "f")
    user.settle()
    pane = pane_of(user)
    assert pane.outcome.texts[1].startswith("The optimum gives")
    user.train()

    def numbers(text):
        return [float(each.replace("−", "-")) for each in re.findall(r"−?\d+\.\d+", text)]

    expected = fitted_by_statsmodels(user, AGE, FARE, SEX).get_prediction([[30, 400, 0, 1]])
    chain, interval, warning = pane.outcome.texts
    z, odds, p = numbers(chain)
    by_hand = sum(numbers(each.weight)[0] * float(each.value) for each in pane.sum.columns)
    assert z == pytest.approx(by_hand, abs=3e-4) and odds == pytest.approx(np.exp(z), rel=1e-3)
    assert p == pytest.approx(expected.predicted[0], abs=6e-4)
    assert interval.startswith("95% interval") and not warning
    assert numbers(interval) == pytest.approx(expected.conf_int()[0], abs=6e-4)
    user.type(field(user, "age").number, "130")
    assert pane.outcome.texts[2] == "Outside the data in age."
    assert user.plot.viewport_map.range[1] > 130


def test_a_picture_states_its_slice(user):
    open_passengers(user, AGE, FARE, SEX)
    slide = Slide(user.session.workspace, "data")
    assert "Slice at sex = m." in slide.svg().decode()
    slide.close()


def test_the_hover_box_covers_no_point_and_goes_with_its_scene(user):
    places = [(-4, 4), (-3, 4.3), (0, 0), (0.6, 0.5), (1.5, 0.7)]
    for place in places:
        user.click(*place)
    user.hover(0, 0)
    box = next(box for text, box in texts_of(user.plot).items() if "z =" in text)
    assert not any(box.contains(QPointF(user.pixel(*place))) for place in places)
    user.session.replace_work(example_workspace("penguins"))
    user.settle()
    assert not any("z =" in text for text in texts_of(user.plot))


def test_the_hover_ring_leaves_the_ring_of_a_mistake_in_sight(user):
    user.click(2, 2)
    set_weights(user, 1, 0, 0)
    user.hover(-3, -3)
    red = len(pixels_of(user.plot, theme.current().error))
    user.hover(2, 2)
    assert any(isinstance(item, Spot) and item.isVisible() for item in user.plot.scene().items())
    assert len(pixels_of(user.plot, theme.current().error)) == red > 0
