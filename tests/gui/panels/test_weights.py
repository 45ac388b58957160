"""Reading the model in the window: the Weights panel, the Metrics pages, and predicting a table."""

import csv
import threading
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetricsF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.analysis.refitting import validation
from engine.problem.choosing import with_features
from engine.runs.run import Run
from engine.view import View
from engine.workspace import Workspace
from gui.documents import prompts
from gui.exporting.pictures import export_picture
from gui.long_tasks import run_to_end
from gui.look import theme
from gui.panels.weights.rows import fitted_name
from tests.engine.support import cloud, problem_of
from tests.gui.tables import begin, table_of
from tests.gui.user import LEFT, wait_until


def show(user, panel):
    user.session.set_view(panel=panel)
    user.settle()
    return user.part(panel)


def page(user):
    return user.bench.tabbed_card.pages[user.session.view.layout.panel]


def value(text):
    return float(text.replace("−", "-"))


@pytest.fixture
def reader(user):
    user.example("Overlapping blobs")
    user.menu("View", "Panel", "Weights")
    user.settle()
    user.press(page(user).switch.beside)
    user.settle()
    return user


def test_the_table_is_of_the_optimum_and_only_now_follows_the_timeline(reader):
    theirs = sm.Logit(reader.points.y * 1.0, np.c_[reader.points.x.T, np.ones(80)]).fit(disp=0)
    table = reader.part("weights")
    reader.train(30)
    late = table.sheet
    reader.session.seek(0)
    reader.settle()
    assert (
        list(map(value, table.sheet.cells["now"]))
        == [0, 0, 0]
        != list(map(value, late.cells["now"]))
    )
    for sheet in (late, table.sheet):
        assert list(map(value, sheet.cells["estimate"])) == pytest.approx(theirs.params, rel=1e-3)
        assert list(map(value, sheet.cells["se"])) == pytest.approx(theirs.bse, rel=1e-3)
        assert f"AIC\xa0{theirs.aic:.2f}" in sheet.remarks[0].text
    assert table.sheet.bars[0].now == 0 < late.bars[0].now < late.bars[0].estimate


def test_moving_a_point_moves_the_table(reader):
    before = reader.part("weights").sheet.cells["estimate"]
    reader.drag(tuple(reader.points.x[:, 0]), (4, 4))
    reader.settle()
    assert reader.part("weights").sheet.cells["estimate"] != before


def test_a_click_or_a_key_puts_a_row_in_words(reader):
    table = reader.part("weights")
    QTest.mouseClick(table.rows.viewport(), LEFT)
    reader.frame()
    ratio = np.exp(value(table.sheet.cells["estimate"][1]))
    assert (
        f"Each extra 1 of x₂ multiplies the odds of class 1 by {ratio:.2f}" in table.sheet.sentence
    )
    table.rows.setFocus()
    reader.key("Down", "Down")
    assert table.sheet.sentence.startswith("Where every term is 0")


def test_a_double_click_on_a_row_fills_the_window(reader):
    QTest.mouseDClick(reader.part("weights").rows.viewport(), LEFT)
    assert reader.bench.enlarged is reader.bench.tabbed_card


def test_berkeley_is_tested_against_a_pinned_smaller_model(user):
    user.example("Berkeley admissions")
    user.session.set_view(statistics=True)
    table, columns = show(user, "weights"), user.session.problem.dataset.names.columns
    by_size = sorted(range(2), key=lambda column: len(columns[column].levels))
    user.session.edit(with_features(user.session.problem, by_size[:1]))
    user.train(5)
    assert value(table.sheet.cells["odds_ratio"][0]) in (0.5432, 1.841)
    user.key("K")
    user.session.edit(with_features(user.session.problem, by_size))
    user.settle()
    assert value(table.sheet.cells["odds_ratio"][0]) in (1.105, 0.905)
    # The drop in deviance, from 783.61 to 20.20.
    assert "χ²(5) = 763.40" in table.sheet.remarks[1].text
    user.session.change(holdout=0.2)
    user.settle()
    assert "other rows" in table.sheet.remarks[1].text


