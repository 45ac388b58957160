"""Read a rule that the user typed, such as year>79. It is parsed, and never evaluated."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.limits import MAX_COORDINATE
from engine.maths.rules import OF_LEVELS
from engine.messages import InputError, in_full, listing, shortened, tr
from engine.tables.cells.classes import find_spelling
from engine.tables.cells.meaning import tidy, to_number
from engine.tables.lookup import no_such_column, place_of
from engine.tables.table import Numbers

_SPELLINGS = {"<=": "≤", ">=": "≥", "!=": "≠", "<>": "≠", "==": "="}
_RELATION = re.compile("|".join([*_SPELLINGS, "[=≠<≤>≥]"]))
_NARROWED = str.maketrans("＝＜＞！⩽⩾", "=<>!≤≥")
_QUOTED = re.compile("""["'“‘](.*)["'”’]""")


class TypedForm(NamedTuple):
    column: int
    kind: str  # as in a Form; a rule's is its relation
    value: str


def split_rule(text: str, names: Sequence[str]) -> TypedForm | None:
    """None unless it is a column, a relation and a value. The longest name that fits is taken."""
    for found in reversed(list(_RELATION.finditer(text.translate(_NARROWED)))):
        column, value = place_of(names, text[: found.start()]), tidy(text[found.end() :])
        if column is not None and value:
            return TypedForm(column, _SPELLINGS.get(found[0], found[0]), value)
    return None


def parse_rule(text: str, names: Sequence[str]) -> TypedForm:
    if rule := split_rule(text, names):
        return rule
    found = _RELATION.search(text.translate(_NARROWED))
    name = tidy(text[: found.start()]) if found else ""
    if name and place_of(names, name) is None:
        raise no_such_column(name, names)
    message = tr("“{text}” is no rule. Write a column, one of = != < <= > >=, and a value.")
    raise InputError(message.format(text=shortened(text)))


def none_meets(rule: str, name: str, numbers: Numbers | None = None) -> InputError:
    text = tr("No row has {rule}.").format(rule=shortened(rule, 200))
    if numbers is not None and not np.isnan(numbers).all():
        least, most = in_full(np.nanmin(numbers)), in_full(np.nanmax(numbers))
        span = tr("“{name}” runs from {least} to {most}.")
        text += " " + span.format(name=shortened(name), least=least, most=most)
    return InputError(text)


def typed_number(text: str, name: str, decimal: str | None, unit: str | None) -> float:
    """A number for this column. A comma means what it does in the table."""
    marks = [decimal or ".", ".", ","] if "," in text else ["."]
    for mark in marks:
        for number in (to_number(text, mark), to_number(text, mark, unit or "")):
            if math.fabs(number) <= MAX_COORDINATE:
                return number + 0.0
    message = tr("The column “{name}” holds numbers, and “{value}” is not one.")
    raise InputError(message.format(name=shortened(name), value=shortened(text)))


def typed_level(relation: str, text: str, name: str, levels: Sequence[str]) -> int:
    if relation not in OF_LEVELS:
        message = tr("The column “{name}” holds text, so a rule on it takes = or ≠.")
        raise InputError(message.format(name=shortened(name)))
    quoted = _QUOTED.fullmatch(text)
    for value in (text, quoted[1] if quoted else text):
        if (found := find_spelling(levels, value, None)) is not None:
            return levels.index(found)
    message = tr("The column “{name}” has no level “{value}”. Its levels are: {levels}.")
    raise InputError(
        message.format(name=shortened(name), value=shortened(text), levels=listing(levels))
    )
