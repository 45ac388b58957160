"""Turn a Table and a choice into points."""

from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from engine.labelling import Labelling
from engine.limits import MAX_CELLS, MAX_ROWS, MAX_TERMS
from engine.maths.rules import Rule
from engine.messages import InputError, Progress, no_progress, not_one_of, shortened, tr
from engine.tables.cells.classes import find_spelling
from engine.tables.cells.values import MISSING, Tick, read_codes, read_numbers
from engine.tables.choosing import shaping
from engine.tables.choosing.counts import read_counts, read_tallies
from engine.tables.choosing.features import read_feature, require_usable, usable_feature
from engine.tables.choosing.labels import (
    class_notes,
    possible_classes,
    rare_class_notes,
    split_classes,
)
from engine.tables.choosing.left_out import columns_left_out, rows_left_out
from engine.tables.choosing.roles import Roles, choose_roles, shown_names
from engine.tables.choosing.spellings import spelling_notes
from engine.tables.rules import typed_number
from engine.tables.table import (
    DEFAULTS,
    ColumnChoice,
    Indices,
    Mask,
    NeedsChoice,
    Numbers,
    Selection,
    Table,
    TableColumn,
)


@dataclass(frozen=True)
class _Outcomes:
    """The points that each row stands for: so many of one class, or of each of two."""

    labels: Indices  # (rows, 1 or 2)
    times: Numbers  # likewise
    has_gap: Mask  # the label or the count is missing
    other_class: Mask
    class_names: tuple[str, ...]
    rule: str = ""


