"""The verdict on one function, from what it returns. The text of its code plays no part."""

import sys
from collections.abc import Iterable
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
UNCLEAR = ("unknown", "nan", "broadcast", "size", "missing", "not-summed", "swapped")


def judge(ways: Iterable[Function]) -> Judged:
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
    if finding.verdict == "wrong" and finding.reason not in UNCLEAR:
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
        return _failed(finding, calls[0]), function
    if not any(each.any() for each in arrays_in(calls[0].result)):
        return replace(finding, verdict="unwritten"), function
    try:
        function = function.knowing(calls[0].result)
        calls.append(function.call(examples.SECOND))
        if calls[1].fault:
            return _failed(finding, calls[1]), function
        results = [function.values(call) for call in calls]
        recorded = outputs(form.kind, results, [call.w_after for call in calls])
        key = np.round([*recorded, calls[0].changes_input], 9).tobytes()
        if key not in explained:
            explained[key] = _explained(replace(finding, outputs=recorded), function, calls)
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
        return _failed(finding, failed), function
    values = function.values(calls[0])
    if not function.form.says_penalised and all(agree(values[p], plain[p]) for p in plain):
        return finding, replace(function, is_penalised=False)
    return _compared(finding, function, calls) if finding.verdict == "right" else finding, function


def _failed(finding: Finding, call: Call) -> Finding:
    assert call.fault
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
        difference=Difference(call.given, theirs, {part: ours[part] for part in theirs}),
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
    if shapes.one_by_one:
        remarks.append("one-by-one")
    elif shapes != function.form.shapes[0] and not (function.form.has_theta or shapes.whole_labels):
        remarks.append("other-shapes")
    if kind != "sigmoid" and not _is_right_on(function, examples.THREE_FEATURES):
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
    return replace(finding, loops=more > fewer, seconds=_seconds(function))


def _is_right_on(function: Function, given: Example) -> bool:
    try:
        return not _wrong_parts(function, given, function.values(function.call(given)))
    except WrongSize:
        return False


def _history_remarks(function: Function) -> list[str]:
    """Loops record the cost before each step or after it, or only now and then."""
    ends = (RIGHT.values("descent", replace(FIRST, steps=FIRST.steps - k)) for k in (0, 1))
    costs = [RIGHT.values("cost", replace(FIRST, w=end["w"], b=end["b"][0]))["J"] for end in ends]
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
