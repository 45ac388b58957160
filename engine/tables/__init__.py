"""The table reader: a file or a paste becomes a Table, and a choice of its columns a Selection."""

from engine.tables.cases import Cases, read_cases
from engine.tables.choosing.selection import select
from engine.tables.choosing.suggestion import (
    ColumnSummary,
    deserves_preview,
    suggest,
    summarize,
    without_restating,
)
from engine.tables.reading.reader import parse_text, read_table
from engine.tables.table import (
    ColumnChoice,
    Layout,
    NeedsChoice,
    Selection,
    Table,
    TableColumn,
    without_advice,
)

__all__ = [
    "Cases",
    "ColumnChoice",
    "ColumnSummary",
    "Layout",
    "NeedsChoice",
    "Selection",
    "Table",
    "TableColumn",
    "deserves_preview",
    "parse_text",
    "read_cases",
    "read_table",
    "select",
    "suggest",
    "summarize",
    "without_advice",
    "without_restating",
]
