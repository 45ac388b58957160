"""The same actions get the same marks, at any speed, in the window and from `mark`."""

import csv
import io
import random
import sys

import pytest

import main
from gui.lessons.editor.dialog import LessonEditor
from tests.engine.lessons.classroom import ASSIGNMENT
from tests.engine.lessons.judging.test_fairness import lesson_with
from tests.gui.lessons.dialogs import TeachingDialogs, fill, shown, sign_as
from tests.gui.lessons.test_player import begin

# The accuracy is there for only a few steps, and the bound on the cost takes a good rate.
GOALS = ["accuracy.min = 0.92, step.min = 8", "cost.max = 0.23"]


@pytest.fixture
def dialogs(monkeypatch):
    return TeachingDialogs(monkeypatch)


@pytest.fixture
def mark(monkeypatch, capsys, tmp_path):
    (tmp_path / "class").mkdir()

    def rows(lesson):
        monkeypatch.setattr(sys, "argv", ["logitlab", "mark", str(lesson), str(tmp_path / "class")])
        assert main.main() == 0
        return list(csv.DictReader(io.StringIO(capsys.readouterr().out)))

    return rows


def hand_in(user, dialogs, path):
    dialogs.path = path
    sign_as("Student 1")
    user.menu("Lessons", "Hand in…")
    user.settle()
    user.activate()


def play(user, steps, speed):
    user.session.set_view(speed=speed, stop_at=user.session.step + steps)
    user.session.play()
    user.settle()


@pytest.mark.parametrize("seed", range(4))
def test_speed_undo_and_reopening_change_no_mark(user, dialogs, mark, tmp_path, seed):
    chance, key = random.Random(seed), tmp_path / "key.toml"
    key.write_bytes(lesson_with(GOALS[seed % 2], "overlap", "alpha = 0.1").source)
    tries = [
        [(chance.choice([0.002, 0.02, 0.1, 1]), chance.randint(5, 50)) for _ in range(2)]
        for _ in range(3)
    ]
    session, guide, told = user.session, user.window.guide, []
    for speed, has_detours in (("max", False), (700, True)):
        path = tmp_path / "class" / f"{speed}.handin"
        dialogs.use(user, key, "Open…")
        for runs in tries:
            user.key("R")
            for alpha, steps in runs:
                user.type(user.bench.sidebar.rate.field, str(alpha))
                play(user, steps, speed)
                if has_detours:
                    detour = chance.choice([session.reset, lambda: session.change(features=(0,))])
                    detour()
                    user.menu("Edit", "Undo")
            if has_detours:
                hand_in(user, dialogs, path)
                dialogs.use(user, path, "Open…")
        hand_in(user, dialogs, path)
        log = guide.attempt.log
        told.append((str(int(log.outcome == "solved")), str(log.tries)))
    rows = mark(key)
    assert [(row["solved"], row["1: tries"]) for row in rows] == told == [told[0]] * 2
    assert rows[0]["1: answer"] == rows[1]["1: answer"]


def test_a_built_in_lesson_can_be_done_over_two_days(new_user, dialogs, mark, tmp_path):
    first = new_user()
    guide = begin(first, 5)
    for answer in ("1", "3"):
        first.type(guide.panel.task.answer, answer)
    begin(first, 5, 6).choose(0)
    first.key("Right")
    first.settle()
    first.window.shut_down()

    user = new_user()
    guide = begin(user, 5, 1)
    assert guide.panel.task.heading.text() == "Your turn" and not guide.panel.task.answer.text()
    user.key("PgDown")
    fill(guide.panel.task.answer, "1/4")
    hand_in(user, dialogs, tmp_path / "class" / "mine.handin")
    (row,) = mark(5)
    assert (row["solved"], row["at first try"]) == ("3", "2")
    assert list(guide.outcomes(guide.attempt.lesson).values()) == ["solved"] * 3


@pytest.fixture
def editor(user, dialogs, tmp_path):
    dialogs.path = tmp_path / "own.toml"
    dialogs.path.write_bytes(ASSIGNMENT.read_bytes())
    user.key("Ctrl+Shift+L")
    editor = shown(user, LessonEditor)
    user.press(editor.open_file)
    user.settle()
    return editor


@pytest.mark.parametrize("typed", ["±0.05", "+/- 0.05", "5%"])
def test_a_margin_is_saved_as_meant_or_refused(user, editor, dialogs, typed):
    fill(editor.form.question.within, "a bit")
    user.press(editor.save)
    assert "“give or take” must be a number" in editor.status.text()
    editor.form.question.within.clear()
    editor.form.question.within.insert(typed)
    user.press(editor.save)
    user.settle()
    assert "within = 0.05\n" in dialogs.path.read_text("utf-8")


def test_a_copy_for_students_from_the_editor_to_the_marks(user, editor, dialogs, mark, tmp_path):
    own = dialogs.path
    user.press(editor.save_copy)
    assert "your own file" in editor.status.text() and own.read_bytes() == ASSIGNMENT.read_bytes()
    dialogs.path = tmp_path / "copy.toml"
    user.press(editor.save_copy)
    user.settle()
    user.press(editor.leave)
    user.activate()
    dialogs.use(user, dialogs.path, "Open…")
    task = user.window.guide.panel.task
    user.type(task.answer, "1/2")
    assert task.heading.text() == "Your turn" and "teacher will mark" in task.reply.words
    user.key("PgDown")
    for index in (1, 0):
        user.press(task.choices.buttons[index])
    assert [each.is_picked for each in task.choices.buttons[:3]] == [True, False, False]
    hand_in(user, dialogs, tmp_path / "class" / "mine.handin")
    (row,) = mark(own)
    assert (row["solved"], row["2: answer"], row["note"]) == ("1", "'1/2", "")
