"""What an attempt accepts, says and records, on the manual's example."""

from dataclasses import replace

import msgspec
import pytest

from engine.lessons.format.reader import parse_lesson
from engine.lessons.judging.arithmetic import parse_answer
from engine.lessons.judging.attempt import Attempt
from engine.lessons.judging.sitting import Sitting
from engine.lessons.judging.work import Log
from tests.engine.lessons.files import EXAMPLE
from tests.engine.lessons.student import Student

LESSON = parse_lesson(EXAMPLE.encode())
GOAL, NUMBER, CHOICE = 1, 2, 3


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *(
            ("1/2", 0.5),
            ("-3/2", -1.5),
            ("−3 / 2", -1.5),
            ("50%", 0.5),
            ("５０％", 0.5),
            ("½", 0.5),
        ),
        *(("0,5", 0.5), ("-1,386", -1386), (" 12.5 % ", 0.125), ("1e-2", 0.01)),
        *((text, None) for text in ("half", "", "%", "1/0", "1/", "1//3", "nan", "1e308/1e-9")),
    ],
)
def test_answers_are_read_as_students_write_them(text, value):
    assert parse_answer(text) == value


@pytest.mark.parametrize(
    ("typed", "told", "tries"),
    [
        ("three", "not a number", 0),
        ("7", "Divide by", 1),
        ("-7/2", "Check the sign", 1),
        ("350", "factor of 100", 1),
        ("3.5%", "factor of 100", 1),
        ("4", "Not quite. Solve", 1),
    ],
)
def test_each_kind_of_wrong_answer_is_told_apart(typed, told, tries):
    student = Student(LESSON, NUMBER).answer(typed)
    assert told in student.told and student.attempt.log.tries == tries


def test_the_log_holds_every_try_as_plain_values():
    log = Student(LESSON, NUMBER).answer(7).answer("7/2").answer(1).attempt.log
    assert log == Log("solved", answers=("7", "7/2"), tries=2)
    assert msgspec.json.decode(msgspec.json.encode(log), type=Log) == log
    assert Student(LESSON, CHOICE).choose(1).choose(1).choose(0).attempt.log.choices == (1, 0)


def test_nothing_counts_before_the_prediction():
    attempt, trained = Attempt(LESSON, 0), Student(LESSON, GOAL).play().run
    attempt.follow(trained)
    attempt.judge()
    assert attempt.is_predicting and not attempt.success
    attempt.predict(0)
    attempt.predict(1)
    attempt.follow(trained)
    attempt.judge()
    assert attempt.log == Log("solved", prediction=0, tries=1)


@pytest.mark.parametrize("step", [NUMBER, CHOICE])
def test_shown_is_not_solved_and_never_undoes_it(step):
    student = Student(LESSON, step)
    student.attempt.show()
    assert student.is_done and student.attempt.log == Log("shown")
    student.attempt.restart()
    student.answer(3.5) if step == NUMBER else student.choose(0)
    student.attempt.show()
    assert student.attempt.log.outcome == "solved"


def test_an_assignment_cannot_be_shown():
    assignment = parse_lesson(f"assignment = true\n{EXAMPLE}".encode())
    assert Attempt(LESSON, 0).can_be_shown and not Attempt(assignment, 0).can_be_shown


def test_the_final_scene_is_the_one_that_met_the_goal():
    student = Student(LESSON, GOAL).play()
    won = student.attempt.success.run
    student.weights(0, 0).attempt.restart()
    assert student.attempt.final_scene.run is won


def resumed(attempt, log=None):
    again = Attempt(LESSON, attempt.index)
    log = log or attempt.log
    again.resume(replace(attempt.work, log=log, answered_on=(None,) * len(log.answers)))
    return again.log


def test_resuming_judges_afresh():
    solved = [Student(LESSON, GOAL).play(), Student(LESSON, NUMBER).answer(3.5)]
    for student in (*solved, Student(LESSON, CHOICE).choose(0)):
        assert resumed(student.attempt) == student.attempt.log
    claim = Log("solved", prediction=0, answers=("7",), choices=())
    by_hand = Student(LESSON, GOAL).weights(1.2, -4.2)
    for student in (by_hand, Student(LESSON, NUMBER), Student(LESSON, CHOICE)):
        assert resumed(student.attempt, claim).outcome == "open"


def test_a_table_keeps_its_names_levels_and_counts():
    problem = Sitting(LESSON).attempt(2).opening.run.problem
    assert (list(problem.terms.names), len(problem.points)) == (["dose", "ward=east"], 40)


def test_names_follow_the_language_until_the_scene_is_worked_on():
    named = EXAMPLE.replace('["hours"]', '[{ en = "hours", zh = "小时" }]')
    sitting = Sitting(parse_lesson(named.encode()))
    sitting.attempt(0, "en").predict(0)
    sitting.attempt(1, "en")
    problems = [sitting.attempt(index, "zh").scene.run.problem for index in (0, 1)]
    assert [each.dataset.names.columns[0].name for each in problems] == ["hours", "小时"]
