"""The formula sheet."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from engine.messages import tr
from gui.controls.widgets import label
from gui.help.cards import card, in_columns
from gui.lessons.formulas import Formulas

Topic = tuple[str, list[str], str]  # title, formulas, remark
COLUMN_WIDTH = 386


def topics() -> list[list[Topic]]:
    """A list for each column."""
    model = [
        r"z = \mathbf{w} \cdot \mathbf{x} + b",
        r"f = \sigma(z) = \frac{1}{1 + e^{-z}} = P(y = 1 \mid \mathbf{x})",
    ]
    boundary = [r"f \ge t \quad \iff \quad z \ge \ln \frac{t}{1 - t}"]
    cost = [
        r"p = f^{\,y} \, (1 - f)^{1 - y}",
        r"\ell = -\ln p = -y \ln f - (1 - y) \ln (1 - f)",
        r"J = \frac{1}{m} \sum_{i} \ell_i + \frac{\lambda}{2m} \sum_{j} w_j^2",
    ]
    chain = [
        r"\frac{\partial f}{\partial z} = f \, (1 - f)",
        r"\frac{\partial \ell}{\partial f} = \frac{f - y}{f \, (1 - f)}",
        r"\frac{\partial \ell}{\partial z} = f - y",
    ]
    gradient = [
        r"\frac{\partial J}{\partial w_j} = \frac{1}{m} \sum_{i} (f_i - y_i) \, x_{ij}"
        r" + \frac{\lambda}{m} w_j",
        r"\frac{\partial J}{\partial b} = \frac{1}{m} \sum_{i} (f_i - y_i)",
    ]
    descent = [
        r"\theta \leftarrow \theta - \alpha \, \nabla J",
        r"L = \frac{\lambda_{\mathrm{max}}(A^{\top} A)}{4m} + \frac{\lambda}{m}",
    ]
    squared = [
        r"\ell = \tfrac{1}{2} (f - y)^2",
        r"\frac{\partial \ell}{\partial z} = (f - y) \, f \, (1 - f)",
    ]
    scores = [
        r"\text{precision} = \frac{\text{TP}}{\text{TP} + \text{FP}} \qquad"
        r" \text{recall} = \frac{\text{TP}}{\text{TP} + \text{FN}}",
        r"F_1 = \frac{2 \, \text{TP}}{2 \, \text{TP} + \text{FP} + \text{FN}}",
    ]
    return [
        [
            (tr("Model"), model, tr("x holds the terms: the features, and any powers of them.")),
            (
                tr("Decision boundary"),
                boundary,
                tr("Predict class 1 from the threshold t upward. For t = 0.5 that is z ≥ 0."),
            ),
            (
                tr("Cross-entropy"),
                cost,
                tr("The cost J is the mean loss of the m points, plus a penalty on w."),
            ),
        ],
        [
            (tr("Chain rule"), chain, ""),
            (tr("Gradient"), gradient, ""),
            (
                tr("Gradient descent"),
                descent,
                tr(
                    "θ is all of w and b, changed together. With α < 2/L the cost never rises. "
                    "A holds the terms and a column of ones; λmax is the largest eigenvalue."
                ),
            ),
        ],
        [
            (
                tr("Standardise"),
                [r"\hat{x} = \frac{x - \mu}{s}"],
                tr("Each term, by its mean μ and standard deviation s over the training points."),
            ),
            (
                tr("Squared error"),
                squared,
                tr("Not convex, and its slope vanishes on confident mistakes."),
            ),
            (
                tr("Metrics"),
                scores,
                tr("TP, FP and FN count true positives, false positives and false negatives."),
            ),
        ],
    ]


def formula_sheet() -> QBoxLayout:
    return in_columns(*([_topic(*topic) for topic in column] for column in topics()))


def _topic(title: str, formulas: list[str], remark: str) -> QWidget:
    typeset = Formulas(20)
    result = card(title, typeset, *([label(remark, "muted", wrap=True)] if remark else []))
    typeset.show_formulas(formulas)
    result.setFixedWidth(COLUMN_WIDTH)
    return result
