"""Guess which column is the outcome, by its name, its values and its place."""

import re

from engine.tables.cells.classes import is_yes_or_no
from engine.tables.reading.columns import words
from engine.tables.table import Table, TableColumn

_OUTCOME_NAME = re.compile(
    r"y|label|target|outcome|result|response|diagnosis|(.* )?(survived?|survival|died|death"
    r"|default(ed)?|churn(ed)?|admit(ted)?|pass(ed)?|purchased|bought|disease|success|spam)"
    r"|标签|结果|.*是否.*"
)
_VAGUE_NAME = re.compile(r"class|status|类别")  # also a passenger's class, or marital status
_TRAIT_NAME = re.compile(r"sex|gender|male|female|性别")
MOST_CLASSES = 20


def likeliest_label(table: Table, columns: list[TableColumn]) -> TableColumn:
    """Of equals, the first."""
    last = next((column for column in reversed(columns) if column.candidate), None)

    def merit(column: TableColumn) -> tuple[bool, ...]:
        count, name, is_last = len(column.classes), words(column.name), column is last
        could_be_named = count == 2 or is_last
        return (
            column.candidate,
            # Dates and names hardly repeat, and labels do.
            1 < count <= max(2, min(MOST_CLASSES, table.row_count // 3)),
            could_be_named and bool(_OUTCOME_NAME.fullmatch(name)),
            is_last and is_yes_or_no(column.classes) and not _TRAIT_NAME.fullmatch(name),
            could_be_named and bool(_VAGUE_NAME.fullmatch(name)),
            count == 2,
            not _TRAIT_NAME.fullmatch(name),
            is_last,
            is_yes_or_no(column.classes),
            not column.numeric,
        )

    return max(columns, key=merit)
