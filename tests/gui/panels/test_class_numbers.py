"""Metrics, Weights and the exports with three or more classes, against independent answers."""

import csv

import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtWidgets import QApplication
from sklearn.metrics import confusion_matrix, precision_score, recall_score

from engine.analysis.viewing.usual_values import choices_of
from engine.runs.run import Run
from engine.runs.snapshot import take_snapshot
from engine.workspace import Workspace
from gui.documents import prompts
from gui.plots.items import Picture, Text
from gui.settings.holdout import CrossValidationRows
from gui.widgets.sum_table import SumTable
from tests.gui.tables import begin, clusters, table_of


def numbers(texts):
    return [float(text.replace("−", "-").rstrip("%")) for text in texts]


def page(user):
    return user.bench.tabbed_card.pages[user.session.view.layout.panel]


def offered(user):
    return [name for name, each in page(user).switch.buttons.items() if each.isVisible()]


def shown(plot, kind):
    return [each for each in plot.scene().items() if isinstance(each, kind) and each.isVisible()]


def test_the_matrix_has_each_class_with_its_recall_and_precision(user, monkeypatch):
    written, load = {}, Text.load

    def noting(item, text, *rest):
        written[item] = text
        load(item, text, *rest)

    monkeypatch.setattr(Text, "load", noting)
    begin(user, clusters(4, 10, classes=tuple("ABCD")), panel="metrics")
    user.train(30)
    matrix, roc = page(user).parts
    assert not (roc.isVisible() or page(user).below.slider.isVisible() or offered(user))
    (x, y), rows = user.session.problem.split.training, user.session.run.model.rows
    says = (rows @ np.vstack([x, np.ones(40)])).argmax(axis=0)
    texts = [written[each] for each in sorted(shown(matrix, Text), key=lambda t: (t.y(), t.x()))]
    assert numbers(t for t in texts if t.isdigit()) == confusion_matrix(y, says).ravel().tolist()
    shares = np.array(numbers(t for t in texts if t[0].isdigit() and t.endswith("%"))) / 100
    expected = [score(y, says, average=None) for score in (recall_score, precision_score)]
    assert shares == pytest.approx(np.ravel(expected), abs=6e-4)


def test_weights_compare_each_class_with_the_reference_that_is_chosen(user):
    begin(user, clusters(3, 20, classes=tuple("ABC")), panel="weights", statistics=True)
    user.train()
    (x, y), table = user.session.problem.split.training, user.part("weights")
    user.choose(page(user).below.reference, "C")
    user.settle()
    fit = sm.MNLogit((y + 1) % 3, np.column_stack([*x, np.ones(60)])).fit(disp=0)
    cells, estimates = table.sheet.cells, fit.params.T.ravel()
    assert (table.sheet.against, table.sheet.names[3]) == ("against C", "B · column 1")
    for key, expected in {
        "now": estimates,
        "estimate": estimates,
        "se": fit.bse.T.ravel(),
        "odds_ratio": np.exp(estimates),
    }.items():
        assert numbers(cells[key]) == pytest.approx(expected, rel=1e-3)
    table.rows.setCurrentIndex(table.rows.contents.index(4, 0))
    user.session.set_view(statistics=False)
    user.settle()
    assert "column 2 multiplies the odds of B against C" in table.sheet.sentence
    assert "se" not in table.sheet.cells and not table.sheet.remarks
    table.copy()
    assert "B against C\tcolumn 2" in QApplication.clipboard().text()


def test_one_against_the_rest_has_a_model_for_each_class_and_no_reference(user):
    begin(user, clusters(3, 20, multiclass="one-vs-rest"), panel="weights")
    x, y = user.session.problem.split.training
    fits = [sm.Logit(y == k, np.column_stack([*x, np.ones(60)])).fit(disp=0) for k in range(3)]
    estimates = numbers(user.part("weights").sheet.cells["estimate"])
    assert estimates == pytest.approx(np.ravel([fit.params for fit in fits]), rel=1e-3)
    assert not page(user).below.reference.isVisible()


@pytest.mark.parametrize("multiclass", ["softmax", "one-vs-rest"])
def test_an_empty_class_and_a_separated_one_are_named(user, multiclass):
    problem = clusters(3, multiclass=multiclass).with_class_added()
    begin(user, problem, panel="weights", weights_row=9)
    assert "No training point is of Class 3" in user.part("weights").sheet.warning
    x, y = [[0, 1, 2, 3, 4, 5, 20, 21]], [0, 1, 0, 1, 0, 1, 2, 2]
    problem = table_of(x, y, classes=tuple("ABC"), multiclass=multiclass)
    begin(user, problem, panel="weights", weights_row=4)
    sheet = user.part("weights").sheet
    assert sheet.warning.startswith("C against") and "separated" in sheet.warning
    assert sheet.cells["estimate"][-2:] == ("–", "–") and sheet.cells["estimate"][0] != "–"


