"""What must hold of the screen after any action. The sums here are the textbook's own."""

import re

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QGraphicsItem,
    QLabel,
    QLineEdit,
    QToolButton,
    QWidget,
)
from pytest import approx
from scipy.special import expit, logit

from engine.analysis.refitting.folds import cross_validate
from engine.analysis.solving.separation import separable_points
from engine.analysis.statistics.summarising import summarise
from engine.analysis.statistics.summary import Summary
from engine.files.opening import unpacked
from engine.files.saving import packed
from engine.problem.problem import Problem
from engine.wording.numbers import NO_VALUE, decimals, percent
from gui.panels.code.panel import CodePanel
from gui.panels.data.plot import DataPlot
from gui.panels.data.predict.case_pane import CasePane
from gui.panels.metrics.confusion import ConfusionPlot
from gui.panels.weights.penalty import ShrinkagePlot
from gui.panels.weights.table import WeightsTable
from gui.plots.plot import Plot
from gui.settings.column_list import ColumnList
from gui.settings.holdout import CrossValidationRows
from gui.state.framing import shown_slice
from gui.widgets.number_field import NumberField

NUMBER = r"(−?)\s?(\d[\d.]*(?:e[+−]\d+)?)"


def read(text):
    """The first number in it."""
    return float("".join(re.search(NUMBER, text).groups()).replace("−", "-"))


def term_values(terms, x):
    """A row for each term, and a last one of 1s."""
    values = np.ones((terms.count + 1, x.shape[1]), dtype=np.longdouble)
    for term, factors in zip(values, terms.products, strict=False):
        for column, level, form in factors:
            value = shaped(x[column], *form)
            term *= value if level is None else value == level
    return values


def shaped(x, kind, numbers):
    if kind == "bands":
        return sum(x >= cut for cut in numbers)
    if kind in ("", "log"):
        return np.log(x) if kind else x
    (n,) = numbers
    if kind == "power":
        return x**n
    return {"=": x == n, "≠": x != n, "<": x < n, "≤": x <= n, ">": x > n, "≥": x >= n}[kind]


def scores(model, x):
    """z, and how far rounding could move it."""
    values, theta = term_values(model.terms, x), model.parameters.astype(np.longdouble)
    return theta @ values, 1e-13 * (np.abs(theta) @ np.abs(values))


def on_show(user, kind):
    return [each for each in user.bench.findChildren(kind) if each.isVisible()]


def pixels_on_screen(window):
    """`window.grab()` would paint afresh."""
    for _ in range(12):  # Each layout asks the one around it in a further event.
        QApplication.sendPostedEvents(None, QEvent.LayoutRequest)
    for view in window.findChildren(QAbstractItemView):
        view.indexAt(QPoint())  # Does at once any layout that waits on a timer.
    for plot in window.findChildren(Plot):
        QApplication.sendPostedEvents(plot.scene(), QEvent.MetaCall)
    for kind in 2 * (QEvent.UpdateLater, QEvent.UpdateRequest):  # A paint may ask for another.
        QApplication.sendPostedEvents(None, kind)
    image = window.screen().grabWindow(window.winId()).toImage()
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4).copy()


def the_screen_equals_a_full_repaint(user):
    shown = pixels_on_screen(user.window)
    for widget in (user.window, *user.window.findChildren(QWidget)):
        QWidget.update(widget)
    for plot in user.window.findChildren(Plot):
        for item in plot.scene().items():
            QGraphicsItem.update(item)  # which drops the picture that Qt keeps of it
    fresh = pixels_on_screen(user.window)
    differing = np.flatnonzero(shown != fresh)
    # Under a clip, Qt smooths a line's edge otherwise, by up to 3 of the 255 levels.
    by = np.abs(shown.flat[differing].astype(int) - fresh.flat[differing])
    stale = np.column_stack(np.unravel_index(differing[by > 4], shown.shape)[:2])
    assert not len(stale), f"{len(stale)} old pixels, in (y, x) {stale.min(0)} to {stale.max(0)}"


def no_text_is_broken(user, drawn):
    notice = user.window.notices.current
    assert not (notice and re.search(r"[a-z](Error|Warning): ", notice.text))
    widgets = (*user.window.findChildren(QLabel), *on_show(user, NumberField))
    # What the student's own code gave is told as Python would print it.
    theirs = [panel.outcome for panel in user.window.findChildren(CodePanel)]
    widgets = [each for each in widgets if each not in theirs]
    texts = [*drawn, user.bench.readout.equation, *(each.text() for each in widgets)]
    # A refusal may quote it.
    assert not [text for text in texts if re.search(r"\b(nan|inf)\b(?!”)", text)]
    assert not np.isnan(user.shown.model.parameters).any()


