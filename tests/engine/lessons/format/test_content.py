"""The built-in lessons and the formula sheet say true things, in both languages."""

import re

import msgspec
import numpy as np
import pytest
from scipy.special import expit, softmax
from scipy.stats import bernoulli
from statsmodels.api import Logit

from engine.analysis.scoring.calibration import calibration
from engine.analysis.viewing.landscape import survey
from engine.lessons import built_in_lessons
from engine.lessons.authoring.writer import axis_names, renamed
from engine.lessons.format.quantities import measure
from engine.lessons.format.reader import parse_lesson
from engine.lessons.format.schema import Demonstration
from engine.lessons.format.text import PLACEHOLDER
from engine.lessons.homework.marking import mark_folder
from engine.lessons.judging.attempt import Attempt
from engine.messages import InputError
from engine.problem.examples import load_example
from engine.runs.snapshot import take_snapshot
from engine.runs.training import Stop, train
from gui.help.sheet import class_topics, topics
from tests.engine.lessons.student import Student
from tests.engine.lessons.tex import sides, slope
from tests.paths import ROOT

LESSONS = built_in_lessons()
TEXT_FIELDS = {"title", "text", "live", "done", "hint", "reply", "axes", "classes"}


def texts(part):
    for name, value in msgspec.structs.asdict(part).items():
        for each in value if isinstance(value, list | tuple) else [value]:
            if name in TEXT_FIELDS and each:
                yield each
            elif isinstance(each, msgspec.Struct):
                yield from texts(each)


def test_there_are_thirteen_short_lessons_and_each_step_has_a_task():
    assert [lesson.number for lesson in LESSONS] == list(range(1, 14))
    for lesson in LESSONS:
        assert 4 <= sum(not step.task.code for step in lesson.steps) <= 7
        assert all(step.task and step.task.done for step in lesson.steps)


def test_no_task_is_only_to_press_play():
    for step in (step for lesson in LESSONS for step in lesson.steps):
        assert not step.task.goal or step.predict or step.task.hint, step.title


def test_a_goal_that_takes_more_than_play_has_a_hint():
    for task in (step.task for lesson in LESSONS for step in lesson.steps):
        assert not task.goal or task.hint or task.show == Demonstration(play=True), task.text


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.key)
def test_every_text_is_in_both_languages(lesson):
    parts = [*lesson.steps, *lesson.data.own.values()]
    for text in [lesson.title, *(text for part in parts for text in texts(part))]:
        if isinstance(text, str):  # only symbols, or code
            assert not re.search("[a-z]{4}", re.sub(r"\{\w+\}|error", "", text)), text
            continue
        assert text.en and re.search("[\u4e00-\u9fff]", text.zh), text
        assert sorted(PLACEHOLDER.findall(text.en)) == sorted(PLACEHOLDER.findall(text.zh))


def test_show_me_uses_only_the_controls_on_show():
    for step in (step for lesson in LESSONS for step in lesson.steps):
        if show := step.task.show:
            used = {
                {"lam": "lambda"}.get(name, name) for name in msgspec.to_builtins(show.settings)
            }
            used -= {"threshold"} if step.view.panel == "metrics" else set()
            extras = {"play": show.play, "weights": show.weights, "tools": show.add}
            assert used | {name for name, on in extras.items() if on} <= step.controls, step.title


@pytest.mark.parametrize(
    ("lesson", "step", "steps", "quantity", "stated"),
    [
        (2, 1, 0, "boundary", 2.5),
        (3, 2, 10**5, "likelihood", 0.08875),
        (3, 5, 10**5, "cost", 0.484),
        (4, 1, 300, "mistakes", 6),
        (4, 4, 10**5, "cost", 0.1894),
        (4, 4, 10**5, "accuracy", 0.5),
        (4, 5, 10**5, "accuracy", 0.7),
        (5, 5, 0, "dj_dw", -1.25),
        (5, 5, 0, "next_w", 0.25),
        (5, 6, 1, "b", 0.05),
        (5, 7, 0, "dj_dw", -0.5),
        (5, 7, 0, "dj_dw2", -0.375),
        (6, 2, 10**5, "cost", 0.484),
        (7, 1, 10**5, "cost", 0.356),
        (8, 3, 0, "terms", 27),
        (8, 3, 0, "points", 40),
        (8, 3, 30, "holdout_cost", 0.271),
    ],
)
def test_figures_in_the_text_are_the_engines(lesson, step, steps, quantity, stated):
    run = train(Attempt(LESSONS[lesson - 1], step - 1).opening.run, steps, Stop(converged=True))
    assert measure(quantity, take_snapshot(run)) == pytest.approx(stated, rel=3e-3)


