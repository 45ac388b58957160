"""Lesson 13's formulas and figures, worked out afresh."""

import re

import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from engine.lessons import find_lesson
from tests.engine.lessons.student import Student
from tests.engine.lessons.tex import sides, slope

STEPS = find_lesson("13").steps
X, CLASSES = np.array([0.7, -1.3, 2.1, 0.2]), np.array([1, 0, 2, 2])
W, B = np.array([[0.8], [-0.4], [0.1]]), np.array([[-0.3], [0.5], [0.2]])
Z, POINTS = W * X + B, np.arange(4)


def losses(Z):
    return -np.log(softmax(Z, axis=0)[CLASSES, POINTS])


def symbols(count):
    """What has a k has a row for each class. Derivatives are finite differences."""
    P, nudges = softmax(Z[:count], axis=0), np.eye(3)[:, :, None]

    def slopes(of):
        return np.array([slope(lambda h, nudge=nudge: of(h * nudge), 0) for nudge in nudges])

    return {
        **{f"z_{k}": Z[k] for k in range(count)},
        **{f"P_{k}": P[k] for k in range(count)},
        **{"z_k": Z, "P_k": P, "Y_k": np.eye(3)[:, CLASSES], "w_k": W, "b_k": B, "f_k": expit(Z)},
        **{"z_y": Z[CLASSES, POINTS], "P_y": softmax(Z, axis=0)[CLASSES, POINTS], "l": losses(Z)},
        **{"x": X, "m": 4, "S": np.exp(Z).sum(axis=0), "sigma": expit},
        "dl_dz": slopes(lambda h: losses(Z + h)),
        "dJ_dw": slopes(lambda h: losses((W + h) * X + B).mean()),
    }


EQUATIONS = [
    (line.replace("\n", " "), 2 if step.data == "two" else 3)
    for step in STEPS
    for line in re.split(r"\n(?!=)", "\n".join(step.formulas))
    if "=" in line
]


def test_the_equations_are_found():
    assert len(EQUATIONS) == 9


@pytest.mark.parametrize(("equation", "count"), EQUATIONS)
def test_every_equation_holds(equation, count):
    left, *rights = sides(equation, symbols(count))
    for right in rights:
        assert left == pytest.approx(right, rel=1e-5)


@pytest.mark.parametrize(
    ("student", "stated"),
    [
        (lambda: Student(13, 1), [0.27, 0.73]),
        (lambda: Student(13, 2), [0.24, 0.67, 0.09]),
        (lambda: Student(13, 3).be_shown(), [0.09, 0.24, 0.67]),
        (lambda: Student(13, 4), [0.24, 0.67, 0.09]),
    ],
)
def test_the_probabilities_at_4_hours_are_the_scenes(student, stated):
    model = student().run.model
    assert model.probabilities(np.array([[4.0], [0.0]])).ravel().round(2).tolist() == stated


def test_against_the_rest_the_middle_class_is_flat_and_unclaimed():
    f = Student(13, 6).play().run.model.probabilities(np.array([[0, 4, 5, 9.0], [0] * 4]))
    assert f[1] == pytest.approx([1 / 3] * 4) and f[:, 1:3].max() < 0.5


def test_scikit_learn_gives_nobody_a_b_either():
    run = Student(13, 7).run
    x, y = run.problem.split.training
    fit = OneVsRestClassifier(LogisticRegression(C=1e6, tol=1e-8)).fit(x.T, y)
    assert fit.predict(x.T).tolist() == run.model.classes(x, 0.5).tolist()
    assert fit.predict(x.T)[y == 2].tolist() == [1, 1, 1]
    for label in (1, 2):
        best = fit.estimators_[label]
        assert run.model.rows[label] == pytest.approx([*best.coef_[0], *best.intercept_], abs=0.01)
