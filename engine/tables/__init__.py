"""The table reader: a file or a paste becomes a Table, and a choice of its columns a Selection."""

from engine.tables.cases import Cases, read_cases
from engine.tables.model import (
    Choice,
    Column,
    Layout,
    NeedsChoice,
    Selection,
    Table,
    without_advice,
)
from engine.tables.reader import parse_text, read_table
from engine.tables.selection import select
from engine.tables.suggestion import Summary, deserves_preview, suggest, summarize

__all__ = [
    "Cases",
    "Choice",
    "Column",
    "Layout",
    "NeedsChoice",
    "Selection",
    "Summary",
    "Table",
    "deserves_preview",
    "parse_text",
    "read_cases",
    "read_table",
    "select",
    "suggest",
    "summarize",
    "without_advice",
]
