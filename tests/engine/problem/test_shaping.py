"""Shaped models against statsmodels on columns that were worked out beforehand."""

import json
import subprocess
import sys

import numpy as np
import pytest
import statsmodels.api as sm

from engine.analysis.refitting.resampling import refits
from engine.analysis.statistics.nesting import NotNested, compare
from engine.analysis.statistics.summarising import summarise
from engine.files.opening import open_saved
from engine.files.predicting import read_cases_for, score
from engine.files.saving import save
from engine.files.script.writing import write_script
from engine.files.testing import with_test_file
from engine.lessons.authoring.capture import captured
from engine.lessons.format.data import Datasets
from engine.lessons.format.scene import with_settings
from engine.maths.forms import LOG
from engine.messages import InputError
from engine.problem import shaping
from engine.problem.forms import form_text, read_form
from engine.problem.importing import problem_from_table
from engine.runs.run import Run
from engine.runs.snapshot import take_snapshot
from engine.runs.training import NEVER, train
from engine.tables import ColumnChoice, parse_text, select
from engine.view import View
from engine.wording.effects import effect_in_words
from engine.workspace import Workspace

random = np.random.default_rng(5)
AGE, PAY = random.integers(18, 70, 300), random.lognormal(11, 0.5, 300).round()
TOWN, CUPS = random.choice(["Ayr", "Bath", "Cork"], 300), random.integers(0, 4, 300)
MARK = (AGE / 4 + 6 * np.log(PAY) + random.normal(0, 6, 300)).round(1)
PASSED = MARK > 77
ROWS = (",".join(map(str, row)) for row in zip(AGE, PAY, TOWN, CUPS, MARK, strict=True))
TEXT = "age,pay,town,cups,mark\n" + "\n".join(ROWS)
EVERY_KIND = {
    "x": ("log(pay)", "cups", "town=Bath", "cups^2", "age"),
    "bands": ("age=30,50",),
    "where": ("town != Cork",),
}


def problem_of(text=TEXT, y="mark>77", **choice):
    return problem_from_table(select(parse_text(text), ColumnChoice(y=y, **choice)))


def fitted(columns, rows=slice(None)):
    X = np.column_stack([*columns, np.ones(300)]).astype(float)
    scale = np.abs(X).max(axis=0)
    fit = sm.Logit(PASSED[rows], X[rows] / scale).fit(disp=0)
    return fit.params / scale, fit.bse / scale


@pytest.mark.parametrize(
    ("choice", "degree", "columns"),
    [
        ({"x": ("LOG(Pay)",)}, 1, {"log(pay)": np.log(PAY)}),
        ({"x": ("age", "cups>0", "age^2")}, 1, {"age": AGE, "cups>0": CUPS > 0, "age²": AGE**2}),
        ({"x": ("pay", "pay^3")}, 1, {"pay": PAY, "pay³": PAY**3}),
        ({"x": ("pay^-1", "age^0.5")}, 1, {"pay⁻¹": 1 / PAY, "age^0.5": AGE**0.5}),
        ({"x": ("town!=ayr",)}, 1, {"town≠Ayr": TOWN != "Ayr"}),
        (
            {"x": ("age",), "bands": ("age=30,50",), "references": (("age", "40"),)},
            1,
            {"age<30": AGE < 30, "age≥50": AGE >= 50},
        ),
        (
            {"x": ("log(pay)", "cups>1"), "interactions": (("pay", "cups"),)},
            1,
            {
                "log(pay)": np.log(PAY),
                "cups>1": CUPS > 1,
                "log(pay)×cups>1": np.log(PAY) * (CUPS > 1),
            },
        ),
        (
            {"x": ("log(age)", "cups>1")},
            2,
            {
                "log(age)": np.log(AGE),
                "cups>1": CUPS > 1,
                "log(age)²": np.log(AGE) ** 2,
                "log(age)×cups>1": np.log(AGE) * (CUPS > 1),
            },
        ),
    ],
)
def test_a_shaped_model_is_that_of_the_columns_worked_out(choice, degree, columns):
    problem = problem_of(**choice).changed(degree=degree)
    summary, (estimate, se) = summarise(problem), fitted(columns.values())
    assert problem.terms.names == list(columns)
    assert summary.estimate == pytest.approx(estimate, rel=1e-6)
    assert summary.se == pytest.approx(se, rel=1e-6)


def test_rules_on_rows_all_hold_and_those_on_kept_columns_can_be_taken_back():
    problem = problem_of(x=("age",), where=("town!=Cork", "cups>=1", "mark<90"))
    rows = (TOWN != "Cork") & (CUPS >= 1) & (MARK < 90)
    assert summarise(problem).estimate == pytest.approx(fitted([AGE], rows)[0])
    assert len(refits(problem, resamples=2)) == 2
    for rule in problem.settings.where:
        problem = shaping.with_where(problem, rule, False)
    assert len(problem.points) == np.count_nonzero(MARK < 90)


def test_a_rule_on_the_label_can_leave_two_classes_or_more():
    problem = problem_of(y="town", x=("age",), where=("town!=Ayr",))
    assert problem.dataset.names.classes == ("Bath", "Cork")
    problem = problem_of(y="town", x=("log(pay)",), where=("age>30",), all_classes=True)
    assert (problem.class_count, len(problem.points)) == (3, np.count_nonzero(AGE > 30))


