import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QLineEdit,
    QScrollBar,
    QTabBar,
    QWidget,
)

from gui.look import theme
from gui.plots.plot import Plot

CONTROLS = (QAbstractButton, QAbstractSlider, QComboBox, QLineEdit, QTabBar, Plot)


def contrast(one, other):
    def luminance(name):
        channels = QColor(name).getRgbF()[:3]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def visible_controls(user):
    widgets = user.bench.findChildren(QWidget)
    found = (w for w in widgets if isinstance(w, CONTROLS) and not isinstance(w, QScrollBar))
    return [widget for widget in found if widget.isVisible()]


@pytest.mark.parametrize("look", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_text_meets_wcag_aa(look):
    inks = (look.text, look.muted, look.link, look.success, look.warning, look.error)
    pairs = [(ink, paper) for ink in inks for paper in (look.card, look.window)]
    pairs += [(ink, paper) for ink in inks[:2] for paper in (look.hover, look.chosen)]
    pairs += [(look.success, look.success_fill), (look.warning, look.warning_fill)]
    pairs += [(look.text, look.warning_fill), ("#ffffff", look.accent)]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []
    assert min(contrast(mark, look.card) for mark in (*look.classes, *look.pins)) >= 3


@pytest.mark.parametrize("panel", "12345")
def test_every_control_has_a_name_and_every_input_takes_the_focus(user, panel):
    user.example("Rings")
    user.unfold()
    user.key(f"Ctrl+{panel}")
    controls = visible_controls(user)
    assert len(controls) > 30
    assert [each for each in controls if not each.accessibleName()] == []
    inputs = (each for each in controls if not isinstance(each, Plot))
    assert [each for each in inputs if not each.focusPolicy() & Qt.TabFocus] == []


def test_a_control_reached_with_tab_keeps_space_and_the_arrows(user):
    rate = user.bench.sidebar.rate
    rate.standardize.setFocus(Qt.TabFocusReason)
    user.key("Space")
    assert user.session.problem.settings.standardize and not user.session.playing
    rate.slider.setFocus(Qt.TabFocusReason)
    user.key("Right")
    assert user.session.problem.settings.alpha == 0.14


def test_space_still_plays_after_a_click_or_typing(user):
    user.press(user.bench.sidebar.rate.standardize)
    user.key("Space")
    assert user.session.playing
    user.bench.sidebar.rate.field.setFocus()
    user.key("Space")
    assert not user.session.playing and QApplication.focusWidget() is user.plot


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("presenting", [False, True])
def test_everything_fits_a_small_projector(new_user, language, presenting):
    user = new_user(language)
    if presenting:
        user.key("F5")
    user.session.change(degree=6, holdout=0.2)
    user.unfold()
    user.key("4")
    needed = user.window.minimumSizeHint()
    assert needed.width() <= 1024 and needed.height() <= 768


def test_a_new_theme_keeps_the_work_and_training_goes_on(user):
    user.example("Overlapping blobs")
    user.train(25)
    user.menu("View", "Theme", "Dark")
    user.settle()
    assert user.plot.grab().toImage().pixelColor(2, 2) == QColor(theme.DARK.card)
    user.train(25)
    assert user.session.step == 50


def test_presenter_mode_is_full_screen_and_large_until_escape(user):
    usual = user.bench.status.state.font().pixelSize()
    user.key("F5")
    user.settle()
    assert user.window.isFullScreen()
    assert user.bench.status.state.font().pixelSize() > 1.25 * usual
    user.key("Esc")
    user.settle()
    assert not user.window.isFullScreen()


def test_preferences_are_remembered_and_can_be_reset(new_user):
    first = new_user()
    first.menu("View", "Theme", "Dark")
    first.settle()
    first.press(first.bench.sidebar.folds["model"][0])
    first.window.close()
    second = new_user()
    assert (theme.current().card, second.bench.sidebar.unfolded) == (theme.DARK.card, ["model"])
    second.menu("View", "Reset layout and preferences")
    second.settle()
    assert (theme.current().card, second.bench.sidebar.unfolded) == (theme.LIGHT.card, [])


def test_tab_visits_every_input(user):
    user.example("Rings")
    user.train(5)
    user.unfold()
    visited = set()
    for _ in range(80):
        QTest.keyClick(QApplication.focusWidget(), Qt.Key_Tab)
        visited.add(QApplication.focusWidget())
    inputs = {each for each in visible_controls(user) if each.focusPolicy() & Qt.TabFocus}
    assert {each.accessibleName() for each in inputs - visited if each.isEnabled()} == set()


def test_a_narrow_window_leaves_the_data_room_and_scrolls_its_tabs(user):
    user.example("Palmer penguins")
    user.session.set_view(panel="weights")
    user.window.resize(900, 700)
    user.settle()
    card = user.bench.tabbed_card
    assert user.bench.data_card.width() >= 250 and card.tabs.usesScrollButtons()
    assert all(
        each.width() >= each.fontMetrics().horizontalAdvance(each.text())
        for each in card.pages["weights"].switch.buttons.values()
        if each.isVisible()
    )