def select(
    table: Table, choice: ColumnChoice = DEFAULTS, progress: Progress = no_progress
) -> Selection:
    # An index comes from a preview of this very table, which answers the question.
    if table.question and not isinstance(choice.y, int):
        raise table.question
    choice = shaping.with_plain_columns(table, choice)
    roles = choose_roles(table, choice)
    _require_room(table.row_count, len(roles.features))
    is_grouped = roles.grouping is not None
    taken = {roles.label, *roles.features, roles.grouping and roles.grouping.column}
    spare = [column for column in table.columns if column.candidate and column not in taken]
    blocks, blocks_done = len(roles.label.parts) * (len(roles.features) + len(spare) + 1), count(1)

    def tick() -> None:
        progress(next(blocks_done) / blocks)

    chosen = {column: read_feature(table, column, is_grouped, tick) for column in roles.features}
    rules = [shaping.ask_typed(table, text) for text in choice.where]
    wanted = shaping.rows_wanted(table, rules)
    has_text, complete = np.zeros(table.row_count, bool), wanted.copy()
    for feature in chosen.values():
        has_text |= feature.has_text & wanted
        complete &= ~np.isnan(feature.values)
    outcomes = _read_outcomes(table, roles, choice, complete, tick)
    ruled = shaping.columns_ruled(table, rules, spare, is_grouped)
    where = shaping.undoable(rules, {*chosen, *ruled}, outcomes.times.sum(axis=1) > 0)
    final = [rule for rule in rules if rule not in where]
    outcomes.times[~shaping.rows_wanted(table, final)] = 0
    rows, y = _points(outcomes, roles)
    _require_room(len(y), len(chosen))
    has_points = np.zeros(table.row_count, bool)
    has_points[rows] = True
    in_use = y[complete[rows]]
    if np.count_nonzero(np.bincount(in_use)) < 2:
        raise InputError(tr("The usable rows have only one class; two are needed."))
    for feature in chosen.values():
        require_usable(table, feature, has_points, complete, feature.column in roles.categories)

    kept, unusable, crowded_out = chosen | ruled, [], []
    for column in (column for column in spare if column not in ruled):
        if (len(kept) + 1) * len(y) > MAX_CELLS:
            crowded_out.append(column)
        elif found := usable_feature(table, column, is_grouped, has_points, tick):
            kept[column] = found
        else:
            unusable.append(column)
    columns = [column for column in table.columns if column in kept]
    place = {column: index for index, column in enumerate(columns)}
    banded = {table.columns[at] for at, kind, _ in choice.forms if kind == "bands"}

    def level(column: TableColumn, typed: str) -> float | str:
        if column in banded:
            return typed_number(typed, column.name, column.decimal, column.unit)
        return chosen[column].level(typed, has_points & complete, roles.categories)

    references = [(place[column], level(column, value)) for column, value in roles.references]
    x, levels = np.empty((len(columns), len(y))), []
    for column, values in zip(columns, x, strict=True):
        levels.append(kept[column].fill(values, rows))
    progress(1.0)

    names, classes = shown_names(table, roles.label), outcomes.class_names
    label_name = classes[1] if choice.y_rule else names[roles.label]
    has_gap = wanted & ~has_text & (outcomes.has_gap | ~complete)
    notes = (
        *table.notes,
        *class_notes(classes, choice),
        *(
            rare_class_notes(classes, in_use, table.lines[rows[complete[rows]]])
            if len(classes) > 2
            else ()
        ),
        *columns_left_out(table, choice, roles, taken, unusable, crowded_out),
        *spelling_notes(column for column in table.columns if column.candidate or column in taken),
        *(note for feature in chosen.values() for note in feature.assumptions()),
        *shaping.unwanted_notes(table, rules, wanted),
        *rows_left_out(table, has_gap, has_text, outcomes.other_class, list(chosen.values())),
    )
    # Whole numbers show no decimal mark, and nor does a workbook.
    has_marks = any(column.numeric and column.example for column in table.columns)
    shows_decimal = has_marks and table.layout.separator is not None
    nominal = [column for column in columns if column.nominal and column.numeric]
    return Selection(
        x=x,
        y=y,
        names=tuple(names[column] for column in columns),
        levels=tuple(levels),
        # Bare numbers under a stated % were not divided by 100.
        units=tuple(column.unit or column.stated_unit.strip("%") for column in columns),
        decimals=tuple(column.decimal if shows_decimal else None for column in columns),
        missing=table.layout.missing,
        features=tuple(place[column] for column in roles.features),
        categories=tuple(sorted({place[column] for column in [*roles.categories, *nominal]})),
        references=tuple(
            (at, float(levels[at].index(level)) if isinstance(level, str) else level)
            for at, level in dict(references).items()
        ),
        interactions=tuple(dict.fromkeys((place[a], place[b]) for a, b in roles.interactions)),
        forms=tuple(
            (at, shaping.read_form(table, typed, levels[at]))
            for typed in choice.forms
            for at in [place[table.columns[typed[0]]]]
        ),
        where=tuple(
            Rule(place[rule.column], rule.relation, rule.code(levels[place[rule.column]]))
            for rule in where
        ),
        lines=table.lines[rows],
        # Columns of yes and of no name the classes, which leaves the label without a name.
        label_name=label_name if choice.failures is None else tr("outcome"),
        positions=tuple(at for at, column in enumerate(table.columns) if column in kept),
        label_position=table.columns.index(roles.label),
        labelling=_labelling(roles, outcomes)._replace(
            only=tuple(rule.text(names[rule.column]) for rule in final)
        ),
        table_rows=rows if roles.grouping and roles.grouping.counts_successes else None,
        label_values=read_numbers(roles.label).numbers[rows]
        if outcomes.rule and roles.label.numeric
        else None,
        class_names=classes,
        reference_class=_reference_class(roles, classes),
        rows_dropped=int(np.count_nonzero(has_gap | has_text | outcomes.other_class | ~wanted))
        + len(table.misfit_lines),
        notes=notes,
    )


