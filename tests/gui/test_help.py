import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QScrollArea

from engine.lessons import find_lesson
from gui.help.keys import groups
from gui.help.sheet import class_topics, judging_topics, topics
from gui.widgets.formulas import typeset


def open_pages(user):
    return [each for each in user.window.findChildren(QDialog) if each.isVisible()]


@pytest.mark.parametrize("title", ["Formula sheet", "Mouse and keys", "About Logit Lab"])
def test_a_page_opens_once_beside_the_work_and_fits_a_laptop(user, title):
    user.menu("Help", title)
    user.menu("Help", title)
    (page,) = open_pages(user)
    assert page.windowTitle() == title and not page.isModal()
    page.resize(1340, 700)
    user.frame()
    scroll = page.findChild(QScrollArea)
    assert scroll.verticalScrollBar().maximum() == scroll.horizontalScrollBar().maximum() == 0
    QTest.keyClick(page, Qt.Key_Escape)
    assert not open_pages(user)


def test_every_formula_of_the_sheet_is_typeset(user):
    columns = [*topics(), *class_topics(), judging_topics()]
    formulas = [tex for column in columns for _, block, _ in column for tex in block]
    assert [tex for tex in formulas if not typeset(tex, "#000000")] == []


def test_every_shortcut_is_listed(user):
    user.key("Ctrl+7")  # The Code tab's keys come with it.
    user.window.guide.open(find_lesson("1"))
    gestures = [gesture for column in groups() for _, rows in column for gesture, _ in rows]
    listed = {key for gesture in gestures for key in gesture.split(" / ")}
    last_tab = next(int(gesture[-1]) for gesture in gestures if "+1 … " in gesture)
    listed |= set("0123456789") if "0 … 9" in gestures else set()
    listed |= {"Left", "Right", *(f"Ctrl+{n + 1}" for n in range(last_tab))}
    for action in user.window.findChildren(QAction):
        keys = {each.toString(QKeySequence.NativeText) for each in action.shortcuts()}
        assert not keys or keys & listed, action.text()


def test_a_page_does_not_outlive_its_theme(user):
    user.menu("Help", "Formula sheet")
    user.window.appearance.set_theme("dark")
    user.settle()
    assert not open_pages(user)
