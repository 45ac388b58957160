"""Directing a room's attention, and presenter mode on a 1366 × 768 projector."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest

from engine.lessons import find_lesson
from engine.lessons.format.reader import parse_lesson
from gui.look import theme
from tests.gui.seeing import pixels_of
from tests.gui.tables import begin, correlated, passengers, table_of
from tests.gui.user import LEFT, wait_until

LECTURE = """title = "A"
[[step]]
title = "B"
text = ""
data = "overlap"
controls = ["play", "cost", "alpha"]
view.panel = "points"
"""


def double_click(user, widget, place=None):
    """Through the window, so that Qt itself makes the second press a double-click."""
    place = widget.mapTo(user.window, place or widget.rect().center())
    QTest.mouseDClick(user.window.windowHandle(), LEFT, Qt.NoModifier, place)
    user.settle()


def cards_on_show(user):
    return [card for card in user.bench.cards if card.isVisible()]


def present(user):
    user.key("F5")
    wait_until(lambda: user.bench.rate is not None)
    user.window.showNormal()
    user.window.resize(1366, 768)
    user.activate()
    user.settle()


@pytest.mark.parametrize("is_presenting", [False, True])
def test_a_marked_mistake_keeps_its_red_ring(user, is_presenting):
    if is_presenting:
        present(user)
    begin(user, table_of([[0, -2, 2, 0, 0], [0, 0, 0, -2, 2]], [0, 1, 1, 1, 1]))
    user.key("Right")
    user.settle()
    red = theme.current().error
    unmarked = len(pixels_of(user.plot, red))
    user.session.set_view(marked=(0, 0))
    user.frame()
    assert len(pixels_of(user.plot, red)) == unmarked > 0


def test_a_presenter_can_switch_to_one_against_the_rest_without_the_settings(user):
    present(user)
    assert not user.bench.classes.isVisible()
    user.example("Three blobs")
    switch = user.bench.classes.multiclass
    assert switch.isVisible() and not user.bench.sidebar.isVisible()
    QTest.keyClick(switch, Qt.Key_Down)
    assert user.session.problem.settings.multiclass == "one-vs-rest"
    for panel in ("points", "landscape"):  # The sums take the cost's place, and give it back.
        user.session.set_view(panel=panel)
        user.frame()
        assert switch.isVisible() and user.bench.cost_card.isVisible() == (panel != "points")


@pytest.mark.parametrize("panel", ["cost", "landscape", "surface", "loss", "points", "metrics"])
def test_a_double_click_fills_the_window_and_changes_nothing_else(user, panel):
    user.example("Overlapping blobs")
    user.session.set_view(panel="landscape" if panel == "cost" else panel)
    user.train(20)
    run, part = user.session.run, user.part(panel)
    double_click(user, part)
    (card,) = cards_on_show(user)
    assert card.isAncestorOf(part) and card.width() > 1300 and user.bench.sidebar.isHidden()
    assert user.session.step == 20 and user.session.run.head is run.head
    user.key("Right")
    user.settle()
    user.key("Esc")
    assert len(cards_on_show(user)) == 3 and user.session.step == 21 and user.plot.hasFocus()


def test_on_the_data_two_clicks_are_two_points_and_the_title_fills_the_window(user):
    double_click(user, user.plot)
    assert len(user.points) and len(cards_on_show(user)) == 3
    double_click(user, user.bench.data_card.title)
    assert cards_on_show(user) == [user.bench.data_card]
    user.press(user.bench.data_card.shrink)
    assert len(cards_on_show(user)) == 3


def test_the_key_fills_the_window_with_the_panel_under_the_pointer(user):
    card = user.bench.cost_card
    QCursor.setPos(card.mapToGlobal(card.rect().center()))
    user.key("M")
    assert cards_on_show(user) == [card]
    user.key("M")
    assert len(cards_on_show(user)) == 3


def test_the_text_hides_even_from_an_answer_field_and_the_clicker_still_works(user):
    guide = user.window.guide
    guide.open(find_lesson("3"), 0)
    user.settle()
    width = user.plot.width()
    assert guide.panel.task.answer.hasFocus()
    user.key("T", "PgDown", "PgUp")
    user.settle()
    assert not guide.panel.isVisible() and user.plot.width() > width and guide.attempt.index == 0
    user.key("T")
    assert guide.panel.isVisible() and guide.attempt.typed == ""


def test_the_spotlight_follows_the_pointer_and_lets_clicks_through(user):
    spotlight, here, far = user.window.presenting.spotlight, QPoint(300, 300), QPoint(300, 550)
    before = user.window.grab().toImage()
    user.key("O")
    QCursor.setPos(user.window.mapToGlobal(here))
    wait_until(lambda: spotlight.centre == here)
    lit = user.window.grab().toImage()
    assert lit.pixelColor(here) == before.pixelColor(here)
    assert lit.pixelColor(far).lightness() < 0.6 * before.pixelColor(far).lightness()
    QTest.mouseClick(user.window.windowHandle(), LEFT, Qt.NoModifier, here)
    user.key("Esc")
    assert len(user.points) == 1 and spotlight.isHidden()


@pytest.mark.parametrize("number", [1, 11, 12])
def test_page_up_undoes_page_down_past_the_end_of_a_lesson(user, number):
    guide, lesson = user.window.guide, find_lesson(str(number))
    guide.open(lesson, len(lesson.steps) - 1)
    attempt = guide.attempt
    user.key("PgDown")
    assert guide.attempt is None or guide.attempt.lesson is not lesson
    user.key("PgUp")
    assert guide.attempt is attempt


@pytest.mark.parametrize("in_lesson", [False, True])
def test_on_a_projector_weights_leaves_the_data_a_real_picture(user, in_lesson):
    user.example("Palmer penguins")
    if in_lesson:
        user.window.guide.open(parse_lesson(LECTURE.encode()))
    user.session.set_view(panel="weights")
    present(user)
    assert user.plot.viewport_map.rect.width() > 330 and user.plot.viewport_map.rect.height() > 330


@pytest.mark.parametrize("in_lesson", [False, True])
def test_on_a_projector_points_has_all_its_columns_and_large_sums(user, in_lesson):
    user.example("Overlapping blobs")
    user.key("Ctrl+4")
    if in_lesson:
        user.window.guide.open(parse_lesson(LECTURE.encode()))
    present(user)
    user.train(20)
    if in_lesson:
        assert user.part("cost").height() > 220
    else:
        assert user.part("points").links._font.pixelSize() >= 20
    assert user.part("points").table.horizontalScrollBar().maximum() == 0


@pytest.mark.parametrize("panel", ["landscape", "points", None])
def test_on_a_projector_a_races_legend_is_whole_and_clear_of_the_curves(user, panel):
    user.example("Overlapping blobs")
    user.session.set_view(panel=panel, speed="max", stop_at=200)
    present(user)
    user.bench.race.menu().actions()[0].trigger()
    user.settle()
    assert user.bench.race.isVisible()
    plot = user.part("cost")
    assert len(plot.legend.entries) == 5
    assert not plot.legend.geometry().intersects(plot.viewport_map.rect)
    assert not any("…" in label.text for _, label in plot.legend.items)


@pytest.mark.parametrize("axes", ["", 'axes = ["score", "grade"]'])
def test_unequal_units_each_get_their_own_scale(user, axes):
    data = f"[data.d]\n{axes}\nclass0 = [[380, 2.6], [520, 3.4]]\nclass1 = [[800, 4], [640, 3.1]]"
    user.window.guide.open(parse_lesson((LECTURE.replace("overlap", "d") + data).encode()))
    user.settle()
    left, right, bottom, top = user.plot.viewport_map.range
    assert 300 < left < 380 and 800 < right < 900 and 2 < bottom < 2.6 and 4 < top < 4.6


def test_a_rehearsed_lecture_opens_at_its_first_scene(user):
    lecture = parse_lesson((LECTURE + LECTURE.partition("\n")[2]).encode())
    user.window.guide.open(lecture)
    user.settle()
    user.window.guide.leave()
    user.window.guide.open(lecture)
    assert user.window.guide.attempt.index == 0


def test_the_probes_sum_is_whole_where_it_can_be_and_never_hides_b(user):
    present(user)
    table = user.bench.data_card.pages["data"].below.sum
    begin(user, passengers(categories=(2,)), probe=True, panel="weights")
    user.train()
    assert list(table.places()) == list(range(6))
    begin(user, correlated(12), probe=True, panel="weights")
    bar, seen = table.horizontalScrollBar(), set()
    for first in range(bar.maximum() + 1):
        bar.setValue(first)
        assert table.columns[max(table.places())].term == "b" and len(table.places()) < 13
        seen |= set(table.places())
    assert seen == set(range(13))