def _read_outcomes(
    table: Table, roles: Roles, choice: ColumnChoice, complete: Mask, tick: Tick
) -> _Outcomes:
    label, grouping = roles.label, roles.grouping
    names: tuple[str, ...]
    rule = shaping.ruled_label(label, choice)
    if grouping and grouping.counts_successes:
        successes, failures = read_tallies(table, label, grouping)
        has_gap = np.isnan(successes + failures)
        names = (grouping.column.name, label.name) if grouping.kind == "failures" else ("0", "1")
        tallies = np.where(has_gap, 0, [successes, failures]).T
        return _Outcomes(
            np.broadcast_to([1, 0], tallies.shape), tallies, has_gap, np.zeros_like(has_gap), names
        )
    times = read_counts(table, grouping.column) if grouping else np.ones(table.row_count)
    if rule:
        name, has_gap = shown_names(table, label)[label], ~rule.is_known | np.isnan(times)
        labels, times = rule.meets[:, None].astype(np.int64), np.where(has_gap, 0, times)[:, None]
        names = rule.text(name, is_met=False), rule.text(name)
        return _Outcomes(labels, times, has_gap, np.zeros_like(has_gap), names, names[1])
    classes = possible_classes(table, label, choice)
    codes = read_codes(label, classes, tick)
    has_gap = (codes == MISSING) | np.isnan(times)
    times[has_gap] = 0
    labels, names = split_classes(table, label, classes, codes, complete & (times > 0), choice)
    # A row with a gap is reported for that, whatever its class.
    other_class = (labels < 0) & ~has_gap & complete
    has_gap |= (labels < 0) & ~other_class
    times[labels < 0] = 0
    return _Outcomes(labels[:, None], times[:, None], has_gap, other_class, names)


def _reference_class(roles: Roles, classes: tuple[str, ...]) -> int:
    if roles.reference_class is None:
        return 0
    name = find_spelling(classes, roles.reference_class, roles.label.decimal)
    if name is None:
        raise not_one_of(shortened(roles.reference_class), classes)
    if len(classes) == 2 and name != classes[0]:
        raise NeedsChoice(
            tr("Of two classes, class 0 is the reference."), tr("Choose it with --negative.")
        )
    return classes.index(name)


def _labelling(roles: Roles, outcomes: _Outcomes) -> Labelling:
    grouping, names = roles.grouping, outcomes.class_names
    counts = Labelling(grouping.kind, grouping.column.name) if grouping else Labelling()
    if outcomes.rule or (grouping and grouping.counts_successes):
        return counts._replace(rule=outcomes.rule)
    if names[0] == tr("not {name}").format(name=names[1]) and names[0] not in roles.label.classes:
        return counts._replace(rest=names[0])
    return counts._replace(
        left_out=tuple(each for each in roles.label.classes if each not in names)
    )


def _points(outcomes: _Outcomes, roles: Roles) -> tuple[Indices, NDArray[np.uint8]]:
    """The row and the class of each point."""
    times = outcomes.times.ravel()
    if roles.grouping and (total := np.minimum(times, 1e30).sum()) > MAX_ROWS:
        raise InputError(
            tr(
                "The counts in the column “{name}” make {count:,.0f} points; the limit is {most:,}."
            ).format(name=shortened(roles.grouping.column.name), count=total, most=MAX_ROWS)
        )
    points = np.repeat(np.arange(len(times)), times.astype(np.int64))
    return points // outcomes.times.shape[1], outcomes.labels.ravel()[points].astype(np.uint8)


def _require_room(points: int, features: int) -> None:
    advice = tr("Name fewer with --x.")
    if features > MAX_TERMS:
        cause = tr("{count:,} features are too many: a model may have {most} terms.")
        raise NeedsChoice(cause.format(count=features, most=MAX_TERMS), advice)
    if points * features > MAX_CELLS:
        cause = tr(
            "{points:,} points with {count} features are too many: "
            "points × terms may reach {most:,}."
        )
        raise NeedsChoice(cause.format(points=points, count=features, most=MAX_CELLS), advice)
