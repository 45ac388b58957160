"""A mark depends only on what the student did and on the teacher's file."""

import csv
import json
import random
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit

from engine.lessons import find_lesson, read_lesson
from engine.lessons.format.reader import parse_lesson
from engine.lessons.homework import hand_in, marking
from engine.lessons.judging.search import with_cost_curve
from engine.runs.trace import Trace
from engine.runs.training import Stop, train
from tests.engine.lessons.classroom import HOMEWORK, assignment, handed_in, homework
from tests.engine.lessons.student import Student
from tests.paths import FIXTURES

EVERY_KEY = FIXTURES / "lessons2" / "every-key.toml"
TABLE = (
    "a,b,c,y\\n-3,1,1,0\\n-2,0,,0\\n-1,2,3,0\\n0.5,1,1,0\\n-0.5,3,2,1\\n1,0,,1\\n2,2,5,1\\n3,1,2,1"
)


def lesson_with(goal, data="own", settings="features = 1, alpha = 0.3"):
    return parse_lesson(
        f"""title = "Goal"
        assignment = true
        data.own.table = "{TABLE}"
        [[step]]
        title = "Train"
        text = ""
        data = "{data}"
        settings = {{ {settings} }}
        controls = ["play", "alpha", "features", "degree", "weights", "stop"]
        task = {{ text = "Reach it.", goal = {{ {goal} }}, keep = ["start", "points"] }}
        """.encode()
    )


@pytest.fixture
def marked(tmp_path):
    def row(content, lesson):
        (tmp_path / "a.handin").write_bytes(content)
        return marking.mark_folder(lesson, tmp_path)[0]

    return row


@pytest.fixture
def mark(marked):
    def of(student, lesson=None):
        row = marked(handed_in("Student 1", student), lesson or student.attempt.lesson)
        return row.marks[student.attempt.index]

    return of


@pytest.mark.parametrize(
    ("change", "back"),
    [({"features": (0, 1)}, {"features": (0,)}), ({"degree": 2}, {"degree": 1})],
)
def test_changing_the_terms_and_back_is_no_move_by_hand(mark, change, back):
    student = Student(lesson_with("cost.max = 0.4"), 1).play(1).change(**change).change(**back)
    assert student.play().is_done and mark(student).is_solved


def test_weights_typed_after_a_change_of_terms_are_a_move_by_hand(mark):
    student = Student(lesson_with("cost.max = 0.4"), 1).play(1).change(features=(0, 1))
    student.weights(1.2, 0.5, -0.5).change(alpha=0.2).play(200)
    assert "by hand" in student.told and not mark(student).is_solved
    assert mark(student).answer.endswith("; model set by hand")


def test_a_run_without_its_cost_curve_gets_the_same_one_back():
    student = Student(lesson_with("cost.max = 0.01"), 1).play(3).change(features=(0, 1)).play(4)
    run = student.weights(1.2, 0.5, -0.5).play(5).run
    again = with_cost_curve(replace(run, trace=Trace.empty()))
    assert again.step == 12 and np.array_equal(again.trace.rows, run.trace.rows, equal_nan=True)


def test_a_feature_with_missing_cells_keeps_the_given_points(mark):
    student = Student(lesson_with("cost.max = 0.4"), 1).change(features=(0, 2))
    assert len(student.run.problem.points) == 6
    assert student.play().is_done and mark(student).is_solved


def test_an_edit_that_is_undone_is_none():
    student = Student(lesson_with("cost.max = 0.4, edits.max = 0"), 1).play(1)
    assert student.change(alpha=1).change(alpha=0.3).play().is_done


def descent(problem, alphas):
    """The cost and accuracy after each step, by the textbook's loop."""
    x, y = problem.split.training
    X, theta, found = np.column_stack([x.T, np.ones(len(y))]), np.zeros(3), []
    for alpha in alphas:
        theta = theta - alpha * X.T @ (expit(X @ theta) - y) / len(y)
        z = X @ theta
        found.append((np.mean(np.logaddexp(0, z) - y * z), np.mean((z >= 0) == y)))
    return np.array(found).T


