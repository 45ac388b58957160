"""The parts of an exported script. With more classes, some give way to others."""

# For each: the loss, then its first and second derivative by z.
LOSSES = {
    "cross-entropy": {
        "loss": "np.logaddexp(0, np.where(y == 1, -z, z))  # -y ln f - (1 - y) ln(1 - f)",
        "slope": "f - y",
        "curvature": "f * (1 - f)",
    },
    "squared": {
        "loss": "(sigmoid(z) - y) ** 2 / 2",
        "slope": "(f - y) * f * (1 - f)",
        "curvature": "f * (1 - f) * (f * (1 - f) + (f - y) * (1 - 2 * f))",
    },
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
