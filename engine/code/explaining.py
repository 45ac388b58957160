"""A finding in words: the slip, the smallest example, and the sum by hand."""

from dataclasses import dataclass, replace

import numpy as np

from engine.code.comparing import SideBySide
from engine.code.examples import TIMED, Example
from engine.code.findings import Difference, Ending, Fault, Finding, Place, Report
from engine.code.formulas import RIGHT, cross_entropy
from engine.code.sentences import SYMBOLS, fault_sentence, remark_sentence, slip_sentence
from engine.maths.arrays import Floats
from engine.maths.features import subscripted
from engine.maths.model import sigmoid
from engine.messages import tr


@dataclass(frozen=True)
class Explanation:
    sentence: str
    line: str = ""  # the student's own, after its number
    given: str = ""
    theirs: str = ""
    ours: str = ""
    by_hand: tuple[str, ...] = ()

    def lines(self) -> list[str]:
        rows = [self.sentence, self.line, *(f"{a:8} {b}" for a, b in self.labelled())]
        return [row for row in rows if row]

    def labelled(self) -> list[tuple[str, str]]:
        rows = [(tr("Given:"), self.given), (tr("Yours:"), self.theirs), (tr("Ours:"), self.ours)]
        rows += [("" if n else tr("By hand:"), row) for n, row in enumerate(self.by_hand)]
        return [row for row in rows if row[1]]


def explain(finding: Finding) -> Explanation:
    if finding.fault:
        return replace(explain_fault(finding.fault), given=finding.detail)
    if finding.verdict == "unwritten":
        return Explanation(tr("It returns nothing, or only zeros."))
    if finding.verdict == "right":
        remarks = (remark_sentence(each, finding.detail) for each in finding.remarks)
        return Explanation(" ".join([*_timing(finding), *remarks]))
    told, difference = Explanation(slip_sentence(finding)), finding.difference
    if difference is None:
        return told
    if finding.slip == "changes-input":
        after = tr("afterwards, the caller’s w = {w}")
        theirs, ours = (after.format(w=_list(v["w"])) for v in (difference.theirs, difference.ours))
        return replace(told, given=f"w = {_list(difference.example.w)}", theirs=theirs, ours=ours)
    parts = [part for part in difference.theirs if part in finding.parts or part in "wb"]
    theirs, ours = (
        ",  ".join(f"{SYMBOLS.get(part, part)} = {_value(part, values[part])}" for part in parts)
        for values in (difference.theirs, difference.ours)
    )
    given, by_hand = _given(finding, difference.example), _by_hand(finding, difference)
    return replace(told, given=given, theirs=theirs, ours=ours, by_hand=tuple(by_hand))


def explain_fault(fault: Fault) -> Explanation:
    line = f"{place_name(fault.place)}  {fault.place.text}" if fault.place else ""
    return Explanation(fault_sentence(fault), line)


def place_name(place: Place) -> str:
    if place.cell is None:
        return tr("Line {line}:").format(line=place.line)
    return tr("Cell {cell}, line {line}:").format(cell=place.cell, line=place.line)


def refusal(report: Report) -> Explanation | None:
    """Why nothing could be judged, if so."""
    if report.fault:
        return explain_fault(report.fault)
    if report.findings:
        return None
    sentence = tr(
        "There is no function here to check. Write sigmoid(z), compute_cost(X, y, w, b), "
        "compute_gradient(X, y, w, b) or gradient_descent(X, y, w_in, b_in, alpha, num_iters)."
    )
    return Explanation(" ".join([*map(unchecked_sentence, report.unchecked), sentence]))


def unchecked_sentence(name: str) -> str:
    text = tr("{name} was not checked: its parameters are in no form that we know.")
    return text.format(name=name)


def describe_comparison(comparison: SideBySide, is_standardised: bool) -> str:
    parting, ending, sentences = comparison.parting, comparison.ending, []
    if parting:
        index = int(np.argmax(~np.isclose(parting.theirs, parting.ours, rtol=1e-6, atol=1e-12)))
        name = subscripted("w", index + 1) if len(parting.ours) > 1 else parting.part
        if is_standardised and parting.part != "J":
            name = tr("standardised {name}").format(name=name)
        theirs, ours = _apart(parting.theirs[index], parting.ours[index])
        text = tr("Your run parts from ours at step {step:,}: your {name} is {theirs}, not {ours}.")
        sentences.append(text.format(step=parting.step, name=name, theirs=theirs, ours=ours))
    elif comparison.step:
        text = tr("Your run lies exactly on ours, up to step {step:,}.")
        sentences.append(text.format(step=comparison.step))
    if ending:
        sentences.append(_ending(ending, comparison.step))
    return " ".join(sentences).strip()


def _ending(ending: Ending, step: int) -> str:
    if ending.fault:
        return " ".join([tr("Your run stopped."), *explain_fault(ending.fault).lines()])
    sentences = {
        "unwritten": tr("There is nothing to watch until compute_gradient is written."),
        "no-penalty": tr("{name} has no penalty. Set λ to 0, or give it a parameter lambda_."),
        "unreadable": tr("Your run stopped: what {name} returns has the wrong shape."),
        "width": tr("{name} is written for another number of features than these points have."),
        "blew-up": tr("Its weights blow up after step {step:,}."),
    }
    return sentences.get(ending.cause, "").format(name=ending.name, step=step)