def test_a_real_columns_name_wins():
    text = "a,log(a),a>1\n1,5,0\n2,7,1\n3,6,0\n4,8,1"
    problem = problem_of(text, "a>1", x=("log(a)",))
    assert problem.terms.expand(problem.points.x)[0].tolist() == [5, 7, 6, 8]
    assert problem.points.y.tolist() == [0, 1, 0, 1]


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"x": ("log(cups)",)}, f"“cups” is 0 on line {np.argmax(CUPS == 0) + 2}"),
        ({"x": ("cups^-1",)}, "cups⁻¹ has no value"),
        ({"x": ("pay^6",)}, "too large"),
        ({"x": ("age^7",)}, "from −6 to 6"),
        ({"x": ("log(town)",)}, "is a category"),
        ({"x": ("log(wage)",)}, "No single column"),
        ({"x": ("age^2", "age^2")}, "chosen twice"),
        ({"x": ("age>0",)}, "Every row has age > 0"),
        ({"x": ("age",), "where": ("age>60", "age<30")}, "No row has age > 60 and age < 30"),
        ({"x": ("age",), "where": ("age>99",)}, "runs from 18 to 69"),
        ({"x": ("age",), "where": ("mark>80",)}, "only one class"),
        ({"x": ("age",), "bands": ("age=50,30",)}, "rising numbers"),
        ({"x": ("age",), "bands": ("age=30.1,30.2",)}, "No row has 30.1≤age<30.2"),
        ({"x": ("age",), "bands": ("age",)}, "COL=A,B"),
        ({"x": ("mark",)}, "chosen twice"),
        ({"y": "mark>500"}, "No row has mark > 500"),
    ],
)
def test_bad_shaping_is_refused_with_its_cause(choice, cause):
    with pytest.raises(InputError) as refusal:
        problem_of(**choice)
    assert cause in str(refusal.value)


def test_rows_cannot_come_back_that_have_no_logarithm():
    problem = problem_of(x=("log(cups)",), where=("cups>0",))
    with pytest.raises(InputError, match="on line"):
        shaping.with_where(problem, problem.settings.where[0], False)


def test_a_power_is_tested_against_the_model_without_it():
    assert compare(problem_of(x=("age",)), problem_of(x=("age", "age^2"))).degrees == 1
    assert isinstance(compare(problem_of(x=("age",)), problem_of(x=("log(age)",))), NotNested)


def test_new_cases_come_in_the_columns_own_units(tmp_path):
    problem, path = problem_of(x=("log(pay)",)), tmp_path / "new.csv"
    path.write_text("pay\n50000\n0\n")
    (w, b), _ = fitted([np.log(PAY)])
    cases = read_cases_for(problem, path)
    found = score(problem, summarise(problem).model, cases)
    assert cases.notes == ("log(pay) needs values above 0, and “pay” is 0 on line 3.",)
    assert found.z == pytest.approx([w * np.log(50000) + b, np.nan], nan_ok=True)


@pytest.mark.parametrize("is_swapped", [False, True])
def test_a_test_table_is_labelled_and_chosen_by_the_same_rules(tmp_path, is_swapped):
    problem, path = problem_of(x=("age",), where=("mark<90",)), tmp_path / "test.csv"
    if is_swapped:
        problem = problem.with_dataset(problem.dataset.with_classes_swapped())
    path.write_text("age,mark\n20,77\n30,77.5\n40,95\n50,\n")
    _, y = with_test_file(problem, path).problem.split.holdout
    assert y.tolist() == [is_swapped, not is_swapped]


def test_effects_are_told_in_the_columns_own_terms():
    problem = problem_of(**EVERY_KIND)
    summary = summarise(problem)
    log, cups, town, _, band, _ = (effect_in_words(problem, summary, row) for row in range(6))
    ratio = 1.1 ** summary.estimate[0]
    assert log.startswith(f"Each 10% more of pay multiplies the odds of mark > 77 by {ratio:.3g} ")
    assert "means little alone" in cups
    assert town.startswith("Having town=Bath rather than not")
    assert band.startswith("Having 30≤age<50 rather than age<30")


def test_shaping_is_saved_captured_and_scripted(tmp_path):
    problem = problem_of(**EVERY_KIND)
    run = train(Run.start(problem), 20, NEVER)
    save(Workspace(run), tmp_path / "work.logitlab")
    opened = open_saved(tmp_path / "work.logitlab").run.problem
    step, data = captured(problem, run.model, View())
    in_lesson = with_settings(Datasets({"own": data}).problem("own"), step.settings)
    for again in (opened, in_lesson):
        assert (again.settings, again.terms) == (problem.settings, problem.terms)
        assert again.dataset.names.labelling == problem.dataset.names.labelling

    script = tmp_path / "run.py"
    write_script(take_snapshot(run), script)
    code = script.read_text(encoding="utf-8") + "\nprint([*w.tolist(), float(b)])"
    printed = subprocess.check_output([sys.executable, "-X", "utf8", "-c", code], text=True)
    assert json.loads(printed.splitlines()[-1]) == pytest.approx(run.model.parameters)


def test_every_form_reads_back():
    problem = shaping.with_form(problem_of(**EVERY_KIND), 0, LOG)
    columns = problem.dataset.names.columns
    for pair in (*problem.settings.forms, *problem_of(**EVERY_KIND).settings.forms):
        assert read_form(form_text(*pair, columns), columns) == pair
