"""The verdict on one function, from what it returns. The text of its code plays no part."""

import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from time import perf_counter
from types import FrameType
from typing import Any

import numpy as np

from engine.code import examples
from engine.code.calling import Call, Function
from engine.code.examples import DECIDING, FIRST, PENALISED, Example
from engine.code.findings import Difference, Finding, Values
from engine.code.formulas import RIGHT, agree, outputs
from engine.code.loading import BESIDE, CELL
from engine.code.results import WrongSize, arrays_in
from engine.code.slips import Slip, find_slip, gives

Judged = tuple[Finding, Function]
# Reasons that arrays of the wrong shape can give too.
MISSHAPEN = ("broadcast", "size", "missing", "not-summed", "swapped")
UNCLEAR = ("unknown", "nan", *MISSHAPEN)
MOST_FEATURES = 20_000


def judge(ways: Callable[[], Iterable[Function]], any_width: bool) -> Judged:
    """One that fails on the usual arrays may be written for a table, or for its own width."""
    finding, function = usual = _best(ways())
    fault = finding.fault
    if fault and fault.cause == "table":
        others: list[dict[str, Any]] = [{"table": True}]
    elif any_width and (fault.cause == "exception" if fault else finding.reason in MISSHAPEN):
        # NumPy's complaint, or the shape that came back, names the width. θ has one more.
        named = re.findall(r"\d+", fault.detail if fault else finding.detail)
        widths = {1, 3, 4, *(int(each) - function.form.has_theta for each in named)} - {FIRST.n}
        others = [{"width": n} for n in sorted(widths) if 0 < n <= MOST_FEATURES]
    else:
        return usual
    for other in others:
        judged = _best(replace(way, shapes=replace(way.shapes, **other)) for way in ways())
        if is_clear(judged[0]):
            return judged
    return usual


def is_clear(finding: Finding) -> bool:
    """Right, or wrong by a slip that we know."""
    return finding.verdict in ("right", "wrong") and finding.reason not in UNCLEAR


def _best(ways: Iterable[Function]) -> Judged:
    """Right in any way of calling it is right. Else the way that explains most is reported."""
    tried: list[Judged] = []
    explained: dict[bytes, Finding] = {}
    for function in ways:
        finding, function = _judged(function, explained)
        if finding.verdict == "right":
            return _with_remarks(finding, function), function
        if finding.fault and finding.fault.cause in ("slow", "input", "exit"):
            return finding, function
        tried.append((finding, function))
    return max(tried, key=_clarity)


def _clarity(judged: Judged) -> tuple[int, int]:
    finding, function = judged
    if is_clear(finding):
        return 4, 0
    if not function.form.has_theta:  # Then the first way is the one that its form prescribes.
        return 0, 0
    if finding.fault:  # The shapes that it was written for get furthest.
        return 1, finding.fault.place.line if finding.fault.place else 0
    return 3 if finding.reason in ("unknown", "nan") else 2, 0


def _judged(function: Function, explained: dict[bytes, Finding]) -> Judged:
    """Most ways give the same numbers, so `explained` spares searching for their slip again."""
    form = function.form
    finding = Finding(form.name, form.kind, function.program.places[form.name], "right")
    calls = [function.call(FIRST)]
    finding = replace(finding, printed=calls[0].printed)
    if calls[0].fault:
        return _failed(finding, function, calls[0]), function
    if not any(each.any() for each in arrays_in(calls[0].result)):
        return replace(finding, verdict="unwritten"), function
    try:
        function = function.knowing(calls[0].result)
        calls.append(function.call(examples.SECOND))
        if calls[1].fault:
            return _failed(finding, function, calls[1]), function
        results = [function.values(call) for call in calls]
        recorded = outputs(form.kind, results, [call.w_after for call in calls])
        key = np.round([*recorded, calls[0].changes_input], 9).tobytes()
        if key not in explained:
            finding = finding if function.shapes.width else replace(finding, outputs=recorded)
            explained[key] = _explained(finding, function, calls)
        finding = explained[key]
        if not form.takes("lam"):
            return finding, replace(function, is_penalised=False)
        return _with_penalty(finding, function, results[0])
    except WrongSize as error:
        return _wrong_size(finding, error, calls[-1]), function


def _explained(finding: Finding, function: Function, calls: list[Call]) -> Finding:
    finding = _compared(finding, function, calls)
    if finding.reason != "nan":
        return finding
    mild = _compared(finding, function, [function.call(each) for each in examples.MILD])
    return mild if mild.slip else finding


def _with_penalty(finding: Finding, function: Function, plain: Values) -> Judged:
    """A λ that changes nothing is no fault, unless the name promises a penalty."""
    calls = [function.call(each) for each in PENALISED]
    if failed := next((call for call in calls if call.fault), None):
        return _failed(finding, function, failed), function
    values = function.values(calls[0])
    if not function.form.says_penalised and all(agree(values[p], plain[p]) for p in plain):
        return finding, replace(function, is_penalised=False)
    return _compared(finding, function, calls) if finding.verdict == "right" else finding, function


def _failed(finding: Finding, function: Function, call: Call) -> Finding:
    assert call.fault
    if call.fault.detail.startswith(("ValueError", "IndexError")):  # Mostly, shapes that clash.
        arrays, roles = function.form.arrays(call.given, function.shapes), function.form.roles
        named = ((name, arrays[role]) for name, role in roles.items() if role in [*"Xywz"])
        finding = replace(finding, detail=",  ".join(f"{n}.shape = {a.shape}" for n, a in named))
    slip = "outside-name" if call.fault.cause == "outside-name" else None
    return replace(finding, verdict="error", fault=call.fault, slip=slip, printed=call.printed)


