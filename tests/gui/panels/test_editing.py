import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.actions.add_point import AddPointDialog
from tests.gui.tables import begin, passengers
from tests.gui.user import LEFT, MIDDLE, RIGHT


def test_click_and_right_click_add_the_two_classes(user):
    user.click(-2, 1)
    user.click(3, -1, RIGHT)
    assert user.points.x == pytest.approx(np.array([[-2, 3], [1, -1]]), abs=0.03)
    assert user.points.y.tolist() == [False, True]


def test_the_keys_0_and_1_choose_the_class(user):
    user.key("1")
    user.click(0, 0)
    user.click(1, 1, RIGHT)
    user.key("0")
    user.click(2, 2)
    assert user.points.y.tolist() == [True, False, False]


def test_fast_clicks_on_one_spot_all_count(user):
    view, pixel = user.plot.viewport(), user.pixel(1, 1)
    QTest.mouseClick(view, LEFT, pos=pixel)
    QTest.mouseDClick(view, LEFT, pos=pixel)
    QTest.mouseRelease(view, LEFT, pos=pixel)
    assert len(user.points) == 2


@pytest.mark.parametrize("on_a_point", [False, True])
def test_a_click_that_slips_counts(user, on_a_point):
    if on_a_point:
        user.click(1, 1)
    pixel = user.pixel(1, 1)
    user.drag_pixels(user.plot.viewport(), [pixel, pixel + QPoint(6, 3)])
    assert len(user.points) == 1 + on_a_point
    assert user.points.x == pytest.approx(1, abs=0.03)


def test_a_drag_moves_a_point_and_is_one_undo(user):
    user.click(1, 1)
    user.drag((1, 1), (2, 1), (3, 0), (3, -2))
    assert user.points.x[:, 0] == pytest.approx([3, -2], abs=0.03)
    user.frame()
    user.key("Ctrl+Z")
    assert user.points.x[:, 0] == pytest.approx([1, 1], abs=0.03)
    user.key("Ctrl+Shift+Z")
    assert user.points.x[:, 0] == pytest.approx([3, -2], abs=0.03)


def test_shift_click_removes_only_the_point_under_it(user):
    user.click(1, 1)
    user.click(-3, 2)
    user.click(4, 4, modifier=Qt.ShiftModifier)
    user.click(1, 1, modifier=Qt.ShiftModifier)
    assert user.points.x[0] == pytest.approx([-3], abs=0.03)


def test_brush_and_eraser_strokes_are_one_undo_each(user):
    user.key("B")
    user.drag((-3, 0), (0, 0), (3, 0), button=RIGHT)
    sprayed = len(user.points)
    assert sprayed > 15 and user.points.y.all() and np.abs(user.points.x[1]).max() < 1
    user.key("E")
    user.drag((0.5, 0), (4, 0))
    assert 0 < len(user.points) < sprayed and user.points.x[0].max() < 0.5
    user.key("Ctrl+Z")
    assert len(user.points) == sprayed
    user.key("Ctrl+Z")
    assert len(user.points) == 0


def test_clear_can_be_undone_with_its_run(user):
    user.example("Overlapping blobs")
    user.train(50)
    user.menu("Edit", "Clear all points")
    user.settle()
    assert (len(user.points), user.session.step) == (0, 0)
    user.key("Ctrl+Z")
    assert (len(user.points), user.session.step) == (80, 50)


def test_the_wheel_zooms_about_the_pointer(user):
    pixel = QPointF(user.pixel(2, 2))
    under = user.plot.viewport_map.to_data(pixel)
    turn = (QPoint(), QPoint(0, 240), Qt.NoButton, Qt.NoModifier, Qt.NoScrollPhase, False)
    QApplication.sendEvent(user.plot.viewport(), QWheelEvent(pixel, pixel, *turn))
    left, right, *_ = user.session.view.data.data_range
    assert right - left < 8
    assert user.plot.viewport_map.to_data(pixel) == pytest.approx(under, abs=0.02)


@pytest.mark.parametrize(
    ("button", "modifier"), [(MIDDLE, Qt.NoModifier), (LEFT, Qt.ControlModifier)]
)
def test_panning_adds_no_point_and_fit_brings_the_points_back(user, button, modifier):
    user.click(0, 0)
    user.click(1, 1)
    user.drag((2, 0), (-2, 0), button=button, modifier=modifier)
    assert user.session.view.data.data_range[:2] == pytest.approx((-1, 9), abs=0.05)
    assert len(user.points) == 2
    user.key("F")
    assert user.session.view.data.data_range == pytest.approx((-0.08, 1.08, -0.08, 1.08), abs=0.05)


def test_points_are_added_moved_and_removed_from_the_keyboard(user):
    user.key("Shift+Right", "Return", "Shift+Up", "Shift+Up", "Shift+Return")
    assert user.points.y.tolist() == [False, True]
    before = user.points.x[0, 0]
    user.key("N", "Ctrl+Shift+Left", "Ctrl+Shift+Left")
    assert user.points.x[0, 0] < before - 0.5
    user.key("Del")
    assert user.points.y.tolist() == [True]


def test_a_point_can_be_typed(user):
    user.key("A")
    dialog = user.window.findChild(AddPointDialog)
    QTest.keyClicks(dialog.fields[0], "0,5")
    QTest.keyClicks(dialog.fields[1], "40")
    QTest.keyClick(dialog.fields[1], Qt.Key_Return)
    assert user.points.x.T.tolist() == [[0.5, 40]]
    assert user.session.view.data.data_range[3] > 40


def test_one_feature_mode_edits_x_and_loses_nothing(user):
    user.click(1, 3, RIGHT)
    kept = user.points.x[1, 0]
    user.choose(user.unfold().model.features, "One")
    user.drag((1, 1), (2, 0.8), (4, 0.4))
    user.click(-2, 0.5)
    user.choose(user.bench.sidebar.model.features, "Two")
    assert user.points.x[0] == pytest.approx([4, -2], abs=0.03)
    assert user.points.x[1].tolist() == [kept, 0]


def test_a_refused_edit_ends_the_drag_and_is_explained(user, monkeypatch):
    refusals = []
    monkeypatch.setattr("sys.excepthook", lambda _kind, error, _trace: refusals.append(str(error)))
    problem = passengers()
    sex = [column.name for column in problem.dataset.names.columns].index("Sex")
    begin(user, problem.changed(features=(sex,)))
    user.session.pointer.choose("erase")
    user.drag((0, 1.1), (0, -0.1), (1, -0.1), (1, 1.1))
    assert len(refusals) == 1 and "only one level" in refusals[0]
    assert len(user.session.problem.points.levels(sex)) == 2