def _apart(theirs: float, ours: float) -> list[str]:
    """With enough digits to tell them apart."""
    digits = next((n for n in range(4, 12) if f"{theirs:.{n}g}" != f"{ours:.{n}g}"), 12)
    return [f"{each + 0.0:.{digits}g}".replace("-", "−") for each in (theirs, ours)]


def _timing(finding: Finding) -> list[str]:
    if finding.seconds is None:
        return []
    if finding.loops:
        text = tr("{count:,} points take {time} ms, in a loop.")
    else:
        text = tr("{count:,} points take {time} ms, with no loop.")
    return [text.format(count=TIMED.m, time=f"{float(f'{1000 * finding.seconds:.2g}'):g}")]


def _given(finding: Finding, given: Example) -> str:
    if finding.kind == "sigmoid":
        return f"z = {_value('f', given.z)}"
    rows = ", ".join(_list(row) for row in given.X)
    items = [f"X = [{rows}]", f"y = {_list(given.y)}", f"w = {_list(given.w)}"]
    items += [f"b = {_number(given.b)}", *([f"λ = {_number(given.lam)}"] if given.lam else [])]
    if finding.kind == "descent":
        items += [f"α = {_number(given.alpha)}", tr("steps = {count}").format(count=given.steps)]
    return ",  ".join(items)


def _by_hand(finding: Finding, difference: Difference) -> list[str]:
    given = difference.example
    if finding.kind == "sigmoid":
        z = given.z[0]
        steps = f"1 / (1 + e^{_term(-z)})", f"1 / {_number(1 + np.exp(-z))}"
        return [f"σ({_number(z)}) = {' = '.join(steps)} = {_number(sigmoid(z))}"]
    if finding.kind == "descent":
        return _steps_by_hand(given)
    of_cost = finding.parts[0] == "J"
    return _points_by_hand(given, of_cost) + _means_by_hand(given, finding.parts, of_cost)


def _points_by_hand(given: Example, of_cost: bool) -> list[str]:
    lines = []
    for x, y, z, f in zip(given.X, given.y, given.z, sigmoid(given.z), strict=True):
        products = [f"{_term(w)}×{_term(each)}" for w, each in zip(given.w, x, strict=True)]
        line = f"z = {' + '.join(products)} + {_term(given.b)} = {_number(z)},  f = {_number(f)}"
        if of_cost:
            likelihood = _number(f) if y else f"(1 − {_number(f)})"
            lines.append(f"{line},  −ln {likelihood} = {_number(cross_entropy(f, y))}")
        else:
            lines.append(f"{line},  f − y = {_number(f - y)}")
    return lines


def _means_by_hand(given: Example, parts: tuple[str, ...], of_cost: bool) -> list[str]:
    f, ours, m, lam = sigmoid(given.z), RIGHT.values("cost", given), given.m, _number(given.lam)

    def mean(name: str, terms: list[str], penalty: str, value: float) -> str:
        added = f" + {penalty}" if given.lam and penalty else ""
        total = f"({' + '.join(terms)})" if m > 1 else terms[0]
        return f"{name} = {total} / {m}{added} = {_number(value)}"

    if of_cost:
        squares = " + ".join(f"{_term(w)}²" for w in given.w)
        losses = [_term(each) for each in cross_entropy(f, given.y)]
        return [mean("J", losses, f"{lam}/(2×{m}) × ({squares})", ours["J"][0])]
    lines = []
    for j, w in enumerate(given.w if "dw" in parts else ()):
        terms = [f"{_term(e)}×{_term(x)}" for e, x in zip(f - given.y, given.X[:, j], strict=True)]
        name = "∂J/∂w" + ("₁₂"[j] if given.n > 1 else "")
        lines.append(mean(name, terms, f"{lam}/{m} × {_term(w)}", ours["dw"][j]))
    if "db" in parts:
        lines.append(mean("∂J/∂b", [_term(each) for each in f - given.y], "", ours["db"][0]))
    return lines


def _steps_by_hand(given: Example) -> list[str]:
    lines, alpha = [], _number(given.alpha)
    for _ in range(min(given.steps, 2)):
        slope, after = RIGHT.values("cost", given), RIGHT.values("descent", replace(given, steps=1))
        dw, db, b = _list(slope["dw"]), slope["db"][0], after["b"][0]
        lines += [
            f"∂J/∂w = {dw},  ∂J/∂b = {_number(db)}",
            f"w = {_list(given.w)} − {alpha}×{dw} = {_list(after['w'])}",
            f"b = {_number(given.b)} − {alpha}×{_term(db)} = {_number(b)}",
        ]
        given = replace(given, w=after["w"], b=b)
    return lines + (["…"] if given.steps > 2 else [])


def _value(part: str, values: Floats) -> str:
    return _list(values) if part in ("w", "dw") or len(values) > 1 else _number(values[0])


def _list(values: Floats) -> str:
    return f"[{', '.join(map(_number, values))}]"


def _term(value: float) -> str:
    return f"({_number(value)})" if value < 0 else _number(value)


def _number(value: float | Floats) -> str:
    return f"{round(float(value), 4) + 0.0:.7g}".replace("-", "−")
