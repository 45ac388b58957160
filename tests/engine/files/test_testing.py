"""A second table with labels, against scikit-learn and against rows counted by hand."""

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, log_loss

from engine.analysis.solving.optimum import find_optimum
from engine.files import predicting
from engine.files.loading import Request, load
from engine.files.opening import open_saved
from engine.files.saving import save
from engine.files.testing import agreement, with_test_file
from engine.lessons.authoring.capture import captured
from engine.lessons.format.data import Datasets
from engine.lessons.format.scene import opening_scene
from engine.maths.forms import Form
from engine.maths.rules import Rule
from engine.messages import InputError
from engine.problem.dataset import Dataset
from engine.problem.holding_out import with_share
from engine.problem.problem import Problem
from engine.problem.settings import Settings
from engine.runs.run import Run
from engine.runs.snapshot import take_snapshot
from engine.tables import ColumnChoice
from engine.view import View
from engine.workspace import Workspace
from tests.paths import FIXTURES

PETS = "size,kind,age,bites\n1,cat,3,no\n2,dog,4,yes\n3,cat,5,yes\n4,dog,1,no\n2,cat,2,no\n"
BOTH = {"x": ("size", "kind"), "y": "bites"}


@pytest.fixture
def tables(tmp_path):
    def read(training, test, **choice):
        (tmp_path / "train.csv").write_text(training)
        (tmp_path / "test.csv").write_text(test)
        request = Request(tmp_path / "train.csv", choice=ColumnChoice(**choice))
        return load(request).workspace.run.problem, tmp_path / "test.csv"

    return read


def held(problem):
    x, y = problem.split.holdout
    return sorted(zip(x[0].tolist(), y.tolist(), strict=True))


def as_text(x, y):
    return "a,b,y\n" + "".join(f"{a},{b},{c}\n" for (a, b), c in zip(x, y, strict=True))


@pytest.mark.parametrize("classes", [2, 3])
def test_the_test_table_is_scored_and_teaches_the_model_nothing(tables, classes):
    random = np.random.default_rng(classes)
    y = np.arange(90) % classes
    x = random.normal(y[:, None], 2, (90, 2)) * np.repeat([1, 3], [60, 30])[:, None]
    alone, path = tables(as_text(x[:60], y[:60]), as_text(x[60:], y[60:]), all_classes=True)
    problem = with_test_file(alone, path).problem
    assert problem.settings.alpha == approx(alone.settings.alpha, rel=1e-12)
    assert problem.objective.design.scaling.mean == approx(x[:60].mean(axis=0))
    model = find_optimum(problem).model
    now = take_snapshot(Run.start(problem, model)).evaluation
    theirs = LogisticRegression(C=np.inf, tol=1e-10, solver="newton-cg").fit(x[:60], y[:60])
    assert now.holdout_cost == approx(log_loss(y[60:], theirs.predict_proba(x[60:])), rel=1e-6)
    assert now.holdout_confusion.accuracy == theirs.score(x[60:], y[60:])
    cases = predicting.read_cases_for(alone, path)
    found, _ = agreement(alone.dataset.names, cases, predicting.score(alone, model, cases))
    assert (found.matrix == confusion_matrix(y[60:], theirs.predict(x[60:]))).all()


