"""An assignment with each kind of task, and students who do it."""

from engine.lessons.format.reader import parse_lesson
from engine.lessons.homework import hand_in
from engine.lessons.judging.sitting import Sitting
from tests.engine.lessons.student import Student
from tests.paths import FIXTURES

HOMEWORK = FIXTURES / "homework"
ASSIGNMENT = HOMEWORK / "assignment.toml"


def assignment(old="", new=""):
    """With a change to its text."""
    return parse_lesson(ASSIGNMENT.read_text("utf-8").replace(old, new).encode())


def homework(name, answers=("1/2",), choices=(1,), alpha=2.0, lesson=None):
    """The hand-in's bytes. A rate of 2 meets the goal, 0.01 does not, and None leaves it."""
    lesson = lesson or assignment()
    first, second, third = (Student(lesson, step) for step in (1, 2, 3))
    for answer in answers:
        first.answer(answer)
    for choice in choices:
        second.choose(choice)
    if alpha:
        third.change(alpha=alpha).play()
    return handed_in(name, first, second, third)


def handed_in(name, *students):
    sitting = Sitting(students[0].attempt.lesson)
    sitting.attempts = {each.attempt.index: each.attempt for each in students}
    return hand_in.encoded(sitting.lesson, name, hand_in.work_of(sitting))
