"""Right code is right in every form, and each slip is named once, where it is."""

import numpy as np
import pytest
from pytest import approx
from statsmodels.api import Logit

from engine.code.examples import DECIDING, FIRST
from engine.code.explaining import explain
from engine.code.formulas import RIGHT, are_right
from engine.code.stubs import starter
from tests.engine.code.solutions import IN_COLUMNS, LOOPS, WITH_THETA, edited, faults_in, report_on

COST, GRADIENT, DESCENT = "compute_cost", "compute_gradient", "gradient_descent"
LOSS = "-(y[i] * np.log(p) + (1 - y[i]) * np.log(1 - p))"
PASSED = ("b_in, alpha", "b_in, cost_function, gradient_function, alpha")


@pytest.mark.parametrize("given", DECIDING)
def test_the_right_answers_are_statsmodels(given):
    model, theta = Logit(given.y, np.c_[given.X, np.ones(given.m)]), np.append(given.w, given.b)
    ours = RIGHT.values("cost", given)
    assert ours["J"] == approx(-model.loglike(theta) / given.m)
    assert np.append(ours["dw"], ours["db"]) == approx(-model.score(theta) / given.m)


def test_the_examples_that_hand_ins_rely_on_stay_as_they_are():
    costs = [RIGHT.values("cost", each)["J"][0] for each in DECIDING]
    assert costs == approx([0.678083467151, 1.159348664039], rel=1e-9)


@pytest.mark.parametrize(
    "code",
    [
        LOOPS,
        WITH_THETA,
        IN_COLUMNS,
        edited(LOOPS, LOSS, "-np.log([1 - p, p][y[i]])"),
        edited(LOOPS, "db / m, dw / m", "dw / m, db / m", "db, dw = c", "dw, db = c"),
        edited(LOOPS, "np.log(p)", "np.log(p + 1e-7)", "J / count", "np.array([[J / count]])"),
        edited(LOOPS, "compute_cost", "costFunction_logistic", "X", "x_data"),
        edited(LOOPS, "w, b):", "w, b, lambda_=1, *argv):", "    m = X", "    print(X)\n    m = X"),
        edited(LOOPS, *PASSED, "= compute_gradient", "= gradient_function"),
        edited(LOOPS, "np.exp", "math.exp", "import numpy", "import math, numpy"),
        edited(LOOPS, "import numpy as np", "from a_course_helper import *"),
        edited(LOOPS, "np.exp(-z)", "E ** -z", "as np", "as np\nE = np.e\nX = load()\nfit(X)"),
        edited(LOOPS, "    return w,", "    plt.plot(costs)\n    return w,")
        + "import matplotlib.pyplot as plt",
        edited(WITH_THETA, "m = y.size", "m, theta = y.size, theta.reshape(-1, 1)"),
        edited(
            WITH_THETA, "m = y.size", "m, theta = y.size, theta.ravel(); y.shape[1]; y = y[:, 0]"
        ),
        edited(WITH_THETA, "m = y.size", "m, X = y.size, np.c_[np.ones(y.size), X]"),
        edited(WITH_THETA, "X, y, Lambda):", "Lambda, *args):\n    X, y = args"),
        "from numpy import *\ndef cost(theta, X, y):\n    h = 1 / (1 + exp(-X * theta.T))\n"
        "    return -(y.T * log(h) + (1 - y).T * log(1 - h)) / len(X)",
    ],
)
def test_right_code_is_right(code):
    assert faults_in(code) == {}