@pytest.mark.parametrize(
    ("training", "choice", "test", "points"),
    [
        (PETS, BOTH, "BITES;Kind;size\n YES.;Dog;1,5\nno;cat;7\n", [(1.5, 1), (7, 0)]),
        (PETS, {"x": ("size",)}, "n,size,bites\na,1,no\nb,2,yes\nTotal,3,1\n", [(1, 0), (2, 1)]),
        (PETS, BOTH, "size,kind,bites\n1,cat,\n,cat,no\n3,cat,no\n4,cat\n", [(3, 0)]),
        ("1,5.5\n0,6.5\n1,7.5\n0,2.5\n", {"y": "1"}, "0,8\n1.0,9\n", [(8, 0), (9, 1)]),
        (
            "x,y\n1,a\n2,b\n3,c\n4,a\n",
            {"positive": "a", "against_rest": True},
            "x,y\n5,c\n6,A\n",
            [(5, 0), (6, 1)],
        ),
        (
            "x,y\n1,a\n2,b\n3,c\n4,a\n",
            {"positive": "a", "negative": "b"},
            "x,y\n5,c\n6,b\n",
            [(6, 0)],
        ),
        ("x,y,n\n1,0,3\n2,1,4\n", {"y": "y", "count": "n"}, "x,y,n\n5,1,2\n", [(5, 1)] * 2),
        (
            "x,dead,n\n1,1,3\n2,3,4\n",
            {"y": "dead", "trials": "n"},
            "x,dead,n\n5,1,3\n",
            [(5, 0), (5, 0), (5, 1)],
        ),
        (
            "x,yes,no\n1,1,3\n2,3,4\n",
            {"y": "yes", "failures": "no"},
            "x,no,yes\n5,2,1\n",
            [(5, 0), (5, 0), (5, 1)],
        ),
    ],
)
def test_labels_are_read_as_the_training_tables_were(tables, training, choice, test, points):
    problem, path = tables(training, test, **choice)
    assert held(with_test_file(problem, path).problem) == points
    swapped = problem.with_dataset(problem.dataset.with_classes_swapped())
    assert held(with_test_file(swapped, path).problem) == sorted((x, 1 - y) for x, y in points)


def test_points_drawn_on_a_line_take_a_table_of_one_feature(tmp_path):
    (path := tmp_path / "test.csv").write_text("x1,y\n1.5,0\n2.5,1\n")
    dataset = Dataset.of(np.array([[1.0, 2, 3]]), np.array([0, 1, 0]))
    problem = with_test_file(Problem(dataset, Settings(features=(0,))), path).problem
    assert held(problem) == held(problem.changed(features=(0, 1))) == [(1.5, 0), (2.5, 1)]


def test_rows_that_are_left_out_are_named(tables):
    test = "size,kind,bites\n1,cat,\nbig,cat,no\n3,cat,no\n"
    tested = with_test_file(*tables(PETS, test, **BOTH))
    assert "“big” in the column “size” on line 3" in tested.notes[0]
    assert tested.rows_dropped == 2 and "(lines: 2, 3)" in tested.notes[1]


def test_the_rows_in_use_and_the_logarithm_hold_for_the_test_table(tables):
    problem, path = tables(PETS, "size,age,bites\n7,2,no\n0,9,yes\n", x=("size",))
    problem = problem.changed(forms=((0, Form("log")),))
    with pytest.raises(InputError, match="“size” is 0 on line 3"):
        with_test_file(problem, path)
    tested = with_test_file(problem.changed(where=(Rule(2, "<", 9.0),)), path)
    assert (held(tested.problem), tested.rows_dropped) == ([(7, 0)], 0)


@pytest.mark.parametrize(
    ("test", "cause"),
    [
        ("size,kind\n1,cat\n", "no column “bites”"),
        ("size,bites\n1,no\n", "lacks these columns: kind"),
        ("size,kind,bites\n1,cat,no\n2,dog,maybe\n", "“maybe” in the column “bites” on line 3"),
        ("size,kind,bites\n1,cat,no\n\n2,fox,no\n", "“fox” in the column “kind” on line 4"),
        ("size,kind,bites\n1 lb,cat,no\n", "“size” has no value.*“1 lb”.*line 2"),
        ("size,kind,bites\n1,cat,?\n", "No row has both"),
    ],
)
def test_a_faulty_test_table_is_refused(tables, test, cause):
    with pytest.raises(InputError, match=f"^test.csv: .*{cause}"):
        with_test_file(*tables(PETS, test, **BOTH))


