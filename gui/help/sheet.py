"""The formula sheet."""

from PySide6.QtWidgets import QBoxLayout, QGridLayout, QStackedWidget, QTabBar, QWidget

from engine.messages import tr
from gui.help.cards import card, in_columns
from gui.widgets.basic import column, holder, label, named, row
from gui.widgets.formulas import TypesetFormulas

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
    odds = [
        r"\text{odds} = \frac{f}{1 - f} = e^{z}",
        r"\text{odds ratio}_j = e^{w_j}",
    ]
    l1 = [
        r"J = \frac{1}{m} \sum_{i} \ell_i + \frac{\lambda}{m} \sum_{j} |w_j|",
        r"w_j \leftarrow \mathrm{sign}(w_j) \, \max(|w_j| - \alpha \lambda / m, \, 0)",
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
                tr("Odds"),
                odds,
                tr(
                    "The score is the log-odds. One more unit of a feature multiplies the odds "
                    "by its odds ratio."
                ),
            ),
            (
                tr("Standardise"),
                [r"\hat{x} = \frac{x - \mu}{s}"],
                tr("Each term, by its mean μ and standard deviation s over the training points."),
            ),
        ],
        [
            (
                tr("Cross-entropy"),
                cost,
                tr("The cost J is the mean loss of the m points, plus a penalty on w."),
            ),
            (tr("Chain rule"), chain, ""),
            (tr("Gradient"), gradient, ""),
        ],
        [
            (
                tr("Gradient descent"),
                descent,
                tr(
                    "θ is all of w and b, changed together. With α < 2/L the cost never rises. "
                    "A holds the terms and a column of ones; λmax is the largest eigenvalue."
                ),
            ),
            (
                tr("L1 in place of L2"),
                l1,
                tr("Step on the loss alone, and then shrink. L has no λ/m."),
            ),
            (
                tr("Squared error"),
                squared,
                tr("Not convex, and its slope vanishes on confident mistakes."),
            ),
        ],
    ]


def class_topics() -> list[list[Topic]]:
    """Of three or more classes; a list for each column."""
    model = [
        r"z_k = \mathbf{w}_k \cdot \mathbf{x} + b_k",
        r"P_k = \frac{e^{z_k}}{\sum_{c} e^{z_c}}",
    ]
    loss = [
        r"\ell = -\ln P_y",
        r"\frac{\partial \ell}{\partial z_k} = P_k - Y_k",
    ]
    gradient = [
        r"\frac{\partial J}{\partial w_{kj}} = \frac{1}{m} \sum_{i} (P_{ik} - Y_{ik}) \, x_{ij}"
        r" + \frac{\lambda}{m} w_{kj}",
        r"\frac{\partial J}{\partial b_k} = \frac{1}{m} \sum_{i} (P_{ik} - Y_{ik})",
    ]
    rest = [
        r"f_k = \sigma(z_k)",
        r"\frac{\partial \ell}{\partial z_k} = f_k - Y_k",
    ]
    return [
        [
            (
                tr("Softmax"),
                model,
                tr(
                    "Each class k has a score zₖ. Softmax turns the scores into probabilities "
                    "that sum to 1, and the highest wins."
                ),
            ),
            (
                tr("Odds"),
                [r"\frac{P_k}{P_0} = e^{z_k - z_0}"],
                tr("Only the differences between scores matter. Two classes give the sigmoid."),
            ),
        ],
        [
            (
                tr("Cross-entropy"),
                loss,
                tr("y is the point's true class. Yₖ is 1 if k is that class, and 0 otherwise."),
            ),
            (tr("Gradient"), gradient, ""),
        ],
        [
            (
                tr("One against the rest"),
                rest,
                tr(
                    "Each class has a two-class model of its own, and ℓ is the sum of their "
                    "losses. The fₖ need not sum to 1."
                ),
            ),
        ],
    ]


