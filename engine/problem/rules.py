"""Rules on a dataset's columns: from text, as text, and the rows that meet them."""

from collections.abc import Sequence

import numpy as np

from engine.column import Column
from engine.maths.arrays import Bools, Floats
from engine.maths.features import subscripted
from engine.maths.rules import OF_LEVELS, RELATIONS, Rule
from engine.messages import in_full


def headings(columns: Sequence[Column]) -> list[str]:
    return [each.name or subscripted("x", number) for number, each in enumerate(columns, 1)]


def read_rule(text: str, columns: Sequence[Column]) -> Rule:
    from engine.tables.rules import parse_rule

    return rule_of(*parse_rule(text, headings(columns)), columns)


def rule_of(place: int, relation: str, text: str, columns: Sequence[Column]) -> Rule:
    from engine.tables.rules import typed_level, typed_number

    column, name = columns[place], headings(columns)[place]
    if column.levels:
        return Rule(place, relation, float(typed_level(relation, text, name, column.levels)))
    return Rule(place, relation, typed_number(text, name, column.decimal, column.unit))


def rule_text(rule: Rule, columns: Sequence[Column]) -> str:
    """Such as year > 79. `read_rule` reads it back."""
    levels = columns[rule.column].levels
    value = levels[int(rule.value)] if levels else in_full(rule.value)
    return f"{headings(columns)[rule.column]} {rule.relation} {value}"


def is_possible(rule: Rule, columns: Sequence[Column]) -> bool:
    """For a rule that comes from a file."""
    if not (0 <= rule.column < len(columns) and np.isfinite(rule.value)):
        return False
    if levels := columns[rule.column].levels:
        return rule.relation in OF_LEVELS and rule.value in range(len(levels))
    return rule.relation in RELATIONS


def rows_meeting(rule: Rule, x: Floats, columns: Sequence[Column]) -> Bools:
    """Refuses a rule that no row meets. `x` has a row for each column."""
    values = x[rule.column]
    meets = rule.holds(values)
    if meets.any():
        return meets
    from engine.tables.rules import none_meets

    numbers = None if columns[rule.column].levels else values
    raise none_meets(rule_text(rule, columns), headings(columns)[rule.column], numbers)
