"""A copy for students has no answers, gives no verdicts, and is marked by the teacher's file."""

import pytest

from engine.lessons import built_in_lessons, read_lesson
from engine.lessons.authoring.writer import as_toml, file_of
from engine.lessons.format.reader import parse_lesson
from engine.lessons.format.student_copy import for_students
from engine.lessons.homework import hand_in, marking
from engine.messages import InputError
from tests.engine.lessons.classroom import assignment, homework
from tests.paths import FIXTURES

EVERY_KEY = read_lesson(FIXTURES / "lessons2" / "every-key.toml")


def copy_of(lesson):
    return parse_lesson(as_toml(for_students(file_of(lesson))))


@pytest.mark.parametrize("lesson", [EVERY_KEY, *built_in_lessons()], ids=lambda each: each.key)
def test_it_names_no_answer_or_reply(lesson):
    text = copy_of(lesson).source.decode()
    for key in ("value", "right", "reply", "done", "wrong", "note", "ending", "show", "min"):
        assert not any(form in text for form in (f"\n{key} = ", f" {key} = ", f".{key}]"))


@pytest.mark.parametrize(
    ("answers", "choices", "alpha", "solved"),
    [(["3", "1/2"], [0, 1], 2.0, [True] * 3), (["1/2", "3"], [1, 0, 2], 0.01, [False] * 3)],
)
def test_the_last_answer_counts_and_gets_no_verdict(tmp_path, answers, choices, alpha, solved):
    copy = copy_of(assignment())
    content = homework("Student 1", answers, choices, alpha, copy)
    for attempt in hand_in.resumed(hand_in.decoded(content), copy).attempts.values():
        assert (attempt.outcome, attempt.success) == ("answered", None)
    (tmp_path / "a.handin").write_bytes(content)
    (row,) = marking.mark_folder(assignment(), tmp_path)
    assert [(mark.is_solved, mark.tries) for mark in row.marks] == [(each, 1) for each in solved]
    assert not row.note


def test_it_is_no_key(tmp_path):
    with pytest.raises(InputError, match="Use your own file"):
        marking.mark_folder(copy_of(assignment()), tmp_path)


def test_a_file_with_answers_cannot_call_itself_one():
    with pytest.raises(InputError, match="no answers"):
        assignment("assignment = true", "assignment = true\nfor_students = true")