def test_lesson_4s_map_rings_the_worse_dip_and_the_better_is_more_accurate():
    worse, better = Student(4, 4).play(), Student(4, 4).weights(1.5, 1).play()
    assert [round(measure(name, better.snapshot), 4) for name in ("cost", "accuracy")] == [
        0.1115,
        0.7,
    ]
    theta = worse.run.model.parameters
    for bounds in ((-5, 2.5, -5, 4), (-7, 4, -3, 2)):  # in a tall card, and in a wide one
        contours = survey(worse.run.problem, theta, (0, 1), bounds, 48).contours
        lines = [each[1:] for each in np.split(contours, np.flatnonzero(np.isnan(contours[:, 0])))]
        rings = [line for line in lines if len(line) and np.allclose(line[0], line[-1])]
        assert any(ring[:, 0].min() < theta[0] < ring[:, 0].max() < 0 for ring in rings)


def test_lesson_7s_descent_turns_a_corner_and_then_crawls():
    start = Student(7, 1).run
    in_valley, at_stop, best = (train(start, n, Stop()).model for n in (20, 500, 10**5))
    assert abs(7 * in_valley.w[0] + in_valley.b) < 1 and in_valley.b > best.b / 10
    assert at_stop.b > best.b / 2


def test_lesson_8s_penalty_improves_both_hold_out_scores():
    overfit, calm = Student(8, 3).play().snapshot, Student(8, 4).change(lam=1).play().snapshot
    assert measure("holdout_cost", calm) < measure("holdout_cost", overfit) / 2
    assert measure("holdout_accuracy", calm) > measure("holdout_accuracy", overfit)


def weights_table(lesson, step):
    """By statsmodels. A step that is not about training must start at that optimum."""
    run = Attempt(LESSONS[lesson - 1], step - 1).opening.run
    x, y = run.problem.split.training
    fit = Logit(y.astype(float), run.problem.terms.expand(x).T).fit(disp=False)
    assert run.model.parameters == pytest.approx(fit.params, abs=1e-3)
    return [fit.bse[0], *np.exp([fit.params[0], *fit.conf_int()[0]])]


@pytest.mark.parametrize(
    ("lesson", "step", "error", "ratio_and_interval"),
    [
        (9, 5, 0.416, [1.86, 0.82, 4.20]),
        (9, 6, 0.208, [1.86, 1.24, 2.79]),
        (10, 1, 0.064, [0.54, 0.48, 0.62]),
        (10, 6, 0.081, [1.11, 0.94, 1.29]),
    ],
)
def test_the_intervals_in_the_text_are_statsmodels(lesson, step, error, ratio_and_interval):
    found, *ratios = weights_table(lesson, step)
    assert (round(found, 3), np.round(ratios, 2).tolist()) == (error, ratio_and_interval)


def test_the_shares_in_lesson_10_are_those_of_its_data():
    (is_woman, department), y = Attempt(LESSONS[9], 0).opening.run.problem.split.training
    is_easy, is_woman = department < 2, is_woman == 1
    shares = [y[is_easy], y[~is_easy], is_easy[~is_woman], is_easy[is_woman]]
    assert [round(100 * each.mean()) for each in shares] == [64, 26, 51, 7]
    assert [y[~is_woman].sum(), y[is_woman].sum(), (1 - y[is_woman]).sum()] == [1198, 557, 1278]


def test_the_bills_in_lesson_11_are_those_of_its_models():
    def mistakes(step, threshold):
        snapshot = Student(11, step).change(threshold=threshold).snapshot
        return measure("false_positives", snapshot), measure("false_negatives", snapshot)

    weights_table(11, 4)
    assert [mistakes(4, 0.5), mistakes(4, 0.1)] == [(2, 7), (18, 0)]  # 65 and 18


