"""The Points panel, checked as a student would: by redoing its sums from the text on show."""

import math
import re

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.column import Column
from engine.maths.optimizers import OPTIMIZERS, Optimizer
from gui.actions.add_point import AddPointDialog
from gui.panels.data.predict.case_pane import CasePane
from gui.panels.points.sizing import GAP, STRIPE
from tests.gui.tables import begin, clusters, passengers, table_of
from tests.gui.user import LEFT

SIX = np.arange(6.0)
LABELS = [0, 0, 1, 0, 1, 1]


def value(text):
    """Works out a sum of numbers."""
    text = re.sub(r"√([\d.e+−]+)", r"sqrt(\1)", text.replace(",", "").replace("penalty", ""))
    for ours, pythons in {"−": "-", "×": "*", "²": "**2", "^": "**"}.items():
        text = text.replace(ours, pythons)
    return eval(text, {"sqrt": math.sqrt})


def redo(line):
    """Checks the last sum on a line against its result, which it returns."""
    *_, sums, result = re.split(" = | ← | gives | into | to ", line)
    if not re.search(r"[^\d\s.,()e+−×/²^√]", sums.replace("penalty", "")):
        # Rounding follows the larger of two parts that cancel; the scaling's link has no excuse.
        parts = [] if re.search(r"\) / |/ \(", sums) else re.split(" [+−] ", sums)
        largest = max((abs(value(part)) for part in parts), default=0)
        assert value(sums) == pytest.approx(value(result), rel=2e-3, abs=2e-4 * largest), line
    return value(result)


def shown_columns(user):
    model = user.part("points").table.model()
    return {
        model.headerData(n, Qt.Horizontal): [
            model.index(row, n).data() for row in range(model.rowCount())
        ]
        for n in range(model.columnCount())
    }


def halving(theta, gradient, alpha, memory):
    mean = (memory["mean"] + gradient) / 2
    return theta - alpha * mean, {"mean": mean}


@pytest.mark.parametrize("optimizer", [*OPTIMIZERS, "halving"])
def test_each_link_from_the_columns_to_the_next_step_can_be_redone(user, optimizer, monkeypatch):
    monkeypatch.setitem(OPTIMIZERS, "halving", Optimizer("Halving", halving, ("mean",)))
    for offset, settings in (
        (0, {"standardize": False, "lam": 0.7}),
        (0, {"loss": "squared", "holdout": 0.3}),
        (0, {"lam": 2, "batch": 4}),
        (20240301, {}),
    ):
        problem = table_of([SIX + offset], LABELS, optimizer=optimizer, **settings)
        begin(user, problem.changed(alpha=0.3), panel="points")
        user.train(2)
        panel, columns, results = user.part("points"), shown_columns(user), []
        for title in ("∂w", "∂b"):
            *cells, total = (value(text) for text in columns[title] if text != "–")
            assert sum(cells) == pytest.approx(total, abs=4e-4 + 1e-8 * max(map(abs, cells)))
            user.choose(panel.followed, panel.followed.itemText(len(results)))
            user.settle()
            lines = [text for _, text in panel.links.lines]
            answers = [redo(line) for line in lines]
            assert answers[0] == pytest.approx(total, abs=1e-4)
            results.append(answers[-1])
            # No link is missing: the gradient that one line gives is in a later one.
            for index, line in enumerate(lines):
                if line.startswith("g ") and optimizer in ("gd", "momentum", "adam"):
                    digits = re.sub(r"\D", "", line.split(" = ")[-1]).lstrip("0")[:3]
                    assert digits in " ".join(lines[index + 1 :]).replace(".", ""), lines
        assert redo(panel.cost.lines[-1][1]) == pytest.approx(
            user.session.snapshot.evaluation.cost, rel=1e-4
        )
        user.train(1)
        assert results == pytest.approx(user.session.run.model.parameters, rel=1e-4)


def test_standardising_is_the_link_between_the_total_and_the_update(user):
    begin(user, table_of([SIX], [0, 0, 0, 1, 1, 1]), panel="points")
    assert shown_columns(user)["∂w"][-1] == "−0.7500"
    assert user.part("points").links.lines[1][1].endswith("/ 1.7078 = −0.43916")


def test_plain_descent_shows_every_parameter_at_once(user):
    problem = table_of([SIX, SIX % 4], LABELS, standardize=False)
    begin(user, problem, panel="points")
    results = [redo(text) for _, text in user.part("points").links.lines]
    user.train(1)
    assert results == pytest.approx(user.session.run.model.parameters, rel=1e-4)


