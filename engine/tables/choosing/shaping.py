"""The part of a choice that shapes it: forms of features, a label by a rule, and rules on rows."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np

from engine.maths.forms import Form
from engine.maths.rules import OPPOSITE, RELATIONS, Rule
from engine.messages import InputError, in_full, shortened, tells_nothing, tr
from engine.tables.cells.values import MISSING, read_codes, read_numbers
from engine.tables.choosing.features import FeatureColumn, require_decimal, usable_feature
from engine.tables.forms import split_form, typed_form
from engine.tables.lookup import find_column, place_of
from engine.tables.refusals import note_on_lines
from engine.tables.rules import (
    TypedForm,
    none_meets,
    parse_rule,
    split_rule,
    typed_level,
    typed_number,
)
from engine.tables.table import ColumnChoice, Mask, NeedsChoice, Table, TableColumn, Wanted


@dataclass(frozen=True, eq=False)
class RuleAnswers:
    """What a rule says of each row of a table."""

    column: TableColumn
    relation: str
    value: float | str  # a number, or a level's name
    meets: Mask
    is_known: Mask

    def text(self, name: str = "", is_met: bool = True) -> str:
        value = self.value if isinstance(self.value, str) else in_full(self.value)
        relation = self.relation if is_met else OPPOSITE[self.relation]
        return f"{name or self.column.name} {relation} {value}"

    def code(self, levels: tuple[str, ...]) -> float:
        """The value as a selection's column holds it."""
        if not isinstance(self.value, str):
            return self.value
        if self.value not in levels:
            raise none_meets(f"{self.column.name} = {self.value}", self.column.name)
        return float(levels.index(self.value))


def parts_of(text: str) -> tuple[str, str, str]:
    """The name, the relation and the value in what `RuleAnswers.text` wrote."""
    found = re.fullmatch(f"(.+) ([{''.join(RELATIONS)}]) (.+)", text)
    return (found[1], found[2], found[3]) if found else (text, "=", "1")


def ask(column: TableColumn, relation: str, text: str, strict: bool = True) -> RuleAnswers:
    """If `strict`, it refuses a rule that no row meets."""
    value: float | str
    if column.numeric:
        require_decimal(column)
        values = read_numbers(column).numbers
        value = code = typed_number(text, column.name, column.decimal, column.unit)
    else:
        levels = (column.classes if strict else ()) or (text,)
        code = typed_level(relation, text, column.name, levels)
        value, codes = levels[int(code)], read_codes(column, levels)
        values = np.where(codes == MISSING, np.nan, codes)
    meets = Rule(0, relation, code).holds(values)
    answers = RuleAnswers(column, relation, value, meets, ~np.isnan(values))
    if strict and not meets.any():
        raise none_meets(answers.text(), column.name, values if column.numeric else None)
    return answers


def ask_typed(table: Table, text: str) -> RuleAnswers:
    place, relation, value = parse_rule(text, [column.name for column in table.columns])
    return ask(table.columns[place], relation, value)


def with_plain_columns(table: Table, choice: ColumnChoice) -> ColumnChoice:
    """Each log(weight) or mpg>22.75 gives way to its column, and goes to `forms` or `y_rule`."""
    names = [column.name for column in table.columns]

    def split(wanted: Wanted) -> TypedForm:
        found = split_form(wanted, names) if isinstance(wanted, str) else None
        return found or TypedForm(table.columns.index(find_column(table, wanted)), "", "")

    is_unknown = isinstance(choice.y, str) and place_of(names, choice.y) is None
    if is_unknown and (rule := split_rule(str(choice.y), names)):
        choice = replace(choice, y=rule.column, y_rule=(rule.kind, rule.value))
    crossed = [(split(first), split(second)) for first, second in choice.interactions]
    forms, bands = list(map(split, choice.x)), [_bands(text, names) for text in choice.bands]
    forms += dict.fromkeys(
        form for pair in crossed for form in pair if form.kind and form not in forms
    )
    if not (bands or any(form.kind for form in forms)):
        return choice
    for banded in bands:
        plain = TypedForm(banded.column, "", "")
        at = forms.index(plain) if plain in forms else len(forms)
        forms[at : at + 1] = [banded]
    if twice := next((form for form in forms if forms.count(form) > 1), None):
        message = tr("The column “{name}” is chosen twice.")
        raise InputError(message.format(name=shortened(names[twice.column])))
    return replace(
        choice,
        x=tuple(dict.fromkeys(form.column for form in forms)) if choice.x else (),
        interactions=tuple(dict.fromkeys((a.column, b.column) for a, b in crossed)),
        bands=(),
        forms=tuple(forms),
    )


def _bands(text: str, names: list[str]) -> TypedForm:
    if "=" in text[:-1] and (rule := parse_rule(text, names)).kind == "=":
        return rule._replace(kind="bands")
    raise InputError(tr("Write bands as COL=A,B, such as age=30,50."))


def read_form(table: Table, typed: tuple[int, str, str], levels: tuple[str, ...]) -> Form:
    """`levels` are those that the selection has for the column."""
    place, kind, text = typed
    column = table.columns[place]
    if Form(kind).is_rule:
        return Form(kind, (ask(column, kind, text).code(levels),))
    return typed_form(kind, text, column.name, column.decimal, column.unit)


def ruled_label(label: TableColumn, choice: ColumnChoice) -> RuleAnswers | None:
    if choice.y_rule is None:
        return None
    is_counting = choice.trials is not None or choice.failures is not None
    if choice.positive or choice.negative or choice.against_rest or is_counting:
        raise NeedsChoice(
            tr("A label by a rule is 1 where the rule holds, and counts no successes."),
            tr("Leave out --positive, --negative, --against-rest, --trials and --failures."),
        )
    rule = ask(label, *choice.y_rule)
    if rule.meets[rule.is_known].all():
        raise tells_nothing(rule.text())
    return rule


def rows_wanted(table: Table, rules: list[RuleAnswers]) -> Mask:
    wanted = np.ones(table.row_count, bool)
    for count, rule in enumerate(rules, 1):
        wanted &= rule.meets
        if not wanted.any():
            raise none_meets(_all_of(rules[:count]), "")
    return wanted


def columns_ruled(
    table: Table, rules: list[RuleAnswers], spare: list[TableColumn], is_grouped: bool
) -> dict[TableColumn, FeatureColumn]:
    """The spare columns that rules ask about, where the points can hold them."""
    every = np.ones(table.row_count, bool)
    asked = (column for column in spare if any(rule.column is column for rule in rules))
    found = (usable_feature(table, column, is_grouped, every, lambda: None) for column in asked)
    return {feature.column: feature for feature in found if feature}


def undoable(
    rules: list[RuleAnswers], usable: Collection[TableColumn], has_class: Mask
) -> list[RuleAnswers]:
    """The rules that the points' own columns can answer. The rows that these leave out are kept."""

    def has_level(rule: RuleAnswers) -> bool:
        is_level = rule.is_known & (rule.meets == (rule.relation == "="))
        return not isinstance(rule.value, str) or bool((is_level & has_class).any())

    return [rule for rule in rules if rule.column in usable and has_level(rule)]


def unwanted_notes(table: Table, rules: list[RuleAnswers], wanted: Mask) -> Iterator[str]:
    if len(lines := table.lines[~wanted]):
        sentence = tr("Rows left out for not having {rules}: {count} (lines: {lines}).")
        yield from note_on_lines(sentence, lines, rules=_all_of(rules))


def _all_of(rules: list[RuleAnswers]) -> str:
    return tr(" and ").join(shortened(rule.text()) for rule in rules)
