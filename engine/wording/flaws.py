"""What is wrong with a term of the coefficient table, for its row and at length."""

from collections.abc import Iterable

from engine.analysis.statistics.flaws import Flaw
from engine.analysis.statistics.summary import Summary
from engine.maths.features import Terms
from engine.messages import listing, shortened, tr


def flaw_in_brief(flaw: Flaw, terms: Terms) -> str:
    return {
        "one-class": tr("no finite weight: only one class has it"),
        "separated": tr("no finite weight: some points are separated"),
        "repeats": tr("left out: it repeats {names}"),
        "constant": tr("left out: the same for every point"),
        "absent": tr("left out: no point has it"),
    }[flaw.kind].format(names=_listed(terms, flaw.others, most=3))


def flaw_in_full(summary: Summary, row: int) -> str:
    flaw = summary.flaws[row]
    return _no_finite_weight(summary, [row]) if flaw.is_infinite else _left_out(summary, [row])


def flaw_notes(summary: Summary) -> list[str]:
    """Terms with the same flaw share a note."""
    alike: dict[Flaw | None, list[int]] = {}
    for row, flaw in summary.flaws.items():
        alike.setdefault(None if flaw.is_infinite else flaw, []).append(row)
    return [
        (_left_out if flaw else _no_finite_weight)(summary, rows) for flaw, rows in alike.items()
    ]


def sharing_note(summary: Summary, row: int) -> str:
    """For a term that later ones repeat, whose weight in training therefore differs."""
    repeating = [each for each, flaw in summary.flaws.items() if row in flaw.others]
    note = tr("That is without {names}, with which training shares this weight.")
    return note.format(names=_listed(summary.model.terms, repeating, most=3)) if repeating else ""


def power_caveat(terms: Terms, rows: Iterable[int]) -> str:
    caveat = tr(
        "The odds ratio of {names} means little alone: "
        "a feature's powers and products all change together."
    )
    return caveat.format(names=_listed(terms, rows))


def _no_finite_weight(summary: Summary, rows: list[int]) -> str:
    if len(summary.class_counts) > 2:
        return tr(
            "No finite weight is best for {names}: at some points a class's P heads for 0. "
            "The other estimates are the limit."
        ).format(names=_listed(summary.model.terms, rows))
    text = tr(
        "No finite weight is best for {names}: P heads for 0 or 1 at {count:,} of the points. "
        "The other estimates are the fit to the rest."
    ).format(names=_listed(summary.model.terms, rows), count=summary.separated)
    if summary.one_class_reference:
        hint = tr("The reference level {level} has only one class: choose another.")
        text += " " + hint.format(level=shortened(summary.one_class_reference, 60))
    return text


def _left_out(summary: Summary, rows: list[int]) -> str:
    flaw, terms = summary.flaws[rows[0]], summary.model.terms
    text = {
        "repeats": tr("The term {names} follows from {others}, so it adds nothing."),
        "constant": tr("Every point has the same {names}."),
        "absent": tr("No training point has {names}."),
    }[flaw.kind].format(names=_listed(terms, rows), others=_listed(terms, flaw.others))
    return text + " " + tr("The other estimates are those of the model without it.")


def _listed(terms: Terms, rows: Iterable[int], most: int = 8) -> str:
    names = [*terms.names, "b"]
    return listing((names[row] for row in rows), most=most, longest=40)
