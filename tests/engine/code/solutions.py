"""Right code in each form, to make slips in."""

import warnings

from engine.code.checking import Checker
from engine.code.loading import Program
from engine.code.source import Source

LOOPS = """import numpy as np

def sigmoid(z):
    return 1 / (1 + np.exp(-z))

def compute_cost(X, y, w, b):
    count = len(y)
    J = 0
    for i in range(count):
        p = sigmoid(np.dot(w, X[i]) + b)
        J += -(y[i] * np.log(p) + (1 - y[i]) * np.log(1 - p))
    return J / count

def compute_gradient(X, y, w, b):
    m = X.shape[0]
    dw, db = np.zeros(len(w)), 0
    for x, label in zip(X, y):
        error = sigmoid(w @ x + b) - label
        dw = dw + error * x
        db = db + error
    return db / m, dw / m

def gradient_descent(X, y, w_in, b_in, alpha, num_iters):
    w = w_in.copy()
    b, costs = b_in, []
    for step in range(num_iters):
        db, dw = compute_gradient(X, y, w, b)
        w -= alpha * dw
        b = b - alpha * db
        costs.append(compute_cost(X, y, w, b))
    return w, b, costs
"""
VECTORISED = """
def compute_cost_vectorised(X, y, w, b):
    return np.mean(np.log1p(np.exp((1 - 2 * y) * (X @ w + b))))

def compute_gradient_vectorised(X, y, w, b):
    errors = sigmoid(X @ w + b) - y
    return errors.mean(), errors @ X / len(y)
"""
WITH_THETA = """import numpy as np

def cost_function_reg(theta, X, y, Lambda):
    m = y.size
    h = 1 / (1 + np.exp(-X @ theta))
    weights = theta.copy()
    weights[0] = 0
    J = -np.sum(y * np.log(h) + (1 - y) * np.log(1 - h)) / m + Lambda / (2 * m) * np.sum(weights**2)
    return J, X.T @ (h - y) / m + Lambda / m * weights
"""
IN_COLUMNS = """import numpy as np

def propagate(w, b, X, Y):
    A = 1 / (1 + np.exp(-(w.T @ X + b)))
    error = A - Y
    cost = np.mean(-Y * np.log(A) - (1 - Y) * np.log(1 - A))
    return {"dw": X @ error.T / Y.size, "db": error.mean()}, cost

def optimize(w, b, X, Y, num_iterations, learning_rate, print_cost=False):
    for _ in range(num_iterations):
        slopes, cost = propagate(w, b, X, Y)
        w = w - learning_rate * slopes["dw"]
        b = b - learning_rate * slopes["db"]
    return {"w": w, "b": b}, slopes, [cost]
"""


def edited(code, *changes):
    """Each old text, then its new one."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in code, old
        code = code.replace(old, new)
    return code


def report_on(source):
    """In this process, which is quick, and has no guards."""
    source = Source((source,)) if isinstance(source, str) else source
    with warnings.catch_warnings(action="ignore"):
        return Checker(Program(source), {}, lambda _: None).report()


def faults_in(source):
    """By name: the slip, or else the verdict, of each function that is not right."""
    findings = report_on(source).findings
    assert findings
    return {each.name: each.slip or each.verdict for each in findings if each.verdict != "right"}