def no_number_is_clipped(user):
    for field in on_show(user, NumberField):
        if not field.hasFocus():
            needed = field.fontMetrics().horizontalAdvance(QLineEdit.text(field))
            assert needed < field.width(), field.text()


def no_button_is_squeezed(user):
    bar = user.bench.toolbar
    buttons = [each for each in bar.findChildren(QToolButton) if each.isVisible()]
    squeezed = [each.text() for each in buttons if each.width() < each.minimumSizeHint().width()]
    assert not set(squeezed) - {bar.play.text()}, f"in {bar.width()} pixels"


def the_work_would_open_again(user):
    work = user.session.workspace
    opened = unpacked(packed(work))
    assert (opened.run.step, opened.cursor, opened.view) == (work.run.step, work.cursor, work.view)
    assert opened.run.model.parameters.tolist() == work.run.model.parameters.tolist()


def the_cost_is_right(user):
    snapshot = user.shown
    if not snapshot.evaluation:
        return
    settings, (x, y), model = (
        snapshot.problem.settings,
        snapshot.problem.split.training,
        snapshot.model,
    )
    z, rounding = scores(model, x)
    if settings.loss == "squared":
        cost = np.mean((expit(z) - y) ** 2) / 2
    else:
        cost = np.mean(np.logaddexp(0, np.where(y, -z, z)))
    if settings.lam:
        scales = term_values(model.terms, x)[:-1].std(axis=1) if settings.standardize else 1
        w = model.w.astype(np.longdouble) * scales
        cost += settings.lam / len(y) * np.sum(np.abs(w) if settings.penalty == "l1" else w**2 / 2)
    assert user.bench.readout.figures[0][1] == decimals(snapshot.evaluation.cost)
    assert snapshot.evaluation.cost == approx(float(cost), rel=1e-6, abs=float(rounding.max()))


def the_accuracy_is_right(user):
    snapshot = user.shown
    if not snapshot.evaluation:
        return
    split, cut = snapshot.problem.split, logit(snapshot.problem.settings.threshold)
    shown = [(split.training, read(user.bench.readout.figures[1][1]) / 100, 0.001)]
    for plot in on_show(user, ConfusionPlot):
        is_held = user.session.view.metrics.holdout_metrics and split.held_out.any()
        accuracy = next(iter(plot.measures.values()))
        shown.append((split.holdout if is_held else split.training, accuracy, 1e-9))
    for (x, y), accuracy, tolerance in shown:
        z, rounding = scores(snapshot.model, x)
        ties = np.mean(np.abs(z - cut) < rounding + 1e-15 * abs(cut))
        assert accuracy == approx(np.mean((z >= cut) == y), abs=tolerance + ties)


def the_chosen_points_are_held_out(user):
    problem = user.shown.problem
    rule, table = problem.settings.holdout_rule, problem.settings.holdout_table
    if rule:
        values = problem.points.x[rule.column]
        sides = values < rule.value, values == rule.value, values > rule.value
        relations = zip(sides, ("<≤≠", "=≤≥", ">≥≠"), strict=True)
        expected = np.any([side for side, each in relations if rule.relation in each], axis=0)
    elif table:
        expected = np.isin(problem.points.rows, range(table.start, table.stop))
    else:
        return
    assert problem.split.held_out.tolist() == expected.tolist()
    for feature in problem.terms.features:
        trained = set(problem.points.x[feature.column, ~expected].tolist())
        if trained and feature.levels and not feature.shapes:
            assert trained == {level.value for level in feature.levels}


def the_cross_validation_is_of_these_points(user):
    wanted, problem = user.session.view.metrics.folds, user.session.problem
    for rows in on_show(user, CrossValidationRows):
        if rows.result.isVisible() and isinstance(wanted, int):
            afresh = cross_validate(Problem(problem.dataset, problem.settings), wanted)
            assert decimals(afresh.cost) in rows.result.text()
            assert percent(afresh.accuracy) in rows.result.text()


def the_equation_gives_p_by_hand(user):
    x, model = user.shown.problem.points.x, user.shown.model
    summands = user.bench.readout.equation.partition(" = σ(")[2].split(" ")
    z, rounding = scores(model, x)
    by_hand = np.array([read(each) for each in summands]) @ term_values(model.terms, x)
    is_worth_redoing = (rounding < 0.01) & (np.abs(model.parameters).max() < 1e17)
    assert (np.abs(expit(by_hand) - expit(z)) <= 0.001 + rounding)[is_worth_redoing].all()


