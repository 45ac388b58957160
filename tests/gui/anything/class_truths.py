"""What must hold of the screen with three or more classes. The sums are the textbook's own."""

import numpy as np
from pytest import approx
from scipy.special import expit, logsumexp, softmax

from engine.analysis.solving.optimum import find_optimum
from engine.problem.problem import Problem
from engine.wording.numbers import NO_VALUE, decimals
from gui.panels.data.plot import DataPlot
from gui.panels.data.predict.case_pane import CasePane
from gui.panels.metrics.confusion import ConfusionPlot
from gui.panels.terrain.landscape import LandscapePlot
from gui.panels.weights.table import WeightsTable
from tests.gui.anything import truths
from tests.gui.anything.truths import on_show, read, term_values


def class_scores(problem, model, x):
    """A row of z for each class, and how far rounding could move a point's."""
    values = term_values(model.terms, x)
    rows = model.parameters.astype(np.longdouble).reshape(problem.class_count, -1)
    return rows @ values, 1e-13 * (np.abs(rows) @ np.abs(values)).max(axis=0)


def chances(problem, Z):
    return softmax(Z, axis=0) if problem.settings.multiclass == "softmax" else expit(Z)


def the_cost_is_right(user):
    snapshot = user.shown
    if not snapshot.evaluation:
        return
    problem, model = snapshot.problem, snapshot.model
    settings, (x, y) = problem.settings, problem.split.training
    (Z, rounding), is_own = class_scores(problem, model, x), np.c_[: problem.class_count] == y
    if settings.multiclass == "softmax":
        cost = np.mean(logsumexp(Z - Z.T[is_own.T], axis=0))
    else:
        cost = np.logaddexp(0, np.where(is_own, -Z, Z)).sum() / len(y)
    if settings.lam:
        scales = term_values(model.terms, x)[:-1].std(axis=1) if settings.standardize else 1
        w = model.parameters.astype(np.longdouble).reshape(len(Z), -1)[:, :-1] * scales
        cost += settings.lam / len(y) * np.sum(w**2) / 2
    assert user.bench.readout.figures[0][1] == decimals(snapshot.evaluation.cost)
    slack = float(len(Z) * rounding.max())
    assert snapshot.evaluation.cost == approx(float(cost), rel=1e-6, abs=slack)


def the_accuracy_is_right(user):
    snapshot = user.shown
    if snapshot.evaluation:
        right, ties = _accuracy(snapshot.problem, snapshot.model, *snapshot.problem.split.training)
        shown = read(user.bench.readout.figures[1][1]) / 100
        assert shown == approx(right, abs=0.001 + ties)


def the_matrix_has_the_right_accuracy(user):
    problem, split = user.shown.problem, user.shown.problem.split
    for plot in on_show(user, ConfusionPlot) if user.shown.evaluation else ():
        is_held = user.session.view.metrics.holdout_metrics and split.held_out.any()
        right, ties = _accuracy(
            problem, user.shown.model, *(split.holdout if is_held else split.training)
        )
        assert next(iter(plot.measures.values())) == approx(right, abs=1e-9 + ties)


def the_matrix_counts_each_pair_of_classes(user):
    problem, split, count = (
        user.shown.problem,
        user.shown.problem.split,
        user.shown.problem.class_count,
    )
    for plot in on_show(user, ConfusionPlot) if user.shown.evaluation else ():
        is_held = user.session.view.metrics.holdout_metrics and split.held_out.any()
        x, y = split.holdout if is_held else split.training
        counts = np.zeros((count, count))
        np.add.at(counts, (y, class_scores(problem, user.shown.model, x)[0].argmax(axis=0)), 1)
        _, ties = _accuracy(problem, user.shown.model, x, y)
        assert np.abs(plot.counts.counts - counts).sum() <= 2 * round(ties * len(y))


def _accuracy(problem, model, x, y):
    """And the share of points that rounding could put in another class."""
    Z, rounding = class_scores(problem, model, x)
    second, first = np.sort(Z, axis=0)[-2:]
    return np.mean(Z.argmax(axis=0) == y), np.mean(first - second < 2 * rounding)


def the_equations_give_p_by_hand(user):
    problem, model = user.shown.problem, user.shown.model
    formula, *equations = user.bench.readout.equation.split(",    ")
    assert ("exp" in formula) == (problem.settings.multiclass == "softmax")
    if "zₖ = wₖ·x" in equations[0]:
        assert model.terms.count > 5 and not user.bench.readout.all_weights.isHidden()
        return
    rows = [[*map(read, each.rpartition(" = ")[2].split(" "))] for each in equations]
    by_hand = np.array(rows) @ term_values(model.terms, problem.points.x)
    Z, rounding = class_scores(problem, model, problem.points.x)
    is_worth_redoing = (rounding < 0.01) & (np.abs(model.parameters).max() < 1e17)
    errors = np.abs(chances(problem, by_hand) - chances(problem, Z))
    assert (errors <= 0.001 + rounding)[:, is_worth_redoing].all()