def judging_topics() -> list[Topic]:
    scores = [
        r"\text{precision} = \frac{\text{TP}}{\text{TP} + \text{FP}} \qquad"
        r" \text{recall} = \frac{\text{TP}}{\text{TP} + \text{FN}}",
        r"\text{specificity} = \frac{\text{TN}}{\text{TN} + \text{FP}} \qquad"
        r" F_1 = \frac{2 \, \text{TP}}{2 \, \text{TP} + \text{FP} + \text{FN}}",
    ]
    errors = [
        r"\text{se}_j = \sqrt{[(m H)^{-1}]_{jj}}",
        r"w_j \pm 1.96 \, \text{se}_j",
    ]
    judging = [
        r"\text{baseline} = \frac{\max(m_0, m_1)}{m}",
        r"t = \frac{c_{\text{FP}}}{c_{\text{FP}} + c_{\text{FN}}}",
    ]
    return [
        (
            tr("Standard error"),
            errors,
            tr(
                "At the optimum. H is the matrix of second derivatives of J. "
                "The interval is the 95% one."
            ),
        ),
        (
            tr("Metrics"),
            scores,
            tr("TP, TN, FP and FN count true and false positives and negatives."),
        ),
        (
            tr("Baseline and threshold"),
            judging,
            tr(
                "The baseline always guesses the commoner class. With a cost c for each kind "
                "of mistake, t is best for true probabilities."
            ),
        ),
    ]


def other_books() -> list[tuple[str, str, str]]:
    """Their symbols, ours, and a remark."""
    return [
        (
            r"\theta^{\top} x, \quad \beta_0 + \beta_1 x",
            r"z = \mathbf{w} \cdot \mathbf{x} + b",
            tr("The score. θ₀ or β₀ is b, and x₀ is 1."),
        ),
        (r"g(z)", r"\sigma(z)", tr("The sigmoid, or logistic function.")),
        (
            r"h(x), \quad h_{\theta}(x), \quad \hat{y}, \quad p(x)",
            r"f",
            tr("The prediction. Some books keep ŷ for the predicted class."),
        ),
        (
            r"f_{\mathbf{w}, b}(\mathbf{x})",
            r"f",
            tr("The prediction, with the weights that it depends on."),
        ),
        (r"\log", r"\ln", tr("The natural logarithm, although they write log.")),
        (r"L(\theta)", r"p_1 \, p_2 \cdots p_m", tr("The likelihood. It is not the L of 2/L.")),
        (
            r"l(\theta)",
            r"-m J",
            tr("The log-likelihood, without a penalty. Our ℓ is one point's loss."),
        ),
        (
            r"\theta \leftarrow \theta + \eta \, \nabla l",
            r"\theta \leftarrow \theta - \alpha \, \nabla J",
            tr("Gradient ascent on it is our descent, with η = α/m."),
        ),
    ]


def formula_sheet() -> QBoxLayout:
    """On three pages, so that none needs scrolling on a laptop."""
    judging = _cards([[topic] for topic in judging_topics()])
    tabs, pages = named(QTabBar(drawBase=False, expanding=False), tr("Pages")), QStackedWidget()
    for title, page in (
        (tr("Model and training"), _cards(topics())),
        (tr("Three or more classes"), column(_cards(class_topics()), None)),
        (tr("Metrics, and other books' symbols"), column(judging, _symbol_map(), None)),
    ):
        tabs.addTab(title)
        pages.addWidget(holder(page))
    tabs.currentChanged.connect(pages.setCurrentIndex)
    return column(row(tabs, None), pages)


def _cards(columns: list[list[Topic]]) -> QBoxLayout:
    return in_columns(*([_topic(*topic) for topic in each] for each in columns))


def _symbol_map() -> QWidget:
    grid = QGridLayout()
    grid.setHorizontalSpacing(40)
    grid.setColumnStretch(2, 1)
    result = card(tr("In other books"), grid)
    for place, title in enumerate((tr("Elsewhere"), tr("Here"))):
        grid.addWidget(label(title, "muted"), 0, place)
    for line, (theirs, ours, remark) in enumerate(other_books(), 1):
        for place, tex in enumerate((theirs, ours)):
            grid.addWidget(typeset := TypesetFormulas(20), line, place)
            typeset.show_formulas([tex])
        grid.addWidget(label(remark, "muted"), line, 2)
        grid.setRowMinimumHeight(line, 24)
    return result


def _topic(title: str, formulas: list[str], remark: str) -> QWidget:
    typeset = TypesetFormulas(20)
    result = card(title, typeset, *([label(remark, "muted", wrap=True)] if remark else []))
    typeset.show_formulas(formulas)
    result.setFixedWidth(COLUMN_WIDTH)
    return result
