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
from engine.problem.problem import Problem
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
        file.write(f'"""\n{_functions(problem)}\n{_program(snapshot)}'.encode())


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


def _uses_batches(problem: Problem) -> bool:
    return problem.settings.method.uses_batches(sum(problem.split.class_counts))


def _is_plain(problem: Problem) -> bool:
    """Whether it is the lecture's own descent."""
    is_gd = problem.settings.optimizer == "gd"
    return is_gd and problem.class_count == 2 and not _uses_batches(problem)


def _blanks(problem: Problem) -> dict[str, str]:
    """What the parts leave to be filled in."""
    settings = problem.settings
    if problem.class_count > 2:
        most = MULTICLASS[settings.multiclass].most_curvature
        return more_classes.RULES[settings.multiclass] | {"most": str(most)}
    penalty = two_classes.L1 if settings.shrinks else two_classes.L2
    if _is_plain(problem) and not settings.lam:  # The lecture's own functions have no λ.
        penalty = dict.fromkeys(penalty, "")
    return two_classes.LOSSES[settings.loss] | penalty


def _functions(problem: Problem) -> str:
    settings, update = problem.settings, problem.settings.method.optimizer.update
    code, blanks = two_classes if problem.class_count == 2 else more_classes, _blanks(problem)
    parts = [code.FUNCTIONS.format(**blanks)]
    if settings.shrinks and update:
        parts += [_source(shrink)]
    if _is_plain(problem):
        parts += [two_classes.PLAIN_DESCENT.format(**blanks)]
    elif update:
        gradient = two_classes.MINI_BATCH if _uses_batches(problem) else two_classes.FULL_BATCH
        blanks |= {"gradient": _for_classes(problem, gradient), "update": update.__name__}
        parts += [_source(update), code.DESCENT.format(**blanks)]
    else:
        with_l1 = (solve, free_to_move, creased_bottom, promised_gain, newton_l1)
        parts += [_source(each) for each in (with_l1 if settings.shrinks else (solve, newton))]
        parts += [code.NEWTON_DESCENT.format(**blanks)]
    return "\n".join(parts) + "\n"


def _for_classes(problem: Problem, code: str) -> str:
    """With more than two, w and y are matrices."""
    if problem.class_count == 2:
        return code
    return re.sub(r"\b[wy]\b", lambda name: name[0].upper(), code)


def _source(function: Callable[..., object]) -> str:
    """The very code that the app runs, without the annotations of its first line."""
    lines = inspect.getsource(function).splitlines(keepends=True)
    definition = ast.parse("".join(lines)).body[0]
    assert isinstance(definition, ast.FunctionDef)
    body_start = next(n for n, line in enumerate(lines, 1) if line.rstrip().endswith(":"))
    arguments = ", ".join(argument.arg for argument in definition.args.args)
    return f"\ndef {definition.name}({arguments}):\n{''.join(lines[body_start:])}"


def _setting_lines(snapshot: Snapshot) -> list[str]:
    segment, terms = snapshot.segment, snapshot.problem.terms
    settings = segment.settings
    symbols = ", ".join(f"x{number}" for number in range(1, len(terms.features) + 1))
    lines = [
        f"{symbols}, y = np.loadtxt(points.splitlines(), ndmin=2).T",
        f"X = np.column_stack([{', '.join(_formula(term, terms) for term in terms.products)}])",
        "X = X.astype(float)\n",
        f"alpha = {settings.alpha!r}",
    ]
    if settings.lam or not _is_plain(snapshot.problem):
        lines.append(f"lambda_ = {settings.lam!r}")
    if _uses_batches(snapshot.problem):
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


def _program(snapshot: Snapshot) -> str:
    problem, segment = snapshot.problem, snapshot.segment
    lines, model = _setting_lines(snapshot), segment.model
    if problem.class_count == 2:
        training, report = two_classes.TRAIN, two_classes.REPORT
        lines.append(f"w, b = {_literal(model.w)}, {model.b!r}")
    else:
        training, report = more_classes.TRAIN, more_classes.REPORT
        lines.append(f"W, b = {_literal(model.rows[:, :-1])}, {_literal(model.rows[:, -1])}")
    if _is_plain(problem):
        lines.append(f"num_iters = {snapshot.step - segment.step}\n")
        training = two_classes.DESCEND.format(**_blanks(problem))
    else:
        lines += _step_lines(snapshot)
    if problem.settings.standardize:
        before, after = two_classes.STANDARDISE, two_classes.UNSTANDARDISE
        training = _for_classes(problem, before) + training + _for_classes(problem, after)
    return "\n".join(lines) + training + report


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
