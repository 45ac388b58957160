"""What all plots share: items, axes, legends and the pointer."""

from contextlib import closing
from xml.etree import ElementTree

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMenu

from engine.column import Column
from engine.problem.dataset import Dataset, Names
from gui.exporting.slides import Slide
from gui.look import theme
from gui.plots.axis import round_ticks, tick_texts
from gui.plots.plot import Plot
from gui.plots.polylines import bold_and_faint, corners
from tests.gui.anything.truths import the_screen_equals_a_full_repaint
from tests.gui.seeing import legend_of, pixels_of
from tests.gui.tables import begin, correlated
from tests.gui.user import LEFT


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ([2010, 2011], ["2010", "2011"]),
        ([8e9, 1e10], ["8e9", "1e10"]),
        ([20240305, 20240310], ["20240305", "20240310"]),
        ([0, 50_000], ["0", "50,000"]),
        ([-0.2, -0.0, 0.1 + 0.1], ["−0.2", "0", "0.2"]),
        ([0, 2e9], ["0", "2e9"]),
    ],
)
def test_ticks_read_as_people_write_them(values, texts):
    assert tick_texts(values) == texts


@pytest.mark.parametrize("highest", [1e289, 1e296, 1.7e308])
def test_the_cost_of_a_blow_up_gets_few_ticks(highest):
    assert 2 <= len(round_ticks(0, highest, 5)) <= 6


def test_no_tick_label_is_cut_by_the_edge_or_by_another(user):
    axis = user.plot.across
    axis.configure("day")
    axis.lay_out(20240300, 20240315, 400)
    assert list(axis.ticks.values()) == ["20240300", "20240305", "20240310", ""]
    axis.lay_out(1_700_000_000_000, 1_700_000_000_005.5, 400)
    assert list(map(bool, axis.ticks.values())) == [True, False] * 3


def test_an_axis_names_the_levels_in_view(user):
    axis = user.plot.across
    axis.configure("Class", only={0: "first", 1: "second", 2: "third"})
    axis.lay_out(0.5, 2.5, 400)
    assert axis.ticks == {1: "second", 2: "third"}


def test_thinning_a_curve_moves_it_by_less_than_a_pixel():
    x = np.linspace(0, 500, 5_000)
    y = 300 * np.exp(-x / 40) + np.where(x > 300, 25, 0) * (x - 300) / 200
    kept = corners(x + 1j * y)
    assert len(kept) < 60
    assert (np.abs(np.interp(x, x[kept], y[kept]) - y) / np.hypot(1, np.gradient(y, x))).max() < 1


def test_a_scribble_loses_no_stroke_and_its_first_and_latest_are_bold():
    points = np.random.default_rng(0).uniform(0, 400, (3_000, 2)) @ [1, 1j]
    bold, faint = bold_and_faint(points, np.abs(np.diff(points)), 10_000)
    assert sorted([*bold[::2], *faint[::2]]) == list(range(2_999))
    assert {*range(30), 2_999} <= set(bold)
    assert np.abs(points[bold[1::2]] - points[bold[::2]]).sum() < 10_600


def test_a_swing_between_two_places_is_one_bold_stroke():
    points = np.array([5, np.nan, *[0, 300 + 200j] * 1_000])
    bold, faint = bold_and_faint(points, np.abs(np.diff(points)), 10_000)
    assert (bold.tolist(), faint.tolist()) == ([2, 3], [])


def test_the_probe_has_room_for_both_its_lines_when_it_comes_back(user):
    begin(user, correlated(2), probe=True)
    outcome = user.bench.data_card.pages["data"].below.outcome
    before = outcome.grab().toImage()
    for is_shown in (False, True):
        user.session.set_view(probe=is_shown)
        user.settle()
    assert outcome.grab().toImage() == before


def test_the_points_are_a_scatter_item_that_training_leaves_alone(user):
    user.example("Overlapping blobs")
    user.train(20)
    scatters = [each for each in user.plot.item.items if isinstance(each, pg.ScatterPlotItem)]
    cloud = next(each for each in scatters if len(each.getData()[0]) == 80)
    changes, count = [], len(user.plot.item.items)
    cloud.sigPlotChanged.connect(changes.append)
    user.train(20)
    colours = [theme.current().classes[label] for label in user.points.y.tolist()]
    drawn = [(spot.pos().x(), spot.brush().color().name()) for spot in cloud.points()]
    assert sorted(drawn) == sorted(zip(user.points.x[0], map(str.lower, colours), strict=True))
    assert not changes and len(user.plot.item.items) == count


@pytest.mark.parametrize(
    "panel",
    ["landscape", "surface", "loss", "metrics", "calibration", "mistakes", "weights", "lambda"],
)
def test_a_frame_with_nothing_new_paints_no_plot(user, monkeypatch, panel):
    user.example("Overlapping blobs")
    user.session.set_view(panel=panel)
    user.train(20)
    user.frame()
    QApplication.processEvents()
    painted = []
    monkeypatch.setattr(Plot, "paintEvent", lambda plot, _: painted.append(plot))
    user.frame()
    QApplication.processEvents()
    assert not painted


def test_a_legend_lists_only_what_is_in_view(user):
    user.session.set_view(show_optimum=True)
    user.example("Overlapping blobs")
    user.train(20)
    assert legend_of(user.plot) == ["optimum", "misclassified"]
    user.session.set_view(data_range=(20.0, 30.0, 20.0, 30.0))
    user.settle()
    assert legend_of(user.plot) == []