@pytest.mark.parametrize(
    ("example", "settings", "cause", "columns"),
    [
        ("Separate blobs", {}, "no finite weight for x₁, x₂", {"now"}),
        ("Overlapping blobs", {"lam": 1.0}, "λ", {"now", "estimate", "odds_ratio"}),
    ],
)
def test_a_reason_stands_in_place_of_the_errors(user, example, settings, cause, columns):
    user.example(example)
    user.session.change(**settings)
    sheet = show(user, "weights").sheet
    assert cause in sheet.warning and set(sheet.cells) == columns and not sheet.remarks


@pytest.mark.parametrize("panel", ["weights", "lambda", "calibration", "mistakes"])
def test_every_page_copes_with_the_first_clicks(user, panel):
    show(user, panel)
    for place in range(4):
        user.click(place - 2, place % 3, Qt.RightButton if place % 2 else LEFT)
        user.settle()
    user.train(3)
    assert user.bench.tabbed_card.tabs.currentIndex() == 4 + (panel in ("weights", "lambda"))
    assert (user.session.view.layout.panel, user.session.step) == (panel, 3)


@pytest.mark.parametrize("size", [(1366, 768), (1000, 620), (1920, 1080)])
def test_no_number_is_cut_and_every_row_can_be_reached(user, size):
    random = np.random.default_rng(0)
    x = random.normal(size=(24, 400)) * np.logspace(-9, 9, 24)[:, None]
    user.window.resize(*size)
    user.session.load(
        Workspace(
            Run.start(
                problem_of(x, x[3] > x[3].std() * random.logistic(size=400), standardize=True)
            ),
            View.of(data_range=None),
        )
    )
    table = show(user, "weights")
    user.train(3)
    rows, plan = table.rows, table.rows.plan
    width = QFontMetricsF(theme.font(0.92 * plan.size)).horizontalAdvance
    for column, key in enumerate(rows.keys):
        assert max(map(width, table.sheet.cells.get(key, [""]))) < rows.columnWidth(column)
    assert rows.horizontalHeader().length() <= rows.viewport().width()
    beneath = sum(each[0] for each in (*plan.notes, *plan.remarks))
    assert plan.remarks and rows.height() + beneath <= table.height()
    user.session.set_view(weights_row=24)
    user.frame()
    assert rows.viewport().rect().contains(rows.visualRect(rows.model().index(24, 1)))
    assert rows.model().index(24, 1).data() == table.sheet.cells["now"][24]


def test_the_table_is_copied_and_exported(reader, tmp_path, monkeypatch):
    reader.part("weights").rows.setFocus()
    reader.key("Ctrl+C")
    copied = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    monkeypatch.setattr(prompts, "file_to_write", lambda *_: tmp_path / "w.csv")
    reader.menu("File", "Export", "Weights and odds ratios (CSV)…")
    reader.settle()
    assert copied == list(csv.reader((tmp_path / "w.csv").read_text("utf-8-sig").splitlines()))
    assert copied[0][:3] + copied[0][-1:] == ["term", "estimate", "se", "weight_at_step_0"]
    assert [row[0] for row in copied[1:6]] == ["x₁", "x₂", "(Intercept)", "", "points"]
    run_to_end(
        export_picture(reader.session.workspace, "weights", tmp_path / "w.svg"), lambda _: None
    )
    drawing = (tmp_path / "w.svg").read_text("utf-8")
    assert reader.part("weights").sheet.cells["se"][0] in drawing and "AIC" in drawing


def test_a_click_on_the_lambda_curve_takes_a_value_that_can_be_trained(reader):
    reader.press(page(reader).switch.buttons["lambda"])
    reader.settle()
    plot = reader.part("lambda", 1)
    reader.click(3, 0, plot=plot)
    reader.train()
    assert (reader.session.problem.settings.lam, reader.session.run.ending) == (1000, "converged")
    reader.press(page(reader).below.take)
    assert reader.session.problem.settings.lam == plot.curve.lambdas[plot.curve.best]


def test_slow_cross_validation_shows_progress_and_stops(reader, monkeypatch):
    real, may_end, threads = validation._curve, threading.Event(), set()

    def slow(problem, progress):
        threads.add(threading.current_thread())
        while not may_end.wait(0.005):
            progress(0.25)
        return real(problem, progress)

    monkeypatch.setattr(validation, "_curve", slow)
    assert not threads  # Nothing is worked out for a page that is not on show.
    reader.press(page(reader).switch.buttons["lambda"])
    job = page(reader).below.job
    wait_until(lambda: job.isVisible() and job.bar.value() == 25)
    reader.press(job.stop)
    reader.settle()
    reader.press(job.again)
    wait_until(job.stop.isVisible)
    show(reader, "landscape")  # settles only because hiding ended the work
    may_end.set()
    assert show(reader, "lambda").curve and not job.isVisible()
    assert threading.main_thread() not in threads


