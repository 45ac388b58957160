"""What each slip, fault and remark is called. None of it gives the finished function away."""

from engine.code.findings import Fault, Finding
from engine.messages import tr

SYMBOLS = {"dw": "∂J/∂w", "db": "∂J/∂b", "grad": "∂J/∂θ", "theta": "θ"}


def verdict_name(finding: Finding) -> str:
    if finding.is_beyond_us:
        return tr("could not be checked")
    names = {
        "right": tr("is right"),
        "wrong": tr("is wrong"),
        "error": tr("gave an error"),
        "unwritten": tr("is not written yet"),
    }
    return names[finding.verdict]


def slip_sentence(finding: Finding) -> str:
    first = finding.parts[0] if finding.parts else ""
    part = tr("gradient") if finding.parts == ("dw", "db") else SYMBOLS.get(first, first)
    sentences = {
        "sigmoid-sign": tr(
            "This uses σ(−z), which falls as z rises. Look at the sign of z in the exponent."
        ),
        "brackets": tr("This is 1/1, plus e^(−z). The whole denominator needs brackets."),
        "negated": tr("This is −J. The logarithm of a probability is negative, and a loss is not.")
        if first == "J"
        else tr("This is y − f, which points downhill. The gradient points uphill: f − y."),
        "class-0-sign": tr("Class 0’s losses have the wrong sign. The minus covers both terms."),
        "class-1-sign": tr("Class 1’s losses have the wrong sign. The minus covers both terms."),
        "log-base": tr(
            "This is the logarithm to base {detail}. The loss uses ln, which is np.log."
        ),
        "no-bias": tr("This leaves b out of the score. z is w·x + b."),
        "no-sigmoid": tr(
            "This uses the score z where f belongs. Pass z through the sigmoid first."
        ),
        "squared-error": tr(
            "This is the squared error of linear regression. Here a point’s loss is −ln of the "
            "probability given to its true class."
        ),
        "one-class": tr("Only class 1 counts here. Class 0 needs its own term, with 1 − y."),
        "no-x": tr("This is ∂J/∂b again. For a weight, multiply each f − y by that point’s x."),
        "broadcast": tr(
            "A column met a row, so NumPy paired every point with every other, m × m. "
            "Print the shapes of f and y: they must be the same."
        ),
        "not-averaged": tr(
            "Your {part} is the sum over the points. It should be their mean: divide by m."
        ),
        "not-summed": tr("Your {part} has a number for each point. It should be their mean."),
        "divided-twice": tr("This is divided by m twice. A mean has already been divided."),
        "divided-by-n": tr("This is divided by the number of columns. m is the number of points."),
        "factor": tr("Your {part} is always {detail} times ours. The only factor is 1/m.")
        if finding.kind != "sigmoid"
        else tr("This is always {detail} times the sigmoid, which runs from 0 to 1."),
        "last-point": tr(
            "Only the last point counts in your {part}. Add each point to the total with +=, "
            "inside the loop."
        ),
        "first-point": tr("Only the first point counts. Is the return indented into the loop?"),
        "skips-first": tr("The first point is left out. Python counts from 0."),
        "skips-last": tr("The last point is left out. range(m) already stops at m − 1."),
        "divided-in-loop": tr(
            "The total is divided by m on every pass of the loop. Divide once, after it."
        ),
        "b-penalised": tr("This penalises b too. λ acts on the weights alone, never on b or θ₀."),
        "penalty-factor": tr(
            "The penalty has the wrong factor. It adds λ/2m · Σw² to J, and so λ/m · w to ∂J/∂w."
        ),
        "no-penalty": tr("λ changes nothing in your {part}: the penalty is missing."),
        "ascent": tr("This climbs: the cost rises. The gradient points uphill, so subtract it."),
        "not-simultaneous": tr(
            "One parameter moves before the other’s gradient is taken. "
            "Find the whole gradient first, then update them all."
        ),
        "no-alpha": tr("Each step is the whole gradient. Multiply it by the learning rate α."),
        "one-step": tr(
            "Only one step counts. Is the return inside the loop, or the update outside?"
        ),
        "step-short": tr("This makes one step too few. range(n) already has n passes."),
        "step-over": tr("This makes one step too many. range(n) already has n passes."),
        "stale-gradient": tr(
            "Every step uses the gradient at the start. Find it anew inside the loop."
        ),
        "b-still": tr("b never moves. It needs its own update, as w has."),
        "w-still": tr("w never moves. It needs its own update, as b has."),
        "unmoved": tr("w and b come back as they went in. Keep each update, and return the last."),
        "changes-input": tr(
            "The result is right, but the caller’s array is overwritten, so a second call would "
            "differ. Work on a copy."
        ),
        "missing": tr("{part} is missing from what it returns."),
        "swapped": tr(
            "b comes back with the shape {detail}, but is one number. "
            "Are the gradient’s two parts taken in the order in which they are returned?"
        ),
        "size": tr("{part} has the wrong shape, {detail}, for 5 points with 2 features."),
        "nan": tr("Your {part} is nan. Print f: a logarithm needs it to be between 0 and 1."),
        "unknown": tr("Your {part} differs from ours, and not by a slip that we know."),
    }
    return sentences[finding.reason].format(part=part, detail=finding.detail)


def fault_sentence(fault: Fault) -> str:
    sentences = {
        "exception": "{detail}",
        "syntax": tr("Python cannot read this: {detail}."),
        "name": tr("“{detail}” is not defined. Is it misspelt, or is an import missing?"),
        "outside-name": tr(
            "“{detail}” is not defined in this function. Work it out from the parameters: "
            "a value left by other code fits only that code’s data."
        ),
        "library": tr("This needs “{detail}”, which could not be imported here. NumPy can be."),
        "table": tr("This needs a pandas table, for “{detail}”. Here X and y are NumPy arrays."),
        "caret": tr("In Python, ^ is not a power. Write ** for one, and np.exp for a power of e."),
        "slow": tr("It did not finish, and was stopped. Is there a loop that never ends?"),
        "large": tr("The code, or a library that it needs, took too long to load."),
        "input": tr("It waits for input(), and nobody can type here. Use the parameters."),
        "exit": tr("It ends the program. Use return."),
        "crash": tr("Python crashed or ran out of memory while running it."),
    }
    return sentences[fault.cause].format(detail=fault.detail)


def remark_sentence(remark: str, width: str) -> str:
    sentences = {
        "one-by-one": tr("It takes one number at a time. With np.exp it could take a whole array."),
        "other-shapes": tr("It needs y or w in another shape, such as a column, or it goes wrong."),
        "two-features": tr("It works with two features only."),
        "one-feature": tr("It works with one feature only."),
        "own-width": tr("It works with {count} features only.").format(count=width),
        "tails": tr("Far out, as at z = ±1000, it gives no finite number."),
        "history": tr("The last cost in its history is not the cost of the last step."),
    }
    return sentences[remark]