@pytest.mark.parametrize("frame", [1, 7, 400])
def test_a_goal_that_is_passed_between_two_frames_is_met(mark, frame):
    student = Student(lesson_with("accuracy.min = 0.92", "overlap", "alpha = 0.1"), 1)
    _, accuracy = descent(student.run.problem, [0.1] * 400)
    assert accuracy[-1] < 0.92 <= accuracy.max()
    while student.run.step < 400:
        student.arrive(train(student.run, frame))
    assert student.attempt.success.step == 1 + np.argmax(accuracy >= 0.92)
    assert mark(student).is_solved


@pytest.mark.parametrize("seed", range(12))
def test_any_bound_is_met_by_the_first_try_that_reached_it(mark, seed):
    """Whatever the frames were, and whatever bound the student's copy had."""
    chance = random.Random(seed)
    theirs, ours = (chance.uniform(0.2, 0.3) for _ in range(2))
    student = Student(lesson_with(f"cost.max = {theirs}", "overlap", "alpha = 0.1"), 1)
    lowest = []
    for _ in range(4):
        alphas = []
        for _ in range(2):
            alpha, steps = chance.choice([0.02, 0.1, 0.5, 3]), chance.randint(1, 25)
            alphas += [alpha] * steps
            student.change(alpha=alpha)
            while student.run.step < len(alphas):
                frame = min(chance.choice([1, 5, 99]), len(alphas) - student.run.step)
                student.arrive(train(student.run, frame))
        lowest.append(descent(student.run.problem, alphas)[0].min())
        if chance.random() < 0.5:
            before = student.run
            student.reset().arrive(before)
        student.reset() if chance.random() < 0.7 else student.attempt.restart()
        if chance.random() < 0.5:
            file = hand_in.decoded(handed_in("Student 1", student))
            student.attempt = hand_in.resumed(file, student.attempt.lesson).attempts[0]
    for bound in (theirs, ours):
        found = mark(student, lesson_with(f"cost.max = {bound}", "overlap", "alpha = 0.1"))
        passing = [number for number, cost in enumerate(lowest, 1) if cost <= bound]
        assert (found.is_solved, found.tries) == (bool(passing), min(passing, default=4))


def test_judging_that_lags_behind_a_restart_still_finds_the_goal():
    attempt = Student(lesson_with("cost.max = 0.4"), 1).attempt
    attempt.follow(train(attempt.opening.run, 200))
    attempt.judge(seconds=0)
    assert attempt.is_judging and not attempt.success
    attempt.restart()
    attempt.finish()
    assert (attempt.log.outcome, attempt.log.tries) == ("solved", 1)


def test_a_tighter_bound_finds_weights_that_were_typed_and_left(mark):
    def by_any_means(bound):
        source = lesson_with(f"cost.max = {bound}").source
        return parse_lesson(source.replace(b'"start", ', b""))

    student = Student(by_any_means(0.45), 1).weights(0.5, 0).weights(1.1, 0).weights(-3, 0)
    assert [mark(student, by_any_means(each)).is_solved for each in (0.36, 0.3)] == [True, False]


def test_what_is_done_to_the_points_after_success_earns_nothing(mark):
    student = Student(lesson_with("cost.max = 0.4"), 1).play().remove(3).remove(3)
    student.arrive(train(student.run, 500))
    assert student.snapshot.evaluation.cost < 0.1
    assert not mark(student, lesson_with("cost.max = 0.1")).is_solved


def test_convergence_counts_after_the_student_has_gone_on(mark):
    student = Student(lesson_with("step.min = 1"), 1)
    student.arrive(train(student.run, 9_000, Stop(converged=True))).change(lam=5)
    student.arrive(train(student.run, 3))
    assert mark(student, lesson_with("converged.min = 1")).is_solved


def test_a_hand_ins_converged_is_not_believed(marked):
    lesson = lesson_with("converged.min = 1")
    content = handed_in("Student 1", Student(lesson, 1).play(3))
    claim = content.replace(b'"ending":null', b'"ending":"converged"')
    assert claim != content and marked(claim, lesson).solved == 0
    old = (HOMEWORK / "version1-every-key" / "wrong.handin").read_bytes()
    claim = old.replace(b'"ending":null', b'"ending":"converged"')
    assert claim != old and marked(claim, read_lesson(EVERY_KEY)).solved == 0