def _wrong_size(finding: Finding, error: WrongSize, call: Call) -> Finding:
    shape, m = error.shape, call.given.m
    finding = replace(finding, verdict="wrong", parts=(error.part,), detail=str(shape))
    if shape is None:
        return replace(finding, reason="missing")
    if len(shape) == 2 and m in shape and min(shape) > 1:
        return replace(finding, slip="broadcast", reason="broadcast")
    if error.part in ("J", "db") and np.prod(shape) == m:
        return replace(finding, slip="not-averaged", reason="not-summed")
    return replace(finding, reason="swapped" if error.part == "b" else "size")


def _compared(finding: Finding, function: Function, calls: list[Call]) -> Finding:
    results = [(call.given, function.values(call)) for call in calls]
    wrong = [_wrong_parts(function, given, values) for given, values in results]
    parts = tuple(part for part in results[0][1] if any(part in each for each in wrong))
    if not parts:
        if any(call.changes_input for call in calls):
            changed = next(call for call in calls if call.changes_input)
            before, after = {"w": changed.given.w}, {"w": changed.w_after}
            shown = (
                None if agree(after["w"], before["w"]) else Difference(changed.given, after, before)
            )
            slip = "changes-input"
            return replace(finding, verdict="wrong", slip=slip, reason=slip, difference=shown)
        return finding
    tried = [(given, {part: values[part] for part in parts}) for given, values in results]
    slip_found = find_slip(finding.kind, tried)
    call = _smallest(function, slip_found, parts[0], calls[0].given.lam) or calls[not wrong[0]]
    theirs, ours = function.values(call), RIGHT.values(finding.kind, call.given)
    return replace(
        finding,
        verdict="wrong",
        slip=slip_found.name,
        reason=slip_found.reason,
        detail=slip_found.detail,
        parts=parts,
        difference=Difference(call.given, theirs, ours) if call.given.n <= FIRST.n else None,
        printed=call.printed,
    )


def _wrong_parts(function: Function, given: Example, values: Values) -> list[str]:
    ours = RIGHT.values(function.form.kind, given)
    return [part for part in values if not agree(values[part], ours[part])]


def _smallest(function: Function, slip: Slip, part: str, lam: float) -> Call | None:
    """The first small example that shows this slip, and not some other."""
    kind = function.form.kind
    for steps in (1, 2) if kind == "descent" else (1,):
        for small in examples.SMALL:
            call = function.call(replace(small, lam=float(bool(lam)), alpha=0.5, steps=steps))
            with suppress(WrongSize, IndexError):
                values = function.values(call)
                shown = [(call.given, {part: values[part]})]
                is_same_slip = not slip.formulas or gives(slip.formulas, kind, shown)
                if is_same_slip and part in _wrong_parts(function, call.given, values):
                    return call
    return None


def _with_remarks(finding: Finding, function: Function) -> Finding:
    kind, shapes, remarks = finding.kind, function.shapes, []
    usual = function.form.shapes[0]
    if shapes.one_by_one:
        remarks.append("one-by-one")
    elif (shapes.y, shapes.w) != (usual.y, usual.w) and not function.form.has_theta:
        remarks.append("other-shapes")
    if shapes.width:
        finding = replace(finding, detail=str(shapes.width))
        remarks.append("one-feature" if shapes.width == 1 else "own-width")
    elif kind != "sigmoid" and not _is_right_on(function, examples.THREE_FEATURES):
        remarks.append("two-features")
    if kind == "descent":
        return replace(finding, remarks=(*remarks, *_history_remarks(function)))
    tails = function.call(examples.TAILS)
    if tails.fault or not all(np.isfinite(each).all() for each in arrays_in(tails.result)):
        remarks.append("tails")
    finding = replace(finding, remarks=tuple(remarks))
    if kind == "sigmoid":
        return finding
    fewer, more = (_lines_run(function, each) for each in DECIDING)
    seconds = None if shapes.width else _seconds(function)
    return replace(finding, loops=more > fewer, seconds=seconds)


def _is_right_on(function: Function, given: Example) -> bool:
    try:
        return not _wrong_parts(function, given, function.values(function.call(given)))
    except WrongSize:
        return False


def _history_remarks(function: Function) -> list[str]:
    """Loops record the cost before each step or after it, or only now and then."""
    first = function.first
    ends = (RIGHT.values("descent", replace(first, steps=first.steps - k)) for k in (0, 1))
    costs = [RIGHT.values("cost", replace(first, w=end["w"], b=end["b"][0]))["J"] for end in ends]
    lasts = [each.ravel()[-1:] for each in arrays_in(function.sample) if each.size == FIRST.steps]
    is_off = lasts and not any(agree(last, cost) for last in lasts for cost in costs)
    return ["history"] if is_off else []


def _lines_run(function: Function, given: Example) -> int:
    count = 0

    def counter(frame: FrameType, _event: str, _argument: Any) -> Any:
        nonlocal count
        if not frame.f_code.co_filename.startswith((CELL, BESIDE)):
            return None
        count += 1
        return counter

    sys.settrace(counter)
    try:
        function.call(given)
    finally:
        sys.settrace(None)
    return count


def _seconds(function: Function) -> float | None:
    """The best of a few calls, or of one if it is slow."""
    times: list[float] = []

    def timed(*arguments: Any, **named: Any) -> None:
        start = perf_counter()
        function.code(*arguments, **named)
        times.append(perf_counter() - start)

    while len(times) < 5 and sum(times) < 0.002:
        count = len(times)
        replace(function, code=timed).call(examples.TIMED)
        if len(times) == count:
            return None
    return min(times)
