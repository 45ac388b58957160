"""A short NumPy script that reproduces a run, in the lecture's own notation."""

from pathlib import Path

from engine.files.atomic import replacing
from engine.files.spreadsheets import BLOCK_ROWS, delimited, numbers
from engine.maths.arrays import Floats
from engine.maths.features import exponents
from engine.messages import InputError, Progress, no_progress, tr
from engine.runs.run import Segment
from engine.runs.snapshot import Snapshot
from engine.wording import feature_names

STANDARDISE = """
# Standardise each term. A constant term keeps weight 0.
varies = X.max(axis=0) > X.min(axis=0)
mean, deviation = X.mean(axis=0), np.where(varies, X.std(axis=0), 1)
X = (X - mean) / deviation * varies
w, b = w * deviation * varies, b + w @ mean
"""
UNSTANDARDISE = """w = w / deviation  # back to the data's units
b = b - w @ mean
"""
# For each: the loss, then its first and second derivative by z.
LOSSES = {
    "cross-entropy": (
        "np.logaddexp(0, np.where(y == 1, -z, z))  # -y ln f - (1 - y) ln(1 - f)",
        "(f - y)",
        "f * (1 - f)",
    ),
    "squared": (
        "(sigmoid(z) - y) ** 2 / 2",
        "((f - y) * f * (1 - f))",
        "f * (1 - f) * (f * (1 - f) + (f - y) * (1 - 2 * f))",
    ),
}
FUNCTIONS = """
m = len(y)
A = np.column_stack([X, np.ones(m)])
theta = np.append(w, b)
decay = np.append(np.full(len(w), lam / m), 0)  # b is never penalised


def sigmoid(z):
    return np.exp(-np.logaddexp(0, -z))  # 1 / (1 + e^-z), without overflow


def cost(theta):
    z = A @ theta
    loss = {loss}
    return loss.mean() + (decay * theta) @ theta / 2


def gradient(theta, A, y):
    f = sigmoid(A @ theta)
    return A.T @ {slope} / len(y) + decay * theta

"""
FULL_BATCH = "    g = gradient(theta, A, y)\n"
MINI_BATCH = """    epoch, position = divmod(step, -(-m // batch))
    if position == 0 or step == steps[0]:
        order = np.random.default_rng([seed, epoch]).permutation(m)
    rows = order[position * batch : (position + 1) * batch]
    g = gradient(theta, A[rows], y[rows])
"""
UPDATES = {
    "gd": "    theta = theta - alpha * g\n",
    "momentum": "    v = 0.9 * v + g\n    theta = theta - alpha * v\n",
    "adam": """    t += 1
    v = 0.9 * v + 0.1 * g
    s = 0.999 * s + 0.001 * g**2
    theta = theta - alpha * v / (1 - 0.9**t) / (np.sqrt(s / (1 - 0.999**t)) + 1e-8)
""",
    "newton": """    f = sigmoid(A @ theta)
    H = (A.T * ({curvature})) @ A / m + np.diag(decay)
    bound = A.T @ A / (4 * m) + np.diag(decay)  # no Hessian exceeds this
    unit = np.sqrt(np.where(np.diag(bound) > 0, np.diag(bound), 1))
    for damping in [0, *8.0 ** np.arange(-14, 1)]:  # stiffen H until the cost falls
        values, vectors = np.linalg.eigh((H + damping * bound) / np.outer(unit, unit))
        slopes, floor = vectors.T @ (g / unit), max(1e-15 * abs(values).max(), 1e-100)
        slopes[(abs(values) <= 8 * floor) & (abs(slopes) < 8e-15)] = 0  # flat directions
        move = vectors @ (slopes / np.maximum(abs(values), floor)) / unit
        if cost(theta - move) <= cost(theta) * (1 + 1e-15) - g @ move / 10:
            theta = theta - move
            break
""",
}


def write_script(snapshot: Snapshot, path: Path, progress: Progress = no_progress) -> None:
    """The steps from the last edit up to the step on show."""
    problem, settings = snapshot.problem, snapshot.problem.settings
    if snapshot.evaluation is None:
        raise InputError(tr("There are no points to export."))
    x, y = problem.split.training
    names = problem.dataset.names
    # The user's words enter only through repr, so they can never become code.
    columns = [*feature_names(names, settings.features), names.label or "y"]
    with replacing(path) as file:
        opening = '"""Reproduces a run from Logit Lab. Needs only NumPy."""\n\n'
        opening += f'import numpy as np\n\ncolumns = {columns!r}\npoints = """\n'
        file.write(opening.encode())
        for start in range(0, len(y), BLOCK_ROWS):
            progress(start / len(y))
            part = slice(start, start + BLOCK_ROWS)
            block = [*map(numbers, x[: settings.features, part]), y[part].astype(int).tolist()]
            file.write(delimited(block, " ").replace("\r", "").encode())
        file.write(f'"""\n{_program(snapshot.segment, snapshot.step, len(y))}'.encode())


def _program(segment: Segment, last_step: int, count: int) -> str:
    settings, model = segment.problem.settings, segment.model
    loss, slope, curvature = LOSSES[settings.loss]
    batched = settings.uses_batches(count)
    terms = [
        " * ".join(f"x{n}" + f"**{power}" * (power > 1) for n, power in enumerate(term, 1) if power)
        for term in exponents(*settings.terms)
    ]
    features = "x1, x2" if settings.features == 2 else "x1"
    return "".join(
        [
            f"{features}, y = np.loadtxt(points.splitlines(), ndmin=2).T\n",
            f"X = np.column_stack([{', '.join(terms)}])\n\n",
            f"alpha, lam = {settings.alpha!r}, {settings.lam!r}\n",
            f"batch, seed = {settings.batch}, {settings.seed}\n" * batched,
            "# The run was last edited at this step, so the script starts from the model then.\n"
            * (segment.step > 0),
            f"steps = range({segment.step}, {last_step})\n",
            f"w, b = np.array({model.w.tolist()!r}), {model.b!r}\n",
            STANDARDISE * settings.standardize,
            FUNCTIONS.format(loss=loss, slope=slope),
            f"\n{_memory(segment)}for step in steps:\n",
            MINI_BATCH if batched else FULL_BATCH,
            UPDATES[settings.optimizer].format(curvature=curvature),
            "\nw, b = theta[:-1], theta[-1]\n",
            UNSTANDARDISE * settings.standardize,
            'print("w =", w.tolist())\nprint("b =", float(b))\n',
            'print("cost =", float(cost(theta)))\n',
        ]
    )


def _memory(segment: Segment) -> str:
    memory = segment.first_state().memory

    def literal(row: Floats) -> str:
        return f"np.array({row.tolist()!r})" if row.any() else "np.zeros(len(theta))"

    match segment.problem.settings.optimizer:
        case "momentum":
            return f"v = {literal(memory)}\n"
        case "adam":
            return f"v, s, t = {literal(memory[0])}, {literal(memory[1])}, {int(memory[2, 0])}\n"
    return ""
