"""Changing the forms in which columns enter the model, and which rows it uses."""

import numpy as np

from engine.maths.arrays import Bools, Floats
from engine.maths.features import Feature
from engine.maths.forms import PLAIN, Form
from engine.maths.rules import Rule
from engine.messages import InputError, shortened, tells_nothing, tr
from engine.problem.choosing import with_choices
from engine.problem.forms import require_defined
from engine.problem.problem import Problem
from engine.problem.rules import rows_meeting, rule_text
from engine.problem.terms import column_name

FEW_VALUES = 5  # A rule on a column with no more is likely to pick one of them.


def with_form(problem: Problem, column: int, form: Form) -> Problem:
    """The column becomes a feature in this form. A power comes beside what it has already."""
    settings = problem.settings
    present = settings.forms_of(column) if column in settings.features else ()
    kept = [each for each in present if form.kind == "power" and each != form]
    return _with_forms(problem, column, [*kept, form])


def with_form_too(problem: Problem, column: int, form: Form, is_used: bool) -> Problem:
    """Beside its other forms, or no longer. Without any, the column enters as it is."""
    others = [each for each in problem.settings.forms_of(column) if each != form]
    return _with_forms(problem, column, [*others, form] if is_used else others or [PLAIN])


def with_where(problem: Problem, rule: Rule, is_used: bool) -> Problem:
    others = tuple(each for each in problem.settings.where if each != rule)
    if is_used:
        points_kept(problem, rule)
    return with_choices(problem, where=(*others, rule) if is_used else others)


def points_kept(problem: Problem, rule: Rule) -> Bools:
    """Refuses a rule that would leave nothing to train on."""
    columns, points = problem.dataset.names.columns, problem.points
    kept = rows_meeting(rule, points.x, columns)
    if not np.ptp(points.y[kept].astype(int)):
        message = tr("The rows where {rule} have only one class; two are needed.")
        raise InputError(message.format(rule=shortened(rule_text(rule, columns))))
    return kept


def counts_of(problem: Problem, column: int, form: Form) -> tuple[dict[str, int], int]:
    """The points that meet a rule, or lie in each band, and how many have a value at all.

    Refuses a form that has no value for some point, or a rule or a band that tells nothing.
    """
    names, x, values = problem.dataset.names, problem.points.x, _known(problem, column)
    counts = {}
    if form.is_curve:
        require_defined(problem.points, column, form)
    elif form.is_rule:
        rule = Rule(column, form.kind, form.numbers[0])
        text = shortened(rule_text(rule, names.columns))
        counts[text] = int(np.count_nonzero(rows_meeting(rule, x, names.columns)))
        if counts[text] == len(values):
            raise tells_nothing(text)
    elif form.kind == "bands":
        rows_meeting(Rule(column, "<", form.numbers[0]), x, names.columns)
        rows_meeting(Rule(column, "≥", form.numbers[-1]), x, names.columns)
        bands = Feature(column, shortened(column_name(names, column), 30)).band_names(form)
        counts = dict(zip(bands, np.bincount(form.of(values).astype(int)).tolist(), strict=True))
        if empty := next((band for band in bands if not counts[band]), None):
            raise InputError(tr("No row has {rule}.").format(rule=empty))
    return counts, len(values)


def usual_cuts(problem: Problem, column: int, bands: int) -> list[float]:
    """Values of the column that part it about evenly."""
    values = _known(problem, column)
    above = values[values > values.min(initial=np.inf)]
    if not len(above):
        return []
    cuts = np.quantile(values, np.arange(1, bands) / bands, method="lower").clip(above.min())
    return sorted(set(cuts.tolist()))


def usual_rule(problem: Problem, column: int) -> Rule:
    """One to start from: the commonest of a few values, or else above the middle."""
    known = _known(problem, column)
    values, counts = np.unique(known, return_counts=True)
    if problem.dataset.names.columns[column].levels or len(values) <= FEW_VALUES:
        return Rule(column, "=", float(values[counts.argmax()]) if len(values) else 0.0)
    return Rule(column, ">", min(float(np.quantile(known, 0.5, method="lower")), values[-2].item()))


def _known(problem: Problem, column: int) -> Floats:
    values: Floats = problem.points.x[column]
    return values[~np.isnan(values)]


def _with_forms(problem: Problem, column: int, forms: list[Form]) -> Problem:
    settings = problem.settings
    for form in set(forms) - set(settings.forms_of(column)):
        counts_of(problem, column, form)
    others = [pair for pair in settings.forms if pair[0] != column]
    own = [(column, form) for form in forms if forms != [PLAIN]]
    is_number = any(form.kind and not form.is_rule for form in forms)
    return with_choices(
        problem,
        features=tuple(dict.fromkeys((*settings.features, column))),
        categories=tuple(each for each in settings.categories if each != column or not is_number),
        forms=(*others, *own),
    )
