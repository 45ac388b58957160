"""Choosing the parts of a script, and filling in the points and settings."""

import ast
import inspect
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from engine.files.atomic import replacing
from engine.files.script import more_classes, two_classes
from engine.files.spreadsheets import BLOCK_ROWS, delimited, numbers
from engine.maths.arrays import Floats
from engine.maths.features import Term, Terms
from engine.maths.forms import Form
from engine.maths.lasso import shrink
from engine.maths.lasso_newton import creased_bottom, free_to_move, newton_l1, promised_gain
from engine.maths.newton import newton, solve
from engine.maths.softmax import MULTICLASS
from engine.messages import InputError, Progress, no_progress, tr
from engine.problem.settings import Settings
from engine.runs.snapshot import Snapshot
from engine.wording.names import feature_names


def write_script(snapshot: Snapshot, path: Path, progress: Progress = no_progress) -> None:
    """The steps from the last edit up to the step on show."""
    problem = snapshot.problem
    if snapshot.evaluation is None:
        raise InputError(tr("There are no points to export."))
    x, y = problem.split.training
    with replacing(path) as file:
        file.write(_opening(snapshot).encode())
        for start in range(0, len(y), BLOCK_ROWS):
            progress(start / len(y))
            part = slice(start, start + BLOCK_ROWS)
            features = [numbers(x[column, part]) for column in problem.terms.columns]
            rows = delimited([*features, list(map(str, y[part].tolist()))], " ")
            file.write(rows.replace("\r", "").encode())
        parts = _functions, _program
        if problem.class_count > 2:
            parts = _class_functions, _class_program
        file.write("\n".join(['"""', *(part(snapshot, len(y)) for part in parts)]).encode())


def _opening(snapshot: Snapshot) -> str:
    """The user's words enter only through repr, so they can never become code."""
    names, terms = snapshot.problem.dataset.names, snapshot.problem.terms
    classes, has_two = names.class_words, len(names.classes) == 2
    levels = {each.name: dict(each.levels) for each in terms.features if each.is_category}
    lines = [
        '"""Reproduces a run from Logit Lab. Needs only NumPy."""\n',
        "import numpy as np\n",
        f"columns = {[*feature_names(terms), names.label or 'y']!r}",
        *([f"levels = {levels!r}"] if levels else []),
        f"terms = {terms.names!r}",
        f"classes = {classes!r}  # y = 0, y = 1" + ("" if has_two else ", ..."),
        *([f"threshold = {snapshot.problem.settings.threshold!r}"] if has_two else []),
        'points = """\n',
    ]
    return "\n".join(lines)


def _is_plain(settings: Settings, count: int) -> bool:
    return settings.optimizer == "gd" and not settings.method.uses_batches(count)


def _penalty(settings: Settings, count: int) -> dict[str, str]:
    """The lecture's own functions have no λ until there is one."""
    if settings.shrinks:
        return two_classes.L1
    return (
        two_classes.L2
        if settings.lam or not _is_plain(settings, count)
        else dict.fromkeys(two_classes.L2, "")
    )


def _functions(snapshot: Snapshot, count: int) -> str:
    method = snapshot.problem.settings.method
    loss, slope, curvature = two_classes.LOSSES[snapshot.problem.settings.loss]
    penalty = _penalty(snapshot.problem.settings, count)
    parts = [two_classes.FUNCTIONS.format(loss=loss, slope=slope, **penalty)]
    if penalty is two_classes.L1 and method.optimizer.update:
        parts += [_source(shrink)]
    if _is_plain(snapshot.problem.settings, count):
        parts += [two_classes.PLAIN_DESCENT.format(**penalty)]
    elif update := method.optimizer.update:
        gradient = two_classes.MINI_BATCH if method.uses_batches(count) else two_classes.FULL_BATCH
        parts += [
            _source(update),
            two_classes.DESCENT.format(gradient=gradient, update=update.__name__, **penalty),
        ]
    else:
        with_l1 = (solve, free_to_move, creased_bottom, promised_gain, newton_l1)
        parts += [
            _source(each) for each in (with_l1 if penalty is two_classes.L1 else (solve, newton))
        ]
        parts += [two_classes.NEWTON_DESCENT.format(curvature=curvature, **penalty)]
    return "\n" + "\n".join(parts) + "\n"


def _class_functions(snapshot: Snapshot, count: int) -> str:
    problem, settings = snapshot.problem, snapshot.problem.settings
    probabilities, loss, curvature = more_classes.RULES[settings.multiclass]
    parts = [more_classes.FUNCTIONS.format(probabilities=probabilities, loss=loss)]
    if update := settings.method.optimizer.update:
        gradient = _as_matrices(
            two_classes.MINI_BATCH
            if settings.method.uses_batches(count)
            else two_classes.FULL_BATCH
        )
        parts += [
            _source(update),
            more_classes.DESCENT.format(gradient=gradient, update=update.__name__),
        ]
    else:
        descent = more_classes.NEWTON_DESCENT.format(
            curvature=curvature,
            most=MULTICLASS[settings.multiclass].most_curvature,
            stiffening=more_classes.STIFFENING * problem.is_softmax,
        )
        parts += [_source(solve), _source(newton), descent]
    return "\n".join(parts) + "\n"


