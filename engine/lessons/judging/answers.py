"""Judging a typed number, and choosing the reply to a wrong one."""

import re

from engine.lessons.format.quantities import measure
from engine.lessons.format.schema import Task, Text
from engine.lessons.judging.arithmetic import parse_answer, plain_form
from engine.messages import tr
from engine.runs.snapshot import Snapshot
from engine.wording.numbers import short

# Lets a typed 0.3 meet a bound of 0.3 that a sum has missed in the last bit.
SLACK = 1e-12
PLAIN_NUMBER = re.compile(r"[-−+]?\d*(?:[.,](?P<decimals>\d+))? *(?P<percent>%?)")


def value_of(stated: float | str, snapshot: Snapshot) -> float | None:
    return measure(stated, snapshot) if isinstance(stated, str) else stated


def is_right(task: Task, typed: str, snapshot: Snapshot) -> bool:
    answer = task.answer
    return answer is not None and _is_near(
        parse_answer(typed), value_of(answer.value, snapshot), answer.within
    )


def written(task: Task, value: float) -> str:
    """The answer as a student would type it: four digits, or as many more as it needs."""
    assert task.answer is not None
    forms = (f"{value + 0.0:.{digits}g}" for digits in range(4, 18))
    return next(form for form in forms if _is_near(float(form), value, task.answer.within))


def reply_to(task: Task, typed: str, snapshot: Snapshot) -> list[Text]:
    """For an answer that is not right: the lesson's own reply, or else what can be said of any."""
    assert task.answer is not None
    value, within = parse_answer(typed), task.answer.within
    if value is None:
        return [tr("That is not a number, or a clear sum. Try 0.25, 50%, 3:2 or 1/(2×(1+e^-3)).")]
    for wrong in task.wrong:
        tolerance = within if wrong.within is None else wrong.within
        if _is_near(value, value_of(wrong.value, snapshot), tolerance):
            return [wrong.reply]
    right = value_of(task.answer.value, snapshot)
    form = PLAIN_NUMBER.fullmatch(plain_form(typed))
    places = len(form["decimals"] or "") + 2 * len(form["percent"]) if form else 0
    if places and value and _is_near(value, right, 0.5 * 10**-places):
        return [tr("That is right as far as it goes, but has too few decimals. Give more.")]
    if _is_near(-value, right, within):
        return [tr("The size is right. Check the sign.")]
    if _is_near(value / 100, right, within) or (
        "%" in typed and _is_near(value * 100, right, within)
    ):
        return [tr("That is out by a factor of 100: 50% is the same as 0.5.")]
    # The value of a sum shows a bracket that was forgotten.
    worked_out = [] if form else [tr("That comes to {value}.").format(value=short(value))]
    return [tr("Not quite."), *worked_out, task.answer.hint]


def _is_near(value: float | None, target: float | None, within: float) -> bool:
    return value is not None and target is not None and abs(value - target) <= within + SLACK
