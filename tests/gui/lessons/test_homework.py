"""Doing an assignment, handing it in, going on from the file, and marking."""

import pytest

from engine.lessons import hand_in, marking
from gui.lessons.homework.marks_dialog import Marker
from tests.engine.lessons.classroom import ASSIGNMENT, homework
from tests.gui.lessons.dialogs import TeachingDialogs, answer_notice, crash, shown, sign_as
from tests.gui.stand_ins import Gate, let_copies_finish
from tests.gui.user import wait_until


@pytest.fixture
def dialogs(monkeypatch):
    return TeachingDialogs(monkeypatch)


@pytest.fixture
def student(user, dialogs, tmp_path):
    """Who has answered the first question, at the second try."""
    dialogs.use(user, ASSIGNMENT, "Open…")
    dialogs.path = tmp_path / "mine.handin"
    for answer in ("1", "1/2"):
        user.type(user.window.guide.panel.task.answer, answer)
    return user


def answers_in(path):
    return hand_in.read_hand_in(path).attempts[0].answers


def test_an_assignment_has_no_show_me(student):
    student.key("PgDown", "D")
    guide = student.window.guide
    assert guide.panel.task.show_me.isHidden() and guide.attempt.is_untouched


def test_a_student_hands_in_and_later_goes_on(student, new_user, dialogs, tmp_path):
    assert student.window.isWindowModified()
    sign_as("Student 1")
    student.press(student.window.guide.panel.hand_in)
    student.settle()
    assert dialogs.proposed.name == "Student 1 - Homework 1.handin"
    assert not student.window.isWindowModified() and student.window.close()

    again = new_user("zh")
    again.window.files.open(dialogs.path)
    again.settle()
    guide = again.window.guide
    assert guide.attempt.index == 1 and again.window.windowTitle().startswith("mine.handin")
    again.press(guide.panel.task.choices.buttons[1])
    again.key("PgDown")
    again.press(guide.panel.task.choices.buttons[0])
    again.type(again.bench.sidebar.rate.field, "2")
    again.train(20)
    again.key("Ctrl+S")
    again.settle()
    let_copies_finish(again)
    (row,) = marking.mark_folder(guide.attempt.lesson, tmp_path)
    assert (row.name, row.solved, row.solved_at_once, dialogs.asked) == ("Student 1", 3, 2, [])


def test_quitting_asks_about_unsaved_answers(student, dialogs):
    assert not student.window.close()
    dialogs.changes = "save"
    sign_as("Student 1")
    assert student.window.close() and answers_in(dialogs.path) == ("1", "1/2")


def test_opening_something_else_keeps_the_answers_and_says_so(student):
    student.menu("File", "New")
    student.settle()
    assert "not saved yet" in student.window.notices.current.text
    answer_notice(student, "Go back")
    assert student.window.guide.outcomes(student.window.guide.attempt.lesson) == {0: "solved"}


def test_another_hand_in_does_not_replace_unsaved_answers_unasked(student, dialogs, tmp_path):
    (tmp_path / "other.handin").write_bytes(homework("Student 2", ["7"]))
    dialogs.use(student, tmp_path / "other.handin", "Open…")
    assert dialogs.asked == ["changes"] and student.window.guide.attempt.typed == "1/2"


def test_answers_outlast_a_crash(student, new_user, dialogs):
    again = crash(student, new_user)
    answer_notice(again, "Restore")
    sign_as("Student 1")
    again.key("Ctrl+S")
    again.settle()
    assert answers_in(dialogs.path) == ("1", "1/2")


def test_answers_outlast_logging_out(student, user_folder):
    student.window.keep_now()
    (copy,) = user_folder.glob("unsaved/*.handin")
    assert answers_in(copy) == ("1", "1/2")


def start_marking(user, dialogs, folder):
    user.menu("Lessons", "Mark hand-ins…")
    marker = shown(user, Marker)
    dialogs.path = ASSIGNMENT
    user.press(marker.choose_lesson)
    dialogs.path = folder
    user.press(marker.choose_folder)
    return marker


def test_marking_from_the_menu(user, dialogs, tmp_path):
    (tmp_path / "a.handin").write_bytes(homework("<b>Student 1", ["7"], [1], None))
    (tmp_path / "b.handin").write_bytes(b"{")
    marker = start_marking(user, dialogs, tmp_path)
    user.settle()
    first, second = ([marker.table.item(row, n).text() for n in range(6)] for row in (0, 1))
    assert first == ["<b>Student 1", "1 / 3", "1", "✕ ✓ –", "a.handin", ""]
    assert "damaged" in second[5] and "&lt;b&gt;" in marker.table.item(0, 0).toolTip()
    dialogs.path = tmp_path / "marks.csv"
    user.press(marker.save)
    user.settle()
    assert "<b>Student 1,a.handin,1,3,1," in dialogs.path.read_text("utf-8")


def test_a_students_copy_of_the_lesson_is_not_the_key(user, dialogs, tmp_path):
    (tmp_path / "a.handin").write_bytes(homework("Student 1"))
    dialogs.use(user, tmp_path / "a.handin", "Open…")
    user.menu("Lessons", "Mark hand-ins…")
    marker, dialogs.path = shown(user, Marker), tmp_path
    user.press(marker.choose_folder)
    user.settle()
    assert not marker.table.rowCount() and "Choose your lesson file" in marker.status.text()


def test_slow_marking_shows_progress_and_stops(user, dialogs, tmp_path, monkeypatch):
    gate = Gate()
    monkeypatch.setattr(marking, "mark_folder", lambda *given: gate.hold(given[-1]))
    marker = start_marking(user, dialogs, tmp_path)
    wait_until(lambda: marker.bar.isVisible() and marker.bar.value() == 50)
    user.press(marker.stop)
    assert marker.status.text() == "Stopped." and not user.window.files.tasks.running
    assert marker.bar.isHidden() and not marker.save.isEnabled()
