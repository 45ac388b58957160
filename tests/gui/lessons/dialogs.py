"""The teacher's and the student's dialogs, for tests."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.documents import prompts
from gui.lessons.homework.handing_in import NameDialog
from tests.gui.stand_ins import Dialogs, let_copies_finish
from tests.gui.user import wait_until


class TeachingDialogs(Dialogs):
    def __init__(self, monkeypatch):
        super().__init__(monkeypatch)
        monkeypatch.setattr(prompts, "pick_file", lambda *_: self.path)
        monkeypatch.setattr(prompts, "pick_folder", lambda *_: self.path)


def shown(user, kind):
    """The dialog of that kind, once it has the keyboard."""
    (dialog,) = (each for each in user.window.findChildren(kind) if each.isVisible())
    dialog.activateWindow()
    wait_until(dialog.isActiveWindow)
    return dialog


def fill(field, text):
    """Without Enter, which would close the dialog."""
    assert field.isVisible()
    field.selectAll()
    QTest.keyClick(field, Qt.Key_Delete)
    QTest.keyClicks(field, text)


def sign_as(name):
    """Answers the question for the student's name, when it comes."""

    def answer():
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, NameDialog):
            fill(dialog.name, name)
            QTest.keyClick(dialog.name, Qt.Key_Return)
        else:
            QTimer.singleShot(5, answer)

    QTimer.singleShot(0, answer)


def crash(user, new_user):
    """The next start, after an end with no question and no last act."""
    let_copies_finish(user)
    user.window.shut_down()
    again = new_user()
    again.window.files.recovery_offer.offer()
    return again


def answer_notice(user, text):
    dict(user.window.notices.current.buttons)[text]()
    user.settle()
