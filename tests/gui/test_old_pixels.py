"""Places where the screen could keep what is no longer true."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from gui.plots.plot import Plot
from gui.widgets.basic import button, fold_button, icon_button
from tests.gui.anything.truths import pixels_on_screen, the_screen_equals_a_full_repaint
from tests.gui.tables import begin, passengers


def test_a_narrow_plot_that_grows_shows_its_new_ticks(user):
    user.click(1, 1)
    for width in (150, 400):
        user.part("cost").setFixedWidth(width)
        user.frame()
        the_screen_equals_a_full_repaint(user)


def test_a_plot_that_was_narrow_only_while_it_did_not_apply_shows_its_own_ticks(user):
    user.click(1, 1)
    plot = user.part("cost")
    for width, applies in ((400, True), (150, False), (400, True)):
        plot.applies = lambda applies=applies: applies
        plot.setFixedWidth(width)
        user.frame()
        the_screen_equals_a_full_repaint(user)


def test_the_read_out_is_painted_when_only_its_columns_move(user, monkeypatch):
    begin(user, passengers())
    readout = user.bench.readout
    with monkeypatch.context() as patch:
        patch.setattr("gui.bars.readout.percent", lambda _: "100.000000%")
        user.train(1)
    user.train(1)  # The column stays wide,
    the_screen_equals_a_full_repaint(user)
    readout.is_brief = True  # until the read-out is laid out afresh.
    readout.refresh()
    the_screen_equals_a_full_repaint(user)


def test_a_frame_paints_no_plot_until_all_are_drawn(user, monkeypatch):
    begin(user, passengers())
    happened, real = [], Plot.refresh

    class Watcher(QObject):
        def eventFilter(self, _, event):
            happened.extend(["paint"] * (event.type() == QEvent.Paint))
            return False

    user.part("cost").viewport().installEventFilter(Watcher(user.window))
    monkeypatch.setattr(Plot, "refresh", lambda plot: (real(plot), happened.append("draw")))
    user.session.set_view(log_cost=True)
    user.window.driver._paint()
    assert happened == ["draw"] * 3 + ["paint"]
    the_screen_equals_a_full_repaint(user)


def test_a_kept_picture_follows_a_pan_by_part_of_a_pixel(user, monkeypatch):
    pixels = np.full((8, 8, 4), [0, 0, 0, 255], np.uint8)
    monkeypatch.setattr(
        user.plot, "draw", lambda on: on.picture(pixels, (1, 2.93, 1, 3), still=True)
    )
    for shift in np.arange(12) / 97:
        user.session.set_view(data_range=(shift - 4, shift + 4, -4, 4))
        user.frame()
        the_screen_equals_a_full_repaint(user)


def test_dashes_run_on_where_only_part_of_a_plot_is_uncovered(user):
    begin(user, passengers())
    pixels_on_screen(user.window)
    plot, painted = user.plot.viewport(), []

    class Watcher(QObject):
        def eventFilter(self, _, event):
            if event.type() == QEvent.Paint:
                painted.append(event.rect())
            return False

    plot.installEventFilter(Watcher(user.window))
    plot.repaint(200, 100, 150, 300)
    pixels_on_screen(user.window)
    assert painted[1:] == [plot.rect()]


def test_a_kept_picture_that_overhangs_the_plot_is_painted_whole_after_a_pan(user, monkeypatch):
    pixels = np.random.default_rng(0).integers(0, 256, (40, 40, 4), np.uint8)
    where = (-7, 7, -7, 7)
    monkeypatch.setattr(user.plot, "draw", lambda on: on.picture(pixels, where, still=True))
    for x, y in np.random.default_rng(0).uniform(-1, 1, (8, 2)).tolist():
        user.session.set_view(data_range=(x - 2, x + 2, y - 2, y + 2))
        user.frame()
        the_screen_equals_a_full_repaint(user)


@pytest.mark.parametrize(
    "make",
    [lambda: icon_button("more", "?", list), lambda: fold_button("?"), lambda: button("?", list)],
    ids=["icon", "fold", "push"],
)
def test_a_button_goes_dark_when_a_menu_takes_the_pointer_from_it(user, make):
    lit, menu = make(), QMenu(user.window)
    lit.setParent(user.window)
    lit.setGeometry(300, 300, 40, 30)
    lit.show()
    dark = pixels_on_screen(user.window)[305:325, 305:335]
    QTest.mouseMove(user.window.windowHandle(), lit.geometry().center())
    assert (pixels_on_screen(user.window)[305:325, 305:335] != dark).any()
    menu.addAction("?")
    menu.popup(user.window.pos())
    QTest.mouseMove(menu.windowHandle(), menu.rect().center())
    QApplication.sendEvent(user.window.windowHandle(), QEvent(QEvent.Leave))
    menu.close()
    assert not lit.underMouse()
    assert (pixels_on_screen(user.window)[305:325, 305:335] == dark).all()