def rows_of(table):
    """A sum table's numbers, by the names of its rows."""
    rows = zip(*(column[1:] for column in table.columns), strict=True)
    numbers = (np.array([value(text) for text in row if text]) for row in rows)
    return dict(zip(table.heads[1:], numbers, strict=True))


@pytest.mark.parametrize("multiclass", ["softmax", "one-vs-rest"])
def test_a_step_of_four_classes_can_be_redone_from_the_points_to_the_weights(user, multiclass):
    problem = clusters(4, 2, multiclass=multiclass, standardize=False).changed(alpha=0.5)
    begin(user, problem, panel="points")
    user.train(3)
    panel, (x, y) = user.part("points"), (problem.points.x, problem.points.y)
    X, Y = np.vstack([x, np.ones(8)]), np.eye(4)[y]
    weights, errors, losses = user.session.run.model.rows, [], []
    for point in range(8):
        panel.table.hover_row(point)
        user.frame()
        rows = rows_of(panel.each_class)
        z, *_, loss, error = rows.values()
        assert z == pytest.approx(weights @ X[:, point], abs=1e-4)
        if multiclass == "softmax":
            (*powers, total), (*p, one) = rows["exp(z)"], rows["P = exp / Σ"]
            assert [*powers, total] == pytest.approx([*np.exp(z), sum(powers)], rel=1e-3)
            assert [*p, one] == pytest.approx([*np.divide(powers, total), 1], abs=2e-4)
            assert loss == pytest.approx([-math.log(p[y[point]])] * 2, abs=1e-3)
        else:
            p = rows["f = σ(z)"][:-1]
            assert p == pytest.approx(1 / (1 + np.exp(-z)), abs=1e-4)
            each = -np.log(np.where(Y[point], p, 1 - p))
            assert loss == pytest.approx([*each, each.sum()], abs=1e-3)
        assert error == pytest.approx(p - Y[point], abs=2e-4)
        errors.append(error)
        losses.append(loss[-1])
    assert redo(panel.cost.lines[-1][1]) == pytest.approx(np.mean(losses), abs=2e-4)
    results = []
    for label, error in enumerate(np.transpose(errors)):
        user.choose(panel.chosen_class, f"Class {label}")
        user.settle()
        columns = shown_columns(user)
        for title, values, (_, line) in zip(
            ["∂w₁", "∂w₂", "∂b"], X, panel.links.lines, strict=True
        ):
            *cells, total = map(value, columns[title])
            assert cells == pytest.approx(error * values / 8, abs=2e-4)
            assert total == pytest.approx(sum(cells), abs=4e-4)
            assert value(re.search(r"\((.*)\)", line)[1]) == pytest.approx(total, abs=1e-4)
            results.append(redo(line))
    user.train(1)
    assert results == pytest.approx(user.session.run.model.parameters, rel=1e-4)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_the_links_of_a_later_class_lead_to_its_own_weights(user, optimizer):
    begin(user, clusters(3, optimizer=optimizer, lam=0.7).changed(alpha=0.3), panel="points")
    user.train(2)
    panel, results = user.part("points"), []
    user.choose(panel.chosen_class, "Class 1")
    for term in range(3):
        user.choose(panel.followed, panel.followed.itemText(term))
        user.settle()
        results.append([redo(text) for _, text in panel.links.lines][-1])
    user.train(1)
    assert results == pytest.approx(user.session.run.model.rows[1], rel=1e-4)


def test_vast_scores_still_give_powers_that_can_be_divided(user):
    problem = clusters(3, standardize=False)
    begin(user, problem, problem.typed_model([0, 0, 900, 0, 0, 899, 0, 0, 0]), panel="points")
    rows = rows_of(user.part("points").each_class)
    assert rows["exp(z − max z)"] == pytest.approx([1, 1 / math.e, 0, 1 + 1 / math.e], abs=1e-4)


def test_a_point_can_be_given_any_of_the_classes(user):
    begin(user, clusters(4), panel="points")
    pick(user, double_click(user, 1, 2), "Class 3")
    assert user.points.y[1] == 3


