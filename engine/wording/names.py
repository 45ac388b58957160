"""What classes, settings and runs are called."""

from engine import messages
from engine.maths.features import Terms
from engine.maths.optimizers import OPTIMIZERS
from engine.messages import listing, shortened, tr
from engine.problem.dataset import Names
from engine.problem.problem import Problem
from engine.problem.rules import rule_text
from engine.problem.settings import Settings
from engine.runs.run import Run
from engine.wording.numbers import NO_VALUE, percent, short


def feature_names(terms: Terms) -> list[str]:
    return [feature.name for feature in terms.features]


def input_names(terms: Terms) -> list[str]:
    """Such as log(weight)."""
    return [each.name for each in terms.inputs]


def rules_in_words(problem: Problem) -> str:
    """Those that choose the rows."""
    rules = (rule_text(rule, problem.dataset.names.columns) for rule in problem.settings.where)
    return tr(" and ").join(map(shortened, rules))


def rows_not_read(names: Names) -> list[str]:
    """What was left out as the table was read, and so cannot be taken back."""
    how, sentences = names.labelling, []
    if how.only:
        rules = tr(" and ").join(map(shortened, how.only))
        sentences.append(tr("Only rows where {rules} were read.").format(rules=rules))
    if how.left_out:
        classes = listing(how.left_out)
        sentences.append(tr("Rows of {classes} are left out.").format(classes=classes))
    return sentences


def class_name(names: Names, label: int) -> str:
    """Of two classes it matters which is 1. More go by their names alone."""
    name, has_two = names.class_words[label], len(names.classes) == 2
    if name == str(label) or (name.isdigit() and not has_two):
        if names.label and names.label.lower() not in ("y", "class"):
            return f"{shortened(names.label, 14)} = {name}"
        return tr("Class {label}").format(label=name)
    return f"{label}: {name}" if has_two else name


def class_names(problem: Problem) -> list[str]:
    return [class_name(problem.dataset.names, label) for label in range(problem.class_count)]


def cut_apart(words: list[str], most: int) -> list[str]:
    """Shortened, but never so that two read alike, as Obesity_Type_I and Obesity_Type_II would."""
    cut = [shortened(word, most) for word in words]
    if len(set(cut)) < len(cut):
        head = (most - 1) // 2
        whole = (" ".join(word.split()) for word in words)
        cut = [w if len(w) <= most else f"{w[:head]}…{w[head + 1 - most :]}" for w in whole]
    return cut if len(set(cut)) == len(cut) else [shortened(word, 60) for word in words]


def class_headings(names: Names, most: int) -> list[str]:
    """Of three or more classes. Where "cylinders = 3" is too long, the 3 says more."""
    full = [class_name(names, label) for label in range(len(names.classes))]
    return cut_apart(full if max(map(len, full)) <= most else names.class_words, most)


def short_class_name(names: Names, label: int) -> str:
    """Two classes also go by 0 and 1, which is clearer than a name that is cut."""
    if len(names.classes) == 2 and len(names.class_words[label]) > 10:
        return str(label)
    return cut_apart(names.class_words, 10)[label]


def loss_titles() -> dict[str, str]:
    return {"cross-entropy": tr("Cross-entropy"), "squared": tr("Squared error")}


def multiclass_titles() -> dict[str, str]:
    return {"softmax": tr("Softmax"), "one-vs-rest": tr("One against the rest")}


def optimizer_titles() -> dict[str, str]:
    # Each title is marked for translation where its optimiser is listed.
    return {name: messages.tr(optimizer.title) for name, optimizer in OPTIMIZERS.items()}


def scikit_learn_equivalent(settings: Settings) -> str:
    """How to get the same penalised optimum there. It has none for squared error."""
    if settings.loss != "cross-entropy" or settings.lam < 1e-300:
        return ""
    if settings.standardize:
        text = tr("scikit-learn: C = {c}, after a StandardScaler")
    else:
        text = tr("scikit-learn: C = {c}")
    c = short(1 / settings.lam)
    return text.format(c=f"{c}, l1_ratio = 1, saga" if settings.penalty == "l1" else c)