def test_dearer_misses_lower_the_cheapest_threshold(reader):
    reader.train(50)
    show(reader, "mistakes")
    plot = reader.part("mistakes", 1)
    even = plot.cheapest.threshold
    reader.session.set_view(mistake_prices=(1, 5))
    reader.settle()
    assert float(page(reader).below.take.text().split()[-1]) == plot.cheapest.threshold != even
    reader.type(page(reader).below.fields[1], "20")
    reader.press(page(reader).below.take)
    reader.settle()
    counts = reader.session.snapshot.evaluation.confusion
    assert reader.session.problem.settings.threshold == plot.cheapest.threshold < even
    assert counts.false_positives + 20 * counts.false_negatives == plot.cheapest.bill
    reader.type(page(reader).below.fields[0], "0")
    assert reader.session.view.metrics.mistake_prices == (1, 20)


def test_the_guess_goes_by_its_name(user):
    x = [np.arange(5.0)]
    begin(user, table_of(x, [0, 0, 0, 0, 1], classes=("rejected", "admitted")))
    assert ("always guessing “rejected”", "80%") in user.bench.readout.figures
    begin(user, table_of(x, [0, 1, 1, 1, 2], classes=("a", "Chinstrap penguin", "c")))
    assert ("always guessing “Chinstrap…”", "60%") in user.bench.readout.figures


def test_accuracy_stands_beside_always_guessing(user):
    x, _ = cloud(100)
    user.session.load(Workspace(Run.start(problem_of(x, np.arange(100) < 30))))
    user.train(200)
    matrix = show(user, "calibration")
    assert matrix.measures["Always 0"] == 0.7 >= matrix.measures["Accuracy"] and matrix.verdict
    assert ("always guessing “0”", "70%") in user.bench.readout.figures
    assert user.part("calibration", 1).bands.counts.sum() == 100
    user.example("Overlapping blobs")
    user.train(200)
    assert len(user.bench.readout.figures) == 2 and not matrix.verdict


def test_a_table_is_predicted_with_the_model_on_show(reader, tmp_path, monkeypatch):
    source, written = tmp_path / "new.csv", []
    monkeypatch.setattr(prompts, "pick_file", lambda *_: source)
    monkeypatch.setattr(
        prompts, "file_to_write", lambda *given: written.append(given[2]) or given[2]
    )
    reader.menu("File", "Predict for a table…")
    assert "Press Play" in reader.window.notices.current.text
    reader.train(10)
    source.write_text("who,x1\nann,1\n")
    reader.menu("File", "Predict for a table…")
    reader.settle()
    assert "x₂" in reader.window.notices.current.text and not written
    source.write_text("who,x2,x1\nann,1,-2\nbo,,1\n", encoding="utf-16")
    reader.menu("File", "Predict for a table…")
    reader.settle()
    assert "read as UTF-16" in reader.window.notices.current.text
    ann, bo = csv.DictReader(Path(written[0]).read_text("utf-8-sig").splitlines())
    z = reader.session.snapshot.model.parameters @ [-2, 1, 1]
    assert (ann["who"], float(ann["z"]), bo["z"]) == ("ann", pytest.approx(z), "")
    assert "step 10" in reader.window.notices.current.text and len(reader.points) == 80


def test_long_levels_of_one_category_are_told_apart(user):
    levels = ("asymptomatic", "atypical angina", "typical angina")
    metrics = QFontMetricsF(user.window.font())
    shown = {fitted_name(f"chest pain={level}", metrics, 95) for level in levels}
    assert len(shown) == 3 and all(metrics.horizontalAdvance(name) <= 95 for name in shown)


def test_a_column_that_gives_the_label_away_is_named(user):
    visits, width = [0, 0, 0, 1, 4, 2], [3, 1, 2, 2, 1, 4]
    begin(user, table_of([width, visits], np.array(visits) > 0))
    assert "“column 2” alone" in show(user, "weights").sheet.warning
