"""Every built-in task, by a right route and by its typical wrong ones."""

import re

import numpy as np
import pytest

from engine.lessons import built_in_lessons, find_lesson
from engine.lessons.format.text import filled, in_language
from engine.lessons.judging.goals import first_note
from tests.engine.lessons.routes import GOALS, NUMBERS
from tests.engine.lessons.student import Student

STEPS = {
    (lesson.number, number): step
    for lesson in built_in_lessons()
    for number, step in enumerate(lesson.steps, 1)
}


def places(has):
    return pytest.mark.parametrize("place", [p for p, step in STEPS.items() if has(step)], ids=str)


@places(lambda step: step.task.answer)
def test_a_right_number_passes_and_each_slip_gets_its_own_reply(place):
    right, *slips = NUMBERS[place]
    student = Student(*place)
    for slip, wrong in zip(slips, STEPS[place].task.wrong, strict=True):
        assert student.answer(slip).told == filled(wrong.reply, "en", student.snapshot)
        assert not student.is_done
    assert student.answer(777).told.startswith("Not quite. ")
    assert student.answer(right).attempt.log.outcome == "solved"


@places(lambda step: step.task.choice)
def test_each_wrong_choice_gets_its_own_reply(place):
    choices, student = STEPS[place].task.choice, Student(*place)
    (right,) = (index for index, choice in enumerate(choices) if choice.right)
    replies = {student.choose(index).told for index in range(len(choices)) if index != right}
    assert len(replies - {"Not quite."}) == len(choices) - 1 and not student.is_done
    assert student.choose(right).is_done


@places(lambda step: step.predict)
def test_a_prediction_has_one_right_choice_and_a_reply_to_each_other(place):
    choices = STEPS[place].predict.choice
    assert sum(choice.right for choice in choices) == 1
    assert len({choice.reply for choice in choices if choice.reply}) == len(choices) - 1


@places(lambda step: step.task.goal)
def test_a_goal_is_met_only_by_its_right_routes_and_each_is_told_the_truth(place):
    task, heard = STEPS[place].task, set()
    assert not Student(*place).is_done and not Student(*place).told
    assert GOALS[place][0].is_done
    for route in GOALS[place]:
        student = route.walk(Student(*place))
        assert student.is_done == route.is_done, student.told
        assert route.told in student.told
        heard.add(first_note(task.ending if route.is_done else task.note, student.snapshot))
    assert {note.text for note in (*task.note, *task.ending)} <= heard


@places(lambda step: not step.task.code)
def test_a_task_starts_unmet_and_is_met_by_show_me(place):
    student = Student(*place)
    assert not student.is_done and student.be_shown().attempt.log.outcome == "shown"


def test_a_question_about_a_model_that_was_moved_says_so():
    assert "moved the model" in Student(1, 4).weights(1, -6).answer(0.5).told


def test_a_near_miss_is_a_miss():
    assert [Student(1, 4).answer(each).is_done for each in (0.17, 0.18, 0.182, 0.19)] == [
        False,
        True,
        True,
        False,
    ]


def values_by_line(code, names):
    """Run a listing, and note what each line that has a comment gives on each pass."""
    seen, lines = {}, []
    for number, line in enumerate(code.splitlines()):
        lines.append(line)
        if "#" in line:
            loop = re.match(r"for (?:\w+, )?(\w+) in", line)
            indent = "    " if loop else re.match(" *", line)[0]
            target = loop[1] if loop else line.split()[0]
            lines.append(f"{indent}seen.setdefault({number}, []).append(copy({target}))")
    exec("\n".join(lines), {**vars(np), **names, "seen": seen})
    return seen


@places(lambda step: step.code)
def test_the_values_beside_the_code_are_what_the_code_gives(place):
    step, snapshot = STEPS[place], Student(*place).snapshot
    x, y = snapshot.problem.split.training
    model, y = snapshot.model, y.astype(float)

    def cost(w):
        z = w @ x + model.b
        return np.mean(np.logaddexp(0, z) - y * z)

    names = {"X": x.T, "Y": y, "m": len(y), "w": model.w, "b": model.b, "cost": cost}
    names |= {"alpha": snapshot.problem.settings.alpha, "steps": 1}
    code = filled(step.code, "en", snapshot)
    if "___" in code:
        (right,) = (in_language(choice.text, "en") for choice in step.task.choice if choice.right)
        code = re.sub("_{3,}", right, code)
    seen = values_by_line(code, names)
    assert len(seen) == code.count("#") > 0
    for number, values in seen.items():
        comment = code.splitlines()[number].partition("#")[2].replace("−", "-")
        stated = [float(each) for each in comment.strip(" []").split()]
        assert stated == pytest.approx(np.ravel(values), abs=6e-4), comment


def test_the_first_step_in_lesson_12_raises_two_losses():
    told = filled("{each_loss}", "en", Student(find_lesson("12"), 10).play(1).snapshot)
    assert [float(each) > 0.693 for each in told.strip("[]").split()] == [True, True, False, False]