@pytest.mark.parametrize("presenting", [False, True])
def test_the_legend_of_a_race_stands_clear_of_the_curves(user, presenting):
    if presenting:
        user.window.appearance.toggle_presenting()
    user.example("Overlapping blobs")
    user.session.set_view(speed="max", stop_at=50)
    user.session.race("alpha")
    user.settle()
    cost = user.part("cost")
    legend = cost.legend.geometry()
    assert len(legend_of(cost)) == len(user.session.pins) + 2
    assert not legend.intersects(cost.viewport_map.rect)
    assert cost.rect().contains(legend.toRect())


@pytest.mark.parametrize(("offset", "scale"), [(1.7e9, 1.0), (0, 1e-9), (0, 1e-30), (0, 1e14)])
def test_the_boundary_and_points_are_drawn_in_any_units(user, offset, scale):
    x = np.array([[1, 2, 3, 4, 2, 3], [1, 4, 1, 4, 2, 3]]) * scale + offset
    user.session.edit_points(
        user.session.problem.with_dataset(Dataset.of(x, np.array([0, 0, 1, 1, 1, 0], bool)))
    )
    user.session.change(standardize=True)
    user.session.set_view(show_optimum=False)
    user.key("F")
    user.train(30)
    model, line = user.session.snapshot.model, pixels_of(user.plot, theme.LIGHT.text)
    assert np.ptp(line, axis=0).max() > 3 * scale
    assert np.abs(model.scores(line.T)).max() < 0.1
    blue = pixels_of(user.plot, theme.LIGHT.classes[0])
    assert (blue.min(axis=0) - offset) / scale == pytest.approx([1, 1], abs=0.1)


@pytest.mark.parametrize("kind", [QDialog, QMenu])
def test_the_brush_stops_when_something_opens_in_mid_stroke(user, kind):
    user.key("B")
    QTest.mousePress(user.plot.viewport(), LEFT, pos=user.pixel(0, 0))
    opened = kind(user.window)
    if kind is QMenu:
        opened.addAction("Anything")
        opened.popup(QPoint(0, 0))
    else:
        opened.open()
    QApplication.processEvents()
    sprayed = len(user.points)
    QTest.qWait(200)
    opened.close()
    QTest.mouseRelease(user.plot.viewport(), LEFT, pos=user.pixel(0, 0))
    assert len(user.points) == sprayed


def test_a_drag_ends_when_its_release_was_lost(user):
    user.click(1, 1)
    QTest.mousePress(user.plot.viewport(), LEFT, pos=user.pixel(-2, -2))
    to = QPointF(user.pixel(3, 3))
    move = QMouseEvent(QEvent.MouseMove, to, to, Qt.NoButton, Qt.NoButton, Qt.NoModifier)
    QApplication.sendEvent(user.plot.viewport(), move)
    QTest.mouseRelease(user.plot.viewport(), LEFT, pos=to.toPoint())
    assert user.points.x[:, 1] == pytest.approx([-2, -2], abs=0.03)


def test_two_fingers_pan(user):
    at, under = QPointF(user.pixel(0, 0)), user.plot.viewport_map.to_data
    before = under(at)
    scroll = (QPoint(40, -25), QPoint(80, -50), Qt.NoButton, Qt.NoModifier, Qt.ScrollUpdate, False)
    QApplication.sendEvent(user.plot.viewport(), QWheelEvent(at, at, *scroll))
    left, right, *_ = user.session.view.data.data_range
    assert right - left == pytest.approx(10)
    assert user.plot.viewport_map.to_data(at + QPointF(40, -25)) == pytest.approx(before)


def test_a_pinch_zooms_about_the_fingers(user):
    at, device = QPointF(user.pixel(2, 2)), QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(Qt.ZoomNativeGesture, device, 2, at, at, at, 0.25, QPointF())
    QApplication.sendEvent(user.plot.viewport(), pinch)
    left, right, *_ = user.session.view.data.data_range
    assert 7 < right - left < 8.5
    assert user.plot.viewport_map.to_data(at) == pytest.approx((2, 2), abs=0.03)


def test_an_svg_keeps_odd_names_as_text_and_dates_apart(user):
    names = Names((Column("day <b>\x07&"), Column("year")), from_table=True)
    x = np.array([20240301.0 + np.arange(6), [2010, 2013, 2011, 2014, 2012, 2015]])
    problem = user.session.problem.with_dataset(Dataset.of(x, np.arange(6) % 3 == 0, names))
    user.session.edit_points(problem.changed(standardize=True))
    user.key("F")
    user.train(30)
    with closing(Slide(user.session.workspace, "data")) as slide:
        slide.show(user.session.snapshot)
        drawing = ElementTree.fromstring(slide.svg())
    texts = " ".join(each.text for each in drawing.findall(".//{*}text"))
    assert "day <b>" in texts and "2012" in texts and "20240304" in texts
    # Qt writes six digits, so nothing may be in the data's own units.
    assert not any("e+07" in value for each in drawing.iter() for value in each.attrib.values())


def test_the_points_move_with_a_pan(user):
    user.example("Overlapping blobs")
    user.settle()
    for _ in range(2):
        user.plot.pan(QPointF(30, 0))
        user.settle()
        the_screen_equals_a_full_repaint(user)
