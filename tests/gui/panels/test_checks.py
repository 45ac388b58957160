"""Does the model fit, does a feature matter, and which point decides: in the window."""

import threading

import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.analysis.statistics import dropping
from engine.files.loading import Request, load
from engine.messages import no_progress
from engine.tables import ColumnChoice
from gui.exporting.pictures import export_picture
from gui.long_tasks import run_to_end
from tests.gui.anything import fit_truths
from tests.gui.tables import begin, passengers
from tests.gui.user import LEFT, wait_until


def turn_to(user, tab, name):
    user.menu("View", "Panel", tab)
    user.settle()
    pages = user.bench.tabbed_card.pages
    user.press(pages[user.session.view.layout.panel].switch.buttons[name])
    user.settle()
    return pages[name]


def test_grouped_rows_get_both_tests_and_a_residual_each(user, tmp_path, monkeypatch):
    (tmp_path / "t.csv").write_text("dose,yes,no\n1,10,30\n2,24,16\n3,30,10\n")
    loaded = load(Request(file=tmp_path / "t.csv", choice=ColumnChoice(y="yes", failures="no")))
    begin(user, loaded.workspace.run.problem)
    plot, verdict = turn_to(user, "Metrics", "residuals").parts
    words = verdict.accessibleDescription()
    assert words.startswith("The model fits") and "Deviance" in words and "on 1 df" in words
    assert np.sign(plot.found.residuals).tolist() == [-1, 1, -1]
    said = []
    monkeypatch.setattr(plot.canvas, "callout", lambda text, _: said.append(text))
    user.hover(plot.found.predicted[1], plot.found.residuals[1], plot)
    assert said[-1].startswith("dose = 2\nobserved 24 of 40")


def test_few_points_get_a_warning_and_a_penalty_gets_no_test(user):
    begin(user, passengers())
    plot, verdict = turn_to(user, "Metrics", "residuals").parts
    assert verdict.paragraphs[0][0].startswith("Too few to trust p")
    fit_truths.the_test_of_fit_counts_the_points(user)
    user.session.change(lam=1.0)
    user.settle()
    assert plot.found is None and "without a penalty" in verdict.accessibleDescription()


def test_a_category_is_one_row_which_a_click_puts_in_words(user):
    begin(user, passengers(categories=(2,)))
    (table,) = turn_to(user, "Weights", "tests").parts
    assert (table.sheet.names[2], table.sheet.cells["df"]) == ("Class", ("1", "1", "2", "1"))
    fit_truths.each_feature_test_is_the_rise_in_deviance(user)
    place = table.rows.visualRect(table.rows.contents.index(1, 0)).center()
    QTest.mouseClick(table.rows.viewport(), LEFT, pos=place)
    user.frame()
    assert table.sheet.sentence.startswith("Without Sex, the deviance rises by")
    table.copy()
    assert QApplication.clipboard().text().splitlines()[3].split("\t")[::2][:2] == ["Class", "2"]


def test_a_pinned_model_that_is_not_nested_is_compared_by_aic_on_the_same_points(user):
    begin(user, passengers(features=(1,)), panel="tests")
    user.train(2)
    user.key("K")
    for features, words in (((3,), "its AIC is"), ((0,), "other rows")):
        user.session.change(features=features)
        user.settle()
        assert words in user.part("tests").sheet.remarks[1].text


def test_a_point_dragged_outwards_takes_over(user):
    user.example("Overlapping blobs")
    user.menu("View", "Size points by loss")
    user.menu("View", "Size points by influence")
    user.settle()
    assert not user.session.view.overlays.size_by_loss
    index = int(np.flatnonzero(user.points.y == 0)[0])
    before = user.plot.influence.scales[index]
    user.drag(tuple(user.points.x[:, index]), (4.5, 4.5))
    user.settle()
    scales = user.plot.influence.scales
    assert scales.argmax() == index and scales[index] > 2 * before
    fit_truths.influence_is_cooks_distance(user)


def test_refits_wait_for_their_page_and_can_be_stopped(user, monkeypatch):
    threads = []

    def endless(_self, _rest, progress):
        threads.append(threading.current_thread())
        while not threading.Event().wait(0.005):
            progress(0.5)

    monkeypatch.setattr(dropping._Nearby, "test", endless)
    monkeypatch.setattr("gui.state.background.SLOW", 0.02)
    begin(user, passengers(), panel="weights")
    assert not threads
    user.session.set_view(panel="tests")
    user.frame()
    job = user.bench.tabbed_card.pages["tests"].below
    wait_until(job.stop.isVisible)
    user.press(job.stop)
    user.settle()
    assert job.again.isVisible() and threads[0] is not threading.main_thread()


@pytest.mark.parametrize("panel, words", [("tests", "Without Age"), ("residuals", "Lemeshow")])
def test_the_pages_are_exported(user, tmp_path, panel, words):
    begin(user, passengers())
    run_to_end(export_picture(user.session.workspace, panel, tmp_path / "slide.svg"), no_progress)
    assert words in (tmp_path / "slide.svg").read_text(encoding="utf-8")
