"""The parts of an exported script that differ with three or more classes."""

STIFFENING = """
        # Adding one vector to every class changes no P. Curving that way makes H invertible.
        usual = sum(blocks[k][k] for k in range(K)) / K * np.outer(decay == 0, decay == 0)
        hessian += np.tile(usual / K, (K, K))"""

# For each: P from the scores, the loss of each point, and the Hessian's weights between classes.
RULES = {
    "softmax": {
        "P": "np.exp(Z - np.logaddexp.reduce(Z, axis=1, keepdims=True))  # e^z / sum of e^z",
        "loss": "np.logaddexp.reduce(Z, axis=1) - (Y * Z).sum(axis=1)  # -ln P of the true class",
        "curvature": "P[:, j] * ((j == k) - P[:, k])",
        "stiffening": STIFFENING,
    },
    "one-vs-rest": {
        "P": "np.exp(-np.logaddexp(0, -Z))  # 1 / (1 + e^-z) for each class",
        "loss": "np.logaddexp(0, np.where(Y == 1, -Z, Z)).sum(axis=1)"
        "  # of all the two-class models",
        "curvature": "(j == k) * P[:, j] * (1 - P[:, j])",
        "stiffening": "",
    },
}

FUNCTIONS = """

# W has a row of weights for each class. Z, P and Y have a column for each.
def probabilities(Z):
    return {P}


def compute_cost(X, Y, W, b, lambda_):
    m = len(Y)
    Z = X @ W.T + b
    loss = {loss}
    return loss.sum() / m + lambda_ / (2 * m) * (W * W).sum()


def compute_gradient(X, Y, W, b, lambda_):
    m = len(Y)
    error = probabilities(X @ W.T + b) - Y
    dj_dw = error.T @ X / m + lambda_ / m * W
    dj_db = error.sum(axis=0) / m
    return dj_db, dj_dw
"""

DESCENT = """
def train(X, Y, W, b, alpha, lambda_, steps, memory):
    for step in steps:
{gradient}
        theta, gradient = np.column_stack([W, b]), np.column_stack([dj_dw, dj_db])
        theta, memory = {update}(theta, gradient, alpha, memory)
        W, b = theta[:, :-1], theta[:, -1]
    return W, b
"""

NEWTON_DESCENT = """
def train(X, Y, W, b, alpha, lambda_, steps, memory):
    m, K = Y.shape

    def parts(theta):
        rows = theta.reshape(K, -1)
        return rows[:, :-1], rows[:, -1]

    def cost_and_gradient(theta):
        arguments = X, Y, *parts(theta), lambda_
        dj_db, dj_dw = compute_gradient(*arguments)
        return compute_cost(*arguments), np.column_stack([dj_dw, dj_db]).ravel()

    A = np.column_stack([X, np.ones(m)])
    decay = np.append(np.full(X.shape[1], lambda_ / m), 0)
    penalty = np.diag(np.tile(decay, K))
    bound = np.kron(np.eye(K), A.T @ A * {most} / m) + penalty  # No Hessian exceeds this.
    theta = np.column_stack([W, b]).ravel()
    cost, gradient = cost_and_gradient(theta)
    for step in steps:
        P = probabilities(A @ theta.reshape(K, -1).T)
        blocks = [[(A.T * ({curvature})) @ A / m for k in range(K)] for j in range(K)]
        hessian = np.block(blocks) + penalty{stiffening}
        theta, cost, gradient = newton(theta, cost, gradient, hessian, bound, cost_and_gradient)
    return parts(theta)
"""

TRAIN = """
Y = np.eye(len(classes))[y.astype(int)]  # 1 for the true class
W, b = train(X, Y, W, b, alpha, lambda_, steps, memory)
cost = compute_cost(X, Y, W, b, lambda_)
"""
REPORT = """
print("w =", W.tolist())
print("b =", b.tolist())
print("cost =", float(cost))


def predict(X):
    \"\"\"The class of each row of terms, given in the data's units.\"\"\"
    Z = X @ W.T + b
    rounding = 1e-14 * (np.abs(X) @ np.abs(W.T) + np.abs(b)).sum(axis=1, keepdims=True)
    is_highest = Z + rounding >= Z.max(axis=1, keepdims=True)
    return np.array(classes)[is_highest.argmax(axis=1)]  # The first class wins a tie.
"""
