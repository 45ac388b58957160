"""Doing an assignment, handing it in, going on from the file, and marking."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from engine.lessons.homework import hand_in, marking
from engine.lessons.judging.sitting import Sitting
from engine.runs.training import train
from gui.lessons.editor.dialog import LessonEditor
from gui.lessons.homework.marks_dialog import Marker
from tests.engine.lessons.classroom import ASSIGNMENT, assignment, homework
from tests.gui.lessons.dialogs import TeachingDialogs, answer_notice, crash, fill, shown, sign_as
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


def hand_in_as(user, name, dialogs, path):
    dialogs.path = path
    sign_as(name)
    user.menu("Lessons", "Hand in…")
    user.settle()
    user.activate()


def test_the_window_lives_while_a_long_run_is_judged(student, dialogs, monkeypatch):
    monkeypatch.setattr("gui.lessons.player.tutor.SECONDS_ON_LEAVING", 0)
    monkeypatch.setattr("engine.lessons.judging.attempt.SECONDS_BETWEEN_REPORTS", 0)
    guide, session = student.window.guide, student.session
    lesson = assignment(", step.max = 20", "")
    guide.take_up(Sitting(lesson), 2)
    guide.choose(0)
    session.load(replace(session.workspace, run=train(session.run, 500)))
    guide.hand_in()
    (checking,) = (each for each in student.window.files.tasks.running)
    assert guide.attempt.outcome == "open"
    sign_as("Student 1")
    wait_until(lambda: not checking.is_live)
    student.settle()
    assert guide.attempt.outcome == "solved" and dialogs.path.exists()


def test_work_that_is_handed_in_while_it_trains_is_not_offered_again(student, new_user, dialogs):
    student.window.guide.go_to(2)
    student.window.guide.choose(0)
    student.session.set_view(speed=100)
    student.session.play()
    wait_until(lambda: student.session.step)
    hand_in_as(student, "Student 1", dialogs, dialogs.path)
    QTest.qWait(60)
    assert crash(student, new_user).window.notices.current is None


def test_a_second_student_never_gets_the_first_ones_file(student, dialogs, tmp_path):
    first, second = tmp_path / "first.handin", tmp_path / "second.handin"
    hand_in_as(student, "Student 1", dialogs, first)
    before = first.read_bytes()
    hand_in_as(student, "Student 2", dialogs, None)
    dialogs.use(student, None, "Save")
    hand_in_as(student, "Student 2", dialogs, second)
    assert dialogs.proposed.name == "Student 2 - Homework 1.handin"
    assert first.read_bytes() == before and hand_in.read_hand_in(second).name == "Student 2"


@pytest.mark.parametrize("after_new", [True, False])
def test_the_lesson_file_does_not_lead_back_into_a_hand_in(student, dialogs, after_new):
    hand_in_as(student, "Student 1", dialogs, dialogs.path)
    if after_new:
        dialogs.use(student, None, "New")
    dialogs.use(student, ASSIGNMENT, "Open…")
    attempt = student.window.guide.attempt
    assert attempt.index == 0 and attempt.is_untouched and not dialogs.asked
    assert student.window.windowTitle().startswith("Homework 1")


def test_a_restored_hand_in_knows_its_file(student, new_user, dialogs):
    hand_in_as(student, "Student 1", dialogs, path := dialogs.path)
    student.key("PgDown")
    student.press(student.window.guide.panel.task.choices.buttons[0])
    again = crash(student, new_user)
    answer_notice(again, "Restore")
    dialogs.use(again, None, "Save")
    assert hand_in.read_hand_in(path).attempts[1].choices == (0,) and not dialogs.asked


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


def test_marking_uses_the_answer_that_was_saved_last(user, dialogs, tmp_path):
    path, folder = tmp_path / "lesson.toml", tmp_path / "in"
    path.write_text(ASSIGNMENT.read_text("utf-8").replace("value = 0.5", "value = 0.25"), "utf-8")
    folder.mkdir()
    for name, answer in (("A", "0.5"), ("B", "0.25")):
        (folder / f"{name}.handin").write_bytes(homework(name, [answer], [], None))
    dialogs.use(user, path, "Open…")
    editor = user.window.teaching.edit()
    user.press(shown(user, LessonEditor).open_file)
    user.settle()
    fill(editor.form.question.value, "0.5")
    user.press(editor.leave)
    user.menu("Lessons", "Mark hand-ins…")
    marker, dialogs.path = shown(user, Marker), folder

    def solved():
        user.settle()
        return [marker.table.item(row, 1).text() for row in (0, 1)]

    user.press(marker.choose_folder)
    assert solved() == ["0 / 3", "1 / 3"] and "until you save" in marker.status.text()
    user.window.files.saver.save(user.window.teaching.author.draft)
    assert solved() == ["1 / 3", "0 / 3"]


def test_a_row_opens_that_students_work_and_changes_nothing(user, dialogs, tmp_path):
    (folder := tmp_path / "in").mkdir()
    # In this copy the goal is never met, so the file keeps no cost curve.
    before = homework("Student 1", ["7"], lesson=assignment("cost.max = 0.", "cost.max = 0.00"))
    (path := folder / "a.handin").write_bytes(before)
    user.click(1, 1)
    marker = start_marking(user, dialogs, folder)
    user.settle()
    marker.table.setCurrentCell(0, 0)
    QTest.keyClick(marker.table, Qt.Key_Return)
    user.settle()
    user.activate()
    guide = user.window.guide
    assert marker.isHidden() and "Student 1" in user.window.notices.current.text
    assert guide.attempt.typed == "7" and guide.panel.hand_in.isHidden()
    user.type(guide.panel.task.answer, "0.5")
    guide.go_to(2)
    assert user.session.problem.settings.alpha == 2 and user.session.step > 0
    assert user.session.run.trace.steps[[0, -1]].tolist() == [0, user.session.step]
    dialogs.use(user, None, "Save")
    assert dialogs.proposed.suffix == ".logitlab"
    answer_notice(user, "Back to the marks")
    assert marker.isVisible() and marker.table.item(0, 1).text() == "2 / 3"
    user.press(marker.review)
    user.settle()
    assert guide.attempt.typed == "7"
    guide.leave()
    assert len(user.points) == 1 and path.read_bytes() == before
    assert user.window.close() and not dialogs.asked


def test_slow_marking_shows_progress_and_stops(user, dialogs, tmp_path, monkeypatch):
    gate = Gate()
    monkeypatch.setattr(marking, "mark_folder", lambda *given: gate.hold(given[-1]))
    marker = start_marking(user, dialogs, tmp_path)
    wait_until(lambda: marker.bar.isVisible() and marker.bar.value() == 50)
    user.press(marker.stop)
    assert marker.status.text() == "Stopped." and not user.window.files.tasks.running
    assert marker.bar.isHidden() and not marker.save.isEnabled()
