"""A short NumPy script that reproduces a run, in the lecture's own notation."""

import ast
import inspect
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from engine.files import class_script
from engine.files.atomic import replacing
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
from engine.wording import feature_names

# For each: the loss, then its first and second derivative by z.
LOSSES = {
    "cross-entropy": (
        "np.logaddexp(0, np.where(y == 1, -z, z))  # -y ln f - (1 - y) ln(1 - f)",
        "f - y",
        "f * (1 - f)",
    ),
    "squared": (
        "(sigmoid(z) - y) ** 2 / 2",
        "(f - y) * f * (1 - f)",
        "f * (1 - f) * (f * (1 - f) + (f - y) * (1 - 2 * f))",
    ),
}

FUNCTIONS = """
def sigmoid(z):
    return np.exp(-np.logaddexp(0, -z))  # 1 / (1 + e^-z), without overflow


def compute_cost(X, y, w, b{lambda_}):
    m = len(y)
    z = X @ w + b
    loss = {loss}
    return loss.sum() / m{penalty}


def compute_gradient(X, y, w, b{lambda_}):
    m = len(y)
    f = sigmoid(X @ w + b)
    error = {slope}
    dj_dw = X.T @ error / m{pull}
    dj_db = error.sum() / m
    return dj_db, dj_dw
"""
L2 = {
    "lambda_": ", lambda_",
    "penalty": " + lambda_ / (2 * m) * (w @ w)",
    "pull": " + lambda_ / m * w",
    "shrink": "",
    "rates": "np.diag(np.append(np.full(len(w), lambda_ / m), 0))",
    "plus": " + penalty",
    "newton": "newton(theta, cost, gradient, hessian, bound, cost_and_gradient)",
}
L1 = {
    "lambda_": ", lambda_",
    "penalty": " + lambda_ / m * np.abs(w).sum()",
    "pull": "  # of the loss alone: the L1 penalty acts in the step",
    "shrink": "\n        w = shrink(w, alpha * lambda_ / len(y))",
    "rates": "np.append(np.full(len(w), lambda_ / m), 0)",
    "plus": "",
    "newton": "newton_l1(theta, cost, gradient, hessian, bound, cost_and_gradient, penalty)",
}

PLAIN_DESCENT = """
def gradient_descent(X, y, w_in, b_in, alpha, num_iters{lambda_}):
    w, b = w_in.copy(), b_in
    J_history = []
    for step in range(1, num_iters + 1):
        dj_db, dj_dw = compute_gradient(X, y, w, b{lambda_})
        w = w - alpha * dj_dw{shrink}
        b = b - alpha * dj_db
        J_history.append(compute_cost(X, y, w, b{lambda_}))
        if 10 * step % num_iters < 10:  # ten times in all
            print(f"Step {{step}}: cost {{J_history[-1]:.6f}}")
    return w, b, J_history
"""

DESCENT = """
def train(X, y, w, b, alpha, lambda_, steps, memory):
    for step in steps:
{gradient}
        theta, memory = {update}(np.append(w, b), np.append(dj_dw, dj_db), alpha, memory)
        w, b = theta[:-1], theta[-1]{shrink}
    return w, b
"""
FULL_BATCH = "        dj_db, dj_dw = compute_gradient(X, y, w, b, lambda_)"
MINI_BATCH = """\
        epoch, position = divmod(step, int(np.ceil(len(y) / batch)))
        if position == 0 or step == steps[0]:
            order = np.random.default_rng([seed, epoch]).permutation(len(y))
        rows = order[position * batch : (position + 1) * batch]
        share = len(rows) / len(y)  # A batch carries its share of the penalty.
        dj_db, dj_dw = compute_gradient(X[rows], y[rows], w, b, lambda_ * share)"""

NEWTON_DESCENT = """
def train(X, y, w, b, alpha, lambda_, steps, memory):
    def cost_and_gradient(theta):
        arguments = X, y, theta[:-1], theta[-1], lambda_
        dj_db, dj_dw = compute_gradient(*arguments)
        return compute_cost(*arguments), np.append(dj_dw, dj_db)

    m = len(y)
    A = np.column_stack([X, np.ones(m)])
    penalty = {rates}
    bound = A.T @ A / (4 * m){plus}  # No Hessian exceeds this.
    theta = np.append(w, b)
    cost, gradient = cost_and_gradient(theta)
    for step in steps:
        f = sigmoid(A @ theta)
        hessian = (A.T * ({curvature})) @ A / m{plus}
        theta, cost, gradient = {newton}
    return theta[:-1], theta[-1]
"""