def test_no_digit_hides_another_and_no_pixel_is_a_yes_or_no(user):
    user.example("Handwritten digits")
    problem, places = user.session.problem, np.array(user.plot.editor.positions())
    assert np.unique(places, axis=1).shape == (2, 1797)
    assert np.abs(places - problem.points.x[[21, 42]]).max() <= 0.25
    assert not any(choices_of(problem, feature) for feature in problem.terms.features)


def test_the_digits_open_on_their_pictures_which_other_work_puts_away(user):
    user.example("Handwritten digits")
    assert user.session.view.layout.panel == "pictures"
    user.train(1)
    plot, (x, y) = user.part("pictures"), user.session.problem.split.training
    # The first step goes towards each class's average image, in standard units.
    standard = (x - x.mean(axis=1, keepdims=True)) / np.maximum(x.std(axis=1, keepdims=True), 1e-9)
    first = user.session.problem.settings.alpha * standard[:, y == 3].sum(axis=1) / len(y)
    assert plot.effects[3] == pytest.approx(first.reshape(8, 8), abs=1e-9)

    user.train(20)
    before = len(shown(user.plot, Picture))
    user.hover(*plot.samples[int(user.points.rows[3])].center().toTuple(), plot=plot)
    user.frame()
    assert len(shown(user.plot, Picture)) == before + 1
    powers = np.exp(user.session.run.model.rows @ np.append(x[:, 3], 1))
    assert numbers(plot.figures) == pytest.approx(100 * powers / powers.sum(), abs=0.06)
    user.example("Three blobs")
    assert user.session.view.layout.panel == "landscape"
    user.session.set_view(panel="weights")
    user.frame()
    assert offered(user) == ["weights", "tests", "lambda"]


def test_the_window_exports_every_class(user, tmp_path, monkeypatch):
    begin(user, clusters(3, classes=tuple("ABC")), panel="lambda", folds=3)
    user.train(5)
    assert user.part("lambda", 1).curve.weights.shape[1] == 6
    user.unfold()
    user.settle()
    assert "%" in user.window.findChild(CrossValidationRows).result.text()
    cases, path = tmp_path / "cases.csv", tmp_path / "out.csv"
    cases.write_text("column 1,column 2\n1,2\n")
    monkeypatch.setattr(prompts, "pick_file", lambda *_: cases)
    monkeypatch.setattr(prompts, "file_to_write", lambda *_: path)
    exports, rows = user.window.exports, user.session.run.model.rows
    powers = np.exp(rows @ [1, 2, 1])
    x = np.append(user.points.x[:, 0], 1)
    for export, expected in (
        (exports.predict, powers / powers.sum()),
        (exports.points, rows @ x),
        (exports.weights, (rows[1:] - rows[0]).ravel()),
        (exports.history, rows.ravel()),
    ):
        export()
        user.settle()
        with path.open(encoding="utf-8-sig") as file:
            cells = [cell for row in csv.reader(file) for cell in row]
        found = np.genfromtxt([cell or "nan" for cell in cells], delimiter="\t")
        assert all(np.isclose(found, each, rtol=1e-5).any() for each in expected), export


@pytest.mark.parametrize("panel", ["metrics", "calibration", "mistakes", "loss", "residuals"])
def test_a_plot_for_two_classes_may_be_resized_before_it_is_put_away(user, panel):
    begin(user, clusters(2), panel=panel)
    run = Run.start(clusters(3))
    user.session.load(Workspace(run, user.session.view))
    user.session.show_snapshot(take_snapshot(run))
    user.window.resize(1100, 700)
    user.settle()
    assert user.session.snapshot.problem.class_count == 3


def test_an_error_in_drawing_does_not_pass_through_a_layout(user, monkeypatch):
    errors = []
    with monkeypatch.context() as patch:
        patch.setattr("sys.excepthook", lambda _kind, error, _trace: errors.append(str(error)))
        patch.setattr(user.plot, "prepare", lambda: 1 / 0)
        user.window.resize(1100, 700)
    assert set(errors) == {"division by zero"}


@pytest.mark.parametrize(
    ("classes", "headings"),
    [
        (("4", "6", "8"), ["4", "6", "8"]),
        (
            ("Normal", "Obesity_Type_I", "Obesity_Type_II"),
            ["Normal", "Obesi…Type_I", "Obesi…ype_II"],
        ),
        (("a", "Type of A in blood", "Type of B in blood"), ["a", "Type of A i…", "Type of B i…"]),
        (("a", "Has the type A blood", "Has the type B blood"), None),
    ],
)
def test_no_two_classes_are_cut_to_the_same_heading(user, classes, headings):
    begin(user, clusters(3, classes=classes, label="cylinders"), panel="points")
    (working,) = user.part("points").findChildren(SumTable)
    assert [each[0] for each in working.columns[:-1]] == (headings or list(classes))
