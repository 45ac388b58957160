"""The notes on the columns and rows that a selection does not use."""

from collections.abc import Iterator

from engine.messages import listing, tr
from engine.tables.choosing.counts import restates
from engine.tables.choosing.features import FeatureColumn
from engine.tables.choosing.roles import Roles, numbers_rows
from engine.tables.refusals import note_on_lines
from engine.tables.table import Advised, ColumnChoice, Mask, Table, TableColumn


def columns_left_out(
    table: Table,
    choice: ColumnChoice,
    roles: Roles,
    taken: set[TableColumn | None],
    unusable: list[TableColumn],
    crowded_out: list[TableColumn],
) -> Iterator[str]:
    def named(sentence: str, columns: list[TableColumn]) -> str:
        return sentence.format(columns=listing(column.name for column in columns))

    if not choice.x:
        unused = [column for column in table.columns if column not in taken]
        label, grouping = roles.label, roles.grouping
        numbering = [column for column in unused if numbers_rows(table, column)]
        restating = [c for c in unused if grouping and c.candidate and restates(c, label, grouping)]
        for sentence, columns in (
            (tr("Not used, since it only numbers the rows: {columns}."), numbering),
            (tr("Not used, since the counts already say it: {columns}."), restating),
        ):
            if columns:
                yield named(sentence, columns)
        unused = [column for column in unused if column not in (*numbering, *restating)]
        texts = [c for c in unused if c.candidate and len(c.classes) > 1]
        texts = [column for column in texts if column not in (*unusable, *crowded_out)]
        if texts:
            sentence = named(tr("Text columns that are not used: {columns}."), texts)
            yield Advised(sentence, tr("To use one, name the features with --x."))
        if rest := [column for column in unused if column not in texts]:
            yield named(tr("Columns that are not used: {columns}."), rest)
    if crowded_out:
        sentence = tr("The table is too large to keep these spare columns: {columns}.")
        yield named(sentence, crowded_out)


def rows_left_out(
    table: Table, has_gap: Mask, has_text: Mask, other_class: Mask, features: list[FeatureColumn]
) -> Iterator[str]:
    text = next(filter(None, (feature.text for feature in features)), "")
    for sentence, lines in (
        (
            tr("Rows left out for a missing or non-finite cell: {count} (lines: {lines})."),
            table.lines[has_gap],
        ),
        (
            tr("Rows left out for a non-number such as “{value}”: {count} (lines: {lines})."),
            table.lines[has_text],
        ),
        (
            tr("Rows left out for too few or too many cells: {count} (lines: {lines})."),
            table.misfit_lines,
        ),
        (
            tr("Rows left out for being of another class: {count} (lines: {lines})."),
            table.lines[other_class],
        ),
    ):
        yield from note_on_lines(sentence, lines, value=text)