@pytest.mark.parametrize(
    ("name", "slip", "changes"),
    [
        ("sigmoid", "sign", ("exp(-z)", "exp(z)")),
        ("sigmoid", "wrong", ("(1 + np.exp(-z))", "1 + np.exp(-z)")),
        ("sigmoid", "unwritten", ("return 1 / (1 + np.exp(-z))", "raise NotImplementedError")),
        (COST, "sign", ("J += -(", "J += (")),
        (COST, "sign", (LOSS, "-y[i] * np.log(p) + (1 - y[i]) * np.log(1 - p)")),
        (COST, "sign", ("J += -(", "J += (", "J / count", "J")),
        (COST, "not-averaged", ("J / count", "J")),
        (COST, "factor", ("J / count", "J / (2 * count)")),
        (COST, "factor", ("J / count", "J / len(w)")),
        (COST, "log-base", ("np.log(", "np.log2(")),
        (COST, "no-bias", ("X[i]) + b", "X[i])")),
        (COST, "no-sigmoid", ("p = sigmoid(", "p = (")),
        (COST, "squared-error", (LOSS, "(p - y[i]) ** 2")),
        (COST, "one-class", (LOSS, "-y[i] * np.log(p)")),
        (COST, "last-point", ("J +=", "J =")),
        (COST, "first-point", ("    return J /", "        return J /")),
        (COST, "skips-a-point", ("range(count)", "range(count - 1)")),
        (COST, "divided-in-loop", ("    return J / count", "        J /= count\n    return J")),
        (COST, "outside-name", ("    count = len(y)\n", "", "as np", "as np\ncount = len(data)")),
        (COST, "error", ("np.dot(w, X[i])", "np.dot(w, X)")),
        (COST, "unwritten", ("return J / count", "return 0.0")),
        (GRADIENT, "sign", ("= sigmoid(w @ x + b) - label", "= label - sigmoid(w @ x + b)")),
        (GRADIENT, "not-averaged", ("db / m,", "db,")),
        (GRADIENT, "no-x", ("error * x", "error")),
        (GRADIENT, "no-sigmoid", ("= sigmoid(w @ x + b)", "= w @ x + b")),
        (GRADIENT, "last-point", ("dw = dw + error", "dw = error")),
        (GRADIENT, "wrong", ("error * x", "error * x * x")),
        (GRADIENT, "error", ("zip(X, y)", "zip(X)", "db, dw = c", "dw, db = c")),
        (DESCENT, "ascent", ("w -= alpha", "w += alpha", "b - alpha", "b + alpha")),
        (DESCENT, "not-simultaneous", ("alpha * db", "alpha * compute_gradient(X, y, w, b)[0]")),
        (DESCENT, "changes-input", ("w_in.copy()", "w_in")),
        (DESCENT, "first-point", ("    return w,", "        return w,")),
        (DESCENT, "factor", ("alpha * ", "")),
        (DESCENT, "wrong", ("range(num_iters)", "range(1, num_iters)")),
        (DESCENT, "wrong", ("db, dw = c", "dw, db = c", "costs.append", "print")),
    ],
)
def test_a_slip_is_named_once(name, slip, changes):
    code = edited(LOOPS, *changes)
    assert faults_in(code) == {name: slip}
    (finding,) = (each for each in report_on(code).findings if each.name == name)
    assert explain(finding).sentence
    assert not are_right(finding.kind, finding.outputs)


@pytest.mark.parametrize(
    ("code", "slip", "changes"),
    [
        (WITH_THETA, "b-penalised", ("weights[0] = 0", "pass")),
        (WITH_THETA, "penalty-factor", ("(2 * m)", "m")),
        (WITH_THETA, "penalty-factor", ("Lambda / m * w", "Lambda * w")),
        (WITH_THETA, "wrong", ("Lambda / ", "0 / ")),
        (WITH_THETA, "changes-input", ("theta.copy()", "theta")),
        (IN_COLUMNS, "broadcast", ("A - Y", "A - Y.T")),
        (IN_COLUMNS, "broadcast", ("-Y * np.log(A) - (1 - Y)", "-Y.T * np.log(A) - (1 - Y.T)")),
        (IN_COLUMNS, "not-averaged", ("np.mean(", "np.sum(")),
    ],
)
def test_slips_in_the_other_forms(code, slip, changes):
    assert [*faults_in(edited(code, *changes)).values()] == [slip]


def test_the_stubs_are_unwritten():
    assert [*faults_in(starter()).values()] == ["unwritten"] * 4


def test_the_smallest_example_has_the_sum_by_hand():
    finding = report_on(edited(LOOPS, "J / count", "J", "J = 0", "J = 0; print(count)")).findings[1]
    told = explain(finding)
    # σ(0.5) = 0.62246 and σ(1) = 0.73106, whose losses are 0.47408 and 1.31326.
    assert told.given == "X = [[2], [3]],  y = [1, 0],  w = [0.5],  b = −0.5"
    assert (told.theirs, told.ours) == ("J = 1.7873", "J = 0.8937")
    assert told.by_hand[-1] == "J = (0.4741 + 1.3133) / 2 = 0.8937"
    assert finding.printed == "2\n"


def test_an_exception_shows_the_students_own_line():
    told = explain(report_on(edited(LOOPS, "X[i]", "X[i + 1]")).findings[1])
    assert told.sentence.startswith("IndexError")
    assert told.line == "Line 10:  p = sigmoid(np.dot(w, X[i + 1]) + b)"


def test_a_loop_over_the_points_is_told_from_numpys():
    assert [each.loops for each in report_on(LOOPS).findings[1:3]] == [True, True]
    assert not report_on(WITH_THETA).findings[0].loops


def test_what_is_only_a_limit_is_a_remark():
    scalar = edited(LOOPS, "np.exp", "math.exp", "import numpy", "import math, numpy")
    assert "one-by-one" in report_on(scalar).findings[0].remarks
    two = edited(
        LOOPS,
        "np.zeros(len(w))",
        f"np.zeros({FIRST.n})",
        "b))\n    return w",
        "b)/2)\n    return w",
    )
    assert [each.remarks for each in report_on(two).findings[1:]] == [
        ("tails",),
        ("two-features",),
        ("two-features", "history"),
    ]


def test_a_function_of_no_known_form_is_not_called_wrong():
    report = report_on("def cost(h, y):\n    return 1\ndef sigmoid(x, w, b):\n    return 1")
    assert (report.findings, report.unchecked) == ((), ("cost", "sigmoid"))