def test_lesson_11s_tripled_model_is_overconfident_beyond_every_error_bar():
    (x, *_), y = Student(11, 6).run.problem.split.training
    z = 1.861 * x - 11.605
    assert len(y) == 2000 and y[sigma(3 * z) < 0.1].sum() > y[sigma(z) < 0.1].sum()
    tripled, trained = calibration(3 * z, y), calibration(z, y)
    assert np.round([tripled.predicted[1:3], tripled.observed[1:3]], 2).tolist() == [
        [0.21, 0.81],
        [0.39, 0.62],
    ]
    low, high = tripled.interval
    assert np.where(
        tripled.predicted < 0.5, tripled.predicted < low, tripled.predicted > high
    ).all()
    low, high = trained.interval
    assert ((low < trained.predicted) & (trained.predicted < high)).all()


def test_department_a_is_the_exception_that_lesson_10_says():
    (is_woman, department), y = Student(10, 4).run.problem.split.training

    def odds_ratio(departments):
        rows = np.isin(department, departments)
        terms = np.column_stack([is_woman, *(department == each for each in departments)])
        return np.exp(Logit(y[rows].astype(float), terms[rows]).fit(disp=False).params[0])

    assert np.round([odds_ratio([0]), odds_ratio([1, 2, 3, 4, 5])], 2).tolist() == [2.86, 0.97]
    assert [round(100 * y[(department == 0) & (is_woman == n)].mean()) for n in (1, 0)] == [82, 62]


def test_lesson_10_has_the_examples_points_under_chinese_names():
    own, example = LESSONS[9].data.problem("berkeley", "zh"), load_example("berkeley")[0]
    gender, department = own.dataset.names.columns
    assert (gender.name, gender.levels, department.name) == ("性别", ("男", "女"), "院系")
    assert np.array_equal(own.points.x, example.points.x)
    assert np.array_equal(own.points.y, example.points.y)


def test_renaming_its_classes_leaves_its_columns_alone():
    data = LESSONS[9].data.own["berkeley"]
    assert axis_names(data, "en") == renamed(data, ["", ""], ["no", "yes"], "en").axes == []


def test_a_column_with_two_names_must_be_given_by_its_number():
    source = LESSONS[9].source.replace(b"features = [1, 2]", b'features = ["gender", 2]')
    with pytest.raises(InputError, match="gender"):
        parse_lesson(source)


@pytest.mark.parametrize("b", [-800, -2.197225, 0, 0.405, 2.5, 800])
def test_entropy_is_scipys(b):
    expected = bernoulli(expit(b)).entropy()
    assert measure("entropy", Student(3, 7).weights(0, b).snapshot) == pytest.approx(expected)


@pytest.mark.parametrize("number", [3, 11])
def test_work_on_a_lesson_that_has_gained_a_step_or_other_points_keeps_its_marks(number):
    (row,) = mark_folder(
        LESSONS[number - 1], ROOT / f"tests/fixtures/homework/earlier-lesson{number}"
    )
    assert row.solved == 6


def test_chinese_has_one_word_for_each_idea():
    sources = [lesson.source.decode() for lesson in LESSONS]
    text = "".join(sources) + (ROOT / "resources/translations/zh.ts").read_text("utf-8")
    assert text.count("几率") == 1  # as other books' word
    assert not re.findall(r"探针|有限的最优解|得分(?![* ]+z)", text)


X, Y = np.array([0.7, -1.3, 2.1]), np.array([1.0, 0.0, 0.0])
W, B, LAM = 0.8, -0.3, 0.6


def sigma(z):
    return 1 / (1 + np.exp(-z))


def entropy(f, y):
    return -y * np.log(f) - (1 - y) * np.log(1 - f)


def cost(w, b, lam):
    return entropy(sigma(w * X + b), Y).mean() + lam / (2 * len(X)) * w**2