def describe_setting(problem: Problem, name: str) -> str:
    settings, terms = problem.settings, problem.terms
    categories = [feature for feature in terms.features if feature.is_category]
    references = [each.name_at(each.reference) for each in terms.inputs if each.levels]
    shaped = [name for each in terms.inputs if each.form.kind for name in each.term_names]
    crossed = ["×".join(terms.feature(n).name for n in pair) for pair in terms.interactions]
    rule, table = settings.holdout_rule, settings.holdout_table
    columns = problem.dataset.names.columns
    return {
        "alpha": f"α = {short(settings.alpha)}",
        "lam": f"λ = {short(settings.lam)}",
        "penalty": tr("{kind} penalty").format(kind=settings.penalty.upper()),
        "standardize": tr("standardised") if settings.standardize else tr("not standardised"),
        "features": shortened(" + ".join(input_names(terms)), 60),
        "categories": tr("categories: {names}").format(
            names=", ".join(each.name for each in categories) or NO_VALUE
        ),
        "references": tr("against {levels}").format(levels=", ".join(references) or NO_VALUE),
        "interactions": ", ".join(crossed) or tr("no interaction"),
        "forms": shortened(", ".join(shaped), 60) or tr("columns as they are"),
        "where": tr("only rows where {rules}").format(rules=rules_in_words(problem))
        if settings.where
        else tr("all rows"),
        "degree": tr("degree {degree}").format(degree=settings.degree),
        "loss": loss_titles()[settings.loss],
        "optimizer": optimizer_titles()[settings.optimizer],
        "batch": tr("batch of {size}").format(size=settings.batch)
        if settings.batch
        else tr("full batch"),
        "holdout": tr("{share} held out").format(share=percent(settings.holdout)),
        "holdout_rule": tr("tested on {set}").format(set=rule_text(rule, columns))
        if rule
        else tr("no test rule"),
        "holdout_table": tr("tested on {set}").format(set=shortened(table.name))
        if table
        else tr("no test table"),
        "seed": tr("seed {seed}").format(seed=settings.seed),
        "threshold": tr("threshold {value}").format(value=short(settings.threshold)),
        "multiclass": multiclass_titles()[settings.multiclass],
        "reference_class": tr("against {levels}").format(
            levels=class_name(problem.dataset.names, settings.reference_class)
        ),
    }[name]


def run_names(runs: list[Run]) -> list[str]:
    """Name each by the settings, points or start in which the runs differ."""
    problems = [run.problem for run in runs]
    first = problems[0].settings
    differing = dict.fromkeys(name for p in problems for name in first.differences(p.settings))
    if "alpha" in differing and any(p.terms != problems[0].terms for p in problems):
        differing["alpha"] = differing.pop("alpha")  # It comes last: a table's α follows its terms.
    # What tells most of the runs apart comes first, since a legend may cut off the end.
    settings = sorted(
        differing, key=lambda name: -len({describe_setting(p, name) for p in problems})
    )
    datasets = list(dict.fromkeys(problem.dataset for problem in problems))
    starts = [run.segments[0].inherited.parameters for run in runs]
    start_keys = [tuple(start) if start.any() else () for start in starts]
    distinct_starts = list(dict.fromkeys(start_keys))
    names = []
    for run, start in zip(runs, start_keys, strict=True):
        parts = [describe_setting(run.problem, name) for name in settings]
        if len(datasets) > 1:
            number = datasets.index(run.problem.dataset)
            parts.append(
                tr("other data {number}").format(number=number) if number else tr("this data")
            )
        if len(distinct_starts) > 1:
            parts.append(tr("start {number}").format(number=distinct_starts.index(start) + 1))
        names.append(", ".join(parts) or tr("step {step:,}").format(step=run.step))
    return names
