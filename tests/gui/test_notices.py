"""Notices cover nothing, move nothing, and go when their cause does. The window fits."""

import pytest
from PySide6.QtCore import QByteArray, QPoint, QRect
from PySide6.QtWidgets import QMessageBox, QWidget

from engine.lessons import find_lesson
from gui.layout.placement import FRAME, take_place
from gui.notices import Notice
from tests.gui.stand_ins import Dialogs

LONG = "Rows 7, 19 and 23 were left out, because a cell is empty. " * 12


def on_window(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


@pytest.mark.parametrize("text", ["Saved.", LONG])
@pytest.mark.parametrize("in_lesson", [False, True])
@pytest.mark.parametrize("presenting", [False, True])
def test_a_notice_covers_nothing_and_moves_nothing(user, text, in_lesson, presenting):
    if presenting:
        user.key("F5")
    if in_lesson:
        user.window.guide.open(find_lesson("1"), 0)
    user.settle()
    before = on_window(user.plot)
    user.window.notices.post(Notice(text, "error"))
    user.frame()
    bar, menus = user.bench.notice_bar, user.window.menuBar()
    place = on_window(bar)
    assert bar.close_button.isVisible() and user.window.rect().contains(place)
    assert on_window(user.plot) == before
    others = [
        on_window(each)
        for each in user.bench.findChildren(QWidget)
        if each.isVisible() and not (each.isAncestorOf(bar) or bar.isAncestorOf(each))
    ]
    if menus.isVisible():
        others += [menus.actionGeometry(action) for action in menus.actions()]
    assert not any(place.intersects(other) for other in others)


def test_a_long_notice_can_be_read_whole(user):
    message = user.bench.notice_bar.message
    user.window.notices.post(Notice(LONG))
    assert message.shown.endswith("…")
    user.press(message.more)
    assert user.window.findChild(QMessageBox).text() == LONG
    user.window.notices.post(Notice("Saved."))
    assert message.shown == "Saved." and not message.more.isVisible()


@pytest.mark.parametrize(
    "go_on",
    [
        lambda user: user.click(1, 1),
        lambda user: user.key("Space"),
        lambda user: user.example("Separate blobs"),
        lambda user: user.window.guide.open(find_lesson("1"), 0),
    ],
)
def test_a_refusal_goes_when_the_user_goes_on(user, tmp_path, go_on):
    user.window.files.open(tmp_path / "missing.csv")
    user.settle()
    assert user.window.notices.current.tone == "error"
    go_on(user)
    assert not user.bench.notice_bar.isVisible()


def test_a_failed_save_is_shown_until_a_save_succeeds(user, tmp_path, monkeypatch):
    dialogs = Dialogs(monkeypatch)
    dialogs.use(user, tmp_path / "gone" / "work.logitlab", "Save")
    user.click(1, 1)
    assert user.window.notices.current.tone == "error"
    dialogs.use(user, tmp_path / "work.logitlab", "Save")
    assert [notice.tone for notice in user.window.notices.stack] == ["success"]


def test_on_a_small_screen_the_window_leaves_room_for_its_frame(qtbot):
    window = QWidget()
    qtbot.addWidget(window)
    take_place(window, QByteArray())
    assert window.isMaximized()
    assert window.width() == window.screen().availableSize().width() - FRAME.width()