def the_penalty_on_show_is_the_one_in_use(user):
    settings, switch = user.session.problem.settings, user.bench.sidebar.model.penalty
    assert not switch.isVisible() or switch.value == settings.penalty
    assert settings.penalty == "l2" or settings.optimizer in ("gd", "newton")
    for plot in on_show(user, ShrinkagePlot):
        if plot.curve and user.shown.problem == user.session.problem:
            assert plot.curve.penalty == settings.penalty


def the_ticks_are_the_features(user):
    for columns in on_show(user, ColumnList):
        ticked = [n for n in range(columns.count()) if columns.item(n).checkState() == Qt.Checked]
        assert ticked == sorted(user.shown.problem.settings.features)


def the_rows_in_use_are_those_that_the_rules_keep(user):
    problem = user.shown.problem
    table, settings = problem.dataset.assembled(), problem.settings
    kept = table.alive.copy()
    for column, relation, value in settings.where:
        kept &= shaped(table.x[column], relation, [value]) & ~np.isnan(table.x[column])
    is_complete = ~np.isnan(table.x[list(settings.features)]).any(axis=0)
    assert problem.points.rows.tolist() == np.flatnonzero(kept & is_complete).tolist()
    for plot in on_show(user, DataPlot) if settings.where else ():
        assert f"{np.count_nonzero(table.alive & ~kept):,}" in plot.footnote.text


def the_probe_adds_up(user):
    for pane in on_show(user, CasePane):
        if pane.working.isVisible() and user.shown.evaluation:
            case = shown_slice(user.shown.problem, user.session.view).at
            (z,), (rounding,) = scores(user.shown.model, np.array([case]).T)
            if rounding < 0.01:
                assert read(pane.outcome.texts[0]) == approx(float(z), abs=1e-4 + float(rounding))


def the_weights_table_is_at_the_optimum(user):
    for table in on_show(user, WeightsTable):
        if type(table) is not WeightsTable:
            continue
        cells, model = table.sheet.cells, user.shown.model
        assert list(map(read, cells["now"])) == approx(model.parameters, rel=1e-3, abs=1e-300)
        shown = cells.get("estimate", ())
        if set(shown) <= {NO_VALUE}:
            continue
        # A problem that is like no other shares no arrays and no results with the window's.
        afresh = Problem(user.shown.problem.dataset, user.shown.problem.settings)
        summary = summarise(afresh)
        estimates = [np.nan if each == NO_VALUE else read(each) for each in shown]
        assert estimates == approx(summary.table["estimate"], rel=1e-3, abs=1e-12, nan_ok=True)
        assert ("low" in cells) == isinstance(summary, Summary)
        if afresh.settings.loss == "cross-entropy":
            is_level(afresh, summary.model if "low" in cells else summary.optimum.model)


def is_level(problem, model):
    """The textbook's gradient vanishes; in a limit, that of the points that are not separated."""
    (x, y), settings = problem.split.training, problem.settings
    if not settings.lam:
        overlaps = ~separable_points(problem)
        x, y = x[:, overlaps], y[overlaps]
    (z, rounding), values = scores(model, x), term_values(model.terms, x)
    scales = values[:-1].var(axis=1) if settings.standardize else 1
    slopes, sizes = values @ (expit(z) - y), np.abs(values).sum(axis=1)
    pull = settings.lam * scales * model.w
    if settings.penalty == "l1":  # At 0 it holds against any slope up to its full strength.
        full = settings.lam * np.sqrt(scales)
        needed = slopes[:-1] - slopes[-1] * values[:-1].mean(axis=1)
        pull = np.where(model.w == 0, np.clip(-needed, -full, full), full * np.sign(model.w))
    slopes += np.append(pull, 0)
    assert (np.abs(slopes) <= (1e-6 + rounding.max()) * sizes + 1e-12).all()


AT_ONCE = (
    no_number_is_clipped,
    no_button_is_squeezed,
    the_work_would_open_again,
    the_cost_is_right,
    the_accuracy_is_right,
    the_chosen_points_are_held_out,
    the_equation_gives_p_by_hand,
    the_penalty_on_show_is_the_one_in_use,
    the_ticks_are_the_features,
    the_rows_in_use_are_those_that_the_rules_keep,
)
ONCE_WORKED_OUT = (
    the_probe_adds_up,
    the_cross_validation_is_of_these_points,
    the_weights_table_is_at_the_optimum,
)
