"""A hand-in holds all of a student's work, and none of it is taken on trust."""

import csv
import json
import os
import random
from collections import Counter

import pytest

from engine.lessons import built_in_lessons, read_lesson
from engine.lessons.homework import hand_in, marking
from engine.lessons.judging.code_tasks import recorded
from engine.messages import InputError
from engine.runs.training import train
from tests.engine.code.solutions import LOOPS, VECTORISED, report_on
from tests.engine.files.test_saved_file_fuzz import mutated
from tests.engine.lessons.classroom import HOMEWORK, assignment, handed_in, homework
from tests.engine.lessons.routes import GOALS, NUMBERS
from tests.engine.lessons.student import Student

KEPT = HOMEWORK / "version1.handin"
WITH_CODE = HOMEWORK / "version2-code"


def reopened(content, lesson=None):
    file = hand_in.decoded(content)
    return hand_in.resumed(file, lesson or hand_in.own_lesson(file)).attempts


def outcomes(content, lesson=None):
    return [attempt.log.outcome for attempt in reopened(content, lesson).values()]


def test_a_hand_in_of_the_first_format_opens_whole():
    file = hand_in.read_hand_in(KEPT)
    assert (file.name, file.version) == ("学生甲", 1)
    first, second, third = reopened(KEPT.read_bytes()).values()
    assert (first.log.answers, first.log.tries, first.typed) == (("1", "50%"), 2, "50%")
    assert (second.log.choices, second.log.outcome) == ((0,), "open")
    assert (third.log.prediction, third.log.outcome) == (0, "solved")
    run = third.final_scene.run
    fresh = Student(assignment(), 3).change(alpha=2.0).play().run
    assert (run.step, run.problem.dataset.names.classes) == (fresh.step, ("failed", "passed"))
    assert run.model.parameters == pytest.approx(fresh.model.parameters, abs=1e-12)


def test_hand_ins_of_the_second_format_open_whole_and_get_the_marks_that_they_got():
    lesson = read_lesson(WITH_CODE / "assignment.toml")
    with (WITH_CODE / "marks.csv").open(encoding="utf-8") as file:
        assert marking.table(lesson, marking.mark_folder(lesson, WITH_CODE)) == [*csv.reader(file)]
    number, choice, goal, code = reopened((WITH_CODE / "right.handin").read_bytes()).values()
    assert (number.log.answers, choice.log.choices) == (("1", "1/(1+e^0)"), (1,))
    assert (goal.log.tries, goal.final_scene.run.problem.settings.alpha) == (2, 2)
    assert "def compute_cost(" in code.log.checked.code == code.scene.code


def test_an_unfinished_run_goes_on_exactly():
    student = Student(assignment(), 3).change(alpha=0.01, optimizer="adam").play(9)
    (attempt,) = reopened(handed_in("Student 1", student)).values()
    ours, theirs = (train(run, 30).model for run in (attempt.scene.run, student.run))
    assert ours.parameters.tolist() == theirs.parameters.tolist()


def test_exploring_after_a_goal_is_met_does_not_lose_it():
    student = Student(assignment(), 3).change(alpha=2.0).play().reset().weights(-5, 0)
    assert outcomes(handed_in("Student 1", student)) == ["solved"]


@pytest.mark.parametrize("lesson", built_in_lessons(), ids=lambda lesson: lesson.key)
def test_every_built_in_task_is_still_solved_when_checked_afresh(lesson):
    students = []
    for number, step in enumerate(lesson.steps, 1):
        student, place = Student(lesson, number), (lesson.number, number)
        if step.task.answer:
            student.answer(NUMBERS[place][0])
        elif step.task.choice:
            student.choose([each.right for each in step.task.choice].index(True))
        elif step.task.code:
            code = f"{LOOPS}{VECTORISED}"
            student.attempt.take_check(recorded(step.task, code, report_on(code)))
        else:
            GOALS[place][0].walk(student)
        students.append(student)
    assert outcomes(handed_in("Student 1", *students), lesson) == ["solved"] * len(students)


def test_what_was_shown_is_not_solved(tmp_path):
    lesson = assignment("assignment = true", "")
    students = [Student(lesson, 1).answer(7), Student(lesson, 2)]
    for student in students:
        student.attempt.show()
    (tmp_path / "a.handin").write_bytes(handed_in("Student 1", *students))
    (row,) = marking.mark_folder(lesson, tmp_path)
    assert row.marks[:2] == (
        marking.TaskMark(False, 1, "Shown"),
        marking.TaskMark(False, 0, "Shown"),
    )


def test_a_stored_cost_is_worked_out_again():
    file = json.loads(homework("Student 1", alpha=0.01))
    file["attempts"][2]["runs"]["pins"][-1]["run"]["head"]["cost"] = 0.1
    assert outcomes(json.dumps(file).encode())[2] == "open"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("value = 0.5", "value = 0.4", ["open", "solved", "solved"]),
        ("[-0.5, 1, 2, 3]", "[1, 2, 3, 4]", ["solved", "solved", "open"]),
    ],
)
def test_the_teachers_lesson_decides_and_not_the_students(old, new, expected):
    answers = ["0.4" if "value" in old else "0.5"]
    content = homework("Student 1", answers, lesson=assignment(old, new))
    assert outcomes(content) == ["solved"] * 3
    assert outcomes(content, assignment()) == expected


def test_a_newer_format_and_too_large_a_file_are_refused(tmp_path):
    with pytest.raises(InputError, match="newer Logit Lab"):
        hand_in.decoded(b'{"format": "logitlab-handin", "version": 99}')
    with (tmp_path / "large.handin").open("wb") as file:
        file.truncate(hand_in.MOST_BYTES + 1)
    with pytest.raises(InputError, match="50 MB"):
        hand_in.read_hand_in(tmp_path / "large.handin")


def test_changed_hand_ins_work_or_are_refused(tmp_path):
    """FUZZ_FILES sets how many to try."""
    lesson = read_lesson(WITH_CODE / "assignment.toml")
    path, counts = tmp_path / "fuzzed.handin", Counter()
    originals = [each.read_bytes() for each in (KEPT, *sorted(WITH_CODE.glob("*.handin")))]
    for seed in range(int(os.environ.get("FUZZ_FILES", 300))):
        path.write_bytes(mutated(originals[seed % 3], random.Random(seed)))
        (row,) = marking.mark_folder(lesson, tmp_path)
        header, line = marking.table(lesson, [row])
        assert len(header) == len(line) and (row.marks or row.note)
        try:
            attempts = reopened(path.read_bytes())
        except InputError:
            counts["refused"] += 1
        else:
            counts["opened"] += 1
            for attempt in attempts.values():
                if attempt.scene.run.problem.split.trainable:
                    train(attempt.scene.run, 2)
    assert min(counts["refused"], counts["opened"]) > 20
