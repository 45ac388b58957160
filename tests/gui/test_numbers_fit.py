"""No number is cut short, in any widget. Widgets are found by their kind, so new ones count too."""

import re

import numpy as np
import pytest
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QAbstractButton,
    QLabel,
    QLineEdit,
    QScrollArea,
    QStyle,
    QStyleOptionFrame,
    QWidget,
)

from gui.layout.catalogue import panel_kinds
from gui.widgets.basic import ShortLabel
from tests.gui.tables import begin, clusters, correlated, passengers, table_of

STEPS = np.arange(14.0)
LABELS = STEPS % 3 == 0


def with_weights(problem, *values):
    return problem, problem.model(np.resize(values, problem.parameter_count).astype(float))


def awkward_scenes():
    small = table_of([-0.19931 - STEPS / 7e3, -0.022103 * STEPS], LABELS, threshold=0.123456789)
    yield with_weights(small.changed(lam=1.23456e-7, seed=2**31 - 1), -1234.5, -0.000164389)
    dates = table_of([20240301 + STEPS], LABELS, optimizer="adam", batch=5, holdout=0.2)
    yield with_weights(dates, -0.37992076543, 7689713.123456)
    huge = table_of([-1e22 * STEPS, 1e-120 * STEPS], LABELS, degree=2, standardize=False)
    yield with_weights(huge, -1.2345678e-100, -8.7654321e99)
    yield with_weights(passengers(interactions=((0, 1),), lam=1e12), -123456.789)
    yield with_weights(correlated(20, optimizer="newton"), -88.8888)
    names = ("Chinstrap penguin", "Adelie", "Gentoo", "Emperor penguin")
    yield with_weights(clusters(4, classes=names, holdout=0.2), -1234.5, 0.000164389, 7.5, 2)
    yield with_weights(clusters(12, multiclass="one-vs-rest", lam=1), -88.8888, 3e7, 0.5, 1, 9)


@pytest.fixture
def cut_in_painting(monkeypatch):
    """Collects the numbers that are painted by hand past the edge of their place."""
    cut, draw = [], QPainter.drawText

    def watched(painter, *arguments):
        area, text = arguments[0], arguments[-1]
        widget = painter.device()
        if isinstance(area, QRect | QRectF) and len(arguments) == 3 and re.search(r"\d", str(text)):
            needed = painter.boundingRect(QRectF(area), arguments[1], text)
            room = QRectF(area)
            if isinstance(widget, QWidget) and painter.transform().isIdentity():
                room.setLeft(max(room.left(), 0))
                room.setRight(min(room.right(), widget.width()))
            if not room.adjusted(-1, -3, 1, 3).contains(needed):
                cut.append(f"{type(widget).__name__} painted {text}")
        return draw(painter, *arguments)

    monkeypatch.setattr(QPainter, "drawText", watched)
    return cut


def fits(widget):
    if isinstance(widget, QLineEdit):
        option = QStyleOptionFrame()
        widget.initStyleOption(option)
        room = widget.style().subElementRect(QStyle.SE_LineEditContents, option, widget).width()
        return widget.fontMetrics().horizontalAdvance(widget.text()) + 4 <= room
    if isinstance(widget, QLabel) and widget.wordWrap():
        return widget.heightForWidth(widget.width()) <= widget.height()
    return widget.sizeHint().width() <= widget.width()


def is_inside_its_parents(widget):
    """From side to side. Scrolling up and down cuts no number."""
    parent = widget.parentWidget()
    while parent and not widget.isWindow():
        left = widget.mapTo(parent, widget.rect().topLeft()).x()
        area = parent.parentWidget()
        if isinstance(area, QScrollArea) and area.horizontalScrollBar().isVisible():
            return True
        if left < 0 or left + widget.width() > parent.width():
            return False
        parent = None if parent.isWindow() else area
    return True


def cut_in_widgets(window):
    return [
        f"{type(widget).__name__} {widget.accessibleName()}: {widget.text()}"
        for kind in (QLineEdit, QLabel, QAbstractButton)
        for widget in window.findChildren(kind)
        if widget.isVisible() and re.search(r"\d", widget.text())
        if not isinstance(widget, ShortLabel)  # Those hold names.
        if not (fits(widget) and is_inside_its_parents(widget))
    ]


@pytest.mark.parametrize(("language", "presenting"), [("en", False), ("en", True), ("zh", False)])
def test_every_number_fits(new_user, cut_in_painting, language, presenting):
    user, cut = new_user(language), []
    if presenting:
        user.window.appearance.toggle_presenting()
    user.settle()
    user.window.setWindowState(Qt.WindowNoState)
    user.window.resize(1366, 768)
    user.unfold()
    for problem, model in awkward_scenes():
        begin(user, problem, model, stop_at=10**15, speed=99_000)
        for name, kind in panel_kinds().items():
            if kind.is_tab:
                user.session.set_view(panel=name)
                user.settle()
                user.frame()
                cut_in_painting.clear()
                user.window.grab()
                cut += cut_in_painting + cut_in_widgets(user.window)
    assert not sorted(set(cut))


def test_the_check_sees_a_clipped_number(user, cut_in_painting):
    field = user.unfold().optimizer.stop_at
    user.type(field, "999999999999999")
    user.frame()
    assert not cut_in_widgets(user.window)
    field.setFixedWidth(60)
    user.bench.readout.lines = ["1" * 400]
    user.bench.readout.grab()
    assert len(cut_in_widgets(user.window)) == len(set(cut_in_painting)) == 1


def test_a_long_number_still_fits_in_a_new_parent(user):
    """A lesson moves the whole workbench."""
    field = user.unfold().rate.field
    field.show_text("−16.781388457830435")
    field.setParent(user.bench)
    assert fits(field)