def _as_matrices(code: str) -> str:
    return re.sub(r"\b[wy]\b", lambda name: name[0].upper(), code)


def _source(function: Callable[..., object]) -> str:
    """The very code that the app runs, without the annotations of its first line."""
    lines = inspect.getsource(function).splitlines(keepends=True)
    definition = ast.parse("".join(lines)).body[0]
    assert isinstance(definition, ast.FunctionDef)
    body_start = next(n for n, line in enumerate(lines, 1) if line.rstrip().endswith(":"))
    arguments = ", ".join(argument.arg for argument in definition.args.args)
    return f"\ndef {definition.name}({arguments}):\n{''.join(lines[body_start:])}"


def _setting_lines(snapshot: Snapshot, count: int, has_lambda: bool) -> list[str]:
    segment, terms = snapshot.segment, snapshot.problem.terms
    settings = segment.settings
    symbols = ", ".join(f"x{number}" for number in range(1, len(terms.features) + 1))
    lines = [
        f"{symbols}, y = np.loadtxt(points.splitlines(), ndmin=2).T",
        f"X = np.column_stack([{', '.join(_formula(term, terms) for term in terms.products)}])",
        "X = X.astype(float)\n",
        f"alpha = {settings.alpha!r}",
    ]
    if has_lambda:
        lines.append(f"lambda_ = {settings.lam!r}")
    if settings.method.uses_batches(count):
        lines.append(f"batch, seed = {settings.batch}, {settings.seed}")
    if segment.step:
        lines.append("# The run was last edited at this step, so it starts from the model then.")
    return lines


def _step_lines(snapshot: Snapshot) -> list[str]:
    segment, objective = snapshot.segment, snapshot.problem.objective
    memory, by_class = segment.first_state(objective).memory, objective.design.by_class
    remembered = ", ".join(f'"{name}": {_literal(by_class(each))}' for name, each in memory.items())
    return [
        f"steps = range({segment.step}, {snapshot.step})",
        f"memory = {{{remembered}}}  # what the update carries from step to step\n",
    ]


def _class_program(snapshot: Snapshot, count: int) -> str:
    rows, training = snapshot.segment.model.rows, more_classes.TRAIN
    start = f"W, b = {_literal(rows[:, :-1])}, {_literal(rows[:, -1])}"
    lines = [*_setting_lines(snapshot, count, has_lambda=True), start, *_step_lines(snapshot)]
    if snapshot.problem.settings.standardize:
        training = (
            _as_matrices(two_classes.STANDARDISE)
            + training
            + _as_matrices(two_classes.UNSTANDARDISE)
        )
    return "\n".join(lines) + training + more_classes.REPORT


def _program(snapshot: Snapshot, count: int) -> str:
    segment = snapshot.segment
    settings, model = segment.settings, segment.model
    penalty = _penalty(settings, count)
    lines = _setting_lines(snapshot, count, bool(penalty["lambda_"]))
    lines.append(f"w, b = {_literal(model.w)}, {model.b!r}")
    if _is_plain(settings, count):
        lines.append(f"num_iters = {snapshot.step - segment.step}\n")
        training = two_classes.DESCEND.format(**penalty)
    else:
        lines += _step_lines(snapshot)
        training = two_classes.TRAIN
    if settings.standardize:
        training = two_classes.STANDARDISE + training + two_classes.UNSTANDARDISE
    return "\n".join(lines) + training + two_classes.REPORT


def _formula(term: Term, terms: Terms) -> str:
    factors = []
    for (column, level, form), power in Counter(term).items():
        symbol = _shaped(f"x{terms.columns.index(column) + 1}", form)
        if level is not None:
            factors.append(f"({symbol} == {level:.17g})")
        else:
            factors.append(symbol if power == 1 else f"{symbol}**{power}")
    return " * ".join(factors)


def _shaped(symbol: str, form: Form) -> str:
    values = [float(number) for number in form.numbers]
    if form.is_rule:
        relation = {"=": "==", "≠": "!=", "≤": "<=", "≥": ">="}.get(form.kind, form.kind)
        return f"({symbol} {relation} {values[0]!r})"
    if form.kind == "power":
        return f"np.power({symbol}, {values[0]!r})"
    if form.kind == "bands":
        return f"np.digitize({symbol}, {values!r})"
    return f"np.log({symbol})" if form.kind else symbol


def _literal(values: Floats) -> str:
    shape = len(values) if values.ndim == 1 else values.shape
    return f"np.array({values.tolist()!r})" if values.any() else f"np.zeros({shape})"