def a_straight_boundary_is_a_tie_for_the_lead(user):
    problem, model, view = user.shown.problem, user.shown.model, user.session.slice
    for plot in on_show(user, DataPlot) if view.up and view.is_straight(model) else ():
        left, right, bottom, top = where = plot.canvas.range
        line = plot.editor.boundaries.line(model, view, 0.0, where)
        Z, _ = class_scores(problem, model, view.cases(*line[np.isfinite(line[:, 0])].T))
        corners = view.cases([left, right], [[bottom], [top]])
        of_corners, rounding = class_scores(problem, model, corners)
        second, first = np.sort(Z, axis=0)[-2:]
        assert (first - second <= 100 * rounding.max()).all()
        if (np.diff(np.sort(of_corners, axis=0)[-2:], axis=0) > 100 * rounding.max()).all():
            assert bool(len(line)) == (len(set(of_corners.argmax(axis=0))) > 1)


def the_landscape_s_head_is_at_the_weights(user):
    problem = user.shown.problem
    for plot in on_show(user, LandscapePlot):
        if plot.current and not problem.settings.standardize:
            weights = user.shown.model.parameters[list(plot.current.axes)]
            assert plot.current.path[-1] == approx(weights.clip(-1e20, 1e20))


def nothing_for_two_classes_is_on_offer(user):
    commands, model = user.bench.commands, user.bench.sidebar.model
    actions = (
        commands.swap_classes,
        *map(commands.switches.get, ("band", "resampled", "by_score")),
    )
    assert not any(action.isEnabled() for action in actions)
    assert not any(each.isVisible() and each.isEnabled() for each in (model.loss, model.penalty))
    assert sum(action.isVisible() for action in commands.classes) == user.shown.problem.class_count


def the_probe_gives_each_class_its_score(user):
    for pane in on_show(user, CasePane):
        if pane.working.isVisible() and user.shown.evaluation:
            case = np.array([user.session.slice.at]).T
            Z, (rounding,) = class_scores(user.shown.problem, user.shown.model, case)
            if rounding < 0.01:
                shown = [read(each[1]) for each in pane.each_class.columns[: len(Z)]]
                assert shown == approx(Z[:, 0].astype(float), rel=1e-3, abs=1e-4 + float(rounding))


def the_weights_table_compares_the_classes(user):
    problem, settings = user.shown.problem, user.shown.problem.settings

    def compared(model):
        rows, reference = (
            model.parameters.reshape(problem.class_count, -1),
            settings.reference_class,
        )
        if settings.multiclass == "softmax":
            rows = np.delete(rows - rows[reference], reference, axis=0)
        return rows.ravel()

    for table in on_show(user, WeightsTable):
        if type(table) is not WeightsTable:
            continue
        cells = table.sheet.cells
        assert [*map(read, cells["now"])] == approx(
            compared(user.shown.model), rel=1e-3, abs=1e-300
        )
        if NO_VALUE in cells.get("estimate", [NO_VALUE]):
            continue
        best = find_optimum(Problem(problem.dataset, settings)).model
        assert [*map(read, cells["estimate"])] == approx(compared(best), rel=1e-3, abs=1e-12)
        _is_level(problem, best)


def _is_level(problem, model):
    (x, y), settings = problem.split.training, problem.settings
    (Z, rounding), values = class_scores(problem, model, x), term_values(model.terms, x)
    slopes = (chances(problem, Z) - (np.c_[: len(Z)] == y)) @ values.T
    scales = values[:-1].var(axis=1) if settings.standardize else 1
    slopes[:, :-1] += settings.lam * scales * model.parameters.reshape(len(Z), -1)[:, :-1]
    assert (np.abs(slopes) <= (1e-6 + rounding.max()) * np.abs(values).sum(axis=1) + 1e-12).all()


AT_ONCE = (
    truths.no_number_is_clipped,
    truths.no_button_is_squeezed,
    truths.the_work_would_open_again,
    truths.the_chosen_points_are_held_out,
    truths.the_penalty_on_show_is_the_one_in_use,
    truths.the_ticks_are_the_features,
    truths.the_rows_in_use_are_those_that_the_rules_keep,
    the_cost_is_right,
    the_accuracy_is_right,
    the_matrix_has_the_right_accuracy,
    the_matrix_counts_each_pair_of_classes,
    the_equations_give_p_by_hand,
    a_straight_boundary_is_a_tie_for_the_lead,
    the_landscape_s_head_is_at_the_weights,
    nothing_for_two_classes_is_on_offer,
)
ONCE_WORKED_OUT = (
    the_probe_gives_each_class_its_score,
    the_weights_table_compares_the_classes,
    truths.the_cross_validation_is_of_these_points,
)