def test_an_answer_that_was_not_checked_is_marked(marked):
    student = Student(assignment(), 1).answer(3)
    student.attempt.type_in("1/2")
    content = handed_in("Student 1", student)
    assert marked(content, assignment()).marks[0] == marking.TaskMark(True, 2, "0.5")
    again = hand_in.resumed(hand_in.decoded(content), assignment()).attempts[0]
    assert (again.typed, again.log.tries, again.success) == ("1/2", 1, None)


def test_an_answer_is_judged_on_the_scene_that_it_was_given_in(mark):
    student = Student(assignment("value = 0.5", 'value = "w"'), 1)
    student.weights(2, 0).answer(3).weights(3, 0)
    assert not mark(student).is_solved
    assert mark(student.answer(3).weights(4, 0)) == marking.TaskMark(True, 2, "3")


@pytest.mark.parametrize(
    ("old", "new", "note"),
    [
        ("each point?", "each point?.", "This student's copy has other words in scene 1."),
        ("It **bounces**", "It bounces.", "This student's copy has other words in scene 2."),
        ("Homework 1", "Homework one", "Done under the title “Homework 1”."),
        (
            '{ text = "1/2" }, { text = "It **bounces**", right = true }',
            '{ text = "It **bounces**", right = true }, { text = "1/2" }',
            "This student's copy has other words in scene 2.",
        ),
        (
            '[[step]]\ntitle = "The untrained',
            '[[step]]\ntitle = "New"\ntext = ""\ntask = { text = "?", answer.value = 1 }\n'
            '[[step]]\ntitle = "The untrained',
            "This student's copy lacks scene 1.",
        ),
    ],
)
def test_a_lesson_that_was_changed_still_marks_with_a_note(marked, old, new, note):
    row = marked(homework("Student 1"), assignment(old, new))
    assert (row.solved, row.solved_at_once, row.note) == (3, 3, note)


def test_a_file_that_lost_its_extension_is_marked(tmp_path):
    (tmp_path / "submission").write_bytes(homework("Student 1"))
    (tmp_path / "notes.txt").write_text("Not a hand-in")
    rows = marking.mark_folder(assignment(), tmp_path)
    assert [(row.file, row.solved) for row in rows] == [("submission", 3)]


@pytest.mark.parametrize(
    ("folder", "lesson"), [("version1-every-key", str(EVERY_KEY)), ("version1-lesson4", "4")]
)
def test_hand_ins_of_version_1_get_the_marks_that_they_got(folder, lesson):
    with (HOMEWORK / folder / "marks.csv").open(encoding="utf-8") as file:
        header, *then = csv.reader(file)
    lesson = find_lesson(lesson)
    _, *now = marking.table(lesson, marking.mark_folder(lesson, HOMEWORK / folder))
    for old, new in zip(then, now, strict=True):
        for title, was, cell in zip(header, old, new, strict=True):
            # A goal's numbers are now those of the first step that met it.
            is_wording = title == "note" or title.endswith("prediction") or " " in was
            assert cell == was or is_wording, title


@pytest.mark.parametrize("is_typed", [False, True])
def test_version_2_scenes_tell_a_change_of_terms_from_typed_weights(marked, is_typed):
    lesson = lesson_with("cost.max = 0.4")
    student = Student(lesson, 1).play(1).change(features=(0, 1))
    student.weights(1.2, 0.5, -0.5) if is_typed else student.change(features=(0,))
    student.arrive(train(student.run, 200))
    work = replace(student.attempt.work, visits=(), proof=None)
    file = json.loads(hand_in.encoded(lesson, "Student 1", [work])) | {"version": 1}
    scene = file["attempts"][0]["scene"]
    scene["version"] = 2
    for segment in scene["run"]["segments"]:
        del segment["by_hand"]
    assert marked(json.dumps(file).encode(), lesson).solved == (not is_typed)
