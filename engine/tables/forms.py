"""Read a form that the user typed: log(weight), age^2, tobacco>0 or bands(age; 30; 50)."""

import re
from collections.abc import Sequence

from engine.limits import MAX_LEVELS
from engine.maths.forms import MOST_POWER, Form
from engine.messages import InputError, shortened, tr
from engine.tables.cells.meaning import tidy, to_number
from engine.tables.lookup import place_of
from engine.tables.rules import TypedForm, split_rule, typed_number

_PATTERNS = {
    "log": re.compile(r"(?i:log|ln) ?[(（](.+)[)）]()"),
    "power": re.compile(r"(.+)(?:\^|\*\*) ?\(?([^()]+)\)?"),
    "bands": re.compile(r"(?i:bands) ?\((.+?);([-+\d.,;eE ]+)\)"),
}


def split_form(text: str, names: Sequence[str]) -> TypedForm | None:
    """None if it names no column. A real column's name wins."""
    if (column := place_of(names, text)) is not None:
        return TypedForm(column, "", "")
    for kind, pattern in _PATTERNS.items():
        found = pattern.fullmatch(tidy(text))
        if found and (column := place_of(names, found[1])) is not None:
            return TypedForm(column, kind, found[2])
    return split_rule(text, names)


def typed_form(kind: str, text: str, name: str, decimal: str | None, unit: str | None) -> Form:
    """Any form but a rule."""
    if kind == "power":
        form = Form(kind, (to_number(text.replace(",", "."), "."),))
        message = tr("A power of “{name}” must be from −{most} to {most}, and neither 0 nor 1.")
        most = MOST_POWER
    elif kind == "bands":
        parts = filter(
            str.strip, re.split("[;；]" if re.search("[;；]", text) else "[,，、]", text)
        )
        form = Form(kind, tuple(typed_number(part, name, decimal, unit) for part in parts))
        message = tr("The bands of “{name}” need 1 to {most} rising numbers, such as 30, 50.")
        most = MAX_LEVELS - 1
    else:
        return Form(kind)
    if not form.is_sound or len(form.numbers) > most:
        raise InputError(message.format(name=shortened(name), most=most))
    return form