STANDARDISE = """
# Standardise each term. A constant term keeps weight 0.
varies = X.max(axis=0) > X.min(axis=0)
mean, deviation = X.mean(axis=0), np.where(varies, X.std(axis=0), 1)
X = (X - mean) / deviation * varies
w, b = w * deviation * varies, b + w @ mean
"""
DESCEND = """
w, b, J_history = gradient_descent(X, y, w, b, alpha, num_iters{lambda_})
cost = compute_cost(X, y, w, b{lambda_})
"""
TRAIN = """
w, b = train(X, y, w, b, alpha, lambda_, steps, memory)
cost = compute_cost(X, y, w, b, lambda_)
"""
UNSTANDARDISE = """w = w / deviation  # back to the data's units
b = b - w @ mean
"""
REPORT = """
print("w =", w.tolist())
print("b =", float(b))
print("cost =", float(cost))


def predict(X):
    \"\"\"The class of each row of terms, given in the data's units.\"\"\"
    rounding = 1e-14 * (np.abs(X) @ np.abs(w) + abs(b))  # A point on the boundary is class 1.
    is_one = X @ w + b + rounding >= np.log(threshold / (1 - threshold))
    return np.where(is_one, classes[1], classes[0])
"""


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
        parts = (
            (_functions, _program)
            if problem.class_count == 2
            else (_class_functions, _class_program)
        )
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
        return L1
    return L2 if settings.lam or not _is_plain(settings, count) else dict.fromkeys(L2, "")


def _functions(snapshot: Snapshot, count: int) -> str:
    method = snapshot.problem.settings.method
    loss, slope, curvature = LOSSES[snapshot.problem.settings.loss]
    penalty = _penalty(snapshot.problem.settings, count)
    parts = [FUNCTIONS.format(loss=loss, slope=slope, **penalty)]
    if penalty is L1 and method.optimizer.update:
        parts += [_source(shrink)]
    if _is_plain(snapshot.problem.settings, count):
        parts += [PLAIN_DESCENT.format(**penalty)]
    elif update := method.optimizer.update:
        gradient = MINI_BATCH if method.uses_batches(count) else FULL_BATCH
        parts += [
            _source(update),
            DESCENT.format(gradient=gradient, update=update.__name__, **penalty),
        ]
    else:
        with_l1 = (solve, free_to_move, creased_bottom, promised_gain, newton_l1)
        parts += [_source(each) for each in (with_l1 if penalty is L1 else (solve, newton))]
        parts += [NEWTON_DESCENT.format(curvature=curvature, **penalty)]
    return "\n" + "\n".join(parts) + "\n"


def _class_functions(snapshot: Snapshot, count: int) -> str:
    problem, settings = snapshot.problem, snapshot.problem.settings
    probabilities, loss, curvature = class_script.RULES[settings.multiclass]
    parts = [class_script.FUNCTIONS.format(probabilities=probabilities, loss=loss)]
    if update := settings.method.optimizer.update:
        gradient = _as_matrices(MINI_BATCH if settings.method.uses_batches(count) else FULL_BATCH)
        parts += [
            _source(update),
            class_script.DESCENT.format(gradient=gradient, update=update.__name__),
        ]
    else:
        descent = class_script.NEWTON_DESCENT.format(
            curvature=curvature,
            most=MULTICLASS[settings.multiclass].most_curvature,
            stiffening=class_script.STIFFENING * problem.is_softmax,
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
    rows, training = snapshot.segment.model.rows, class_script.TRAIN
    start = f"W, b = {_literal(rows[:, :-1])}, {_literal(rows[:, -1])}"
    lines = [*_setting_lines(snapshot, count, has_lambda=True), start, *_step_lines(snapshot)]
    if snapshot.problem.settings.standardize:
        training = _as_matrices(STANDARDISE) + training + _as_matrices(UNSTANDARDISE)
    return "\n".join(lines) + training + class_script.REPORT


def _program(snapshot: Snapshot, count: int) -> str:
    segment = snapshot.segment
    settings, model = segment.settings, segment.model
    penalty = _penalty(settings, count)
    lines = _setting_lines(snapshot, count, bool(penalty["lambda_"]))
    lines.append(f"w, b = {_literal(model.w)}, {model.b!r}")
    if _is_plain(settings, count):
        lines.append(f"num_iters = {snapshot.step - segment.step}\n")
        training = DESCEND.format(**penalty)
    else:
        lines += _step_lines(snapshot)
        training = TRAIN
    if settings.standardize:
        training = STANDARDISE + training + UNSTANDARDISE
    return "\n".join(lines) + training + REPORT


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