def test_predict_works_out_each_class_and_spells_out_the_one_that_is_clicked(user):
    problem = clusters(4, classes=tuple("ABCD"))
    begin(user, problem, probe=True, values=((0, -1.5), (1, 0.25)))
    user.train(20)
    pane = user.window.findChild(CasePane)
    z = user.session.run.model.rows @ [-1.5, 0.25, 1]
    p = np.exp(z) / np.exp(z).sum()
    assert rows_of(pane.each_class)["P = exp / Σ"] == pytest.approx([*p, 1], abs=1e-4)
    assert pane.outcome.texts[0].endswith(f"{'ABCD'[p.argmax()]} ({p.max():.3f})")
    QTest.mouseClick(pane.each_class.viewport(), LEFT, pos=pane.each_class.places()[3].center())
    user.frame()
    assert pane.sum.heads[0] == "z[D]"
    assert rows_of(pane.sum)["z = sum of"].sum() == pytest.approx(z[3], abs=2e-4)


def double_click(user, row, column):
    table = user.part("points").table
    QTest.mouseDClick(table.viewport(), LEFT, pos=table.cell_area(row, column).center())
    return table.editor


def pick(user, editor, title):
    next(each for each in editor.menu.actions() if each.text() == title).trigger()
    editor.menu.close()
    user.activate()
    user.frame()


def test_cells_can_be_typed_and_chosen_and_undone(user):
    begin(user, passengers(features=(0, 1)), panel="points")
    before, fare = user.session.problem, user.points.x[3, 1]
    is_male, survived = user.points.x[1, 1], user.points.y[1]
    user.type(double_click(user, 1, 0).field, "33.5")
    pick(user, double_click(user, 1, 1), "female" if is_male else "male")
    pick(user, double_click(user, 1, 2), "0: no" if survived else "1: yes")
    assert user.points.x[[0, 1, 3], 1].tolist() == [33.5, 1 - is_male, fare]
    assert user.points.y[1] != survived
    assert shown_columns(user)["Age"][1] == "33.5"
    user.key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert user.session.problem == before

    user.type(double_click(user, 1, 0).field, "old")
    assert "not a number" in user.window.notices.current.text
    user.session.lock_points(True)
    assert not double_click(user, 1, 0).field.isVisible()
    assert user.session.problem == before


def test_a_point_with_any_features_can_be_added_by_typing(user):
    begin(user, passengers(features=(3, 1, 2), categories=(2,)))
    user.bench.commands.add_point.trigger()
    dialog = user.window.findChild(AddPointDialog)
    fare, sex, rank = dialog.fields
    user.choose(sex, "male")
    user.choose(rank, "3")
    user.choose(dialog.classes, "1: yes")
    QTest.keyClick(fare, Qt.Key_Return)
    assert len(user.points) == 60
    user.type(fare, "500")
    dialog.close()
    QApplication.processEvents()
    assert (user.points.x[1:, -1].tolist(), user.points.y[-1]) == ([1, 3, 500], True)
    assert user.session.view.data.data_range[1] > 500


def test_presenting_keeps_the_columns_and_the_headings(user):
    user.example("Overlapping blobs")
    user.window.appearance.toggle_presenting()
    user.session.set_view(panel="points")
    user.settle()
    user.window.setWindowState(Qt.WindowNoState)
    user.window.resize(1366, 768)
    user.train(50)
    panel = user.part("points")
    assert panel.table.horizontalScrollBar().maximum() == 0
    assert panel.cost.indent > 80


def test_the_sums_have_a_scroll_bar_just_when_they_need_one(user):
    """Qt must not decide it: the bar rewraps the sums, and that once toggled it for ever."""
    user.example("Overlapping blobs")
    user.session.set_view(panel="points")
    seen = set()
    for height in (540, 1_000):
        user.window.resize(1366, height)
        user.frame()
        user.settle()
        area = user.part("points")._scroll
        bar = area.verticalScrollBar()
        assert area.verticalScrollBarPolicy() != Qt.ScrollBarAsNeeded
        assert bar.isVisible() == (bar.maximum() > 0)
        seen.add(bar.isVisible())
    assert seen == {True, False}


def test_a_minus_sign_stays_clear_of_the_classs_stripe(user):
    begin(user, table_of([SIX - 1234.5], LABELS, [Column("x")]), panel="points")
    table = user.part("points").table
    text = QFontMetrics(table._sizes.font).horizontalAdvance(table.cells[0][0])
    assert table._sizes._needed[0] - text - GAP // 2 > STRIPE  # even with no room to spare
