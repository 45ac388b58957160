"""Lessons on three or more classes."""

import numpy as np
import pytest
from sklearn.metrics import precision_score, recall_score

from engine.lessons import find_lesson
from engine.lessons.authoring import writer
from engine.lessons.format.quantities import measure
from engine.lessons.format.reader import parse_lesson
from engine.lessons.homework.marking import mark_folder
from engine.messages import InputError
from engine.problem.examples import load_example
from tests.engine.lessons.authoring.test_capture import EMPTY, reopened, with_capture
from tests.engine.lessons.classroom import handed_in
from tests.engine.lessons.student import Student

LESSON = """
title = "Three"
data.three = { class0 = [1, 2, 5], class1 = [3, 4], class2 = [4.5, 7] }
data.two = { class0 = [1], class1 = [3] }
[[step]]
title = "One"
"""
SCENE = 'data = "three"\nweights = [-1, 3, 0, 0.5, 1, -4]\n'
X, Y = np.array([1, 2, 5, 3, 4, 4.5, 7]), np.array([0, 0, 0, 1, 1, 2, 2])


def lesson(words, scene=SCENE):
    return parse_lesson((LESSON + scene + words).encode())


@pytest.mark.parametrize("label", range(3))
def test_each_class_has_its_own_quantities(label):
    snapshot = Student(lesson('text = ""'), 1).snapshot
    rows = np.array([[-1, 3], [0, 0.5], [1, -4]])
    powers = np.exp(rows @ [X, np.ones(7)])
    error, predicted = (powers / powers.sum(axis=0))[label] - (label == Y), powers.argmax(axis=0)
    expected = {
        "w": rows[label, 0],
        "b": rows[label, 1],
        "dj_dw": np.mean(error * X),
        "dj_db": np.mean(error),
        "precision": precision_score(Y, predicted, average=None)[label],
        "recall": recall_score(Y, predicted, average=None)[label],
        "points": np.sum(label == Y),
    }
    found = {name: measure(f"{name}_class{label}", snapshot) for name in expected}
    assert found == pytest.approx(expected)
    assert measure("w_class3", snapshot) is None


@pytest.mark.parametrize(
    "words",
    [
        'text = "{w}"',
        'text = { en = "a", zh = "{each_f}" }',
        'text = ""\ntask = { text = "?", goal = { recall.min = 1 } }',
        'text = ""\ntask = { text = "?", answer.value = "boundary" }',
        'text = ""\ntask = { text = "?", answer.value = 1, wrong = [{ value = "b", reply = "" }] }',
    ],
)
def test_a_quantity_of_two_classes_is_refused(words):
    with pytest.raises(InputError, match=r"step 1: .* needs two classes, and this scene has 3"):
        lesson(words)
    assert lesson(words, 'data = "two"\n').steps


def test_show_me_can_add_a_class():
    task = 'task = { text = "?", goal = { points_class2.min = 1 }, show.add.class2 = [5] }'
    student = Student(lesson(f'text = ""\n{task}', 'data = "two"\ncontrols = ["tools"]\n'), 1)
    assert not student.is_done and student.be_shown().is_done


def test_scenes_share_their_points_and_keep_the_names_that_the_teacher_gave():
    problem = load_example("three-blobs")[0]
    file = with_capture(with_capture(EMPTY, problem), problem.changed(multiclass="one-vs-rest"))
    ((name, data),) = file.data.items()
    file.data[name] = writer.renamed(data, ["", ""], ["a", "b", "c"], "en")
    assert "multiclass" in file.step[1].controls
    file = with_capture(file, problem.with_class_added(), index=0)
    assert reopened(file).run.problem.dataset.names.classes == ("a", "b", "c", "")


def test_work_on_more_classes_is_marked(tmp_path):
    solved = Student(13, 3).weights(-1, 5, 0, 2, 1, -1)
    trained = Student(13, 7).play(20).change(multiclass="softmax").play()
    (tmp_path / "a.handin").write_bytes(handed_in("A", solved, trained))
    (tmp_path / "b.handin").write_bytes(handed_in("B", Student(13, 7).play(20)))
    first, second = mark_folder(find_lesson("13"), tmp_path)
    assert (first.solved, second.solved, second.marks[6].answer) == (2, 0, "mistakes 3")
