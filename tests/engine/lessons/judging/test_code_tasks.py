"""Tasks to write a function: in a lesson, in a hand-in, and at marking."""

import subprocess

import msgspec
import pytest
import tomli_w

from engine.code import loading
from engine.lessons import find_lesson
from engine.lessons.format.reader import parse_file, parse_lesson
from engine.lessons.format.student_copy import for_students
from engine.lessons.homework.hand_in import decoded, encoded, resumed, work_of
from engine.lessons.homework.marking import mark_folder
from engine.lessons.judging.code_tasks import recorded
from engine.lessons.judging.sitting import Sitting
from engine.workspace import Workspace
from tests.engine.code.solutions import LOOPS, VECTORISED, edited, report_on
from tests.paths import ROOT

LESSON = find_lesson("12")


def write(sitting, step, code, check=True):
    attempt = sitting.attempt(step - 1)
    attempt.scene = Workspace(attempt.scene.run, attempt.scene.view, code=code)
    if check:
        checked = recorded(attempt.task, code, report_on(code))
        attempt.take_check(checked)
    return attempt


def test_code_goes_on_to_the_next_step_and_outlasts_starting_again():
    sitting = Sitting(LESSON)
    assert "compute_cost" not in sitting.attempt(0).scene.code
    assert "def sigmoid" in sitting.attempt(1).scene.code
    attempt = write(sitting, 1, "def sigmoid(z):\n    return 7\n")
    attempt.restart()
    for each in (attempt, sitting.attempt(1)):
        assert each.scene.code.startswith("def sigmoid(z):\n    return 7\n")
    assert "def compute_cost(" in sitting.attempt(1).scene.code


def test_a_vectorised_function_may_not_loop():
    sitting, looped = Sitting(LESSON), LOOPS + "compute_cost_vectorised = compute_cost"
    assert not write(sitting, 5, looped).success
    assert write(sitting, 5, LOOPS + VECTORISED).log.outcome == "solved"


def test_marking_compares_the_outputs_and_runs_nothing(tmp_path, monkeypatch):
    sitting = Sitting(LESSON)
    write(sitting, 1, edited(LOOPS, "(-z)", "(z)"))
    write(sitting, 1, LOOPS)
    write(sitting, 1, "# later", check=False)
    write(sitting, 2, edited(LOOPS, "np.log(p)", "np.log(-p)"))
    write(sitting, 3, LOOPS, check=False)
    write(sitting, 4, edited(LOOPS, "w_in.copy()", "w_in"))
    content = encoded(LESSON, "Student", work_of(sitting))
    (tmp_path / "one.handin").write_bytes(content)
    monkeypatch.setattr(subprocess, "Popen", None)
    monkeypatch.setattr(loading.Program, "__init__", None)
    (row,) = mark_folder(LESSON, tmp_path)
    assert [(mark.is_solved, mark.tries, mark.answer) for mark in row.marks[:5]] == [
        (True, 2, "Right outputs"),
        (False, 1, "compute_cost gives wrong numbers."),
        (False, 0, "Never checked"),
        (False, 1, "gradient_descent gives wrong numbers."),
        (False, 0, ""),
    ]
    first = resumed(decoded(content), LESSON).attempts[0]
    assert (first.scene.code, first.final_scene.code) == ("# later", LOOPS)


@pytest.mark.parametrize("step", range(1, 7))
def test_no_step_opens_with_its_answer(step):
    attempt = Sitting(LESSON).attempt(step - 1)
    verdicts = {each.name: each.verdict for each in report_on(attempt.scene.code).findings}
    assert verdicts[attempt.task.code] == "unwritten" and not attempt.can_be_shown


def test_work_on_the_lesson_before_it_had_code_to_write_keeps_its_marks():
    (row,) = mark_folder(LESSON, ROOT / "tests/fixtures/homework/earlier-lesson12")
    assert [mark.is_solved for mark in row.marks] == [False] * 6 + [True] * 7


def test_a_copy_for_students_keeps_the_task_and_its_verdict():
    task = 'task = { text = "Mend it.", code = "sigmoid", starter = "def sigmoid(z): return z" }'
    file = parse_file(f'title = "T"\n[[step]]\ntitle = "S"\ntext = ""\n{task}'.encode())
    sitting = Sitting(parse_lesson(tomli_w.dumps(msgspec.to_builtins(for_students(file))).encode()))
    assert sitting.attempt(0).scene.code == "def sigmoid(z): return z"
    assert write(sitting, 1, LOOPS).outcome == "solved"