def finite_differences(loss, lam):
    """By the left side of the formula that claims each."""
    z = W * X + B
    return {
        "dz_dw": slope(lambda w: w * X + B, W),
        "df_dz": slope(sigma, z),
        "dl_df": slope(lambda f: loss(f, Y), sigma(z)),
        "dl_dz": slope(lambda z: loss(sigma(z), Y), z),
        "dl_dzz": slope(lambda z: slope(lambda z: loss(sigma(z), Y), z), z),
        "dl_dw": slope(lambda w: loss(sigma(w * X + B), Y), W),
        "dl_db": slope(lambda b: loss(sigma(W * X + b), Y), B),
        "dJ_dw": slope(lambda w: cost(w, B, lam), W),
        "dJ_db": slope(lambda b: cost(W, b, lam), B),
    }


def derivations():
    blocks = [step.formulas for lesson in LESSONS[:12] for step in lesson.steps]
    blocks += [formulas for column in topics() for _, formulas, _ in column]
    for block in blocks:
        is_squared = any("(f - y)^2" in tex for tex in block)
        for line in re.split(r"\n(?!=)", "\n".join(block)):
            claim = line.split(r"\Rightarrow \quad")[-1].removesuffix("> 0").strip()
            if claim.startswith(r"\frac{\partial"):
                yield claim, is_squared


def test_the_derivations_are_found():
    assert len(list(derivations())) == 19


@pytest.mark.parametrize(("claim", "is_squared"), list(derivations()))
def test_every_derivative_shown_matches_finite_differences(claim, is_squared):
    loss = (lambda f, y: (f - y) ** 2 / 2) if is_squared else entropy
    derivatives = finite_differences(loss, LAM if "lambda" in claim else 0)
    z = W * X + B
    names = {"x": X, "y": Y, "z": z, "f": sigma(z), "w": W, "m": len(X), "L": LAM}
    left, *rights = sides(claim, names | derivatives)
    assert rights
    for right in rights:
        assert right == pytest.approx(left, rel=1e-5)


def class_values(is_softmax):
    """Of class k = 1 among three, by the TeX that stands for each."""
    y, w, b = np.array([1, 0, 2]), np.array([0.4, W, -0.5]), np.array([0.2, B, 0.6])
    truth, k = np.eye(3)[y], np.eye(3)[1]

    def losses(z):
        if is_softmax:
            return -np.log(softmax(z, axis=1)[truth == 1])
        return entropy(expit(z), truth).sum(axis=1)

    def total(w, b):
        return losses(np.outer(X, w) + b).mean() + LAM / (2 * len(X)) * w @ w

    z = np.outer(X, w) + b
    p = softmax(z, axis=1)
    return {
        r"\frac{\partial \ell}{\partial z_k}": slope(lambda h: losses(z + h * k), 0),
        r"\frac{\partial J}{\partial w_{kj}}": slope(lambda h: total(w + h * k, b), 0),
        r"\frac{\partial J}{\partial b_k}": slope(lambda h: total(w, b + h * k), 0),
        r"\sum_{c} e^{z_c}": np.exp(z).sum(axis=1),
        r"\sigma(z_k)": expit(z[:, 1]),
        r"\ln P_y": np.log(p[truth == 1]),
        r"\ell": losses(z),
        **dict.fromkeys(("P_k", "P_{ik}"), p[:, 1]),
        **dict.fromkeys(("Y_k", "Y_{ik}"), truth[:, 1]),
        **dict.fromkeys((r"\mathbf{w}_k", "w_{kj}"), W),
        r"\mathbf{x}": X,
        "P_0": p[:, 0],
        "f_k": expit(z[:, 1]),
        "z_k": z[:, 1],
        "z_0": z[:, 0],
        "b_k": B,
    }


@pytest.mark.parametrize(
    ("tex", "is_softmax"),
    [
        (tex, r"\sigma" not in formulas[0])
        for column in class_topics()
        for _, formulas, _ in column
        for tex in formulas
    ],
)
def test_every_formula_of_more_classes_holds(tex, is_softmax):
    values = class_values(is_softmax)
    for place, symbol in enumerate(values):
        tex = tex.replace(symbol, f"(D[{place}])")
    left, right = sides(tex, {"D": [*values.values()], "m": len(X), "L": LAM, "x": X})
    assert right == pytest.approx(left, rel=1e-5)