def test_a_new_class_costs_a_prediction_only_its_accuracy(tables):
    problem, path = tables(PETS, "size,bites\n1,maybe\n", x=("size",))
    cases = predicting.read_cases_for(problem, path)
    scored = predicting.score(problem, find_optimum(problem).model, cases)
    found, (note,) = agreement(problem.dataset.names, cases, scored)
    assert found is None and "“maybe” in the column “bites” on line 2" in note


def test_the_test_points_stay_so_through_edits_and_leave_with_their_table(tables):
    alone, path = tables(PETS, "age,size,bites\n1,7,no\n2,8,yes\n3,9,no\n", x=("size",))
    problem = with_test_file(with_share(alone, 0.5), path).problem
    assert len(problem.changed(features=(0, 2)).points) == 8  # The spare columns came too.
    problem = problem.with_moved(5, np.array([0.0, 0, 1]), 0).with_removed(np.array([0, 6]))
    problem = problem.with_added(np.array([[8.5], [0], [1]]), 1)
    assert held(problem) == [(0, 0), (9, 0)]
    assert held(with_test_file(problem, path).problem) == [(7, 0), (8, 1), (9, 0)]
    assert with_share(problem, 0).points.x[0].tolist() == [2, 3, 4, 2, 8.5]


def test_it_is_saved_and_captured(tables, tmp_path):
    choice = {"positive": "a", "against_rest": True}
    tested = with_test_file(*tables("x,y\n1,a\n2,b\n3,c\n4,a\n", "x,y\n5,c\n6,a\n", **choice))
    problem = tested.problem.with_removed(np.array([0]))
    run = Run.start(problem)
    save(Workspace(run), tmp_path / "work.logitlab")
    step, data = captured(problem, run.model, View())
    for again in (
        open_saved(tmp_path / "work.logitlab"),
        opening_scene(step, Datasets({"": data})),
    ):
        assert again.run.problem.settings == problem.settings
        assert again.run.problem.dataset.names.labelling == problem.dataset.names.labelling
        assert held(again.run.problem) == [(5, 0), (6, 1)]


@pytest.mark.parametrize(
    ("name", "count", "told"), [("Freq", 5, "as often as its “Freq”"), ("pets", 2, "used: pets")]
)
def test_counts_that_the_work_knows_nothing_of_are_used_or_pointed_out(tables, name, count, told):
    problem, path = tables(PETS, f"size,kind,bites,{name}\n1,cat,no,3\n2,dog,yes,2\n", **BOTH)
    tested = with_test_file(problem, path)
    assert len(held(tested.problem)) == count and told in tested.notes[0]


def test_the_weights_of_arff_rows_count_in_a_test_and_in_the_accuracy_of_predictions(tables):
    head = "@relation r\n@attribute size real\n@attribute bites {no,yes}\n@data\n"
    problem, path = tables(PETS, head + "1,no,{3}\n2,yes\n4,no,{0}\n", x=("size",), y="bites")
    assert held(with_test_file(problem, path).problem) == [(1, 0)] * 3 + [(2, 1)]
    cases = predicting.read_cases_for(problem, path)
    predictions = predicting.score(problem, problem.typed_model([1, -3]), cases)
    found, _ = agreement(problem.dataset.names, cases, predictions)
    assert len(predictions.label) == 3 and found.matrix.tolist() == [[3, 0], [1, 0]]
    path.write_text(head + "1,no,{0.5}\n2,yes\n")
    with pytest.raises(InputError, match="line 5 has the weight"):
        with_test_file(problem, path)


def test_grouped_work_of_version_2_takes_a_test_file_of_successes_out_of_trials(tmp_path):
    problem = open_saved(FIXTURES / "saved/version2-grouped.logitlab").run.problem
    (tmp_path / "test.csv").write_text("dose,sex,dead,n\n1,f,1,4\n2,m,3,3\n")
    tested = with_test_file(problem, tmp_path / "test.csv").problem
    assert held(tested) == [(1, 0)] * 3 + [(1, 1)] + [(2, 1)] * 3
