"""What a student starts from."""

from engine.messages import tr

HEADER = "import numpy as np\n"


def stubs() -> dict[str, str]:
    """By name, in the lecture's form."""
    given = tr("X is m × n, y has m labels, w has n weights.")
    parts = {
        "sigmoid": ("z", [tr("Return σ(z), for a number or an array.")]),
        "compute_cost": ("X, y, w, b", [given, tr("Return J, the mean of the points’ losses.")]),
        "compute_gradient": ("X, y, w, b", [tr("Return dj_db, one number, and dj_dw, n numbers.")]),
        "gradient_descent": (
            "X, y, w_in, b_in, alpha, num_iters",
            [tr("Return w, b and J_history, the cost after each step.")],
        ),
    }
    for name in ("compute_cost", "compute_gradient"):
        comment = tr("As {name}, with no loop over the points.").format(name=name)
        parts[f"{name}_vectorised"] = parts[name][0], [comment]
    return {name: _stub(name, *part) for name, part in parts.items()}


def _stub(name: str, parameters: str, comments: list[str]) -> str:
    body = "".join(f"    # {comment}\n" for comment in comments)
    return f"def {name}({parameters}):\n{body}    pass\n"


def starter() -> str:
    """The lecture's four functions."""
    return "\n\n".join([HEADER, *stubs().values()][:5])
