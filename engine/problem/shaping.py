"""Changing the forms in which columns enter the model, and which rows it uses."""

from engine.maths.forms import PLAIN, Form
from engine.maths.rules import Rule
from engine.messages import InputError, shortened, tr
from engine.problem.choosing import with_choices
from engine.problem.problem import Problem
from engine.problem.rules import rows_meeting, rule_text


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
    if not is_used:
        return with_choices(problem, where=others)
    columns, points = problem.dataset.names.columns, problem.points
    labels = points.y[rows_meeting(rule, points.x, columns)]
    if (labels == labels[0]).all():
        message = tr("The rows where {rule} have only one class; two are needed.")
        raise InputError(message.format(rule=shortened(rule_text(rule, columns))))
    return with_choices(problem, where=(*others, rule))


def require_varying(problem: Problem) -> None:
    """Refuses a rule that all rows meet or none does, and a band without a row."""
    for feature in problem.terms.features:
        for shape in feature.shapes:
            _require_varying(problem, feature.column, shape.form)


def _require_varying(problem: Problem, column: int, form: Form) -> None:
    columns, x = problem.dataset.names.columns, problem.points.x
    if form.is_rule:
        rule = Rule(column, form.kind, form.numbers[0])
        if rows_meeting(rule, x, columns).all():
            message = tr("Every row has {rule}, so it tells nothing.")
            raise InputError(message.format(rule=shortened(rule_text(rule, columns))))
    elif form.kind == "bands":
        rows_meeting(Rule(column, "<", form.numbers[0]), x, columns)
        rows_meeting(Rule(column, "≥", form.numbers[-1]), x, columns)
        bands = form.of(x[column])
        for band, name in enumerate(problem.terms.feature(column).band_names(form)):
            if band not in bands:
                raise InputError(tr("No row has {rule}.").format(rule=shortened(name)))


def _with_forms(problem: Problem, column: int, forms: list[Form]) -> Problem:
    settings = problem.settings
    others = [pair for pair in settings.forms if pair[0] != column]
    own = [(column, form) for form in forms if forms != [PLAIN]]
    is_number = any(form.kind and not form.is_rule for form in forms)
    changed = with_choices(
        problem,
        features=tuple(dict.fromkeys((*settings.features, column))),
        categories=tuple(each for each in settings.categories if each != column or not is_number),
        forms=(*others, *own),
    )
    for form in set(forms) - set(settings.forms_of(column)):
        _require_varying(changed, column, form)
    return changed
