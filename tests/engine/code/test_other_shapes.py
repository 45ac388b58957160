"""Right code that cannot take the usual arrays is judged on its own, or not called wrong."""

import pytest

from engine.code.comparing import compare
from engine.code.explaining import describe_comparison, explain
from engine.code.sentences import verdict_name
from engine.code.source import Source
from engine.messages import no_progress
from tests.engine.code.solutions import IN_COLUMNS, LOOPS, WITH_THETA, edited, faults_in, report_on
from tests.engine.code.test_process import overlapping, start

ONE_FEATURE = edited(
    LOOPS,
    *("np.dot(w, X[i])", "w * X[i]", "w @ x", "w * x", "np.zeros(len(w))", "0"),
    *("w_in.copy()", "w_in"),
)
WIDE = edited(WITH_THETA, "m = y.size", "m, theta = y.size, theta.reshape(28, 1)")
TABLE = edited(LOOPS, "X[i]", "X.iloc[i]", "y[i]", "y.iloc[i]", "zip(X,", "zip(X.values,")


def as_file(code, folder):
    return Source((code,), folder=folder)


@pytest.mark.parametrize(
    ("code", "remark"),
    [
        (ONE_FEATURE, "one feature only"),
        (WIDE, "27 features only"),
        (edited(LOOPS, "np.zeros(len(w))", "np.zeros(3)"), "3 features only"),
        (edited(IN_COLUMNS, "w.T", "w.reshape(1, 784)"), "784 features only"),
    ],
)
def test_a_function_may_fix_its_width(code, remark, tmp_path):
    assert faults_in(as_file(code, tmp_path)) == {}
    assert remark in explain(report_on(as_file(code, tmp_path)).findings[-1]).sentence


@pytest.mark.parametrize(
    ("code", "faults"),
    [
        (edited(ONE_FEATURE, "J / count", "J"), {"compute_cost": "not-averaged"}),
        (edited(WIDE, "weights[0] = 0", "pass"), {"cost_function_reg": "b-penalised"}),
        (edited(TABLE, "J / count", "-J / count"), {"compute_cost": "sign"}),
        # These are right for one width by chance.
        (edited(LOOPS, "np.dot(w, X[i]) + b", "sum(w * X[i] + b)"), {"compute_cost": "wrong"}),
        (edited(LOOPS, "np.zeros(len(w))", "np.zeros(m)"), {"compute_gradient": "error"}),
    ],
)
def test_another_shape_hides_no_slip(code, faults, tmp_path):
    assert faults_in(as_file(code, tmp_path)) == faults


def test_the_typed_stub_must_take_any_number_of_features():
    assert "compute_cost" in faults_in(ONE_FEATURE)


def test_a_run_on_other_features_says_so():
    *_, last = compare(Source((WIDE,)), start(overlapping()), 5, no_progress)
    assert "another number of features" in describe_comparison(last, False)


@pytest.mark.parametrize(
    "code",
    [
        TABLE,
        edited(WITH_THETA, "X, y, Lambda):", "*args):\n    X, y, Lambda = args"),
        edited(LOOPS, "def compute_cost", "from a_course import compute_cost\ndef unused"),
        edited(WITH_THETA, "1 / (1 + np.exp(-X @ theta))", "sigmoid.sigmoid(X @ theta)")
        + "import sigmoid",
        edited(WITH_THETA, "h = 1 / (1 + np.exp(-X", "from ex2 import sigmoid; h = sigmoid((X"),
        WITH_THETA + "def optimize(theta, X, y):\n    return theta + 1",
    ],
)
def test_what_right_code_leans_on_is_made_up_for(code):
    assert faults_in(code) == {}


@pytest.mark.parametrize(
    "code",
    [
        edited(WITH_THETA, "m = y.size", "m = len(X.columns)"),
        edited(WITH_THETA, "1 / (1 + np.exp(-X @ theta))", "sigmoid(X, theta)")
        + "from a_course import sigmoid",
    ],
)
def test_what_cannot_be_judged_is_not_blamed(code):
    assert verdict_name(report_on(code).findings[0]) == "could not be checked"


def test_a_clash_of_shapes_shows_them():
    finding = report_on(edited(LOOPS, "np.dot(w, X[i])", "w @ X")).findings[1]
    assert explain(finding).given == "X.shape = (5, 2),  y.shape = (5,),  w.shape = (2,)"


def test_a_caret_is_explained():
    finding = report_on(edited(LOOPS, "np.exp(-z)", "np.e ^ -z")).findings[0]
    assert "not a power" in explain(finding).sentence
